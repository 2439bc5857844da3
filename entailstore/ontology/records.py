"""What exports are made of, and how each thing in them is named."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import quote

from entailstore.model import Evidence, Stance, Triple
from entailstore.ontology.iris import BASE, EXACT

VOCABULARY = f"{BASE}vocabulary:"
"""Where the classes and properties of entailstore's own lie, whatever namespace the user gives the data."""

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_STANCE_MARKS = {Stance.HEDGED: "possibly ", Stance.NEGATED: "not ", Stance.NULL_RESULT: "not found to "}


class TermLink(NamedTuple):
    curie: str
    iri: str
    label: str
    relation: str
    method: str
    confidence: float


class Relation(NamedTuple):
    """A relation of the user's."""

    curie: str
    iri: str


@dataclass(frozen=True, slots=True)
class Concept:
    name: str
    label: str
    support: int
    broader: Sequence[str]
    same: Sequence[str]
    links: Sequence[TermLink]
    """The surest first."""

    @property
    def terms(self) -> list[TermLink]:
        """The terms that it is the same as."""
        return [link for link in self.links if link.relation == EXACT]


@dataclass(frozen=True, slots=True)
class Statement:
    """A proposition as it was stated, or as it entails a relation of the user's."""

    id: str
    subject: str
    predicate: str
    object: str
    stance: Stance
    relation: Relation | None
    inferred: bool
    confidence: float
    stated: Triple
    support: int
    documents: int
    evidence: Sequence[Evidence]

    @property
    def wording(self) -> str:
        """The predicate with its stance, for readers that show one label."""
        return _STANCE_MARKS.get(self.stance, "") + self.predicate


class Meaning(NamedTuple):
    focus: str
    label: str
    templates: Sequence[str]
    parents: Sequence[str]


@dataclass(frozen=True)
class Knowledge:
    """A store, or part of one. Each call reads it afresh, and every end of a statement is among the concepts."""

    concepts: Callable[[], Iterator[Concept]]
    statements: Callable[[], Iterator[Statement]]
    meanings: Callable[[], Iterator[Meaning]]
    prefixes: Mapping[str, str]
    base: str = BASE

    def namespace(self, kind: str) -> str:
        return f"{self.base}{kind}{':' if self.base.endswith(':') else '/'}"

    def iri(self, kind: str, *names: str) -> str:
        return self.namespace(kind) + ":".join(map(local_id, names))


def local_id(name: str) -> str:
    """Safe in an IRI and in a CURIE, and different for different names."""
    return quote(name, safe=" ").replace("_", "%5F").replace(" ", "_")


def xml_name(predicate: str) -> str:
    """As `local_id`, and also a name in XML, which RDF/XML asks of a predicate."""
    name = re.sub(r"[^a-zA-Z0-9 ]|^[0-9]", lambda match: f"-{ord(match[0]):x}-", predicate).replace(" ", "_")
    return f"_{name}" if name.startswith("-") else name


def xml_text(text: str) -> str:
    """With a space for each character that XML can't hold."""
    return _NOT_XML.sub(" ", text)
