"""The store at scale: loading a tenth of the health corpus and all of it, changing it, and the rate of writing."""

import argparse
import contextlib
import gzip
import json
import shutil
import statistics
import subprocess
import sys
import threading
import time
from pathlib import Path

import psutil

from entailstore import EntailStore
from entailstore.corpus.read import read_documents
from entailstore.pipeline.extraction import extract_share, shares
from entailstore.store.facts import write_batch
from entailstore.store.staging import stage
from entailstore.store.writer import writing

# The usual way to write such a graph, with a uniqueness constraint on each key.
PEER_LABELS = ("Document", "Sentence", "Concept", "Template", "Proposition")
# entailstore also keeps the sentences that state no triple, for `verify`.
PEER_SENTENCES = """
UNWIND $rows AS row
MERGE (d:Document {key: row.document})
MERGE (n:Sentence {key: row.document + row.start}) ON CREATE SET n.text = row.sentence
MERGE (d)-[:CONTAINS]->(n)
"""
PEER_FACTS = """\
MERGE (s:Concept {key: row.s}) MERGE (o:Concept {key: row.o})
MERGE (a:Template {key: row.s + ' ' + row.p + ' X'}) MERGE (a)-[:ABOUT]->(s)
MERGE (b:Template {key: 'X ' + row.p + ' ' + row.o}) MERGE (b)-[:ABOUT]->(o)
MERGE (p:Proposition {key: row.s + '|' + row.p + '|' + row.o + '|' + row.stance})
SET p.support = coalesce(p.support, 0) + 1
MERGE (p)-[:SUBJECT]->(s) MERGE (p)-[:OBJECT]->(o) MERGE (p)-[:INSTANCE_OF]->(a) MERGE (p)-[:INSTANCE_OF]->(b)
MERGE (p)-[:STATED_IN]->(n)
"""


def seconds(function, *arguments, **settings):
    started = time.perf_counter()
    function(*arguments, **settings)
    return time.perf_counter() - started


def command(home, *arguments):
    line = [sys.executable, "-m", "entailstore", *map(str, arguments), "--home", str(home)]
    return seconds(subprocess.run, line, check=True, capture_output=True)


@contextlib.contextmanager
def peak_memory():
    """The most resident memory of this process and all that it started, the server included."""
    peak, done = [0], threading.Event()

    def watch():
        while not done.wait(1):
            with contextlib.suppress(psutil.Error):
                family = [psutil.Process(), *psutil.Process().children(recursive=True)]
                peak[0] = max(peak[0], sum(process.memory_info().rss for process in family))

    threading.Thread(target=watch, daemon=True).start()
    yield peak
    done.set()


def records(data):
    for file in sorted((data / "corpora" / "health").iterdir()):
        with gzip.open(file, "rt") as lines:
            yield from lines


def load(corpus, home):
    """From a folder that does not exist, so the server's first start is included."""
    shutil.rmtree(home, ignore_errors=True)
    started, stages = time.perf_counter(), {}
    with EntailStore(home) as store, peak_memory() as peak:
        report = store.load(corpus, progress=lambda step: stages.update({step.stage: time.perf_counter() - started}))
        total, counts = time.perf_counter() - started, store.status()
    again = command(home, "load", corpus)
    command(home, "db", "stop")
    disk = sum(file.stat().st_size for file in home.rglob("*") if file.is_file())
    print(f"{report.words:,} words in {total:.0f} s; stages ended at { {k: round(v) for k, v in stages.items()} }")
    print(f"peak memory {peak[0] / 1e9:.2f} GB, disk {disk / 1e6:.0f} MB, unchanged again {again:.1f} s\n{counts}")


def change(data, work):
    """Remove a document and add it again, in the full store and in an empty one. The first document warms up."""
    lines = list(records(data))[500::1000]
    for name in ("all", "empty"):
        times = {"add (CLI)": [], "remove (CLI)": [], "add (Python)": [], "remove (Python)": []}
        with EntailStore(home := work / name) as store:
            for number, line in enumerate(lines):
                (file := work / f"one-{number}.jsonl").write_text(line)
                document = json.loads(line)["id"]
                if name == "empty":
                    store.load(file)
                times["remove (Python)"].append(seconds(store.remove, document))
                times["add (Python)"].append(seconds(store.load, file))
                times["remove (CLI)"].append(command(home, "remove", document))
                times["add (CLI)"].append(command(home, "load", file))
                if name == "empty":
                    store.remove(document)
            store.stop()
        print(name, {what: round(statistics.median(values[1:]), 2) for what, values in times.items()})


def write(data, work):
    """Write the same extractions with entailstore and with batched MERGE, each on a new server."""
    documents = list(read_documents(data / "corpora" / "health" / "openstax_health.jsonl.gz"))
    extracted = [extract_share(share, None) for share in shares(documents)]
    rows = [
        {"document": d.id, "start": p.start, "sentence": p.sentence, "stance": p.stance.value}
        | {"s": p.subject, "p": p.predicate, "o": p.object}
        for share in extracted
        for d, extraction in share
        for p in extraction.propositions
    ]
    others = [
        {"document": d.id, "start": start, "sentence": d.text[start:end]}
        for share in extracted
        for d, extraction in share
        for start, end in sorted(set(extraction.sentences) - {(p.start, p.end) for p in extraction.propositions})
    ]

    def ours(store):
        with writing(store.database) as writer:
            return seconds(lambda: [write_batch(writer, batch, ()) for share in extracted for batch in stage(share)])

    def peer(store):
        with store.database.session(write=True) as session:
            for label in PEER_LABELS:
                session.run(f"CREATE CONSTRAINT FOR (n:{label}) REQUIRE n.key IS UNIQUE").consume()

            def merge(text, every):
                for first in range(0, len(every), 2_000):
                    session.run(text, rows=every[first : first + 2_000]).consume()

            triples = seconds(merge, PEER_SENTENCES + PEER_FACTS, rows)
            print(f"peer, without the {len(others):,} sentences that state none: {len(rows) / triples:,.0f} a second")
            return triples + seconds(merge, PEER_SENTENCES, others)

    for method in (ours, peer):
        with EntailStore(work / method.__name__) as store:
            print(f"{method.__name__}: {len(rows):,} triples at {len(rows) / method(store):,.0f} a second")
            store.stop()
        shutil.rmtree(store.home)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path, help="a scratch folder; the full store is left in its subfolder `all`")
    parser.add_argument("parts", nargs="+", choices=["tenth", "all", "change", "write"])
    arguments = parser.parse_args()
    data, work = arguments.data, arguments.work.resolve()
    work.mkdir(parents=True, exist_ok=True)
    for part in arguments.parts:
        print(f"## {part}", flush=True)
        if part == "tenth":
            (work / "tenth.jsonl").write_text("".join(list(records(data))[::10]))
            load(work / "tenth.jsonl", work / "tenth")
        elif part == "all":
            load(data / "corpora" / "health", work / "all")
        else:
            {"change": change, "write": write}[part](data, work)
