"""The default pipeline: sentences in, parses out."""

import threading
from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np

from entailstore.assets.spacy_model import fetch_spacy_model
from entailstore.extract.engine.kernels import Ints
from entailstore.extract.engine.network import Network
from entailstore.extract.engine.tokens import Tokens
from entailstore.extract.pipelines import Parse, load_spacy, load_tokenizer

MAX_WORDS = 250_000
"""When this many distinct words are remembered, all are forgotten, so that memory does not grow with the corpus."""

_LIFTED = "||"


class CompiledPipeline:
    """Gives the parses that `SpacyPipeline` gives with `en_core_web_sm`."""

    def __init__(self) -> None:
        self._folder = str(fetch_spacy_model())
        nlp = load_spacy(self._folder)
        self._network = Network(nlp)
        self._tokens = Tokens(nlp, self._network)
        self._is_lifted = np.array([_LIFTED in label for label in self._network.labels])
        self._lock = threading.Lock()

    def parse(self, sentences: Sequence[str]) -> list[Parse]:
        with self._lock:
            self._forget()
            return self._annotate(*self._tokens.split(sentences))

    def parse_words(self, sentences: Sequence[Sequence[str]]) -> list[Parse]:
        with self._lock:
            self._forget()
            return self._annotate(*self._tokens.take(sentences))

    def _forget(self) -> None:
        if self._tokens.size > MAX_WORDS:
            self._tokens = Tokens(load_tokenizer(self._folder), self._network)

    def _annotate(self, numbers: Ints, lengths: Ints) -> list[Parse]:
        if not len(numbers):
            return [Parse([], [], [], []) for _ in lengths]
        rows = self._tokens.rows(numbers)
        tag_numbers, head_numbers, classes = self._network.annotate(self._tokens.vectors, rows, lengths[lengths > 0])
        words, heads = self._tokens.words[numbers >> 1].tolist(), head_numbers.tolist()
        tags, deps = self._network.tags[tag_numbers].tolist(), self._network.labels[classes].tolist()
        bounds = list(accumulate(lengths.tolist(), initial=0))
        parts = [(words[a:b], tags[a:b], deps[a:b], heads[a:b]) for a, b in pairwise(bounds)]
        if len(lifted := np.flatnonzero(self._is_lifted[classes])):
            for token, sentence in zip(lifted.tolist(), np.searchsorted(bounds, lifted, "right") - 1, strict=True):
                _lower(token - bounds[sentence], *parts[sentence][2:])
        return list(map(Parse._make, parts))


def _lower(token: int, deps: list[str], heads: list[int]) -> None:
    """Undo the lifting of a crossing arc: "X||Y" hangs, as X, from the nearest Y below its head (Nivre & Nilsson)."""
    deps[token], _, wanted = deps[token].partition(_LIFTED)
    queue = [heads[token]]
    for parent in queue:
        for child, head in enumerate(heads):
            if head == parent and child not in (parent, token):
                if deps[child] == wanted:
                    heads[token] = child
                    return
                queue.append(child)
