"""The subset-tree kernel (Collins & Duffy 2002) and its cross-pair maximum (Zanzotto & Moschitti 2006).

Two nodes root a shared fragment when their productions are equal and their placeholders correspond. So the node pairs
with equal productions are listed once, each with the *links* (my placeholder a is your b) that it needs, as bits of one
word. Scoring a renaming is then one pass over that short list.
"""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
from numba import config, njit
from numpy.typing import NDArray

from entailstore.verify.trees import MAX_PLACEHOLDERS, Tree

DECAY = 0.4
"""The weight of a fragment is this to the power of its productions."""
SEARCH_STEPS = 256
"""How many sets of links the search over renamings may score for one pair of pairs."""

TreePair = tuple[Tree, Tree]
"""The trees of a text and of its hypothesis."""

_MOST = 1e100  # a tree of thousands of words has more fragments than a float can count
_NONE, _ONE = np.uint64(0), np.uint64(1)
_ROW = np.uint64(0xFF)
_COLUMN = np.uint64(0x0101010101010101)
_DIAGONAL = np.uint64(0x8040201008040201)


class _Forest(NamedTuple):
    """Every inner node of some tree pairs, children before parents. Pair i owns the nodes from `starts[i]` on."""

    starts: NDArray
    production: NDArray
    """Equal for nodes of the same side (text or hypothesis), labels and pattern of placeholders."""
    side: NDArray
    placeholder: NDArray
    child_starts: NDArray
    children: NDArray
    largest: int
    """The most nodes in any pair."""
    productions: int


class _Matches(NamedTuple):
    """Room to compare any pair with one fixed pair. A match is two nodes with equal productions, children first."""

    latest: NDArray
    """For each production, the fixed pair's last node that has it, or -1; `earlier` leads on to the others."""
    earlier: NDArray
    steps_back: NDArray
    """How many steps along `earlier` lead to each of the fixed pair's nodes."""
    first: NDArray
    """For each node of the other pair, its first match."""
    needs: NDArray
    sides: NDArray
    offsets: NDArray
    below: NDArray
    """The matches of the children of match m are `below[offsets[m] : offsets[m + 1]]`."""
    shared: NDArray
    """The weighted number of fragments that each match roots."""
    gains: NDArray
    stack: NDArray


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
    values = np.zeros((len(rows if columns is None else columns), len(rows)))

    def fill(column: int) -> None:
        if columns is None:
            _fill(values[column, : column + 1], forest, scales, column, decay, steps)
            values[:column, column] = values[column, :column]
        else:
            _fill(values[column], forest, scales, len(rows) + column, decay, steps)

    with ThreadPoolExecutor(config.NUMBA_NUM_THREADS) as pool:  # type: ignore[attr-defined]
        list(pool.map(fill, range(len(values))))
    return values.T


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
                own = [0, node.placeholder * placeholders]
                key: list[object] = [side, node.word, node.label, own[1] > 0]
                if node.children:
                    for child in node.children:
                        own.append(child.placeholder * placeholders)
                        key += child.label, own.index(own[-1])
                    children += waiting[-len(node.children) :]
                    del waiting[-len(node.children) :]
                waiting.append(len(production))
                production.append(numbers.setdefault(tuple(key), len(numbers)))
                sides.append(side)
                marks.append(own[1])
                child_starts.append(len(children))
        starts.append(len(production))
    return _Forest(
        np.array(starts, np.uint32),
        np.array(production, np.uint32),
        np.array(sides, np.uint8),
        np.array(marks, np.int8),
        np.array(child_starts, np.uint32),
        np.array(children, np.uint32),
        largest=int(np.diff(starts).max(initial=0)),
        productions=len(numbers),
    )


@njit(cache=True, inline="always")
def _link(mine: int, yours: int) -> np.uint64:
    return _ONE << np.uint64((mine - 1) * MAX_PLACEHOLDERS + yours - 1) if mine else _NONE


@njit(cache=True, inline="always")
def _lowest(links: np.uint64) -> int:
    """The position of the lowest bit: the exponent of that bit as a float."""
    return int(np.float64(links & (~links + _ONE)).view(np.int64) >> 52) - 1023


@njit(cache=True, inline="always")
def _rivals(link: int) -> np.uint64:
    """The other links that name either of this one's placeholders."""
    column = link % MAX_PLACEHOLDERS
    return ((_ROW << np.uint64(link - column)) | (_COLUMN << np.uint64(column))) & ~(_ONE << np.uint64(link))


