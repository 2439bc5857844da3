"""Plot edge F1 against the number of labelled graphs: `python training/curve.py DATA WORK`."""

import argparse
from pathlib import Path

import numpy as np
from build import build, is_held_out
from labels import read_labels
from matplotlib import pyplot
from network import Settings

from entailstore.pipeline.graph import learn_graph
from entailstore.score.labels import LabelledGraph, read_graphs
from entailstore.score.scorer import Scorer

SHARES = (1 / 32, 1 / 8, 1 / 3, 1)
FEWEST_EDGES = 5
"""The F1 of a graph with fewer is mostly luck."""
PLOT = Path(__file__).parents[1] / "docs" / "scorer-curve.svg"


def edge_f1(scorer: Scorer, graphs: list[LabelledGraph]) -> float:
    return float(np.mean([gold.compare(learn_graph(gold.focus, gold.templates, scorer).edges)[2] for gold in graphs]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    options = parser.parse_args()
    labels = read_labels()
    unseen = [graph for graph in labels if is_held_out(graph) and "real" in graph.source]
    tests = {
        "development graphs": list(read_graphs(options.data / "gold/focused/dev.jsonl")),
        "held-out graphs of real templates": [graph for graph in unseen if len(graph.edges) >= FEWEST_EDGES],
    }
    sizes, rows = [round(share * sum(not is_held_out(graph) for graph in labels)) for share in SHARES], []
    for share, size in zip(SHARES, sizes, strict=True):
        model = options.work / f"curve-{size}"
        if not (model / "combiner.npz").exists():
            build(options.data, options.work, model, Settings(), share, final=False)
        rows.append([edge_f1(Scorer(model=model), graphs) for graphs in tests.values()])
        print(size, *(f"{f1:.3f}" for f1 in rows[-1]), flush=True)

    pyplot.rcParams["svg.fonttype"] = "none"
    figure, axes = pyplot.subplots(figsize=(6, 3.4), layout="constrained")
    axes.plot(sizes, rows, marker="o", label=[f"{len(graphs)} {name}" for name, graphs in tests.items()])
    axes.set(xscale="log", xlabel="labelled graphs that the encoder trained on", ylabel="edge F1")
    axes.set_xticks(sizes, map(str, sizes))
    axes.minorticks_off()
    axes.legend()
    figure.savefig(PLOT, metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
