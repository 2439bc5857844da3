"""The integer program of Berant, Dagan and Goldberger (2010), with every constraint written out, in PuLP."""

import math
import time
from collections.abc import Iterable
from itertools import permutations
from os import PathLike

import numpy as np
import pulp
from numpy.typing import ArrayLike

from entailstore.errors import InputError
from entailstore.solve.problem import Edge, Problem, Solution, closure, make_problem

MAX_NODES = 100


def write_lp(
    path: str | PathLike[str], weights: ArrayLike, forbidden: Iterable[Edge] = (), required: Iterable[Edge] = ()
) -> None:
    """Write the program as an LP file, in which the variable `I_3_7` stands for the edge 3 -> 7."""
    model, _ = build(make_problem(weights, forbidden, required))
    try:
        model.writeLP(str(path))
    except (OSError, pulp.PulpError) as error:
        raise InputError(f"Can't write {path} ({error}): choose a file in a folder that you may write to.") from error


def build(problem: Problem) -> tuple[pulp.LpProblem, dict[Edge, pulp.LpVariable]]:
    """A binary I(u, v) for each ordered pair, and I(u, v) + I(v, w) - I(u, w) <= 1 for each ordered triple."""
    size = len(problem.weights)
    if size > MAX_NODES:
        raise InputError(
            f"The literal program for {size:,} nodes has {math.perm(size, 3):,} constraints, and its limit is "
            f"{MAX_NODES} nodes: call `optimize` without `solver`."
        )
    model = pulp.LpProblem("entailment_graph", pulp.LpMaximize)
    edge = {
        (u, v): model.add_variable(
            f"I_{u}_{v}", int(problem.required[u, v]), 1 - int(problem.forbidden[u, v]), "Integer"
        )
        for u, v in permutations(range(size), 2)
    }
    model += pulp.lpSum(float(problem.weights[pair]) * variable for pair, variable in edge.items())
    for u, v, w in permutations(range(size), 3):
        model += edge[u, v] + edge[v, w] - edge[u, w] <= 1
    return model, edge


def solve_literal(problem: Problem, solver: str, seconds: float) -> Solution:
    """Solve with the PuLP solver of that name. It gets what is left of `seconds` once the model is built."""
    deadline = time.perf_counter() + seconds
    if solver not in pulp.listSolvers() or not pulp.getSolver(solver, msg=False).available():
        found = ", ".join(pulp.listSolvers(onlyAvailable=True))
        raise InputError(f"PuLP finds no solver {solver!r}: install it, or choose from {found}.")
    if len(problem.weights) < 3:
        return problem.solution(problem.wanted, slack=0.0)
    model, edge = build(problem)
    limit = None if seconds == math.inf else max(0.01, deadline - time.perf_counter())
    outcome = model.solve(_configure(solver, limit))
    # PuLP 3 returns "optimal" for a solve that timed out, and tells the truth in `sol_status`. PuLP 4 returns a record.
    proved = (model.sol_status if isinstance(outcome, int) else outcome.status) == 1

    chosen = problem.required.copy()
    for pair, variable in edge.items():
        chosen[pair] |= (variable.value() or 0) > 0.5
    graph = closure(chosen & problem.wanted)
    if (graph > chosen).any() or (graph & problem.forbidden).any():  # stopped before it had a feasible answer
        graph, proved = problem.required, False
    slack = float(np.abs(problem.weights[graph != problem.wanted]).sum())
    return problem.solution(graph, slack=0.0 if proved else slack)


def _configure(solver: str, limit: float | None) -> pulp.LpSolver:
    try:
        return pulp.getSolver(solver, msg=False, timeLimit=limit, gapRel=0)
    except TypeError:  # solvers such as GLPK take no gap, and always close it
        return pulp.getSolver(solver, msg=False, timeLimit=limit)
