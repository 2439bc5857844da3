"""Measure `optimize` against PuLP with CBC, lazy HiGHS, published results and a much longer run.

    python benchmarks/solver.py DATA [SECTION...] [--sample N]

The peer in "small" needs a PuLP that finds CBC, as PuLP 3 does.
"""

import argparse
import csv
import gzip
import json
import random
import resource
import statistics
import sys
import time
from collections import defaultdict
from pathlib import Path

import highspy
import numpy as np
import pulp

import entailstore.solve.search  # noqa: F401  (loads the compiled code before any clock starts)
from entailstore.solve.greedy import greedy
from entailstore.solve.optimize import LEARN_EFFORT, optimize
from entailstore.solve.problem import is_transitive

SMALL = 60


def cpu_seconds():
    """Of this process and its children, as CBC is one."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def timed(function, *arguments, **settings):
    """The result, and the wall-clock and CPU seconds that it took."""
    wall, cpu = time.perf_counter(), cpu_seconds()
    result = function(*arguments, **settings)
    return result, time.perf_counter() - wall, cpu_seconds() - cpu


def checked(weights, **settings):
    solution, wall, cpu = timed(optimize, weights, **settings)
    assert is_transitive(solution.matrix)
    assert np.isclose(np.asarray(weights, float)[solution.matrix].sum(), solution.objective)
    return solution, wall, cpu


def entailment_instances(data):
    return dict(np.load(data / "solver/entailment.npz"))


def lp_first(weights):
    """The plain peer: HiGHS on the triangles found violated so far, with integers only if the LP needs them."""
    size = len(weights)
    columns = np.arange(size * size, dtype=np.int32)
    highs = highspy.Highs()
    highs.setOptionValue("output_flag", False)
    highs.addVars(size * size, np.eye(size).ravel(), np.ones(size * size))
    highs.changeColsCost(size * size, columns, -(weights * ~np.eye(size, dtype=bool)).ravel())
    while True:
        highs.run()
        x = np.reshape(highs.getSolution().col_value, (size, size))
        u, v, w = np.nonzero(x[:, :, None] + x[None, :, :] - x[:, None, :] > 1 + 1e-6)
        if rows := len(u):
            entries = np.stack([u * size + v, v * size + w, u * size + w], axis=1).ravel()
            limits = np.full(rows, -np.inf), np.ones(rows)
            highs.addRows(rows, *limits, 3 * rows, 3 * np.arange(rows), entries, np.tile([1.0, 1.0, -1.0], rows))
        elif np.abs(x - x.round()).max() > 1e-6:
            highs.changeColsIntegrality(size * size, columns, np.ones(size * size, np.uint8))
        else:
            return -highs.getInfo().objective_function_value


def small(data, _):
    cbc = next(name for name in pulp.listSolvers(onlyAvailable=True) if name in ("PULP_CBC_CMD", "COIN_CMD"))
    print("| instance | nodes | CBC s | LP first ms | optimize ms | times CBC | same optimum, proved |")
    ratios = []
    for name, weights in entailment_instances(data).items():
        if len(weights) <= SMALL:
            peer, _, slow = checked(weights, time_limit=None, solver=cbc)
            plain = statistics.median(timed(lp_first, weights)[2] for _ in range(3))
            runs = [checked(weights, seed=seed) for seed in range(9)]
            fast = statistics.median(cpu for _, _, cpu in runs)
            same = peer.optimal and all(s.optimal and abs(s.objective - peer.objective) < 1e-6 for s, _, _ in runs)
            ratios.append((slow / fast, plain / fast))
            times = f"{slow:.2f} | {plain * 1e3:.1f} | {fast * 1e3:.2f}"
            print(f"| {name} | {len(weights)} | {times} | {slow / fast:.0f} | {same} |", flush=True)
    over_cbc, over_plain = map(statistics.geometric_mean, zip(*ratios, strict=True))
    print(f"geometric mean, by CPU time: {over_cbc:.0f}x CBC, {over_plain:.1f}x the LP-first loop")


def large(data, _):
    for name, weights in entailment_instances(data).items():
        if len(weights) > SMALL:
            quick, wall, _ = checked(weights, time_limit=1)
            long, long_wall, long_cpu = checked(weights, time_limit=100, seed=1)
            print(
                f"{name}, {len(weights)} nodes: {quick.objective:.3f} in {wall:.2f} s with a gap of {quick.gap:.2%}; "
                f"{long.objective:.3f} in {long_wall:.0f} s ({long_cpu:.0f} s of CPU) with a gap of {long.gap:.2%}; "
                f"ratio {quick.objective / long.objective:.2%}",
                flush=True,
            )


def twitter(data, sample, *, proved, seconds):
    with gzip.open(data / "solver/twitter.jsonl.gz") as lines:
        rows = [row for row in map(json.loads, lines) if row["gurobi_proved"] == proved]
    total, results = len(rows), []
    for row in random.Random(0).sample(rows, min(sample or total, total)):
        weights = -np.ones((row["n"], row["n"]))
        weights[tuple(np.transpose(row["arcs"]))] = 1
        solution, wall, cpu = checked(weights, time_limit=seconds)
        value = round(row["gurobi_value"])
        assert solution.bound >= value - 1e-6
        assert not proved or solution.objective <= value
        shares = solution.objective / value, row["heuristic_value"] / value
        results.append((*shares, solution.gap, solution.optimal, wall, cpu))
    ours, heuristic, gaps, optimal, walls, cpus = np.transpose(results)
    print(
        f"{len(ours)} of {total} instances, {seconds} s each. Of Gurobi's value: mean {ours.mean():.2%}, median "
        f"{np.median(ours):.2%}, least {ours.min():.2%}; reached on {(ours >= 1).sum()}, passed on {(ours > 1).sum()}. "
        f"Published heuristic: mean {heuristic.mean():.2%}. Proved {optimal.sum():.0f}; "
        f"median gap {np.median(gaps):.2%}. Longest {walls.max():.3f} s; had {cpus.sum() / walls.sum():.0%} of a core."
    )


def planted(size, seed=0):
    """Noisy log odds around a forest of synonym classes, and that forest's closure."""
    rng = np.random.default_rng(seed)
    classes = max(2, size // 5)
    above = np.eye(classes, dtype=bool)
    for child in range(classes // 20 + 1, classes):
        above[child] |= above[rng.integers(child)]
    member = rng.integers(classes, size=size)
    truth = above[member][:, member] & ~np.eye(size, dtype=bool)
    return np.where(truth, 1.5, -2.0) + rng.normal(0, 1.5, (size, size)), truth


def huge(*_):
    weights, truth = planted(2_000)
    solution, wall, cpu = checked(weights, time_limit=9.5)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(
        f"{wall:.2f} s ({cpu:.2f} s of CPU), peak {peak / 1e6:.0f} MB; "
        f"objective {solution.objective:.0f}, planted graph {weights[truth].sum():.0f}, bound {solution.bound:.0f}"
    )


def learn(*_):
    for size in (4, 8, 12, 24, 65):
        runs = [checked(planted(size, seed)[0], time_limit=None, effort=LEARN_EFFORT) for seed in range(200)]
        cpu, proved, gap = np.mean([(cpu, solution.optimal, solution.gap) for solution, _, cpu in runs], axis=0)
        print(f"{size} nodes at learn's effort: {cpu * 1e3:.3f} ms, {proved:.0%} proved, mean gap {gap:.2%}")


def thinkp(data, _):
    """Micro F1 in each domain, then the mean. A graph's threshold is the best one on the rest of its domain."""
    pairs = defaultdict(list)
    with (data / "gold/thinkp/all_pairwise_scores.csv").open(encoding="utf-8") as lines:
        for row in csv.DictReader(lines):
            fields = (row[key] for key in ("specific_idx", "general_idx", "NLI_BinInc_WL", "label"))
            pairs[row["domain"], row["topic"]].append(tuple(map(float, fields)))
    solvers = {
        "local": lambda weights: weights > 0,
        "Snow's greedy search": lambda weights: greedy(weights).matrix,
        "optimize": lambda weights: optimize(weights, time_limit=None, effort=0.05).matrix,
    }

    def f1(counts):
        return 2 * counts[..., 0] / (counts[..., 1] + counts[..., 2])

    for name, solve in solvers.items():
        domains = defaultdict(list)
        for (domain, _), rows in pairs.items():
            u, v, score, label = np.transpose(rows)
            u, v = u.astype(int), v.astype(int)
            scores = np.zeros((u.max() + 1, u.max() + 1))
            scores[u, v] = score
            chosen = (solve(scores - threshold / 100)[u, v] for threshold in range(101))
            domains[domain].append([(label[edges].sum(), edges.sum(), label.sum()) for edges in chosen])
        results = {}
        for domain, counts in domains.items():
            counts = np.array(counts)
            results[domain] = f1(sum(own[f1(counts.sum(axis=0) - own).argmax()] for own in counts))
        parts = ", ".join(f"{domain} {value:.3f}" for domain, value in results.items())
        print(f"{name}: F1 {np.mean(list(results.values())):.3f} ({parts})", flush=True)


SECTIONS = {
    "huge": huge,  # first, as it reports the peak memory of the process
    "small": small,
    "large": large,
    "proved": lambda data, sample: twitter(data, sample, proved=True, seconds=1),
    "unproved": lambda data, sample: twitter(data, sample, proved=False, seconds=5),
    "learn": learn,
    "thinkp": thinkp,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(SECTIONS)}; by default all")
    parser.add_argument("--sample", type=int, help="use a seeded sample of this many Twitter instances")
    options = parser.parse_args()
    for section in options.sections or SECTIONS:
        print(f"\n## {section}", flush=True)
        SECTIONS[section](options.data, options.sample)
