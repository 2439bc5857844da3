"""A lower bound on a graph's cost, from the linear relaxation, by compiled coordinate ascent.

A *conflict* is a path of positive edges whose shortcut is not positive. Every transitive graph pays for one pair of
each conflict: it lacks an edge of the path, or holds the shortcut. With a variable for each pair that says how far it
is paid for, "each conflict sums to 1 or more" has the same optimum as the LP over all triangles, and far fewer rows.

Its dual sends flow through conflicts, each pair carrying no more than the magnitude of its weight. Any such flow is a
lower bound, so the ascent (Hildreth's method inside a proximal point loop) may stop at any time.
"""

import numpy as np
from numpy.typing import NDArray

from entailstore.solve.graphs import Indices
from entailstore.solve.jit import kernel
from entailstore.solve.problem import Relation, Weights

Pairs = NDArray[np.int32]

ROWS, SOURCE = 0, 1
MAX_ROWS = 2_000_000


@kernel("i8(f8[::1], i8[::1], i4[::1], f8[::1], i8[::1], i4[::1], f8[::1], i8[::1], i8[::1], f8, b1, b1, i8)")
def _separate(
    weights: Weights,
    firsts: Indices,
    heads: Pairs,
    level: Weights,
    starts: Indices,
    pairs: Pairs,
    flow: Weights,
    seen: Indices,
    state: Indices,
    slack: float,
    deep: bool,
    push: bool,
    work: int,
) -> int:
    """Add conflicts that sum to under 1 - `slack`, taking sources in turn: triangles, or if `deep` shortest paths."""
    size = len(firsts) - 1
    distance, before = np.empty(size, np.float64), np.empty(size, np.int64)
    queue, queued = np.empty(size + 1, np.int64), np.empty(size, np.bool_)
    found = np.empty((size, 2), np.int64)
    rows, done, mask = state[ROWS], 0, len(seen) - 1
    for row in range(rows if push else 0):
        key = 0
        for at in range(starts[row], starts[row + 1]):
            key = (key + pairs[at] + 1) * 6364136223846793005
        seen[key >> 32 & mask] = key
    for _ in range(size):
        if done > work:
            break
        u = state[SOURCE] = (state[SOURCE] + 1) % size
        if deep:
            for v in range(size):
                distance[v], queued[v] = 1.0 - slack, False
            distance[u], queue[0], front, back = 0.0, u, 0, 1
            while front != back:
                v, front = queue[front], front + 1 if front < size else 0
                queued[v] = False
                done += 8 + 2 * (firsts[v + 1] - firsts[v])
                for at in range(firsts[v], firsts[v + 1]):
                    w = heads[at]
                    length = distance[v] + max(0.0, level[v * size + w]) + 1e-13  # of equal paths, the shortest
                    if length < distance[w]:
                        distance[w], before[w] = length, v
                        if not queued[w]:
                            queued[w], queue[back], back = True, w, back + 1 if back < size else 0
        for turn in range(1 if deep else firsts[u + 1] - firsts[u]):
            count = 0
            if deep:
                done += 3 * size
                for w in range(size):
                    shortcut = u * size + w
                    if w != u and weights[shortcut] <= 0 and distance[w] + max(0.0, level[shortcut]) < 1.0 - slack:
                        found[count, 0], found[count, 1] = w, before[w]
                        count += 1
            else:
                v = heads[firsts[u] + turn]
                room, before[v] = 1.0 - slack - max(0.0, level[u * size + v]), u
                for at in range(firsts[v], firsts[v + 1] if room > 0 else 0):
                    w = heads[at]
                    found[count, 0], found[count, 1] = w, v
                    paid = max(0.0, level[v * size + w]) + max(0.0, level[u * size + w])
                    count += (w != u) & (weights[u * size + w] <= 0) & (paid < room)
                    done += 3
            for index in range(count):
                if rows == len(flow) or starts[rows] + size > len(pairs):
                    break
                w, v, end = found[index, 0], found[index, 1], starts[rows] + 2
                pairs[end - 2], pairs[end - 1] = u * size + w, v * size + w
                while v != u:
                    pairs[end], v = before[v] * size + v, before[v]
                    end += 1
                key, lack = 0, 1.0
                for at in range(starts[rows], end):
                    key = (key + pairs[at] + 1) * 6364136223846793005
                    lack -= max(0.0, level[pairs[at]])
                done += 15
                if lack > slack and not (push and seen[key >> 32 & mask] == key):
                    flow[rows] = lack / (end - starts[rows]) if push else 0.0
                    for at in range(starts[rows], end):
                        level[pairs[at]] += flow[rows]
                    rows += 1
                    starts[rows] = end
    state[ROWS] = rows
    return done


@kernel("i8(f8[::1], f8[::1], i8[::1], i4[::1], f8[::1], i8, i8, i8)")
def _ascend(
    level: Weights, centre: Weights, starts: Indices, pairs: Pairs, flow: Weights, rows: int, turns: int, sweeps: int
) -> int:
    """Sweep the conflicts, moving the centre after each turn. Then forget those with no flow, and count the rest."""
    for _ in range(turns):
        for _ in range(sweeps):
            for row in range(rows):
                first, end, lack = np.uint64(starts[row]), np.uint64(starts[row + 1]), 1.0
                for at in range(first, end):
                    lack -= max(0.0, level[np.uint32(pairs[at])])
                step = max(-flow[row], 1.5 * lack / (end - first))
                flow[row] += step
                for at in range(first, end):
                    level[np.uint32(pairs[at])] += step
        for pair in range(len(level)):
            paid = max(0.0, level[pair])
            level[pair] += paid - centre[pair]
            centre[pair] = paid
    kept, begin = 0, 0
    for row in range(rows):
        stop, to = starts[row + 1], starts[kept]
        if flow[row] > 0:
            for index in range(stop - begin):
                pairs[to + index] = pairs[begin + index]
            flow[kept], starts[kept + 1] = flow[row], to + stop - begin
            kept += 1
        begin = stop
    return kept


