"""Rows from JSON Lines, and from JSON of any size."""

import json
from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path

from entailstore.corpus.files import OnError, checked, report, text_chunks, text_lines
from entailstore.corpus.rows import Row, column_key
from entailstore.errors import InputError


def jsonl_rows(path: Path, encoding: str | None, on_error: OnError | None) -> Iterator[Row]:
    for number, line in enumerate(text_lines(path, encoding), 1):
        if not line.strip("\ufeff\x1a \t\n"):
            continue
        try:
            row = _row(json.loads(checked(line, path, number).lstrip("\ufeff"), strict=False), path, number)
        except InputError as error:
            report(error, on_error)
        except (ValueError, RecursionError) as error:
            cause = f"{error.msg}: column {error.pos + 1}" if isinstance(error, json.JSONDecodeError) else error
            report(InputError(f"{path}, line {number}: not JSON ({cause}). Put one whole record on a line."), on_error)
        else:
            yield row


def json_rows(path: Path, expected: Collection[str], encoding: str | None, on_error: OnError | None) -> Iterator[Row]:
    """The records of a list, of a list inside an object, or of an object keyed by id; or the object itself."""
    import ijson

    feed = _Feed(path, encoding)
    try:
        prefix = _records_prefix(ijson.parse(feed, multiple_values=True), expected)
        feed = _Feed(path, encoding)
        if prefix is None:
            pairs = ijson.kvitems(feed, "", use_float=True)
            records = ({"id": key, **(item if isinstance(item, dict) else {"text": item})} for key, item in pairs)
        else:
            records = ijson.items(feed, prefix, use_float=True, multiple_values=True)
        for record in records:
            try:
                row = _row(record, path, feed.line)
            except InputError as error:
                report(error, on_error)
            else:
                yield row
    except (ijson.JSONError, UnicodeError, RecursionError) as error:
        cause = str(error).partition("\n")[0].rstrip(".")
        raise InputError(f"{path}, line {feed.line}: not JSON ({cause}). Mend it there.") from error


class _Feed:
    """Hands a parser at most one line at a time, and so knows which line it is on."""

    def __init__(self, path: Path, encoding: str | None) -> None:
        self.line = 1
        self._next_line = 1
        self._path = path
        self._pieces = (piece for chunk in text_chunks(path, encoding) for piece in chunk.splitlines(keepends=True))

    def read(self, size: int) -> bytes:
        piece = next(self._pieces, "") if size else ""
        if piece:
            self.line = self._next_line
            self._next_line += piece.endswith("\n")
        return checked(piece, self._path, self.line).encode()


def _records_prefix(events: Iterator[tuple[str, str, object]], expected: Collection[str]) -> str | None:
    """Where the records are, as an ijson prefix; None for an object keyed by id."""
    if next(events)[1] == "start_array":
        return "item"
    keys = {column_key(name) for name in expected}
    in_list: Counter[str] = Counter()
    outside: Counter[str] = Counter()
    outermost: str | None = None
    with_records: set[str] = set()
    named, key = False, ""
    for prefix, event, value in events:
        if prefix == "" and event == "end_map":
            break
        if prefix == "":
            key = str(value)
            continue
        if prefix == key and event not in ("map_key", "end_map", "end_array"):
            outside[event] += 1
            named |= event == "string" and column_key(key) in keys and len(str(value).split()) > 2
        if event == "start_array" and outermost is None:
            outermost = prefix
        elif event == "end_array" and prefix == outermost:
            outermost = None
        elif event == "map_key" and prefix == f"{outermost}.item" and column_key(str(value)) in keys:
            with_records.add(prefix)
        elif event == "string":
            in_list[f"{outermost}.item" if outermost else ""] += len(str(value))
    most = max(in_list, key=in_list.__getitem__, default="")
    if outside.keys() == {"start_map"} and (not most or outside.total() > 2):
        return None
    return most if not named or most in with_records else ""


def _row(record: object, path: Path, line: int) -> Row:
    place = f"{path}, line {line}"
    if isinstance(record, str):
        record = {"text": record}
    if not isinstance(record, dict):
        raise InputError(f'{place}: {str(record)[:40]} is no record. Write an object, such as {{"text": "..."}}.')
    return Row(place, line, dict(_flattened(record, "")))


def _flattened(record: dict[str, object], prefix: str) -> Iterator[tuple[str, object]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield _whole(prefix + key), _whole_value(value)


def _whole_value(value: object) -> object:
    if isinstance(value, list):
        return [_whole_value(item) for item in value]
    return _whole(value) if isinstance(value, str) else value


def _whole(text: str) -> str:
    """JSON can escape half of a character, as in a cut-off emoji, which no database will store."""
    return text if text.isascii() else text.encode(errors="replace").decode()
