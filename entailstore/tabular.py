"""CSV in which text stays text when a spreadsheet opens it."""

import csv
import json
from collections.abc import Iterable, Mapping
from typing import IO


def safe_cell(value: object) -> object:
    """Lists and maps become JSON. Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    if isinstance(value, list | tuple | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    if isinstance(value, str) and (value.lstrip().startswith(("=", "+", "-", "@")) or value.startswith(("\t", "\r"))):
        return f"'{value}"
    return value


def write_csv(rows: Iterable[Mapping[str, object]], file: IO[str]) -> None:
    """Stream rows that have the same keys, under a header."""
    writer = csv.writer(file)
    for number, row in enumerate(rows):
        if not number:
            writer.writerow(map(safe_cell, row))
        writer.writerow(map(safe_cell, row.values()))
