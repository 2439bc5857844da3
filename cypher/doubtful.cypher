// The direct edges around some concepts, the least certain first, for review.
// Example: {"focus": "nausea", "limit": 20}
// Defaults: {"limit": 20}
UNWIND $focus AS name
MATCH (concept:Concept {name: name})
WITH concept WHERE concept:Entailstore
MATCH (concept)<-[:ABOUT]-(template) WHERE template.support > 0
MATCH (template)-[means:MEANS]->(meaning)
CALL (template, means, meaning) {
  MATCH (meaning)-[edge:ENTAILS {direct: true}]->(parent) WHERE template.text = meaning.label
  RETURN parent.label AS hypothesis, edge.confidence AS confidence
  UNION ALL
  WITH * WHERE template.text <> meaning.label
  RETURN meaning.label AS hypothesis, means.confidence AS confidence
}
RETURN concept.name AS focus, template.text AS premise, hypothesis, confidence, template.support AS support
ORDER BY confidence, support DESC, premise, hypothesis LIMIT $limit
