"""The plain data that crosses the borders between stages."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal, NamedTuple, Self

from entailstore.errors import InputError

Span = tuple[int, int]
Triple = tuple[str, str, str]
Slot = Literal["subject", "object"]

VARIABLE = "X"
MAX_NAME_LENGTH = 200
"""The longest concept name or predicate, in characters. Longer ones yield no proposition."""

IS_A = "be"
"""The predicate of class membership: ("nabilone", IS_A, "drug")."""


class Stance(StrEnum):
    """What a sentence says of a proposition."""

    AFFIRMED = "affirmed"
    HEDGED = "hedged"
    NEGATED = "negated"
    NULL_RESULT = "null_result"


class Template(NamedTuple):
    """A predicate with one argument fixed to a focus; `slot` is where the variable X stands."""

    focus: str
    predicate: str
    slot: Slot

    @property
    def text(self) -> str:
        return " ".join(self.fill(VARIABLE))

    def fill(self, argument: str) -> Triple:
        """The triple in which `argument` stands for X."""
        if self.slot == "subject":
            return argument, self.predicate, self.focus
        return self.focus, self.predicate, argument

    @classmethod
    def parse(cls, text: str, focus: str) -> Self:
        """Read "X reduce nausea" or "nausea result from X"."""
        words, name = text.split(), focus.lower().split()
        lower, size = [word.lower() for word in words], len(name)
        if len(words) > size + 1:
            if words[0] == VARIABLE and lower[-size:] == name:
                return cls(focus, " ".join(words[1:-size]), "subject")
            if words[-1] == VARIABLE and lower[:size] == name:
                return cls(focus, " ".join(words[size:-1]), "object")
        raise InputError(f"{text!r} is no template about {focus!r}: write 'X reduce {focus}' or '{focus} cause X'.")


@dataclass(frozen=True, slots=True)
class Proposition:
    """One fact as one sentence states it. Names and the predicate are canonical."""

    subject: str
    predicate: str
    object: str
    stance: Stance
    sentence: str
    start: int
    """With `end`, where the sentence stands: `text[start:end] == sentence`."""
    end: int
    spans: tuple[Span, Span, Span] = ((0, 0), (0, 0), (0, 0))
    """Where subject, predicate and object stand in the document's text; empty for a part that stands nowhere in it."""
    qualifiers: tuple[str, ...] = ()
    """Population, species, dose and comparator, as written: "in mice"."""
    subject_label: str = ""
    """The subject as people write it ("5-HT3"); empty means the same as `subject`."""
    object_label: str = ""


@dataclass(frozen=True, slots=True)
class Extraction:
    """Every sentence of one document, and what they state. Each proposition's (start, end) is among `sentences`."""

    sentences: tuple[Span, ...]
    propositions: tuple[Proposition, ...]


@dataclass(frozen=True, slots=True)
class Document:
    """One text. Its key is `source`, the absolute path of its file, with `id`."""

    id: str
    source: str
    text: str
    title: str = ""
    url: str = ""
    fields: Mapping[str, object] = field(default_factory=dict)
    """The record's other fields, such as a year."""
    ready: Extraction | None = None
    """Triples that came with the file, which then needs no parsing."""


Form = tuple[str, Slot]
"""A template without its focus: the predicate and the slot."""


@dataclass(frozen=True, slots=True)
class Hierarchy:
    """The entailment graph of one focus. A Meaning goes by its root, the form that stands for it."""

    means: Mapping[Form, tuple[Form, float]] = field(default_factory=dict)
    """Each template's Meaning, and the confidence that it belongs there."""
    entails: Mapping[tuple[Form, Form], tuple[float, bool]] = field(default_factory=dict)
    """The transitive edges between Meanings: their confidence, and whether they are direct."""
    core: tuple[Form, ...] | None = None
    """The templates that were solved together, where rare ones were placed afterwards."""
    gap: float = 0.0
    """How far the solver's bound lies above the graph's objective; 0 when it is proved optimal."""


class Ruling(NamedTuple):
    """A user's word that one form does or does not entail another, around one focus or (None) around all."""

    premise: Form
    hypothesis: Form
    accepted: bool
    focus: str | None = None


@dataclass(frozen=True, slots=True)
class Evidence:
    """One sentence that states a proposition. Offsets index its document's text."""

    document: str
    sentence: str
    start: int
    end: int
    qualifiers: list[str]
    spans: list[int]
    """The start and end of the subject, of the predicate and of the object."""
    source: str
    title: str
    url: str


@dataclass(frozen=True, slots=True)
class Answer:
    """One proposition that answers a question, as it was stated."""

    answer: str
    """What fills the gap."""
    subject: str
    predicate: str
    object: str
    stance: Stance
    inferred: bool
    narrower: bool
    """Whether it is about something narrower than was asked: severe nausea, for nausea."""
    confidence: float
    support: int
    documents: int
    label: str
    """The answer as people write it."""
    focus: str
    """The concept under which it was found."""
    kind: str | None = None
    """In a tree, the class that it shares with other answers."""
    evidence: tuple[Evidence, ...] = ()

    @property
    def identity(self) -> tuple[str, str, str, str]:
        return self.subject, self.predicate, self.object, self.stance.value
