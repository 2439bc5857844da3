"""Exporting a store, whole or around some foci, a page at a time."""

import tempfile
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from entailstore.errors import InputError
from entailstore.model import Evidence, Stance, Template
from entailstore.ontology.iris import BASE, escaped, is_iri
from entailstore.ontology.records import Concept, Knowledge, Meaning, Relation, Statement, TermLink
from entailstore.pipeline.ask import entailing
from entailstore.pipeline.models import Models
from entailstore.pipeline.ontologies import predicate_mappings
from entailstore.pipeline.progress import OnProgress, Progress, silent
from entailstore.pipeline.scope import Member, resolve
from entailstore.store import decisions, releases
from entailstore.store.database import Database, Row
from entailstore.store.keys import concept_key, key, proposition_key
from entailstore.store.queries import cypher

T = TypeVar("T")

FORMATS = ("skos", "rdf", "sssom", "kgx", "graphml", "csv", "jsonl")
PAGE = 2_000


def export(
    database: Database,
    models: Models,
    format: str,
    path: str | Path,
    *,
    foci: Iterable[str] = (),
    base: str | None = None,
    progress: OnProgress = silent,
) -> Row:
    """Write a file, which appears whole or not at all. Returns the `files`, and their `concepts` and `statements`.

    `foci` keeps the propositions about those concepts and all that they cover. `base` is the namespace of the concepts.
    """
    if format not in FORMATS:
        raise InputError(f"There is no export format {format!r}: choose from {', '.join(FORMATS)}.")
    base = base or BASE
    if not is_iri(base) or base != escaped(base) or not base.endswith(("/", ":")):
        raise InputError(f"The base {base!r} is no IRI that ends in a slash. Write it like https://example.org/kb/.")
    targets = _targets(format, Path(path).expanduser())
    names = [foci] if isinstance(foci, str) else list(foci)

    def write() -> Row:
        reader = _Reader(database, models, names, progress)
        prefixes = releases.prefixes(releases.releases(database))
        knowledge = Knowledge(reader.concepts, reader.statements, reader.meanings, prefixes, base)
        folder = targets[0].parent
        with tempfile.TemporaryDirectory(dir=folder if folder.is_dir() else folder.parent, prefix=".") as scratch:
            _writer(format)(knowledge, draft := Path(scratch, targets[0].name))
            folder.mkdir(exist_ok=True)
            parts = [draft / "nodes.tsv", draft / "edges.tsv"] if format == "kgx" else [draft]
            for part, target in zip(parts, targets, strict=True):
                part.replace(target)
        return {"files": list(map(str, targets)), "concepts": len(reader.names), "statements": reader.written}

    return database.consistent(write)


def _targets(format: str, path: Path) -> list[Path]:
    if not path.parent.is_dir():
        raise InputError(f"There is no folder {path.parent}. Create it first.")
    if format == "kgx" and path.suffix.lower() == ".tsv":
        return [path.with_name(f"{path.stem}_{part}.tsv") for part in ("nodes", "edges")]
    if format == "kgx":
        if path.exists() and not path.is_dir():
            raise InputError(
                f"{path} is a file, and KGX is two. Name a folder, or NAME.tsv for NAME_nodes.tsv and so on."
            )
        return [path / "nodes.tsv", path / "edges.tsv"]
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is not a plain file. Name the file to write.")
    return [path.resolve()]


def _writer(format: str) -> Callable[[Knowledge, Path], None]:
    from entailstore.ontology import export_graphml, export_rdf, export_tables

    return {
        "skos": export_rdf.write_skos,
        "rdf": export_rdf.write_rdf,
        "sssom": export_tables.write_sssom,
        "kgx": export_tables.write_kgx,
        "graphml": export_graphml.write_graphml,
        "csv": export_tables.write_csv,
        "jsonl": export_tables.write_jsonl,
    }[format]


