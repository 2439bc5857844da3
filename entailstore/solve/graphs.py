"""Compiled steps on whole graphs.

Here and in the other kernels a required edge weighs plus infinity and a forbidden one minus infinity. A graph's
*cost* is the weight of the positive edges that it lacks plus the magnitude of the negative ones that it holds.
"""

import numpy as np
from numpy.typing import NDArray

from entailstore.solve.jit import kernel
from entailstore.solve.problem import Relation, Weights

Indices = NDArray[np.int64]


@kernel("i8[::1](b1[:, ::1])")
def components(relation: Relation) -> Indices:
    """For each node, the first node of its weakly connected component."""
    size = len(relation)
    root = np.empty(size, np.int64)
    for u in range(size):
        root[u] = u
    for u in range(size):
        for v in range(size):
            if relation[u, v] and root[u] != root[v]:
                kept, lost = min(root[u], root[v]), max(root[u], root[v])
                for w in range(lost, size):
                    if root[w] == lost:
                        root[w] = kept
    return root


@kernel("void(b1[:, ::1])")
def close(relation: Relation) -> None:
    """Close `relation` under transitivity, in place, and clear its diagonal."""
    size = len(relation)
    words = (size + 63) >> 6
    rows = np.empty((size, words), np.int64)
    for u in range(size):
        for k in range(words):
            word = np.int64(0)
            for v in range(k << 6, min(size, (k + 1) << 6)):
                word |= np.int64(relation[u, v]) << (v & 63)
            rows[u, k] = word
    for v in range(size):
        for u in range(size):
            if rows[u, v >> 6] >> (v & 63) & 1:
                for k in range(words):
                    rows[u, k] |= rows[v, k]
    for u in range(size):
        for v in range(size):
            relation[u, v] = rows[u, v >> 6] >> (v & 63) & 1
        relation[u, u] = False


@kernel("f8(f8[:, ::1], b1[:, ::1])")
def cost_of(weights: Weights, graph: Relation) -> float:
    cost = 0.0
    for u in range(len(graph)):
        for v in range(len(graph)):
            cost += max(0.0, -weights[u, v] if graph[u, v] else weights[u, v])
    return cost


@kernel("void(f8[:, ::1], b1[:, ::1], b1[:, ::1], i8[::1])")
def _take_better(weights: Weights, graph: Relation, other: Relation, root: Indices) -> None:
    size = len(graph)
    gain = np.empty(size, np.float64)
    for u in range(size):
        gain[u] = 0.0
    for u in range(size):
        for v in range(size):
            if graph[u, v] != other[u, v]:
                gain[root[u]] += weights[u, v] if other[u, v] else -weights[u, v]
    for u in range(size):
        if gain[root[u]] >= 0:
            for v in range(size):
                graph[u, v] = other[u, v]


def fuse(weights: Weights, graph: Relation, other: Relation) -> None:
    """Take into `graph` each independent region in which the transitive graph `other` is no worse.

    The pairs on which two graphs differ fall into connected regions. Any two pairs of a triangle share a node, so no
    triangle touches two regions, and every mix of regions is transitive.
    """
    _take_better(weights, graph, other, components(graph != other))
