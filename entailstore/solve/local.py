"""Iterated local search: tear up a region of a good graph, anneal it again, and keep what got better."""

import math
import random

import numpy as np

from entailstore.solve.anneal import Bits, anneal, pack, unpack
from entailstore.solve.budget import Budget
from entailstore.solve.graphs import Indices, close, cost_of, fuse
from entailstore.solve.problem import Relation, Weights

SLICE = 5_000_000
"""Work between two looks at the clock."""
STALE = 0.5
"""Fruitless shakes, for each node, after which a walk starts over."""


def sweep_work(size: int, positives: int) -> float:
    """About the work of trying every move of every node once."""
    return size * (150 + size / 2) + 2.5 * positives * (45 + size / 5)


class LocalSearch:
    """Holds the cheapest transitive graph found so far."""

    def __init__(self, weights: Weights, seed: int) -> None:
        size = len(weights)
        self.weights, self.positive, self.required = weights, weights > 0, weights == np.inf
        self.graph = self.required.copy()
        self.cost: float = cost_of(weights, self.graph)
        self.failures = 0
        """Graphs offered since the last one that helped."""
        self._walk, self._walk_cost, self._stale = self.graph, math.inf, 0
        positives = weights[self.positive & ~self.required]
        self.scale = float(positives.mean())
        self._levels = np.sort(positives[:: 1 + len(positives) // 256])
        self._sweep = sweep_work(size, len(positives))
        self._gains = np.empty((2, size, size))
        self._gains[0], self._gains[1] = weights.T, weights
        self._liked, self._loops, self._nodes = pack(self.positive), np.eye(size, dtype=np.bool_), np.arange(size)
        self._random = random.Random(seed)

    def offer(self, graph: Relation) -> None:
        """Keep the regions in which a transitive graph is better."""
        fuse(self.weights, self.graph, graph)
        before, self.cost = self.cost, cost_of(self.weights, self.graph)
        self.failures = 0 if self.cost < before else self.failures + 1

    def offer_closure(self, chosen: Relation) -> None:
        """Offer what the positive edges among `chosen` imply."""
        graph = chosen & self.positive
        close(graph)
        self.offer(graph)

    def start(self, budget: Budget) -> None:
        self._anneal(self.required, self._nodes, 0.4 * self.scale, min(40, 2 + len(self._nodes) / 16), budget)

    def shake(self, budget: Budget) -> None:
        """Anneal anew the neighbours or the relatives of a random node, or now and then all nodes."""
        node, kind = self._random.randrange(len(self._nodes)), self._random.random()
        if self._stale > STALE * len(self._nodes):
            # Some traps are wider than any region, so walk on from nothing. The best graph takes what it can use.
            self._walk, self._walk_cost, kind = self.required.copy(), math.inf, 0
        if kind < 0.04:
            region = self._nodes
        else:
            links = self.positive if kind < 0.5 else self._walk
            region = np.flatnonzero(links[node] | links[:, node] | self._loops[node])
        graph = self._walk.copy()
        if kind < 0.9:
            graph[region], graph[:, region] = False, False
        if self.required[region].any() or self.required[:, region].any():
            graph |= self.required
            close(graph)
            if cost_of(self.weights, graph) == np.inf:
                graph = self.required
        # Weights may span orders of magnitude, so half of the runs take their temperature from a single edge.
        scale = self.scale if self._random.random() < 0.5 else float(self._random.choice(self._levels))
        self._anneal(graph, region, scale * 0.3 * 4 ** self._random.random(), 3 * 5 ** self._random.random(), budget)

    def _anneal(self, graph: Relation, region: Indices, hot: float, sweeps: float, budget: Budget) -> None:
        reach, size = pack(graph | self._loops), len(graph)
        self._cool(reach, region, hot, hot / 4, budget.share(0.55, sweeps * self._sweep * len(region) / size))
        self._cool(reach, self._nodes, hot / 5, hot / 200, budget.share(0.4, 2 * self._sweep))
        found = unpack(reach) & ~self._loops
        if self._walk is self.graph:
            self.offer(found)
            cost = self.cost
        else:
            fuse(self.weights, self._walk, found)
            self.offer(self._walk)
            cost = cost_of(self.weights, self._walk)
        self._walk_cost, self._stale = cost, 0 if cost < self._walk_cost else self._stale + 1
        budget.spend(30_000 + 6 * size * size)

    def _cool(self, reach: Bits, nodes: Indices, hot: float, cold: float, budget: Budget) -> None:
        while (progress := budget.progress) < 1:
            left = budget.left + 1
            work = min(SLICE, left)
            first, last = (hot * (cold / hot) ** at for at in (progress, progress + (1 - progress) * work / left))
            anneal(self._gains, self._liked, reach, nodes, first, last, int(work), self._random.getrandbits(63))
            budget.spend(work)
