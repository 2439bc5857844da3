"""Small entailment graphs drawn from WordNet's verbs, which teach the encoder the verbs that no label covers."""

import random
from functools import cache

from labels import TrainingGraph

from entailstore.model import Slot, Template
from entailstore.words import wordnet
from entailstore.words.lexicon import select
from entailstore.words.wordnet import Synset

FAMILY, FAMILIES = 10, 3
"""A graph holds this many verbs around each of this many senses."""


@cache
def main_senses(verb: str) -> frozenset[Synset]:
    """The first sense, and any other with a fifth of the verb's tagged uses."""
    counts = [count + 0.5 for count in wordnet.tag_counts(verb, "v")]
    senses = zip(wordnet.synsets(verb, "v"), counts, strict=True)
    return frozenset(sense for rank, (sense, count) in enumerate(senses) if not rank or count > sum(counts) / 5)


@cache
def all_senses(verb: str) -> frozenset[Synset]:
    return frozenset(wordnet.synsets(verb, "v"))


@cache
def implied(senses: frozenset[Synset]) -> frozenset[Synset]:
    above = {ancestor for sense in senses for ancestor in sense.ancestors()}
    return frozenset(above.union(*(sense.related("entailment", "verb_group") for sense in senses)))


@cache
def opposed(verb: str) -> frozenset[Synset]:
    return frozenset(other for sense in implied(main_senses(verb)) for other in sense.related("antonym"))


@cache
def close_parents(verb: str) -> frozenset[Synset]:
    """Hypernyms so narrow that their hyponyms are often near-synonyms."""
    parents = (parent for sense in main_senses(verb) for parent in sense.related("hypernym"))
    return frozenset(parent for parent in parents if len(parent.related("hyponym")) < 10)


@cache
def members(sense: Synset) -> list[str]:
    return [verb for verb in sense.lemmas if sense in main_senses(verb) and len(verb.split()) < 4]


@cache
def seeds() -> tuple[list[str], list[float]]:
    """Every verb, and a weight that favours those in use."""
    rows = select("SELECT lemma, sum(count) FROM senses WHERE pos = 'v' GROUP BY lemma ORDER BY lemma")
    return [verb for verb, _ in rows], [0.3 + min(count, 10) ** 0.5 for _, count in rows]


def family(verb: str, rng: random.Random) -> list[str]:
    sense = rng.choice(sorted(main_senses(verb), key=lambda sense: sense.id))
    parents = sense.related("hypernym", "entailment", "verb_group")
    groups = [
        (3, [sense]),
        (2, parents),
        (2, [other for each in (sense, *parents) for other in each.related("antonym")]),
        (1, [other for parent in parents for other in parent.related("hypernym")]),
        (2, sense.related("hyponym")),
        (3, [other for parent in parents for other in parent.related("hyponym")]),
    ]
    verbs = [verb]
    for count, senses in groups:
        words = [word for each in senses for word in members(each)]
        verbs += rng.sample(words, min(count, len(words)))
    return list(dict.fromkeys(verbs))[:FAMILY]


def draw(rng: random.Random) -> TrainingGraph:
    """Verbs entail when their main senses do; a link through a minor sense counts neither way."""
    verbs = list(dict.fromkeys(verb for seed in rng.choices(*seeds(), k=FAMILIES) for verb in family(seed, rng)))
    edges, unsure, opposites = set(), set(), set()
    for i, premise in enumerate(verbs):
        surely, maybe = implied(main_senses(premise)), implied(all_senses(premise))
        for j, hypothesis in enumerate(verbs):
            if i == j:
                continue
            if not opposed(premise).isdisjoint(implied(main_senses(hypothesis))):
                opposites.add((i, j))
            elif not surely.isdisjoint(main_senses(hypothesis)):
                edges.add((i, j))
            elif not maybe.isdisjoint(all_senses(hypothesis)) or close_parents(premise) & close_parents(hypothesis):
                unsure.add((i, j))
    slot: Slot = rng.choice(["subject", "object"])
    templates = tuple(Template("", verb, slot) for verb in verbs)
    return TrainingGraph("", templates, frozenset(edges), frozenset(unsure), frozenset(opposites), "wordnet")
