"""Printing: data to stdout as a table, JSON or CSV, and notes and progress to stderr."""

import contextlib
import json
import re
import sys
import time
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import typer

from entailstore.cli.options import Style
from entailstore.pipeline.progress import OnProgress, Progress
from entailstore.tabular import write_csv

LOG_SECONDS = 10
"""How often progress is reported where stderr is no terminal."""


def printable(value: object) -> str:
    """One line that a terminal shows as it is: corpus text can't move the cursor."""
    if isinstance(value, list | tuple):
        return "; ".join(map(printable, value))
    text = json.dumps(value, ensure_ascii=False, default=str) if isinstance(value, dict) else value
    return "" if text is None else re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", str(text)).strip()


def note(message: str) -> None:
    typer.echo("\n".join(map(printable, message.splitlines())), err=True)


def show(rows: Iterable[Mapping[str, Any]], style: Style) -> None:
    """Print rows. JSON and CSV are streamed."""
    if style is Style.CSV:
        write_csv(rows, sys.stdout)
    elif style is Style.JSON:
        opening = "["
        for row in rows:
            sys.stdout.write(f"{opening}\n{json.dumps(row, ensure_ascii=False, default=str)}")
            opening = ","
        print("[]" if opening == "[" else "\n]")
    else:
        _table(list(rows))


def show_one(row: Mapping[str, Any], style: Style) -> None:
    """Print one record; in a table, a line for each field."""
    if style is Style.JSON:
        print(json.dumps(row, ensure_ascii=False, default=str, indent=2))
    elif style is Style.CSV:
        show([row], style)
    else:
        for name, value in row.items():
            text = f"{value:,}" if type(value) is int else printable(value)
            print(f"{name.replace('_', ' '):{max(map(len, row)) + 2}}{text}")


def _table(rows: list[Mapping[str, Any]]) -> None:
    if not rows:
        note("No rows.")
        return
    cells = [list(map(printable, rows[0])), *([printable(value) for value in row.values()] for row in rows)]
    if sys.stdout.isatty() and len(rows) <= 1_000:  # Rich wraps to the screen, but is too slow for more
        from rich.console import Console
        from rich.table import Column, Table
        from rich.text import Text

        table = Table(*(Column(Text(name), overflow="fold") for name in cells[0]), box=None, pad_edge=False)
        for line in cells[1:]:
            table.add_row(*map(Text, line))
        Console().print(table)
    else:
        widths = [min(60, max(map(len, column))) for column in zip(*cells, strict=True)]
        for line in cells:
            print("  ".join(map(str.ljust, line, widths)).rstrip())


@contextlib.contextmanager
def progress() -> Iterator[OnProgress]:
    """A bar with a rate and the time left on a terminal, and a line now and then elsewhere."""
    from rich.console import Console
    from rich.progress import BarColumn, TaskID
    from rich.progress import Progress as Bars

    console = Console(stderr=True)
    bars = Bars("{task.description}", BarColumn(), "{task.fields[detail]}", console=console, transient=True)
    stages: dict[str, tuple[TaskID, float]] = {}
    logged = time.monotonic()

    def report(update: Progress) -> None:
        nonlocal logged
        now = time.monotonic()
        if update.stage not in stages:
            stages[update.stage] = bars.add_task(update.stage, total=1, detail=""), now
        task, started = stages[update.stage]
        if not update.fraction or now == started:
            return
        minutes, seconds = divmod(round((now - started) * (1 / update.fraction - 1)), 60)
        detail = (
            f"{update.fraction:.0%}, {update.count:,} {update.unit}, {update.count / (now - started):,.0f} a second, "
            f"{minutes}:{seconds:02} left"
        )
        bars.update(task, completed=update.fraction, detail=detail)
        if not console.is_terminal and now - logged > LOG_SECONDS:
            logged = now
            note(f"{update.stage}: {detail}")

    with bars if console.is_terminal else contextlib.nullcontext():
        yield report


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
