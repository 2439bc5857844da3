"""Textual entailment on the PASCAL RTE sets, and its speed. See docs/figures.md."""

import argparse
import random
import time
from collections import defaultdict
from functools import partial
from pathlib import Path
from statistics import fmean, median

import numpy as np

from entailstore.verify.evaluation import evaluate
from entailstore.verify.judges import get_judge
from entailstore.verify.kernel import DECAY, SEARCH_STEPS, gram
from entailstore.verify.pairs import read_pairs
from entailstore.verify.svm import KernelModel, read
from entailstore.verify.verdict import Kernel

TESTS = ("rte1_test", "rte2_test")
CLAIMS = (
    "Ginger reduces nausea.",
    "Smoking causes lung cancer.",
    "Exercise reduces depression.",
    "Antibiotics kill viruses.",
    "Insulin lowers blood glucose.",
    "Vaccines cause autism.",
    "Obesity increases the risk of diabetes.",
    "Chemotherapy causes hair loss.",
    "Hepatitis C is spread through blood.",
    "Radiation therapy does not cause fatigue.",
    "Aspirin is safe.",
    "Bananas cure cancer.",
)


def load(data, name):
    return read_pairs(data / "gold" / "rte" / f"{name}.xml")


def timed(function, clock=time.perf_counter):
    start = clock()
    return function(), clock() - start


