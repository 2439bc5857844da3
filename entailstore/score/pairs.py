"""The evidence about each pair of templates, computed a block at a time by matrix products and table look-ups."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from threading import Lock
from typing import NamedTuple
from zlib import crc32

import numpy as np

from entailstore.model import Template
from entailstore.score.encoder import KEYS, TRAITS, Encoder
from entailstore.score.parts import VERB, Parts, take_apart
from entailstore.score.precedents import Precedents
from entailstore.score.stats import CorpusStats
from entailstore.score.vocabulary import LINKS, Kind
from entailstore.words.predicates import read_predicate

GROUPS = (
    ("forward", "backward"),
    ("topic", "voice"),
    ("same predicate", "same head", "same tail", "same construction", "same preposition", "same slot"),
    ("has all its words", "has only its words"),
    LINKS,
    tuple(f"{link}, reversed" for link in LINKS[2:4]),
    ("premise frequency", "premise has tail"),
    ("hypothesis frequency", "hypothesis has tail"),
    ("lin", "binc", "both seen"),
    ("labels for", "labels for, this kind", "labels against", "labels against, this kind"),
)
FEATURES = tuple(name for group in GROUPS for name in group)
PLANES = [slice(FEATURES.index(group[0]), FEATURES.index(group[-1]) + 1) for group in GROUPS]
PREDICATE, HEAD, TAIL, CONSTRUCTION, PREPOSITION, SLOT, WORDS, PHRASE, IN_CORPUS, LABELLED, NEGATED = range(11)
LINK_BITS = (1 << np.arange(len(LINKS)))[:, None, None]
MAX_KEPT = 40_000
"""How many predicates stay embedded, at 5 kB each."""
BATCH = 512


class Side(NamedTuple):
    """Templates, ready to be compared. Vectors of roles hold the role of X and then that of the focus."""

    has: np.ndarray
    lacks: np.ndarray
    asks: np.ndarray
    offers: np.ndarray
    topic: np.ndarray
    numbers: np.ndarray
    """[n, 4]: voice, word frequency, whether there is a tail, and how well the corpus knows the predicate."""
    codes: np.ndarray
    """[n, 11]: the whole numbers that PREDICATE to NEGATED name."""

    def rows(self, chosen: slice) -> "Side":
        return Side(*(array[chosen] for array in self))


class _Embedded(NamedTuple):
    roles: np.ndarray
    rest: np.ndarray
    codes: np.ndarray


class Evidence:
    """Embeds each wording once, and compares templates."""

    def __init__(self, model: Path, stats: CorpusStats | None) -> None:
        self.encoder, self.precedents, self._stats = Encoder(model), Precedents(model), stats
        self._kept: dict[str, _Embedded] = {}
        self._numbers: dict[str, int] = {}
        self._lock = Lock()

    def embed(self, wordings: Iterable[str]) -> list[_Embedded]:
        wordings = list(wordings)
        with self._lock:
            if not all(map(self._kept.__contains__, wordings)):
                if len(self._kept) > MAX_KEPT:
                    self._kept = {wording: self._kept[wording] for wording in wordings if wording in self._kept}
                new = sorted(set(wordings).difference(self._kept))
                for start in range(0, len(new), BATCH):
                    self._add(new[start : start + BATCH])
            return [self._kept[wording] for wording in wordings]

    def _add(self, wordings: list[str]) -> None:
        vocabulary, readings = self.encoder.vocabulary, [read_predicate(wording) for wording in wordings]
        parts = [take_apart(reading.predicate, vocabulary.index) for reading in readings]
        roles, topic, voice = self.encoder.encode(parts)
        codes = np.array([self._codes(*row) for row in zip(readings, parts, strict=True)])
        seen = np.zeros(len(codes))
        if self._stats and self._stats.predicates:
            seen = np.log1p(self._stats.counts[codes[:, IN_CORPUS]] * (codes[:, IN_CORPUS] >= 0)) / 5
        numbers = [voice, vocabulary.frequencies[codes[:, PHRASE]], [bool(each.tail) for each in parts], seen]
        rest = np.column_stack([topic, *numbers]).astype(np.float32)
        self._kept.update(zip(wordings, map(_Embedded, roles, rest, codes), strict=True))

    def _codes(self, reading: tuple[str, bool, bool], parts: Parts) -> list[int]:
        predicate, swapped, negated = reading
        names = (predicate, parts.head, parts.tail or predicate, parts.marks[0], parts.marks[2])
        return [
            *(self._numbers.setdefault(name, len(self._numbers)) for name in names),
            swapped,
            _word_bits(parts),
            self.encoder.vocabulary.index.get(parts.phrase, 0),
            self._stats.index.get(predicate, -1) if self._stats else -1,
            self.precedents.index.get(predicate, 0),
            negated,
        ]

    def side(self, templates: Sequence[Template]) -> Side:
        """Gather the vectors of one or more templates."""
        embedded = self.embed([template.predicate for template in templates])
        roles, rest, codes = map(np.array, zip(*embedded, strict=True))
        codes[:, SLOT] ^= [template.slot == "object" for template in templates]
        roles = np.where(codes[:, SLOT, None, None], roles[:, ::-1], roles)
        rest[:, -4] *= 1 - 2 * codes[:, SLOT]
        count = len(roles)
        traits = roles[..., :TRAITS].reshape(count, -1)
        asks, offers = roles[..., TRAITS:-KEYS].reshape(count, -1), roles[..., -KEYS:].reshape(count, -1)
        return Side(np.square(traits), np.square(1 - traits), asks, offers, rest[:, :-4], rest[:, -4:], codes)

    def features(self, premises: Side, hypotheses: Side, kind: Kind) -> np.ndarray:
        """[FEATURES, p, h]."""
        p, h, square = premises, hypotheses, premises is hypotheses
        first, second = p.codes.T[:, :, None], h.codes.T[:, None, :]
        out = np.empty((len(FEATURES), len(p.codes), len(h.codes)), np.float32)
        order, (topic, voice), equal, contains, linked, reverse, own, other, corpus, votes = (out[at] for at in PLANES)

        topic[:], voice[:] = p.topic @ h.topic.T, p.numbers[:, :1] * h.numbers[:, 0]
        plain, voiced, bias = self.encoder.weights["likeness"]
        order[0] = self._order(p, h, kind)
        order[1] = order[0].T if square else self._order(h, p, kind).T
        np.arcsinh((order + (topic * (plain + voiced * voice) + bias)) / 4, out=order)

        equal[:] = first[:WORDS] == second[:WORDS]
        shared = first[WORDS] & second[WORDS]
        contains[:] = shared == second[WORDS], shared == first[WORDS]
        links = self.encoder.vocabulary.links(first[PHRASE], second[PHRASE])
        back = links.T if square else self.encoder.vocabulary.links(second[PHRASE], first[PHRASE])
        linked[:], reverse[:] = links & LINK_BITS > 0, back & LINK_BITS[2:4] > 0
        own[:], other[:] = p.numbers.T[1:3, :, None], h.numbers.T[1:3, None, :]
        votes[:] = self.precedents.votes(first[LABELLED], second[LABELLED], (first[SLOT], second[SLOT]), kind)

        corpus[:] = 0
        if self._stats:
            similar = self._stats.lookup(first[IN_CORPUS], second[IN_CORPUS], first[SLOT] ^ second[SLOT])
            corpus[2] = np.minimum(p.numbers[:, 3:], h.numbers[:, 3])
            # In a handful of sentences, two predicates that share one pair of arguments look like perfect synonyms.
            corpus[:2] = 8 * np.sqrt(similar.transpose(2, 0, 1)) * np.minimum(np.square(corpus[2]), 1)
            # Opposites share their arguments too, so the corpus has no say against WordNet or the labels.
            corpus[:2] *= (linked[LINKS.index("opposite")] == 0) & (votes[2] <= votes[0])
        return out

    def _order(self, premises: Side, hypotheses: Side, kind: Kind) -> np.ndarray:
        """A premise pays for each trait of the hypothesis that it lacks, at a price that the kind of focus sets."""
        weights = self.encoder.weights
        missing = (premises.lacks * weights["prices"][kind]) @ hypotheses.has.T
        return (premises.offers * weights["gains"][kind]) @ hypotheses.asks.T - missing


def _word_bits(parts: Parts) -> int:
    """The content words as a Bloom filter, so that one AND tells whether a predicate holds all those of another."""
    bits = 0
    for word in filter(None, (parts.head, parts.tail, parts.middle)):
        digest = crc32(word.removeprefix(VERB).encode(errors="replace"))
        for shift in (0, 8, 16, 24):
            bits |= 1 << (digest >> shift) % 63
    return bits
