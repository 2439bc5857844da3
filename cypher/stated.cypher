// What the corpus states of a concept, in any stance and with nothing inferred.
// focus is a name or a list of names. forms, unless null, keeps only some [predicate, slot] pairs.
// Example: {"focus": "nausea", "forms": [["reduce", "subject"]]}
// Defaults: {"forms": null}
UNWIND $focus AS name
MATCH (concept:Concept {name: name})
WITH concept WHERE concept:Entailstore
MATCH (concept)<-[:ABOUT]-(template) WHERE $forms IS NULL OR [template.predicate, template.slot] IN $forms
WITH concept, template
MATCH (template)<-[:INSTANCE_OF]-(p)-[:SUBJECT|OBJECT]->(filler) WHERE p:Proposition AND filler <> concept
WITH concept, template, p, coalesce([(filler)-[:SAME_AS]->(to) | to][0], filler) AS x
RETURN x.name AS answer, x.label AS label, p.subject AS subject, p.predicate AS predicate, p.object AS object,
  p.stance AS stance, template.slot AS slot, p.support AS support, p.documents AS documents, concept.name AS focus,
  x.generic IS NOT NULL AS generic
ORDER BY generic, documents DESC
