"""Score methods against labelled graphs as the first paper does: each graph on its own, then the mean."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import combinations
from typing import TYPE_CHECKING

import numpy as np

from entailstore.errors import InputError
from entailstore.model import Template
from entailstore.pipeline.methods import Method, make_method, parse_method
from entailstore.pipeline.published import settings
from entailstore.score.labels import Edge, LabelledGraph
from entailstore.score.published.corpus import Corpus, Rows

if TYPE_CHECKING:
    from entailstore.score.scorer import Scorer

Fillers = Mapping[Template, Collection[str]]
"""What stands for X in the stated propositions of each template."""
Row = dict[str, str | int | float | None]

MEASURES = ("precision", "recall", "f1")


@dataclass(frozen=True)
class Result:
    """One method's scores. Each array is [graphs, 3]: precision, recall and F1."""

    method: str
    scores: Mapping[str, np.ndarray]
    """Of "edge" and, where fillers were known, of "proposition"."""


def evaluate(
    graphs: Iterable[LabelledGraph],
    methods: Sequence[str] = ("default",),
    scorer: "Scorer | None" = None,
    corpus: Corpus | Callable[[], Rows] | None = None,
    *,
    fillers: Fillers | None = None,
    tune_on: Iterable[LabelledGraph] | None = None,
) -> list[Result]:
    """Run each method on each graph. `scorer` and `corpus` are as for `make_method`.

    Args:
        fillers: needed to score propositions; by default, those in `corpus`.
        tune_on: development graphs on which to choose the setting of each method whose name gives none.
    """
    gold, development = list(graphs), list(tune_on or ())
    if not gold or (tune_on is not None and not development):
        raise InputError("There are no labelled graphs: give a JSON Lines file with at least one.")
    for name in methods:
        parse_method(name)
    shared = corpus if corpus is None or isinstance(corpus, Corpus) else Corpus(corpus)
    if fillers is None and shared:
        fillers = stated_fillers(shared.triples(), gold)

    results = []
    for given in dict.fromkeys(methods):
        name = tune(given, development, shared) if development else given
        predicted = _predict(make_method(name, scorer, shared, transitive=False), gold)
        scores = {"edge": np.array([graph.compare(edges) for graph, edges in predicted])}
        if fillers:
            stated = [each for each in predicted if any(fillers.get(template) for template in each[0].templates)]
            if stated:
                scores["proposition"] = np.array([compare_propositions(*each, fillers) for each in stated])
        results.append(Result(name, scores))
    return results


def tune(name: str, graphs: Sequence[LabelledGraph], corpus: Corpus | None) -> str:
    """`name` with the setting that gives the best mean edge F1 on `graphs`; as it is, if there is none to choose."""

    def f1(candidate: str) -> float:
        method = make_method(candidate, None, corpus, transitive=False)
        return sum(graph.compare(edges)[2] for graph, edges in _predict(method, graphs))

    choice = parse_method(name)
    candidates = [f"{name}:{value:g}" for value in settings(choice.name)] if choice.setting is None else []
    return max(candidates, key=f1, default=name)


def _predict(method: Method, graphs: Sequence[LabelledGraph]) -> list[tuple[LabelledGraph, set[Edge]]]:
    return [(graph, method(graph.focus, graph.templates).edges) for graph in graphs]


def stated_fillers(triples: Rows, graphs: Iterable[LabelledGraph]) -> Fillers:
    wanted = {template for graph in graphs for template in graph.templates}
    foci = {template.focus for template in wanted}
    fillers = defaultdict(set)
    for subject, predicate, object_, _ in triples:
        if object_ in foci and (template := Template(object_, predicate, "subject")) in wanted:
            fillers[template].add(subject)
        if subject in foci and (template := Template(subject, predicate, "object")) in wanted:
            fillers[template].add(object_)
    return dict(fillers)


def compare_propositions(graph: LabelledGraph, edges: Set[Edge], fillers: Fillers) -> tuple[float, float, float]:
    """Precision, recall and F1 of the stated and inferred propositions together.

    One that only a disputed edge yields counts neither way.
    """

    def propositions(along: Set[Edge]) -> set[tuple[int, str]]:
        steps = [*along, *((i, i) for i in range(len(graph.templates)))]
        return {(j, filler) for i, j in steps for filler in fillers.get(graph.templates[i], ())}

    gold = propositions(graph.edges)
    predicted = propositions(edges) - (propositions(graph.disputed) - gold)
    right = len(gold & predicted)
    return right / len(predicted), right / len(gold), 2 * right / (len(gold) + len(predicted))


def wilcoxon(first: np.ndarray, second: np.ndarray) -> float:
    """The two-sided p-value of the signed-rank test on paired scores."""
    from scipy import stats

    differences = np.round(first - second, 12)
    differences = differences[differences != 0]
    return float(stats.wilcoxon(differences).pvalue) if len(differences) > 1 else 1.0


def summary(results: Sequence[Result]) -> list[Row]:
    """A row for each method: mean scores, and the p-value of its F1 against the first method's."""
    rows = []
    for result in results:
        row: Row = {"method": result.method, "graphs": len(result.scores["edge"])}
        for unit, scores in result.scores.items():
            row |= {f"{unit}_{name}": round(float(scores[:, at].mean()), 4) for at, name in enumerate(MEASURES)}
            row[f"{unit}_p"] = None if result is results[0] else _p(result, results[0], unit)
        rows.append(row)
    return rows


def comparisons(results: Sequence[Result]) -> list[Row]:
    """A row for every two methods: the first's mean F1 less the second's, and its p-value."""
    rows = []
    for first, second in combinations(results, 2):
        row: Row = {"method": first.method, "against": second.method}
        for unit, scores in first.scores.items():
            row[f"{unit}_f1_gain"] = round(float((scores - second.scores[unit])[:, 2].mean()), 4)
            row[f"{unit}_p"] = _p(first, second, unit)
        rows.append(row)
    return rows


def _p(first: Result, second: Result, unit: str) -> float:
    return float(f"{wilcoxon(first.scores[unit][:, 2], second.scores[unit][:, 2]):.3g}")
