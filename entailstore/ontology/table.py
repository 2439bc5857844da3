"""A user's own vocabulary: a table of id, label, synonyms and parent."""

import re
from collections.abc import Iterator

from entailstore.corpus.rows import Row
from entailstore.corpus.tables import read_rows
from entailstore.errors import InputError
from entailstore.ontology.iris import CURIE, is_iri, prefix_of
from entailstore.ontology.vocabulary import Claim, Source

_ID = ("id", "curie", "code", "identifier", "iri", "uri", "term id", "class id", "concept id")
_LABEL = ("label", "name", "preferred label", "pref label", "preferred term", "term")
_SYNONYMS = ("synonyms", "synonym", "exact synonyms", "alt labels", "alt label", "aliases")
_PARENTS = ("parent", "parents", "parent id", "parent ids", "broader", "is a")
_OBSOLETE = ("obsolete", "deprecated")


def table_claims(source: Source) -> Iterator[Claim]:
    ids: set[str] = set()
    for row in _rows(source):
        for column, names in (("id", _ID), ("label", _LABEL)):
            if not row.column(*names):
                cause = f"there is no {column} column among {', '.join(row.values)}"
                raise _refusal(row, cause, "Name the columns id, label, synonyms and parent")
            if not row.get(*names):
                raise _refusal(row, f"the {column} is empty", "Fill it in")
        if (term := row.get(*_ID)) in ids:
            raise _refusal(row, f"the id {term!r} is used twice", "Give each term one row, with | between its parents")
        ids.add(term)
        yield from ((term, "term", ""), (term, "label", row.get(*_LABEL)))
        yield from ((term, "exact", synonym) for synonym in _listed(row.get(*_SYNONYMS)))
        if row.get(*_OBSOLETE).lower() in ("true", "yes", "y", "1", "x"):
            yield term, "obsolete", ""

    own = {prefix_of(term) for term in ids if CURIE.fullmatch(term)}
    by_label: dict[str, list[Row]] = {}
    for row in _rows(source):
        for parent in _listed(row.get(*_PARENTS)):
            if parent in ids or is_iri(parent) or (CURIE.fullmatch(parent) and prefix_of(parent) not in own):
                yield row.get(*_ID), "broader", parent
            else:
                kept = Row(row.place, row.line, {"id": row.get(*_ID), "parent": parent})
                by_label.setdefault(parent.casefold(), []).append(kept)
    for row in _rows(source) if by_label else ():
        yield from (
            (child.get("id"), "broader", row.get(*_ID)) for child in by_label.pop(row.get(*_LABEL).casefold(), ())
        )
    for child, *_ in by_label.values():
        raise _refusal(child, f"the parent {child.get('parent')!r} is no id or label in this table", "Add its row")


def _rows(source: Source) -> Iterator[Row]:
    return read_rows(source.path, expected=(*_ID, *_LABEL, *_SYNONYMS, *_PARENTS), encoding=source.encoding)


def _listed(cell: str) -> list[str]:
    """A comma separates only where nothing else does, and never before a digit: "1,2-diol" is one name."""
    parts = re.split(r"[|;\n]" if re.search(r"[|;\n]", cell) else r",(?!\d)", cell)
    return [part.strip() for part in parts if part.strip()]


def _refusal(row: Row, cause: str, way_out: str) -> InputError:
    return InputError(f"{row.place}: {cause}. {way_out}; nothing was imported.")
