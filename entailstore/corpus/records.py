"""Documents from rows: which column is the text, and what each document is called."""

import hashlib
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from entailstore.corpus.files import OnError, report
from entailstore.corpus.rows import Row, as_text, column_key
from entailstore.errors import InputError
from entailstore.model import Document

TEXT_NAMES = ("text", "full text", "body", "content", "contents", "page content")
LIKELY_TEXT_NAMES = (
    "abstract", "article", "sentence", "passage", "paragraph", "answer", "description", "summary",
    "note", "notes", "comment", "comments", "review", "message",
)  # fmt: skip
ID_NAMES = ("id", "document id", "doc id", "pmid", "pmcid", "uid", "uuid")
TITLE_NAMES = ("title", "headline", "article title")
URL_NAMES = ("url", "link")

_PROSE_WORDS = 3


def choose_text_column(sample: Sequence[Row], asked: str | None) -> str:
    """The column that was asked for, else the one named as text, else the only one that holds prose."""
    columns = Row(sample[0].place, 0, {name: None for row in sample for name in row.values})
    if chosen := columns.column(*([asked] if asked else TEXT_NAMES)):
        return chosen
    listing = ", ".join(map(repr, list(columns.values)[:30]))
    if asked:
        raise InputError(f"{columns.place}: there is no column {asked!r}. Give --text-column one of {listing}.")
    titles = set(map(column_key, TITLE_NAMES))
    prose = prose_columns(sample)
    prose = [name for name in prose if column_key(name) not in titles] or prose
    likely = {column_key(name) for name in (*TEXT_NAMES, *LIKELY_TEXT_NAMES)}
    named = [name for name in prose or columns.values if column_key(name.rpartition(".")[2]) in likely]
    candidates = named or prose
    if len(candidates) != 1:
        raise InputError(f"{columns.place}: can't tell which column is the text. Give --text-column one of {listing}.")
    if candidates[0].endswith(".") and _is_prose(candidates):
        raise InputError(f"{columns.place}: the table has no header. Add a first row that names one column 'text'.")
    return candidates[0]


def prose_columns(sample: Sequence[Row]) -> list[str]:
    names = dict.fromkeys(name for row in sample for name in row.values)
    return [name for name in names if _is_prose([row.get(name) for row in sample])]


def _is_prose(cells: Sequence[str]) -> bool:
    words = [sum(word[0].isalpha() for word in cell[:500].split()) for cell in cells if cell]
    return sum(words) >= _PROSE_WORDS * len(words) > 0


def record_documents(
    path: Path, rows: Iterable[Row], text_column: str, id_column: str | None, on_error: OnError | None
) -> Iterator[Document]:
    """A document for each row that has text. Its id is empty where the row gives none."""
    for row in rows:
        if (text_name := row.column(text_column)) is None:
            if row.values:
                report(InputError(f"{row.place}: the record has no {text_column!r}. Add it, or drop it."), on_error)
            continue
        text = as_text(row.values[text_name])
        if not text.strip():
            continue
        id_names = (id_column,) if id_column else ID_NAMES
        used = {text_name, row.column(*id_names), row.column(*TITLE_NAMES), row.column(*URL_NAMES)}
        fields = {name: value for name, value in row.values.items() if name not in used and value not in ("", None)}
        title = " ".join(row.get(*TITLE_NAMES).split())
        yield Document(row.get(*id_names), str(path), text, title, row.get(*URL_NAMES), fields)


def digest(*texts: str) -> str:
    return hashlib.blake2b("\0".join(texts).encode(errors="replace"), digest_size=8).hexdigest()


def scratch_database() -> closing[sqlite3.Connection]:
    """A private database that spills to disk, so that memory does not grow with a file."""
    return closing(sqlite3.connect("", check_same_thread=False))


def with_unique_ids(documents: Iterable[Document]) -> Iterator[Document]:
    """Name a document that has no id by its content, and add that name to an id that another text has taken.

    Only an exact repeat, of id, title and text, is left out.
    """
    with scratch_database() as seen:
        seen.execute("CREATE TABLE ids (id TEXT PRIMARY KEY, content TEXT) WITHOUT ROWID")
        for document in documents:
            content = digest(document.title, document.text)
            name = document.id or content
            while (taken := seen.execute("SELECT content FROM ids WHERE id = ?", [name]).fetchone()) not in (
                None,
                (content,),
            ):
                name = f"{name}#{content}"
            if taken is None:
                seen.execute("INSERT INTO ids VALUES (?, ?)", [name, content])
                yield document if name == document.id else replace(document, id=name)
