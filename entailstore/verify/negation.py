"""A negated sentence never supports its affirmative claim, whatever a statistical judge makes of it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from entailstore.verify.anchors import find_anchors
from entailstore.verify.syntax import Word, analyse
from entailstore.verify.verdict import UNSURE, Judge, Label, Pair, Verdict
from entailstore.words.grammar import word_set

DENIALS = word_set("fail unable refuse deny cease false untrue myth misconception ineffective none nobody nothing")
"""Words that negate what stands under them."""
NEGATING_DEPENDENTS = word_set("nsubj nsubjpass dobj attr acomp advmod")
CUES = re.compile(
    r"\b(?:no|not|never|neither|nor|none|nobody|nothing|cannot|fail\w*|unable|refus\w+|ceas\w+|ineffective"
    r"|den(?:y|ie[sd])|false|untrue|myths?|misconceptions?)\b|n['’]t\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Guarded:
    """A judge whose entailments turn neutral where the text negates what the claim affirms, or the other way round.

    A judge that `reads_negation` is overruled only where the claim's own words are negated: "did not survive" does
    entail "died".
    """

    inner: Judge
    reads_negation: bool

    @property
    def name(self) -> str:
        return self.inner.name

    def judge(self, pairs: Sequence[Pair]) -> list[Verdict]:
        verdicts = self.inner.judge(pairs)
        doubted = [
            index
            for index, (pair, verdict) in enumerate(zip(pairs, verdicts, strict=True))
            if verdict.label is Label.ENTAILMENT and self._may_differ(*pair)
        ]
        for index in doubted:
            if self._differs(*analyse(pairs[index])):
                verdicts[index] = Verdict(Label.NEUTRAL, UNSURE, self.name)
        return verdicts

    def _may_differ(self, text: str, claim: str) -> bool:
        if self.reads_negation:
            return bool(CUES.search(text)) and not CUES.search(claim)
        return bool(CUES.search(text) or CUES.search(claim))

    def _differs(self, text: Sequence[Word], claim: Sequence[Word]) -> bool:
        anchors = find_anchors(text, claim)
        if self.reads_negation:
            same = [anchor for anchor in anchors if anchor.reason == "same word"]
            if len(same) < sum(word.is_content for word in claim):
                return False
            mains = [anchor.text.lemma for anchor in same if not anchor.hypothesis.head]
            return bool(mains) and all(_is_negated(word) for word in text if word.lemma in mains)
        return any(_is_negated(anchor.text) for anchor in anchors) != any(map(_is_negated, claim))


def _is_negated(word: Word) -> bool:
    """Whether a negation reaches the word: from its own clause, or one that it completes."""
    for head in (word, *word.ancestors()):
        near = (head, *(child for child in head.children if child.dep in NEGATING_DEPENDENTS))
        if any(each.is_denied or each.lemma in DENIALS for each in near):
            return True
        if head.dep in ("relcl", "advcl", "appos") or (head.dep == "conj" and head.child("nsubj", "nsubjpass")):
            return False
    return False
