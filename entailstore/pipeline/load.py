"""Loading documents."""

import os
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from entailstore.assets.spacy_model import NAME as DEFAULT_SPACY_MODEL
from entailstore.corpus.files import absolute
from entailstore.errors import InputError
from entailstore.model import Document
from entailstore.pipeline.extraction import ReadOptions, extract_share, shares
from entailstore.pipeline.progress import OnProgress, Progress
from entailstore.pipeline.workers import Workers
from entailstore.store import decisions
from entailstore.store.database import Row
from entailstore.store.facts import finish_counts, remove_documents, write_batch
from entailstore.store.keys import document_key
from entailstore.store.queries import cypher
from entailstore.store.staging import Batch, document_hash, stage
from entailstore.store.writer import Writer

MAX_ID_BYTES = 4_000
"""Ids are indexed, and Neo4j's index keys end at about 8,000 bytes."""


@dataclass
class LoadReport:
    """What a load did, in documents."""

    added: int = 0
    replaced: int = 0
    unchanged: int = 0
    removed: int = 0
    """No longer in their file, and so taken out."""
    absent: int = 0
    """Kept, as `prune` was off: those with an id that left their file, and those whose file left a loaded folder."""
    words: int = 0
    learned: int = 0
    """Foci."""
    errors: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    """Files of no known format, met in a folder."""

    def problems(self) -> str:
        more = [f"... and {len(self.errors) - 20} more."] if len(self.errors) > 20 else []
        rest = ["All else was loaded."] if self.added or self.replaced or self.unchanged else []
        return "\n".join([*self.errors[:20], *more, *rest])


class Loader:
    """One load: reads files, has the workers extract what changed, and commits their batches in order."""

    def __init__(self, writer: Writer, report: LoadReport, options: ReadOptions, *, force: bool, prune: bool) -> None:
        self._writer, self._report, self._options = writer, report, options
        self._force, self._prune = force, prune
        self._replaced: set[int] = set()
        self._gone: list[int] = []
        self._fraction = 0.0

    def run(self, files: Sequence[Path], workers: Workers, spacy_model: str | None, on_progress: OnProgress) -> None:
        state = self._writer.database.state()
        spacy_model = _spacy_model(state, spacy_model)
        fractions: deque[float] = deque()

        def tasks() -> Iterator[list[Document]]:
            for share in shares(self._changed(files)):
                fractions.append(self._fraction)
                yield share

        on_progress(Progress("Loading", 0, 0, "words"))
        for batches, words in workers.map(partial(_stage_share, spacy_model=spacy_model), tasks()):
            if state.get("spacy_model") != spacy_model:
                self._writer.remember(spacy_model=spacy_model)
                state["spacy_model"] = spacy_model
            for batch in batches:
                write_batch(self._writer, batch, self._replaced)
            self._report.words += words
            on_progress(Progress("Loading", fractions.popleft(), self._report.words, "words"))
        remove_documents(self._writer, self._gone)
        finish_counts(self._writer)
        decisions.apply(self._writer)
        on_progress(Progress("Loading", 1, self._report.words, "words"))

    def find_deleted(self, folders: Iterable[Path]) -> None:
        """Count the documents of files that were loaded from these folders and are gone, or mark them for pruning."""
        prefixes = [_source(absolute(folder)).rstrip(os.sep) + os.sep for folder in folders]
        sources = self._writer.database.value("facts.sources_in", rows=prefixes) if prefixes else []
        # A name that is no valid text is stored with a stand-in character, and can't be looked up by that.
        deleted = [Path(source) for source in sources if "\ufffd" not in source and not os.path.lexists(source)]
        keys = [key for stored in self._stored(deleted) for key in stored]
        if self._prune:
            self._gone += keys
            self._report.removed += len(keys)
        else:
            self._report.absent += len(keys)

    def _changed(self, files: Sequence[Path]) -> Iterator[Document]:
        """The documents that the store lacks, or holds in another version."""
        report = self._report
        sizes = [_expected_characters(file) for file in files]
        done, total = 0, sum(sizes) or 1
        for file, size, stored in zip(files, sizes, self._stored(files), strict=True):
            errors, read = len(report.errors), 0
            for document in self._options.read(file, lambda error: report.errors.append(str(error))):
                read += len(document.text)
                self._fraction = (done + min(read, size)) / total
                if len(document.id.encode()) > MAX_ID_BYTES:
                    report.errors.append(f"{file}: the id {document.id[:40]!r}... is over {MAX_ID_BYTES} bytes long.")
                    continue
                key = document_key(document.source, document.id)
                if (old := stored.pop(key, None)) is None:
                    report.added += 1
                elif old[0] == document_hash(document) and not self._force:
                    report.unchanged += 1
                    continue
                else:
                    report.replaced += 1
                    self._replaced.add(key)
                yield document
            done += size
            if len(report.errors) == errors:  # a record that can't be read is not a record that is gone
                gone = [key for key, (_, unnamed) in stored.items() if unnamed or self._prune]
                self._gone += gone
                report.removed += len(gone)
                report.absent += len(stored) - len(gone)

    def _stored(self, files: Sequence[Path]) -> Iterator[dict[int, tuple[str | None, bool]]]:
        """For each file, the hash of each of its stored documents, and whether its id was made up."""
        for first in range(0, len(files), 200):
            sources = list(map(_source, files[first : first + 200]))
            stored: dict[str, dict[int, tuple[str | None, bool]]] = {source: {} for source in sources}
            rows = self._writer.database.stream(cypher("facts.documents_of_files"), rows=sources)
            for source, key, digest, unnamed in rows:
                stored[source][key] = digest, unnamed
            yield from map(stored.__getitem__, sources)


def _source(path: Path) -> str:
    return os.fsencode(path).decode(errors="replace")


def _stage_share(documents: list[Document], spacy_model: str) -> tuple[list[Batch], int]:
    words = sum(len(document.text.split()) for document in documents)
    return list(stage(extract_share(documents, spacy_model))), words


def _spacy_model(state: Row, asked: str | None) -> str:
    if asked and Path(asked).exists():
        asked = str(Path(asked).resolve())
    built_with = state.get("spacy_model") if state["documents"] else None
    if asked and built_with and asked != built_with:
        raise InputError(
            f"This store was built with the spaCy pipeline {built_with!r}, and two pipelines would name things "
            f"differently. Leave --spacy-model out, or load with {asked!r} into another store."
        )
    return asked or built_with or DEFAULT_SPACY_MODEL


def _expected_characters(file: Path) -> int:
    """For the time left only. Gzipped English is about 3.3 times smaller."""
    return int(file.stat().st_size * (3.3 if file.suffix.lower() == ".gz" else 1)) if file.is_file() else 0