def table(options):
    """The paper's five rows, and the learned kernel beside them."""
    dev1, test1, dev2, test2 = (load(options.data, f"rte{n}_{part}") for n in (1, 2) for part in ("dev", "test"))
    shuffled = random.Random(0).sample(dev2, len(dev2))
    first, second = shuffled[: len(dev2) // 2], shuffled[len(dev2) // 2 :]
    rows = {
        "RTE-1 dev, RTE-1 test": (dev1, test1),
        "RTE-1 test, RTE-1 dev": (test1, dev1),
        "RTE-2 dev, first half on second": (first, second),
        "RTE-2 dev, second half on first": (second, first),
        "RTE-2 dev, RTE-2 test": (dev2, test2),
    }
    print("| train, test |", " | ".join(Kernel), "|")
    scores = []
    for name, (train, test) in rows.items():
        scores.append([evaluate(KernelModel.train(train, kernel=kernel), test).accuracy for kernel in Kernel])
        print(f"| {name} |", " | ".join(f"{score:.4f}" for score in scores[-1]), "|", flush=True)
    print("| mean |", " | ".join(f"{score:.4f}" for score in np.mean(scores, axis=0)), "|")


def light(options):
    """How often the light judge is right when it says entailment."""
    for name in ("rte1_dev", "rte2_dev", *TESTS):
        result = evaluate(get_judge("light"), load(options.data, name))
        right = round(result.precision * result.called)
        print(f"{name}: {right} of {result.called} right ({result.precision:.3f}), recall {result.recall:.3f}")


def nli(options):
    """The NLI judge's accuracy on both test sets."""
    for name in TESTS:
        print(f"{name}: {evaluate(get_judge('nli'), load(options.data, name)).accuracy:.4f}", flush=True)


def nli_speed(options):
    """Pairs a second on a seeded sample, against `transformers.pipeline` as it comes and in float32."""
    import torch
    from transformers import pipeline

    from entailstore.verify.nli import DEFAULT_MODEL

    pool = [(pair.text, pair.hypothesis) for name in TESTS for pair in load(options.data, name)]
    pairs = random.Random(0).sample(pool, options.sample)
    inputs = [{"text": text, "text_pair": hypothesis} for text, hypothesis in pairs]
    judge = get_judge("nli")
    judge.judge([("Ginger does not reduce pain, but it reduces nausea.", "Ginger reduces nausea.")])
    verdicts, seconds = timed(partial(judge.judge, pairs), options.clock)
    print(f"entailstore: {len(pairs) / seconds:.1f} pairs/s", flush=True)
    # The model is stored in float16, which is so slow on most processors that fewer pairs must do.
    for name, settings, size in (("float32", {"dtype": torch.float32}, len(pairs)), ("as it comes", {}, 12)):
        plain = pipeline("text-classification", model=DEFAULT_MODEL, **settings)
        plain(inputs[0])
        answers, seconds = timed(partial(plain, inputs[:size]), options.clock)
        same = fmean(answer["label"] == verdict.label for answer, verdict in zip(answers, verdicts, strict=False))
        print(f"pipeline, {name}: {len(answers) / seconds:.1f} pairs/s, same label on {same:.1%}", flush=True)


def gram_speed(options):
    """The 800 x 800 cross-pair matrix, and a corner of it in plain Python."""
    pairs = [each.trees for each in read([(pair.text, pair.hypothesis) for pair in load(options.data, "rte2_dev")])]
    gram(pairs[:2])
    matrix, seconds = timed(partial(gram, pairs), options.clock)
    corner, plain_seconds = timed(partial(plain_gram, pairs[: options.sample]), options.clock)
    assert np.allclose(corner, matrix[: len(corner), : len(corner)])
    plain_seconds *= len(pairs) * (len(pairs) + 1) / (len(corner) * (len(corner) + 1))
    print(f"{len(pairs)} x {len(pairs)}: {seconds:.2f} s; plain Python, scaled from {len(corner)} x {len(corner)}:")
    print(f"{plain_seconds:.1f} s, {plain_seconds / seconds:.0f} times as long")
    print(f"cells that the capped search gets exactly: {np.isclose(matrix, gram(pairs, steps=10**7)).mean():.4%}")


def plain_gram(pairs):
    """The same recursion, matching and search as `gram`, on Python's own containers."""
    indexed = [[_by_production(tree) for tree in pair] for pair in pairs]
    identity = {(mark, mark) for mark in range(1, 9)}
    scales = [[_count(_matches(tree, tree), identity, {}) ** -0.5 for tree in pair] for pair in indexed]
    matrix = np.zeros((len(pairs), len(pairs)))
    for column in range(len(pairs)):
        for row in range(column + 1):
            sides = [
                (_matches(indexed[row][s], indexed[column][s]), scales[row][s] * scales[column][s]) for s in (0, 1)
            ]
            matrix[row, column] = matrix[column, row] = _best_renaming(sides)
    return matrix


def _by_production(tree):
    nodes, index = [], defaultdict(list)
    for node in tree.nodes():
        marks = [member.placeholder for member in (node, *node.children)]
        pattern = tuple(marks.index(mark) if mark else -1 for mark in marks)
        production = (node.word, pattern, node.label, *(child.label for child in node.children))
        entry = id(node), marks, [id(child) for child in node.children]
        nodes.append((production, entry))
        index[production].append(entry)
    return nodes, index


def _matches(one, other):
    return [
        (
            (mine[0], yours[0]),
            {link for link in zip(mine[1], yours[1], strict=True) if link[0]},
            list(zip(mine[2], yours[2], strict=True)),
        )
        for production, mine in one[0]
        for yours in other[1].get(production, ())
    ]


def _count(matches, allowed, shared):
    total = 0.0
    for key, needs, below in matches:
        if needs <= allowed:
            value = DECAY
            for child in below:
                value *= 1 + shared.get(child, 0)
            shared[key] = value
            total += value
    return total


def _best_renaming(sides):
    wanted = {link for matches, _ in sides for _, needs, _ in matches for link in needs}
    gains = dict.fromkeys(sorted(wanted), 0.0)
    for matches, weight in sides:
        _count(matches, wanted, shared := {})
        for key, needs, _ in matches:
            for link in needs:
                gains[link] -= shared[key] * weight
    links = sorted(gains, key=gains.get)
    rivals = {link: {other for other in links if (other[0] == link[0]) != (other[1] == link[1])} for link in links}
    stack, best, steps = [wanted], -1.0, SEARCH_STEPS
    while stack and (steps > 0 or best < 0):
        allowed, steps = stack.pop(), steps - 1
        bound = sum(_count(matches, allowed, {}) * weight for matches, weight in sides)
        if bound > best:
            if link := next((link for link in links if link in allowed and rivals[link] & allowed), None):
                stack += [allowed - {link}, allowed - rivals[link]]
            else:
                best = bound
    return best


def claims(options):
    """Seconds for a claim against the store at --home, once the models are loaded."""
    from entailstore import EntailStore

    with EntailStore.open(options.home) as store:
        store.verify("Caffeine causes insomnia.", judge="light")
        times = []
        for claim in CLAIMS:
            found, seconds = timed(partial(store.verify, claim, judge="light"))
            times.append(seconds)
            print(f"{seconds:5.2f} s  {found.verdict} +{len(found.supporting)} -{len(found.contradicting)}  {claim}")
    print(f"median {median(times):.2f} s, slowest {max(times):.2f} s")


PARTS = {"table": table, "light": light, "gram": gram_speed, "nli": nli, "nli-speed": nli_speed, "claims": claims}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder, which holds gold/rte")
    parser.add_argument("parts", nargs="+", choices=PARTS)
    parser.add_argument("--sample", type=int, default=128, help="pairs to time the slower peers on")
    parser.add_argument("--home", type=Path, help="a store that holds the health corpus, for `claims`")
    parser.add_argument(
        "--cpu-time",
        dest="clock",
        action="store_const",
        const=time.process_time,
        default=time.perf_counter,
        help="compare by processor time, on a busy machine",
    )
    arguments = parser.parse_args()
    for part in arguments.parts:
        PARTS[part](arguments)
