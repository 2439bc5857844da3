import math
import os
import shutil
import subprocess
import sys
import time
from functools import cache
from itertools import permutations
from pathlib import Path

import numpy as np
import pulp
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import entailstore
from entailstore.errors import InputError
from entailstore.solve import literal, search, tiny
from entailstore.solve.greedy import close_positives, greedy
from entailstore.solve.optimize import LEARN_EFFORT, optimize
from entailstore.solve.problem import MAX_NODES, closure, is_transitive

quick = settings(max_examples=150, deadline=None, derandomize=True, database=None)
CHAIN = [[0, 3, -1], [-9, 0, 2], [-9, -9, 0]]


@cache
def all_graphs(size):
    """Every transitive graph, by brute force."""
    pairs = list(permutations(range(size), 2))
    codes = np.arange(1 << len(pairs))
    held = {pair: (codes >> bit & 1).astype(bool) for bit, pair in enumerate(pairs)}
    broken = np.zeros(len(codes), bool)
    for u, v, w in permutations(range(size), 3):
        broken |= held[u, v] & held[v, w] & ~held[u, w]
    graphs = np.zeros((np.count_nonzero(~broken), size, size), bool)
    for (u, v), column in held.items():
        graphs[:, u, v] = column[~broken]
    return graphs


def brute_force(weights, forbidden, required):
    graphs = all_graphs(len(weights))
    for edges, state in ((forbidden, False), (required, True)):
        for u, v in edges:
            graphs = graphs[graphs[:, u, v] == state]
    return (graphs * weights).sum(axis=(1, 2)).max() if len(graphs) else None


@st.composite
def problems(draw):
    size = draw(st.integers(2, 5))
    values = draw(st.sampled_from([st.integers(-2, 2), st.integers(-999, 999).map(lambda value: value / 37)]))
    edges = st.lists(st.sampled_from(list(permutations(range(size), 2))), max_size=3)
    return draw(arrays(float, (size, size), elements=values, fill=st.nothing())), draw(edges), draw(edges)


def noisy(size, seed, mean=-0.4):
    return np.random.default_rng(seed).normal(mean, 1, (size, size))


def constrained(size, seed):
    """Hard weights of several kinds, with constraints that some graph obeys."""
    rng, weights = np.random.default_rng(seed), noisy(size, seed)
    weights = [weights, np.sign(weights), np.round(2 * weights), weights * np.exp(2 * noisy(size, seed + 1))][seed % 4]
    required = rng.random((size, size)) < 0.3 / size
    return weights, np.argwhere((rng.random((size, size)) < 0.05) & ~closure(required)), np.argwhere(required)


def check(solution, weights, forbidden=(), required=()):
    edges = solution.edges
    assert all(u != v for u, v in edges)
    assert all((u, w) in edges for u, v in edges for middle, w in edges if v == middle and u != w)
    assert not edges & {(u, v) for u, v in forbidden}
    assert edges >= {(u, v) for u, v in required if u != v}
    assert solution.objective == pytest.approx(sum(weights[u][v] for u, v in edges))
    assert solution.bound == solution.objective if solution.optimal else solution.bound > solution.objective


@pytest.mark.parametrize("largest_tiny", [tiny.MAX_NODES, 0])
@quick
@given(problems())
def test_agrees_with_brute_force(largest_tiny, problem):
    best = brute_force(*problem)
    if best is None:
        with pytest.raises(InputError, match="forbidden, but also"):
            optimize(*problem)
        return
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tiny, "MAX_NODES", largest_tiny)
        solution = optimize(*problem, time_limit=None)
    check(solution, *problem)
    assert solution.optimal
    assert solution.objective == pytest.approx(best)


@pytest.mark.parametrize("seed", range(12))
def test_agrees_with_the_literal_program_and_bounds_it_at_any_effort(seed):
    problem = constrained(10 + seed % 3, seed)
    oracle = optimize(*problem, time_limit=None, solver="HiGHS")
    check(oracle, *problem)
    assert oracle.optimal
    for effort in (0, LEARN_EFFORT, None):
        solution = optimize(*problem, time_limit=None, effort=effort)
        check(solution, *problem)
        assert solution.objective - 1e-6 <= oracle.objective <= solution.bound + 1e-6
    assert solution.optimal


