"""The `entailstore` command. Errors become messages and exit codes here, and nowhere else."""

import io
import logging
import os
import sys
from typing import Annotated

from typer import Exit, Option, Typer

from entailstore import __version__
from entailstore.cli import asking, curate, db, demo, loading, ontology, serve, verify
from entailstore.cli.options import Home
from entailstore.cli.output import note
from entailstore.errors import EntailstoreError

# Plain help prints several times sooner than Rich's.
app = Typer(no_args_is_help=True, add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
for module in (demo, loading, asking, verify, curate, ontology, serve, db):
    app.add_typer(module.app)


def _version(asked: bool) -> None:
    if asked:
        print(f"entailstore {__version__}")
        raise Exit


@app.callback()
def options(
    home: Home = None,
    version: Annotated[bool, Option("--version", callback=_version, is_eager=True, help="Print the version.")] = False,
) -> None:
    """Ask your own text questions, and get inferred answers with evidence. Start with `entailstore demo`."""
    if home:
        os.environ["ENTAILSTORE_HOME"] = str(home)


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        note(record.getMessage())


def main() -> None:
    logger = logging.getLogger("entailstore")
    logger.addHandler(_Notes())
    logger.setLevel(logging.INFO)
    logging.getLogger("neo4j").addHandler(logging.NullHandler())  # its failures reach us as errors
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="")
    try:
        app(prog_name="entailstore")
    except EntailstoreError as error:
        note(f"Error: {error}")
        sys.exit(1)
    except OSError as error:
        note(f"Error: {error.strerror or error}{f': {error.filename}' if error.filename else ''}. Fix that, and retry.")
        sys.exit(1)
