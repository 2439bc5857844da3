"""One wording for each predicate, whatever its tense, voice, auxiliaries and adverbs."""

import re
from functools import lru_cache
from typing import NamedTuple

from entailstore.model import IS_A
from entailstore.words import wordnet
from entailstore.words.grammar import (
    ARTICLES,
    BE,
    DO,
    HAVE,
    MODALS,
    NEGATIONS,
    PARTICLES,
    PREPOSITIONS,
    word_set,
)
from entailstore.words.lemmas import (
    CACHE_SIZE,
    is_adjective,
    is_participle,
    is_verb,
    noun_lemma,
    past_participle,
    verb_lemma,
)
from entailstore.words.names import plain_text

ADVERBS = word_set(
    """also often sometimes always still even just only very most best then thus already perhaps maybe ever again
    too quite now however therefore indeed likely seldom"""
)
# "Appears to reduce" and "has been shown to reduce" say "reduce".
RAISING_VERBS = word_set("appear seem tend help serve continue prove fail")
RAISING_COMPLEMENTS = word_set(
    """shown found known thought believed reported said considered used proven proved demonstrated suggested
    observed expected supposed able unable going"""
)
DENIALS = word_set("fail unable")
EMPHASIS = word_set(
    """common commonest frequent main major leading important significant possible potential known well-known typical
    usual primary key strong great substantial considerable any some"""
)
CLASS_NOUNS = word_set("type kind form sort example subtype instance")
# Without "be", these are still passives, where "resulted in" and "helped with" are past tenses.
STATIVE = word_set(
    """associated linked related connected correlated treated used located situated based involved characterized
    composed derived combined diagnosed prescribed indicated recommended approved defined found made exposed"""
)
# Past tenses that are also infinitives. They stay, or the predicate of "founded" would turn into "find".
INFINITIVES = word_set("found wound ground bore")
FUNCTION_WORDS = ARTICLES | PREPOSITIONS | PARTICLES
CONTRACTIONS = {"cannot": "can not", "can't": "can not", "won't": "will not", "shan't": "shall not"}


class Wording(NamedTuple):
    """A canonical predicate, whether its arguments changed places, and whether the wording denied it."""

    predicate: str
    swapped: bool
    negated: bool


def canonical_predicate(text: str) -> tuple[str, bool]:
    """The predicate, and whether subject and object change places: "is caused by" gives ("cause", True)."""
    return read_predicate(text)[:2]


@lru_cache(CACHE_SIZE)
def read_predicate(text: str) -> Wording:
    """As `canonical_predicate`, and tell whether the wording is negative. The predicate is empty if the text is."""
    wording = _simplify(text)
    if wording.predicate == text:
        return wording
    again = read_predicate(wording.predicate)  # dropping one word can lay bare another that goes too
    return Wording(again.predicate, wording.swapped ^ again.swapped, wording.negated ^ again.negated)


def _simplify(text: str) -> Wording:
    text = expand_contractions(plain_text(text).lower())
    given = re.sub(r"\bnot (?:only|just)\b", "", text).replace("no longer", "not").split()
    negated = any(word in NEGATIONS for word in given)
    words = [word for word in given if word not in NEGATIONS and not is_adverb(word)]
    if not words:
        return Wording(" ".join(given), False, False)
    start, copula = count_lead_in(words)
    negated ^= any(verb_lemma(word) in DENIALS for word in words[:start])
    first, *rest = words[start:]
    if first in BE:
        return Wording(IS_A, False, negated)
    if rest and rest[-1] == "by" and set(rest[:-1]) <= PARTICLES and is_participle(first):
        return Wording(" ".join([_infinitive(verb_lemma(first)), *rest[:-1]]), True, negated)
    if copula and _is_progressive(first):
        copula = False
    elif not copula:
        copula = _lacks_copula(first, rest)
    predicate = _copular([first, *rest]) if copula else " ".join([_infinitive(first), *_complement(rest)])
    return Wording(predicate, False, negated)


def expand_contractions(text: str) -> str:
    """Write "doesn't" as "does not"."""

    def expand(match: re.Match[str]) -> str:
        return CONTRACTIONS.get(match[0].lower()) or f"{match[1]} not"

    return re.sub(r"(?i)\bcannot\b|\b(do|does|did|is|are|was|were|has|have|had|ca|wo|\w{1,3}ould)n'?t\b", expand, text)