@kernel("f8(f8[::1], i8[::1], i4[::1], f8[::1], i8, f8)")
def _feasible_flow(room: Weights, starts: Indices, pairs: Pairs, flow: Weights, rows: int, unit: float) -> float:
    """Send as much of each conflict's flow as fits in `room`, then top each up. Returns the total."""
    total = 0.0
    for turn in range(2):
        for row in range(rows):
            sent = np.inf if turn else flow[row] * unit
            for at in range(starts[row], starts[row + 1]):
                sent = min(sent, room[pairs[at]])
            for at in range(starts[row], starts[row + 1]):
                room[pairs[at]] -= sent
            total += sent
    return total


@kernel("Tuple((f8, i8))(f8[:, ::1], i8)")
def pack_triangles(room: Weights, work: int) -> tuple[float, int]:
    """Fill triangles greedily, using up the weights in `room`: a rough bound for graphs too large for the ascent.

    Returns the flow and the work done.
    """
    size = len(room)
    heads, degree = np.empty((size, size), np.int32), np.empty(size, np.int64)
    for u in range(size):
        count = 0
        for v in range(size):
            heads[u, count] = v
            count += room[u, v] > 0
        degree[u] = count
    total, done = 0.0, 0
    for u in range(size):
        for v in range(size if done < work else 0):
            at = degree[v] - 1
            while room[u, v] > 0 and at >= 0:
                w = heads[v, at]
                if room[u, w] < 0 and room[v, w] > 0:
                    sent = min(room[u, v], room[v, w], -room[u, w])
                    room[u, v], room[v, w], room[u, w] = room[u, v] - sent, room[v, w] - sent, room[u, w] + sent
                    total += sent
                    done += 20
                if room[v, w] <= 0:
                    degree[v] -= 1
                    heads[v, at] = heads[v, degree[v]]
                at -= 1
                done += 4
    return total, done + 2 * size * size


class Conflicts:
    """The conflicts found so far, as rows of flat pair numbers, with the flow through each in multiples of `unit`."""

    def __init__(self, weights: Weights, graph: Relation, unit: float) -> None:
        size, positive = len(weights), weights > 0
        tails, heads = np.nonzero(positive)
        self.weights, self.unit = weights.reshape(-1), unit
        self.firsts, self.heads = np.searchsorted(tails, np.arange(size + 1)), heads.astype(np.int32)
        self.paid = (graph != positive).reshape(-1).astype(np.float64)
        """The relaxation's current answer, which starts at `graph`."""
        self.level = self.paid - np.abs(self.weights) / unit
        capacity = min(MAX_ROWS, 2 * size * size + 24 * len(heads))
        self.starts = np.zeros(capacity + 1, dtype=np.int64)
        self.pairs = np.empty(5 * capacity + size, dtype=np.int32)
        self.flow = np.empty(capacity)
        self.seen = np.zeros(1 << capacity.bit_length(), dtype=np.int64)
        self.state = np.zeros(2, dtype=np.int64)

    @property
    def rows(self) -> int:
        return int(self.state[ROWS])

    def take_rows(self) -> tuple[Indices, Pairs]:
        """Empty the pool, and return where each of its rows starts and their pairs."""
        rows, self.state[ROWS] = self.rows, 0
        return self.starts[: rows + 1].copy(), self.pairs[: self.starts[rows]].copy()

    def _separate(self, level: Weights, slack: float, deep: bool, push: bool, work: int) -> int:
        pool = self.starts, self.pairs, self.flow, self.seen, self.state
        return _separate(self.weights, self.firsts, self.heads, level, *pool, slack, deep, push, work)

    def tighten(self, *, deep: bool, work: int, turns: int = 6, sweeps: int = 2) -> int:
        """Look for violated conflicts for at most `work`, then ascend. Returns the work done."""
        done = self._separate(self.level, 1e-9, deep, True, work)
        turn = 12 * sweeps * self.rows + len(self.level) // 2
        turns = max(1, min(turns, work // turn))
        self.state[ROWS] = _ascend(self.level, self.paid, self.starts, self.pairs, self.flow, self.rows, turns, sweeps)
        return done + turns * turn + 25 * self.rows + len(self.level)

    def lower_bound(self) -> tuple[float, Weights]:
        """A cost that no graph is under, and for each pair what paying for it adds to that cost at the least."""
        room = np.abs(self.weights)
        return _feasible_flow(room, self.starts, self.pairs, self.flow, self.rows, self.unit), room

    def add_violated(self, paid: Weights, *, deep: bool, slack: float = 1e-6) -> int:
        """Append, without flow, conflicts to which `paid` gives under 1 - `slack`, and count them."""
        rows = self.rows
        self._separate(paid, slack, deep, False, 1 << 62)
        return self.rows - rows
