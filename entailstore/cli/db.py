"""`entailstore db`: the server, backup and restore."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Option, Typer

from entailstore.cli.options import Format, Home, Style, Yes, open_store
from entailstore.cli.output import note, show_one
from entailstore.errors import ConsentError

app = Typer(name="db", help="Run the Neo4j server, back up and restore.", no_args_is_help=True)


@app.command()
def start(
    port: Annotated[int | None, Option(min=1, max=65535, help="The Bolt port. Default: a free one.")] = None,
    heap: Annotated[str | None, Option(help="Java's heap, such as 512m. Default: 1g.")] = None,
    format: Format = Style.TABLE,
    home: Home = None,
) -> None:
    """Start the managed server. Other commands do so when they need it.

    Example: entailstore db start --port 7687 --heap 2g
    """
    _print_status(open_store(home).start(port=port, heap=heap), format)


@app.command()
def stop(home: Home = None) -> None:
    """Stop the managed server.

    Example: entailstore db stop
    """
    print("Stopped." if open_store(home).stop() else "The server was not running.")


@app.command()
def status(format: Format = Style.TABLE, home: Home = None) -> None:
    """Show the Bolt and Neo4j Browser addresses, and how to log in.

    Example: entailstore db status
    """
    with open_store(home) as store:
        _print_status(store.server_status(), format)


def _print_status(server: dict[str, Any], style: Style) -> None:
    show_one(server, style)
    if not server["running"]:
        note("Start it with `entailstore db start`.")
    elif server["managed"] and style is Style.TABLE:
        note("To log in, connect to the Bolt address with that username and the password in that file.")


@app.command()
def backup(
    path: Path,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace a file of that name.")] = False,
    home: Home = None,
) -> None:
    """Write the whole store to one file.

    Example: entailstore db backup monday.dump
    """
    with open_store(home) as store:
        print(f"Wrote {store.backup(path, overwrite=overwrite)}.")


@app.command()
def restore(path: Path, yes: Yes = False, home: Home = None) -> None:
    """Replace the store with a backup.

    Example: entailstore db restore monday.dump
    """
    with open_store(home) as store:
        try:
            store.restore(path, replace=yes)
        except ConsentError as error:
            if not sys.stdin.isatty():
                raise
            typer.confirm(f"{str(error).partition(' To go')[0]} Go ahead?", abort=True, err=True)
            store.restore(path, replace=True)
    print(f"Restored {path}.")
