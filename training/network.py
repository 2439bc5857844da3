"""The trainable twin of `entailstore.score.encoder`, with the pair score and the loop that fits both."""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
import wordnet_graphs
from augment import augment
from labels import TrainingGraph
from torch import nn
from torch.nn import functional

from entailstore.score.encoder import KEYS, MEMBERS, TRAITS
from entailstore.score.parts import take_apart
from entailstore.score.vocabulary import Kind, Vocabulary

MARK_SIZE = 64
LARGEST_BLOCK = 128
HUBS, HUB_WEIGHT = 10, 6.0


@dataclass(frozen=True)
class Settings:
    epochs: int = 8
    hidden: int = 384
    rate: float = 2e-3
    decay: float = 0.2
    dropout: float = 0.15
    mirrored: float = 0.1
    smoothing: float = 0.0005
    augmented: float = 0.1
    wordnet: float = 0.4
    """WordNet graphs for each labelled one."""
    batch: int = 300
    seed: int = 0


class Block(NamedTuple):
    """A graph, or part of a large one."""

    kind: Kind
    predicates: list[str]
    flipped: torch.Tensor
    entails: torch.Tensor
    weights: torch.Tensor


class Network(nn.Module):
    def __init__(self, vocabulary: Vocabulary, graphs: list[TrainingGraph], settings: Settings) -> None:
        super().__init__()
        self.settings, self.vocabulary, self._inputs = settings, vocabulary, {}
        self._random = np.random.default_rng(settings.seed)  # several times quicker than torch's dropout
        predicates = {template.predicate for graph in graphs for template in graph.templates}
        uses = Counter(mark for predicate in predicates for mark in take_apart(predicate, vocabulary.index).marks)
        self.mark_index = {mark: at for at, mark in enumerate(["", *sorted(mark for mark in uses if uses[mark] > 1)])}
        size, outputs = vocabulary.vectors([""]).shape[1], 2 * (TRAITS + 2 * KEYS) // MEMBERS + 1

        self.marks = nn.Embedding(len(self.mark_index), MARK_SIZE, padding_idx=0)
        self.shares = nn.Linear(4 * size + MARK_SIZE, 4)
        self.hidden = nn.Linear(3 * size + MARK_SIZE, MEMBERS * settings.hidden)
        self.top = nn.Parameter(torch.randn(MEMBERS, settings.hidden, outputs) / (3 * settings.hidden) ** 0.5)
        self.direct = nn.Parameter(torch.randn(MEMBERS, size, outputs) / (3 * size) ** 0.5)
        self.bias = nn.Parameter(torch.zeros(MEMBERS, 1, outputs))
        self.kinds = nn.Parameter(torch.zeros(len(Kind), 2 * (TRAITS + KEYS)))
        self.raw_likeness = nn.Parameter(torch.tensor([1.0, 0.5, 0.5]))
        with torch.no_grad():
            self.shares.weight.zero_()
            self.direct[..., -1] = 0
            self.bias[..., -1] = 1

    def inputs(self, predicate: str) -> tuple[np.ndarray, list[int]]:
        if predicate not in self._inputs:
            parts = take_apart(predicate, self.vocabulary.index)
            marks = [self.mark_index.get(mark, 0) for mark in parts.marks]
            self._inputs[predicate] = self.vocabulary.vectors(list(parts[:4])), marks
        return self._inputs[predicate]

    def forward(self, predicates: list[str]) -> tuple[torch.Tensor, ...]:
        """The shared and the directed halves of the roles, each [members, n, outputs]; topics; and voices."""
        words, marks = (torch.from_numpy(np.array(each)) for each in zip(*map(self.inputs, predicates), strict=True))
        marks = self.marks(marks).sum(1)
        shares = self.shares(torch.cat([words.flatten(1) * 0.2, marks * 0.5], 1)).sigmoid()
        topic = functional.normalize((shares[:, None] @ words)[:, 0], dim=1)
        mixed = self._drop(topic * topic.shape[1] ** 0.5)
        with torch.autocast("cpu", torch.bfloat16):
            hidden = self.hidden(torch.cat([mixed, self._drop(words[:, [0, 2]].flatten(1) / 2), marks], 1)).relu()
            hidden = self._drop(hidden).view(len(mixed), MEMBERS, -1).transpose(0, 1)
            output = (hidden @ self.top + mixed @ self.direct).float() + self.bias
        voice = output[..., -1].mean(0).tanh()
        shared, directed = output[..., :-1].chunk(2, 2)
        return shared, directed * voice[:, None], topic, voice

    def _drop(self, values: torch.Tensor) -> torch.Tensor:
        rate = self.settings.dropout * self.training
        kept = torch.from_numpy(self._random.integers(0, 256, values.shape, np.uint8) >= 256 * rate)
        return values * kept / (1 - rate)

    def pair_weights(self) -> dict[str, torch.Tensor]:
        """What turns the mean of the members' scores into one sum."""
        prices, gains = (2 * (12 * self.kinds).sigmoid()).split([2 * TRAITS, 2 * KEYS], 1)
        return {"prices": prices * 80 / TRAITS, "gains": gains * 0.15 / MEMBERS, "likeness": self.raw_likeness * 3}

    def logits(self, blocks: list[Block]) -> Iterator[torch.Tensor]:
        """[members, n, n] for each block. Their mean is what `Evidence.features` computes."""
        shared, directed, topic, voice = self([predicate for block in blocks for predicate in block.predicates])
        sign = 1 - 2 * torch.cat([block.flipped for block in blocks]).float()[:, None]
        directed = directed * sign
        roles = torch.stack([shared + directed, shared - directed], 2)
        shares = [size // MEMBERS for size in (TRAITS, KEYS, KEYS)]
        traits, asks, offers = (part.flatten(2) for part in roles.split(shares, 3))
        traits, spoken = (2 * traits - 2).sigmoid(), topic * (voice[:, None] * sign)
        weights, sizes = self.pair_weights(), [len(block.predicates) for block in blocks]
        plain, voiced, bias = weights["likeness"]
        scales = torch.cat([-weights["prices"], weights["gains"]], 1).view(len(Kind), -1, MEMBERS).mT * MEMBERS
        left, right = torch.cat([(1 - traits).square(), offers], 2), torch.cat([traits.square(), asks], 2)
        pieces = (left.split(sizes, 1), right.split(sizes, 1), topic.split(sizes), spoken.split(sizes))
        for block, premises, hypotheses, topics, voices in zip(blocks, *pieces, strict=True):
            likeness = plain * (topics @ topics.T) + voiced * (voices @ voices.T) + bias
            yield (premises * scales[block.kind, :, None]) @ hypotheses.mT + likeness

    def blocks(self, graph: TrainingGraph, rng: random.Random) -> Iterator[Block]:
        entails, counted = graph.targets()
        weights = counted * (1.0 + entails + 2 * (entails.T & ~entails))  # direction is the hardest to learn
        for pair in graph.opposites:
            weights[pair] *= 3
        size = len(graph.templates)
        pieces = -(-size // LARGEST_BLOCK)
        # Every part of a large graph keeps its general templates, which most edges lead to.
        hubs = graph.hubs or np.argsort(-entails.sum(axis=0), kind="stable")[:HUBS]
        weights[:, hubs] *= HUB_WEIGHT if graph.hubs else 1
        for _ in range(min(pieces, 2)):
            for piece in np.array_split(rng.sample(range(size), size), pieces):
                part = np.union1d(piece, hubs)
                templates = [graph.templates[position] for position in part]
                # With its slots exchanged, a graph is about an unknown thing at the other end of the predicates.
                mirrored = rng.random() < (0.5 if graph.hubs else self.settings.mirrored)
                kind = rng.choice(list(Kind)) if graph.hubs or not graph.focus or mirrored else None
                yield Block(
                    self.vocabulary.kind(graph.focus) if kind is None else kind,
                    [template.predicate for template in templates],
                    torch.tensor([(template.slot == "object") != mirrored for template in templates]),
                    *(torch.tensor(table[part][:, part], dtype=torch.float32) for table in (entails, weights)),
                )


def batches(network: Network, graphs: list[TrainingGraph], rng: random.Random) -> list[list[Block]]:
    """One pass over the labels, with fresh augmentations and WordNet graphs."""
    settings = network.settings
    graphs = [graph for graph in graphs for _ in range(graph.repeats)]
    drawn = [augment(graph, rng, settings.augmented) if rng.random() < 0.5 else graph for graph in graphs]
    drawn += [wordnet_graphs.draw(rng) for _ in range(int(settings.wordnet * len(graphs)))]
    blocks = [block for graph in drawn for block in network.blocks(graph, rng)]
    rng.shuffle(blocks)
    grouped: list[list[Block]] = [[]]
    for block in blocks:
        if sum(len(each.predicates) for each in grouped[-1]) >= settings.batch:
            grouped.append([])
        grouped[-1].append(block)
    return grouped


def fit(vocabulary: Vocabulary, graphs: list[TrainingGraph], settings: Settings) -> Network:
    torch.manual_seed(settings.seed)
    rng, network = random.Random(settings.seed), Network(vocabulary, graphs, settings)
    optimizer = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.98), weight_decay=settings.decay, fused=True)
    for epoch in range(settings.epochs):
        steps = batches(network, graphs, rng)
        for step, blocks in enumerate(steps, 1):
            done = (epoch + step / len(steps)) / settings.epochs
            loss = torch.zeros(())
            for logits, block in zip(network.logits(blocks), blocks, strict=True):
                targets = block.entails * (1 - 11 * settings.smoothing) + settings.smoothing
                losses = functional.binary_cross_entropy_with_logits(
                    logits, targets.expand_as(logits), block.weights, reduction="sum"
                )
                loss = loss + losses / max(len(targets), 20)
            (loss / settings.batch / MEMBERS).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
            optimizer.param_groups[0]["lr"] = settings.rate * min(done / 0.06, 1.02 - done)
            optimizer.step()
            optimizer.zero_grad()
    return network.eval()
