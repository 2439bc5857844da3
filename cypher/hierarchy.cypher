// Every template of a concept, with its meaning and that meaning's direct parents, the surest first.
// Example: {"focus": "nausea"}
MATCH (concept:Concept {name: $focus})
WITH concept WHERE concept:Entailstore
MATCH (concept)<-[:ABOUT]-(template) WHERE template:Entailstore
OPTIONAL MATCH (template)-[:MEANS]->(meaning)
RETURN template.text AS template, template.predicate AS predicate, template.slot AS slot, template.support AS support,
  coalesce(meaning.label, template.text) AS meaning,
  COLLECT {
    MATCH (meaning)-[edge:ENTAILS {direct: true}]->(parent)
    RETURN [parent.label, edge.confidence] ORDER BY edge.confidence DESC, parent.label
  } AS parents
ORDER BY support DESC, template
