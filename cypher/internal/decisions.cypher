// Users' corrections. A Decision names things in words, so that it outlives them.

// name: all
MATCH (decision:EntailstoreDecision) RETURN collect(decision.json);

// name: save
UNWIND $rows AS row
MERGE (decision:Entailstore {key: row[0]})
SET decision:EntailstoreDecision, decision.json = row[1];

// name: rejected
MATCH (p:EntailstoreRejected) RETURN collect(p.key);

// name: reject
// Without its Proposition label, a rejected one is hidden from users' own Cypher too.
UNWIND $rows AS id
MATCH (p) WHERE elementId(p) = id
REMOVE p:Proposition SET p:EntailstoreRejected;

// name: restore
UNWIND $rows AS id
MATCH (p) WHERE elementId(p) = id
REMOVE p:EntailstoreRejected SET p:Proposition;

// name: unmerge
UNWIND $rows AS id
MATCH (concept) WHERE elementId(concept) = id
MATCH (concept)-[link:SAME_AS {reason: 'curated'}]->()
DELETE link;

// name: merge
UNWIND $rows AS row
MATCH (alias) WHERE elementId(alias) = row[0]
MATCH (concept) WHERE elementId(concept) = row[1]
CREATE (alias)-[:SAME_AS {reason: 'curated'}]->(concept);

// name: foci_with
MATCH (template:Template:Entailstore) WHERE [template.predicate, template.slot] IN $forms
MATCH (template)-[:ABOUT]->(concept)
RETURN collect(DISTINCT concept.key);
