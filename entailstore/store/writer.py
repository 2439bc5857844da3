"""Write access: the lease that admits one writer at a time, and its transactions."""

import contextlib
import logging
import os
import socket
import threading
import time
import uuid
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

import neo4j
import psutil

from entailstore.errors import EntailstoreError, StoreError, UnavailableError
from entailstore.store.database import FORMAT, Database, Row, check_format
from entailstore.store.queries import cypher, statements

log = logging.getLogger(__name__)

LEASE_SECONDS = 45
LEASE_FIELDS = ("token", "host", "pid", "expires", "asked")

_tokens: set[str] = set()  # of this process's live writers


class Transaction:
    """Runs statements of `cypher/` by name, and keeps the store's counts in step."""

    def __init__(self, transaction: neo4j.Transaction) -> None:
        self._transaction = transaction
        self.counts: Counter[str] = Counter()
        """What this transaction adds to each count of `status`."""

    def run(self, name: str, /, **parameters: Any) -> Any:
        """The one value that a statement returns, or None."""
        values = self._transaction.run(cypher(name), parameters).value()
        return values[0] if values else None

    def each(self, name: str, rows: Iterable[Any]) -> Any:
        """Run a statement over `$rows`. With no rows nothing is sent, and the result is an empty list."""
        return self.run(name, rows=listed) if (listed := list(rows)) else []

    def find(self, keys: Iterable[int]) -> dict[int, str]:
        """The element ids of those keys that exist. They are valid within this transaction only."""
        return dict(self.each("store.find", keys))


class Writer:
    """The holder of a store's lease."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self._token = uuid.uuid4().hex
        _tokens.add(self._token)

    @contextlib.contextmanager
    def transaction(self) -> Iterator[Transaction]:
        """Commits whole or not at all, and only while the lease is held."""
        with self.database.session(write=True) as session, session.begin_transaction() as raw:
            transaction = Transaction(raw)
            if not transaction.run("store.renew", token=self._token, seconds=LEASE_SECONDS):
                raise StoreError("Another writer took over this store after a long pause. Run the command again.")
            yield transaction
            transaction.run("store.count", counts=dict(transaction.counts))
            self.run_alone("store.tick", committing=True)
            raw.commit()
        self.run_alone("store.tick", committing=False)

    def remember(self, **settings: object) -> None:
        """Set properties of the Store node."""
        with self.transaction() as transaction:
            transaction.run("store.remember", settings=settings)

    def build_search_indexes(self) -> None:
        """Index after the first load rather than during it: filling an index at once is several times quicker."""
        _apply_schema(self.database, "search_")

    def run_alone(self, name: str, **parameters: Any) -> Any:
        """Run one statement outside the lease's transactions, as changes to the schema must be."""
        with self.database.session(write=True) as session:
            return next(iter(session.run(cypher(name), parameters).value()), None)

    def _acquire(self) -> None:
        holder = {"token": self._token, "host": _host(), "pid": os.getpid()}
        abandoned, told = None, False
        while True:
            try:
                lease: Row = self.run_alone("store.acquire", holder=holder, seconds=LEASE_SECONDS, abandoned=abandoned)
            except UnavailableError:
                if not told:
                    raise
                told = False  # the holder may be a backup or a restore, which stops the server
                continue
            if lease["token"] == self._token:
                return
            if lease["host"] == holder["host"] and not _alive(lease["pid"], lease["token"]):
                abandoned = lease["token"]
                continue
            if not told:
                log.info("Waiting for another writer (process %s on %s)", lease["pid"], lease["host"].split()[0])
                told = True
            time.sleep(0.25)

    def _keep(self, done: threading.Event) -> None:
        while not done.wait(LEASE_SECONDS / 4):
            self._try("store.renew")

    def _try(self, name: str) -> None:
        """Tend the lease, but never start a server for it. A failure shows at the next transaction, or does no harm."""
        if self.database.connected:
            with contextlib.suppress(EntailstoreError):
                self.run_alone(name, token=self._token, seconds=LEASE_SECONDS)


@contextlib.contextmanager
def writing(database: Database) -> Iterator[Writer]:
    """Set the store up if it is new, wait for its lease, and hold that until the block ends."""
    writer, done = Writer(database), threading.Event()
    _apply_schema(database, "base_")
    check_format(writer.run_alone("store.create", format=FORMAT))
    writer._acquire()
    keeper = threading.Thread(target=writer._keep, args=(done,), daemon=True)
    keeper.start()
    try:
        yield writer
    finally:
        done.set()
        keeper.join()
        _tokens.discard(writer._token)
        writer._try("store.release")


def _apply_schema(database: Database, prefix: str) -> None:
    def create(transaction: neo4j.ManagedTransaction, text: str) -> None:
        transaction.run(text).consume()

    with database.session(write=True) as session:
        # Another writer may be creating the same index; a managed transaction retries the deadlock.
        for text in (text for name, text in statements("schema").items() if name.startswith(prefix)):
            try:
                session.execute_write(create, text)
            except neo4j.exceptions.ClientError as error:
                if "AlreadyExists" not in (error.code or ""):
                    raise
        session.run(cypher("store.await_indexes")).consume()


def _host() -> str:
    """Where a process id means something: containers may share a host name, but not their first process."""
    with contextlib.suppress(psutil.Error):
        return f"{socket.gethostname()} {psutil.Process(1).create_time():.0f}"
    return socket.gethostname()


def _alive(pid: int, token: str) -> bool:
    if pid == os.getpid():
        return token in _tokens
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
