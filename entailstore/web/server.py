"""Listening, and getting ready for the first question."""

import contextlib
import gc
import logging
import socket

import uvicorn

from entailstore.errors import EntailstoreError, InputError, UnavailableError
from entailstore.service import EntailStore
from entailstore.verify.judges import JudgeChoice
from entailstore.web.app import create_app
from entailstore.web.guard import Access

log = logging.getLogger(__name__)

MAX_CONNECTIONS = 1_000


def listen(access: Access, port: int) -> socket.socket:
    """Take the port, before anything slow is started. 0 takes any free one."""
    try:
        family = socket.AF_INET6 if ":" in access.host else socket.AF_INET
        listener = socket.create_server((access.host, port), family=family)
    except OSError as error:
        raise InputError(
            f"Can't listen on {access.url_host}:{port}: {error.strerror}. Choose another --port or --host."
        ) from error
    # Connections inherit this. Without it, each reply's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def warm_up(store: EntailStore) -> None:
    """Start the database, and load what questions need. One that is down is left for requests to report."""
    try:
        if not store.status()["documents"]:
            log.warning("The store is empty. Fill it with `entailstore load PATH`, or try `entailstore demo`.")
    except UnavailableError as error:
        log.warning("%s", error)
        return
    with contextlib.suppress(EntailstoreError):
        for row in store.foci(limit=200)[-1:]:
            store.ask(f"X keep down {row['focus']}", limit=1)  # a rare wording, which needs the scorer
    gc.freeze()


def make_server(store: EntailStore, access: Access, *, judge: JudgeChoice = None) -> uvicorn.Server:
    """A server to `run` on the socket from `listen`. It keeps no log of what readers ask."""
    config = uvicorn.Config(
        create_app(store, access, judge=judge),
        http="h11",  # which bounds a request's headers
        ws="none",
        log_level="warning",
        access_log=False,
        server_header=False,
        limit_concurrency=MAX_CONNECTIONS,
        timeout_graceful_shutdown=5,
    )
    return uvicorn.Server(config)