class _Reader:
    """Holds the concepts' names, and no more of the store than a page."""

    def __init__(self, database: Database, models: Models, foci: Sequence[str], on_progress: OnProgress) -> None:
        self._database, self._models, self._on_progress = database, models, on_progress
        self._mappings = predicate_mappings(database)
        self._whole, self.written = not foci, 0
        if self._whole:
            self._foci = self.names = dict.fromkeys(row[0] for row in database.stream(cypher("export.names")))
        else:
            self._foci = dict.fromkeys(sorted({name for focus in foci for name in resolve(database, focus)[1]}))
            around = database.value("export.neighbours", rows=list(map(concept_key, self._foci)))
            self.names = self._foci | dict.fromkeys(sorted(around))

    def concepts(self) -> Iterator[Concept]:
        for name, label, support, _, _, broader, same, links in self._rows("export.concepts", self.names):
            inside = (sorted(self.names.keys() & names) for names in (broader, same))
            yield Concept(name, label, support, next(inside), next(inside), [TermLink(*link) for link in links])

    def meanings(self) -> Iterator[Meaning]:
        return (Meaning(*row) for row in self._rows("export.meanings", self._foci))

    def statements(self) -> Iterator[Statement]:
        for number, names in enumerate(_pages(self.names)):
            self._on_progress(Progress("Exporting", number * PAGE / len(self.names), self.written, "statements"))
            for statement in self._stated([name for name in names if name in self._foci]):
                self.written += 1
                yield statement
            for mapping in self._mappings:
                for statement in self._inferred(names, mapping):
                    self.written += 1
                    yield statement

    def _stated(self, names: Sequence[str]) -> Iterator[Statement]:
        rows = self._database.value("export.proposition_keys", rows=list(map(concept_key, names)), both=not self._whole)
        keys = [key for key, subject, as_subject in rows if as_subject or subject not in self._foci]
        for statement in self._propositions(keys):
            mappings = [mapping for mapping in self._mappings if mapping["predicate"] == statement.predicate]
            yield from [_related(statement, m, statement.subject, statement.object) for m in mappings] or [statement]

    def _inferred(self, names: Sequence[str], mapping: Row) -> Iterator[Statement]:
        """What `ask` infers for "X predicate FOCUS", for each of these foci."""
        rulings, scorer = decisions.rulings(self._database), self._models.scorer()
        ruled = {ruling.focus for ruling in rulings}
        alike: dict[Hashable, dict[str, Member]] = defaultdict(dict)  # foci that score the same are asked together
        for name, label, support, learned, generic, *_ in self._rows("export.concepts", names):
            if support and not generic:
                group = scorer.context(name), name in ruled and name
                alike[group][name] = Member(name, label, False, (), support, learned)
        found = defaultdict(list)
        for scope in alike.values():
            asked = Template(next(iter(scope)), mapping["predicate"], "subject")
            for row in entailing(self._database, self._models, asked, scope):
                stated = row["subject"], row["predicate"], row["object"]
                if row["inferred"] and not row["generic"] and self._foci.keys() & stated[::2]:
                    found[proposition_key(*stated, row["stance"])].append(row)
        for statement in self._propositions(found):
            for row in found[proposition_key(*statement.stated, statement.stance.value)]:
                filler = statement.subject if statement.object == row["focus"] else statement.object
                inferred = replace(statement, inferred=True, confidence=row["confidence"])
                yield _related(inferred, mapping, filler, row["focus"])

    def _propositions(self, keys: Iterable[int]) -> Iterator[Statement]:
        for page in _pages(keys):
            rows = self._database.value("export.propositions", rows=page)
            for number, subject, predicate, object_, stance, support, documents, sentences in rows:
                evidence = sorted((Evidence(*row) for row in sentences), key=lambda e: (e.source, e.document, e.start))
                if not evidence:  # a removal is being committed
                    continue
                yield Statement(
                    *(_id(number), subject, predicate, object_, Stance(stance), None, False, 1.0),
                    *((subject, predicate, object_), support, documents, evidence),
                )

    def _rows(self, statement: str, names: Iterable[str]) -> Iterator[Any]:
        for page in _pages(names):
            yield from self._database.value(statement, rows=list(map(concept_key, page)))


def _related(statement: Statement, mapping: Row, subject: str, object_: str) -> Statement:
    """A statement under a user's relation, given the ends of the canonical predicate."""
    if mapping["swapped"]:
        subject, object_ = object_, subject
    return replace(
        statement,
        id=_id(key("statement", statement.id, subject, mapping["predicate"], mapping["iri"])),
        subject=subject,
        predicate=mapping["wording"],
        object=object_,
        relation=Relation(mapping["relation"], mapping["iri"]),
    )


def _id(number: int) -> str:
    return f"s{number % 2**64:016x}"


def _pages(items: Iterable[T]) -> Iterator[list[T]]:
    rest = iter(items)
    while page := list(islice(rest, PAGE)):
        yield page
