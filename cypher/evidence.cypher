// The sentences that state some propositions, with their documents. Copies of a sentence come last.
// Each proposition is [subject, predicate, object, stance]; limit applies to each.
// Example: {"propositions": [["ginger", "reduce", "nausea", "affirmed"]], "limit": 20}
// Defaults: {"limit": 20}
UNWIND $propositions AS wanted
// The walk starts at the rarer of the two concepts.
CALL (wanted) {
  UNWIND [wanted[0], wanted[2]] AS name
  MATCH (concept:Concept {name: name})
  WITH concept WHERE concept:Entailstore
  RETURN concept ORDER BY concept.support LIMIT 1
}
CALL (wanted, concept) {
  MATCH (concept)<-[:ABOUT]-(template) WHERE template.predicate = wanted[1]
  WITH wanted, template
  MATCH (template)<-[:INSTANCE_OF]-(p) WHERE [p.subject, p.predicate, p.object, p.stance] = wanted
  WITH DISTINCT p
  MATCH (p)-[statement:STATED_IN]->(sentence)<-[:CONTAINS]-(document) WHERE document:Entailstore
  WITH statement, sentence, document ORDER BY document.id, document.source, sentence.start
  WITH sentence.hash AS wording, collect([statement, sentence, document]) AS copies
  UNWIND range(0, size(copies) - 1) AS copy
  WITH copy, copies[copy][0] AS statement, copies[copy][1] AS sentence, copies[copy][2] AS document
  RETURN statement, sentence, document
  ORDER BY copy, size(sentence.text), document.id, document.source, sentence.start LIMIT $limit
}
RETURN wanted AS proposition, document.id AS document, sentence.text AS sentence, sentence.start AS start,
  sentence.end AS end, statement.qualifiers AS qualifiers, statement.spans AS spans, document.source AS source,
  coalesce(document.title, '') AS title, coalesce(document.url, '') AS url
