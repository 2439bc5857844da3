"""Any supported file, as a stream of documents."""

import re
from collections.abc import Iterator
from itertools import chain, groupby, islice
from operator import attrgetter
from pathlib import Path

from entailstore.corpus.files import OnError, absolute, checked, format_of, reading, report, text_chunks
from entailstore.corpus.records import (
    ID_NAMES,
    LIKELY_TEXT_NAMES,
    TEXT_NAMES,
    choose_text_column,
    prose_columns,
    record_documents,
    with_unique_ids,
)
from entailstore.corpus.rows import Row
from entailstore.corpus.tables import read_rows
from entailstore.corpus.triples import holds_triples, triple_documents
from entailstore.errors import InputError
from entailstore.model import Document

PART_CHARACTERS = 8_000_000
"""A longer text file becomes several documents, so that memory does not grow with it."""

_SAMPLE_ROWS = 50
_MARKDOWN_TITLE = re.compile(r"\s*# +(.+)|---\n(?:.+\n){0,50}?title: *[\"']?(.+?)[\"']?\n")


def read_documents(
    path: str | Path,
    *,
    text_column: str | None = None,
    id_column: str | None = None,
    encoding: str | None = None,
    on_error: OnError | None = None,
) -> Iterator[Document]:
    """Stream the documents of one file, each with an id of its own. Those without text are left out.

    `on_error` is told of each broken record, after which the others still load, and of a file that can't be read,
    or read on. Without it, the first such `InputError` is raised.
    """
    path = absolute(path)
    try:
        if re.search("[\ud800-\udfff]", str(path)):
            raise InputError(f"The name of {str(path)!a} is not UTF-8. Rename it.")
        with reading(path):
            documents = _read(path, text_column, id_column, encoding, on_error)
            yield from with_unique_ids(document for document in documents if document.text.strip())
    except InputError as error:
        report(error, on_error)


def _read(
    path: Path, text_column: str | None, id_column: str | None, encoding: str | None, on_error: OnError | None
) -> Iterator[Document]:
    kind = format_of(path)
    if not path.is_file():
        path.stat()  # names the cause where the path is missing
        raise InputError(f"{path} is no regular file. Save the text to a file, and give that.")
    if not path.stat().st_size and kind != "text":
        raise InputError(f"{path} is empty. Export it again, or remove it.")
    match kind:
        case "text":
            yield from _read_text(path, encoding)
        case "html":
            from entailstore.corpus.webpages import read_html

            yield read_html(path, encoding)
        case "xml":
            from entailstore.corpus.xml_files import read_xml

            yield from read_xml(path, text_column, id_column)
        case "pdf":
            from entailstore.corpus.pdf import read_pdf

            yield read_pdf(path, on_error)
        case "word":
            from entailstore.corpus.word import read_word

            yield read_word(path)
        case _:
            expected = [
                *filter(None, (text_column, id_column)),
                *TEXT_NAMES,
                *LIKELY_TEXT_NAMES,
                *ID_NAMES,
                "predicate",
            ]
            rows = read_rows(path, expected=expected, encoding=encoding, on_error=on_error)
            yield from _read_table(path, rows, text_column, id_column, on_error)


def _read_text(path: Path, encoding: str | None) -> Iterator[Document]:
    line, offset = 1, 0
    for number, text in enumerate(_parts(text_chunks(path, encoding)), 1):
        checked(text, path, line)
        if number == 1:
            found = _MARKDOWN_TITLE.match(text[:5000])
            title = (found[1] or found[2]).strip("# ") if found else ""
            yield Document(path.name, str(path), text, title)
        else:
            yield Document(f"{path.name}#{number}", str(path), text, title, fields={"offset": offset})
        line, offset = line + text.count("\n"), offset + len(text)


def _parts(chunks: Iterator[str]) -> Iterator[str]:
    text = ""
    for chunk in chunks:
        text += chunk
        if len(text) > PART_CHARACTERS:
            cuts = (text.rfind(gap, PART_CHARACTERS // 2, PART_CHARACTERS) for gap in ("\n\n", ".\n", ". ", " "))
            cut = next((cut + 1 for cut in cuts if cut > 0), PART_CHARACTERS)
            yield text[:cut]
            text = text[cut:]
    yield text


def _read_table(
    path: Path, rows: Iterator[Row], text_column: str | None, id_column: str | None, on_error: OnError | None
) -> Iterator[Document]:
    """Each sheet has columns of its own. One without text is an error only where no other sheet has any."""
    refusals, usable = [], False
    for _, sheet in groupby(rows, attrgetter("sheet")):
        rest = iter(sheet)
        sample = list(islice(rest, _SAMPLE_ROWS))
        triples = not text_column and any(map(holds_triples, sample))
        try:
            column = "" if triples else choose_text_column(sample, text_column)
            if id_column and not any(row.column(id_column) for row in sample):
                listing = ", ".join(map(repr, sample[0].values))
                raise InputError(f"{sample[0].place}: no column {id_column!r}. Give --id-column one of {listing}.")
        except InputError as error:
            refusals.append((error, text_column is None and bool(prose_columns(sample))))
            continue
        usable = True
        if triples:
            yield from triple_documents(path, chain(sample, rest), id_column, on_error)
        else:
            yield from record_documents(path, chain(sample, rest), column, id_column, on_error)
    for refusal, loses_text in refusals:
        if loses_text or not usable:
            report(refusal, on_error)
