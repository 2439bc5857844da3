"""Neo4j: the managed server, schema, reads and writes."""
