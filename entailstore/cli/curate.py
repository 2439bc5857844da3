"""`entailstore curate`: correct what was extracted and learned."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from entailstore.cli.options import Format, Home, Style, open_store
from entailstore.cli.output import printable, show

if TYPE_CHECKING:
    from entailstore.store.decisions import Decision

app = Typer(name="curate", help="Correct entailments, propositions, concepts and links.", no_args_is_help=True)

AllFoci = Annotated[bool, Option("--all-foci", help="Around every focus. Writing Y for the focus does the same.")]


def _confirm(decision: "Decision") -> None:
    print(f"Recorded. To take it back: entailstore curate undo {decision.id}")


@app.command()
def accept(premise: str, hypothesis: str, all_foci: AllFoci = False, home: Home = None) -> None:
    """Rule that one template entails another.

    Example: entailstore curate accept "X settle nausea" "X reduce nausea"
    """
    with open_store(home) as store:
        _confirm(store.curate.accept(premise, hypothesis, all_foci=all_foci))


@app.command()
def reject(premise: str, hypothesis: str, all_foci: AllFoci = False, home: Home = None) -> None:
    """Rule that one template does not entail another.

    Example: entailstore curate reject "X treat Y" "X reduce Y"
    """
    with open_store(home) as store:
        _confirm(store.curate.reject(premise, hypothesis, all_foci=all_foci))


@app.command()
def reject_proposition(
    subject: str,
    predicate: str,
    object: str,
    stance: Annotated[str | None, Option(help="Which stance, if the store has it in several.")] = None,
    home: Home = None,
) -> None:
    """Hide a proposition from every answer.

    Example: entailstore curate reject-proposition placebo reduce nausea
    """
    with open_store(home) as store:
        _confirm(store.curate.reject_proposition(subject, predicate, object, stance))


@app.command()
def merge(concept: str, into: str, home: Home = None) -> None:
    """Have two concepts answer as one, under the second name.

    Example: entailstore curate merge "heart attack" "myocardial infarction"
    """
    with open_store(home) as store:
        _confirm(store.curate.merge(concept, into))


@app.command()
def link(
    concept: str,
    curie: str,
    accept: Annotated[bool, Option("--accept/--reject", help="Make the link, or forbid it.")] = True,
    home: Home = None,
) -> None:
    """Accept or reject the link from a concept to an ontology's term.

    Example: entailstore curate link cold DOID:10459
    """
    with open_store(home) as store:
        _confirm(store.curate.link(concept, curie, accept=accept))


@app.command()
def review(
    foci: Annotated[list[str] | None, Argument(metavar="[FOCUS]...", help="Default: the commonest.")] = None,
    limit: Annotated[int, Option(min=1, help="How many to show.")] = 20,
    format: Format = Style.TABLE,
    home: Home = None,
) -> None:
    """List the least certain edges.

    Example: entailstore curate review nausea
    """
    with open_store(home) as store:
        show(store.curate.review(foci or (), limit=limit), format)


@app.command("list")
def list_(format: Format = Style.TABLE, home: Home = None) -> None:
    """List the decisions, with their ids.

    Example: entailstore curate list
    """
    with open_store(home) as store:
        decisions = store.curate.decisions()
    if format is Style.JSON:
        show((decision.row() for decision in decisions), format)
    else:
        rows = (
            {"id": d.id, "kind": d.kind, "accepted": d.accepted, "about": printable([*d.about.values()])}
            for d in decisions
        )
        show(rows, format)


@app.command()
def undo(ids: Annotated[list[str], Argument(metavar="ID...")], home: Home = None) -> None:
    """Take decisions back.

    Example: entailstore curate undo 3f9c21aa
    """
    with open_store(home) as store:
        print(f"Decisions undone: {len(store.curate.undo(*ids))}.")


@app.command()
def export(path: Path, home: Home = None) -> None:
    """Write the decisions to a JSON Lines file.

    Example: entailstore curate export decisions.jsonl
    """
    with open_store(home) as store:
        print(f"Decisions written to {path}: {store.curate.export(path)}.")


@app.command("import")
def import_(path: Path, home: Home = None) -> None:
    """Add the decisions of a file that export wrote.

    Example: entailstore curate import decisions.jsonl
    """
    with open_store(home) as store:
        print(f"Decisions imported: {store.curate.import_(path)}.")
