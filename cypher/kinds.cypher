// The classes that some concepts belong to, such as drug for nabilone.
// Example: {"names": ["nabilone", "lorazepam"]}
UNWIND $names AS name
MATCH (concept:Concept {name: name})
WITH concept WHERE concept:Entailstore
MATCH (concept)-[link:NARROWER_THAN]->(kind)
RETURN concept.name AS name, kind.name AS kind, kind.label AS label, link.reason AS reason
