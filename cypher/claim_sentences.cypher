// The sentences that best match a full-text search, each wording once, with the propositions that they state.
// search is in Lucene's syntax, over stemmed English words: + marks a word that must be there.
// Example: {"search": "+ginger +nausea reduce", "limit": 20}
// Defaults: {"limit": 20}
CALL db.index.fulltext.queryNodes('entailstore_sentences', $search, {limit: 5 * $limit}) YIELD node AS sentence, score
WHERE sentence:Entailstore
MATCH (document)-[:CONTAINS]->(sentence)
WITH sentence, document, score ORDER BY document.id, document.source, sentence.start
WITH sentence.hash AS wording, max(score) AS score, collect([sentence, document])[0] AS first
WITH score, first[0] AS sentence, first[1] AS document ORDER BY score DESC, sentence.text LIMIT $limit
RETURN sentence.text AS sentence, document.id AS document, sentence.start AS start, sentence.end AS end,
  document.source AS source, coalesce(document.title, '') AS title, coalesce(document.url, '') AS url,
  [(sentence)<-[statement:STATED_IN]-(p) |
    [p.subject, p.predicate, p.object, p.stance, statement.qualifiers, NOT p:Proposition]] AS propositions
