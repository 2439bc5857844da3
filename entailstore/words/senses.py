"""WordNet's classes for a concept, where its name leaves no doubt of the sense."""

from functools import cache, lru_cache

from entailstore.words import wordnet
from entailstore.words.grammar import word_set
from entailstore.words.lemmas import CACHE_SIZE
from entailstore.words.names import canonical_name
from entailstore.words.wordnet import Synset

# Classes are taken from beneath these (lemma, sense number) only: higher up, WordNet is too abstract to be of use.
TOP_CLASSES = (
    ("disease", 1), ("cancer", 1), ("tumor", 1), ("infection", 1), ("inflammation", 1), ("pain", 1), ("injury", 1),
    ("mental disorder", 1), ("sleep disorder", 1), ("cardiovascular disease", 1), ("allergy", 1), ("anemia", 1),
    ("drug", 1), ("hormone", 1), ("vitamin", 1), ("enzyme", 1), ("vaccine", 1), ("bacteria", 1), ("virus", 1),
    ("exercise", 1), ("surgery", 4), ("beverage", 1), ("vegetable", 1), ("edible fruit", 1), ("meat", 1),
    ("dairy product", 1), ("weapon", 1), ("vehicle", 1), ("fuel", 1), ("tax", 1), ("crime", 1), ("war", 1),
    ("insect", 1), ("mammal", 1), ("bird", 1),
)  # fmt: skip
# Their other senses are figures of speech, or rare.
LITERAL = word_set(
    """headache pain cancer infection inflammation injury virus surgery exercise war weapon vehicle vegetable meat
    anemia nausea tea coffee wine milk alcohol ulcer fracture steroid"""
)
# WordNet files these, and their synonyms, under a class that they do not belong to.
MISFILED = (
    "heart attack", "cardiac arrest", "human being", "bleeding", "hernia", "ischemia", "granuloma", "dermatitis",
    "erythema", "plasminogen", "diabetes insipidus", "altering", "tonnage", "roll of tobacco", "palliative",
    "sore throat", "gingivitis", "cystitis", "rheumatic fever", "herb tea",
)  # fmt: skip
# Classes that nobody asks about, or that hold too much. The class above stands in.
PASSED_OVER = (
    "medicament", "polygenic disorder", "genetic disease", "salicylate", "ache", "cutting out", "eubacteria",
    "curative", "drug of abuse", "periwinkle plant derivative", "placental", "dipterous insect",
)  # fmt: skip
USUAL_NAMES = word_set("nsaid ssri")
SHORTEST_NAME = 4
"""Shorter names are too often abbreviations of something else."""
DOMINANT_SHARE = 0.8
RARE_USES = 3
"""So few uses as a verb or adjective cast no doubt on a noun."""


def wordnet_class(name: str) -> str | None:
    """The nearest class above the name's one plain sense that has a plain name of its own."""
    sense = _plain_sense(name)
    if sense is None or sense in _top_classes() or sense in _senses_of(MISFILED):
        return None
    queue = list(sense.related("hypernym"))
    for parent in queue:
        if _is_covered(parent):
            if found := _name_of(parent):
                return "cancer" if found == "malignant tumor" else found
            if parent not in _top_classes() | _senses_of(MISFILED):
                queue.extend(parent.related("hypernym"))
    return None


@lru_cache(CACHE_SIZE)
def is_body_part(word: str) -> bool:
    """Whether the word names a part of the body ("skin") or pertains to one ("abdominal")."""
    if any(sense.category == wordnet.BODY for sense in wordnet.synsets(word, "n")[:2]):
        return True
    return any(
        noun.category == wordnet.BODY for sense in wordnet.synsets(word, "a") for noun in sense.related("pertainym")
    )


def _plain_sense(name: str) -> Synset | None:
    senses = wordnet.synsets(name, "n")
    if not senses:
        return None
    if name in LITERAL:
        return next(filter(_is_covered, senses), None)
    counts = wordnet.tag_counts(name, "n")
    if len(name) < SHORTEST_NAME or sum(wordnet.tag_counts(name)) > 2 * sum(counts) + RARE_USES:
        return None
    if len(senses) == 1 or counts[0] >= DOMINANT_SHARE * (sum(counts) + len(counts) - 1):
        return senses[0]
    return None


@lru_cache(CACHE_SIZE)
def _name_of(sense: Synset) -> str | None:
    if sense in _senses_of(PASSED_OVER):
        return None
    names = sorted(map(canonical_name, sense.lemmas), key=lambda name: name not in USUAL_NAMES)
    return next((name for name in names if _plain_sense(name) == sense), None)


@lru_cache(CACHE_SIZE)
def _is_covered(sense: Synset) -> bool:
    return not _top_classes().isdisjoint(sense.ancestors())


@cache
def _senses_of(lemmas: tuple[str, ...]) -> frozenset[Synset]:
    return frozenset(sense for lemma in lemmas for sense in wordnet.synsets(lemma, "n"))


@cache
def _top_classes() -> frozenset[Synset]:
    return frozenset(wordnet.synsets(lemma, "n")[number - 1] for lemma, number in TOP_CLASSES)
