// The affirmed and hedged propositions that entail a template, best first.
// focus is a concept's name or a list of names (`scope` finds the narrower ones); slot is where X stands.
// Example: {"focus": "nausea", "predicate": "affect", "slot": "subject"}
// Defaults: {"slot": "subject"}
UNWIND $focus AS name
MATCH (concept:Concept {name: name})
WITH concept WHERE concept:Entailstore
MATCH (concept)<-[:ABOUT]-(asked {predicate: $predicate, slot: $slot})
WITH concept, asked
MATCH (asked)-[wording:MEANS]->()<-[steps:ENTAILS*0..1]-(meaning)
WITH concept, asked, meaning, wording.confidence * coalesce(steps[0].confidence, 1.0) AS reached
MATCH (meaning)<-[means:MEANS]-(template)
WITH concept, asked, template, round(reached * means.confidence, 2) AS confidence
MATCH (template)<-[:INSTANCE_OF]-(p)-[:SUBJECT|OBJECT]->(filler)
WHERE p:Proposition AND p.stance IN ['affirmed', 'hedged'] AND filler <> concept
WITH concept, p, template <> asked AS inferred, confidence, coalesce([(filler)-[:SAME_AS]->(to) | to][0], filler) AS x
RETURN x.name AS answer, x.label AS label, p.subject AS subject, p.predicate AS predicate, p.object AS object,
  p.stance AS stance, inferred, CASE WHEN inferred THEN confidence ELSE 1.0 END AS confidence, p.support AS support,
  p.documents AS documents, concept.name AS focus, x.generic IS NOT NULL AS generic
ORDER BY generic, documents DESC, confidence DESC
