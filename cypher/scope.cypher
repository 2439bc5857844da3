// A concept, those merged with it, and those narrower than it, with the reasons.
// Only one step of a path may rest on an "is a" in the corpus, which is the least sure of the reasons.
// Between two well-known concepts it needs two sources, unless the member is named for its class, or loose is true.
// Example: {"focus": "nausea"}
// Defaults: {"loose": false}
UNWIND $focus AS name
MATCH (focus:Concept {name: name})
WITH focus WHERE focus:Entailstore
MATCH (focus)-[:SAME_AS*0..4]-(same)
WITH DISTINCT same
MATCH (same)<-[upper:NARROWER_THAN*0..8]-(class) WHERE all(link IN upper WHERE link.reason <> 'corpus')
MATCH (class)<-[said:NARROWER_THAN*0..1 {reason: 'corpus'}]-(member)
WHERE CASE WHEN $loose OR member = class OR member.support < 25 OR 5 * member.support < class.support THEN true
  WHEN member.name ENDS WITH ' ' + class.name THEN true
  ELSE any(p IN [(member)<-[:SUBJECT]-(p)-[:OBJECT]->(class) | p]
    WHERE p.predicate = 'be' AND p.stance = 'affirmed' AND p.documents > 1) END
MATCH (member)<-[lower:NARROWER_THAN*0..3]-(below)
WHERE all(link IN lower WHERE link.reason = 'modifier' AND size(said) = 1)
WITH below, lower + said + reverse(upper) AS links
MATCH (below)-[:SAME_AS*0..2]-(concept)
WITH concept, min([size(links)] + [link IN links | link.reason]) AS nearest
RETURN concept.name AS name, concept.label AS label, nearest[0] > 0 AS narrower, nearest[1..] AS reasons,
  concept.support AS support, concept.gap IS NOT NULL AS learned
ORDER BY narrower, support DESC, name
