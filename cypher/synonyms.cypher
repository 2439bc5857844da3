// The templates that mean the same as one.
// Example: {"template": "X reduce nausea"}
MATCH (template:Template {text: $template})
WITH template WHERE template:Entailstore
MATCH (template)-[:MEANS]->()<-[means:MEANS]-(synonym)
RETURN synonym.text AS synonym, means.confidence AS confidence, synonym.support AS support
ORDER BY support DESC, synonym