def test_an_odd_cycle_needs_the_integer_step():
    # Half of each edge satisfies every triangle, for 10.5, but a graph holds only every other one.
    weights = np.full((21, 21), -5.5)
    weights[np.arange(21), (np.arange(21) + 1) % 21] = 1
    assert optimize(weights, time_limit=None, effort=0.002).bound >= 10.5 - 1e-6
    solution = optimize(weights, time_limit=None)
    assert (solution.objective, solution.optimal) == (10, True)


def test_a_conflict_along_a_long_path_is_found():
    weights = np.zeros((70, 70))
    weights[np.arange(69), np.arange(1, 70)] = 2.5
    weights[40, 41], weights[0, 69] = 1.5, -7
    solution = optimize(weights, time_limit=None)
    assert (solution.objective, solution.optimal) == (68 * 2.5, True)


@pytest.mark.parametrize("scale", [1e-30, 1e-7, 1e9, 1e40])
def test_the_scale_of_the_weights_changes_nothing(scale):
    weights = noisy(18, 1, mean=-0.8)
    assert optimize(weights * scale, time_limit=None).edges == optimize(weights, time_limit=None).edges


def test_independent_parts_add_up_in_any_order():
    blocks = [noisy(size, size, mean=-0.8) for size in (3, 9, 17, 18)]
    weights, at = np.full((47, 47), -1.0), 0
    for block in blocks:
        weights[at : at + len(block), at : at + len(block)] = block
        at += len(block)
    order = np.random.default_rng(0).permutation(47)
    whole = optimize(weights[order][:, order], time_limit=None)
    assert whole.optimal
    assert whole.objective == pytest.approx(sum(optimize(block, time_limit=None).objective for block in blocks))


@pytest.mark.parametrize("size", [63, 64, 65, 130])
def test_large_graphs_keep_their_constraints(size):
    problem = constrained(size, size)
    solution = optimize(*problem, time_limit=None, effort=0.03)
    check(solution, *problem)
    assert solution.objective > greedy(*problem).objective


def test_effort_gives_the_same_graph_whatever_the_clock_says(monkeypatch):
    weights = noisy(70, 0)
    first = optimize(weights, time_limit=None, effort=0.02)
    ticks = iter(range(0, 10**12, 1000))
    monkeypatch.setattr(time, "perf_counter", lambda: next(ticks))
    second = optimize(weights, time_limit=None, effort=0.02)
    assert (first.edges, first.bound) == (second.edges, second.bound)


@pytest.mark.parametrize(("size", "limit"), [(40, 0), (40, 0.3), (600, 0.3)])
def test_keeps_to_the_time_limit_and_claims_no_proof(size, limit):
    weights, start = noisy(size, 0, mean=0), time.thread_time()
    solution = optimize(weights, required=[(0, 1), (1, 2)], time_limit=limit)
    assert time.thread_time() - start < limit + 0.15
    assert is_transitive(solution.matrix)
    assert (0, 2) in solution.edges
    assert not solution.optimal
    assert solution.gap > 0


def test_small_and_empty_inputs():
    assert optimize([]).edges == optimize([[5]]).edges == optimize(np.zeros((200, 200))).edges == set()
    assert optimize(CHAIN).edges == {(0, 1), (1, 2), (0, 2)}
    assert optimize(CHAIN, forbidden=iter([(0, 2)])).edges == {(0, 1)}
    assert optimize([[math.nan, 3, -math.inf], [-9, 7, 2], [-9, -9, 0]]).edges == {(0, 1)}


