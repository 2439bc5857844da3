// The terms that some concepts are linked to, with each link's relation, method and confidence.
// Example: {"focus": "nausea"}
UNWIND $focus AS name
MATCH (concept:Concept {name: name})
WITH concept WHERE concept:Entailstore
MATCH (concept)-[link:MAPS_TO]->(term)
RETURN concept.name AS concept, term.curie AS curie, term.label AS label, link.relation AS relation,
  link.method AS method, link.confidence AS confidence, term.ontology AS ontology, term.iri AS iri
ORDER BY concept, curie
