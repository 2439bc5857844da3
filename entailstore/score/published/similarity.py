"""Twelve distributional similarities: two functions, by three forms of template, by two forms of argument.

Templates are numbered in pairs: 2p is predicate p with X as its subject, and 2p + 1 with X as its object.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import takewhile

import numpy as np
from numba import njit
from scipy.sparse import csr_array

from entailstore.model import Template
from entailstore.score.published.names import ARGUMENTS, FORMS, LIST_LENGTH, SIMILARITIES
from entailstore.score.published.swaps import predicate_stem
from entailstore.score.stats import lin_binc, pmi
from entailstore.words.grammar import PREPOSITIONS

MIN_LISTED = 3
"""How often a predicate must be seen to stand in similarity lists."""
REMEMBERED = 1_024
"""The overlaps of this many of a table's longest rows are computed once."""


@njit(cache=True)
def _overlaps(
    starts: np.ndarray,
    features: np.ndarray,
    weights: np.ndarray,
    rank: np.ndarray,
    known: np.ndarray,
    first: np.ndarray,
    second: np.ndarray,
) -> np.ndarray:
    """[2, pairs]: the weight that each of two rows has on the features of both. Row -1 is empty."""
    shared = np.zeros((2, len(first)))
    for pair in range(len(first)):
        short, long, side = first[pair], second[pair], 0
        if short < 0 or long < 0:
            continue
        if rank[short] < rank[long]:
            short, long, side = long, short, 1
        remember = rank[short] < len(known)
        if remember and known[rank[short], rank[long]] >= 0:
            own, other = known[rank[short], rank[long]], known[rank[long], rank[short]]
        else:
            own, other, low, end = 0.0, 0.0, starts[long], starts[long + 1]
            for at in range(starts[short], starts[short + 1]):
                high = end
                while low < high:
                    middle = (low + high) >> 1
                    if features[middle] < features[at]:
                        low = middle + 1
                    else:
                        high = middle
                if low < end and features[low] == features[at]:
                    own, other = own + weights[at], other + weights[low]
            if remember:
                known[rank[short], rank[long]], known[rank[long], rank[short]] = own, other
        shared[side, pair], shared[1 - side, pair] = own, other
    return shared


class Table:
    """Rows of PMI weights. Only the pairs asked for are compared, as all pairs would take gigabytes."""

    def __init__(self, weights: csr_array) -> None:
        weights.sort_indices()
        self.weights = weights
        self.totals = np.append(weights.sum(axis=1), 0.0)
        self._rank = np.argsort(np.argsort(-np.diff(weights.indptr), kind="stable"))
        self._known = np.full((min(REMEMBERED, len(self._rank)),) * 2, -1.0)
        self._rows = weights.indptr.astype(np.int64), weights.indices.astype(np.int32), weights.data

    def compare(self, premises: np.ndarray, hypotheses: np.ndarray) -> np.ndarray:
        """[2, pairs]: Lin and BInc."""
        own, other = _overlaps(*self._rows, self._rank, self._known, premises, hypotheses)
        return np.array(lin_binc(own, other, self.totals[premises], self.totals[hypotheses]))

    def compare_all(self, hypothesis: int) -> np.ndarray:
        """[2, rows]: Lin and BInc of every row as a premise."""
        span = slice(*self.weights.indptr[hypothesis : hypothesis + 2])
        users = self._by_feature[self.weights.indices[span]]
        own, other = users.sum(axis=0), self.weights.data[span] @ users.sign()
        return np.array(lin_binc(own, other, self.totals[:-1], self.totals[hypothesis]))

    @cached_property
    def _by_feature(self) -> csr_array:
        return self.weights.T.tocsr()


