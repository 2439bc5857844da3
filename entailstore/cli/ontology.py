"""`entailstore ontology`, `link` and `export`: other vocabularies, in and out."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from entailstore.cli.options import Format, Home, Style, open_store
from entailstore.cli.output import note, printable, progress, show, show_one
from entailstore.errors import InputError
from entailstore.ontology.iris import BASE

app = Typer()
ontology = Typer(name="ontology", help="Import vocabularies, and map predicates to relations.", no_args_is_help=True)
app.add_typer(ontology)

Prefixes = Annotated[list[str] | None, Option("--prefix", metavar="NAME=IRI", help="What a prefix stands for.")]


class Export(StrEnum):
    SKOS = "skos"
    RDF = "rdf"
    SSSOM = "sssom"
    KGX = "kgx"
    GRAPHML = "graphml"
    CSV = "csv"
    JSONL = "jsonl"


def _prefixes(pairs: list[str] | None) -> dict[str, str]:
    return {pair.partition("=")[0]: pair.partition("=")[2] for pair in pairs or ()}


@ontology.command("import")
def import_(
    path: Annotated[Path, Argument(help="An OBO, OWL, OBO Graphs, SKOS, SSSOM or CSV file, or a UMLS META folder.")],
    name: Annotated[str | None, Option(help="Default: the ontology's own, or the file's.")] = None,
    as_: Annotated[
        str | None,
        Option("--as", metavar="FORMAT", help="obo, obographs, owl, skos, sssom, umls or csv. Default: by the suffix."),
    ] = None,
    language: Annotated[str, Option(help="Labels in other languages are not linked.")] = "en",
    encoding: Annotated[str | None, Option(help="Of an OBO, SSSOM, UMLS or CSV file that is not UTF-8.")] = None,
    prefix: Prefixes = None,
    format: Format = Style.TABLE,
    home: Home = None,
) -> None:
    """Import a vocabulary in place of its last release, and link the concepts to it.

    Example: entailstore ontology import doid.obo
    """
    with open_store(home) as store, progress() as report:
        imported = store.import_ontology(
            path,
            name=name,
            format=as_,
            language=language,
            encoding=encoding,
            prefixes=_prefixes(prefix),
            progress=report,
        )
    show_one({k: v for k, v in imported.items() if format is not Style.TABLE or v not in ("", None)}, format)
    if imported["concepts"]:
        note("`entailstore link` lists the near and ambiguous matches, which wait for your decision.")


@ontology.command("list")
def list_(format: Format = Style.TABLE, home: Home = None) -> None:
    """List the imported vocabularies.

    Example: entailstore ontology list
    """
    with open_store(home) as store:
        show(store.ontologies(), format)


@ontology.command()
def remove(name: str, home: Home = None) -> None:
    """Take a vocabulary out, with its links.

    Example: entailstore ontology remove doid
    """
    with open_store(home) as store:
        store.remove_ontology(name)
    print(f"Removed {printable(name)}.")


@ontology.command("map")
def map_(
    predicate: Annotated[str | None, Argument(help="Such as treat. Leave both out to list the mappings.")] = None,
    relation: Annotated[str | None, Argument(help="A CURIE or an IRI.")] = None,
    remove: Annotated[bool, Option("--remove", help="Take the mapping back.")] = False,
    prefix: Prefixes = None,
    format: Format = Style.TABLE,
    home: Home = None,
) -> None:
    """Have exports use a relation of yours for every proposition that entails a predicate.

    Example: entailstore ontology map treat biolink:treats
    """
    if (predicate is not None or remove) and relation is None:
        raise InputError("Name a predicate and a relation, as in `entailstore ontology map treat biolink:treats`.")
    with open_store(home) as store:
        if predicate is not None and relation is not None:
            store.map_predicate(predicate, relation, prefixes=_prefixes(prefix), remove=remove)
        show(
            ({"predicate": m["wording"], "relation": m["relation"], "iri": m["iri"]} for m in store.mappings()), format
        )


@app.command()
def link(
    limit: Annotated[int, Option(min=0, help="How many proposals to show; 0 for all.")] = 30,
    format: Format = Style.TABLE,
    home: Home = None,
) -> None:
    """Link concepts to terms, and list the near and ambiguous matches for `curate link`.

    Example: entailstore link --limit 100
    """
    with open_store(home) as store:
        counts = store.link()
        proposals = store.proposals(limit=limit + 1 if limit else None)
    note(f"{counts['concepts']:,} concepts are linked, by {counts['links']:,} links.")
    if proposals or format is not Style.TABLE:
        show(proposals[: limit or None], format)
    if limit and len(proposals) > limit:
        note(f"Showing the first {limit} proposals. Raise the limit for more.")
    if proposals:
        note("These are proposed, not linked. Decide with `entailstore curate link CONCEPT CURIE [--reject]`.")


@app.command()
def export(
    kind: Annotated[Export, Argument(metavar="FORMAT", help=", ".join(Export))],
    path: Annotated[Path, Argument(help="The file to write; for kgx, a folder.")],
    focus: Annotated[list[str] | None, Option(help="Only what is known of this concept or CURIE. Repeatable.")] = None,
    base: Annotated[str, Option(metavar="IRI", help="The namespace of concepts and predicates.")] = BASE,
    home: Home = None,
) -> None:
    """Write the store's knowledge in a format that other tools read.

    Example: entailstore export rdf nausea.ttl --focus nausea
    """
    with open_store(home) as store, progress() as report:
        written = store.export(kind.value, path, foci=focus or (), base=base, progress=report)
    counted = f"{written['statements']:,} statements about " if written["statements"] else "what is known of "
    print(f"Wrote {counted}{written['concepts']:,} concepts to {printable(written['files'])}.")
