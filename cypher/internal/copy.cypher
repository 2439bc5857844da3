// Copying a store between servers. The copy is staged under a label of its own, where no reader sees it, and takes
// the old store's place only when it is whole. The Store and Clock nodes (keys 0 and 1) stay, as they hold the lease.

// name: nodes
MATCH (node:Entailstore) WHERE NOT coalesce(node.key, 2) IN [0, 1]
RETURN elementId(node), labels(node), properties(node);

// name: relationships
MATCH (from:Entailstore)-[link]->(to:Entailstore)
RETURN elementId(from), elementId(to), type(link), properties(link);

// name: create_index
CREATE INDEX entailstore_staged IF NOT EXISTS FOR (node:EntailstoreStaged) ON (node.entailstore_origin);

// name: drop_index
DROP INDEX entailstore_staged IF EXISTS;

// name: stage_nodes
UNWIND $rows AS row
CREATE (node:EntailstoreStaged) SET node = row[2], node.entailstore_origin = row[0], node.entailstore_labels = row[1];

// name: stage_relationships
UNWIND $rows AS row
MATCH (from:EntailstoreStaged {entailstore_origin: row[0]})
WITH from, row
MATCH (to:EntailstoreStaged {entailstore_origin: row[1]})
CREATE (from)-[link:$(row[2])]->(to) SET link = row[3];

// name: clear_staged
MATCH (node:EntailstoreStaged) WITH node LIMIT 5000 DETACH DELETE node RETURN count(*);

// name: clear_store
MATCH (node:Entailstore) WHERE NOT coalesce(node.key, 2) IN [0, 1]
WITH node LIMIT 5000 DETACH DELETE node RETURN count(*);

// name: activate
MATCH (node:EntailstoreStaged) WITH node, node.entailstore_labels AS labels LIMIT 10000
REMOVE node:EntailstoreStaged, node.entailstore_origin, node.entailstore_labels
SET node:$(labels)
RETURN count(*);

// name: has_data
RETURN EXISTS { (node:Entailstore) WHERE NOT coalesce(node.key, 2) IN [0, 1] };
