"""Anchors: each content word of a hypothesis, linked to the word of the text that is most like it."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from entailstore.verify.syntax import Word
from entailstore.verify.trees import MAX_PLACEHOLDERS, Tree, project
from entailstore.words import wordnet

MIN_SIMILARITY = 0.2
"""A Jiang-Conrath similarity up to this makes no anchor."""
MIN_MISSPELLED_LENGTH = 5
"""Shorter words that are one edit apart are mostly different words."""

Likeness = tuple[float, str]
"""How alike two words are, from 0 to 1, and why."""
UNLIKE: Likeness = (0.0, "")


class Anchor(NamedTuple):
    """A link from a word of the hypothesis to one of the text."""

    hypothesis: Word
    text: Word
    weight: float
    reason: str


def find_anchors(
    text: Sequence[Word], hypothesis: Sequence[Word], learned: Mapping[tuple[Word, Word], Likeness] | None = None
) -> list[Anchor]:
    """The anchors, in the hypothesis's order. `learned` rates (text word, hypothesis word) pairs beyond WordNet.

    Among equally similar words, the one wins whose neighbours in the parse are like the hypothesis word's; then the
    first.
    """
    content = [word for word in text if word.is_content]
    best: dict[Word, dict[Word, Likeness]] = {}
    for word in hypothesis:
        if word.is_content:
            rated = {other: max(likeness(other, word), (learned or {}).get((other, word), UNLIKE)) for other in content}
            top = max((weight for weight, _ in rated.values()), default=0)
            if top > MIN_SIMILARITY:
                best[word] = {other: rating for other, rating in rated.items() if rating[0] == top}
    anchors = []
    for word, candidates in best.items():
        expected = {other for near in neighbours(word) for other in best.get(near, ())}
        chosen = max(candidates, key=lambda other: len(expected.intersection(neighbours(other))))
        anchors.append(Anchor(word, chosen, *candidates[chosen]))
    return anchors


def neighbours(word: Word) -> list[Word]:
    """The content words next to this one in the parse, looking past prepositions and auxiliaries."""
    found, waiting = [], list(word.children)
    for child in waiting:
        if child.is_content:
            found.append(child)
        else:
            waiting += child.children
    above = next((head for head in word.ancestors() if head.is_content), None)
    return [above, *found] if above else found


def number_anchors(anchors: Sequence[Anchor]) -> list[int]:
    """Each anchor's placeholder. Anchors that share a chunk on both sides share one; chunks past the limit get 0."""
    numbers: dict[tuple[Word, Word], int] = {}
    found = [numbers.setdefault((anchor.text.chunk, anchor.hypothesis.chunk), len(numbers) + 1) for anchor in anchors]
    return [number if number <= MAX_PLACEHOLDERS else 0 for number in found]


def anchored_trees(text: Sequence[Word], hypothesis: Sequence[Word], anchors: Sequence[Anchor]) -> tuple[Tree, Tree]:
    """Both phrase trees, with placeholders. A text word with several anchors takes the heaviest one's."""
    numbered = sorted(zip(anchors, number_anchors(anchors), strict=True), key=lambda item: item[0].weight)
    return (
        project(text, {anchor.text: number for anchor, number in numbered}),
        project(hypothesis, {anchor.hypothesis: number for anchor, number in numbered}),
    )


def likeness(text: Word, hypothesis: Word) -> Likeness:
    """The paper's word similarity."""
    if text.lemma == hypothesis.lemma or text.text.lower() == hypothesis.text.lower():
        return 1.0, "same word"
    return _likeness(text.lemma, text.pos, hypothesis.lemma, hypothesis.pos)


@lru_cache(1 << 17)
def _likeness(text: str, text_pos: wordnet.Pos | None, hypothesis: str, pos: wordnet.Pos | None) -> Likeness:
    long_words = min(len(text), len(hypothesis)) >= MIN_MISSPELLED_LENGTH and (text + hypothesis).isalpha()
    if long_words and Levenshtein.distance(text, hypothesis, score_cutoff=1) == 1:
        return 1.0, "spelling"
    if hypothesis in _derived(text) or text in _derived(hypothesis):
        return 1.0, "derivation"
    if text_pos != pos or pos is None:
        return UNLIKE
    if pos == "v" and hypothesis in wordnet.related(text, "v", "entailment"):
        return 1.0, "verb entailment"
    return jiang_conrath(text, hypothesis, pos), "Jiang-Conrath"


@lru_cache(1 << 15)
def _derived(lemma: str) -> frozenset[str]:
    return wordnet.related(lemma, None, "derivation") | wordnet.related(lemma, None, "pertainym")


def jiang_conrath(one: str, other: str, pos: wordnet.Pos) -> float:
    """One over the least distance in information content between senses of two lemmas, and at most 1."""
    mine, yours = _distances(one, pos), _distances(other, pos)
    distance = min((mine[sense] + yours[sense] for sense in mine.keys() & yours.keys()), default=None)
    return 0.0 if distance is None else 1 / max(distance, 1.0)


@lru_cache(1 << 15)
def _distances(lemma: str, pos: wordnet.Pos) -> dict[str, float]:
    """Each synset at or above a sense of the lemma, with the least information lost on the way up to it."""
    found: dict[str, float] = {}
    for sense in wordnet.synsets(lemma, pos):
        own = wordnet.information_content(sense)
        for ancestor in sense.ancestors():
            lost = own - wordnet.information_content(ancestor)
            found[ancestor.id] = min(lost, found.get(ancestor.id, lost))
    return found
