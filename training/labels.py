"""Read the label files that GUIDELINE.md describes. Run it to check them and to measure agreement."""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import numpy as np

from entailstore.model import Template
from entailstore.score.labels import Edge, LabelledGraph
from entailstore.solve.problem import closure
from entailstore.words.predicates import read_predicate

LABELS = Path(__file__).parent / "labels"
CORE_REPEATS = 6
KEPT_APART = frozenset(
    "asthma bacteria bacterium chemotherapy diarrhea fda headache lung mouth radiation seizure smoking virus "  # noqa: SIM905
    "nausea fever insulin anemia depression obesity vaccine alcohol exercise inflammation antibiotic".split()
)
"""The foci of the test and development graphs, on which nothing is trained."""
CHANGES, ALTERATIONS = ("reduce", "decrease", "increase", "improve", "worsen"), ("alter", "change", "modify")
"""Each of the first entails each of the second. The label files are split on that, so it is added to every graph."""


@dataclass(frozen=True)
class TrainingGraph(LabelledGraph):
    opposites: frozenset[Edge] = frozenset()
    source: str = ""
    hubs: tuple[int, ...] = ()
    """If there are any, only pairs with one of these as the hypothesis count."""

    def targets(self) -> tuple[np.ndarray, np.ndarray]:
        entails, counted = super().targets()
        if self.hubs:
            counted &= np.isin(np.arange(len(self.templates)), self.hubs)
        return entails, counted

    @property
    def repeats(self) -> int:
        """Written graphs are dense with edges and count twice. The core ones hold the wordings of most questions."""
        return CORE_REPEATS if self.source == "core" else 1 if "real" in self.source else 2


def read_labels(folder: Path = LABELS) -> list[TrainingGraph]:
    graphs = (graph for path in sorted(folder.glob("*.txt")) for graph in _read_file(path))
    return [graph for graph in graphs if graph.focus.lower() not in KEPT_APART and len(graph.templates) > 1]


def _read_file(path: Path) -> Iterator[TrainingGraph]:
    for block in re.split(r"^# *", path.read_text(), flags=re.MULTILINE)[1:]:
        header, *lines = block.splitlines()
        focus, _, field = (part.strip() for part in header.partition("|"))
        yield _graph(focus, [line for line in lines if line.strip()], path.stem, only_parents=field == "parents")


def _graph(focus: str, lines: list[str], source: str, *, only_parents: bool) -> TrainingGraph:
    nodes: dict[Template, int] = {}
    classes: dict[str, list[int]] = {}
    links = []
    for line in lines:
        name, _, rest = (part.strip() for part in line.partition(":"))
        members, *tails = re.split(r"([>!?])", rest)
        for text in filter(None, map(str.strip, members.split(";"))):
            if text.startswith("X ") == text.endswith(" X"):
                print(f"{source}, {focus}: {text!r} is no template", file=sys.stderr)
                continue
            predicate, swapped, negated = read_predicate(text.removeprefix("X ").removesuffix(" X"))
            if negated:
                continue
            template = Template(focus, predicate, "subject" if text.startswith("X ") != swapped else "object")
            classes.setdefault(name, []).append(nodes.setdefault(template, len(nodes)))
        if name[:1].isupper() or not only_parents:
            links.append((">", name, name))
        for mark, names in zip(tails[::2], tails[1::2], strict=True):
            links += [(mark, name, other) for other in names.split()]

    marks = {mark: np.zeros((len(nodes), len(nodes)), bool) for mark in ">!?"}
    for mark, name, other in links:
        if other not in classes:
            print(f"{source}, {focus}: no class {other!r}", file=sys.stderr)
        marks[mark][np.ix_(classes.get(name, []), classes.get(other, []))] = True
    for change, general, slot in product(CHANGES, ALTERATIONS, ("subject", "object")):
        premise, hypothesis = Template(focus, change, slot), Template(focus, general, slot)
        if premise in nodes and hypothesis in nodes:
            marks[">"][nodes[premise], nodes[hypothesis]] = True
    entails = closure(marks[">"]) | np.eye(len(nodes), dtype=bool)
    reach = entails.astype(np.float32)
    # What entails one of two opposites is opposed to the other, and doubt passes along sure edges.
    opposed = (reach @ (marks["!"] | marks["!"].T) @ reach.T > 0) & ~entails
    unsure = (reach @ marks["?"] @ reach > 0) & ~entails & ~opposed
    hubs = tuple(node for name in classes if only_parents and name[:1].isupper() for node in classes[name])
    return TrainingGraph(focus, tuple(nodes), edges_of(entails), edges_of(unsure), edges_of(opposed), source, hubs)


def edges_of(mask: np.ndarray) -> frozenset[Edge]:
    return frozenset((i, j) for i, j in np.argwhere(mask).tolist() if i != j)


def agreement(first: list[TrainingGraph], second: list[TrainingGraph]) -> list[float]:
    """Edge F1 between two passes over each graph, on the templates that both kept and the pairs that neither doubts."""
    scores = []
    for again in second:
        same_focus = [graph for graph in first if graph.focus == again.focus]
        if not same_focus:
            continue
        once = max(same_focus, key=lambda graph: len(set(graph.templates) & set(again.templates)))
        shared = [template for template in once.templates if template in again.templates]
        (a, a_counted), (b, b_counted) = (_restricted(graph, shared) for graph in (once, again))
        a, b = a[a_counted & b_counted], b[a_counted & b_counted]
        if a.any() or b.any():
            scores.append(2 * (a & b).sum() / (a.sum() + b.sum()))
    return scores


def _restricted(graph: TrainingGraph, templates: list[Template]) -> list[np.ndarray]:
    at = [graph.templates.index(template) for template in templates]
    return [mask[np.ix_(at, at)] for mask in graph.targets()]


if __name__ == "__main__":
    graphs = read_labels()
    predicates = {template.predicate for graph in graphs for template in graph.templates}
    print(f"{len(graphs)} graphs, {len(predicates)} predicates, {sum(len(graph.edges) for graph in graphs)} edges")
    if scores := agreement(graphs, read_labels(LABELS / "second-pass")):
        print(f"Edge F1 between passes: {np.mean(scores):.3f}, on {len(scores)} graphs")
