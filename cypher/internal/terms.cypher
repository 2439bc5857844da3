// Links from concepts to terms, and what they widen a question to. $live lists the releases that count.

// name: live
MATCH (store:Entailstore {key: 0}) RETURN store.releases;

// name: all_concepts
MATCH (concept:Concept:Entailstore)
RETURN concept.name, concept.label, [(concept)-[link:MAPS_TO]->(term) | [term.key, link.relation, link.method]];

// name: stale_concepts
MATCH (concept:EntailstoreStale)
RETURN concept.name, concept.label, [(concept)-[link:MAPS_TO]->(term) | [term.key, link.relation, link.method]];

// name: concepts
UNWIND $rows AS key
MATCH (concept:Entailstore {key: key})
RETURN concept.name, concept.label, [(concept)-[link:MAPS_TO]->(term) | [term.key, link.relation, link.method]];

// name: common_concepts
MATCH (concept:Concept:Entailstore) WHERE concept.generic IS NULL
RETURN concept.name, concept.label, concept.support ORDER BY concept.support DESC, concept.name;

// name: candidates
// The names under each key, with their terms as the import that knows them best has them. No obsolete term is one.
UNWIND $rows AS key
MATCH (name:Entailstore {key: key})
WITH key, name
MATCH (name)-[naming:NAMES]->(term) WHERE naming.release IN $live
CALL (term) {
  MATCH (term)-[definition:DEFINED_IN]->() WHERE definition.release IN $live
  RETURN definition ORDER BY definition.rank DESC, definition.label LIMIT 1
}
WITH * WHERE definition.obsolete IS NULL
RETURN collect([key, definition.curie, coalesce(definition.label, definition.curie), naming.scope, naming.text]);

// name: names
MATCH (ontology:EntailstoreRelease) WHERE ontology:Ontology
MATCH (ontology)<-[:DEFINED_IN]-(term:Term)<-[naming:NAMES {release: ontology.key}]-()
WHERE naming.scope IN ['label', 'exact', 'own'] AND term.obsolete IS NULL
RETURN term.curie, term.label, naming.scope, naming.text;

// name: find
// Each term as [key, curie, label, obsolete, the CURIEs of those that match it exactly].
UNWIND $rows AS key
MATCH (term:Entailstore {key: key})
CALL (term) {
  MATCH (term)-[definition:DEFINED_IN]->() WHERE definition.release IN $live AND definition.rank > 0
  RETURN definition ORDER BY definition.rank DESC, definition.label LIMIT 1
}
RETURN collect([key, definition.curie, coalesce(definition.label, definition.curie), definition.obsolete IS NOT NULL,
  COLLECT {
    MATCH (term)-[edges:EXACT_MATCH*1..4]->(same)-[other:DEFINED_IN]->()
    WHERE all(edge IN edges WHERE edge.release IN $live AND edge.blocked IS NULL)
    RETURN DISTINCT other.curie
  }]);

// name: unlink
UNWIND $rows AS key
MATCH (concept:Entailstore {key: key})
MATCH (concept)-[link:MAPS_TO]->()
DELETE link;

// name: link
UNWIND $rows AS row
MATCH (concept) WHERE elementId(concept) = row[0]
MATCH (term) WHERE elementId(term) = row[1]
CREATE (concept)-[:MAPS_TO {relation: row[2], method: row[3], confidence: row[4]}]->(term);

// name: peers
// Each concept as [key, name, whether it is a label, the concept that a curator merged it into, the one
// that an ontology did, the concepts that it should answer as one with, and those that it does now].
UNWIND $rows AS key
MATCH (concept:Entailstore {key: key})
CALL (concept) {
  MATCH (concept)-[:MAPS_TO {relation: 'skos:exactMatch'}]->(term) WHERE concept.support > 0
  MATCH (term)-[edges:EXACT_MATCH*0..4]->(same)
  WHERE all(edge IN edges WHERE edge.release IN $live AND edge.blocked IS NULL)
  WITH DISTINCT same
  MATCH (same)<-[:MAPS_TO {relation: 'skos:exactMatch'}]-(peer) WHERE peer.support > 0
  RETURN collect(DISTINCT peer.key) AS peers
}
RETURN collect([key, concept.name,
  EXISTS { (concept)-[:MAPS_TO {method: 'label'}]->() },
  [(concept)-[:SAME_AS {reason: 'curated'}]->(into) | into.key][0],
  [(concept)-[:SAME_AS {reason: 'ontology'}]->(into) | into.key][0],
  peers + [(concept)-[:SAME_AS {reason: 'curated'}]-(other) | other.key],
  [(concept)-[:SAME_AS {reason: 'ontology'}]-(other) | other.key]]);

// name: unmerge
UNWIND $rows AS key
MATCH (concept:Entailstore {key: key})
MATCH (concept)-[link:SAME_AS {reason: 'ontology'}]->()
DELETE link;

// name: merge
UNWIND $rows AS row
MATCH (alias:Entailstore {key: row[0]})
WITH alias, row
MATCH (concept:Entailstore {key: row[1]})
CREATE (alias)-[:SAME_AS {reason: 'ontology'}]->(concept);

// name: count_links
MATCH (:Entailstore)-[link:MAPS_TO]->(:Entailstore)
RETURN count(link) AS links, count(DISTINCT startNode(link)) AS concepts;

// name: links_of
UNWIND $rows AS key
MATCH (concept:Entailstore {key: key})
MATCH (concept)-[link:MAPS_TO]->(term) WHERE link.relation <> 'skos:broadMatch'
RETURN collect([concept.name, term.key, link.relation]);

// name: same
// The concepts that are linked to some terms, or to their exact matches.
UNWIND $rows AS key
MATCH (start:Entailstore {key: key})
MATCH (start)-[edges:EXACT_MATCH*0..4]->(term)
WHERE all(edge IN edges WHERE edge.release IN $live AND edge.blocked IS NULL)
WITH DISTINCT start, term
MATCH (term)<-[:MAPS_TO {relation: 'skos:exactMatch'}]-(concept)
RETURN collect([concept.name, term.curie, start.curie, term.ontology]);

// name: below
// The concepts at or below some terms, each with the terms at both ends, and with what is narrower by its wording.
// Only distinct ends are asked for, so each term is visited once, whatever cycles and diamonds the hierarchy has.
UNWIND $rows AS key
MATCH (start:Entailstore {key: key})
MATCH (start)<-[edges:BROADER|EXACT_MATCH*0..60]-(term)
WHERE all(edge IN edges WHERE edge.release IN $live AND edge.blocked IS NULL)
WITH DISTINCT start, term
MATCH (term)<-[link:MAPS_TO]-(linked) WHERE link.relation <> 'skos:narrowMatch'
WITH linked, min([start <> term, term.curie, start.curie, term.ontology, link.relation, start.key]) AS step
MATCH (linked)<-[links:NARROWER_THAN*0..3]-(below)
WHERE size([link IN links WHERE link.reason <> 'modifier']) <= 1
MATCH (below)-[:SAME_AS*0..2]-(concept)
WITH concept, min([size(links), concept <> linked] + step + [link IN reverse(links) | link.reason]) AS nearest
RETURN concept.name AS name, concept.label AS label, concept.support AS support, concept.gap IS NOT NULL AS learned,
  nearest[8..] AS reasons, nearest[3] AS low, nearest[4] AS high, nearest[5] AS ontology, nearest[7] AS start
ORDER BY support DESC, name;
