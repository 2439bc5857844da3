"""What a corpus says of a claim."""

from dataclasses import asdict, dataclass, fields
from enum import StrEnum
from typing import Any

SIDES = {"supporting": "For", "contradicting": "Against", "related": "Related, but settling nothing"}
"""The lists of sentences in a check, with their headings."""


class Finding(StrEnum):
    """The sum of the sentences for and against."""

    SUPPORTED = "supported"
    CONTRADICTED = "contradicted"
    MIXED = "mixed"
    NOT_FOUND = "not found"


@dataclass(frozen=True, slots=True)
class JudgedSentence:
    """One sentence of the corpus. Offsets index its document's text."""

    sentence: str
    document: str
    start: int
    end: int
    probability: float
    """The judge's confidence in its verdict on this sentence."""
    source: str
    title: str
    url: str


@dataclass(frozen=True, slots=True)
class ClaimCheck:
    """Sentences are listed surest first, and a wording that stands in several places once."""

    claim: str
    verdict: Finding
    judge: str
    supporting: tuple[JudgedSentence, ...] = ()
    contradicting: tuple[JudgedSentence, ...] = ()
    related: tuple[JudgedSentence, ...] = ()
    """The nearest few that settle nothing, such as hedged ones."""
    judged: int = 0
    """How many sentences the judge read."""
    notes: tuple[str, ...] = ()

    def row(self) -> dict[str, Any]:
        """As `verify --format json` prints it."""
        return asdict(self)


def flattened(row: dict[str, Any]) -> list[dict[str, Any]]:
    """A check's row as CSV has it: a line for each sentence, or one with none."""
    head = {name: row[name] for name in ("claim", "verdict", "judge")}
    blank = dict.fromkeys(("side", *(field.name for field in fields(JudgedSentence))), "")
    return [head | blank | {"side": side} | found for side in SIDES for found in row[side]] or [head | blank]
