"""Options that several commands share, declared once."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

if TYPE_CHECKING:
    from entailstore.service import EntailStore


class Style(StrEnum):
    TABLE = "table"
    JSON = "json"
    CSV = "csv"


Home = Annotated[
    Path | None, Option("--home", help="The store's folder. Default: ENTAILSTORE_HOME, or the user's data directory.")
]
Format = Annotated[Style, Option("--format", "-f", help="How to print the result.")]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Spread the work over this Dask scheduler (the cluster extra).")
]
Yes = Annotated[bool, Option("--yes", "-y", help="Go ahead without asking.")]


def open_store(home: Path | None) -> "EntailStore":
    from entailstore.service import EntailStore

    return EntailStore.open(home)
