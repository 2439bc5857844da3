// The concepts whose name starts with a prefix, the best supported first.
// Example: {"prefix": "nau", "limit": 10}
// Defaults: {"limit": 10}
MATCH (concept:Concept) WHERE concept.name STARTS WITH $prefix
WITH concept WHERE concept:Entailstore AND concept.generic IS NULL
RETURN concept.name AS name, concept.label AS label, concept.support AS support
ORDER BY support DESC, name LIMIT $limit
