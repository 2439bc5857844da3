// The affirmed and hedged propositions that entail a template about an ontology's term, or about any term below it.
// slot is where X stands. kind, unless null, is the CURIE of a class that X must lie below.
// Example: {"curie": "DOID:850", "predicate": "affect", "slot": "subject"}
// Defaults: {"slot": "subject", "kind": null}
MATCH (store:Entailstore {key: 0}), (top:Term {curie: $curie})
WITH store.releases AS live, top WHERE top:Entailstore
WITH live, top, COLLECT {
  MATCH (top)-[edges:EXACT_MATCH*0..4]->(term) WHERE all(e IN edges WHERE e.release IN live AND e.blocked IS NULL)
  RETURN DISTINCT term
} AS same
MATCH (top)<-[edges:BROADER|EXACT_MATCH*0..60]-(term) WHERE all(e IN edges WHERE e.release IN live AND e.blocked IS NULL)
WITH DISTINCT live, same, term
MATCH (term)<-[link:MAPS_TO]-(concept) WHERE link.relation <> 'skos:narrowMatch'
WITH live, concept, min(NOT term IN same OR link.relation <> 'skos:exactMatch') AS narrower
MATCH (concept)<-[:ABOUT]-(asked {predicate: $predicate, slot: $slot})
WITH live, concept, narrower, asked
MATCH (asked)-[wording:MEANS]->()<-[steps:ENTAILS*0..1]-(meaning)
MATCH (meaning)<-[means:MEANS]-(template)
WITH live, concept, narrower, template, template <> asked AS inferred,
  round(wording.confidence * coalesce(steps[0].confidence, 1.0) * means.confidence, 2) AS confidence
MATCH (template)<-[:INSTANCE_OF]-(p)-[:SUBJECT|OBJECT]->(filler)
WHERE p:Proposition AND p.stance IN ['affirmed', 'hedged'] AND filler <> concept AND filler.generic IS NULL
  AND ($kind IS NULL OR $kind IN COLLECT {
    MATCH (filler)-[link:MAPS_TO]->(own) WHERE link.relation <> 'skos:narrowMatch'
    MATCH (own)-[edges:BROADER|EXACT_MATCH*0..60]->(class)
    WHERE all(e IN edges WHERE e.release IN live AND e.blocked IS NULL)
    WITH DISTINCT class
    RETURN class.curie
  })
WITH concept, narrower, p, inferred, confidence, coalesce([(filler)-[:SAME_AS]->(to) | to][0], filler) AS x
RETURN x.name AS answer, x.label AS label, p.subject AS subject, p.predicate AS predicate, p.object AS object,
  p.stance AS stance, inferred, narrower, CASE WHEN inferred THEN confidence ELSE 1.0 END AS confidence,
  p.support AS support, p.documents AS documents, concept.name AS focus
ORDER BY documents DESC, confidence DESC, answer
