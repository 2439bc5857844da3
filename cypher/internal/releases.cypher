// Importing and removing ontologies. Imports share one node for each CURIE and for each loose form of a name, and all
// that one import says is on relationships that carry its `release`. Readers follow only those of the releases that the
// Store node lists, so that an import of any size takes effect in one small transaction.
// A term has the label EntailstoreDraft until its own labels and properties have been brought into line.

// name: list
MATCH (ontology:EntailstoreRelease) WHERE ontology:Ontology
RETURN properties(ontology) AS ontology ORDER BY ontology.name;

// name: create
CREATE (:Entailstore:EntailstoreRelease {key: $release});

// name: create_nodes
UNWIND $rows AS key
CREATE (node:Entailstore {key: key})
RETURN collect([key, elementId(node)]);

// name: define
MATCH (release:Entailstore {key: $release})
UNWIND $rows AS row
MATCH (term) WHERE elementId(term) = row[0]
SET term:EntailstoreDraft
CREATE (term)-[:DEFINED_IN
  {release: $release, curie: row[1], iri: row[2], label: row[3], obsolete: row[4], rank: row[5]}]->(release);

// name: create_names
UNWIND $rows AS row
MATCH (name) WHERE elementId(name) = row[0]
MATCH (term) WHERE elementId(term) = row[1]
CREATE (name)-[:NAMES {release: $release, text: row[2], scope: row[3]}]->(term);

// name: create_broader
UNWIND $rows AS row
MATCH (term) WHERE elementId(term) = row[0]
MATCH (other) WHERE elementId(other) = row[1]
CREATE (term)-[:BROADER {release: $release}]->(other);

// name: create_same
// Stored both ways, so that one directed walk finds all that is the same as a term or below it.
UNWIND $rows AS row
MATCH (term) WHERE elementId(term) = row[0]
MATCH (other) WHERE elementId(other) = row[1]
CREATE (term)-[:EXACT_MATCH {release: $release}]->(other), (other)-[:EXACT_MATCH {release: $release}]->(term);

// name: create_near
UNWIND $rows AS row
MATCH (term) WHERE elementId(term) = row[0]
MATCH (other) WHERE elementId(other) = row[1]
CREATE (term)-[:RELATED_MATCH {release: $release}]->(other);

// name: create_denials
UNWIND $rows AS row
MATCH (term) WHERE elementId(term) = row[0]
MATCH (other) WHERE elementId(other) = row[1]
CREATE (term)-[:NOT_MATCH {release: $release, denies: row[2]}]->(other);

// name: switch
MATCH (store:Entailstore {key: 0})
SET store.releases = CASE WHEN size($live) > 0 THEN $live END
WITH store
MATCH (release:EntailstoreRelease)
FOREACH (_ IN CASE WHEN release.key = $about.key THEN [1] END | SET release:Ontology, release += $about)
FOREACH (_ IN CASE WHEN NOT release.key IN $live THEN [1] END | REMOVE release:Ontology);

// name: block
// A mapping that any import denies is kept, so that it holds again once that import is removed.
MATCH (term:Entailstore)-[denial:NOT_MATCH]->(other)
MATCH (term)-[edge:BROADER|EXACT_MATCH]-(other)
WHERE type(edge) = denial.denies AND (type(edge) = 'EXACT_MATCH' OR startNode(edge) = term)
WITH edge, max(denial.release IN $live) AS blocked
SET edge.blocked = CASE WHEN blocked THEN true END;

// name: dead
// Some terms of the releases that are not live, each with about how many relationships sweeping it deletes.
MATCH (release:EntailstoreRelease) WHERE NOT release:Ontology
MATCH (release)<-[:DEFINED_IN]-(term)
WITH term LIMIT $limit
RETURN collect([elementId(term), COUNT { (term)-->() } + 2 * COUNT { (term)<-[:NAMES]-() }]);

// name: sweep
// Takes terms out of the releases that are not live. They become drafts, and so do the terms that they pointed to.
UNWIND $rows AS id
MATCH (term) WHERE elementId(term) = id
WITH collect(DISTINCT term) AS terms
CALL (terms) {
  UNWIND terms AS term
  MATCH (term)<-[edge:NAMES]-(name) WHERE NOT edge.release IN $live
  RETURN collect(edge) AS namings, collect(DISTINCT elementId(name)) AS names
}
CALL (terms) {
  UNWIND terms AS term
  MATCH (term)-[edge:DEFINED_IN|BROADER|EXACT_MATCH|RELATED_MATCH|NOT_MATCH]->(other) WHERE NOT edge.release IN $live
  RETURN collect(edge) AS edges, collect(DISTINCT CASE WHEN NOT other:EntailstoreRelease THEN other END) AS others
}
FOREACH (edge IN namings + edges | DELETE edge)
FOREACH (term IN terms + others | SET term:EntailstoreDraft)
RETURN names;

// name: delete_names
UNWIND $rows AS id
MATCH (name) WHERE elementId(name) = id AND NOT EXISTS { (name)-[:NAMES]->() }
DELETE name;

// name: drafts
MATCH (term:EntailstoreDraft)
WITH term LIMIT $limit
RETURN collect(elementId(term));

// name: describe
// The import that knows a term best describes it. Returns the terms that no import has, and that nothing
// points to any more: a class with a million members goes after them.
UNWIND $rows AS id
MATCH (term) WHERE elementId(term) = id
CALL (term) {
  OPTIONAL MATCH (term)-[definition:DEFINED_IN]->(ontology:Ontology)
  RETURN definition, ontology.name AS ontology
  ORDER BY definition.rank DESC, ontology LIMIT 1
}
REMOVE term:EntailstoreDraft
FOREACH (_ IN CASE WHEN definition.rank > 0 THEN [1] END |
  SET term:Term, term += {curie: definition.curie, iri: definition.iri, obsolete: definition.obsolete,
    label: coalesce(definition.label, definition.curie), ontology: ontology})
FOREACH (_ IN CASE WHEN coalesce(definition.rank, 0) = 0 THEN [1] END | REMOVE term:Term)
WITH id, term WHERE definition IS NULL
WITH id WHERE NOT EXISTS { (term)-[:DEFINED_IN]->() }
  AND NOT EXISTS { (term)<-[:BROADER|EXACT_MATCH|RELATED_MATCH|NOT_MATCH]-() }
RETURN collect(id);

// name: delete_terms
UNWIND $rows AS id
MATCH (term) WHERE elementId(term) = id
DETACH DELETE term;

// name: delete_releases
MATCH (release:EntailstoreRelease) WHERE NOT release:Ontology
DETACH DELETE release;
