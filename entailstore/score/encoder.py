"""Predicates to vectors: a fine-tuned MiniLM, run in NumPy.

A predicate has two or three word pieces, so [CLS] and [SEP] would be half the work. They are replaced by two learned
keys and values in each layer, and predicates of equal length run together, with no padding. Weights are stored in
8 bits but applied in float32: 8-bit arithmetic would make a predicate's vector depend on the rest of its batch.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from tokenizers import Tokenizer

WEIGHTS = Path(__file__).with_name("weights")
MAX_PIECES = 12
UNKNOWN_PIECE = 100
HEADS = 12
BATCH_PIECES = 384


class WordPieces:
    """Splits text into the numbered pieces of the encoder's vocabulary."""

    def __init__(self, folder: Path = WEIGHTS) -> None:
        tokenizer: Any = Tokenizer.from_file(str(folder / "tokenizer.json"))
        # tokenizers 1.0 added the compile step, but transformers, in the nli extra, installs an earlier version.
        self._encode = (tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer).encode

    def __call__(self, text: str) -> list[int]:
        return self._encode(text).ids[:MAX_PIECES] or [UNKNOWN_PIECE]


class Encoder:
    def __init__(self, folder: Path = WEIGHTS) -> None:
        self._folder = folder
        self._split = WordPieces(folder)
        self._pieces = np.asarray(np.load(folder / "pieces.npy", mmap_mode="r"))

    @cached_property
    def _weights(self) -> dict[str, np.ndarray]:
        with np.load(self._folder / "encoder.npz") as stored:
            return {name: stored[name].astype(np.float32) for name in stored}

    def encode(self, predicates: Sequence[str]) -> np.ndarray:
        """[n, 2, d]: what each predicate says of its subject, and of its object."""
        pieces = [self._split(predicate) for predicate in predicates]
        by_length = defaultdict(list)
        for position, each in enumerate(pieces):
            by_length[len(each)].append(position)
        vectors = np.empty((len(pieces), 2, len(self._weights["direct.bias"]) // 2), np.float32)
        for length, positions in by_length.items():
            step = BATCH_PIECES // length
            for start in range(0, len(positions), step):
                batch = positions[start : start + step]
                vectors[batch] = self._forward(np.array([pieces[position] for position in batch]))
        return vectors

    def _embed(self, pieces: np.ndarray) -> np.ndarray:
        rows = self._pieces[pieces]
        return rows["values"] * rows["scale"][..., None]

    def _forward(self, pieces: np.ndarray) -> np.ndarray:
        count, length = pieces.shape
        states = self._embed(pieces) + self._weights["positions"][:length]
        states = self._norm("norm", states.reshape(count * length, -1))
        for layer in (name.removesuffix("prefix") for name in self._weights if name.endswith("prefix")):
            mixed = _attend(self._linear(layer + "qkv", states), self._weights[layer + "prefix"], count)
            states = self._norm(layer + "norm1", states + self._linear(layer + "out", mixed))
            hidden = _gelu(self._linear(layer + "up", states))
            states = self._norm(layer + "norm2", states + self._linear(layer + "down", hidden))
        pooled = states.reshape(count, length, -1).mean(axis=1)
        output = self._linear("top", _gelu(self._linear("hidden", pooled))) + self._linear("direct", pooled)
        # The last output is the voice: its sign exchanges the two roles, as between "cause" and "result from".
        shared, directed = np.split(output[:, :-1], 2, axis=1)
        directed = directed * np.tanh(output[:, -1:])
        return np.stack([shared + directed, shared - directed], axis=1)

    def _linear(self, name: str, states: np.ndarray) -> np.ndarray:
        output = states @ self._weights[name + ".weight"].T
        output *= self._weights[name + ".scale"]
        output += self._weights[name + ".bias"]
        return output

    def _norm(self, name: str, states: np.ndarray) -> np.ndarray:
        states -= states.mean(axis=1, keepdims=True)
        states /= np.sqrt(np.vecdot(states, states) / states.shape[1] + 1e-12)[:, None]
        return states * self._weights[name + ".weight"] + self._weights[name + ".bias"]


def _attend(qkv: np.ndarray, prefix: np.ndarray, count: int) -> np.ndarray:
    """Self-attention, in which every piece also sees `prefix`, [2 (keys, values), heads, 2, d]."""
    queries, keys, values = qkv.reshape(count, -1, 3, HEADS, prefix.shape[-1]).transpose(2, 0, 3, 1, 4)
    scores = np.concatenate([queries @ prefix[0].mT, queries @ keys.mT], axis=-1) * prefix.shape[-1] ** -0.5
    shares = np.exp(scores - scores.max(axis=-1, keepdims=True))
    shares /= shares.sum(axis=-1, keepdims=True)
    mixed = shares[..., :2] @ prefix[1] + shares[..., 2:] @ values
    return mixed.transpose(0, 2, 1, 3).reshape(len(qkv), -1)


def _gelu(states: np.ndarray) -> np.ndarray:
    """The tanh form of GELU, overwriting as it goes: this is the widest array of a pass."""
    gate = np.square(states)
    gate *= 0.0356774
    gate += 0.7978846
    gate *= states
    np.tanh(gate, out=gate)
    gate += 1
    gate *= states
    gate *= 0.5
    return gate
