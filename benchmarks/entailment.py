"""The default scorer on every labelled set, and its speed: `python benchmarks/entailment.py DATA`."""

import argparse
import subprocess
import sys
import time
from collections.abc import Iterator
from itertools import permutations
from pathlib import Path

import numpy as np
from sklearn.metrics import average_precision_score, f1_score, precision_recall_curve

from entailstore.model import Template, Triple
from entailstore.pipeline.graph import THRESHOLD, learn_graph
from entailstore.score.labels import LabelledGraph, read_graphs
from entailstore.score.scorer import Scorer
from entailstore.score.vocabulary import WEIGHTS

Pairs = list[tuple[Triple, Triple]]
COLD_START = """
import time; start = time.process_time()
from entailstore.model import Template
from entailstore.score.scorer import Scorer
stated = [Template("cough", predicate, "subject") for predicate in "reduce,cause,help with,be used for".split(",")]
Scorer().matrix(stated, [Template("cough", "quieten", "subject")])
print(time.process_time() - start)
"""


def graph_figures(scorer: Scorer, graphs: list[LabelledGraph]) -> Iterator[tuple[str, float]]:
    solved, cut, probabilities, labels = [], [], [], []
    for gold in graphs:
        graph = learn_graph(gold.focus, gold.templates, scorer)
        above = {(i, j) for i, j in np.argwhere(graph.probabilities > THRESHOLD).tolist() if i != j}
        solved.append(gold.compare(graph.edges))
        cut.append(gold.compare(above)[2])
        entails, counted = gold.targets()
        probabilities.append(graph.probabilities[counted])
        labels.append(entails[counted])
    yield from zip(("precision", "recall", "edge F1"), np.mean(solved, axis=0), strict=True)
    yield "edge F1 by threshold alone", np.mean(cut)
    yield "calibration error", calibration_error(np.hstack(probabilities), np.hstack(labels))


def calibration_error(probabilities: np.ndarray, labels: np.ndarray) -> float:
    """The gap between stated probability and observed share, averaged over the pairs of ten equal bins."""
    bins = np.minimum(probabilities * 10, 9).astype(int)
    return float(np.abs(np.bincount(bins, probabilities - labels)).sum() / len(labels))


def read_pairs(path: Path, *, hypothesis_first: bool) -> tuple[Pairs, np.ndarray]:
    pairs, labels = [], []
    for line in path.read_text().splitlines():
        *sides, label = line.split("\t")
        triples = [tuple(part.strip() or "?" for part in side.split(",", 2)) for side in sides]
        pairs.append(triples[::-1] if hypothesis_first else triples)
        labels.append(label in ("True", "paraphrase", "directional_entailment"))
    return pairs, np.array(labels)


def area(labels: np.ndarray, scores: np.ndarray) -> float:
    """The area under the precision-recall curve, where precision is 0.5 or more."""
    precision, recall, _ = precision_recall_curve(labels, scores)
    return float((-np.diff(recall) * precision[:-1] * (precision[:-1] >= 0.5)).sum())


def read_levy2014(folder: Path) -> tuple[Pairs, np.ndarray]:
    pairs, labels = [], []
    for path in sorted(folder.glob("nodes/*.tsv")):
        nodes = sorted({tuple(line.split("\t")) for line in path.read_text().splitlines() if line})
        rows = (line.split("\t") for line in (folder / "edges" / path.name).read_text().splitlines())
        edges = {(tuple(row[:3]), tuple(row[4:])) for row in rows if row[3] == ">"}
        pairs += permutations(nodes, 2)
        labels += (pair in edges for pair in permutations(nodes, 2))
    return pairs, np.array(labels)


def speed(scorer: Scorer) -> Iterator[tuple[str, float]]:
    verbs = [entry[3:] for entry in scorer.evidence.encoder.vocabulary.index if entry.startswith("to ")]
    predicates = [f"{verb} {ending}".strip() for verb in verbs[::6] for ending in ("", "with", "risk of", "use in")]
    start = time.process_time()
    scorer.prepare(predicates)
    yield "predicates embedded a second", len(predicates) / (time.process_time() - start)
    for size, repeats in ((10, 1000), (60, 200), (1000, 1)):
        templates = [Template("pain", predicate, "subject") for predicate in predicates[::7][:size]]
        start = time.process_time()
        for _ in range(repeats):
            scorer.matrix(templates, templates)
        yield f"pairs a second, {size} templates", size**2 * repeats / (time.process_time() - start)
    yield "ms to a new process's first score", 1000 * float(subprocess.check_output([sys.executable, "-c", COLD_START]))


def figures(name: str, scorer: Scorer, gold: Path) -> Iterator[tuple[str, float]]:
    if name == "focused":
        yield from graph_figures(scorer, list(read_graphs(gold / "focused/dev.jsonl")))
    elif name == "ant":
        pairs, labels = read_pairs(gold / "ant/ant_dev.txt", hypothesis_first=False)
        yield "average precision", average_precision_score(labels, scorer.score(pairs))
    elif name == "levy2014":
        pairs, labels = read_levy2014(gold / name)
        scores = scorer.score(pairs)
        yield "micro F1 at 0.5", f1_score(labels, scores >= 0.5)
        yield "precision at 0.5", labels[scores >= 0.5].mean()
        yield "average precision", average_precision_score(labels, scores)
        yield "micro F1 at 0.5, with prior=0.85", f1_score(labels, scorer.score(pairs, prior=0.85) >= 0.5)
    elif name.startswith("levy_holt"):
        for title, suffix in (("area", "s"), ("area, directional", "dir_s")):
            path = gold / "levy_holt" / f"{name.rpartition('_')[2]}_{suffix}.txt"
            pairs, labels = read_pairs(path, hypothesis_first=True)
            yield title, area(labels, scorer.score(pairs))
    else:
        yield from speed(scorer)


def main() -> None:
    parts = ["focused", "ant", "levy_holt_dev", "levy_holt_test", "levy2014", "speed"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--model", type=Path, default=WEIGHTS, help="a folder that training/build.py wrote")
    options = parser.parse_args()
    for name in options.only:
        for title, value in figures(name, Scorer(model=options.model), options.data / "gold"):
            print(f"{name:15} {title:36} {value:,.{3 if value <= 1 else 0}f}", flush=True)


if __name__ == "__main__":
    main()
