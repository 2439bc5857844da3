"""A predicate taken apart into the entries that the encoder has vectors for."""

from collections.abc import Container
from typing import NamedTuple

from entailstore.words.grammar import ARTICLES, PARTICLES, PREPOSITIONS
from entailstore.words.lemmas import is_participle, noun_lemma, verb_lemma

VERB = "to "
"""Marks the vocabulary's verbs: "to cause" has one vector and the noun "cause" another."""
SMALL_WORDS = PREPOSITIONS | PARTICLES


class Parts(NamedTuple):
    """The parts of "be given high dose of": "to give", "to give", "dose", "high", and how they are joined."""

    head: str
    phrase: str
    """The head with the words that make an idiom of it ("to bring on"), or else the head again."""
    tail: str
    """The last content word after the head, if any."""
    middle: str
    """The content word before the tail, if any."""
    marks: tuple[str, str, str, str]
    """The construction, alone and with the last preposition; that preposition; and the one before it."""


def take_apart(predicate: str, vocabulary: Container[str]) -> Parts:
    """Split a canonical predicate."""
    first, *rest = predicate.split() or [""]
    form, lemma = "active", first
    if first == "be" and (content := [word for word in rest if word not in ARTICLES]):
        form = "noun" if rest[0] in ARTICLES else "adjective"
        lemma, *rest = content
        if lemma in SMALL_WORDS:
            form, lemma, rest = "active", "be", content
        elif form == "adjective" and is_participle(lemma) and VERB + verb_lemma(lemma) in vocabulary:
            form, lemma = "passive", verb_lemma(lemma)
    head = VERB + lemma if form in ("active", "passive") else lemma
    idioms = (" ".join([head, *rest[:size]]) for size in (2, 1))
    phrase = next((idiom for idiom in idioms if idiom in vocabulary), head)

    words = [
        VERB + word if previous == "to" and VERB + word in vocabulary else nearest_entry(word, vocabulary)
        for previous, word in zip(["", *rest], rest, strict=False)
        if word not in SMALL_WORDS and word not in ARTICLES
    ]
    middle, tail = ["", "", *words][-2:]
    if form == "noun" and rest and rest[0] not in SMALL_WORDS:  # "be a risk factor for" is about a factor
        head, phrase, tail = tail, tail, head
    last = rest[-1] if rest and rest[-1] in SMALL_WORDS else "-"
    inner = next((word for word in (rest if last == "-" else rest[:-1]) if word in SMALL_WORDS), "-")
    form += "+" * bool(tail)
    return Parts(
        nearest_entry(head, vocabulary), phrase, tail, middle, (form, f"{form} {last}", f"last {last}", f"in {inner}")
    )


def nearest_entry(word: str, vocabulary: Container[str]) -> str:
    """The vocabulary's nearest form of the word: another part of speech, its lemma, or without hyphens."""
    if word in vocabulary:
        return word
    bare = word.removeprefix(VERB)
    forms = (bare, noun_lemma(bare), VERB + verb_lemma(bare), word.replace("-", ""))
    return next((form for form in forms if form in vocabulary), word)
