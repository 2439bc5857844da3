"""The last, small network, which weighs a pair's features and so calibrates its probability.

It is fitted on graphs that the encoder has not seen. On the encoder's own graphs it would learn to trust it blindly.
"""

import random
from pathlib import Path

import numpy as np
import torch
from augment import augment
from labels import TrainingGraph
from torch import nn
from torch.nn import functional

from entailstore.score.pairs import FEATURES, Evidence
from entailstore.score.stats import CorpusStats

HIDDEN, STEPS, BATCH = 16, 1500, 2048
TYPICAL_SIZE = 30
"""Larger graphs give no more pairs than one of this size."""


def examples(
    model: Path, graphs: list[TrainingGraph], corpora: list[CorpusStats | None]
) -> tuple[np.ndarray, np.ndarray]:
    """Features and labels, once with each of `corpora`."""
    rng, features, labels = random.Random(0), [], []
    for stats in corpora:
        evidence = Evidence(model, stats)
        drawn = [augment(graph, rng, 0.1) for graph in graphs]
        evidence.embed(template.predicate for graph in drawn for template in graph.templates)
        for graph in drawn:
            side, (entails, counted) = evidence.side(graph.templates), graph.targets()
            counted &= np.random.default_rng(0).random(counted.shape) < 2 * TYPICAL_SIZE**2 / counted.size
            features.append(evidence.features(side, side, evidence.encoder.vocabulary.kind(graph.focus))[:, counted].T)
            labels.append(entails[counted])
    return np.concatenate(features), np.concatenate(labels)


def fit_combiner(inputs: np.ndarray, answers: np.ndarray, output: Path) -> None:
    torch.manual_seed(0)
    features, labels = torch.tensor(inputs), torch.tensor(answers).float()
    hidden, top, direct = nn.Linear(len(FEATURES), HIDDEN), nn.Linear(HIDDEN, 1, False), nn.Linear(len(FEATURES), 1)
    with torch.no_grad():
        direct.weight.zero_()
        direct.weight[0, 0] = 3
    groups = [{"params": [*hidden.parameters(), top.weight]}, {"params": direct.parameters(), "weight_decay": 0}]
    optimizer = torch.optim.AdamW(groups, weight_decay=0.3, fused=True)
    for step in range(STEPS):
        chosen = torch.randint(len(labels), (BATCH,))
        logits = top(hidden(features[chosen]).relu()) + direct(features[chosen])
        functional.binary_cross_entropy_with_logits(logits[:, 0], labels[chosen]).backward()
        for group in optimizer.param_groups:
            group["lr"] = 0.01 * (1 - step / STEPS)
        optimizer.step()
        optimizer.zero_grad()
    weights = {"hidden": hidden.weight, "hidden_bias": hidden.bias[:, None], "top": top.weight[0]}
    weights |= {"direct": direct.weight[0], "bias": direct.bias}
    np.savez(output, **{name: tensor.detach().numpy() for name, tensor in weights.items()})
