// Whether the full-text index over sentences is ready to search.
// Example: {}
SHOW FULLTEXT INDEXES YIELD name, state
WHERE name = 'entailstore_sentences' AND state = 'ONLINE'
RETURN count(*) > 0 AS ready
