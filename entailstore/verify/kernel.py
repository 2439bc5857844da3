"""The subset-tree kernel (Collins & Duffy 2002) and its cross-pair maximum (Zanzotto & Moschitti 2006).

Two nodes root a shared fragment when their productions are equal and their placeholders correspond. So the node pairs
with equal productions are listed once, each with the *links* (my placeholder a is your b) that it needs, as bits of one
word. Scoring a renaming is then one pass over that short list.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numba import njit, prange
from numpy.typing import NDArray

from entailstore.verify.trees import MAX_PLACEHOLDERS, Tree

DECAY = 0.4
"""The weight of a fragment is this to the power of its productions."""
SEARCH_STEPS = 256
"""How many sets of links the search over renamings may score for one pair of pairs."""

TreePair = tuple[Tree, Tree]
"""The trees of a text and of its hypothesis."""

_MOST = 1e100  # a tree of thousands of words has more fragments than a float can count
_ONE = np.uint64(1)
_ROW = np.uint64(0xFF)
_COLUMN = np.uint64(0x0101010101010101)


class _Forest(NamedTuple):
    """Every inner node of some tree pairs, children before parents. Pair i owns the nodes from `starts[i]` on."""

    starts: NDArray
    production: NDArray
    """Equal for nodes of the same side (text or hypothesis), labels and pattern of placeholders."""
    side: NDArray
    placeholder: NDArray
    child_starts: NDArray
    children: NDArray
    by_production: NDArray
    """Each pair's nodes, sorted by production."""
    rank: NDArray
    """Where a node stands among those of its pair that have its production."""


def gram(
    rows: Sequence[TreePair],
    columns: Sequence[TreePair] | None = None,
    *,
    placeholders: bool = True,
    decay: float = DECAY,
    normalize: bool = True,
    steps: int = SEARCH_STEPS,
) -> NDArray[np.float64]:
    """The matrix [rows, columns] of the paper's Ks, or of Kt when `placeholders` is false. It uses every core.

    Ks is the maximum, over one-to-one renamings of placeholders, of the texts' kernel plus the hypotheses'. The search
    is depth-first branch and bound, heaviest link first. It is exact unless it runs out of `steps`, and then gives the
    best renaming so far. With `normalize`, each tree's kernel with itself is 1. `columns` defaults to `rows`.
    """
    forest = _pack([*rows, *(columns or ())], placeholders)
    scales = np.ones((len(forest.starts) - 1, 2))
    if normalize:
        scales = 1 / np.sqrt(_self_kernels(forest, decay))
    if columns is None:
        return _gram(forest, scales, len(rows), 0, len(rows), decay, steps)
    return _gram(forest, scales, len(rows), len(rows), len(columns), decay, steps)


def _pack(pairs: Sequence[TreePair], placeholders: bool) -> _Forest:
    numbers: dict[tuple, int] = {}
    starts, child_starts = [0], [0]
    production: list[int] = []
    sides: list[int] = []
    marks: list[int] = []
    children: list[int] = []
    for pair in pairs:
        for side, tree in enumerate(pair):
            waiting: list[int] = []
            for node in tree.nodes():
                family = (node, *node.children)
                own = [member.placeholder if placeholders else 0 for member in family]
                pattern = tuple(own.index(mark) if mark else -1 for mark in own)
                key = (side, node.word, pattern, *(member.label for member in family))
                first = len(waiting) - len(node.children)
                children += waiting[first:]
                waiting[first:] = [len(production)]
                production.append(numbers.setdefault(key, len(numbers)))
                sides.append(side)
                marks.append(own[0])
                child_starts.append(len(children))
        starts.append(len(production))
    keys = np.repeat(np.arange(len(pairs)), np.diff(starts)) * len(numbers) + np.array(production, np.int64)
    order = np.argsort(keys, kind="stable")
    rank = np.empty_like(order)
    rank[order] = np.arange(len(order)) - np.searchsorted(keys[order], keys[order])
    return _Forest(
        *(np.array(part, np.int32) for part in (starts, production, sides, marks, child_starts, children, order, rank))
    )


@njit(cache=True, inline="always")
def _link(mine: int, yours: int) -> np.uint64:
    return _ONE << np.uint64((mine - 1) * MAX_PLACEHOLDERS + yours - 1) if mine else np.uint64(0)


