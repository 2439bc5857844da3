// The concepts with the most support.
// Example: {"limit": 30}
// Defaults: {"limit": 30}
MATCH (concept:Concept) WHERE concept.support > 0
WITH concept ORDER BY concept.support DESC, concept.name
WITH concept WHERE concept:Entailstore AND concept.generic IS NULL
WITH concept LIMIT $limit
RETURN concept.name AS focus, concept.label AS label, concept.support AS support,
  COUNT { (concept)<-[:ABOUT]-(template) WHERE template.support > 0 } AS templates, concept.gap AS gap
ORDER BY support DESC, focus
