"""The connection to Neo4j, and reads that never see half a write."""

import contextlib
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

import neo4j
from neo4j import exceptions

from entailstore.errors import InputError, StoreError, UnavailableError
from entailstore.store.queries import cypher, gathered
from entailstore.store.server import Address, Server

T = TypeVar("T")
Row = dict[str, Any]

FORMAT = 1
"""The version of the stored graph that this release reads and writes."""

PATIENCE_SECONDS = 15
"""How long a reader keeps trying for a moment between two commits."""


class Database:
    """An existing server, or a managed one that is started on demand. Safe to share between threads."""

    def __init__(self, target: Address | Server) -> None:
        self.target = target
        self._connection: tuple[neo4j.Driver, Address] | None = None
        self._lock = threading.Lock()

    @property
    def unborn(self) -> bool:
        """Whether this is a managed store that nothing was ever written to, which needs no server to answer."""
        return isinstance(self.target, Server) and not self.target.exists

    @property
    def connected(self) -> bool:
        """False until the first call, and after one that could not reach the server."""
        return self._connection is not None

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection[0].close()
            self._connection = None

    @contextlib.contextmanager
    def session(self, *, write: bool = False, fetch_size: int = -1) -> Iterator[neo4j.Session]:
        """A session whose failures come out as entailstore's errors."""
        driver, address = self._connect()
        mode = neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS
        try:
            session = driver.session(database=address.database, default_access_mode=mode, fetch_size=fetch_size)
            with _translated(address), session:
                yield session
        except UnavailableError:
            self._connection = None  # the next call finds the server again, or starts it
            raise

    def records(self, text: str, parameters: Mapping[str, Any], timeout: float | None = None) -> list[neo4j.Record]:
        """Run any Cypher, read-only."""
        with self.session() as session:
            return list(session.run(neo4j.Query(text, timeout=timeout), dict(parameters)))

    def stream(self, text: str, /, **parameters: Any) -> Iterator[neo4j.Record]:
        """Run Cypher whose result is too large to hold, read-only."""
        with self.session(fetch_size=5_000) as session:
            yield from session.run(text, parameters)

    def read(self, name: str, /, **parameters: Any) -> list[Row]:
        """Run a query of `cypher/` by name."""
        records = self.records(cypher(name), parameters)
        columns = records[0].keys() if records else ()
        return [dict(zip(columns, record, strict=True)) for record in records]

    def gather(self, name: str, /, **parameters: Any) -> list[Row]:
        """As `read`, for thousands of rows: the driver takes ten times longer over a record than over a list's item."""
        text, columns = gathered(name)
        return [dict(zip(columns, row, strict=True)) for row in self.records(text, parameters)[0][0]]

    def value(self, name: str, /, **parameters: Any) -> Any:
        """The one value that a query returns, or None."""
        records = self.records(cypher(name), parameters)
        return records[0][0] if records else None

    def state(self) -> Row:
        """The store's counts and settings; empty if nothing was ever written."""
        state = {} if self.unborn else self.value("store.state") or {}
        if state.get("restoring"):
            raise StoreError("A restore of this store has not finished. Run `entailstore db restore` again.")
        return state

    def consistent(self, reads: Callable[[], T]) -> T:
        """Run `reads`, and again if a commit overlapped them.

        Neo4j isolates readers only at the read-committed level, so a query that runs during a commit can see part
        of it. A writer therefore advances a clock before and after each commit.
        """
        deadline = time.monotonic() + PATIENCE_SECONDS
        before = self._clock()
        while time.monotonic() < deadline:
            if before and before["committing"]:
                time.sleep(0.01)
                before = self._clock()
                continue
            try:
                result = reads()
            except Exception:  # a torn read can fail in any way
                if (after := self._clock()) == before:
                    raise
            else:
                if (after := self._clock()) == before or time.monotonic() > deadline:
                    return result
            before = after
        return reads()

    def _clock(self) -> Row | None:
        try:
            return self.value("store.clock")
        except UnavailableError:
            if isinstance(self.target, Server) and not self.target.ready():
                raise
            return self.value("store.clock")  # the server may have been restarted since the last call

    def _connect(self) -> tuple[neo4j.Driver, Address]:
        with self._lock:
            if not self._connection:
                self._connection = _open(self.target) if isinstance(self.target, Address) else _revive(self.target)
            return self._connection


