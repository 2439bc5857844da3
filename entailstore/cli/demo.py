"""`entailstore demo`: the whole path on a sample, in a store of its own."""

import os
import shlex
from pathlib import Path

import typer

from entailstore.cli import views
from entailstore.cli.output import progress

app = typer.Typer()

SAMPLE = Path(__file__).parent.parent / "sample"
QUESTION, FOCUS, STATEMENT = "what affects erosion?", "erosion", "mulch affects erosion"


@app.command()
def demo() -> None:
    """Load a small handbook of gardening, and ask it a question.

    Example: entailstore demo
    """
    import shutil

    import platformdirs

    from entailstore.service import EntailStore

    home = platformdirs.user_data_path("entailstore") / "demo"
    # A document is known by its path, which must not change with the environment that entailstore is installed in.
    shutil.copytree(SAMPLE, home / "sample", dirs_exist_ok=True, copy_function=shutil.copyfile)
    with EntailStore(home) as store:
        with progress() as on_progress:
            store.load(home / "sample", progress=on_progress)
        print(
            "The sample has {sentences} sentences, {propositions} propositions and {edges} edges.".format(
                **store.status()
            )
        )
        _heading(f'entailstore ask "{QUESTION}" --limit 6')
        views.print_answers(store.ask(QUESTION, limit=6), 1)
        _heading(f"entailstore tree {FOCUS}")
        views.print_tree(store.tree(FOCUS), 6)
    print("\nTry next, with NEO4J_URI unset:" if os.environ.get("NEO4J_URI") else "\nTry next:")
    for command in (
        'ask "what does compost do?"',
        f'explain "{STATEMENT}"',
        "query inferred -p focus=erosion -p predicate=reduce",
        "serve",
        "db stop",
    ):
        print(f"  entailstore {command} --home {shlex.quote(str(home))}")
    print("Then your own text, in your own store:\n  entailstore load PATH")


def _heading(command: str) -> None:
    typer.secho(f"\n$ {command}", fg="cyan")
