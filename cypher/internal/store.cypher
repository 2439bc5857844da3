// The Store node (key 0) holds the format, the settings, the counts and the lease. The Clock node (key 1) tells
// readers of commits; it is a node of its own because a writer's transaction keeps the Store node locked.

// name: state
MATCH (store:Entailstore {key: 0}) RETURN properties(store);

// name: create
MERGE (store:Entailstore {key: 0})
ON CREATE SET store:Store, store.format = $format, store.id = randomUUID(), store.documents = 0, store.sentences = 0,
  store.propositions = 0, store.concepts = 0, store.templates = 0, store.edges = 0, store.changes = 0,
  store.unproved = 0, store.gap = 0
MERGE (clock:Entailstore {key: 1})
ON CREATE SET clock:Clock, clock.tick = 0, clock.until = 0
RETURN properties(store);

// name: acquire
MATCH (store:Entailstore {key: 0})
// Writing first takes the node's lock, so that the lease is read and taken in one step.
SET store.asked = timestamp()
FOREACH (_ IN CASE WHEN store.token IS NULL OR store.token = $abandoned OR store.expires < timestamp() THEN [1] END |
  SET store += $holder, store.expires = timestamp() + 1000 * $seconds)
RETURN store {.token, .host, .pid};

// name: renew
MATCH (store:Entailstore {key: 0})
SET store.asked = timestamp()
WITH store WHERE store.token = $token
SET store.expires = timestamp() + 1000 * $seconds
RETURN true;

// name: release
MATCH (store:Entailstore {key: 0})
SET store.asked = timestamp()
WITH store WHERE store.token = $token
REMOVE store.token, store.host, store.pid, store.expires;

// name: remember
MATCH (store:Entailstore {key: 0}) SET store += $settings;

// name: count
MATCH (store:Entailstore {key: 0})
UNWIND keys($counts) AS name
SET store[name] = coalesce(store[name], 0) + $counts[name];

// name: tick
// A writer that is killed in mid-commit never ticks again, so the mark runs out.
MATCH (clock:Entailstore {key: 1})
SET clock.tick = clock.tick + 1, clock.until = CASE WHEN $committing THEN timestamp() + 15000 ELSE 0 END;

// name: clock
MATCH (clock:Entailstore {key: 1}) RETURN {tick: clock.tick, committing: clock.until > timestamp()};

// name: find
UNWIND $rows AS key
MATCH (node:Entailstore {key: key})
RETURN collect([key, elementId(node)]);

// name: await_indexes
CALL db.awaitIndexes(3600);
