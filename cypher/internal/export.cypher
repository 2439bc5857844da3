// Reads for exports, a page of keys at a time. A page comes back as one list, which the driver reads far sooner.

// name: names
MATCH (concept:Concept:Entailstore) RETURN concept.name ORDER BY concept.name;

// name: neighbours
UNWIND $rows AS key
MATCH (concept:Entailstore {key: key})
MATCH (concept)<-[:SUBJECT|OBJECT]-(p:Proposition)
RETURN collect(DISTINCT CASE p.subject WHEN concept.name THEN p.object ELSE p.subject END);

// name: concepts
UNWIND $rows AS key
MATCH (concept:Entailstore {key: key})
RETURN collect([concept.name, concept.label, concept.support, concept.gap IS NOT NULL, concept.generic IS NOT NULL,
  [(concept)-[:NARROWER_THAN]->(parent) | parent.name], [(concept)-[:SAME_AS]->(same) | same.name],
  COLLECT {
    MATCH (concept)-[link:MAPS_TO]->(term:Term)
    RETURN [term.curie, term.iri, term.label, link.relation, link.method, link.confidence]
    ORDER BY link.confidence DESC, term.curie
  }]);

// name: proposition_keys
// Those whose subject is one of these concepts and, with $both, those whose object is.
UNWIND $rows AS key
MATCH (concept:Entailstore {key: key})
MATCH (concept)<-[end:SUBJECT|OBJECT]-(p) WHERE p:Proposition AND ($both OR type(end) = 'SUBJECT')
RETURN collect([p.key, p.subject, type(end) = 'SUBJECT']);

// name: propositions
UNWIND $rows AS key
MATCH (p:Entailstore {key: key})
RETURN collect([key, p.subject, p.predicate, p.object, p.stance, p.support, p.documents,
  [(p)-[statement:STATED_IN]->(sentence)<-[:CONTAINS]-(document) | [document.id, sentence.text, sentence.start,
    sentence.end, statement.qualifiers, statement.spans, document.source, coalesce(document.title, ''),
    coalesce(document.url, '')]]]);

// name: meanings
UNWIND $rows AS key
MATCH (concept:Entailstore {key: key})
MATCH (concept)<-[:ABOUT]-(template)-[:MEANS]->(meaning)
WITH concept, meaning, collect(template.text) AS templates
RETURN collect([concept.name, meaning.label, templates,
  [(meaning)-[:ENTAILS {direct: true}]->(parent) | parent.label]]);
