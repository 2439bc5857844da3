"""The weights of `en_core_web_sm`, taken from the loaded pipeline, and the pass from word vectors to a parse."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.language import Language

from entailstore.extract.engine.kernels import (
    DEPTH,
    FEATURES,
    HIDDEN,
    LEFT,
    PANEL,
    REDUCE,
    RIGHT,
    ROWS,
    SHIFT,
    WIDE_PANEL,
    WIDTH,
    Floats,
    Ints,
    Weights,
    maxout,
    pack,
    tag_and_parse,
)

ATTRIBUTES = ("NORM", "PREFIX", "SUFFIX", "SHAPE", "SPACY", "IS_SPACE")
"""All that the network sees of a token."""

_MOVES = {"S": SHIFT, "D": REDUCE, "L": LEFT, "R": RIGHT}


class Network:
    """`tags` and `labels` name the numbers that `annotate` returns."""

    def __init__(self, nlp: Language) -> None:
        tok2vec, tagger, parser = (_pipe(nlp, name) for name in ("tok2vec", "tagger", "parser"))
        embed, encode = tok2vec.model.get_ref("embed"), tok2vec.model.get_ref("encode")
        self._tables = _layers(embed, "hashembed")
        self._mix = _pack_maxout(_layers(embed, "maxout")[0])
        self._mix_norm = _norm(_layers(embed, "layernorm")[0])

        classes = [parser.moves.get_class_name(i).partition("-") for i in range(parser.moves.n_moves)]
        unseen = parser.model.attrs["unseen_classes"]
        moves = [-1 if i in unseen else _MOVES.get(move, -1) for i, (move, _, _) in enumerate(classes)]
        self.tags = np.array(tagger.labels, dtype=object)
        self.labels = np.array([*(label for _, _, label in classes), "ROOT"], dtype=object)

        heads = [_layers(parser.model.get_ref("tok2vec"), "linear")[0], _layers(tagger.model, "softmax")[0]]
        lower, upper = parser.model.get_ref("lower"), parser.model.get_ref("upper")
        bias = np.zeros((FEATURES, 2 * HIDDEN), np.float32)
        bias[0] = lower.get_param("b").T.ravel()  # the first feature, the buffer's front, is never absent
        self._encoder = [_pack_maxout(layer) for layer in _layers(encode, "maxout")]
        self._norms = [_norm(layer) for layer in _layers(encode, "layernorm")]
        self._weights = Weights(
            heads=pack(np.vstack([h.get_param("W") for h in heads]), np.hstack([h.get_param("b") for h in heads])),
            tags=len(self.tags),
            lower=pack(lower.get_param("W").transpose(0, 2, 1, 3).reshape(-1, HIDDEN), bias.ravel()),
            absent=lower.get_param("pad")[0].transpose(0, 2, 1).reshape(FEATURES, -1).copy(),
            upper=pack(upper.get_param("W"), upper.get_param("b"), WIDE_PANEL),
            moves=np.array(moves, np.int32),
        )

    def embed(self, attributes: NDArray[np.uint64], out: Floats, rows: Ints) -> None:
        """Put in `out[rows]` the vectors of tokens with these ATTRIBUTES, which depend on no context."""
        hashed = np.hstack([table.predict(attributes[:, i].copy()) for i, table in enumerate(self._tables)])
        starts = np.arange(len(rows), dtype=np.int32) * np.int32(hashed.shape[1])
        maxout(hashed, starts, self._mix, self._mix_norm, out, rows, False)

    def annotate(self, vectors: Floats, tokens: Ints, lengths: Ints) -> Ints:
        """[tag, head or label, token] for sentences of these `lengths`, none 0, whose vectors are `vectors[tokens]`."""
        # As in spaCy, DEPTH rows of zeros stand around each sentence, and go through the layers as tokens do.
        firsts = (np.cumsum(lengths + DEPTH) - lengths).astype(np.int32)
        rows = np.arange(len(tokens), dtype=np.int32) + DEPTH * np.repeat(
            np.arange(1, len(lengths) + 1, dtype=np.int32), lengths
        )
        x = np.zeros((len(tokens) + DEPTH * (len(lengths) + 1), WIDTH), np.float32)
        x[rows] = vectors[tokens]
        y = np.zeros_like(x)
        for layer, matrix in enumerate(self._encoder):
            needed = np.zeros(len(x), bool)
            needed[rows] = True
            for step in range(1, DEPTH - layer):
                needed[firsts - step] = needed[firsts + lengths - 1 + step] = True
            at = np.flatnonzero(needed).astype(np.int32)
            # A token's window is itself between its neighbours, and so already lies in one piece.
            maxout(x, (at - 1) * WIDTH, matrix, self._norms[layer], y, at, True)
            x, y = y, x
        out = np.empty((3, len(tokens)), np.int32)
        inputs, features = (
            np.empty((lengths.max() + ROWS, len(matrix) * PANEL), np.float32)
            for matrix in (self._weights.heads, self._weights.lower)
        )
        tag_and_parse(x, firsts, lengths, self._weights, inputs, features, out)
        return out


def _pipe(nlp: Language, name: str) -> Any:
    return nlp.get_pipe(name)


def _layers(model: Any, name: str) -> list[Any]:
    return [layer for layer in model.walk(order="dfs_pre") if layer.name == name]


def _pack_maxout(layer: Any) -> Floats:
    matrix = layer.get_param("W").transpose(1, 0, 2)
    return pack(matrix.reshape(-1, matrix.shape[2]), layer.get_param("b").T.ravel())


def _norm(layer: Any) -> Floats:
    return np.stack([layer.get_param("G"), layer.get_param("b")])
