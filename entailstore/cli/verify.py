"""The commands that judge sentences: `verify`, and `rte train|test`."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer

from entailstore.cli.options import Format, Home, Style, open_store
from entailstore.cli.output import note, printable, show, show_one
from entailstore.errors import InputError
from entailstore.verify.claims import SIDES, ClaimCheck, JudgedSentence, flattened
from entailstore.verify.judges import get_judge
from entailstore.verify.verdict import Judge, Kernel, Pair, check_pair

app = Typer()
rte = Typer(no_args_is_help=True, help="Train and test judges on labelled pairs of a text and a hypothesis.")
app.add_typer(rte, name="rte")

JudgeName = Annotated[
    str | None,
    Option(
        "--judge",
        "--model",
        help="light, nli, nli:MODEL, or a file from `rte train`. Default: ENTAILSTORE_JUDGE, else nli if that extra is "
        "installed, else light.",
    ),
]
PairFiles = Annotated[list[Path], Argument(help="PASCAL RTE XML, or JSON Lines or CSV with text, hypothesis, label.")]
Explain = Annotated[bool, Option("--explain", help="Show both phrase trees, with their anchors.")]


@app.command()
def verify(
    claim: Annotated[list[str] | None, Argument(help="A sentence, or a file of claims.")] = None,
    file: Annotated[Path | None, Option(help="Claims, one on each line or in the column `claim`.")] = None,
    text: Annotated[str | None, Option(help="Judge against this text alone, with no database.")] = None,
    judge: JudgeName = None,
    candidates: Annotated[int | None, Option(min=1, help="Sentences to judge. Default: 60; 200 for light.")] = None,
    limit: Annotated[int, Option(min=0, help="In a table, the sentences to show on each side; 0 for all.")] = 5,
    explain: Explain = False,
    format: Format = Style.TABLE,
    home: Home = None,
) -> None:
    """Check a claim against the store: supported, contradicted, mixed or not found.

    Example: entailstore verify "Ginger reduces nausea."
    """
    sentence = " ".join(claim or ())
    if bool(sentence) == bool(file):
        raise InputError('Give either a claim or --file, as in: entailstore verify "Ginger reduces nausea."')
    if file or ("." in sentence[1:-1] and os.path.isfile(sentence)):  # noqa: PTH113, as Path's raises on a long name
        from entailstore.verify.pairs import read_claims

        claims, many = read_claims(file or sentence), True
    else:
        claims, many = [sentence], False

    if text is not None:
        pairs = [(text, each) for each in claims]
        for pair in pairs:
            check_pair(*pair)
        chosen = get_judge(judge)
        rows = [{"claim": each} | asdict(verdict) for each, verdict in zip(claims, chosen.judge(pairs), strict=True)]
        _show_verdicts(rows, pairs if explain else (), chosen, format, many=many)
        return
    with open_store(home) as store:
        checks = (store.verify(each, judge=judge, candidates=candidates) for each in claims)
        _show_checks(_noted(checks), get_judge(judge) if explain else None, format, limit or None, many=many)


@rte.command()
def train(
    pairs: PairFiles,
    output: Annotated[Path, Option("--output", "-o", help="Where to write the model.")] = Path("rte-model.json"),
    kernel: Annotated[Kernel, Option(help="The first three are as published.")] = Kernel.LEARNED,
    format: Format = Style.TABLE,
) -> None:
    """Train a tree-kernel SVM, to use as `--judge FILE`.

    Example: entailstore rte train rte2_dev.xml --kernel cross-pair --output model.json
    """
    from entailstore.verify.pairs import read_pairs
    from entailstore.verify.svm import KernelModel

    if output.is_dir() or not output.parent.is_dir() or output.resolve() in map(Path.resolve, pairs):
        raise InputError(f"Can't write the model to {output}. Give --output a new file in a folder that exists.")
    labelled = read_pairs(pairs)
    model = KernelModel.train(labelled, kernel=kernel)
    model.save(output)
    summary = {"model": str(output), "judge": model.name, "pairs": len(labelled), "support_pairs": len(model.trees)}
    show_one(summary, format)


@rte.command()
def test(
    pairs: PairFiles,
    judge: JudgeName = None,
    each: Annotated[bool, Option("--each", help="Print each pair's verdict instead of the scores.")] = False,
    explain: Explain = False,
    format: Format = Style.TABLE,
) -> None:
    """Score a judge on labelled pairs. Contradiction and neutral both count as no entailment.

    Example: entailstore rte test rte2_test.xml --judge model.json
    """
    from entailstore.verify.evaluation import evaluate
    from entailstore.verify.pairs import read_pairs

    labelled = read_pairs(pairs)
    chosen = get_judge(judge, as_published=True)
    result = evaluate(chosen, labelled)
    if each or explain:
        rows = [
            {"id": pair.id, "entails": pair.entails} | asdict(verdict) | {"hypothesis": pair.hypothesis}
            for pair, verdict in zip(labelled, result.verdicts, strict=True)
        ]
        explained = [(pair.text, pair.hypothesis) for pair in labelled if explain]
        _show_verdicts(rows, explained, chosen, format, many=True)
    else:
        scores = {name: round(getattr(result, name), 4) for name in ("accuracy", "precision", "recall")}
        show_one({"judge": result.judge, "pairs": len(labelled), **scores, "called_entailment": result.called}, format)


def _show_verdicts(
    rows: list[dict[str, Any]], explained: Sequence[Pair], judge: Judge, style: Style, *, many: bool
) -> None:
    rows = [row | {"probability": round(row["probability"], 3)} for row in rows]
    if explained and style is Style.TABLE:
        for row, pair in zip(rows, explained, strict=True):
            show_one(row, style)
            _print_trees(pair, judge)
        return
    if explained:
        rows = [row | _explanation(pair, judge) for row, pair in zip(rows, explained, strict=True)]
    if many:
        show(rows, style)
    else:
        show_one(rows[0], style)


def _noted(checks: Iterable[ClaimCheck]) -> Iterator[ClaimCheck]:
    for check in checks:
        yield check
        for message in check.notes:
            note(message.replace("the candidates", "--candidates"))


def _show_checks(
    checks: Iterable[ClaimCheck], explained: Judge | None, style: Style, limit: int | None, *, many: bool
) -> None:
    if style is Style.TABLE:
        for check in checks:
            _print_check(check, explained, limit)
        return
    rows = (_explained_row(check, explained) if explained else check.row() for check in checks)
    if style is Style.CSV:
        show((line for row in rows for line in flattened(row)), style)
    elif many:
        show(rows, style)
    else:
        (row,) = rows
        show_one(row, style)


def _explained_row(check: ClaimCheck, judge: Judge) -> dict[str, Any]:
    row = check.row()
    return row | {
        side: [found | _explanation((found["sentence"], check.claim), judge) for found in row[side]] for side in SIDES
    }


def _print_check(check: ClaimCheck, explained: Judge | None, limit: int | None) -> None:
    print(f"{check.verdict}: {printable(check.claim)}")
    print(f"  judge {printable(check.judge)}, on {check.judged} sentence{'s' * (check.judged != 1)}")
    for side, heading in SIDES.items():
        sentences: Sequence[JudgedSentence] = getattr(check, side)
        if not sentences or (side == "related" and (check.supporting or check.contradicting)):
            continue
        shown = sentences[:limit]
        print(f"  {heading}{f' ({len(shown)} of {len(sentences)}; --limit 0 shows all)' * (shown != sentences)}:")
        for found in shown:
            lead = "-" if side == "related" else f"{found.probability:.2f}"
            print(f"    {lead} {printable(found.sentence)} [{printable(found.document)}, {found.start}-{found.end}]")
            if explained:
                _print_trees((found.sentence, check.claim), explained)


def _explanation(pair: Pair, judge: Judge) -> dict[str, Any]:
    from entailstore.verify.explain import explain

    return explain(*pair, judge).row()


def _print_trees(pair: Pair, judge: Judge) -> None:
    from entailstore.verify.explain import explain

    explanation = explain(*pair, judge)
    for heading, tree in (("Text", explanation.text), ("Claim", explanation.hypothesis)):
        print(f"\n{heading}")
        for depth, line in tree.outline():
            print("  " * (depth + 1) + printable(line))
    print("\nAnchors" if explanation.anchors else "\nNo anchors.")
    if explanation.anchors:
        show(explanation.anchors, Style.TABLE)
    print()
