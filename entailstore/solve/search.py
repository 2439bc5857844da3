"""Split a problem into independent parts, and share a budget between finding graphs and proving them best."""

import math

import numpy as np

from entailstore.solve import tiny
from entailstore.solve.budget import SECOND, Budget
from entailstore.solve.conflicts import Conflicts, pack_triangles
from entailstore.solve.graphs import Indices, close, components, cost_of
from entailstore.solve.local import LocalSearch, sweep_work
from entailstore.solve.problem import Relation, Weights

TOLERANCE = 1e-9
"""A graph counts as proved best when the bound comes within this share of its cost."""
TINY_STEPS = 3_000
LEAST_SWEEPS = 12
"""What a first descent needs; a smaller budget of work is raised to this."""
CLOSING = 3e-8
"""Seconds, for each pair of nodes, that are kept back to put the answer together."""
PATIENCE = 25
"""Fruitless shakes before an integer program is worth its time."""
ROWS_A_SECOND = 2_500
"""The size of integer program that is worth starting, for each second that is left."""


class Part:
    """A connected part whose positive edges conflict: its best graph, and a cost that no graph is under."""

    def __init__(self, nodes: Indices, weights: Weights, seed: int) -> None:
        self.nodes, self.search = nodes, LocalSearch(weights, seed)
        self.positives = int(np.count_nonzero(self.search.positive))
        self.lower = 0.0
        self._whole = bool((weights == np.rint(weights)).all())
        self._conflicts: Conflicts | None = None
        self._searching = self._bounding = 0.0
        self._flows: list[float] = []
        self._stalled = self._tried_exact = False

    @property
    def proved(self) -> bool:
        return self.lower >= self.search.cost * (1 - TOLERANCE)

    def solve(self, budget: Budget) -> None:
        while not self.proved and budget.left:
            before = budget.spent
            if not self._searching:
                self._start(budget)
            elif self._wants_bound(budget):
                self._tighten(budget)
                self._bounding += budget.spent - before
                continue
            elif self._wants_exact(budget):
                self._exact(budget.share(0.75))
            else:
                self.search.shake(budget)
            self._searching += budget.spent - before

    def finish(self) -> tuple[Relation, float]:
        """The best graph, less the edges that nothing implies, and by how much it might be beaten."""
        graph = self.search.graph & self.search.positive
        close(graph)
        self.search.graph, self.search.cost = graph, cost_of(self.search.weights, graph)
        return graph, 0.0 if self.proved else self.search.cost - self.lower

    def _start(self, budget: Budget) -> None:
        flow, work = pack_triangles(self.search.weights.copy(), int(min(budget.left / 5, 10 * SECOND)))
        budget.spend(work)
        self._raise_lower(flow)
        self.search.start(budget)

    def _wants_bound(self, budget: Budget) -> bool:
        # The ascent needs some ten rounds of shortest paths to pass the greedy packing.
        size = len(self.nodes)
        if self._conflicts is None and budget.left < size * (20 * self.positives + 100 * size):
            return False
        return self._bounding < self._searching * (0.05 if self._stalled else 1.5)

    def _wants_exact(self, budget: Budget) -> bool:
        if self._tried_exact or not self._stalled or not self._conflicts or self.search.failures < PATIENCE:
            return False
        # A narrow gap may close without branching. A wide one is worth trying only when the search has run dry.
        gap, dry = 1 - self.lower / self.search.cost, self.search.failures >= 10 * len(self.nodes)
        hardness = max(0.25, min(100 * gap, 1.0 if dry else math.inf))
        return (self._conflicts.rows + 200) * hardness <= ROWS_A_SECOND * budget.left / SECOND

    def _raise_lower(self, lower: float) -> None:
        self.lower = max(self.lower, math.ceil(lower * (1 - 1e-6)) if self._whole else 0, lower)

    def _tighten(self, budget: Budget) -> None:
        search, flows = self.search, self._flows
        if self._conflicts is None:
            self._conflicts = Conflicts(search.weights, search.graph, 0.3 * search.scale)
        conflicts = self._conflicts
        deep = len(flows) % 2 == 1
        budget.spend(15_000 + conflicts.tighten(deep=deep, work=int(min(budget.left / 4, SECOND))))
        flow, _ = conflicts.lower_bound()
        self._raise_lower(flow)
        flows.append(max([flow, *flows[-1:]]))
        self._stalled = len(flows) > 6 and flows[-1] - flows[-5] <= 0.03 * (search.cost - flows[-1])
        if deep and not self.proved:
            search.offer_closure(conflicts.paid.reshape(search.graph.shape) < 0.4)
            budget.spend(4 * search.graph.size)

    def _exact(self, budget: Budget) -> None:
        from entailstore.solve.exact import Model

        assert self._conflicts is not None
        model, going = Model(self.search, self._conflicts), True
        while going and budget.left and not self.proved:
            going = model.step(budget)
            self._raise_lower(model.lower)
        self._conflicts, self._tried_exact = None, budget.left < math.inf


def search(weights: Weights, seconds: float, work: float, seed: int) -> tuple[Relation, float]:
    """The cheapest transitive graph found, and by how much it might be beaten: zero when proved best.

    Some best graph holds only what its positive edges imply, as any other edge can be dropped at no loss. So nodes
    that no positive edges connect are independent, and a part whose closure costs nothing is solved by it.
    """
    budget = Budget(seconds, math.inf)
    graph, parts = _split(weights, seed)
    if parts:
        least = LEAST_SWEEPS * sum(sweep_work(len(part.nodes), part.positives) for part in parts)
        budget = Budget(budget.seconds_left * 0.99 - CLOSING * weights.size, max(work, least))
    parts.sort(key=lambda part: part.positives)
    while budget.left and (unproved := [part for part in parts if not part.proved]):
        waiting = sum(part.positives for part in unproved)
        for part in unproved:  # small parts go first, and leave the large ones what they don't need
            part.solve(budget.share(part.positives / waiting))
            waiting -= part.positives
    slack = 0.0
    for part in parts:
        graph[part.nodes[:, None], part.nodes], unproved_by = part.finish()
        slack += unproved_by
    return graph, slack


def _split(weights: Weights, seed: int) -> tuple[Relation, list[Part]]:
    """Solve what is trivial or tiny, and return the other parts."""
    graph = weights > 0
    roots = components(graph)
    close(graph)
    parts = []
    for root in set(roots[(graph & (weights < 0)).any(axis=1)].tolist()):
        nodes = (roots == root).nonzero()[0]
        block = weights if len(nodes) == len(weights) else weights.take(nodes, axis=0).take(nodes, axis=1)
        best = block == np.inf
        if len(nodes) <= tiny.MAX_NODES and tiny.enumerate_graphs(block, best, TINY_STEPS):
            graph[nodes[:, None], nodes] = best
        else:
            parts.append(Part(nodes, block, seed))
    return graph, parts
