"""Importing and linking: speed beside OAK, the share of right links, and memory on a large vocabulary.

    python benchmarks/ontology.py speed DATA --home STORE --oak-python OAK_VENV/bin/python
    python benchmarks/ontology.py links DATA
    python benchmarks/ontology.py draw DATA --home STORE
    python benchmarks/ontology.py large DATA --home STORE

STORE has the health corpus loaded, and no ontology. Each run takes out again what it imports.
"""

import argparse
import contextlib
import csv
import json
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path

import psutil

from entailstore import EntailStore
from entailstore.ontology.matching import Candidate, loose_form, match, term_name
from entailstore.ontology.read import read_vocabulary

DOID = "ontologies/doid-2016-09-01.obo"
LABELS = Path(__file__).with_name("ontology_links.tsv")
SAMPLE = 200


def concepts(store):
    return store.query("MATCH (c:Concept:Entailstore) RETURN c.name AS name, c.label AS label ORDER BY name")


@contextlib.contextmanager
def measured(store):
    """Wall time, and the CPU time of this process with the managed server's."""
    store.start()
    servers = [
        p
        for p in psutil.process_iter(["cmdline"])
        if any(str(store.home / "neo4j") in a for a in p.info["cmdline"] or ())
    ]

    def cpu():
        return time.process_time() + sum(sum(server.cpu_times()[:2]) for server in servers)

    figures, wall, used = {}, time.perf_counter(), cpu()
    yield figures
    figures |= {"seconds": round(time.perf_counter() - wall, 2), "cpu": round(cpu() - used, 2)}


def speed(store, arguments):
    names = [row["name"] for row in concepts(store)]
    with measured(store) as ours:
        imported = store.import_ontology(arguments.data / DOID)
    store.remove_ontology(imported["name"])
    print(f"{len(names)} names. entailstore:", ours | {"concepts": imported["concepts"]}, flush=True)
    if not arguments.oak_python:
        return
    with tempfile.NamedTemporaryFile("w", suffix=".json") as file:
        json.dump(names, file)
        file.flush()
        command = [arguments.oak_python, Path(__file__).with_name("oak_peer.py"), arguments.data / DOID, file.name]
        oak = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    print("OAK:", oak)
    print(f"Share of OAK's time: {ours['seconds'] / oak['seconds']:.2f} wall, {ours['cpu'] / oak['cpu']:.2f} CPU")


def automatic_links(rows, data):
    """What importing DOID and the Symptom Ontology would link, by the same matcher but with nothing written."""
    candidates = defaultdict(list)
    for path in (DOID, "ontologies/symp.obo"):
        with read_vocabulary(data / path) as vocabulary:
            for term in vocabulary.terms():
                for text, scope in term.names:
                    candidates[loose_form(term_name(text))].append(Candidate(term.curie, term.label, scope, text))
    for row in rows:
        found = match(row["name"], row["label"], candidates.get(loose_form(row["name"]), ()))
        yield from (link for link in found if not link.doubt)


def links(store, arguments):
    """Of the model-labelled sample, the links that the matcher makes, by verdict."""
    with LABELS.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    made = {(link.concept, link.curie, link.relation) for link in automatic_links(rows, arguments.data)}
    counts = Counter(r["verdict"] if (r["name"], r["curie"], r["relation"]) in made else "not made" for r in rows)
    print(dict(counts), f"{counts['right'] / (counts['right'] + counts['wrong']):.1%} right")


def draw(store, arguments):
    """A fresh sample of a store's links, to label."""
    labels = {row["name"]: row["label"] for row in concepts(store)}
    made = list(automatic_links(concepts(store), arguments.data))
    for link in random.Random(arguments.seed).sample(made, min(SAMPLE, len(made))):
        print(link.concept, labels[link.concept], link.curie, link.relation, link.label, sep="\t")


def large(store, arguments):
    """A made-up OBO file: a tree in which each term has a label, a synonym and a parent."""
    words = random.Random(arguments.seed)

    def name():
        return " ".join("".join(words.choices("bdfgklmnprtaeiou", k=7)) for _ in range(3))

    with tempfile.TemporaryDirectory() as folder:
        with (path := Path(folder, "large.obo")).open("w") as file:
            for number in range(arguments.terms):
                file.write(f'[Term]\nid: BIG:{number}\nname: {name()}\nsynonym: "{name()}" EXACT []\n')
                file.write(f"is_a: BIG:{(number - 1) // 8}\n\n" if number else "\n")
        with measured(store) as figures:
            imported = store.import_ontology(path)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // (2**20 if sys.platform == "darwin" else 2**10)
    print(f"Imported {imported['terms']} terms:", figures | {"peak_megabytes": megabytes}, flush=True)
    with measured(store) as figures:
        store.remove_ontology(imported["name"])
    print("Removed:", figures)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("part", choices=("speed", "links", "draw", "large"))
    parser.add_argument("data", type=Path)
    parser.add_argument("--home", type=Path)
    parser.add_argument("--oak-python")
    parser.add_argument("--terms", type=int, default=500_000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    if not arguments.home and arguments.part != "links":
        parser.error("name a store to spare with --home")
    with EntailStore.open(arguments.home) as store:
        {"speed": speed, "links": links, "draw": draw, "large": large}[arguments.part](store, arguments)
