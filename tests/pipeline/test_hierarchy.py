"""Whatever the scores, a hierarchy places every template and is transitive."""

import random

import numpy as np
import pytest

from entailstore.pipeline import hierarchy
from entailstore.pipeline.methods import make_method


class Noise:
    """A scorer of seeded random numbers."""

    def __init__(self, seed):
        self.seed = seed

    def matrix(self, premises, hypotheses):
        return np.array(
            [
                [1 if p == h else random.Random(f"{self.seed}{p}{h}").random() ** 1.5 for h in hypotheses]
                for p in premises
            ],
            np.float32,
        )


@pytest.mark.parametrize("seed", range(20))
def test_a_hierarchy_is_a_closed_partial_order(seed, monkeypatch):
    monkeypatch.setattr(hierarchy, "CORE_SIZE", 6)
    rng = random.Random(seed)
    supports = {(f"verb{n}", rng.choice(["subject", "object"])): rng.randint(1, 4) for n in range(rng.randint(3, 25))}
    a, b, c = rng.sample(sorted(supports), 3)
    ruled, method = {(a, b): True, (c, a): False}, make_method("default", Noise(seed))
    built = hierarchy.build_hierarchy("gout", supports, [c], method, ruled)

    assert supports.keys() <= built.means.keys()
    edges = set(built.entails)
    two_steps = {(low, high) for low, middle in edges for other, high in edges if other == middle}
    assert two_steps <= edges
    assert all(low != high for low, high in edges)
    assert {edge for edge, (_, direct) in built.entails.items() if direct} == edges - two_steps
    for (premise, hypothesis), accepted in ruled.items():
        low, high = built.means[premise][0], built.means[hypothesis][0]
        assert (low == high or (low, high) in edges) == accepted
    assert hierarchy.build_hierarchy("gout", dict(reversed(supports.items())), [c], method, ruled) == built
