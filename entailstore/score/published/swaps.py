"""Predicates that differ in one word, and what WordNet says of it: training pairs, zero constraints, a baseline."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from entailstore.model import Template
from entailstore.words import wordnet
from entailstore.words.grammar import ARTICLES, PARTICLES, PREPOSITIONS
from entailstore.words.lemmas import is_adjective, is_participle, verb_lemma

FUNCTION_WORDS = ARTICLES | PARTICLES | PREPOSITIONS | {"be"}
CACHE_SIZE = 1 << 16


class Word(NamedTuple):
    """A content word of a predicate. `frame` is the predicate with a gap in its place."""

    frame: str
    pos: wordnet.Pos
    lemma: str


Relatives = Callable[[str, wordnet.Pos], Iterable[str]]


@lru_cache(CACHE_SIZE)
def content_words(predicate: str) -> tuple[Word, ...]:
    tokens, words = ["a" if token == "an" else token for token in predicate.split()], []
    for at, token in enumerate(tokens):
        if token == "be" or (at and token in FUNCTION_WORDS):
            continue
        frame, after_be = " ".join([*tokens[:at], "_", *tokens[at + 1 :]]), at > 0 and tokens[at - 1] == "be"
        if at == 0:
            words.append(Word(frame, "v", token))
        elif after_be and is_participle(token):
            words.append(Word(frame, "v", verb_lemma(token)))
        else:
            adjective = is_adjective(token) and (after_be or not wordnet.has(token, "n"))
            words.append(Word(frame, "a" if adjective else "n", token))
    return tuple(words)


def predicate_stem(predicate: str) -> str:
    """The predicate up to its first content word: "help" for "help with", "be used" for "be used for"."""
    tokens = predicate.split()
    return " ".join(tokens[: 1 + next((at for at, token in enumerate(tokens) if token not in FUNCTION_WORDS), 0)])


@lru_cache(CACHE_SIZE)
def entailed(lemma: str, pos: wordnet.Pos) -> frozenset[str]:
    """Synonyms and direct hypernyms."""
    return (wordnet.synonyms(lemma, pos) | wordnet.related(lemma, pos, "hypernym")) - {lemma}


def siblings(lemma: str, pos: wordnet.Pos) -> frozenset[str]:
    """Direct co-hyponyms, less the words that another sense makes entailed."""
    return wordnet.cohyponyms(lemma, pos) - entailed(lemma, pos)


@lru_cache(CACHE_SIZE)
def never_entailing(lemma: str, pos: wordnet.Pos) -> frozenset[str]:
    """Antonyms, and hypernyms two or more levels up."""
    distant = {word for word, steps in wordnet.hypernyms(lemma, pos).items() if steps >= 2}
    return (wordnet.antonyms(lemma, pos) | (distant - entailed(lemma, pos))) - {lemma}


def swaps(sources: Sequence[str], targets: Sequence[str], relatives: Relatives) -> Iterator[tuple[int, int]]:
    """Each (i, j) for which swapping one word of `sources[i]` for a relative gives `targets[j]`."""
    frames: dict[tuple[str, str], dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for j, predicate in enumerate(targets):
        for frame, pos, lemma in content_words(predicate):
            frames[frame, pos][lemma].append(j)
    for i, predicate in enumerate(sources):
        for frame, pos, lemma in content_words(predicate):
            fillers = frames.get((frame, pos), {})
            if len(fillers) > (lemma in fillers):
                for other in sorted(fillers.keys() & relatives(lemma, pos)):
                    yield from ((i, j) for j in fillers[other])


def training_pairs(predicates: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """Positive and negative pairs, each [pairs, 2], of positions among the predicates that have one content word."""
    places = np.array([at for at, each in enumerate(predicates) if len(content_words(each)) == 1], np.int64)
    simple = [predicates[at] for at in places]
    positives, negatives = (
        places[np.array(list(swaps(simple, simple, relatives)), np.int64).reshape(-1, 2)]
        for relatives in (entailed, siblings)
    )
    return positives, negatives


def wordnet_edges(premises: Sequence[Template], hypotheses: Sequence[Template]) -> np.ndarray:
    """[p, h]: whether the hypothesis is the premise with a synonym or direct hypernym swapped in."""
    return _swapped(premises, hypotheses, entailed)


def zero_constraints(premises: Sequence[Template], hypotheses: Sequence[Template]) -> np.ndarray:
    """[p, h]: the edges that the paper rules out beforehand."""
    zeros = _swapped(hypotheses, premises, never_entailing).T
    turned = defaultdict(list)
    for j, hypothesis in enumerate(hypotheses):
        if " " not in hypothesis.predicate:
            turned[hypothesis.predicate, hypothesis.slot != "subject"].append(j)
    for i, premise in enumerate(premises):
        for j in turned.get((premise.predicate, premise.slot == "subject"), ()):
            zeros[i, j] = True
    return zeros


def _swapped(sources: Sequence[Template], targets: Sequence[Template], relatives: Relatives) -> np.ndarray:
    found = np.zeros((len(sources), len(targets)), np.bool_)
    for i, j in swaps([each.predicate for each in sources], [each.predicate for each in targets], relatives):
        found[i, j] = sources[i].slot == targets[j].slot
    return found
