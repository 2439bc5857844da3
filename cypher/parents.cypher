// The next more general meanings above a template.
// Example: {"template": "X reduce nausea"}
MATCH (template:Template {text: $template})
WITH template WHERE template:Entailstore
MATCH (template)-[:MEANS]->()-[edge:ENTAILS {direct: true}]->(parent)
RETURN parent.label AS parent, edge.confidence AS confidence
ORDER BY confidence DESC, parent
