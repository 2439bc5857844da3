// Small reads by key, for answering.

// name: in_graph
// Whether a template was solved in its focus's graph, or joined a meaning that was; a leaf has nothing below it.
UNWIND $rows AS row
MATCH (template:Entailstore {key: row[1]})
WITH row, template
MATCH (concept)<-[:ABOUT]-(template)-[:MEANS]->(meaning)
WHERE concept.core IS NULL OR template.key IN concept.core OR meaning.label <> template.text
RETURN collect(row[0]);

// name: forms
// The stated templates that no graph answers for: all those of $outside, and those of $inside that wait for a place.
CALL () {
  UNWIND $outside AS key
  MATCH (concept:Entailstore {key: key})
  RETURN concept, true AS all
  UNION ALL
  UNWIND $inside AS key
  MATCH (concept:Entailstore {key: key})
  WITH concept WHERE concept:EntailstoreStale
  RETURN concept, false AS all
}
MATCH (concept)<-[:ABOUT]-(template)
WHERE template:Entailstore AND template.support > 0 AND (all OR NOT EXISTS { (template)-[:MEANS]->() })
RETURN collect([concept.name, template.predicate, template.slot]);

// name: mentions
// The arguments of the propositions in the sentences that a search finds, each with its place in its sentence.
CALL db.index.fulltext.queryNodes('entailstore_sentences', $search, {limit: $limit}) YIELD node AS sentence
WHERE sentence:Entailstore
MATCH (sentence)<-[said:STATED_IN]-(p:Proposition)
UNWIND [[0, p.subject], [4, p.object]] AS part
WITH sentence, [at IN said.spans[part[0]..part[0] + 2] | at - sentence.start] AS span, part[1] AS name
WHERE span[0] >= 0
RETURN collect(DISTINCT [sentence.text, span[0], span[1], name]);

// name: existing
UNWIND $rows AS key
MATCH (node:Entailstore {key: key})
RETURN collect(key);

// name: weights
MATCH (node:Entailstore {key: 2}) RETURN node.content;

// name: keep_weights
MERGE (node:Entailstore {key: 2}) SET node:Weights, node.content = $content;
