"""Whether what is said of one argument carries over to another: "migraine" to "headache", and not back."""

from functools import lru_cache

import numpy as np

from entailstore.score.parts import nearest_entry
from entailstore.score.vocabulary import Vocabulary
from entailstore.words import wordnet
from entailstore.words.broader import AILMENTS, MEASURES, broader
from entailstore.words.grammar import PREPOSITIONS, word_set
from entailstore.words.lemmas import noun_lemma
from entailstore.words.names import canonical_name
from entailstore.words.wordnet import Synset

DETERMINERS = word_set("this that these those some any all every each many several such his her its their our my your")
PRIVATIVE = word_set("no non not fake false former alleged counterfeit suspected without anti pseudo")
MAX_WORDS = 12

# The probability for each way in which the second argument may stand to the first.
SYNONYM, BROADER, LESS_MODIFIED, BY_MINOR_SENSE = 0.97, 0.95, 0.9, 0.8
LOOK_ALIKE, PART, UNEXPLAINED, NARROWER = 0.75, 0.7, 0.35, 0.2

ALIKE_FROM, ALIKE_AT = 0.3, 0.7
"""The cosines between which two words that WordNet does not link come to look alike."""


@lru_cache(1 << 16)
def plain_name(text: str) -> str:
    words = canonical_name(text).split()
    return " ".join([word for word in words[:-1] if word not in DETERMINERS] + words[-1:])


def carries_over(first: str, second: str, vocabulary: Vocabulary) -> float:
    """The probability that an affirmed statement about one plain name holds of the other."""
    if first == second:
        return 1.0
    (head, modifiers), (other, others) = _split(first), _split(second)
    if not head or not other or PRIVATIVE & (modifiers ^ others):
        return 0.0
    if others - modifiers:  # "skin cancer" follows from no other cancer, though it does from "melanoma"
        if head == other:
            return NARROWER if modifiers < others else 0.05
        return _by_wordnet(first, second) or _by_wordnet(head, second) or 0.0
    if head == other and modifiers - others and head in AILMENTS | MEASURES:
        # Respiratory depression is no depression, so here a modifier is dropped only for a reason.
        return BROADER if _widens(first, second) else _by_wordnet(first, second) or UNEXPLAINED
    link = 1.0 if head == other else _by_wordnet(first, second) or _by_wordnet(head, other)
    if link is None:
        link = _by_vectors(head, other, vocabulary)
    return link * (LESS_MODIFIED if modifiers - others else SYNONYM if head == other else 1)


def _widens(name: str, to: str) -> bool:
    return any(parent == to or _widens(parent, to) for parent, _ in broader(name))


@lru_cache(1 << 16)
def _split(name: str) -> tuple[str, frozenset[str]]:
    """The head noun, with the words of any compound that WordNet lists ("heart attack"), and the other words."""
    words = name.replace("non-", "non ").split()
    end = next((index for index, word in enumerate(words) if index and word in PREPOSITIONS), len(words))
    starts = range(max(end - MAX_WORDS, 0), end - 1)
    start = next((index for index in starts if _is_idiom(words[index:end])), max(end - 1, 0))
    others = {noun_lemma(word) for word in words[:start] + words[end:] if word not in PREPOSITIONS - PRIVATIVE}
    return " ".join(words[start:end]), frozenset(others)


def _is_idiom(words: list[str]) -> bool:
    """Whether WordNet lists the compound, and as no kind of its last word."""
    above = _above(" ".join(words))[1]
    return bool(above) and above.isdisjoint(wordnet.synsets(words[-1], "n"))


@lru_cache(1 << 16)
def _above(name: str) -> tuple[frozenset[Synset], frozenset[Synset]]:
    """All that the name's main sense is a kind of, and all that its first three are."""
    senses = wordnet.synsets(name, "n")[:3]
    main, every = (frozenset().union(*(sense.ancestors() for sense in chosen)) for chosen in (senses[:1], senses))
    return main, every


def _by_wordnet(first: str, second: str) -> float | None:
    mine, theirs = wordnet.synsets(first, "n")[:3], wordnet.synsets(second, "n")[:3]
    if not mine or not theirs:
        return None
    main, every = _above(first)
    if mine[0] == theirs[0]:
        return SYNONYM
    if not main.isdisjoint(theirs):
        return BROADER
    if mine[0] in _above(second)[0]:
        return NARROWER
    if not every.isdisjoint(theirs):
        return BY_MINOR_SENSE
    if not set(mine[0].related("holonym")).isdisjoint(theirs):
        return PART
    parents = set(mine[0].related("hypernym", "instance_of"))
    rivals = second in wordnet.antonyms(first, "n") or parents & set(theirs[0].related("hypernym", "instance_of"))
    return 0.03 if rivals else None


def _by_vectors(first: str, second: str, vocabulary: Vocabulary) -> float:
    """Two drugs look alike too, so likeness is weak evidence, and counts only towards the commoner word."""
    entries = [nearest_entry(name.split()[-1], vocabulary.index) for name in (first, second)]
    mine, theirs = vocabulary.vectors(entries)
    cosine = float(mine @ theirs / (np.linalg.norm(mine) * np.linalg.norm(theirs)))
    likeness = min(max((cosine - ALIKE_FROM) / (ALIKE_AT - ALIKE_FROM), 0), 1)
    rarer, commoner = (vocabulary.frequencies[vocabulary.index.get(entry, 0)] for entry in entries)
    return likeness * (LOOK_ALIKE if commoner > rarer + 0.1 and entries[0] != entries[1] else NARROWER)
