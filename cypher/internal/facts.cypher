// Loading and removing documents. Rows are lists, which travel and unpack faster than maps. Within a transaction,
// nodes are reached by element id, which needs no index.

// name: documents_by_id
MATCH (document:Document {id: $id}) WHERE document:Entailstore
RETURN document.key AS key, document.id AS id, document.source AS source;

// name: documents_by_source
MATCH (document:Document) WHERE document.source STARTS WITH $path
WITH document WHERE document:Entailstore AND (document.source = $path OR document.source STARTS WITH $folder)
RETURN document.key AS key, document.id AS id, document.source AS source;

// name: sources_in
UNWIND $rows AS folder
MATCH (document:Document) WHERE document.source STARTS WITH folder
WITH document WHERE document:Entailstore
RETURN collect(DISTINCT document.source);

// name: documents_of_files
UNWIND $rows AS source
MATCH (document:Document {source: source}) WHERE document:Entailstore
RETURN source, document.key, document.hash, document.unnamed IS NOT NULL;

// name: create_concepts
UNWIND $rows AS row
CREATE (concept:Entailstore:Concept:EntailstoreStale
  {key: row[0], name: row[1], label: row[2], generic: row[3], support: row[4]})
RETURN collect([row[0], elementId(concept)]);

// name: lower_labels
// A name that is ever written in lower case owed its first capital to the start of a sentence.
UNWIND $rows AS id
MATCH (concept) WHERE elementId(concept) = id
WITH concept WHERE concept.label <> concept.name AND substring(concept.label, 1) = substring(concept.name, 1)
SET concept.label = concept.name;

// name: create_broader
UNWIND $rows AS row
MATCH (concept) WHERE elementId(concept) = row[0]
MATCH (parent) WHERE elementId(parent) = row[1]
CREATE (concept)-[:NARROWER_THAN {reason: row[2]}]->(parent);

// name: create_templates
UNWIND $rows AS row
MATCH (concept) WHERE elementId(concept) = row[5]
CREATE (template:Entailstore:Template {key: row[0], text: row[1], predicate: row[2], slot: row[3], support: row[4]}),
  (template)-[:ABOUT]->(concept)
RETURN collect([row[0], elementId(template)]);

// name: create_propositions
UNWIND $rows AS row
MATCH (subject) WHERE elementId(subject) = row[5]
MATCH (object) WHERE elementId(object) = row[6]
MATCH (first) WHERE elementId(first) = row[7]
MATCH (second) WHERE elementId(second) = row[8]
CREATE (p:Entailstore:Proposition
    {key: row[0], subject: row[1], predicate: row[2], object: row[3], stance: row[4], support: 1, documents: 1}),
  (p)-[:SUBJECT]->(subject), (p)-[:OBJECT]->(object), (p)-[:INSTANCE_OF]->(first), (p)-[:INSTANCE_OF]->(second)
RETURN collect([row[0], elementId(p)]);

// name: create_documents
UNWIND $rows AS row
MERGE (document:Entailstore {key: row[0]})
WITH row, document, document.id IS NULL AS new
SET document:Document, document = row[1], document.key = row[0]
WITH row, document, new
CALL (row, document) {
  UNWIND row[2] AS line
  CREATE (document)-[:CONTAINS]->(sentence:Entailstore:Sentence
    {text: line[0], start: line[1], end: line[2], hash: line[3]})
  WITH sentence, line[4] AS statements
  UNWIND statements AS statement
  MATCH (p) WHERE elementId(p) = statement[0]
  CREATE (p)-[:STATED_IN {spans: statement[1], qualifiers: statement[2]}]->(sentence)
}
RETURN count(CASE WHEN new THEN 1 END);

