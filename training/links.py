"""WordNet's links between the vocabulary's entries, as the sorted table that `Vocabulary.links` searches."""

from collections import defaultdict

import numpy as np
from wordnet_graphs import all_senses, implied, main_senses

from entailstore.score.parts import VERB
from entailstore.words import wordnet
from entailstore.words.wordnet import Synset

Senses = frozenset[Synset]


def senses_of(entry: str) -> tuple[Senses, Senses]:
    """The main senses, and all. A noun or adjective also stands for the verbs that it comes from."""
    if entry.startswith(VERB):
        return main_senses(entry.removeprefix(VERB)), all_senses(entry.removeprefix(VERB))
    verbs = [word for word in wordnet.related(entry, None, "derivation", 2) if word[:3] == entry[:3]]
    nouns, adjectives = wordnet.synsets(entry, "n"), wordnet.synsets(entry, "a")
    main = frozenset(nouns[:1] + adjectives[:1]).union(*map(main_senses, verbs))
    return main, main.union(nouns[:3], adjectives[:3])


def frequency(entry: str) -> float:
    """From 0 to about 2: how much the word is used in WordNet's tagged text. Common words are the general ones."""
    counts = wordnet.tag_counts(entry.removeprefix(VERB), "v" if entry.startswith(VERB) else None)
    return float(np.log1p(sum(counts)) / 5)


def link_table(entries: list[str], heads: set[str]) -> np.ndarray:
    """Links among the verbs and the other `heads` of predicates."""
    senses = {at: senses_of(entry) for at, entry in enumerate(entries) if entry.startswith(VERB) or entry in heads}
    mainly, ever = defaultdict(list), defaultdict(list)
    for position, (main, every) in senses.items():
        for holders, held in ((mainly, main), (ever, every)):
            for sense in held:
                holders[sense].append(position)
    rows = {}
    for position, (main, every) in senses.items():
        above = {other for sense in every for other in sense.related("hypernym", "entailment", "similar", "verb_group")}
        opposite = {other for sense in every for other in sense.related("antonym")}
        reached = [(main, mainly), (every, ever), (implied(main) - main, mainly), (above, ever), (opposite, ever)]
        bits: dict[int, int] = defaultdict(int)
        for bit, (targets, holders) in enumerate(reached):
            for other in (other for sense in targets for other in holders[sense] if other != position):
                bits[other] |= 1 << bit
        rows |= {position * len(entries) + other: value for other, value in bits.items()}
    return packed(rows)


def packed(rows: dict[int, int]) -> np.ndarray:
    """A byte for each key, as `look_up` reads it."""
    return np.array([*sorted(key << 8 | byte for key, byte in rows.items()), np.iinfo(np.int64).max])