def test_the_callers_matrix_is_left_alone():
    weights = noisy(20, 0).T
    before = weights.copy()
    optimize(weights, [(0, 1)], [(2, 3)], effort=0)
    assert (weights == before).all()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"weights": [[0, 1, 2], [1, 0, 2]]}, r"shape \(2, 3\).*square"),
        ({"weights": [[0, 1], [1]]}, "square matrix of real numbers"),
        ({"weights": [["0", "a"], ["b", "0"]]}, "real numbers"),
        ({"weights": [[0, math.nan], [1, 0]]}, r"weights\[0, 1\] is NaN"),
        ({"weights": [[0, 1], [math.inf, 0]]}, r"weights\[1, 0\] is inf"),
        ({"weights": np.broadcast_to(0.0, (MAX_NODES + 1,) * 2)}, "over the limit"),
        ({"forbidden": [(0, 1)], "required": [(0, 1)]}, r"\(0, 1\) is forbidden, but also required"),
        ({"forbidden": [(0, 2)], "required": [(0, 1), (1, 2)]}, "required path 0 -> 1 -> 2"),
        ({"required": [(0, 3)]}, "out of range"),
        ({"forbidden": [(-1, 0)]}, "out of range"),
        ({"forbidden": (0, 1)}, "pairs of node numbers"),
        ({"required": [(0.5, 1)]}, "pairs of node numbers"),
        ({"time_limit": -1}, "time_limit is -1"),
        ({"effort": math.nan}, "effort is nan"),
        ({"solver": "nonesuch"}, "choose from.*HiGHS"),
        ({"weights": np.zeros((literal.MAX_NODES + 1,) * 2), "solver": "HiGHS"}, "without `solver`"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, message):
    with pytest.raises(InputError, match=message):
        optimize(**{"weights": CHAIN} | arguments)


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize("solver", pulp.listSolvers(onlyAvailable=True))
def test_every_solver_that_pulp_finds_takes_the_literal_program(solver):
    solution = optimize(CHAIN, required=[(2, 0)], time_limit=None, solver=solver)
    assert (solution.objective, solution.optimal) == (brute_force(np.array(CHAIN), [], [(2, 0)]), True)


def test_a_literal_solve_that_timed_out_is_not_optimal():
    weights = noisy(22, 0, mean=0)
    solution = optimize(weights, required=[(0, 1)], time_limit=0.01, solver="HiGHS")
    check(solution, weights, required=[(0, 1)])
    assert not solution.optimal


def test_the_lp_file_holds_the_same_problem(tmp_path):
    import highspy

    problem = constrained(7, 0)
    literal.write_lp(tmp_path / "graph.lp", *problem)
    highs = highspy.Highs()
    highs.setOptionValue("output_flag", False)
    highs.readModel(str(tmp_path / "graph.lp"))
    highs.run()
    assert highs.getNumRow() == 7 * 6 * 5
    assert highs.getInfo().objective_function_value == pytest.approx(optimize(*problem).objective)
    with pytest.raises(InputError, match="Can't write"):
        literal.write_lp(tmp_path / "absent" / "graph.lp", CHAIN)


@quick
@given(problems())
def test_greedy_searches_obey_constraints_and_bound_the_best(problem):
    best = brute_force(*problem)
    assume(best is not None)
    solution = greedy(*problem)
    check(solution, *problem)
    assert solution.objective - 1e-9 <= best <= solution.bound + 1e-9
    closed = close_positives(*problem)
    assert is_transitive(closed)
    assert not any(closed[edge] for edge in problem[1])
    assert (close_positives(problem[0]) == closure(problem[0] > 0)).all()


def test_greedy_takes_the_best_edge_first_and_never_gives_it_up():
    weights = np.full((4, 4), -9.0)
    weights[1, 2], weights[0, 1], weights[2, 3] = 3, 2, 2
    assert greedy(weights).edges == {(1, 2)}
    assert optimize(weights).edges == {(0, 1), (2, 3)}


def test_a_second_process_compiles_nothing_and_imports_no_lp_solver():
    assert search.search
    code = """
import sys
from entailstore.solve.optimize import optimize
assert "numba" not in sys.modules
from numba.core import event
with event.install_recorder("numba:compile") as compiled:
    assert optimize([[0, 3, -1], [-9, 0, 2], [-9, -9, 0]]).objective == 4
print(len(compiled.buffer), "highspy" in sys.modules, "pulp" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["0", "False", "False"]


def test_kernels_work_where_the_package_cannot_be_written(tmp_path):
    package = tmp_path / "entailstore"
    shutil.copytree(Path(entailstore.__file__).parent / "solve", package / "solve", ignore=lambda *_: ["__pycache__"])
    for name in ("errors.py", "__init__.py", "solve/__pycache__"):  # a file there stops even root from caching
        (package / name).write_text("class InputError(Exception): ...")
    code = "from entailstore.solve.graphs import close; print(close.stats.cache_path)"
    environment = {key: value for key, value in os.environ.items() if key != "NUMBA_CACHE_DIR"}
    environment |= dict.fromkeys(["HOME", "XDG_CACHE_HOME"], str(tmp_path / "home"))
    output = subprocess.check_output([sys.executable, "-c", code], text=True, cwd=tmp_path, env=environment)
    assert output.startswith(str(tmp_path / "home"))
