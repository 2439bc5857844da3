"""A store's own scorer. Its corpus statistics and trained weights are cached on disk, and rebuilt from Neo4j."""

import shutil
import tempfile
from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from entailstore.store.database import Database, Row
from entailstore.store.queries import cypher

if TYPE_CHECKING:
    from entailstore.score.scorer import Scorer

SMALL_STORE = 10_000
"""Up to this many propositions, the statistics follow every change. Above it they follow each fifth of the store."""

WEIGHTS = "weights.npz"


class Models:
    """Snapshots under `folder`, each named for the store, its trained weights and its count of changes."""

    def __init__(self, database: Database, folder: Path) -> None:
        self._database, self._folder = database, folder

    def scorer(self) -> "Scorer":
        """The scorer for answering, which makes do with the last snapshot."""
        state = self._database.state()
        return load_scorer(self._latest(state) or self.snapshot() if state else None)

    def current_scorer(self) -> "Scorer":
        """The scorer that learning would use now."""
        return load_scorer(self.snapshot() if self._database.state() else None)

    def corpus(self) -> Callable[[], Iterator[tuple[str, str, str, int]]] | None:
        """A way to read each affirmed or hedged proposition with its support, for the first paper's methods."""
        return self._triples if self._database.state() else None

    def snapshot(self, *, exact: bool = False) -> Path:
        """A folder for `load_scorer` that is recent enough to learn with, or `exact`ly up to date."""
        state = self._database.state()
        slack = 0 if exact or state["propositions"] <= SMALL_STORE else state["propositions"] // 5
        latest = self._latest(state)
        if latest and 0 <= state["changes"] - _changes(latest) <= slack:
            return latest
        return self._build(state)

    def clear(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)
        load_scorer.cache_clear()

    def _latest(self, state: Row) -> Path | None:
        return max(self._folder.glob(f"{_prefix(state)}*"), key=_changes, default=None)

    def _build(self, state: Row) -> Path:
        from entailstore.score.stats import CorpusStats

        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        target = self._folder / f"{_prefix(state)}{state['changes']}"
        # The one before stays, as another process may be about to open it.
        outdated = sorted(self._folder.glob(f"{state['id']}*"), key=lambda folder: folder.stat().st_mtime)[:-1]
        with tempfile.TemporaryDirectory(dir=self._folder) as scratch:
            draft = Path(scratch, "draft")
            CorpusStats.build(self._triples()).save(draft)
            if weights := self._database.value("lookup.weights"):
                (draft / WEIGHTS).write_bytes(weights)
            if not target.exists():
                draft.rename(target)
        for folder in set(outdated) - {target}:
            shutil.rmtree(folder, ignore_errors=True)
        return target

    def _triples(self) -> Iterator[tuple[str, str, str, int]]:
        for subject, facts in self._database.stream(cypher("facts.triples")):
            for predicate, object_, support in facts:
                yield subject, predicate, object_, support


@lru_cache(2)
def load_scorer(snapshot: Path | None) -> "Scorer":
    """The scorer of a snapshot; the shipped one, with no corpus, for None."""
    from entailstore.score.scorer import Scorer
    from entailstore.score.shipped import shipped_scorer
    from entailstore.score.stats import CorpusStats

    if snapshot is None:
        return shipped_scorer()
    weights = snapshot / WEIGHTS
    return Scorer(CorpusStats.load(snapshot), weights if weights.exists() else None)


def _prefix(state: Row) -> str:
    return f"{state['id']}.{state.get('weights') or 'shipped'}."


def _changes(snapshot: Path) -> int:
    return int(snapshot.name.rpartition(".")[2])