def is_adverb(word: str) -> bool:
    """Whether the lower-case word is an adverb that a predicate does without."""
    if word in ADVERBS:
        return True
    if not word.endswith("ly") or wordnet.has(word, "v") or wordnet.has(word, "n") or wordnet.has(word, "a"):
        return False
    return wordnet.has(word, "r") or word.endswith(("ally", "ntly", "ively", "ously", "edly"))


def count_lead_in(words: list[str]) -> tuple[int, bool]:
    """How many words only lead up to the main one, and whether the last of them is a form of "be"."""
    start, copula = 0, False
    while step := _lead_in(words[start : start + 3], copula):
        copula = words[start] in BE
        start += step
    return start, copula


def _lead_in(words: list[str], copula: bool) -> int:
    if len(words) < 2:
        return 0
    first, second = words[:2]
    if first in BE or first in MODALS or (first == "to" and _is_infinitive(second)):
        return 1
    if first in DO:
        is_noun = second in ("research", "business") or (second in ("harm", "damage") and words[2:] == ["to"])
        return int(not is_noun and (_is_infinitive(second) or _is_unknown(second)))
    if first in HAVE and second != "to":
        return int(is_participle(second) and not _modifies_noun(words[1:]))
    if verb_lemma(first) == "get":
        return int(words[2:] == ["by"])
    if second == "to" and len(words) == 3 and _is_infinitive(words[2]):
        return 2 * (verb_lemma(first) in RAISING_VERBS or first in RAISING_COMPLEMENTS or first in HAVE)
    return int(not copula and verb_lemma(first) == "help" and _is_infinitive(second))


def _modifies_noun(words: list[str]) -> bool:
    """Tell "have limited effect on" from "have reduced risk of", which reads best as a perfect."""
    return len(words) == 2 and noun_lemma(words[1]) in ("effect", "impact", "role", "access")


def _is_infinitive(word: str) -> bool:
    return word not in FUNCTION_WORDS and verb_lemma(word) == word and is_verb(word)


def _is_unknown(word: str) -> bool:
    return word not in FUNCTION_WORDS and not is_verb(word) and not wordnet.has(noun_lemma(word))


def _is_progressive(word: str) -> bool:
    adjectives = ("willing", "promising", "interesting", "missing", "lacking")
    return word.endswith("ing") and verb_lemma(word) != word and word not in adjectives and word not in EMPHASIS


def _infinitive(word: str) -> str:
    return word if word in INFINITIVES else verb_lemma(word)


def _lacks_copula(first: str, rest: list[str]) -> bool:
    """Whether "is" was left out, as in "associated with", "effective against" or "a symptom of"."""
    if first in ARTICLES:
        return True
    if not rest or rest[-1] not in PREPOSITIONS:
        return False
    if len(rest) == 1 and is_verb(first):
        only_participle = first.endswith(("en", "wn")) and first != verb_lemma(first)
        return only_participle or (first in STATIVE and first != "found") or noun_lemma(first) in CLASS_NOUNS - {"form"}
    return not is_verb(first) and (is_adjective(first) or wordnet.has(noun_lemma(first), "n"))


def _complement(words: list[str]) -> list[str]:
    """The words after the verb, without articles and emphasis, and with nouns in the singular."""
    kept = [word for word in words if word not in ARTICLES]
    return [
        noun_lemma(word) if following in PREPOSITIONS else word
        for word, following in zip(kept, [*kept[1:], ""], strict=False)
        if word not in EMPHASIS or not following or following in PREPOSITIONS
    ]


def _copular(words: list[str]) -> str:
    if words[:2] == ["one", "of"]:
        words = ["a", *words[2:]]
    rest = _complement(words)
    if not rest or (len(rest) == 2 and rest[0] in CLASS_NOUNS and rest[1] == "of"):
        return IS_A
    if words[0] not in ARTICLES and is_participle(rest[0]) and is_verb(rest[0]) and rest[0] == words[0]:
        return " ".join(["be", past_participle(verb_lemma(rest[0])), *rest[1:]])
    head = next((rest[index - 1] for index, word in enumerate(rest) if index and word in PREPOSITIONS), "")
    is_noun = head not in words or (wordnet.has(head, "n") and not is_adjective(head))
    if head and rest[0] not in PREPOSITIONS and (words[0] in ARTICLES or is_noun):
        return " ".join(["be", "an" if re.match("[aeio]|un", rest[0]) else "a", *rest])
    return " ".join(["be", *rest])
