// The steps from one template up to another that it entails; no rows if it doesn't. A synonym is one step.
// Example: {"premise": "X relieve nausea", "hypothesis": "X affect nausea"}
MATCH (premise:Template {text: $premise}), (hypothesis:Template {text: $hypothesis})
WITH premise, hypothesis WHERE premise:Entailstore AND premise <> hypothesis
MATCH (premise)-[first:MEANS]->(low)
MATCH (hypothesis)-[last:MEANS]->(high)
CALL (low, high) {
  MATCH path = SHORTEST 1 (low)-[:ENTAILS {direct: true}]->{0,30}(high)
  RETURN relationships(path) AS edges
}
WITH premise, hypothesis, CASE size(edges)
  WHEN 0 THEN [[premise.text, 'means', hypothesis.text, round(first.confidence * last.confidence, 2)]]
  ELSE [[premise.text, 'means', low.label, first.confidence]]
    + [edge IN edges | [startNode(edge).label, 'entails', endNode(edge).label, edge.confidence]]
    + [[high.label, 'means', hypothesis.text, last.confidence]] END AS steps
UNWIND [step IN steps WHERE step[0] <> step[2]] AS step
RETURN step[0] AS premise, step[1] AS relation, step[2] AS hypothesis, step[3] AS confidence
