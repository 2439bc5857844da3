"""The commands that read files and change a store."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

from typer import Argument, Option, Typer

from entailstore.cli.options import Format, Home, Scheduler, Style, open_store
from entailstore.cli.output import note, plural, progress, show, show_one
from entailstore.errors import InputError, PartialLoadError

if TYPE_CHECKING:
    from entailstore.pipeline.load import LoadReport

app = Typer()

Paths = Annotated[list[str], Argument(metavar="PATH...", help="Files, or folders to search.")]
TextColumn = Annotated[str | None, Option(help="The column or field with the text, where it is not obvious.")]
IdColumn = Annotated[str | None, Option(help="The column or field with each document's id.")]
Encoding = Annotated[str | None, Option(help="The files' encoding, such as cp1252, if it is not Unicode.")]
SpacyModel = Annotated[str | None, Option(help="The name or folder of an English spaCy pipeline.")]


@app.command()
def load(
    paths: Paths,
    learn: Annotated[bool, Option(help="Learn the foci that changed.")] = True,
    text_column: TextColumn = None,
    id_column: IdColumn = None,
    encoding: Encoding = None,
    spacy_model: SpacyModel = None,
    force: Annotated[bool, Option("--force", help="Extract unchanged documents too.")] = False,
    prune: Annotated[bool, Option("--prune", help="Remove documents that have left their file or folder.")] = False,
    scheduler: Scheduler = None,
    format: Format = Style.TABLE,
    home: Home = None,
) -> None:
    """Extract, store and learn from new and changed documents.

    Example: entailstore load papers/
    """
    try:
        with open_store(home) as store, progress() as on_progress:
            report = store.load(
                paths,
                learn=learn,
                text_column=text_column,
                id_column=id_column,
                encoding=encoding,
                spacy_model=spacy_model,
                force=force,
                prune=prune,
                scheduler=scheduler,
                progress=on_progress,
            )
    except PartialLoadError as error:
        _print_report(cast("LoadReport", error.report), format)
        raise
    _print_report(report, format)


def _print_report(report: "LoadReport", style: Style) -> None:
    if style is Style.TABLE:
        counts = (f"{getattr(report, name):,} {name}" for name in ("added", "replaced", "unchanged", "removed"))
        print(f"Documents: {', '.join(counts)}. Read {report.words:,} words and learned {report.learned:,} foci.")
    else:
        show_one(vars(report), style)
    if not (report.added or report.replaced or report.unchanged or report.errors):
        note("These files hold no text.")
    if report.absent:
        note(f"Gone from their file or folder, but kept: {plural(report.absent, 'document')}. --prune removes those.")
    _note_skipped(report.skipped)


def _note_skipped(files: list[str]) -> None:
    if files:
        note(f"Skipped {plural(len(files), 'file')} in a format that is not read, such as {files[0]}.")


@app.command()
def remove(
    ids: Annotated[list[str] | None, Argument(metavar="[DOCUMENT_ID]...")] = None,
    source: Annotated[
        list[str] | None, Option(metavar="PATH", help="A loaded file or folder: all of it, or where the ids are.")
    ] = None,
    home: Home = None,
) -> None:
    """Take out documents, with all that only they supported.

    Example: entailstore remove --source papers/retracted/
    """
    with open_store(home) as store, progress() as on_progress:
        count = store.remove(ids or (), sources=source or (), progress=on_progress)
    print(f"Removed {plural(count, 'document')}.")


@app.command()
def extract(
    paths: Paths,
    text_column: TextColumn = None,
    id_column: IdColumn = None,
    encoding: Encoding = None,
    spacy_model: SpacyModel = None,
    format: Format = Style.TABLE,
) -> None:
    """Print the propositions of files, without a database.

    Example: entailstore extract paper.pdf --format csv
    """
    from entailstore.corpus.files import find_files
    from entailstore.pipeline.extraction import ReadOptions, extract_rows
    from entailstore.pipeline.workers import open_workers

    options = ReadOptions(text_column, id_column, encoding)
    errors: list[InputError] = []
    skipped: list[str] = []
    files = find_files(paths, on_skip=lambda path: skipped.append(str(path)))
    with open_workers() as workers:
        rows = extract_rows((d for file in files for d in options.read(file, errors.append)), workers, spacy_model)
        brief = ("subject", "predicate", "object", "stance", "qualifiers", "document")
        show(({name: row[name] for name in brief} for row in rows) if format is Style.TABLE else rows, format)
    _note_skipped(skipped)
    if errors:
        raise InputError("\n".join(map(str, errors)))


@app.command()
def learn(
    foci: Annotated[list[str] | None, Argument(metavar="[FOCUS]...", help="Default: those that changed.")] = None,
    all: Annotated[bool, Option("--all", help="Solve every focus afresh, with exact statistics.")] = False,
    method: Annotated[str | None, Option(help="A method from docs/methods.md; with no focus, for good.")] = None,
    min_support: Annotated[
        int | None, Option(min=1, help="Give no edges to templates seen less often. The first paper uses 3.")
    ] = None,
    scheduler: Scheduler = None,
    home: Home = None,
) -> None:
    """Learn which templates entail which.

    Example: entailstore learn --all
    """
    with open_store(home) as store, progress() as on_progress:
        count = store.learn(
            foci or (), all=all, method=method, min_support=min_support, scheduler=scheduler, progress=on_progress
        )
    print(f"Learned {count:,} {'focus' if count == 1 else 'foci'}.")


@app.command()
def train(
    paths: Annotated[list[Path] | None, Argument(metavar="[PATH]...", help="Labelled graphs, as JSON Lines.")] = None,
    reset: Annotated[bool, Option("--reset", help="Go back to the shipped scorer.")] = False,
    format: Format = Style.TABLE,
    home: Home = None,
) -> None:
    """Adapt the store's scorer to your labelled graphs and decisions.

    Example: entailstore train contracts.jsonl
    """
    from dataclasses import asdict

    with open_store(home) as store, progress() as on_progress:
        if reset:
            store.untrain(progress=on_progress)
            note("The store uses the shipped scorer again.")
        else:
            show_one(asdict(store.train(paths or (), progress=on_progress)), format)


@app.command()
def evaluate(
    gold: Annotated[Path, Argument(help="Labelled graphs, as JSON Lines.")],
    method: Annotated[list[str] | None, Option(help="A method from docs/methods.md; may be repeated.")] = None,
    tune: Annotated[Path | None, Option(help="Labelled graphs on which to choose each method's setting.")] = None,
    pairwise: Annotated[bool, Option("--pairwise", help="Print the Wilcoxon test of every two methods.")] = False,
    format: Format = Style.TABLE,
    home: Home = None,
) -> None:
    """Measure methods against labelled graphs, with the store as their corpus.

    Example: entailstore evaluate gold.jsonl --method default --method ilp
    """
    from entailstore.pipeline.evaluate import comparisons, summary

    with open_store(home) as store:
        results = store.evaluate(gold, method or ["default"], tune_on=tune)
    show(comparisons(results) if pairwise else summary(results), format)
