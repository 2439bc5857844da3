"""The heaviest transitive graph for a matrix of edge weights."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from entailstore.solve.problem import Edge, Solution, is_transitive, make_problem

LEARN_EFFORT = 1.0


def optimize(
    weights: ArrayLike,
    forbidden: Iterable[Edge] = (),
    required: Iterable[Edge] = (),
    time_limit: float | None = 1.0,
    *,
    effort: float | None = None,
) -> Solution:
    """Maximise the summed weight of a transitive relation."""
    problem = make_problem(weights, forbidden, required)
    matrix = problem.weights
    wanted = ((matrix > 0) & ~problem.forbidden) | problem.required
    bound = float(matrix[wanted].sum())
    if is_transitive(wanted):
        return problem.solution(wanted, bound, optimal=True)
    graph = problem.required | np.eye(len(matrix), dtype=bool)
    pairs = np.argwhere(wanted)
    for i, j in pairs[np.argsort(-matrix[wanted], kind="stable")]:
        if not graph[i, j]:
            added = np.outer(graph[:, i], graph[j]) & ~graph
            if matrix[added].sum() > 0 and not problem.forbidden[added].any():
                graph |= added
    np.fill_diagonal(graph, False)
    return problem.solution(graph, bound, optimal=False)
