"""Predicates to vectors, by a small network over word vectors. `training/network.py` is its trainable twin."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from entailstore.score.parts import Parts
from entailstore.score.vocabulary import WEIGHTS, Vocabulary

MEMBERS = 3
"""The network is an ensemble of this many, each with an equal share of the traits and keys."""
TRAITS, KEYS = 288, 72
"""Each argument of a predicate gets this many traits, and twice this many numbers for a free bilinear term."""


class Encoding(NamedTuple):
    roles: np.ndarray
    """[n, 2, TRAITS + 2 * KEYS]: what each predicate says of its subject, and of its object."""
    topic: np.ndarray
    """[n, d], of unit length: what the predicate is about, whichever way round."""
    voice: np.ndarray
    """[n], from -1 to 1: "cause" and "result from" have opposite signs."""


class Encoder:
    def __init__(self, folder: Path = WEIGHTS) -> None:
        self.vocabulary = Vocabulary(folder)
        with np.load(folder / "network.npz") as stored:
            self.marks = {mark: position for position, mark in enumerate(stored["mark_names"].tolist())}
            self.weights = {name: stored[name].astype(np.float32) for name in stored if name != "mark_names"}

    def encode(self, parts: Sequence[Parts]) -> Encoding:
        count = len(parts)
        words = self.vocabulary.vectors([word for each in parts for word in each[:4]]).reshape(count, 4, -1)
        marks = self.weights["marks.weight"][[[self.marks.get(mark, 0) for mark in each.marks] for each in parts]]
        marks = marks.sum(axis=1)

        shares = sigmoid(self._linear("shares", np.hstack([words.reshape(count, -1) * 0.2, marks * 0.5])))
        topic = (words * shares[..., None]).sum(axis=1)
        topic /= np.maximum(np.linalg.norm(topic, axis=1, keepdims=True), 1e-6)
        mixed = topic * topic.shape[1] ** 0.5
        inputs = np.hstack([mixed, words[:, 0] / 2, words[:, 2] / 2, marks])
        hidden = np.maximum(self._linear("hidden", inputs), 0).reshape(count, MEMBERS, -1).swapaxes(0, 1)
        output = hidden @ self.weights["top"] + mixed @ self.weights["direct"] + self.weights["bias"]

        voice = np.tanh(output[..., -1].mean(axis=0))
        # [members, n, (shared, directed), outputs] to two of [n, outputs], with the members interleaved
        shared, directed = output[..., :-1].reshape(MEMBERS, count, 2, -1).transpose(2, 1, 3, 0).reshape(2, count, -1)
        directed = directed * voice[:, None]
        roles = np.stack([shared + directed, shared - directed], axis=1)
        roles[..., :TRAITS] = sigmoid(2 * roles[..., :TRAITS] - 2)
        return Encoding(roles, topic, voice)

    def _linear(self, name: str, inputs: np.ndarray) -> np.ndarray:
        return inputs @ self.weights[name + ".weight"].T + self.weights[name + ".bias"]


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(0.5 * logits)