@njit(cache=True)
def _room(forest: _Forest, fixed: int) -> _Matches:
    base, end = np.int64(forest.starts[fixed]), np.int64(forest.starts[fixed + 1])
    latest = np.full(forest.productions, -1, np.int32)
    earlier, steps_back = np.empty(end - base, np.int32), np.zeros(end - base, np.uint32)
    for node in range(base, end):
        earlier[node - base], latest[forest.production[node]] = latest[forest.production[node]], node - base
    for node in range(end - base - 1, -1, -1):
        if earlier[node] >= 0:
            steps_back[earlier[node]] = steps_back[node] + 1
    most = forest.largest * (np.int64(steps_back.max()) + 1)
    return _Matches(
        latest,
        earlier,
        steps_back,
        np.empty(forest.largest, np.uint32),
        np.empty(most, np.uint64),
        np.empty(most, np.uint8),
        np.zeros(most + 1, np.uint32),
        np.empty(most, np.uint32),
        np.empty(most),
        np.empty(MAX_PLACEHOLDERS**2),
        np.empty(MAX_PLACEHOLDERS**2 + 1, np.uint64),
    )


@njit(cache=True, inline="always")
def _match(forest: _Forest, pair: int, fixed: int, room: _Matches) -> int:
    """Fill `room` with the matches between two pairs, and count them."""
    starts, production, side, placeholder, child_starts, children, _, _ = forest
    latest, earlier, steps_back, first, needs, sides, offsets, below, _, _, _ = room
    base, fixed_base, size, filled = starts[pair], starts[fixed], 0, 0
    for node in range(base, starts[pair + 1]):
        first[node - base] = size
        place = latest[production[node]]
        while place >= 0:
            other = fixed_base + np.uint32(place)
            links = _link(placeholder[node], placeholder[other])
            for child in range(child_starts[node + 1] - child_starts[node]):
                mine, yours = children[child_starts[node] + child], children[child_starts[other] + child]
                links |= _link(placeholder[mine], placeholder[yours])
                if production[mine] == production[yours]:
                    below[filled] = first[mine - base] + steps_back[yours - fixed_base]
                    filled += 1
            needs[size], sides[size], offsets[size + 1] = links, side[node], filled
            size, place = size + 1, earlier[place]
    return size


@njit(cache=True, inline="always")
def _count(room: _Matches, size: int, allowed: np.uint64, decay: float, weights: tuple[float, float]) -> float:
    """The weighted count of the fragments that need only `allowed` links."""
    _, _, _, _, needs, sides, offsets, below, shared, _, _ = room
    total = 0.0
    for match in range(size):
        value = 0.0 if needs[match] & ~allowed else decay
        for position in range(offsets[match], offsets[match + 1]):
            value = min(value * (1.0 + shared[below[position]]), _MOST)
        shared[match] = value
        total += value * (weights[1] if sides[match] else weights[0])
    return total


@njit(cache=True, inline="always")
def _best_renaming(room: _Matches, size: int, decay: float, weights: tuple[float, float], steps: int) -> float:
    """Allowing a link never loses a fragment, so a set of rival links bounds every renaming within it."""
    _, _, _, _, needs, sides, _, _, shared, gains, stack = room
    wanted = _NONE
    for match in range(size):
        wanted |= needs[match]
    stack[0], depth, best = wanted, 1, -1.0
    while depth and (steps > 0 or best < 0):
        depth, steps = depth - 1, steps - 1
        allowed = stack[depth]
        bound = _count(room, size, allowed, decay, weights)
        if bound <= best:
            continue
        if allowed == wanted:
            gains[:] = 0
            for match in range(size):
                links = needs[match]
                while links:
                    gains[_lowest(links)] += shared[match] * (weights[1] if sides[match] else weights[0])
                    links &= links - _ONE
        heaviest, links = -1, allowed
        while links:
            link = _lowest(links)
            if allowed & _rivals(link) and (heaviest < 0 or gains[link] > gains[heaviest]):
                heaviest = link
            links &= links - _ONE
        if heaviest < 0:
            best = bound
        else:
            stack[depth], stack[depth + 1] = allowed & ~(_ONE << np.uint64(heaviest)), allowed & ~_rivals(heaviest)
            depth += 2
    return best


@njit(cache=True)
def _self_kernels(forest: _Forest, decay: float) -> NDArray:
    """[pairs, 2]: each tree's kernel with itself, with no renaming."""
    values = np.empty((len(forest.starts) - 1, 2))
    for pair in range(len(values)):
        room = _room(forest, pair)
        size = _match(forest, pair, pair, room)
        for side in range(2):
            values[pair, side] = _count(room, size, _DIAGONAL, decay, (1.0 - side, 1.0 * side))
    return values


@njit(cache=True, nogil=True)
def _fill(column: NDArray, forest: _Forest, scales: NDArray, fixed: int, decay: float, steps: int) -> None:
    room = _room(forest, fixed)
    for pair in range(len(column)):
        size = _match(forest, pair, fixed, room)
        weights = (scales[pair, 0] * scales[fixed, 0], scales[pair, 1] * scales[fixed, 1])
        column[pair] = _best_renaming(room, size, decay, weights, steps)
