"""From the templates of one focus to its hierarchy: solve the frequent ones together, then place each rare one."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from entailstore.model import Form, Hierarchy, Template
from entailstore.score.general import GENERAL

if TYPE_CHECKING:
    from entailstore.pipeline.methods import Method

CORE_SIZE = 48
"""How many of a focus's commonest templates are solved together."""
RARE_CAUTION = 0.25
"""Scores of rare wordings are less sure, so their threshold lies this much of the way from the method's own to 1."""


def by_rank(supports: Mapping[Form, int]) -> list[Form]:
    """The commonest first. Of equally common templates the shorter are the more general, and so the better parents."""
    return sorted(supports, key=lambda form: (-supports[form], len(form[0]), form))


def build_hierarchy(
    focus: str,
    supports: Mapping[Form, int],
    negated: Collection[Form],
    method: "Method",
    ruled: Mapping[tuple[Form, Form], bool],
) -> Hierarchy:
    """The hierarchy of the stated templates in `supports`, of which those in `negated` have a negated proposition.

    It also holds each general template that can answer a question: one that a stated template entails, or that a
    negated one flows down to.
    """
    ranked = by_rank(supports)
    named = {form for pair in ruled for form in pair}.union(GENERAL)
    core = ranked[:CORE_SIZE] + [form for form in ranked[CORE_SIZE:] if form in named]
    forms = list(dict.fromkeys([*GENERAL, *core, *accepted_from(core, ruled)]))
    index = {form: i for i, form in enumerate(forms)}
    pairs = {(index[a], index[b]): accepted for (a, b), accepted in ruled.items() if a in index and b in index}
    required = [pair for pair, accepted in pairs.items() if accepted]
    graph = method(
        focus,
        [Template(focus, *form) for form in forms],
        [pair for pair, accepted in pairs.items() if not accepted],
        required,
    )
    reach, probability = np.eye(len(forms), dtype=bool), np.array(graph.probabilities)
    if graph.edges:
        reach[tuple(zip(*graph.edges, strict=True))] = True
    for pair in required:
        probability[pair] = 1
    gap = 0.0 if graph.optimal else max(round(graph.bound - graph.objective, 3), 0.001)

    if len(core) < len(ranked):  # rare templates, now or later, may need any general one
        solved = _classes(forms, reach, probability)
        placed = place(focus, solved, [form for form in ranked[CORE_SIZE:] if form not in named], method)
        return Hierarchy(placed.means, placed.entails, tuple(forms), gap)
    useful = reach[[index[form] for form in core]].any(axis=0) | reach[:, [index[form] for form in negated]].any(axis=1)
    kept = np.flatnonzero(useful)
    solved = _classes([forms[i] for i in kept], reach[kept][:, kept], probability[kept][:, kept])
    return Hierarchy(solved.means, solved.entails, None, gap)


def place(focus: str, solved: Hierarchy, rare: Sequence[Form], method: "Method") -> Hierarchy:
    """Add templates to a solved hierarchy. Each joins a Meaning or becomes a leaf, whichever gains the objective more.

    Neither move breaks transitivity, and neither depends on the other rare templates.
    """
    if not rare:
        return solved
    forms = sorted(solved.means)
    roots = sorted({root for root, _ in solved.means.values()})
    column = {root: i for i, root in enumerate(roots)}
    members = np.eye(len(roots))[[column[solved.means[form][0]] for form in forms]]
    above = np.eye(len(roots))
    for child, parent in solved.entails:
        above[column[child], column[parent]] = 1

    old, new = ([Template(focus, *form) for form in side] for side in (forms, rare))
    sizes = members.sum(axis=0)
    up, down = method.matrix(new, old) @ members / sizes, method.matrix(old, new).T @ members / sizes
    threshold = method.threshold + RARE_CAUTION * (1 - method.threshold)
    up_gain, down_gain = (up - threshold) * sizes, (down - threshold) * sizes
    joining = np.where((up_gain > 0) & (down_gain > 0), up_gain @ above.T + down_gain @ above, -np.inf)
    parents = _best_parents(up_gain, above)
    direct = parents & ~(parents @ (above - np.eye(len(roots))) > 0)
    joins = joining.max(axis=1) > (up_gain * parents).sum(axis=1)

    means, entails = dict(solved.means), dict(solved.entails)
    for row, (form, home) in enumerate(zip(rare, joining.argmax(axis=1).tolist(), strict=True)):
        means[form] = (roots[home], _rounded(min(up[row, home], down[row, home]))) if joins[row] else (form, 1.0)
    for leaf, over in np.argwhere(parents & ~joins[:, None]).tolist():
        entails[rare[leaf], roots[over]] = _rounded(up[leaf, over]), bool(direct[leaf, over])
    return Hierarchy(means, entails, solved.core, solved.gap)


def _best_parents(gain: np.ndarray, above: np.ndarray) -> np.ndarray:
    """[rare, Meanings]: for each row a set that is closed upwards, grown greedily while that gains."""
    chosen, rows = np.zeros(gain.shape, bool), np.arange(len(gain))
    while len(rows):
        open_gain = gain[rows] * ~chosen[rows]
        total = np.where(open_gain > 0, open_gain @ above.T, 0)
        growing = total.max(axis=1) > 0
        rows = rows[growing]
        chosen[rows] |= above[total.argmax(axis=1)[growing]] > 0
    return chosen


def _classes(forms: Sequence[Form], reach: np.ndarray, probability: np.ndarray) -> Hierarchy:
    """Merge the templates that entail each other, under the first of them.

    A confidence is the mean local score of the pairs that it stands for.
    """
    same = reach & reach.T
    root_of = same.argmax(axis=1)
    roots = np.flatnonzero(root_of == np.arange(len(forms)))
    members = same[:, roots] / same[:, roots].sum(axis=0)
    between = (members.T @ probability @ members).tolist()
    mutual = np.minimum(probability, probability.T)
    np.fill_diagonal(mutual, 0)
    belonging = (mutual * same).sum(axis=1) / np.maximum(same.sum(axis=1) - 1, 1)
    belonging[roots] = 1
    strict = (reach & ~same)[roots][:, roots]
    indirect = strict @ strict
    return Hierarchy(
        {form: (forms[root], _rounded(p)) for form, root, p in zip(forms, root_of.tolist(), belonging, strict=True)},
        {
            (forms[roots[a]], forms[roots[b]]): (_rounded(between[a][b]), not indirect[a, b])
            for a, b in np.argwhere(strict).tolist()
        },
    )


def accepted_from(stated: Iterable[Form], ruled: Mapping[tuple[Form, Form], bool]) -> list[Form]:
    """The forms that accepted rulings lead to from the stated ones."""
    reached = set(stated) if ruled else set()
    while more := {b for (a, b), accepted in ruled.items() if accepted and a in reached} - reached:
        reached |= more
    return sorted(reached)


def _rounded(confidence: float) -> float:
    """Two decimals, so that a small drift in the statistics rewrites few edges."""
    return round(float(confidence), 2)
