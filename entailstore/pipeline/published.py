"""The first paper's methods and baselines: its local scores, joined to a way of making a graph from them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.special import expit

from entailstore.errors import InputError
from entailstore.model import Template
from entailstore.pipeline.graph import Graph
from entailstore.pipeline.methods import Choice, Edges, Method
from entailstore.score.published.corpus import LIST_SIZES, Corpus, Rows
from entailstore.score.published.names import SIMILARITIES
from entailstore.score.published.swaps import wordnet_edges, zero_constraints
from entailstore.solve.greedy import close_positives, greedy
from entailstore.solve.optimize import optimize
from entailstore.solve.problem import Solution, make_problem

Scores = Callable[[Sequence[Template], Sequence[Template]], np.ndarray]

LAMBDA, PRIOR_FACTOR = 0.4, 0.4
"""Chosen on the development graphs, with the health corpus."""
EFFORT = 0.1


def _without_transitivity(weights: np.ndarray, forbidden: Edges, required: Edges) -> Solution:
    problem = make_problem(weights, forbidden, required)
    return problem.solution(problem.wanted, slack=0.0)


SOLVERS: dict[str, Callable[[np.ndarray, Edges, Edges], Solution]] = {
    "ilp": partial(optimize, time_limit=None, effort=EFFORT),
    "greedy": greedy,
    "local": _without_transitivity,
}


@dataclass(frozen=True)
class Global:
    """Each edge weighs its score less `offset`. A required edge overrides the zero constraints."""

    scores: Scores
    offset: float
    solve: Callable[[np.ndarray, Edges, Edges], Solution]

    @property
    def threshold(self) -> float:
        return float(expit(self.offset))

    def matrix(self, premises: Sequence[Template], hypotheses: Sequence[Template]) -> np.ndarray:
        return expit(self.scores(premises, hypotheses)) * ~zero_constraints(premises, hypotheses)

    def __call__(self, focus: str, templates: Sequence[Template], forbidden: Edges = (), required: Edges = ()) -> Graph:
        scores, zeros = self.scores(templates, templates), zero_constraints(templates, templates)
        problem = make_problem(scores - self.offset, forbidden, required)
        banned = problem.forbidden | (zeros & ~problem.required)
        found = self.solve(problem.weights, np.argwhere(banned), np.argwhere(problem.required))
        return Graph(tuple(templates), found.edges, expit(scores) * ~zeros, found.objective, found.bound, found.optimal)


@dataclass(frozen=True)
class Closed:
    """A resource's edges, closed under transitivity. Nothing is optimised, so objective and bound are zero."""

    scores: Scores
    """Above zero for an edge, and at most one."""
    zeros: bool
    threshold: float = 0.5

    def matrix(self, premises: Sequence[Template], hypotheses: Sequence[Template]) -> np.ndarray:
        scores = self.scores(premises, hypotheses)
        if self.zeros:
            scores = scores * ~zero_constraints(premises, hypotheses)
        return np.where(scores > 0, (1 + scores) / 2, 0.0)

    def __call__(self, focus: str, templates: Sequence[Template], forbidden: Edges = (), required: Edges = ()) -> Graph:
        probabilities = self.matrix(templates, templates)
        closed = close_positives(probabilities - self.threshold, forbidden, required)
        return Graph(tuple(templates), Solution(closed, 0.0, 0.0, True).edges, probabilities, 0.0, 0.0, True)


def make_published(choice: Choice, source: Corpus | Callable[[], Rows] | None) -> Method:
    name, zeros, setting = choice
    if name == "wordnet":
        return Closed(wordnet_edges, zeros=False)
    if source is None:
        raise InputError(f"The method {name!r} learns from a corpus: load text into a store, and use it through that.")
    corpus = source if isinstance(source, Corpus) else Corpus(source)
    if name in SIMILARITIES:
        size = corpus.list_size(name) if setting is None else int(setting)
        return Closed(partial(corpus.listed, name, size), zeros)
    solver, _, objective = name.partition("-")
    if objective == "score":
        return Global(partial(corpus.classify, corpus.svm), LAMBDA if setting is None else setting, SOLVERS[solver])
    offset = -math.log(setting or PRIOR_FACTOR) if objective == "snow" else 0.0
    return Global(partial(corpus.classify, corpus.log_odds), offset, SOLVERS[solver])


def settings(name: str) -> Sequence[float]:
    """The values to try when tuning a method; none if it has nothing to tune."""
    if name in SIMILARITIES:
        return LIST_SIZES
    if name.endswith("-score"):
        return [step / 10 for step in range(-5, 21)]
    if name.endswith("-snow"):
        return [float(f"{2 ** (step / 3):.2g}") for step in range(-18, 4)]
    return ()
