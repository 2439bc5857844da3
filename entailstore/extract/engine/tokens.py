"""Sentences to token numbers and vectors, asking spaCy about each distinct word only once."""

from array import array
from collections.abc import Callable, Sequence
from itertools import chain

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from entailstore.extract.engine.kernels import WIDTH, Ints
from entailstore.extract.engine.network import ATTRIBUTES, Network

_SPACY, _IS_SPACE = ATTRIBUTES.index("SPACY"), ATTRIBUTES.index("IS_SPACE")
_FIRST_CAPACITY = 1 << 12


class Tokens:
    """Numbers each kind of token. A number's last bit says whether a space follows, which the network sees too."""

    def __init__(self, nlp: Language, network: Network) -> None:
        self._nlp, self._network = nlp, network
        self._chunks: dict[str, bytes] = {}
        self._given: dict[str, bytes] = {}
        self._kinds: dict[tuple[int, int], int] = {}
        self.words = np.empty(_FIRST_CAPACITY, object)
        """By number, halved."""
        self._attributes = np.empty((_FIRST_CAPACITY, len(ATTRIBUTES)), np.uint64)
        self._rows = np.zeros(2 * _FIRST_CAPACITY, np.int32)
        self.vectors = np.empty((_FIRST_CAPACITY, WIDTH), np.float32)
        self._filled = 1  # row 0 means "no vector yet"
        self.size = 0
        """How many words are remembered, where a long one counts as several."""

    def split(self, sentences: Sequence[str]) -> tuple[Ints, Ints]:
        """All the token numbers, and each sentence's length. spaCy splits each run between spaces on its own."""
        chunks = [sentence.split() for sentence in sentences]
        numbers, lengths = self._numbers(chunks, self._chunks, lambda new: self._nlp.make_doc("\n".join(new) + "\n"))
        numbers[np.cumsum(lengths)[lengths > 0] - 1] &= ~1
        return numbers, lengths

    def take(self, sentences: Sequence[Sequence[str]]) -> tuple[Ints, Ints]:
        """As `split`, for sentences that are split already."""

        def as_doc(new: list[str]) -> Doc:
            return Doc(self._nlp.vocab, words=[part for word in new for part in (word.strip() or "_", "\n")])

        return self._numbers(sentences, self._given, as_doc)

    def rows(self, numbers: Ints) -> Ints:
        """Where in `vectors` these tokens' are."""
        new = np.unique(numbers[self._rows[numbers] == 0])
        if len(new):
            rows = np.arange(self._filled, self._filled + len(new), dtype=np.int32)
            self._filled += len(new)
            self.vectors = _grown(self.vectors, self._filled)
            attributes = self._attributes[new >> 1]
            attributes[:, _SPACY] = new & 1
            self._network.embed(attributes, self.vectors, rows)
            self._rows[new] = rows
        return self._rows[numbers]

    def _numbers(
        self, sentences: Sequence[Sequence[str]], known: dict[str, bytes], as_doc: Callable[[list[str]], Doc]
    ) -> tuple[Ints, Ints]:
        if new := list(set(chain.from_iterable(sentences)).difference(known)):
            known.update(zip(new, self._learn(as_doc(new)), strict=True))
            self.size += len(new) + sum(map(len, new)) // 20
        packed = [b"".join(map(known.__getitem__, chunks)) for chunks in sentences]
        lengths = np.array([len(numbers) // 4 for numbers in packed], np.int32)
        return np.frombuffer(bytearray().join(packed), np.int32), lengths

    def _learn(self, doc: Doc) -> list[bytes]:
        """The token numbers of each line."""
        table = doc.to_array([*ATTRIBUTES, "ORTH"])
        room = len(self._kinds) + len(table)
        self.words, self._attributes = _grown(self.words, room), _grown(self._attributes, room)
        self._rows = _grown(self._rows, 2 * room)
        kinds, strings = self._kinds, doc.vocab.strings
        lines, line = [], array("i")
        for i, (orth, norm, is_space) in enumerate(table[:, [-1, 0, _IS_SPACE]].tolist()):
            if is_space:
                line[-1] |= 1
                lines.append(line.tobytes())
                line = array("i")
                continue
            if (kind := kinds.get((orth, norm))) is None:
                kind = kinds[orth, norm] = len(kinds)
                self.words[kind], self._attributes[kind] = strings[orth], table[i, :-1]
            line.append(2 * kind)
        return lines


def _grown(table: np.ndarray, rows: int) -> np.ndarray:
    if rows <= len(table):
        return table
    larger = np.zeros((2 * rows, *table.shape[1:]), table.dtype)
    larger[: len(table)] = table
    return larger