class Similarities:
    """The similarities of one corpus, from (subject, predicate, object, support) rows in any order."""

    def __init__(self, triples: Iterable[tuple[str, str, str, int]]) -> None:
        names: dict[str, int] = {}
        seen: dict[str, int] = {}
        rows = (
            (names.setdefault(s, len(names)), seen.setdefault(p, len(seen)), names.setdefault(o, len(names)), support)
            for s, p, o, support in triples
            if support > 0
        )
        subject, predicate, object_, support = np.fromiter(rows, np.dtype((np.int64, 4))).T
        self.predicates = sorted(seen)
        self.index = {name: number for number, name in enumerate(self.predicates)}
        predicate, size = _numbered(seen)[predicate], 2 * len(seen)
        self._listed = np.repeat(np.bincount(predicate, support, len(seen)) >= MIN_LISTED, 2)

        # A unary template is the path to one argument, so "help with" and "help in" share that to their subject.
        unary = np.arange(size)
        unary[::2] = 2 * _numbered(map(predicate_stem, self.predicates))
        slots, supports = np.concatenate([2 * predicate, 2 * predicate + 1]), np.tile(support, 2)

        def counts(row: np.ndarray, feature: np.ndarray, weight: np.ndarray) -> csr_array:
            return csr_array((weight, (row, feature)), shape=(size, max(len(names), feature.max(initial=0) + 1)))

        self._tables: dict[tuple[str, str], tuple[Table, np.ndarray]] = {}
        for argument, number in zip(ARGUMENTS, (_numbered(names), _numbered(map(head_of, names))), strict=True):
            left, right = number[subject], number[object_]
            fillers, others = np.concatenate([left, right]), np.concatenate([right, left])
            pairs = np.unique(fillers * len(names) + others, return_inverse=True)[1]
            by_slot = pmi(counts(2 * predicate, left, support)) + pmi(counts(2 * predicate + 1, right, support))
            tables = by_slot, pmi(counts(slots, pairs, supports)), pmi(counts(unary[slots], fillers, supports))
            for form, weights in zip(FORMS, tables, strict=True):
                row_of = unary if form == "unary" else np.arange(size)
                self._tables[form, argument] = Table(weights), np.append(row_of, [-1, -1])

    def numbers(self, templates: Sequence[Template]) -> np.ndarray:
        """Each template's number, which is negative if the corpus lacks its predicate."""
        return np.array([2 * self.index.get(t.predicate, -1) + (t.slot == "object") for t in templates], np.int64)

    def features(self, premises: np.ndarray, hypotheses: np.ndarray) -> np.ndarray:
        """[pairs, 12]: all of `SIMILARITIES`, for two equally long arrays of template numbers."""
        return np.concatenate([self._compare(*key, premises, hypotheses) for key in self._tables]).T

    def similarity(self, name: str, premises: np.ndarray, hypotheses: np.ndarray) -> np.ndarray:
        function, form, argument = SIMILARITIES[name]
        return self._compare(form, argument, premises, hypotheses)[int(function == "binc")]

    def _compare(self, form: str, argument: str, premises: np.ndarray, hypotheses: np.ndarray) -> np.ndarray:
        table, row_of = self._tables[form, argument]
        scores = table.compare(row_of[premises], row_of[hypotheses])
        if form == "pairs":
            return scores
        return np.sqrt(scores * table.compare(row_of[premises ^ 1], row_of[hypotheses ^ 1]))

    def best_scores(self, name: str, hypothesis: int) -> np.ndarray:
        """The scores in a template's similarity list: its likeliest premises in the whole corpus, best first."""
        if hypothesis < 0:
            return np.zeros(0)
        function, form, argument = SIMILARITIES[name]
        table, row_of = self._tables[form, argument]
        premises, which = np.flatnonzero(self._listed), int(function == "binc")
        premises = premises[premises != hypothesis]
        scores = table.compare_all(row_of[hypothesis])[which, row_of[premises]]
        if form != "pairs":
            scores = np.sqrt(scores * table.compare_all(row_of[hypothesis ^ 1])[which, row_of[premises ^ 1]])
        return -np.sort(-scores[scores > 0])[:LIST_LENGTH]


def head_of(name: str) -> str:
    """The head lemma of a canonical name: "loss" for "sudden loss of vision"."""
    first, *rest = name.split() or [name]
    return [first, *takewhile(lambda word: word not in PREPOSITIONS, rest)][-1]


def _numbered(names: Iterable[str]) -> np.ndarray:
    """Each name's place among the distinct names, sorted."""
    listed = list(names)
    place = {name: number for number, name in enumerate(sorted(set(listed)))}
    return np.array([place[name] for name in listed], np.int64)
