"""The judge of the default install: extraction, stance and the entailment scorer."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from entailstore.extract.extractor import extract_text
from entailstore.model import Proposition, Triple
from entailstore.score.scorer import Scorer
from entailstore.score.shipped import shipped_scorer
from entailstore.verify.containment import contains, refutes
from entailstore.verify.statements import Score, weigh
from entailstore.verify.syntax import Word, analyse
from entailstore.verify.verdict import UNSURE, Label, Pair, Verdict

CONTAINED = 0.85
"""About how often a claim whose parse lies within the text's does follow from it, in the RTE sets."""
CEILING = 0.95
"""Even an equal proposition may come from a wrong parse."""


class LightJudge:
    """Says entailment when the text's propositions or its parse cover the whole claim, and neutral when unsure."""

    name = "light"

    def judge(self, pairs: Sequence[Pair]) -> list[Verdict]:
        score = remembering(shipped_scorer())
        return [decide(analyse([text])[0], extract_text(text), read_claim(claim), score) for text, claim in pairs]


class Claim(NamedTuple):
    """A claim's parse, and what it states."""

    words: list[Word]
    propositions: list[Proposition]


def read_claim(claim: str) -> Claim:
    return Claim(analyse([claim])[0], extract_text(claim))


def remembering(scorer: Scorer) -> Score:
    """Score one pair at a time, and none twice."""

    @lru_cache(1 << 14)
    def score(premise: Triple, hypothesis: Triple) -> float:
        return float(scorer.score([(premise, hypothesis)])[0])

    return score


def decide(text: list[Word], stated: Sequence[Proposition], claim: Claim, score: Score) -> Verdict:
    """The verdict on a text, from its parse and its propositions. A text that says both is neutral."""
    support, against = weigh(stated, text, claim.propositions, claim.words, score)
    if _wording(text) == _wording(claim.words):
        support, against = CEILING, 0.0
    elif not (support or against):
        support = CONTAINED * contains(text, claim.words)
        against = CONTAINED * (refutes(text, claim.words) or refutes(claim.words, text))
    if bool(support) == bool(against):
        return Verdict(Label.NEUTRAL, UNSURE, LightJudge.name)
    label = Label.ENTAILMENT if support else Label.CONTRADICTION
    return Verdict(label, min(support + against, CEILING), LightJudge.name)


def _wording(words: list[Word]) -> list[str]:
    return [word.text.lower() for word in words if word.text not in ".!"]
