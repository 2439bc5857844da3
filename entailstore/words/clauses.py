"""The ways to split a short statement into subject, predicate and object, without a parser."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from entailstore.words import wordnet
from entailstore.words.grammar import (
    ARTICLES,
    AUXILIARIES,
    BE,
    DO,
    HAVE,
    MODALS,
    NEGATIONS,
    PARTICLES,
    PREPOSITIONS,
    word_set,
)
from entailstore.words.lemmas import is_adjective, is_participle, is_verb, noun_lemma, verb_lemma
from entailstore.words.predicates import INFINITIVES, count_lead_in, is_adverb

GAP = "\n"
"""Stands for what is asked. No word of a question can be it."""

LIGHT_NOUNS = word_set(
    """risk chance likelihood odds probability incidence rate frequency severity effect impact influence role need"""
)
COMPARATIVES = word_set("higher lower better worse")
LINKS = PREPOSITIONS | PARTICLES
NOUN_AUXILIARIES = word_set("being having may will can")
NO_EDGE = (AUXILIARIES - NOUN_AUXILIARIES) | NEGATIONS | PREPOSITIONS | {"and", "or"}
LONGEST_COMPLEMENT = 6
IMPOSSIBLE = math.inf


class Clause(NamedTuple):
    """One split, as typed. `cost` is near 0 for a natural one, and over 3 for a long shot."""

    cost: float
    subject: str
    wording: str
    object: str


def clauses(words: list[str]) -> Iterator[Clause]:
    """Every split that has a possible verb between two possible arguments. An argument may be GAP."""
    lower = [word.lower() for word in words]
    for start in (1,) if words[0] == GAP else range(1, len(words) - 1):
        for end in (len(words) - 1,) if words[-1] == GAP else range(start + 1, len(words)):
            if start < end:
                cost = _argument_cost(lower[:start]) + _wording_cost(lower[start:end]) + _argument_cost(lower[end:])
                cost += lower[end - 1] == "to" and end < len(words) - 1 and verb_cost(lower[end]) < 1
                if cost < IMPOSSIBLE:
                    yield Clause(cost, *(" ".join(part) for part in (words[:start], words[start:end], words[end:])))


def verb_cost(word: str) -> float:
    """From 0 for a word that can only be a verb, through 2 for one that is mostly a noun, to 4 for a non-verb."""
    if word in LINKS or word in ARTICLES or not word.replace("-", "").isalpha():
        return IMPOSSIBLE
    if not is_verb(word):
        if wordnet.has(noun_lemma(word)) or wordnet.has(word):
            return 4
        return 1.5 if verb_lemma(word) != word else 2
    as_verb = sum(wordnet.tag_counts(verb_lemma(word), "v")) + 1
    as_other = sum(wordnet.tag_counts(noun_lemma(word), "n")) + wordnet.has(noun_lemma(word), "n")
    return 2 * as_other / (as_verb + as_other)


def _argument_cost(words: list[str]) -> float:
    if words == [GAP]:
        return 0
    if GAP in words or words[0] in NO_EDGE or words[-1] in NO_EDGE or words[-1] == "the":
        return IMPOSSIBLE
    if any(word in AUXILIARIES - NOUN_AUXILIARIES for word in words):
        return IMPOSSIBLE
    cost = 3.0 * sum(word in MODALS or word in NEGATIONS for word in words)
    cost += sum(word in ARTICLES and before not in PREPOSITIONS for before, word in pairwise(words))
    cost += 0.3 * sum(word in PREPOSITIONS for word in words) + 1.5 * (words[0] in PARTICLES - {"back"})
    cost += 2 * (is_adverb(words[0]) or is_adverb(words[-1]))
    cost += 1.5 * (verb_cost(words[-1]) == 0 and not wordnet.has(words[-1], "n") and not words[-1].endswith("ing"))
    return cost - 0.3 * (len(words) > 1 and wordnet.has(" ".join([*words[:-1], noun_lemma(words[-1])]), "n"))


def _wording_cost(typed: list[str]) -> float:
    words = [word for word in typed if word not in NEGATIONS and word != "longer" and not is_adverb(word)]
    if not words or typed[-1] in ARTICLES or GAP in words:
        return IMPOSSIBLE
    start, copula = count_lead_in(words)
    verb, *rest = words[start:]
    if verb in BE:
        return 1.2
    if (
        verb in MODALS
        or (verb in DO and not start)
        or len(rest) > LONGEST_COMPLEMENT
        or any(word in AUXILIARIES for word in rest)
    ):
        return IMPOSSIBLE
    if not copula:
        cost = verb_cost(verb) + 0.8 * (verb in HAVE) + 1.5 * verb.endswith("ing")
        if start and words[start - 1] in DO | MODALS and verb != verb_lemma(verb) and verb not in INFINITIVES:
            cost += 2  # "does ginger treats ..."
        return cost - 0.5 * (start > 0) + _complement_cost(verb_lemma(verb), rest)
    if is_verb(verb) and (is_participle(verb) or verb.endswith("ing")) and verb != verb_lemma(verb):
        alone = 0.0 if rest else 0.9 + 0.4 * _is_mostly_noun(verb) if verb.endswith("ing") else 1.4
        return alone - 0.3 + _complement_cost(verb_lemma(verb), rest)
    if not rest:
        return 1 if verb in PREPOSITIONS else IMPOSSIBLE
    if rest[-1] not in LINKS:
        return IMPOSSIBLE
    plain = verb in ARTICLES or is_participle(verb) or (is_adjective(verb) and not _is_mostly_noun(verb))
    return 0.3 + 0.4 * (not plain) + 0.1 * len(rest) + sum(word in PREPOSITIONS for word in rest[:-1])


def _complement_cost(verb: str, words: list[str]) -> float:
    """The cost of the words between a verb and its object."""
    if not words:
        return 0
    if words[-1] in COMPARATIVES and [verb, *words][-2] in ("have", "with", "to"):
        return 0.1  # extraction keeps direction in the predicate: "be associated with lower"
    if words[-1] not in LINKS:
        return IMPOSSIBLE
    if words in (["of"], ["for"]) and (verb in LIGHT_NOUNS or (words == ["of"] and verb_cost(verb) > 0.5)):
        return 1.5  # "risk of" is a noun's, where "consist of" is a verb's
    if all(word in LINKS for word in words):
        return -0.2 if words[-1] in PREPOSITIONS or wordnet.has(f"{verb} {words[0]}", "v") else 0.3
    if noun_lemma(words[-2]) in LIGHT_NOUNS or (wordnet.has(f"{verb} {words[0]}", "v") and len(words) == 2):
        return -0.2 + 0.05 * len(words)
    return 1 + 0.3 * len(words)


def _is_mostly_noun(word: str) -> bool:
    return sum(wordnet.tag_counts(word, "n")) > sum(wordnet.tag_counts(word, "a")) + 1
