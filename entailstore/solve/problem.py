"""What the solvers take and return: a checked problem, and a transitive graph with a bound."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from entailstore.errors import InputError

Edge = tuple[int, int]
Weights = NDArray[np.float64]
Relation = NDArray[np.bool_]

MAX_NODES = 10_000
MAX_WEIGHT = 1e100


@dataclass(frozen=True, eq=False)
class Solution:
    """A transitive graph. No transitive graph that obeys the constraints weighs more than `bound`."""

    matrix: Relation
    """The graph as an adjacency matrix, False on the diagonal."""
    objective: float
    bound: float
    optimal: bool
    """True only when proved; `bound` then equals `objective`."""

    @cached_property
    def edges(self) -> set[Edge]:
        premises, hypotheses = np.nonzero(self.matrix)
        return set(zip(premises.tolist(), hypotheses.tolist(), strict=True))

    @property
    def gap(self) -> float:
        """The most that a better graph could gain, as a share of the larger of bound and objective."""
        slack = self.bound - self.objective
        return slack / max(abs(self.bound), abs(self.objective)) if slack > 0 else 0.0


@dataclass(frozen=True, slots=True)
class Problem:
    """Checked input. `weights` is finite with a zero diagonal, and `required` is closed under transitivity."""

    weights: Weights
    forbidden: Relation
    required: Relation

    @property
    def wanted(self) -> Relation:
        """The heaviest graph that obeys the constraints, were transitivity not asked for."""
        return ((self.weights > 0) > self.forbidden) | self.required

    def solution(self, graph: Relation, *, slack: float) -> Solution:
        """`graph` as an answer that no other beats by more than `slack`."""
        objective = float(self.weights[graph].sum())
        return Solution(graph, objective, objective + slack, slack == 0)


def closure(relation: Relation) -> Relation:
    """The smallest transitive relation that holds `relation`, without its diagonal."""
    from entailstore.solve.graphs import close

    closed = np.array(relation, dtype=np.bool_, order="C")
    close(closed)
    return closed


def is_transitive(relation: Relation) -> bool:
    """Whether u -> v and v -> w give u -> w for all distinct u, v, w."""
    steps = relation.astype(np.float32)
    missing = (steps @ steps > 0) > relation
    return bool(np.count_nonzero(missing) == np.count_nonzero(missing.diagonal()))


def make_problem(weights: ArrayLike, forbidden: Iterable[Edge] = (), required: Iterable[Edge] = ()) -> Problem:
    """Check a caller's input. A weight of minus infinity forbids its edge."""
    matrix = _square(weights)
    size = len(matrix)
    banned, forced = _relation(forbidden, size, "forbidden"), _relation(required, size, "required")
    if not np.abs(matrix).max(initial=0.0) <= MAX_WEIGHT:
        impossible = np.isneginf(matrix)
        banned |= impossible
        matrix[impossible] = 0.0
        for i, j in np.argwhere(~(np.abs(matrix) <= MAX_WEIGHT))[:1]:
            value = "NaN" if np.isnan(matrix[i, j]) else matrix[i, j]
            raise InputError(
                f"weights[{i}, {j}] is {value}: give finite numbers within ±{MAX_WEIGHT:g}, "
                "and fix an edge through `forbidden` or `required`."
            )
    if np.count_nonzero(forced):
        stated, forced = forced, closure(forced)
        for i, j in np.argwhere(forced & banned)[:1]:
            cause = "required" if stated[i, j] else f"implied by the required path {_path(stated, int(i), int(j))}"
            raise InputError(f"The edge ({i}, {j}) is forbidden, but also {cause}: drop one of these constraints.")
    return Problem(matrix, banned, forced)


def _square(weights: ArrayLike) -> Weights:
    try:
        given = np.asarray(weights)
        if given.shape == (0,):
            given = given.reshape(0, 0)
        if given.ndim != 2 or given.shape[0] != given.shape[1]:
            raise InputError(f"weights has shape {given.shape}: give a square matrix, a row and a column per node.")
        if len(given) > MAX_NODES:
            raise InputError(f"weights has {len(given):,} nodes, over the limit of {MAX_NODES:,}: solve it in parts.")
        matrix = given.astype(np.float64, order="C", casting="unsafe" if given.dtype == object else "same_kind")
    except InputError:
        raise
    except (TypeError, ValueError) as error:
        raise InputError(f"weights must be a square matrix of real numbers: {error}") from error
    matrix.reshape(-1)[:: len(matrix) + 1] = 0.0
    return matrix


def _relation(edges: Iterable[Edge], size: int, name: str) -> Relation:
    relation = np.zeros((size, size), dtype=np.bool_)
    try:
        listed = edges if isinstance(edges, np.ndarray) else list(edges)
        if not len(listed):
            return relation
        pairs = np.asarray(listed)
    except (TypeError, ValueError) as error:
        raise InputError(f"{name} must hold pairs of node numbers, as in [(0, 1)]: {error}") from error
    if pairs.ndim != 2 or pairs.shape[1] != 2 or pairs.dtype.kind not in "iu":
        raise InputError(f"{name} must hold pairs of node numbers, as in [(0, 1)], but starts with {listed[0]!r}.")
    if pairs.min() < 0 or pairs.max() >= size:
        i, j = pairs[((pairs < 0) | (pairs >= size)).any(axis=1)][0]
        raise InputError(f"The {name} edge ({i}, {j}) is out of range: the {size} nodes are numbered from 0.")
    relation[pairs[:, 0], pairs[:, 1]] = True
    np.fill_diagonal(relation, False)
    return relation


def _path(relation: Relation, source: int, target: int) -> str:
    from scipy.sparse.csgraph import breadth_first_order

    _, before = breadth_first_order(relation, source)
    nodes = [target]
    while nodes[-1] != source:
        nodes.append(int(before[nodes[-1]]))
    return " -> ".join(map(str, reversed(nodes)))
