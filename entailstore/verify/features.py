"""What the `learned` kernel adds to the paper: the scorer's view of verbs, and how a hypothesis fits into its text."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from math import log1p
from statistics import fmean

from rapidfuzz.distance import LCSseq

from entailstore.model import Stance, Template
from entailstore.score.scorer import Scorer
from entailstore.verify.anchors import Anchor, Likeness, neighbours
from entailstore.verify.relations import relations
from entailstore.verify.syntax import NEGATORS, Word

STRONG = 0.7
"""The weight from which an anchor counts as a match."""
FAR = 8
"""The distance between words of different sentences."""
CORE_ROLES = ("subject", "object")

Ratings = Mapping[tuple[Word, Word], Likeness]


def verbs(words: Sequence[Word]) -> list[Word]:
    return [word for word in words if word.pos == "v" and word.is_content]


def rate_verbs(text: Sequence[Word], hypothesis: Sequence[Word], scorer: Scorer) -> Ratings:
    """The probability that each verb of the text entails each verb of the hypothesis."""
    sides = verbs(text), verbs(hypothesis)
    matrix = scorer.matrix(*([Template("thing", verb.predicate, "subject") for verb in side] for side in sides))
    return {
        (one, other): (float(matrix[row, column]), "learned entailment")
        for row, one in enumerate(sides[0])
        for column, other in enumerate(sides[1])
    }


def features(
    text: Sequence[Word], hypothesis: Sequence[Word], anchors: Sequence[Anchor], rated: Ratings
) -> list[float]:
    """A vector of fixed length, not yet scaled."""
    matched = {anchor.hypothesis: anchor.text for anchor in anchors if anchor.weight > STRONG}
    parts = (
        _coverage(hypothesis, matched),
        _wording(text, hypothesis),
        _structure(text, hypothesis, matched),
        _stance(text, hypothesis, matched),
        _entailment(hypothesis, matched, rated),
    )
    return [float(value) for part in parts for value in part]


def _coverage(hypothesis: Sequence[Word], matched: Mapping[Word, Word]) -> list[float]:
    content = [word for word in hypothesis if word.is_content]
    missing = [word.tag for word in content if word not in matched]
    kinds = (
        ("NNP", "NNPS"),
        ("CD",),
        ("NN", "NNS"),
        ("VB", "VBD", "VBG", "VBN", "VBP", "VBZ"),
        ("JJ", "JJR", "JJS", "RB"),
    )
    return [
        _mean(word in matched for word in content),
        _mean(word.chunk in matched for word in content),
        _mean(word.is_name for word in content),
        log1p(len(missing)),
        *(min(2, sum(tag in kind for tag in missing)) for kind in kinds),
    ]


def _wording(text: Sequence[Word], hypothesis: Sequence[Word]) -> list[float]:
    said, asked = ([word.lemma for word in words if not word.is_mark] for words in (text, hypothesis))
    bigrams = set(pairwise(said))
    return [
        _mean(lemma in said for lemma in asked),
        _mean(bigram in bigrams for bigram in pairwise(asked)),
        LCSseq.similarity(said, asked) / max(len(asked), 1),
        LCSseq.similarity(" ".join(said), " ".join(asked)) / max(len(" ".join(asked)), 1),
        log1p(len(said)),
        log1p(len(asked)),
    ]


def _structure(text: Sequence[Word], hypothesis: Sequence[Word], matched: Mapping[Word, Word]) -> list[float]:
    """Whether words that are related in the hypothesis are related, or at least near, in the text."""
    stated = relations(text)
    wanted = [
        (head, role, other) for head, role, other in relations(hypothesis) if head.is_content and other.is_content
    ]
    found = [(matched[head], role, matched[other]) for head, role, other in wanted if {head, other} <= matched.keys()]
    distances = sorted(_distance(head, other) for head, _, other in found)
    filled = {(head, role) for head, role, _ in stated if role in CORE_ROLES}
    chain = [_distance(*pair) for pair in pairwise(matched.values())]
    places = [word.index for word in matched.values()]
    return [
        len(stated.intersection(found)) / max(len(wanted), 1),
        sum(1 / max(distance, 1) for distance in distances) / max(len(wanted), 1),
        log1p(max(distances, default=0)),
        sum(distance > 2 for distance in distances),
        sum(role in CORE_ROLES for _, role, _ in stated.intersection(found)),
        any(relation[:2] in filled and relation not in stated for relation in found),
        log1p(_mean(chain, 3)),
        log1p(max(chain, default=3)),
        log1p(max((after - before for before, after in pairwise(sorted(places))), default=10)),
        _mean(before < after for before, after in pairwise(places)),
    ]


def _stance(text: Sequence[Word], hypothesis: Sequence[Word], matched: Mapping[Word, Word]) -> list[float]:
    negated = [any(word.lemma in NEGATORS for word in words) for words in (text, hypothesis)]
    return [
        _mean(word.stance is Stance.AFFIRMED for word in matched.values()),
        _mean((word.stance is None for word in matched.values()), 0),
        negated[0] != negated[1],
        any((one.stance is Stance.NEGATED) != (other.stance is Stance.NEGATED) for one, other in matched.items()),
        any(word.lemma == "be" and not word.head for word in hypothesis),
    ]


def _entailment(hypothesis: Sequence[Word], matched: Mapping[Word, Word], rated: Ratings) -> list[float]:
    """How well each verb is entailed: by any verb of the text, and by one that shares an argument with it."""
    anywhere = dict.fromkeys(verbs(hypothesis), 0.0)
    nearby = dict(anywhere)
    for (verb, claimed), (probability, _) in rated.items():
        anywhere[claimed] = max(anywhere[claimed], probability)
        if any(matched.get(word) in neighbours(verb) for word in neighbours(claimed)):
            nearby[claimed] = max(nearby[claimed], probability)
    return [min(anywhere.values(), default=1), _mean(nearby.values(), 0.5)]


def _distance(one: Word, other: Word) -> int:
    """The content words on the path between two words, where names and lists count as one."""
    paths = [{word, *word.ancestors()} for word in (one, other)]
    if paths[0].isdisjoint(paths[1]):
        return FAR
    return sum(word.is_content and word.dep not in ("compound", "appos", "conj") for word in paths[0] ^ paths[1])


def _mean(values: Iterable[float], default: float = 1) -> float:
    return fmean(list(values) or [default])
