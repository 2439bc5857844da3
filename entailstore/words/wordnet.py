"""Look-ups in WordNet 3.1. Lemmas are lower case and uninflected, with spaces between words ("bring on")."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cache, lru_cache
from math import log
from typing import Literal, NamedTuple

from entailstore.words.lexicon import select

Pos = Literal["n", "v", "a", "r"]
Relation = Literal[
    "hypernym", "hyponym", "instance_of", "antonym", "entailment", "cause", "derivation", "similar", "also",
    "verb_group", "pertainym", "attribute", "holonym", "meronym",
]  # fmt: skip

SYMBOLS: dict[str, Relation] = {
    "@": "hypernym", "~": "hyponym", "@i": "instance_of", "!": "antonym", "*": "entailment", ">": "cause",
    "+": "derivation", "&": "similar", "^": "also", "$": "verb_group", "\\": "pertainym", "=": "attribute",
    "#p": "holonym", "#m": "holonym", "#s": "holonym", "%p": "meronym", "%m": "meronym", "%s": "meronym",
}  # fmt: skip
BODY, PERSON = 8, 18
"""The `category` of parts of the body, and of people."""
CACHE_SIZE = 1 << 16


class Pointer(NamedTuple):
    """A link to a synset. Word numbers count from 1; 0 means that the link joins the whole synsets."""

    relation: Relation
    target: str
    source_word: int
    target_word: int


@dataclass(frozen=True, slots=True)
class Synset:
    """One sense, with the words that share it. `id` is the part of speech and the offset: "n14383588"."""

    id: str
    lemmas: tuple[str, ...] = field(compare=False)
    gloss: str = field(compare=False, repr=False)
    category: int = field(compare=False, repr=False)
    """The number of its lexicographer file, such as 26 for states or 30 for verbs of change."""
    proper: frozenset[str] = field(compare=False, repr=False)
    """Those of `lemmas` that are written with a capital."""
    pointers: tuple[Pointer, ...] = field(compare=False, repr=False)

    @property
    def pos(self) -> str:
        return self.id[0]

    def related(self, *relations: Relation) -> tuple["Synset", ...]:
        """The synsets that are one such link away."""
        targets = dict.fromkeys(pointer.target for pointer in self.pointers if pointer.relation in relations)
        return tuple(map(synset, targets))

    def ancestors(self) -> dict["Synset", int]:
        """This synset (0) and all above it, with the fewest steps to each."""
        steps, queue = {self: 0}, [self]
        for current in queue:
            for parent in current.related("hypernym", "instance_of"):
                if parent not in steps:
                    steps[parent] = steps[current] + 1
                    queue.append(parent)
        return steps

    @property
    def depth(self) -> int:
        """Steps to the farthest ancestor; 0 for a root."""
        return max(self.ancestors().values())


@lru_cache(CACHE_SIZE)
def synset(synset_id: str) -> Synset:
    """The synset with this id."""
    [(line,)] = select("SELECT line FROM synsets WHERE id = ?", synset_id)
    head, _, gloss = line.partition("|")
    fields = head.split()
    end = 4 + 2 * int(fields[3], 16)
    words = [word.partition("(")[0].replace("_", " ") for word in fields[4:end:2]]
    links = (fields[start : start + 4] for start in range(end + 1, end + 1 + 4 * int(fields[end]), 4))
    pointers = tuple(
        Pointer(SYMBOLS[symbol], pos.replace("s", "a") + offset, int(ends[:2], 16), int(ends[2:], 16))
        for symbol, offset, pos, ends in links
        if symbol in SYMBOLS
    )
    proper = frozenset(word.lower() for word in words if word != word.lower())
    return Synset(synset_id, tuple(word.lower() for word in words), gloss.strip(), int(fields[1]), proper, pointers)


@lru_cache(CACHE_SIZE)
def _senses(lemma: str) -> tuple[tuple[str, str, int], ...]:
    return tuple(select("SELECT pos, synset, count FROM senses WHERE lemma = ? ORDER BY pos, rank", lemma))


def has(lemma: str, pos: Pos | None = None) -> bool:
    """Whether WordNet lists the lemma."""
    return any(pos in (None, kind) for kind, _, _ in _senses(lemma))


def synsets(lemma: str, pos: Pos | None = None) -> tuple[Synset, ...]:
    """The lemma's senses, commonest first within each part of speech."""
    return tuple(synset(key) for kind, key, _ in _senses(lemma) if pos in (None, kind))


