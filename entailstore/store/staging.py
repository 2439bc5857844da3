"""Extracted documents as de-duplicated rows, ready to write. This runs in the workers, beside extraction."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from hashlib import blake2b
from pathlib import Path
from typing import Any, NamedTuple

from entailstore.corpus.records import digest
from entailstore.model import Document, Extraction, Proposition, Span, Template
from entailstore.store.keys import concept_key, document_key, key, proposition_key, template_key
from entailstore.words.broader import broader
from entailstore.words.names import is_generic

BATCH_ROWS = 20_000
"""The most sentences and statements in one transaction; a 512 MB heap holds that with room to spare."""

_RESERVED = {"key", "id", "source", "hash", "title", "url", "unnamed"}


class Fact(NamedTuple):
    """A proposition, with the keys of the nodes that it points to."""

    subject: str
    predicate: str
    object: str
    stance: str
    concepts: tuple[int, int]
    templates: tuple[int, int]
    """About the subject, then about the object."""

    @classmethod
    def of(cls, subject: str, predicate: str, object: str, stance: str) -> "Fact":
        templates = (
            template_key(Template(subject, predicate, "object")),
            template_key(Template(object, predicate, "subject")),
        )
        return cls(subject, predicate, object, stance, (concept_key(subject), concept_key(object)), templates)


class Concept(NamedTuple):
    name: str
    label: str
    generic: bool
    broader: list[tuple[int, str]]


@dataclass
class Part:
    """A document, or a run of sentences from one that is too long for a transaction."""

    key: int
    properties: dict[str, Any]
    first: bool
    sentences: list[tuple[str, int, int, int | None, list[Any]]] = field(default_factory=list)
    """Text, start, end, hash, and a (proposition key, spans, qualifiers) for each statement."""


@dataclass
class Batch:
    parts: list[Part] = field(default_factory=list)
    facts: dict[int, Fact] = field(default_factory=dict)
    concepts: dict[int, Concept] = field(default_factory=dict)


def document_hash(document: Document) -> str:
    """Changes whenever the stored document would."""
    content = document.text, document.title, document.url, document.fields, repr(document.ready)
    return blake2b(json.dumps(content, sort_keys=True, default=str).encode(), digest_size=16).hexdigest()


def stage(extracted: Iterable[tuple[Document, Extraction]]) -> Iterator[Batch]:
    """Batches of whole documents. Only a document longer than a batch is split; its last part brings its hash."""
    batch, rows = Batch(), 0
    labels: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def flush() -> Batch:
        nonlocal batch, rows
        full, batch, rows = batch, Batch(), 0
        for name, spellings in labels.items():
            label = spellings.most_common(1)[0][0]
            _add_concept(full.concepts, name, name if name in spellings and label == name.capitalize() else label)
        labels.clear()
        return full

    for document, extraction in extracted:
        stated: defaultdict[Span, list[Proposition]] = defaultdict(list)
        for proposition in extraction.propositions:
            stated[proposition.start, proposition.end].append(proposition)
        if rows and rows + len(extraction.sentences) + len(extraction.propositions) > BATCH_ROWS:
            yield flush()
        part = Part(document_key(document.source, document.id), _properties(document), first=True)
        batch.parts.append(part)
        for start, end in dict.fromkeys(extraction.sentences):
            if rows >= BATCH_ROWS:
                yield flush()
                part = Part(part.key, part.properties, first=False)
                batch.parts.append(part)
            statements = {}
            for p in stated.get((start, end), ()):
                identity = p.subject, p.predicate, p.object, p.stance.value
                if (fact := proposition_key(*identity)) not in batch.facts:
                    batch.facts[fact] = Fact.of(*identity)
                statements[fact] = fact, [offset for span in p.spans for offset in span], list(p.qualifiers)
                labels[p.subject][p.subject_label or p.subject] += 1
                labels[p.object][p.object_label or p.object] += 1
            text = document.text[start:end]
            wording = key("sentence", *text.casefold().split()) if statements else None
            part.sentences.append((text, start, end, wording, list(statements.values())))
            rows += 1 + len(statements)
        part.properties = part.properties | {"hash": document_hash(document)}
    if batch.parts:
        yield flush()


def _add_concept(concepts: dict[int, Concept], name: str, label: str) -> None:
    parents = broader(name)
    concepts[concept_key(name)] = Concept(name, label, is_generic(name), [(concept_key(p), why) for p, why in parents])
    for parent, _ in parents:
        if concept_key(parent) not in concepts:
            _add_concept(concepts, parent, label[-len(parent) :] if label.lower().endswith(parent) else parent)


def _properties(document: Document) -> dict[str, Any]:
    fields = {
        f"field_{name}" if name in _RESERVED or not name else name.replace("\0", ""): _storable(value)
        for name, value in document.fields.items()
    }
    return fields | {
        "id": document.id,
        "source": document.source,
        "title": document.title or None,
        "url": document.url or None,
        "unnamed": _unnamed(document) or None,
    }


def _unnamed(document: Document) -> bool:
    """Whether the reader made the id up, from the content or from a place in the file."""
    by_content = document.id.endswith(digest(document.title, document.text))
    return by_content or document.id.startswith(f"{Path(document.source).name}#")


def _storable(value: object) -> object:
    """A property holds a scalar or a list of one type; all else is kept as JSON."""

    def scalar(item: object) -> bool:
        return isinstance(item, str | float) or (isinstance(item, int) and abs(item) < 2**63)

    if value is None or scalar(value):
        return value
    if isinstance(value, list) and len(set(map(type, value))) <= 1 and all(map(scalar, value)):
        return value
    return json.dumps(value, default=str, ensure_ascii=False) if isinstance(value, list | dict) else str(value)
