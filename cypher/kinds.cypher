// The classes that some concepts belong to, such as drug for nabilone.
// From an ontology, each gets its nearest class, up to three steps above it, that holds another of the concepts too.
// Example: {"names": ["nabilone", "lorazepam"]}
UNWIND $names AS name
MATCH (concept:Concept {name: name})
WITH concept WHERE concept:Entailstore
MATCH (concept)-[link:NARROWER_THAN]->(kind)
RETURN concept.name AS name, kind.name AS kind, kind.label AS label, link.reason AS reason
UNION
MATCH (store:Entailstore {key: 0}) WHERE store.releases IS NOT NULL
WITH store.releases AS live
UNWIND $names AS name
MATCH (concept:Concept {name: name})
WITH live, concept WHERE concept:Entailstore
MATCH (concept)-[link:MAPS_TO]->(term) WHERE link.relation <> 'skos:narrowMatch'
MATCH (term)-[edges:BROADER*0..3]->(kind) WHERE all(edge IN edges WHERE edge.release IN live AND edge.blocked IS NULL)
WITH kind, concept.name AS name, min(size(edges)) AS steps
WITH kind, collect([name, steps]) AS members WHERE size(members) > 1 AND kind.curie IS NOT NULL
UNWIND members AS member
WITH member[0] AS name, min([member[1], kind.label, kind.curie, kind.ontology]) AS nearest
RETURN name, nearest[2] AS kind, nearest[1] AS label, 'ontology ' + nearest[3] AS reason
