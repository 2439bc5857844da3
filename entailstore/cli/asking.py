"""The commands that read a store."""

import contextlib
import json
from enum import StrEnum
from typing import Annotated, Any

from typer import Argument, Option, Typer

from entailstore.answers import BRANCHES, DEFAULT_LIMIT
from entailstore.cli import views
from entailstore.cli.options import Format, Home, Style, open_store
from entailstore.cli.output import note, show, show_one
from entailstore.errors import EmptyStoreError, InputError

app = Typer()

Generic = Annotated[bool, Option("--generic", help='Keep answers that name nothing, such as "the intervention".')]


class TreeStyle(StrEnum):
    TABLE = "table"
    JSON = "json"
    CSV = "csv"
    SVG = "svg"
    DOT = "dot"
    MERMAID = "mermaid"


@app.command()
def ask(
    question: Annotated[list[str], Argument(help='A question, or a pattern such as "X help with nausea".')],
    limit: Annotated[int, Option(min=0, help="How many answers to show; 0 for all.")] = DEFAULT_LIMIT,
    min_confidence: Annotated[float, Option(min=0, max=1, help="Leave out less certain inferences.")] = 0,
    min_support: Annotated[int, Option(min=1, help="Leave out what fewer distinct sentences state.")] = 1,
    min_documents: Annotated[int, Option(min=1, help="Leave out what fewer sources state.")] = 1,
    kind: Annotated[str | None, Option(help="Keep answers of one class: a concept, or a term's CURIE.")] = None,
    generic: Generic = False,
    propositions: Annotated[int, Option(min=1, help="In a table, how many to show for and against an answer.")] = 1,
    format: Format = Style.TABLE,
    home: Home = None,
) -> None:
    """Answer a question, with evidence for and against.

    Example: entailstore ask "what affects nausea?"
    """
    with open_store(home) as store:
        answers = store.ask(
            " ".join(question),
            limit=limit or None,
            min_confidence=min_confidence,
            min_support=min_support,
            min_documents=min_documents,
            kind=kind,
            generic=generic,
        )
    if format is Style.TABLE:
        views.print_answers(answers, propositions)
    else:
        show(answers.rows(), format)
    for message in answers.notes or ([] if answers else ["No answer. `entailstore tree CONCEPT` shows what is known."]):
        note(message.replace("the limit", "--limit"))


@app.command()
def tree(
    focus: Annotated[list[str], Argument(help="A concept.")],
    limit: Annotated[int, Option(min=0, help="In a table or picture, the most in each branch; 0 for all.")] = BRANCHES,
    generic: Generic = False,
    format: Annotated[TreeStyle, Option("--format", "-f", help="How to print or draw the result.")] = TreeStyle.TABLE,
    home: Home = None,
) -> None:
    """Show all that is known of a concept, general to specific.

    Example: entailstore tree nausea
    """
    with open_store(home) as store:
        found = store.tree(" ".join(focus), generic=generic)
    if format is TreeStyle.TABLE:
        views.print_tree(found, limit or 10**9)
    elif format in (TreeStyle.JSON, TreeStyle.CSV):
        show(found.rows(), Style(format))
    else:
        print(found.picture(format, limit=limit), end="")


@app.command()
def explain(statement: list[str], format: Format = Style.TABLE, home: Home = None) -> None:
    """Show the chain from sentence to conclusion.

    Example: entailstore explain "ginger affects nausea"
    """
    with open_store(home) as store:
        explanation = store.explain(" ".join(statement))
    if format is Style.TABLE:
        views.print_explanation(explanation)
    else:
        show(explanation.rows(), format)
    for message in explanation.notes:
        note(message)


@app.command()
def foci(
    limit: Annotated[int, Option(min=1, help="How many to show.")] = DEFAULT_LIMIT,
    format: Format = Style.TABLE,
    home: Home = None,
) -> None:
    """List the concepts with the most support.

    Example: entailstore foci --limit 100
    """
    with open_store(home) as store:
        show(store.foci(limit=limit), format)


@app.command()
def status(format: Format = Style.TABLE, home: Home = None) -> None:
    """Count what the store holds.

    Example: entailstore status --format json
    """
    with open_store(home) as store:
        counts = store.status()
    show_one(counts, format)
    if not counts["documents"]:
        note(str(EmptyStoreError()))
    elif counts["unlearned"]:
        note("Some foci wait to be learned. Run `entailstore learn`.")


@app.command()
def query(
    cypher: Annotated[str | None, Argument(help="Cypher, or a named query. Leave it out to list the names.")] = None,
    param: Annotated[
        list[str] | None, Option("--param", "-p", metavar="NAME=VALUE", help="A parameter: JSON, or else text.")
    ] = None,
    print_: Annotated[bool, Option("--print", help="Print a named query, to paste elsewhere.")] = False,
    timeout: Annotated[float, Option(help="Seconds after which the query is ended.")] = 60,
    format: Format = Style.TABLE,
    home: Home = None,
) -> None:
    """Run a named query or any Cypher, read-only.

    Example: entailstore query inferred -p focus=nausea -p predicate=affect
    """
    from entailstore.store.queries import named_queries

    named, parameters = named_queries(), dict(map(_parameter, param or ()))
    if cypher is None:
        show(({"name": q.name, "parameters": q.parameters, "summary": q.summary} for q in named.values()), format)
    elif not print_:
        with open_store(home) as store:
            show(store.query(cypher, parameters, timeout=timeout), format)
    elif cypher in named:
        print(named[cypher].script(parameters))
    else:
        raise InputError(f"There is no query named {cypher!r}. `entailstore query` lists them.")


def _parameter(assignment: str) -> tuple[str, Any]:
    name, equals, value = assignment.partition("=")
    if not name or not equals:
        raise InputError(f"{assignment!r} is no parameter. Write it as NAME=VALUE.")
    with contextlib.suppress(ValueError):
        return name, json.loads(value)
    return name, value
