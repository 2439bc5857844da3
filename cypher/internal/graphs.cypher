// Learning. A concept has the label EntailstoreStale from when its propositions change until it is learned.
// A learned concept has a gap. One with rare templates also lists its core, the templates that were solved together.

// name: stale
MATCH (concept:EntailstoreStale)
WITH concept LIMIT 500000
RETURN [collect(concept.key), collect(COUNT { (concept)<-[:ABOUT]-() })];

// name: count_stale
MATCH (concept:EntailstoreStale) RETURN count(concept);

// name: mark
UNWIND $rows AS key
MATCH (concept:Entailstore {key: key})
SET concept:EntailstoreStale, concept.drift = null,
  concept.gap = coalesce(concept.gap, CASE WHEN $asked THEN 0.0 END);

// name: read
// A large focus is solved again once a tenth of its support has changed; until then new templates are only placed.
UNWIND $rows AS key
MATCH (concept:Entailstore {key: key})
WITH concept, CASE WHEN NOT $whole AND 10 * concept.drift <= concept.support THEN concept.core END AS core,
  concept.generic IS NULL OR concept.gap IS NOT NULL AS learn
CALL (concept, core, learn) {
  MATCH (concept)<-[:ABOUT]-(template) WHERE template:Entailstore AND (learn OR template.support = 0)
  OPTIONAL MATCH (template)-[means:MEANS]->(meaning)
  WITH template, means, meaning
  WHERE core IS NULL OR meaning IS NULL OR template.support = 0 OR template.key IN core
  RETURN collect([template.predicate, template.slot, template.support,
    core IS NULL AND EXISTS { (template)<-[:INSTANCE_OF]-(p) WHERE p.stance = 'negated' },
    meaning.key, means.confidence]) AS templates, collect(DISTINCT meaning) AS meanings
}
CALL (meanings) {
  UNWIND meanings AS meaning
  MATCH (meaning)-[edge:ENTAILS]->(parent)
  RETURN collect([meaning.key, parent.key, edge.confidence, edge.direct]) AS edges
}
RETURN collect([concept.key, concept.name, learn, core, concept.gap, templates, edges]);

// name: delete_entails
UNWIND $rows AS row
MATCH (meaning:Entailstore {key: row[0]})
WITH meaning, row
MATCH (meaning)-[edge:ENTAILS]->(parent) WHERE parent.key = row[1]
DELETE edge;

// name: delete_means
UNWIND $rows AS key
MATCH (template:Entailstore {key: key})
MATCH (template)-[edge:MEANS]->()
DELETE edge;

// name: delete_nodes
UNWIND $rows AS key
MATCH (node:Entailstore {key: key})
DETACH DELETE node;

// name: create_meanings
UNWIND $rows AS row
CREATE (meaning:Entailstore:Meaning {key: row[0], label: row[1]})
RETURN collect([row[0], elementId(meaning)]);

// name: create_means
UNWIND $rows AS row
MATCH (template) WHERE elementId(template) = row[0]
MATCH (meaning) WHERE elementId(meaning) = row[1]
CREATE (template)-[:MEANS {confidence: row[2]}]->(meaning);

// name: create_entails
UNWIND $rows AS row
MATCH (meaning) WHERE elementId(meaning) = row[0]
MATCH (parent) WHERE elementId(parent) = row[1]
CREATE (meaning)-[:ENTAILS {confidence: row[2], direct: row[3]}]->(parent);

// name: finish
// Returns the concepts that nothing needs any more.
UNWIND $rows AS row
MATCH (concept) WHERE elementId(concept) = row[0]
REMOVE concept:EntailstoreStale
SET concept += row[1]
WITH concept WHERE concept.support = 0
WITH concept WHERE NOT EXISTS { (concept)<-[:NARROWER_THAN]-() }
RETURN collect(elementId(concept));

// name: delete_concepts
// A broader concept that only this one needed is marked, and goes in the next round.
UNWIND $rows AS id
MATCH (concept) WHERE elementId(concept) = id
FOREACH (parent IN [(concept)-[:NARROWER_THAN]->(parent) WHERE parent.support = 0 | parent] |
  SET parent:EntailstoreStale)
WITH collect(concept) AS concepts
FOREACH (concept IN concepts | DETACH DELETE concept);