@njit(cache=True)
def _matches(forest: _Forest, a: int, b: int) -> tuple[NDArray, NDArray, NDArray, NDArray]:
    """The node pairs of `a` and `b` with equal productions, children first.

    Gives the links that each needs, its side, and the matches of its children: `below[offsets[m] : offsets[m + 1]]`.
    """
    starts, production, side, placeholder, child_starts, children, by_production, rank = forest
    base, size = starts[a], starts[a + 1] - starts[a]
    partner, count, first = np.empty(size, np.int32), np.empty(size, np.int32), np.empty(size, np.int32)
    low, total, total_below = starts[b], 0, 0
    for position in range(base, base + size):
        node = by_production[position]
        while low < starts[b + 1] and production[by_production[low]] < production[node]:
            low += 1
        high = low
        while high < starts[b + 1] and production[by_production[high]] == production[node]:
            high += 1
        partner[node - base], count[node - base] = low, high - low
        total += high - low
        total_below += (high - low) * (child_starts[node + 1] - child_starts[node])

    needs, sides = np.empty(total, np.uint64), np.empty(total, np.int32)
    offsets, below = np.zeros(total + 1, np.int32), np.empty(total_below, np.int32)
    match = filled = 0
    for node in range(base, base + size):
        first[node - base] = match
        for position in range(partner[node - base], partner[node - base] + count[node - base]):
            other = by_production[position]
            links = _link(placeholder[node], placeholder[other])
            for child in range(child_starts[node + 1] - child_starts[node]):
                mine, yours = children[child_starts[node] + child], children[child_starts[other] + child]
                links |= _link(placeholder[mine], placeholder[yours])
                if production[mine] == production[yours]:
                    below[filled] = first[mine - base] + rank[yours]
                    filled += 1
            needs[match], sides[match] = links, side[node]
            match += 1
            offsets[match] = filled
    return needs, sides, offsets, below


@njit(cache=True, inline="always")
def _count(matches: tuple, allowed: np.uint64, decay: float, weights: tuple[float, float], shared: NDArray) -> float:
    """The weighted count of the fragments that need only `allowed` links. `shared` gets the count at each match."""
    needs, sides, offsets, below = matches
    total = 0.0
    for match in range(len(needs)):
        value = 0.0
        if not needs[match] & ~allowed:
            value = decay
            for position in range(offsets[match], offsets[match + 1]):
                value *= 1.0 + shared[below[position]]
            value = min(value, _MOST)
            total += value * weights[sides[match]]
        shared[match] = value
    return total


@njit(cache=True, inline="always")
def _rivals(link: int) -> np.uint64:
    """The other links that name either of this one's placeholders."""
    column = link % MAX_PLACEHOLDERS
    return ((_ROW << np.uint64(link - column)) | (_COLUMN << np.uint64(column))) & ~(_ONE << np.uint64(link))


@njit(cache=True)
def _best_renaming(matches: tuple, decay: float, weights: tuple[float, float], steps: int) -> float:
    """Allowing a link never loses a fragment, so a set of rival links bounds every renaming within it."""
    needs, sides = matches[0], matches[1]
    shared = np.empty(len(needs))
    wanted = np.uint64(0)
    for links in needs:
        wanted |= links
    bound = _count(matches, wanted, decay, weights, shared)
    if not wanted:
        return bound

    links = np.array([link for link in range(MAX_PLACEHOLDERS**2) if wanted >> np.uint64(link) & _ONE])
    gains = np.zeros(len(links))
    for match in range(len(needs)):
        if needs[match]:
            for index in range(len(links)):
                if needs[match] >> np.uint64(links[index]) & _ONE:
                    gains[index] -= shared[match] * weights[sides[match]]
    links = links[np.argsort(gains, kind="mergesort")]

    stack = np.empty(len(links) + 1, np.uint64)
    stack[0], depth, best = wanted, 1, -1.0
    while depth and (steps > 0 or best < 0):
        depth, steps = depth - 1, steps - 1
        allowed = stack[depth]
        bound = _count(matches, allowed, decay, weights, shared)
        if bound <= best:
            continue
        for link in links:
            if allowed >> np.uint64(link) & _ONE and allowed & _rivals(link):
                stack[depth], stack[depth + 1] = allowed & ~(_ONE << np.uint64(link)), allowed & ~_rivals(link)
                depth += 2
                break
        else:
            best = bound
    return best


@njit(cache=True)
def _self_kernels(forest: _Forest, decay: float) -> NDArray:
    """[pairs, 2]: each tree's kernel with itself, with no renaming."""
    identity = np.uint64(0)
    for placeholder in range(1, MAX_PLACEHOLDERS + 1):
        identity |= _link(placeholder, placeholder)
    values = np.empty((len(forest.starts) - 1, 2))
    for pair in range(len(values)):
        matches = _matches(forest, pair, pair)
        shared = np.empty(len(matches[0]))
        values[pair, 0] = _count(matches, identity, decay, (1.0, 0.0), shared)
        values[pair, 1] = _count(matches, identity, decay, (0.0, 1.0), shared)
    return values


@njit(cache=True)
def _cell(forest: _Forest, scales: NDArray, a: int, b: int, decay: float, steps: int) -> float:
    weights = (scales[a, 0] * scales[b, 0], scales[a, 1] * scales[b, 1])
    return _best_renaming(_matches(forest, a, b), decay, weights, steps)


@njit(cache=True, parallel=True)
def _gram(forest: _Forest, scales: NDArray, rows: int, first: int, columns: int, decay: float, steps: int) -> NDArray:
    """The columns are the pairs from `first` on. When they are the rows too, only a triangle is computed."""
    values = np.zeros((rows, columns))
    for turn in prange(columns):
        # Short and long columns of the triangle alternate, so that each thread's run of them takes as long.
        half = np.int64(turn) // 2
        column = half if turn % 2 else columns - 1 - half
        for row in range(rows if first else min(rows, column + 1)):
            values[row, column] = _cell(forest, scales, row, first + column, decay, steps)
            if not first:
                values[column, row] = values[row, column]
    return values
