"""How well a judge agrees with labelled pairs."""

from collections.abc import Sequence
from dataclasses import dataclass

from entailstore.verify.pairs import LabelledPair
from entailstore.verify.verdict import Judge, Label, Verdict


@dataclass(frozen=True, slots=True)
class Evaluation:
    """Two-way scores: contradiction and neutral both count as no entailment."""

    judge: str
    accuracy: float
    called: int
    """How many pairs the judge called entailment."""
    precision: float
    recall: float
    verdicts: Sequence[Verdict]


def evaluate(judge: Judge, pairs: Sequence[LabelledPair]) -> Evaluation:
    """A share of no pairs at all is 0."""
    verdicts = judge.judge([(pair.text, pair.hypothesis) for pair in pairs])
    both = [(verdict.label is Label.ENTAILMENT, pair.entails) for verdict, pair in zip(verdicts, pairs, strict=True)]
    hits, false_alarms, misses = both.count((True, True)), both.count((True, False)), both.count((False, True))
    return Evaluation(
        judge.name,
        accuracy=(len(both) - false_alarms - misses) / max(len(both), 1),
        called=hits + false_alarms,
        precision=hits / max(hits + false_alarms, 1),
        recall=hits / max(hits + misses, 1),
        verdicts=verdicts,
    )