// name: recount
// A sentence that stands in several documents is credited to one: the one that states the proposition most often.
// So a copy, whole or partial, adds no source, and the order of loading does not matter.
// A proposition with over $most statements, such as a line of boilerplate, is marked and counted once at the end.
UNWIND $rows AS id
MATCH (p) WHERE elementId(p) = id
WITH id, p, COUNT { (p)-[:STATED_IN]->() } > $most AS later
FOREACH (_ IN CASE WHEN later THEN [1] END | SET p:EntailstoreUncounted)
WITH id, p, later WHERE NOT later
CALL (p) {
  MATCH (p)-[:STATED_IN]->(sentence)<-[:CONTAINS]-(document) WHERE document:Entailstore
  WITH document, collect(DISTINCT sentence.hash) AS hashes
  UNWIND hashes AS hash
  WITH hash, max([size(hashes), reduce(mix = 0, each IN hashes | mix + each / 4294967296), document.key]) AS credited
  RETURN count(hash) AS support, count(DISTINCT credited) AS documents
}
WITH id, p, support, documents, support - p.support AS change
WHERE change <> 0 OR documents <> p.documents
SET p.support = support, p.documents = documents
WITH id, p, support, change WHERE change <> 0
RETURN collect([id, support, change,
  [(p)-[:SUBJECT|OBJECT]->(concept) | elementId(concept)], [(p)-[:INSTANCE_OF]->(template) | elementId(template)]]);

// name: take_uncounted
MATCH (p:EntailstoreUncounted) REMOVE p:EntailstoreUncounted RETURN collect(elementId(p));

// name: support_concepts
// drift is how much has changed since the focus was last solved; only a focus with rare templates keeps it.
UNWIND $rows AS row
MATCH (concept) WHERE elementId(concept) = row[0]
SET concept:EntailstoreStale, concept.support = concept.support + row[1], concept.drift = concept.drift + abs(row[1]);

// name: support_templates
// Returns the change in the number of stated templates.
UNWIND $rows AS row
MATCH (template) WHERE elementId(template) = row[0]
SET template.support = template.support + row[1]
RETURN sum(CASE template.support WHEN 0 THEN -1 WHEN row[1] THEN 1 ELSE 0 END);

// name: add_kinds
UNWIND $rows AS id
MATCH (p) WHERE elementId(p) = id AND p.predicate = 'be' AND p.stance = 'affirmed'
MATCH (member)<-[:SUBJECT]-(p)-[:OBJECT]->(class) WHERE member <> class AND member.generic IS NULL
CREATE (member)-[:NARROWER_THAN {reason: 'corpus'}]->(class);

// name: drop_kinds
UNWIND $rows AS id
MATCH (p) WHERE elementId(p) = id AND p.predicate = 'be' AND p.stance = 'affirmed'
MATCH (member)<-[:SUBJECT]-(p)-[:OBJECT]->(class)
MATCH (member)-[link:NARROWER_THAN {reason: 'corpus'}]->(class)
DELETE link;

// name: count_sentences
UNWIND $rows AS key
MATCH (document:Entailstore {key: key})
RETURN sum(COUNT { (document)-[:CONTAINS]->(:Entailstore) });

// name: drop_sentences
// A document without a hash is incomplete, and the next load of its file replaces it.
UNWIND $rows AS key
MATCH (document:Entailstore {key: key})
WITH document
MATCH (document)-[:CONTAINS]->(sentence) WHERE sentence:Entailstore
WITH document, sentence LIMIT $limit
WITH collect(DISTINCT document) AS documents, collect(sentence) AS sentences
WITH documents, sentences, COLLECT {
  UNWIND sentences AS sentence MATCH (sentence)<-[:STATED_IN]-(p) WHERE p:Entailstore RETURN DISTINCT elementId(p)
} AS propositions
FOREACH (document IN documents | REMOVE document.hash)
FOREACH (sentence IN sentences | DETACH DELETE sentence)
RETURN [size(sentences), propositions];

// name: delete_propositions
UNWIND $rows AS id
MATCH (p) WHERE elementId(p) = id
DETACH DELETE p;

// name: delete_documents
UNWIND $rows AS key
MATCH (document:Entailstore {key: key})
DETACH DELETE document
RETURN count(*);

// name: concept_keys
MATCH (concept:Concept:Entailstore) RETURN concept.key;

// name: triples
// For the corpus statistics, in groups that keep both the records few and the server's memory small.
MATCH (concept:Concept:Entailstore)
RETURN concept.name, [(concept)<-[:SUBJECT]-(p:Proposition) WHERE p.stance IN ['affirmed', 'hedged']
  | [p.predicate, p.object, p.support]];
