"""What every reader reports, gathered into terms on disk so that a file of any size takes little memory."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Self

from entailstore.errors import InputError
from entailstore.ontology.iris import BROAD, EXACT, NARROW, Prefixes

MAX_TEXT_LENGTH = 2_000
"""Of an id, which is refused beyond it, and of a label, which is cut."""

Claim = tuple[str, str, str]
"""An id as the file writes it, a kind, and a value. The kinds:

- `term`: the file defines it. `mention`: it is mapped. `denied`: it occurs in a denied mapping. `obsolete`.
- `label`; `foreign`, a label in another language; `exact`, `narrow`, `broad` and `related` synonyms; `id`, a former id.
- `own`: a synonym in a user's own table, which is taken at its word.
- A SKOS mapping relation, or `not`: a mapping from a bare name to this term, or its denial.
- `EDGES`, whose value is another id.
- `via label` and `via exact`, whose value is a node that has the `text`, as in SKOS-XL.
"""

NAME_SCOPES = ("label", "exact", "own", "narrow", "broad", "related", "id", "not", EXACT, BROAD, NARROW)
EDGES = ("broader", "same", "near", "not broader", "not same")
_EDGE_LIST = ", ".join(f"'{kind}'" for kind in EDGES)


class Rank(IntEnum):
    """How well a file knows a term. Where several imports have it, the best one describes it."""

    DENIED = 0
    MENTIONED = 1
    LABELLED = 2
    DEFINED = 3


@dataclass
class Source:
    """A file to read and how. Its reader fills in what the file says of itself."""

    path: Path
    language: str = "en"
    encoding: str | None = None
    prefixes: Prefixes = field(default_factory=Prefixes)
    name: str = ""
    iri: str = ""
    title: str = ""
    version: str = ""

    def refusal(self, line: int, cause: str, way_out: str = "Mend it there") -> InputError:
        return InputError(f"{self.path}, line {line}: {cause.rstrip('.')}. {way_out}; nothing was imported.")


@dataclass(frozen=True, slots=True)
class Term:
    curie: str
    iri: str
    label: str
    names: tuple[tuple[str, str], ...]
    """Each with its scope, one of `NAME_SCOPES`. An obsolete term has none."""
    obsolete: bool
    rank: Rank


class Vocabulary:
    """The whole of one file, read and found well-formed. Close it to free its temporary table."""

    def __init__(self, source: Source, format: str, claims: Iterable[Claim]) -> None:
        self.source, self.format = source, format
        self._table = sqlite3.connect("")
        try:
            self._fill(claims)
        except sqlite3.OperationalError as error:
            self.close()
            raise InputError(f"{source.path} can't be sorted: {error}. Free some space, or set TMPDIR.") from error
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._table.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __len__(self) -> int:
        return self._table.execute("SELECT count(*) FROM kept").fetchone()[0]

    def terms(self) -> Iterator[Term]:
        rows = self._table.execute("SELECT * FROM claim WHERE id IN kept ORDER BY id")
        for written, group in groupby(rows, itemgetter(0)):
            values = defaultdict(list)
            for _, kind, value in group:
                values[kind].append(value)
            values["id"] = [self.source.prefixes.identify(former)[0] for former in values["id"]]
            labels = values["label"] or values["exact"] or values["foreign"]
            if "term" in values:
                rank = Rank.DEFINED if labels else Rank.MENTIONED
            else:
                rank = Rank.DENIED if "mention" not in values else Rank.LABELLED if labels else Rank.MENTIONED
            obsolete = "obsolete" in values
            scoped = ((" ".join(text.split()), scope) for scope in NAME_SCOPES for text in values.get(scope, ()))
            names = () if obsolete else tuple(sorted({name for name in scoped if name[0]}))
            label = " ".join(min(labels, default="").split())[:MAX_TEXT_LENGTH]
            yield Term(*self.source.prefixes.identify(written), label, names, obsolete, rank)

    def edges(self) -> Iterator[tuple[str, str, str]]:
        """Two CURIEs around one of `EDGES`."""
        identify = self.source.prefixes.identify
        for start, kind, end in self._table.execute("SELECT * FROM edge"):
            yield identify(start)[0], kind, identify(end)[0]

    def _fill(self, claims: Iterable[Claim]) -> None:
        self._table.executescript("PRAGMA journal_mode = OFF; CREATE TABLE claim (id, kind, value)")
        self._table.executemany("INSERT INTO claim VALUES (?, ?, ?)", claims)
        self._table.executescript(f"""
            CREATE INDEX claim_by_id ON claim (id, kind, value);
            INSERT INTO claim SELECT via.id, substr(via.kind, 5), node.value
                FROM claim via JOIN claim node ON node.id = via.value AND node.kind = 'text'
                WHERE via.kind IN ('via label', 'via exact');
            CREATE TABLE kept (id PRIMARY KEY) WITHOUT ROWID;
            INSERT OR IGNORE INTO kept SELECT id FROM claim WHERE kind IN ('term', 'mention', 'denied');
            CREATE TABLE obsolete AS SELECT id FROM claim WHERE kind = 'obsolete';
            CREATE TABLE edge AS SELECT DISTINCT * FROM claim
                WHERE kind IN ({_EDGE_LIST}) AND id <> value AND id IN kept
                AND id NOT IN obsolete AND value NOT IN obsolete;
            INSERT INTO claim SELECT DISTINCT value, 'mention', '' FROM edge WHERE value NOT IN kept;
            INSERT OR IGNORE INTO kept SELECT value FROM edge;
        """)
        if not len(self):
            raise InputError(f"{self.source.path} holds no terms as {self.format}. Check the file, or name its format.")
        if long := self._table.execute("SELECT id FROM kept WHERE length(id) > ?", [MAX_TEXT_LENGTH]).fetchone():
            raise InputError(
                f"{self.source.path}: the id {long[0][:40]!r}... is over {MAX_TEXT_LENGTH} characters long. Shorten it."
            )
