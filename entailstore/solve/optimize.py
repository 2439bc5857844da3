"""The heaviest transitive graph for a matrix of edge weights."""

import math
from collections.abc import Iterable
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from entailstore.errors import InputError
from entailstore.solve.budget import SECOND, Budget
from entailstore.solve.problem import Edge, Solution, is_transitive, make_problem

LEARN_EFFORT = 0.005
"""The effort that `learn` gives each focus."""

_SMALL = 128


def optimize(
    weights: ArrayLike,
    forbidden: Iterable[Edge] = (),
    required: Iterable[Edge] = (),
    time_limit: float | None = 1.0,
    *,
    effort: float | None = None,
    seed: int = 0,
    solver: str | None = None,
) -> Solution:
    """Find the transitive relation whose edges weigh most. The search ends early when it proves its answer best.

    Args:
        weights: shape (n, n); `weights[i, j]` is gained by holding the edge i -> j. The diagonal is ignored. An edge
            of weight zero or less is held only where other edges imply it.
        forbidden: edges (i, j) that the answer never holds.
        required: edges that it always holds.
        time_limit: seconds, or None for no limit. The first call in a process also loads the compiled code, and the
            very first compiles it; that call alone may overrun, as it still searches for half the limit.
        effort: a limit on work, where 1.0 is about a second of one core, raised to what a first descent needs. With
            `time_limit=None` the answer is the same on every run, however busy the machine.
        seed: of the local search.
        solver: the name of a PuLP solver, such as "HiGHS", to solve the literal integer program of Berant, Dagan and
            Goldberger (2010) instead. That suits a few dozen nodes, and takes no `effort`.

    Raises:
        InputError: for a matrix that is not square or holds NaN, and for constraints that contradict each other.
    """
    clock, work = Budget(_limit(time_limit, "time_limit"), math.inf), _limit(effort, "effort") * SECOND
    problem = make_problem(weights, forbidden, required)
    if solver is not None:
        from entailstore.solve.literal import solve_literal

        return solve_literal(problem, solver, clock.seconds_left)
    # Even a trivial first call loads the compiled code, so that no later call does.
    least = clock.seconds_left / 2
    from entailstore.solve.search import search

    if len(problem.weights) <= _SMALL and is_transitive(wanted := problem.wanted):
        return problem.solution(wanted, slack=0.0)
    fixed = problem.weights.copy()
    fixed[problem.forbidden], fixed[problem.required] = -np.inf, np.inf
    graph, slack = search(fixed, max(clock.seconds_left, least), work, seed)
    return problem.solution(graph, slack=slack)


def _limit(value: float | None, name: str) -> float:
    if value is None:
        return math.inf
    if not isinstance(value, float | Real) or not value >= 0:
        raise InputError(f"{name} is {value!r}: give a number from 0 up, or None for no limit.")
    return float(value)
