"""Adapt the shipped scorer to a user's own labels, by kernel logistic regression on top of its scores."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array, vstack
from scipy.special import expit

from entailstore.errors import InputError
from entailstore.model import Template
from entailstore.score.adjustment import Profile, closeness, save_adjustment
from entailstore.score.labels import LabelledGraph
from entailstore.score.scorer import CERTAIN, Scorer
from entailstore.score.stats import CorpusStats

MAX_TEMPLATES = 5_000
"""Distinct wordings, however many graphs they are in."""
MAX_PAIRS = 2_000_000
SURPRISE = 0.03
"""Only a pair that the shipped scorer misses by more than this gets a shift of its own."""
PENALTY, BIAS_PENALTY = 0.03, 20.0


@dataclass(frozen=True)
class Adaptation:
    pairs: int
    before: float
    """F1 on the labelled pairs at probability 0.5, with the shipped scorer."""
    after: float
    """The same with the new weights. They were fitted to these very pairs, so new ones will gain less."""


def adapt(
    graphs: Iterable[LabelledGraph],
    output: Path,
    *,
    pairs: Iterable[tuple[Template, Template, bool]] = (),
    stats: CorpusStats | None = None,
) -> Adaptation:
    """Write one file for `Scorer(weights=output)`. `pairs` are (premise, hypothesis, whether it entails).

    A label moves its own pair most, pairs in similar words a little, and the rest only through one shared bias.
    """
    graphs = list(graphs)
    graphs += [
        LabelledGraph(a.focus, (a, b), frozenset({(0, 1)} if entails else ()), frozenset({(1, 0)}))
        for a, b, entails in pairs
    ]
    numbers: dict[Template, int] = {}
    nodes = [[numbers.setdefault(t._replace(focus=""), len(numbers)) for t in graph.templates] for graph in graphs]
    size = sum(len(each) * (len(each) - 1) for each in nodes)
    if len(numbers) > MAX_TEMPLATES or size > MAX_PAIRS:
        raise InputError(
            f"The labels hold {len(numbers):,} distinct templates and {size:,} pairs, and training takes up to "
            f"{MAX_TEMPLATES:,} and {MAX_PAIRS:,}: give fewer or smaller graphs."
        )
    scorer = Scorer(stats)
    ends, logits, labels = _labelled_pairs(scorer, graphs, nodes)
    if not len(labels):
        raise InputError("There is no labelled pair to train on: give a graph of two or more different templates.")

    anchors = list(numbers)
    missed = np.unique(ends[:, np.abs(expit(logits) - labels) > SURPRISE], axis=1)
    shifts, bias = _fit(_influence(scorer, anchors, ends, missed), logits, labels)
    save_adjustment(output, anchors, missed, shifts, bias)
    adapted = _labelled_pairs(Scorer(stats, output), graphs, nodes)[1]
    return Adaptation(len(labels), _f1(logits > 0, labels), _f1(adapted > 0, labels))


def _labelled_pairs(
    scorer: Scorer, graphs: list[LabelledGraph], nodes: list[list[int]]
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each pair's two anchors, [2, n], its log odds and its label."""
    ends, logits, labels = [np.zeros((2, 0), int)], [np.zeros(0)], [np.zeros(0, bool)]
    for graph, anchors in zip(graphs, nodes, strict=True):
        scores = scorer.logits(graph.templates, graph.templates)
        entails, counted = graph.targets()
        counted &= np.abs(scores) < CERTAIN  # no label parts a template from itself
        ends.append(np.array(anchors, int)[np.array(counted.nonzero())])
        logits.append(scores[counted])
        labels.append(entails[counted])
    return np.hstack(ends), np.hstack(logits), np.hstack(labels)


def _influence(scorer: Scorer, anchors: list[Template], ends: np.ndarray, missed: np.ndarray) -> csr_array:
    """[labelled pairs, missed pairs]: how much of each shift reaches each pair."""
    profile = Profile.of(scorer.evidence.side(anchors))
    near = csr_array(closeness(profile, profile))
    by_premise, by_hypothesis = near[:, missed[0]], near[:, missed[1]]
    blocks = np.array_split(ends, ends.shape[1] // 5_000 + 1, axis=1)
    return vstack([by_premise[first] * by_hypothesis[second] for first, second in blocks], format="csr")


def _fit(influence: csr_array, logits: np.ndarray, labels: np.ndarray) -> tuple[np.ndarray, float]:
    penalties = np.append(np.full(influence.shape[1], PENALTY), BIAS_PENALTY)

    def loss(parameters: np.ndarray) -> tuple[float, np.ndarray]:
        adapted = logits + influence @ parameters[:-1] + parameters[-1]
        errors = expit(adapted) - labels
        value = np.logaddexp(0, adapted).sum() - adapted @ labels + penalties @ parameters**2 / 2
        return value, np.append(errors @ influence, errors.sum()) + penalties * parameters

    fitted = minimize(loss, np.zeros(len(penalties)), jac=True, method="L-BFGS-B", options={"maxiter": 200}).x
    return fitted[:-1], float(fitted[-1])


def _f1(predicted: np.ndarray, labels: np.ndarray) -> float:
    total = predicted.sum() + labels.sum()
    return float(2 * (predicted & labels).sum() / total) if total else 1.0
