// The concepts that are linked to an ontology's term, or to any term below it.
// Example: {"curie": "DOID:850"}
MATCH (store:Entailstore {key: 0}), (top:Term {curie: $curie})
WITH store.releases AS live, top WHERE top:Entailstore
WITH live, top, COLLECT {
  MATCH (top)-[edges:EXACT_MATCH*0..4]->(term) WHERE all(e IN edges WHERE e.release IN live AND e.blocked IS NULL)
  RETURN DISTINCT term
} AS same
MATCH (top)<-[edges:BROADER|EXACT_MATCH*0..60]-(term) WHERE all(e IN edges WHERE e.release IN live AND e.blocked IS NULL)
WITH DISTINCT same, term
MATCH (term)<-[link:MAPS_TO]-(concept) WHERE link.relation <> 'skos:narrowMatch'
WITH concept, min([NOT term IN same OR link.relation <> 'skos:exactMatch', term.curie]) AS nearest
RETURN concept.name AS name, concept.label AS label, nearest[0] AS narrower, nearest[1] AS curie,
  concept.support AS support
ORDER BY narrower, support DESC, name
