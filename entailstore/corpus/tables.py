"""Rows from CSV, TSV, Excel and JSON files, as people save them."""

import csv
import datetime
import re
from collections import Counter, deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from entailstore.corpus.files import (
    MAX_RECORD_CHARACTERS,
    OnError,
    checked,
    format_of,
    read_whole,
    reading,
    report,
    suffix_of,
    text_chunks,
    text_lines,
)
from entailstore.corpus.json_rows import json_rows, jsonl_rows
from entailstore.corpus.rows import Row, as_text, column_key
from entailstore.errors import InputError

_JSON_LIST = re.compile(r"\s*\[\s*\{")
_SAMPLE_ROWS = 60
_DELIMITERS = ",;\t|"
_DECLARED_DELIMITER = re.compile(r'"?sep=(.)"?\n')
_NUMBER = re.compile(r"[\d\s.,:/%+-]+")

_Cells = tuple[int, Sequence[object]]
"""A line number and the cells that start on it."""


def read_rows(
    path: str | Path, *, expected: Collection[str] = (), encoding: str | None = None, on_error: OnError | None = None
) -> Iterator[Row]:
    """Stream the records of a table. The delimiter and the header row are found, and empty rows are left out.

    `expected` names columns that the header may have, to tell it from a title above it. A broken record goes to
    `on_error`, or is raised without one; a file that can't be read on is always raised.
    """
    path = Path(path)
    with reading(path):
        match format_of(path):
            case "csv":
                yield from _csv_rows(path, {column_key(name) for name in expected}, encoding, on_error)
            case "excel":
                yield from _excel_rows(path, {column_key(name) for name in expected})
            case "jsonl" if not _JSON_LIST.match(next(text_chunks(path, encoding))):
                yield from jsonl_rows(path, encoding, on_error)
            case "json" | "jsonl":
                yield from json_rows(path, expected, encoding, on_error)
            case _:
                raise InputError(f"{path} is no table. Give a CSV, TSV, Excel, JSON or JSON Lines file.")


def _csv_rows(path: Path, expected: set[str], encoding: str | None, on_error: OnError | None) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_CHARACTERS))
    lines = text_lines(path, encoding)
    head = list(islice(lines, 10 * _SAMPLE_ROWS))
    delimiters = _DELIMITERS if suffix_of(path) == ".csv" else "\t" + _DELIMITERS
    if head and (declared := _DECLARED_DELIMITER.fullmatch(head[0])):
        delimiters, head[0] = declared[1], "\n"
    found = {mark: _find_header(list(islice(_split(head, mark), _SAMPLE_ROWS)), expected) for mark in delimiters}
    delimiter = max(found, key=lambda mark: found[mark][0])
    header_line, header = found[delimiter][1]
    checked(" ".join(map(str, header)), path, header_line)
    names = _names(header)
    if len(names) == 1:
        delimiter = "\x1f"  # with one column, a comma is part of the text
    for line, cells in _split(chain(head, lines), delimiter):
        if line <= header_line or cells == header:
            continue
        try:
            checked(" ".join(cells), path, line)
            if any(cell.strip() for cell in cells[len(names) :]):
                raise InputError(
                    f"{path}, line {line}: {len(cells)} cells under a header of {len(names)}. "
                    f"Put double quotes around any cell that holds {delimiter!r}, and close them."
                )
        except InputError as error:
            report(error, on_error)
        else:
            yield Row(f"{path}, line {line}", line, _values(names, cells))


def _split(lines: Iterable[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """The rows that hold anything. A stray quote counts as text, so that it does not swallow the rows after it."""
    source = iter(lines)
    again: deque[str] = deque()
    taken: list[str] = []

    def take() -> str:
        taken.append(again.popleft() if again else next(source))
        return taken[-1]

    number = 1
    while True:
        taken.clear()
        try:
            cells = next(csv.reader(iter(take, None), delimiter=delimiter, strict=True, skipinitialspace=True), None)
        except csv.Error:
            cells = next(csv.reader([taken[0].rstrip()], delimiter=delimiter, skipinitialspace=True), [])
            plain = taken[0].rstrip("\n").split(delimiter)
            cells = plain if taken[0].count('"') % 2 or len(plain) == len(cells) else cells
            again.extendleft(reversed(taken[1:]))
            del taken[1:]
        if cells is None:
            return
        if any(cell.strip("\x1a \t\xa0") for cell in cells):
            yield number, cells
        number += len(taken)


def _excel_rows(path: Path, expected: set[str]) -> Iterator[Row]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(read_whole(path))
        for about in book.sheets_metadata:
            if about.typ != SheetTypeEnum.WorkSheet or about.visible != SheetVisibleEnum.Visible:
                continue
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
            if sheet.start is None:
                continue
            numbered = enumerate(([_plain(cell) for cell in cells] for cells in sheet.iter_rows()), 1)
            rows = ((line, cells) for line, cells in numbered if any(as_text(cell).strip() for cell in cells))
            head = list(islice(rows, _SAMPLE_ROWS))
            header_line, header = _find_header(head, expected)[1]
            names = _names(header)
            for line, cells in chain(head, rows):
                if line > header_line and cells != header:
                    yield Row(f"{path}, sheet {about.name!r}, row {line}", line, _values(names, cells), about.name)
    except CalamineError as error:
        raise InputError(
            f"{path}: not a workbook that can be opened ({error}). Save it again as .xlsx, with no password."
        ) from error


def _plain(cell: object) -> object:
    if isinstance(cell, float) and cell.is_integer():
        return int(cell)
    return str(cell) if isinstance(cell, datetime.date | datetime.time | datetime.timedelta) else cell


def _find_header(rows: Sequence[_Cells], expected: set[str]) -> tuple[tuple[int, ...], _Cells]:
    """The likeliest header, the first among equals, with a score that also ranks delimiters."""
    filled = [[text for cell in cells if (text := as_text(cell).strip())] for _, cells in rows]
    usual = Counter(map(len, filled)).most_common(1)[0][0] if rows else 0

    def score(index: int) -> tuple[int, ...]:
        labels, width = filled[index], len(rows[index][1])
        below = [len(cells) for _, cells in rows[index + 1 :]]
        fits = 2 * below.count(width) >= len(below) > 0
        wide = 2 * len(labels) > usual or (len(labels) + 1 == width == usual and not rows[index][1][0])
        named = any(column_key(label) in expected and not label.endswith(":") for label in labels)
        named = named and not any(label.endswith(".") and label.count(" ") > 1 for label in labels)
        if index and any(_NUMBER.fullmatch(label) for label in labels):
            return (0,)
        return named and wide, named, wide, len(labels) > 1 and fits, -index

    best = max(range(len(rows)), key=score, default=None)
    return ((), (0, [])) if best is None else (score(best), rows[best])


def _names(header: Sequence[object]) -> list[str]:
    names: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        name = " ".join(as_text(cell).split())
        names[name if name and name not in names else f"{name or 'column'} {number}"] = None
    return list(names)


def _values(names: Sequence[str], cells: Sequence[object]) -> dict[str, object]:
    return dict(zip(names, chain(cells, [""] * len(names)), strict=False))
