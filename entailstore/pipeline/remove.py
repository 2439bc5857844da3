"""Removing documents by id or by source."""

import contextlib
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from entailstore.corpus.files import absolute
from entailstore.errors import InputError, NotFoundError
from entailstore.pipeline import ontologies
from entailstore.store import decisions
from entailstore.store.database import Database
from entailstore.store.facts import finish_counts, remove_documents
from entailstore.store.keys import key
from entailstore.store.writer import Writer


@contextlib.contextmanager
def removing(writer: Writer, ids: Sequence[str], sources: Sequence[Path]) -> Iterator[int]:
    """Remove documents and give their number; the caller learns within the block.

    Until the block ends the store remembers the request, so that repeating it after a kill finishes the work, though
    its documents are gone.
    """
    request = key("removal", ids, *map(absolute, sources))
    keys, missing = _find(writer.database, ids, sources)
    if missing and writer.database.state().get("removal") != request:
        raise NotFoundError(missing[0])
    writer.remember(removal=request)
    remove_documents(writer, keys)
    finish_counts(writer)
    ontologies.after_load(writer)
    yield len(keys)
    decisions.apply(writer)
    writer.remember(removal=None)


def _find(database: Database, ids: Sequence[str], sources: Sequence[Path]) -> tuple[list[int], list[str]]:
    """The keys of documents by id, by file or folder, or by id within those; and what was not found."""
    within, named, missing = set(), set(), []
    for path in map(str, map(absolute, sources)):
        if not (rows := database.read("facts.documents_by_source", path=path, folder=path.rstrip(os.sep) + os.sep)):
            missing.append(f"No document was loaded from {path}. `entailstore query documents` lists the sources.")
        within |= {row["key"] for row in rows}
    for name in ids:
        rows = [row for row in database.read("facts.documents_by_id", id=name) if not sources or row["key"] in within]
        if not rows:
            missing.append(f"No document has the id {name!r}. To remove a file or folder, use --source PATH.")
        if len(rows) > 1:
            files = ", ".join(sorted(row["source"] for row in rows)[:5])
            raise InputError(f"The id {name!r} is ambiguous: it is in {files}. Say which with --source PATH.")
        named |= {row["key"] for row in rows}
    return sorted(named if ids else within), missing
