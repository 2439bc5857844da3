"""A user's own vocabulary: a table of id, label, synonyms and parent."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from entailstore.corpus.tables import read_rows
from entailstore.errors import InputError
from entailstore.ontology.iris import CURIE, is_iri, prefix_of
from entailstore.ontology.vocabulary import Claim, Source

_COLUMNS = {
    "id": ("id", "curie", "code", "identifier", "iri", "uri", "term id", "class id", "concept id"),
    "label": ("label", "name", "preferred label", "pref label", "preferred term", "term"),
    "synonyms": ("synonyms", "synonym", "exact synonyms", "alt labels", "alt label", "aliases"),
    "parents": ("parent", "parents", "parent id", "parent ids", "broader", "is a"),
    "obsolete": ("obsolete", "deprecated"),
}


class _Entry(NamedTuple):
    place: str
    id: str
    label: str
    synonyms: str
    parents: str
    obsolete: str


def table_claims(source: Source) -> Iterator[Claim]:
    ids: set[str] = set()
    later: list[tuple[str, str, str]] = []  # parents that no row above has for its id
    for entry in _entries(source):
        if not entry.id or not entry.label:
            raise _refusal(entry.place, f"the {'label' if entry.id else 'id'} is empty", "Fill it in")
        if entry.id in ids:
            raise _refusal(entry.place, f"the id {entry.id!r} is used twice", "Give it one row, with | between parents")
        ids.add(entry.id)
        yield from ((entry.id, "term", ""), (entry.id, "label", entry.label))
        yield from ((entry.id, "own", synonym) for synonym in _listed(entry.synonyms))
        if entry.obsolete.lower() in ("true", "yes", "y", "1", "x"):
            yield entry.id, "obsolete", ""
        for parent in [entry.parents] if entry.parents in ids else _listed(entry.parents):
            if parent in ids:
                yield entry.id, "broader", parent
            else:
                later.append((entry.place, entry.id, parent))

    # A parent may also be a term of another vocabulary, or the label of a row.
    own = {prefix_of(term) for term in ids if CURIE.fullmatch(term)}
    by_label = defaultdict(list)
    for place, child, parent in later:
        if parent in ids or is_iri(parent) or (CURIE.fullmatch(parent) and prefix_of(parent) not in own):
            yield child, "broader", parent
        else:
            by_label[parent.casefold()].append((place, child, parent))
    for entry in _entries(source) if by_label else ():
        yield from ((child, "broader", entry.id) for _, child, _ in by_label.pop(entry.label.casefold(), ()))
    for (place, _, parent), *_ in by_label.values():
        raise _refusal(place, f"the parent {parent!r} is no id or label in this table", "Add its row")


def _entries(source: Source) -> Iterator[_Entry]:
    expected = [name for names in _COLUMNS.values() for name in names]
    sheets: dict[str, list[str | None]] = {}
    for row in read_rows(source.path, expected=expected, encoding=source.encoding):
        if row.sheet not in sheets:
            sheets[row.sheet] = [row.column(*names) for names in _COLUMNS.values()]
        if not all((columns := sheets[row.sheet])[:2]):
            cause = f"there is no {'label' if columns[0] else 'id'} column among {', '.join(row.values)}"
            raise _refusal(row.place, cause, "Name the columns id, label, synonyms and parent")
        yield _Entry(row.place, *(row.get(column) if column else "" for column in columns))


def _listed(cell: str) -> list[str]:
    """A comma separates only where nothing else does, and never before a digit: "1,2-diol" is one name."""
    parts = re.split(r"[|;\n]" if re.search(r"[|;\n]", cell) else r",(?!\d)", cell)
    return [part.strip() for part in parts if part.strip()]


def _refusal(place: str, cause: str, way_out: str) -> InputError:
    return InputError(f"{place}: {cause}. {way_out}; nothing was imported.")
