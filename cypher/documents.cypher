// The loaded files, and how many documents each gave.
MATCH (document:Document) WHERE document.source IS NOT NULL
WITH document WHERE document:Entailstore
RETURN document.source AS source, count(*) AS documents
ORDER BY source
