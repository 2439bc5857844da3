// The most general meanings around a concept.
// Example: {"focus": "nausea"}
MATCH (concept:Concept {name: $focus})
WITH concept WHERE concept:Entailstore
MATCH (concept)<-[:ABOUT]-()-[:MEANS]->(meaning)
WITH DISTINCT meaning WHERE NOT EXISTS { (meaning)-[:ENTAILS]->() }
RETURN meaning.label AS root, COUNT { (meaning)<-[:ENTAILS]-() } AS below
ORDER BY below DESC, root
