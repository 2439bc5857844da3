"""Answers, trees and explanations as text for a reader."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import typer

from entailstore.answers import Answers, Explanation, Node, Tree
from entailstore.cli.output import plural, printable
from entailstore.model import Answer, Stance
from entailstore.pictures import MARKS, fillers, some

_COLOURS = {Stance.AFFIRMED: "green", Stance.HEDGED: "yellow", Stance.NEGATED: "red", Stance.NULL_RESULT: "magenta"}


def print_answers(answers: Answers, per_answer: int) -> None:
    """Each answer with its best `per_answer` propositions for it, and as many against."""
    for _, group in groupby(answers, key=lambda answer: answer.answer):
        rows = list(group)
        sides = [
            [row for row in rows if (row.stance in (Stance.AFFIRMED, Stance.HEDGED)) is side] for side in (True, False)
        ]
        shown = [row for side in sides for row in side[:per_answer]]
        more = f"  (+{plural(len(rows) - len(shown), 'more proposition')})" if len(rows) > len(shown) else ""
        typer.echo(typer.style(printable(rows[0].label), bold=True) + typer.style(more, dim=True))
        for row in shown:
            _print_proposition(row, 1)


def print_explanation(explanation: Explanation) -> None:
    for chain in explanation.chains:
        typer.secho(printable(chain.conclusion), bold=True)
        _print_proposition(chain.answer, 3)
        for step in chain.steps:
            typer.echo(
                "  " + printable(f"'{step.premise}' {step.relation} '{step.hypothesis}' ({step.confidence:.2f})")
            )


def print_tree(tree: Tree, limit: int) -> None:
    """At most `limit` meanings under each meaning, and as many answers in each."""
    typer.secho(printable(tree.label), bold=True)
    for line in _branches(tree.roots, "", limit):
        typer.echo(line)
    if tree.narrower:
        typer.echo(f"Narrower: {_some(tree.narrower, limit)}")


def _print_proposition(row: Answer, sentences: int) -> None:
    marks = [MARKS.get(row.stance), f"inferred {row.confidence:.2f}" if row.inferred else "stated"]
    how = typer.style(", ".join(filter(None, [*marks, "narrower" * row.narrower])), fg=_COLOURS[row.stance])
    denial = "[not] " if row.stance in (Stance.NEGATED, Stance.NULL_RESULT) else ""
    triple = printable(f"{row.subject} {denial}{row.predicate} {row.object}")
    typer.echo(f"  {how}: {triple} ({plural(row.documents, 'source')})")
    for evidence in row.evidence[:sentences]:
        source = printable([*evidence.qualifiers, evidence.document])
        typer.echo(f'    "{printable(evidence.sentence)}" ' + typer.style(f"[{source}]", dim=True))


def _branches(nodes: Sequence[Node], indent: str, limit: int) -> Iterator[str]:
    for number, node in enumerate(nodes[:limit], 1):
        fork, below = ("└─ ", "   ") if number == len(nodes) else ("├─ ", "│  ")
        synonyms = typer.style(f" = {_some(node.synonyms, 3)}", dim=True) if node.synonyms else ""
        yield f"{indent}{fork}{typer.style(printable(node.label), bold=True)} ({node.count}){synonyms}"
        if node.answers:
            yield f"{indent}{below}{'│' if node.children else ' '} {_some(list(_fillers(node.answers, limit)), limit)}"
        yield from _branches(node.children, indent + below, limit)
    if len(nodes) > limit:
        yield f"{indent}└─ {plural(len(nodes) - limit, 'more meaning')}"


def _fillers(answers: Sequence[Answer], limit: int) -> Iterator[str]:
    for kind, of_kind in groupby(answers, key=lambda answer: answer.kind):
        names = fillers(list(of_kind))
        yield from [f"{kind} ({_some(names, limit)})"] if kind else names


def _some(names: Sequence[str], limit: int) -> str:
    return printable(some(names, limit))
