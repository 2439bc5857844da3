"""The way to the store: a few reads at a time, and none while the database is down."""

import asyncio
import contextlib
import logging
import threading
from collections.abc import Iterator

from entailstore.errors import EntailstoreError, UnavailableError
from entailstore.service import EntailStore

log = logging.getLogger(__name__)

READERS = 6
"""More at once would only share one interpreter, and each would overlap more of a load's commits."""
QUEUE_SECONDS = 60.0
RECONNECT_SECONDS = 1.0
"""How long the one request that sets off a reconnection waits for it."""

DOWN = "The database is not answering. The server is reconnecting, so try again in a few seconds."
BUSY = "The server is too busy. Try again in a few seconds."


class Gate:
    """Lends the store to requests. Its UnavailableErrors name no address or path, so any client may see them."""

    def __init__(self, store: EntailStore) -> None:
        self._store = store
        self._readers = threading.Semaphore(READERS)
        self.judging = asyncio.Lock()
        """Claims are slow to judge, so they take turns, and hold no thread while they wait."""
        self._reconnecting = threading.Lock()
        self._down = False

    @contextlib.contextmanager
    def reading(self) -> Iterator[EntailStore]:
        if self._down:
            self._reconnect(RECONNECT_SECONDS)
        self._require_up()
        if not self._readers.acquire(timeout=QUEUE_SECONDS):
            raise UnavailableError(BUSY)
        try:
            self._require_up()
            with self._watching():
                yield self._store
        finally:
            self._readers.release()

    def _require_up(self) -> None:
        if self._down:
            raise UnavailableError(DOWN)

    @contextlib.contextmanager
    def _watching(self) -> Iterator[None]:
        try:
            yield
        except UnavailableError as error:
            log.warning("%s", error)
            self._down = True
            self._reconnect(0)
            raise UnavailableError(DOWN) from error

    def _reconnect(self, patience: float) -> None:
        """Starting a managed server takes seconds, so one thread does it while requests are turned away."""
        if self._reconnecting.acquire(blocking=False):
            attempt = threading.Thread(target=self._attempt, name="reconnect", daemon=True)
            attempt.start()
            attempt.join(patience)

    def _attempt(self) -> None:
        try:
            self._store.status()
            self._down = False
            log.info("The database answers again.")
        except EntailstoreError as error:
            self._down = isinstance(error, UnavailableError)  # any other failure is for the next request to report
        finally:
            self._reconnecting.release()
