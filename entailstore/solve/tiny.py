"""Branch and bound for parts so small that setting up anything cleverer would take longer."""

import numpy as np

from entailstore.solve.jit import kernel, trailing_zeros
from entailstore.solve.problem import Relation, Weights

MAX_NODES = 16
HELD, BANNED = 0, 1


@kernel("b1(f8[:, ::1], b1[:, ::1], i8)")
def enumerate_graphs(weights: Weights, best: Relation, steps: int) -> bool:
    """Write the cheapest graph found into `best`, and say whether `steps` were enough to prove it so.

    Each positive edge in turn, heaviest first, is either held with all that it implies, or banned.
    """
    size = len(weights)
    edges = np.empty(size * size, np.int64)
    count = 0
    for u in range(size):
        for v in range(size):
            if weights[u, v] > 0:
                at = count
                while at and weights[edges[at - 1] >> 6, edges[at - 1] & 63] < weights[u, v]:
                    edges[at] = edges[at - 1]
                    at -= 1
                edges[at] = u << 6 | v
                count += 1

    # A stack of open branches: successors as bit masks, the next edge to decide, and the cost so far.
    rows = np.empty((count + 2, 2, size), np.int64)
    places, costs = np.empty(count + 2, np.int64), np.empty(count + 2, np.float64)
    for u in range(size):
        rows[0, HELD, u], rows[0, BANNED, u] = 1 << u, 0
    top, places[0], costs[0], cheapest = 0, 0, 0.0, np.inf
    while top >= 0 and steps > 0:
        place, cost = places[top], costs[top]
        while place < count and rows[top, HELD, edges[place] >> 6] >> (edges[place] & 63) & 1:
            place += 1
        if cost >= cheapest:
            top -= 1
        elif place == count:
            cheapest = cost
            for u in range(size):
                for v in range(size):
                    best[u, v] = u != v and rows[top, HELD, u] >> v & 1 != 0
        else:
            steps -= 1
            u, v = edges[place] >> 6, edges[place] & 63
            costs[top] = cost + weights[u, v]
            for t in range(size):
                held, banned = rows[top, HELD, t], rows[top, BANNED, t]
                added = rows[top, HELD, v] & ~held if held >> u & 1 else 0
                rows[top + 1, HELD, t], rows[top + 1, BANNED, t] = held | added, banned
                if added & banned:
                    cost = np.inf
                while added:
                    cost += max(0.0, -weights[t, trailing_zeros(added)])
                    added &= added - 1
            rows[top, BANNED, u] |= 1 << v
            places[top] = places[top + 1] = place + 1
            top += 1
            costs[top] = cost
    return top < 0
