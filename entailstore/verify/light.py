"""The judge of the default install: extraction, stance and the entailment scorer."""

from collections.abc import Sequence

from entailstore.extract.extractor import Extractor
from entailstore.model import Document, Proposition
from entailstore.score.scorer import Scorer
from entailstore.verify.containment import contains
from entailstore.verify.statements import weigh
from entailstore.verify.syntax import Word, analyse
from entailstore.verify.verdict import UNSURE, Label, Pair, Verdict

CONTAINED = 0.85
"""About how often a claim whose parse lies within the text's does follow from it, in the RTE development sets."""
CEILING = 0.95
"""Even an equal proposition may come from a wrong parse."""


class LightJudge:
    """Says entailment when the text's propositions or its parse cover the whole claim, and neutral when unsure."""

    name = "light"

    def __init__(self, scorer: Scorer | None = None) -> None:
        self._scorer = scorer or Scorer()
        self._extractor = Extractor()

    def propositions(self, texts: Sequence[str]) -> list[Sequence[Proposition]]:
        return [found.propositions for found in self._extractor.extract_many(Document("", "", text) for text in texts)]

    def judge(self, pairs: Sequence[Pair], stated: Sequence[Sequence[Proposition]] | None = None) -> list[Verdict]:
        """`stated` gives each text's propositions where they are known, such as those read with a document's help."""
        texts, claims = [text for text, _ in pairs], list(dict.fromkeys(claim for _, claim in pairs))
        read = dict(zip(claims, zip(analyse(claims), self.propositions(claims), strict=True), strict=True))
        known = self.propositions(texts) if stated is None else stated
        return [
            self._verdict(words, facts, *read[claim])
            for (_, claim), words, facts in zip(pairs, analyse(texts), known, strict=True)
        ]

    def _verdict(
        self, text: list[Word], stated: Sequence[Proposition], claim: list[Word], claimed: Sequence[Proposition]
    ) -> Verdict:
        support, against = weigh(stated, claimed, claim, self._scorer)
        if _wording(text) == _wording(claim):
            support, against = CEILING, 0.0
        elif not (support or against) and contains(text, claim):
            support = CONTAINED
        if bool(support) == bool(against):
            return Verdict(Label.NEUTRAL, UNSURE, self.name)
        return Verdict(Label.ENTAILMENT if support else Label.CONTRADICTION, min(support + against, CEILING), self.name)


def _wording(words: list[Word]) -> list[str]:
    return [word.text.lower() for word in words if word.text not in ".!"]
