"""Simulated annealing that moves nodes and whole classes, and holds a transitive graph at every step.

Lift a node, or a class of equivalent nodes, out of a transitive graph. It may go back under any set of predecessors
and over any set of successors, provided that both sets are closed and each predecessor reaches each successor. Every
move below keeps that true, at the price of a few operations on bit sets.
"""

import numpy as np
from numpy.typing import NDArray

from entailstore.solve.graphs import Indices
from entailstore.solve.jit import kernel, trailing_zeros
from entailstore.solve.problem import Relation, Weights

Bits = NDArray[np.int64]
"""Shape (2, nodes, words): each node's predecessors, then each node's successors, as bit sets."""

JOIN = 2
# Quantiles of the exponential distribution: a move may lose the temperature times a random one of these.
_ALLOWANCES = -np.log((np.arange(4096) + 0.5) / 4096)


def pack(relation: Relation) -> Bits:
    size = len(relation)
    padded = np.zeros((2, size, -(-size // 64) * 64), dtype=np.bool_)
    padded[0, :, :size], padded[1, :, :size] = relation.T, relation
    return np.packbits(padded, axis=2, bitorder="little").view(np.int64)


def unpack(bits: Bits) -> Relation:
    return np.unpackbits(bits[1].view(np.uint8), axis=1, count=bits.shape[1], bitorder="little").view(np.bool_)


@kernel("void(f8[:, :, ::1], i8[:, :, ::1], i8[:, :, ::1], i8[::1], f8, f8, i8, i8)")
def anneal(
    gains: Weights, liked: Bits, reach: Bits, nodes: Indices, hot: float, cold: float, work: int, seed: int
) -> None:
    """Move `nodes` in the reflexive graph `reach`, cooling from `hot` to `cold` over `work`.

    `gains[0, v, u]` weighs u -> v and `gains[1, v, u]` weighs v -> u; `liked` marks the positive ones.
    """
    size, words = reach.shape[1], reach.shape[2]
    gain = np.empty((2, size), np.float64)
    held, trial = np.empty((2, words), np.int64), np.empty((2, words), np.int64)
    group, todo = np.empty(words, np.int64), np.empty((3, words), np.int64)
    members, moves = np.empty(size, np.int64), np.empty(3 * size, np.int64)
    done, turn = 0, (seed >> 33 & 0xFFFFFFF) % len(nodes)
    while done < work:
        temperature = hot * (cold / hot) ** (done / work)
        turn = (turn + 1) % len(nodes)
        node = nodes[turn]

        # Lift out the node alone or, about once a sweep for each class, with its class.
        count = 0
        for k in range(words):
            word = group[k] = reach[0, node, k] & reach[1, node, k]
            while word:
                members[count] = k << 6 | trailing_zeros(word)
                count += 1
                word &= word - 1
        seed = seed * 6364136223846793005 + 1442695040888963407
        if (seed >> 33 & 0xFFFFFFF) % (count + 1):
            count, members[0] = 1, node
            for k in range(words):
                group[k] = 0
            group[node >> 6] = 1 << (node & 63)
        for side in range(2):
            for u in range(size):
                gain[side, u] = gains[side, members[0], u]
            for m in range(1, count):
                for u in range(size):
                    gain[side, u] += gains[side, members[m], u]
            for k in range(words):
                held[side, k] = reach[side, node, k] & ~group[k]
                todo[side, k] = (liked[side, node, k] | held[side, k]) & ~group[k]
        for k in range(words):
            todo[JOIN, k] = liked[0, node, k] & liked[1, node, k] & ~group[k]

        # List, in random order, a move for each class nearby: switch its edge to us, or ours to it, or join it.
        total = 0
        for kind in range(3):
            for k in range(words):
                while todo[kind, k]:
                    u = k << 6 | trailing_zeros(todo[kind, k])
                    for j in range(k, words):
                        todo[kind, j] &= ~(reach[0, u, j] & reach[1, u, j])
                    seed = seed * 6364136223846793005 + 1442695040888963407
                    at = (seed >> 33 & 0xFFFFFFF) * (total + 1) >> 28
                    moves[total] = moves[at]
                    moves[at] = u << 2 | kind
                    total += 1
        done += 120 + count * size // 2 + total * (25 + 8 * words)

        for at in range(total):
            u, kind = moves[at] >> 2, moves[at] & 3
            side = kind & 1
            if kind == JOIN:
                for k in range(words):
                    trial[0, k], trial[1, k] = reach[0, u, k] & ~group[k], reach[1, u, k] & ~group[k]
            elif held[side, u >> 6] >> (u & 63) & 1:
                for k in range(words):
                    trial[side, k] = held[side, k] & ~reach[1 - side, u, k]
                    trial[1 - side, k] = held[1 - side, k]
            else:
                for k in range(words):
                    trial[side, k] = (held[side, k] | reach[side, u, k]) & ~group[k]
                    trial[1 - side, k] = held[1 - side, k] & reach[1 - side, u, k]
            change = 0.0
            for side in range(2):
                for k in range(words):
                    after = trial[side, k]
                    word = after ^ held[side, k]
                    while word:
                        bit = trailing_zeros(word)
                        change += gain[side, np.uint64(k << 6 | bit)] * ((after >> bit & 1) * 2 - 1)
                        word &= word - 1
                        done += 2
            seed = seed * 6364136223846793005 + 1442695040888963407
            if change >= -temperature * _ALLOWANCES[seed >> 52 & 4095]:
                for k in range(words):
                    held[0, k], held[1, k] = trial[0, k], trial[1, k]

        for side in range(2):
            for k in range(words):
                word = (held[side, k] ^ reach[side, node, k]) & ~group[k]
                while word:
                    u = k << 6 | trailing_zeros(word)
                    for j in range(members[0] >> 6, (members[count - 1] >> 6) + 1):
                        reach[1 - side, u, j] ^= group[j]
                    word &= word - 1
                    done += 4
                for m in range(count):
                    reach[side, members[m], k] = held[side, k] | group[k]
