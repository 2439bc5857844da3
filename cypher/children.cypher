// The next more specific meanings below a template.
// Example: {"template": "X affect nausea"}
MATCH (template:Template {text: $template})
WITH template WHERE template:Entailstore
MATCH (template)-[:MEANS]->()<-[edge:ENTAILS {direct: true}]-(child)
RETURN child.label AS child, edge.confidence AS confidence
ORDER BY confidence DESC, child
