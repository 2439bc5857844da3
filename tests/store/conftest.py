import json
import random

import pytest

NAMES = ["ginger", "nausea", "pain", "severe pain", "zinc", "fever", "aspirin", "sleep", "migraine", "coffee"]
VERBS = ["reduce", "cause", "relieve", "affect", "prevent", "increase", "be", "be associated with"]

SNAPSHOT = {
    "propositions": """MATCH (p:Proposition:Entailstore)
        RETURN [p.subject, p.predicate, p.object, p.stance, p.support, p.documents,
            COUNT { (p)-[:STATED_IN]->() }] AS row""",
    "templates": "MATCH (t:Template:Entailstore) WHERE t.support > 0 RETURN [t.text, t.support] AS row",
    "concepts": "MATCH (c:Concept:Entailstore) RETURN [c.name, c.support] AS row",
    "narrower": "MATCH (a)-[n:NARROWER_THAN]->(b) RETURN [a.name, n.reason, b.name] AS row",
    "documents": "MATCH (d:Document:Entailstore) RETURN [d.id, d.hash, COUNT { (d)-[:CONTAINS]->() }] AS row",
    "means": "MATCH (t)-[e:MEANS]->(m) RETURN [t.text, m.label, e.confidence] AS row",
    "entails": "MATCH (a)-[e:ENTAILS]->(b) RETURN [a.label, b.label, e.confidence, e.direct] AS row",
}
COUNTED = {
    "documents": "MATCH (n:Document:Entailstore)",
    "sentences": "MATCH (n:Sentence:Entailstore)",
    "propositions": "MATCH (n:Entailstore) WHERE n:Proposition OR n:EntailstoreRejected",
    "concepts": "MATCH (n:Concept:Entailstore)",
    "templates": "MATCH (n:Template:Entailstore) WHERE n.support > 0",
    "edges": "MATCH ()-[n:ENTAILS]->()",
}
FAULTS = {
    "a cycle": "MATCH (a)-[:ENTAILS]->()-[:ENTAILS*0..1]->(a)",
    "an open triangle": "MATCH (a)-[:ENTAILS]->()-[:ENTAILS]->(c) WHERE NOT (a)-[:ENTAILS]->(c)",
    "a wrong direct mark": "MATCH (a)-[e:ENTAILS]->(c) WHERE e.direct = EXISTS { (a)-[:ENTAILS]->()-[:ENTAILS]->(c) }",
    "an empty meaning": "MATCH (m:Meaning:Entailstore) WHERE NOT ()-[:MEANS]->(m)",
    "an unplaced template": """MATCH (t:Template:Entailstore)-[:ABOUT]->(c)
        WHERE c.generic IS NULL AND COUNT { (t)-[:MEANS]->() } <> 1""",
    "a wrong support": """MATCH (t:Template:Entailstore)
        WHERE t.support <> reduce(n = 0, s IN [(t)<-[:INSTANCE_OF]-(p) | p.support] | n + s)""",
}


@pytest.fixture(scope="session")
def snapshot():
    """All that a store holds, in a form to compare, after a check of its invariants."""

    def take(store, *, edges=True):
        status = store.status()
        for name, match in COUNTED.items():
            assert status[name] == store.query(f"{match} RETURN count(n) AS n")[0]["n"], name
        for fault, match in FAULTS.items():
            assert not store.query(f"{match} RETURN 1 LIMIT 1"), fault
        parts = {name: sorted(row["row"] for row in store.query(text)) for name, text in SNAPSHOT.items()}
        return parts if edges else {name: rows for name, rows in parts.items() if name not in ("means", "entails")}

    return take


@pytest.fixture
def triples(tmp_path):
    """triples("a.jsonl", seed) writes ready-made triples in random documents, with repeats and copies."""

    def write(name, seed, documents=12, names=NAMES, verbs=VERBS):
        rng, rows = random.Random(seed), []
        for number in range(documents):
            for _ in range(rng.randint(1, 6)):
                (subject, object_), verb = rng.sample(names, 2), rng.choice(verbs)
                stance = rng.choice(["affirmed"] * 4 + ["hedged", "negated"])
                rows.append(
                    {
                        "document": f"{seed}-{number}",
                        "subject": subject,
                        "predicate": verb,
                        "object": object_,
                        "stance": stance,
                        "sentence": f"{subject} {verb} {object_}, {stance} {rng.randrange(2)}.",
                    }
                )
        (path := tmp_path / name).write_text("".join(json.dumps(row) + "\n" for row in rows))
        return path

    return write
