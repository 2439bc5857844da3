// The schema of a store. Every node of entailstore's has the label Entailstore, and the one constraint is on that
// label, so that other data in the same database is never constrained.
// base_ statements run before the first write, search_ statements at the end of the first load.

// name: base_key
CREATE CONSTRAINT entailstore_key IF NOT EXISTS FOR (n:Entailstore) REQUIRE n.key IS UNIQUE;

// name: base_concept_name
CREATE INDEX entailstore_concept_name IF NOT EXISTS FOR (n:Concept) ON (n.name);

// name: base_document_id
CREATE INDEX entailstore_document_id IF NOT EXISTS FOR (n:Document) ON (n.id);

// name: base_document_source
CREATE INDEX entailstore_document_source IF NOT EXISTS FOR (n:Document) ON (n.source);

// name: search_concept_support
CREATE INDEX entailstore_concept_support IF NOT EXISTS FOR (n:Concept) ON (n.support);

// name: search_template_text
CREATE INDEX entailstore_template_text IF NOT EXISTS FOR (n:Template) ON (n.text);

// name: search_sentences
CREATE FULLTEXT INDEX entailstore_sentences IF NOT EXISTS FOR (n:Sentence) ON EACH [n.text]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'english'}};

// name: base_term_curie
CREATE INDEX entailstore_term_curie IF NOT EXISTS FOR (n:Term) ON (n.curie);

// name: search_tokens
// Neo4j warns a client of each name that it has never stored, and the named queries mention some that may be unused.
UNWIND ['BROADER', 'ENTAILS', 'EXACT_MATCH', 'MAPS_TO', 'NARROWER_THAN', 'SAME_AS'] AS type
CALL db.createRelationshipType(type)
WITH count(*) AS done
UNWIND ['blocked', 'curie', 'generic', 'iri', 'method', 'ontology', 'reason', 'relation', 'release', 'releases', 'title',
  'url'] AS property
CALL db.createProperty(property)
RETURN count(*);
