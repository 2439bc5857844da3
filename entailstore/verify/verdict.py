"""What a judge is asked, and what it answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from entailstore.errors import InputError

Pair = tuple[str, str]
"""A text and a hypothesis."""

MAX_TEXT_LENGTH = 200_000
MAX_HYPOTHESIS_LENGTH = 1_000
UNSURE = 0.5
"""The probability of a neutral verdict that stands for "can't tell"."""


class Label(StrEnum):
    """What a text says of a hypothesis."""

    ENTAILMENT = "entailment"
    CONTRADICTION = "contradiction"
    NEUTRAL = "neutral"


class Kernel(StrEnum):
    """What an SVM compares pairs by. The first three are the paper's Kl, Kl + Kt and Kl + Ks."""

    LEXICAL = "lexical"
    TREE = "tree"
    CROSS_PAIR = "cross-pair"
    LEARNED = "learned"


@dataclass(frozen=True, slots=True)
class Verdict:
    """One judge's answer for one pair."""

    label: Label
    probability: float
    """The judge's confidence in `label`, whichever that is."""
    judge: str


class Judge(Protocol):
    """Anything that can tell whether texts entail hypotheses."""

    @property
    def name(self) -> str:
        """What output calls it."""

    def judge(self, pairs: Sequence[Pair]) -> list[Verdict]:
        """One verdict for each pair, in order."""


def check_hypothesis(hypothesis: str) -> None:
    """Refuse a claim that is empty or over the limit."""
    _check("claim", hypothesis, MAX_HYPOTHESIS_LENGTH, "check one sentence at a time")


def check_pair(text: str, hypothesis: str) -> None:
    """Refuse a pair that has an empty side, or one over the limit."""
    _check("text", text, MAX_TEXT_LENGTH, "load it into a store and verify the claim against that")
    check_hypothesis(hypothesis)


def _check(role: str, value: str, limit: int, way_out: str) -> None:
    if not isinstance(value, str):
        raise InputError(f"The {role} is a {type(value).__name__}: give a string.")
    if len(value) > limit:
        raise InputError(f"The {role} has {len(value):,} characters, and the limit is {limit:,}: {way_out}.")
    if not any(character.isalnum() for character in value):
        raise InputError(f"The {role} {value[:40]!r} has no words: give a sentence, such as 'Ginger reduces nausea.'")
