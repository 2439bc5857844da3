"""What the scorer knows of single words: a vector, a frequency, a kind, and WordNet's links between them."""

import re
from enum import IntEnum
from pathlib import Path
from zlib import crc32

import numpy as np

from entailstore.score.parts import nearest_entry
from entailstore.words.grammar import PREPOSITIONS, word_set

WEIGHTS = Path(__file__).with_name("weights")

MEASURES = word_set(
    """score level rate intensity severity frequency duration incidence prevalence risk episode index scale count
    number amount concentration value measure degree size type kind form case"""
)
"""A "pain score" is as unwelcome as pain, so these nouns take the kind of what they measure."""
LESSENINGS = word_set("loss reduction decrease decline relief prevention")
"""Less of a harm, as in "pain reduction", is a good. Less of something neutral, as in "weight loss", is neutral."""

LINKS = ("same main sense", "same sense", "main sense below", "sense just below", "opposite")
"""What each bit of a link says of the first word and the second."""


class Kind(IntEnum):
    """What a focus is. To improve a harm is to reduce it, and to improve a good is not."""

    OTHER = 0
    HARM = 1
    GOOD = 2
    REMEDY = 3
    BODY = 4
    AGENT = 5
    PLACE = 6
    GERM = 7
    THING = 8


def unknown_vector(word: str, size: int) -> np.ndarray:
    """A fixed, arbitrary direction, so that two unknown words don't pass for synonyms."""
    return np.random.default_rng(crc32(word.encode(errors="replace"))).standard_normal(size, np.float32) * 0.7


def look_up(table: np.ndarray, keys: np.ndarray) -> np.ndarray:
    """The byte that each key holds, or 0. The table is sorted rows of `key << 8 | byte`, and ends with a sentinel."""
    wanted = keys << 8
    found = table[table.searchsorted(wanted)] - wanted
    return found * (found >> 8 == 0)


class Vocabulary:
    """Entries are numbered from 1. Entry 0 is the empty word, whose vector is zero."""

    def __init__(self, folder: Path = WEIGHTS) -> None:
        entries = (folder / "words.txt").read_text(encoding="utf-8").splitlines()
        self.index = dict(zip(entries, range(len(entries)), strict=True))
        rows, links = (np.asarray(np.load(folder / name, mmap_mode="r")) for name in ("words.npy", "links.npy"))
        self._values, self._scales, self._kinds = rows["values"], rows["scale"], rows["kind"]
        self.frequencies: np.ndarray = rows["frequency"]
        self._links = links

    def vectors(self, words: list[str]) -> np.ndarray:
        """[n, d], with a mean square of about 1."""
        at = np.array([self.index.get(word, 0) for word in words], int)
        vectors = self._values[at] * self._scales[at, None]
        for position in np.flatnonzero(at == 0):
            if words[position]:
                vectors[position] = unknown_vector(words[position], vectors.shape[1])
        return vectors

    def links(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """The bits of LINKS, for arrays of entry numbers that broadcast."""
        return look_up(self._links, first * len(self.index) + second)

    def kind(self, name: str) -> Kind:
        head = head_word(name)
        if head in LESSENINGS and (lessened := head_word(name.lower().replace(head, " "))):
            kind = self._word_kind(lessened)
            if kind == Kind.HARM:
                return Kind.GOOD
            if kind == Kind.OTHER:
                return Kind.OTHER
        return self._word_kind(head)

    def _word_kind(self, word: str) -> Kind:
        return Kind(self._kinds[self.index.get(nearest_entry(word, self.index), 0)])


def head_word(name: str) -> str:
    """The word that decides a name's kind: "quality" in "quality of life", and "pain" in "level of back pain"."""
    head = ""
    for word in re.findall(r"[^\W\d_]+", name.lower()):
        if word in PREPOSITIONS and head:
            break
        if word not in MEASURES and word not in PREPOSITIONS and len(word) > 1:
            head = word
    return head
