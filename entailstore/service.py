"""EntailStore: one method for each command."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

import platformdirs

from entailstore.answers import Answers, Explanation, Tree
from entailstore.errors import EmptyStoreError, InputError, PartialLoadError
from entailstore.model import Evidence, Template
from entailstore.pipeline import ask
from entailstore.pipeline.models import Models
from entailstore.pipeline.progress import OnProgress, silent
from entailstore.pipeline.scope import resolve
from entailstore.store import results
from entailstore.store.database import FORMAT, Database, Row
from entailstore.store.keys import concept_key
from entailstore.store.server import Address, Server
from entailstore.store.writer import Writer, writing

if TYPE_CHECKING:
    from entailstore.pipeline.curate import Curator
    from entailstore.pipeline.evaluate import Result
    from entailstore.pipeline.graph import Graph
    from entailstore.pipeline.load import LoadReport
    from entailstore.score.train import Adaptation
    from entailstore.verify.claims import ClaimCheck
    from entailstore.verify.judges import JudgeChoice

T = TypeVar("T")
StrPath = str | os.PathLike[str]

QUERY_SECONDS = 60.0
COUNTS = ("documents", "sentences", "propositions", "concepts", "templates", "edges")


class EntailStore:
    """A store of documents, and of what they entail. Threads may share one.

    The modules that write are imported by the methods that need them, so that asking starts quickly.
    """

    def __init__(self, home: Path, server: Address | None = None) -> None:
        """Open the store in `home`, on `server` or else on a managed one, whatever the environment says."""
        if home.exists() and not home.is_dir():
            raise InputError(f"{home} is a file, and a store is a folder. Choose another --home.")
        self.home = home.resolve()
        self.database = Database(server or Server(self.home / "neo4j"))
        self._models = Models(self.database, self.home / "models")

    @classmethod
    def open(cls, home: StrPath | None = None) -> Self:
        """Open the store in `home`, `ENTAILSTORE_HOME` or the user's data directory, on `NEO4J_URI` if that is set.

        The managed server starts when it is first needed, and stays up until `stop`.
        """
        home = home or os.environ.get("ENTAILSTORE_HOME") or platformdirs.user_data_path("entailstore") / "store"
        return cls(Path(home).expanduser(), Address.from_environment())

    def close(self) -> None:
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # Changing

    def load(
        self,
        paths: StrPath | Iterable[StrPath],
        *,
        learn: bool = True,
        text_column: str | None = None,
        id_column: str | None = None,
        encoding: str | None = None,
        spacy_model: str | None = None,
        force: bool = False,
        prune: bool = False,
        scheduler: str | None = None,
        progress: OnProgress = silent,
    ) -> "LoadReport":
        """Extract and store the new and changed documents of files and folders, then learn the foci that changed.

        `force` extracts unchanged documents too, and `prune` removes those that have left their file or folder.
        If something can't be read, the rest is loaded before `PartialLoadError` is raised.
        """
        from entailstore.corpus.files import find_files
        from entailstore.pipeline import ontologies
        from entailstore.pipeline.extraction import ReadOptions
        from entailstore.pipeline.learn import learn_stale
        from entailstore.pipeline.load import Loader, LoadReport
        from entailstore.pipeline.workers import open_workers

        report, given = LoadReport(), _paths(paths)
        files = find_files(given, on_skip=lambda path: report.skipped.append(str(path)))
        with open_workers(scheduler) as workers, writing(self.database) as writer:
            loader = Loader(writer, report, ReadOptions(text_column, id_column, encoding), force=force, prune=prune)
            loader.find_deleted(path for path in given if path.expanduser().is_dir())
            loader.run(files, workers, spacy_model, progress)
            ontologies.after_load(writer)
            if learn:
                report.learned = learn_stale(writer, self._models, workers, progress)
            writer.build_search_indexes()
        if report.errors:
            raise PartialLoadError(report.problems(), report)
        return report

    def remove(
        self,
        ids: str | Iterable[str] = (),
        *,
        sources: StrPath | Iterable[StrPath] = (),
        progress: OnProgress = silent,
    ) -> int:
        """Take out documents by id, by file or folder, or by id within those, with all that only they supported."""
        from entailstore.pipeline.remove import removing

        ids, sources = [ids] if isinstance(ids, str) else list(map(str, ids)), _paths(sources)
        if not ids and not sources:
            raise InputError("Say what to remove: a document's id, or --source with a file or folder.")
        if self.database.unborn:
            raise EmptyStoreError
        with writing(self.database) as writer, removing(writer, ids, sources) as count:
            self._relearn(writer, progress)
        return count

    def learn(
        self,
        foci: str | Iterable[str] = (),
        *,
        all: bool = False,
        method: str | None = None,
        min_support: int | None = None,
        scheduler: str | None = None,
        progress: OnProgress = silent,
    ) -> int:
        """Learn the foci that changed, the named ones, or `all`, and return how many.

        With no focus named, `method` and `min_support` become the store's own, and every focus is learned with them.
        """
        from entailstore.pipeline.learn import learn
        from entailstore.pipeline.workers import open_workers

        self._require_documents()
        named = [concept_key(resolve(self.database, name)[0]) for name in ([foci] if isinstance(foci, str) else foci)]
        settings = {name: value for name, value in (("method", method), ("min_support", min_support)) if value}
        with open_workers(scheduler) as workers, writing(self.database) as writer:
            return learn(writer, self._models, workers, progress, named=named, everything=all, settings=settings)

    @property
    def curate(self) -> "Curator":
        """Accept and reject entailments, reject propositions, merge concepts, and undo."""
        from entailstore.pipeline.curate import Curator

        return Curator(self.database, self._relearn)

    def train(self, paths: StrPath | Iterable[StrPath] = (), *, progress: OnProgress = silent) -> "Adaptation":
        """Adapt this store's scorer to labelled graphs and to its decisions, then learn every focus again."""
        from entailstore.pipeline.train import train
        from entailstore.score.labels import read_graphs

        graphs = [graph for path in _paths(paths) for graph in read_graphs(path)]
        with writing(self.database) as writer:
            adaptation = train(writer, self._models, graphs)
            self._relearn(writer, progress)
        return adaptation

    def untrain(self, *, progress: OnProgress = silent) -> None:
        """Go back to the shipped scorer, and learn every focus again."""
        from entailstore.pipeline.train import use_weights

        with writing(self.database) as writer:
            use_weights(writer, None)
            self._relearn(writer, progress)

    # Asking

    def ask(
        self,
        question: str,
        *,
        limit: int | None = None,
        offset: int = 0,
        min_confidence: float = 0.0,
        min_support: int = 1,
        min_documents: int = 1,
        kind: str | None = None,
        generic: bool = False,
    ) -> Answers:
        """Answer a question or pattern. `limit` and `offset` count distinct answers, which may have several rows.

        `kind` keeps answers of one class, and `generic` keeps those that name nothing, such as "the intervention".
        """
        filters = ask.Filters(limit, offset, min_confidence, min_support, min_documents, kind, generic)
        return self._read(lambda: ask.ask(self.database, self._models, question, filters))

    def tree(self, focus: str, *, generic: bool = False) -> Tree:
        """All that is known of a concept, general to specific. `evidence` has the sentences of each answer."""
        from entailstore.pipeline.tree import tree

        return self._read(lambda: tree(self.database, focus, generic=generic))

    def explain(self, statement: str) -> Explanation:
        """The chains from sentences to a statement, such as "ginger affects nausea", or to its denial."""
        from entailstore.pipeline.explain import explain

        return self._read(lambda: explain(self.database, self._models, statement))

    def evidence(
        self, subject: str, predicate: str, object: str, stance: str = "affirmed", *, limit: int = 100
    ) -> list[Evidence]:
        """The sentences that state one proposition, given as an answer gives it."""
        identity = subject, predicate, object, str(stance)
        return self._read(lambda: ask.evidence(self.database, [identity], limit)[identity])

    def foci(self, *, limit: int = 30) -> list[Row]:
        """The concepts with the most support."""
        return self._read(lambda: self.database.read("foci", limit=limit))

    def status(self) -> Row:
        """The store's counts, the foci that wait to be learned, and the sum of the solver's gaps."""
        state = self.database.state()
        return {name: state.get(name, 0) for name in COUNTS} | {
            "unlearned": self.database.value("graphs.count_stale") if state else 0,
            "unproved": state.get("unproved", 0),
            "gap": state.get("gap", 0) / 1000,
            "method": state.get("method", "default"),
            "spacy_model": state.get("spacy_model"),
            "format": state.get("format", FORMAT),
        }

    def query(
        self, cypher: str, parameters: Mapping[str, Any] = {}, /, *, timeout: float = QUERY_SECONDS, **named: Any
    ) -> list[Row]:
        """Run a named query or any Cypher, read-only."""
        return results.plain_rows(results.run_query(self.database, cypher, {**parameters, **named}, timeout))

    def query_py2neo(self, cypher: str, /, *, timeout: float = QUERY_SECONDS, **parameters: Any) -> list[Row]:
        """As `query`, with nodes, relationships and paths as py2neo's."""
        return results.py2neo_rows(results.run_query(self.database, cypher, parameters, timeout))[0]

    def subgraph(self, cypher: str, /, *, timeout: float = QUERY_SECONDS, **parameters: Any) -> Any:
        """Every node and relationship that a query returns, as one py2neo Subgraph; None if there is none."""
        return results.py2neo_rows(results.run_query(self.database, cypher, parameters, timeout))[1]

    def learn_graph(self, focus: str, templates: Sequence[str | Template], *, method: str = "default") -> "Graph":
        """As `entailstore.learn_graph`, with this store's statistics and trained weights. Writes nothing."""
        from entailstore.pipeline.graph import learn_graph

        return learn_graph(focus, templates, self._models.current_scorer(), method=method, corpus=self._models.corpus())

    def verify(self, claim: str, *, judge: "JudgeChoice" = None, candidates: int | None = None) -> "ClaimCheck":
        """Whether the corpus supports or contradicts a sentence, with the sentences for and against."""
        from entailstore.pipeline.claims import check_claim

        self._require_documents()
        return check_claim(self.database, self._models, claim, judge=judge, candidates=candidates)

    def evaluate(
        self, gold: StrPath, methods: Sequence[str] = ("default",), *, tune_on: StrPath | None = None
    ) -> "list[Result]":
        """Score methods on labelled graphs, with this store as their corpus. `tune_on` chooses their settings."""
        from entailstore.pipeline.evaluate import evaluate
        from entailstore.score.labels import read_graphs

        graphs, development = list(read_graphs(Path(gold))), list(read_graphs(Path(tune_on))) if tune_on else None
        return evaluate(graphs, methods, self._models.current_scorer(), self._models.corpus(), tune_on=development)

    # Ontologies

    def import_ontology(
        self,
        path: StrPath,
        *,
        name: str | None = None,
        format: str | None = None,
        language: str = "en",
        encoding: str | None = None,
        prefixes: Mapping[str, str] = {},
        progress: OnProgress = silent,
    ) -> Row:
        """Import a vocabulary or a mapping set in place of its last release, and link the concepts to its terms."""
        from entailstore.ontology.read import read_vocabulary
        from entailstore.pipeline.ontologies import import_ontology

        read = read_vocabulary(Path(path), format=format, language=language, encoding=encoding, prefixes=prefixes)
        with read, writing(self.database) as writer:
            return import_ontology(writer, read, name=name, progress=progress)

    def ontologies(self) -> list[Row]:
        """The imported vocabularies, with their versions and sizes."""
        from entailstore.pipeline.ontologies import list_ontologies

        return list_ontologies(self.database)

    def remove_ontology(self, name: str) -> None:
        """Take a vocabulary out, with its links."""
        from entailstore.pipeline.ontologies import remove_ontology

        with writing(self.database) as writer:
            remove_ontology(writer, name)

    def link(self) -> Row:
        """Match every concept to the ontologies' terms again, and count the links."""
        from entailstore.pipeline.ontologies import link

        with writing(self.database) as writer:
            return link(writer)

    def proposals(self, *, limit: int | None = None) -> list[Row]:
        """The near and ambiguous matches that wait for `curate.link`."""
        from entailstore.pipeline.ontologies import proposals

        return proposals(self.database, limit=limit)

    def map_predicate(
        self, predicate: str, relation: str, *, prefixes: Mapping[str, str] = {}, remove: bool = False
    ) -> Row:
        """Have exports use `relation` for every proposition that entails `predicate`."""
        from entailstore.pipeline.ontologies import map_predicate

        with writing(self.database) as writer:
            return map_predicate(writer, predicate, relation, prefixes=prefixes, remove=remove)

    def mappings(self) -> list[Row]:
        """The predicates that are mapped to relations."""
        from entailstore.pipeline.ontologies import predicate_mappings

        return predicate_mappings(self.database)

    def export(
        self,
        format: str,
        path: StrPath,
        *,
        foci: str | Iterable[str] = (),
        base: str | None = None,
        progress: OnProgress = silent,
    ) -> Row:
        """Write the store, or what it knows of some foci, as skos, rdf, sssom, kgx, graphml, csv or jsonl."""
        from entailstore.pipeline.export import export

        self._require_documents()
        return export(self.database, self._models, format, Path(path), foci=foci, base=base, progress=progress)

    # The server

    def start(self, *, port: int | None = None, heap: str | None = None) -> Row:
        """Start the managed server, and return `server_status`."""
        self._managed().start(port=port, heap=heap)
        return self.server_status()

    def stop(self) -> bool:
        """Stop the managed server. False if it was not running."""
        self.close()
        return self._managed().stop()

    def server_status(self) -> Row:
        """Whether the server runs, where, and how to log in. Starts nothing."""
        server = self.database.target
        if isinstance(server, Address):
            self.database.state()
            return {"running": True, "managed": False, "bolt": server.uri, "username": server.username}
        status = {"running": server.ready(), "managed": True, "home": str(self.home)}
        if status["running"]:
            login = {"username": server.address.username, "password_file": str(server.password_file)}
            status |= {"bolt": server.address.uri, "browser": server.browser, **login}
        return status

    def backup(self, path: StrPath, *, overwrite: bool = False) -> Path:
        """Write the whole store to a file, or to a dated file in a folder."""
        from entailstore.store.backup import back_up, backup_file

        target = backup_file(Path(path).expanduser(), overwrite)
        self._require_documents()
        back_up(self.database, self.home, target)
        return target

    def restore(self, path: StrPath, *, replace: bool = False) -> None:
        """Replace the store with a backup. One that has data is replaced only with `replace`."""
        from entailstore.store.backup import restore

        restore(self.database, self.home, Path(path).expanduser(), replace)
        self._models.clear()

    def _managed(self) -> Server:
        if isinstance(server := self.database.target, Address):
            raise InputError(f"NEO4J_URI selects {server.uri}, which entailstore does not start or stop. Unset it.")
        return server

    def _require_documents(self) -> None:
        self._read(lambda: None)

    def _read(self, reads: Callable[[], T]) -> T:
        def checked() -> T:
            if not self.database.state().get("documents"):
                raise EmptyStoreError
            return reads()

        return checked() if self.database.unborn else self.database.consistent(checked)

    def _relearn(self, writer: Writer, progress: OnProgress = silent) -> None:
        from entailstore.pipeline.learn import learn_stale
        from entailstore.pipeline.workers import open_workers

        with open_workers() as workers:
            learn_stale(writer, self._models, workers, progress)


def _paths(paths: StrPath | Iterable[StrPath]) -> list[Path]:
    given = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    if "" in given:
        raise InputError("An empty string is no path. Write . for the current folder.")
    return [Path(path) for path in given]
