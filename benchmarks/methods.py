"""The first paper's table of methods, on the development graphs.

    entailstore extract DATA/corpora/health --format csv > propositions.csv
    python benchmarks/methods.py DATA propositions.csv

A tuned row scores each graph with the setting that is best on the other graphs.
"""

import argparse
import csv
import time
from collections import Counter
from pathlib import Path

import numpy as np

from entailstore.pipeline.evaluate import Result, evaluate, stated_fillers, summary
from entailstore.pipeline.methods import make_method
from entailstore.pipeline.published import settings
from entailstore.score.labels import read_graphs
from entailstore.score.published.corpus import Corpus
from entailstore.score.published.names import SIMILARITIES

UNTUNED = ["ilp", "greedy", "local", "wordnet"]
TUNED = ["ilp-score", "ilp-snow", "greedy-score", "greedy-snow", "local-score"]


def read_triples(path):
    supports = Counter()
    with path.open(encoding="utf-8", newline="") as lines:
        for row in csv.DictReader(lines):
            if row.get("stance", "affirmed") in ("affirmed", "hedged"):
                supports[row["subject"], row["predicate"], row["object"]] += int(row.get("support", 1))
    return [(*triple, support) for triple, support in supports.items()]


def cross_validated(candidates):
    """Each graph's scores under the candidate that is best without it. Named for the one that is best on all."""
    f1 = np.array([each.scores["edge"][:, 2] for each in candidates])
    chosen = (f1.sum(axis=1, keepdims=True) - f1).argmax(axis=0)
    scores = {
        unit: np.array([candidates[best].scores[unit][graph] for graph, best in enumerate(chosen)])
        for unit in candidates[0].scores
    }
    return Result(candidates[f1.sum(axis=1).argmax()].method, scores)


def show(title, results):
    print(f"\n{title}\n| method | edge P | R | F1 | p | proposition P | R | F1 | p |")
    for row in summary(results):
        del row["graphs"]
        print("|", " | ".join(f"{each:.3f}" if isinstance(each, float) else each or "" for each in row.values()), "|")


def main(data, propositions):
    graphs, triples = list(read_graphs(data / "gold/focused/dev.jsonl")), read_triples(propositions)
    corpus, start = Corpus(lambda: triples), time.process_time()
    method = make_method("ilp", None, corpus)
    print(f"{len(triples):,} triples, {len(corpus.examples[2]):,} training pairs, {time.process_time() - start:.1f} s")
    method(graphs[0].focus, graphs[0].templates)
    start = time.process_time()
    proved = sum(method(graph.focus, graph.templates).optimal for graph in graphs)
    print(f"ilp: {(time.process_time() - start) / len(graphs) * 1e3:.0f} ms a graph, {proved} of {len(graphs)} proved")

    fillers = stated_fillers(triples, graphs)

    def run(names):
        return evaluate(graphs, names, None, corpus, fillers=fillers)

    def grid(*names):
        return run([f"{name}:{value:g}" for name in names for value in settings(name.removesuffix("+zeros"))])

    similarities = [name + zeros for name in SIMILARITIES for zeros in ("", "+zeros")]
    best = max(run(similarities), key=lambda result: result.scores["edge"][:, 2].mean())
    show("untuned, with the best of the similarities", [*run(UNTUNED), best])
    show("tuned", [*(cross_validated(grid(name)) for name in TUNED), cross_validated(grid(*similarities))])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("propositions", type=Path)
    main(**vars(parser.parse_args()))