def _revive(server: Server) -> tuple[neo4j.Driver, Address]:
    """Connect to the managed server. After a full disk its process lives on, but only a restart brings it back."""
    try:
        return _open(server.start())
    except UnavailableError as error:
        if not isinstance(error.__cause__, exceptions.Neo4jError):
            raise
    with server.locked():
        server.stop(patience=3)  # a failed database can hang as it shuts down, and its log has every commit
        return _open(server.start())


def _open(address: Address) -> tuple[neo4j.Driver, Address]:
    if not address.uri.lower().startswith(("bolt", "neo4j")) or "://" not in address.uri:
        raise InputError("NEO4J_URI must be the server's Bolt address. Write it like bolt://localhost:7687.")
    try:
        driver = neo4j.GraphDatabase.driver(
            address.uri,
            auth=(address.username, address.password) if address.password else None,
            notifications_min_severity="OFF",
            telemetry_disabled=True,
            connection_timeout=10,
        )
    except (exceptions.ConfigurationError, ValueError) as error:
        raise InputError(f"NEO4J_URI can't be used: {error}. Write it like bolt://localhost:7687.") from error
    with contextlib.ExitStack() as on_failure:
        on_failure.callback(driver.close)
        with _translated(address), driver.session(database=address.database, default_access_mode="READ") as session:
            state = session.run(cypher("store.state")).value()
        check_format(state[0] if state else {})
        on_failure.pop_all()
    return driver, address


def check_format(state: Row) -> None:
    if state.get("format", FORMAT) > FORMAT:
        raise StoreError(
            f"This store has format {state['format']}, from a newer entailstore; this release reads format {FORMAT}. "
            "Upgrade entailstore to open it. Nothing was changed."
        )


@contextlib.contextmanager
def _translated(address: Address) -> Iterator[None]:
    try:
        yield
    except exceptions.AuthError as error:
        raise StoreError(
            f"Neo4j at {address.uri} refused the password of user {address.username!r}. "
            "Check NEO4J_USERNAME and NEO4J_PASSWORD."
        ) from error
    except (exceptions.ServiceUnavailable, exceptions.SessionExpired, exceptions.DatabaseUnavailable) as error:
        raise UnavailableError(
            f"Can't reach Neo4j at {address.uri}. Check that it runs and has disk space (`entailstore db status`), "
            "then run the command again: finished work is kept."
        ) from error
    except exceptions.Neo4jError as error:
        raise _refusal(error) from error
    except (OverflowError, UnicodeEncodeError) as error:
        raise InputError(f"A value can't be sent to Neo4j: {error}. Use a smaller number, or valid text.") from error
    except exceptions.DriverError as error:
        raise StoreError(f"Can't use Neo4j at {address.uri}: {error}") from error


def _refusal(error: exceptions.Neo4jError) -> Exception:
    code, message = error.code or "", error.message or ""
    if code.endswith("AccessMode"):
        return InputError("Queries are read-only, and this one writes. Change a store with load, remove or curate.")
    if "TransactionTimedOut" in code:
        return InputError("The query ran past its time-out. Narrow it, or raise --timeout.")
    if code.endswith("DatabaseNotFound"):
        return StoreError(f"{message.rstrip('.')}. Check NEO4J_DATABASE.")
    if code.endswith(("TransactionLogError", "TransactionCommitFailed", "TransactionStartFailed")):
        return UnavailableError(
            f"Neo4j can't write ({message.rstrip('.')}). If its disk is full, free some space, and restart it if it "
            "is your own server. Then run the command again: finished work is kept."
        )
    if "Memory" in code:
        return StoreError(f"Neo4j ran out of memory: {message} Give it a larger heap (`db start --heap 2g`).")
    if code.startswith(("Neo.ClientError.Statement", "Neo.ClientError.Procedure")) and "NotFound" not in code:
        return InputError(f"Neo4j refused the query: {message}")
    return StoreError(
        f"Neo4j failed: {message.rstrip('.')}. If its disk is full, free some space; then run the command again."
    )
