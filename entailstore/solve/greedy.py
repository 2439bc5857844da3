"""The greedy search of Snow, Jurafsky and Ng (2006), and closure under constraints."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from entailstore.errors import InputError
from entailstore.solve.problem import Edge, Relation, Solution, make_problem

MAX_NODES = 500


def greedy(weights: ArrayLike, forbidden: Iterable[Edge] = (), required: Iterable[Edge] = ()) -> Solution:
    """Keep adding the edge that, with the edges that transitivity then forces, gains most. Ties go to the first."""
    problem = make_problem(weights, forbidden, required)
    size = len(problem.weights)
    if size > MAX_NODES:
        raise InputError(f"The greedy search takes at most {MAX_NODES} nodes, not {size:,}: use `optimize`.")
    graph = problem.required | np.eye(size, dtype=np.bool_)
    while size:
        reached = graph.T.astype(np.float64)
        gains = reached @ (problem.weights * ~graph) @ reached
        gains[graph | (reached @ problem.forbidden @ reached > 0)] = 0
        u, v = divmod(int(gains.argmax()), size)
        if gains[u, v] <= 0:
            break
        graph |= np.outer(graph[:, u], graph[v])
    np.fill_diagonal(graph, False)
    return problem.solution(graph, slack=float(np.abs(problem.weights[graph != problem.wanted]).sum()))


def close_positives(weights: ArrayLike, forbidden: Iterable[Edge] = (), required: Iterable[Edge] = ()) -> Relation:
    """The closure of the positive edges, heaviest first, less each that would imply a forbidden one."""
    problem = make_problem(weights, forbidden, required)
    graph, wanted = problem.required | np.eye(len(problem.weights), dtype=np.bool_), problem.wanted
    for u, v in np.argwhere(wanted)[np.argsort(-problem.weights[wanted], kind="stable")].tolist():
        if not graph[u, v] and not problem.forbidden[graph[:, u]][:, graph[v]].any():
            graph[graph[:, u]] |= graph[v]
    np.fill_diagonal(graph, False)
    return graph
