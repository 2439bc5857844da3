"""Weigh the propositions of a text against those of a claim, by the rules that inference follows in a store."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from entailstore.model import Proposition, Stance, Triple
from entailstore.verify.syntax import NEGATORS, Word
from entailstore.words import wordnet
from entailstore.words.broader import broader
from entailstore.words.lemmas import verb_lemma

SURE = 0.8
"""The scorer's probability from which a predicate counts as entailing another."""
NULL_RESULT_WEIGHT = 0.75
"""Finding no significant effect speaks against a claim, but less than a denial does."""
ARTIFACTS_AND_SUBSTANCES = (6, 13, 27)
"""WordNet's categories of artifacts, food and substances."""
POSITIVE = (Stance.AFFIRMED, Stance.HEDGED)
OPPOSITES = (("reduce", "increase"), ("prevent", "cause"), ("reduce", "cause"), ("improve", "worsen"))

Score = Callable[[Triple, Triple], float]
"""The probability that a premise entails a hypothesis."""


def weigh(
    stated: Sequence[Proposition],
    text: Sequence[Word],
    claimed: Sequence[Proposition],
    words: Sequence[Word],
    score: Score,
) -> tuple[float, float]:
    """How strongly `stated` supports all of `claimed`, and contradicts any; 0 where it is not sure.

    `text` and `words` are their parses. Words of the claim that its propositions leave out, such as a population or a
    number, must be among the qualifiers of the evidence.
    """
    details = _details(claimed, words)
    if not details.isdisjoint(_excepted(text)):
        return 0.0, 0.0
    covered: set[str] = set()
    supports, against = [], 0.0
    for claim in claimed:
        support = 0.0
        for fact in stated:
            if (weights := _compare(fact, claim, score)) != (0, 0):
                known = _terms(" ".join((fact.subject, fact.predicate, fact.object, *fact.qualifiers)))
                support = max(support, weights[0])
                if weights[0] and len(details & known) >= len(covered):
                    covered = details & known
                if details <= known:
                    against = max(against, weights[1])
        supports.append(support)
    return min(supports, default=0.0) if covered == details else 0.0, against


def _compare(fact: Proposition, claim: Proposition, score: Score) -> tuple[float, float]:
    said, asked = (fact.subject, fact.predicate, fact.object), (claim.subject, claim.predicate, claim.object)
    same_names = {fact.subject, fact.object} == {claim.subject, claim.object}
    if fact.stance in POSITIVE:
        widened = next(_widened(fact, claim), None)
        follows = _entails(score, widened, asked) if widened else 0.0
        if claim.stance not in POSITIVE:
            return 0.0, follows if fact.stance is Stance.AFFIRMED else 0.0
        if fact.stance is Stance.HEDGED:
            return follows if claim.stance is Stance.HEDGED else 0.0, 0.0
        opposed = (fact.subject, fact.object) == (claim.subject, claim.object) and claim.stance is Stance.AFFIRMED
        return follows, _opposed(score, said, asked) if opposed and not follows else 0.0
    if not same_names:
        return 0.0, 0.0
    denies = _entails(score, asked, said)
    if fact.stance is Stance.NULL_RESULT:  # it flows nowhere, so it bears only on the same thing in other words
        denies = min(denies, _entails(score, said, asked))
        if claim.stance is not Stance.NULL_RESULT:
            return 0.0, min(denies, NULL_RESULT_WEIGHT) if claim.stance is Stance.AFFIRMED else 0.0
    return (0.0, denies) if claim.stance in POSITIVE else (denies, 0.0)


def _widened(fact: Proposition, claim: Proposition) -> Iterator[Triple]:
    """The fact in the claim's names, where those are the same or broader. One member speaks for no class as subject."""
    for subject, target in ((claim.subject, claim.object), (claim.object, claim.subject)):
        if subject in above(fact.subject, classes=False) and target in above(fact.object, classes=True):
            yield subject, fact.predicate, target


@lru_cache(1 << 14)
def above(name: str, *, classes: bool) -> frozenset[str]:
    """A name, and all that it narrows by its modifiers or, with `classes`, as a member."""
    parents = [parent for parent, reason in broader(name) if classes or reason == "modifier"]
    thing, _, activity = name.rpartition(" ")
    if activity.endswith("ing") and verb_lemma(activity) != activity and _is_artifact_or_substance(thing):
        parents.append(activity)  # cigarette smoking is smoking
    return frozenset({name}).union(*(above(parent, classes=classes) for parent in parents))


def _is_artifact_or_substance(noun: str) -> bool:
    return any(sense.category in ARTIFACTS_AND_SUBSTANCES for sense in wordnet.synsets(noun, "n")[:1])


def _entails(score: Score, premise: Triple, hypothesis: Triple) -> float:
    probability = 1.0 if premise == hypothesis else score(premise, hypothesis)
    return probability if probability >= SURE else 0.0


def _opposed(score: Score, one: Triple, other: Triple) -> float:
    """How sure it is that two triples with the same names go in opposite directions."""

    def goes(triple: Triple, way: str, opposite: str) -> float:
        toward, away = (_entails(score, triple, (triple[0], verb, triple[2])) for verb in (way, opposite))
        return 0.0 if away else toward

    return max(min(goes(one, a, b), goes(other, b, a)) for ways in OPPOSITES for a, b in (ways, ways[::-1]))


def _details(claimed: Sequence[Proposition], words: Sequence[Word]) -> set[str]:
    """The words that matter to a claim, and that neither its triples nor their stances express."""
    named = _terms(" ".join(f"{claim.subject} {claim.predicate} {claim.object}" for claim in claimed))
    cues = [claim.spans[1] for claim in claimed]
    details: set[str] = set()
    for word in words:
        in_cue = word.pos != "r" and any(start <= word.start < end for start, end in cues)
        in_stance = word.lemma in NEGATORS or (word.lemma == "significantly" and word.stance is Stance.NULL_RESULT)
        if word.matters and not (in_cue or (in_stance and word.lemma != "without") or _terms(word.lemma) <= named):
            details |= _terms(word.text) - named
            if word.head and word.head.dep == "prep" and word.head.lemma not in named:
                details.add(word.head.lemma)
    return details


def _excepted(text: Sequence[Word]) -> set[str]:
    """The words that a text sets apart: "children" in "in adults but not in children"."""
    openings = (index for index, word in enumerate(text) if word.lemma in ("not", "except", "unlike"))
    after = (text[index + 1 : index + 5] for index in openings)
    return _terms(" ".join(word.text for words in after if words and words[0].tag == "IN" for word in words[1:]))


def _terms(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))