def tag_counts(lemma: str, pos: Pos | None = None) -> tuple[int, ...]:
    """How often each of `synsets(lemma, pos)` was seen, for this lemma, in WordNet's sense-tagged corpus."""
    return tuple(count for kind, _, count in _senses(lemma) if pos in (None, kind))


def irregular_bases(form: str, pos: Pos) -> list[str]:
    """The lemmas of which `form` is an irregular inflection: "children" gives ["child"]."""
    return [base for (base,) in select("SELECT base FROM irregular WHERE form = ? AND pos = ?", form, pos)]


def irregular_forms(lemma: str, pos: Pos) -> list[str]:
    """The lemma's irregular inflections: "take" gives ["taken", "took"]."""
    return sorted(form for (form,) in select("SELECT form FROM irregular WHERE base = ? AND pos = ?", lemma, pos))


@lru_cache(CACHE_SIZE)
def related(lemma: str, pos: Pos | None, relation: Relation, senses: int | None = None) -> frozenset[str]:
    """Lemmas one link away from the lemma's first `senses` senses (by default, all)."""
    found: set[str] = set()
    for sense in synsets(lemma, pos)[:senses]:
        for kind, target, source_word, target_word in sense.pointers:
            if kind == relation and not source_word:
                found.update(synset(target).lemmas)
            elif kind == relation and sense.lemmas[source_word - 1] == lemma:
                found.add(synset(target).lemmas[target_word - 1])
    return frozenset(found)


def synonyms(lemma: str, pos: Pos | None = None, senses: int | None = None) -> frozenset[str]:
    """Other lemmas that share a sense."""
    return frozenset(word for sense in synsets(lemma, pos)[:senses] for word in sense.lemmas) - {lemma}


def antonyms(lemma: str, pos: Pos | None = None, senses: int | None = None) -> frozenset[str]:
    """Every lemma of the opposite senses. `related(lemma, pos, "antonym")` gives only the direct pairs."""
    opposites = (other for sense in synsets(lemma, pos)[:senses] for other in sense.related("antonym"))
    return frozenset(word for other in opposites for word in other.lemmas) - {lemma}


def hypernyms(lemma: str, pos: Pos | None = None, senses: int | None = None) -> dict[str, int]:
    """More general lemmas at any height, each with the fewest steps to it (1 or more)."""
    found: dict[str, int] = {}
    for sense in synsets(lemma, pos)[:senses]:
        for ancestor, steps in sense.ancestors().items():
            for word in ancestor.lemmas if steps else ():
                found[word] = min(steps, found.get(word, steps))
    return found


def cohyponyms(lemma: str, pos: Pos | None = None, senses: int | None = None) -> frozenset[str]:
    """Lemmas with the same direct hypernym, synonyms left out."""
    parents = (parent for sense in synsets(lemma, pos)[:senses] for parent in sense.related("hypernym"))
    siblings = frozenset(word for parent in parents for child in parent.related("hyponym") for word in child.lemmas)
    return siblings - synonyms(lemma, pos) - {lemma}


def information_content(sense: Synset) -> float:
    """Resnik's -log P(sense or any below it), from tag counts plus one. The first call for nouns takes a second."""
    counts, total = _subtree_counts(sense.pos)
    return log(total / max(counts[sense.id], 1))


@cache
def _subtree_counts(pos: str) -> tuple[Counter[str], int]:
    own = dict(select("SELECT synset, sum(count) + 1 FROM senses WHERE pos = ? AND count > 0 GROUP BY synset", pos))
    counts: Counter[str] = Counter()
    for key, count in own.items():
        counts.update({ancestor.id: count for ancestor in synset(key).ancestors()})
    return counts, sum(own.values())
