"""A small store of ready-made triples, with a hierarchy that is fixed by decisions and so by no scorer."""

import contextlib
import json
import threading

import httpx
import pytest

from entailstore.web.guard import Access
from entailstore.web.server import listen, make_server

MARKUP = '<img src=x onerror="document.title=1">'
FACTS = [
    ("ginger", "reduce", "nausea", "affirmed", "🌱🌱 Ginger reduces nausea.", "https://example.org/ginger"),
    ("ginger", "reduce", "nausea", "negated", "Ginger does not reduce nausea.", "javascript:document.title=1"),
    ("mint", "reduce", "nausea", "hedged", f"Mint may reduce nausea {MARKUP}.", ""),
    ("travel", "affect", "nausea", "affirmed", "Travel affects nausea.", ""),
    ("nabilone", "reduce", "nausea", "affirmed", "Nabilone reduces nausea.", ""),
    ("lorazepam", "reduce", "nausea", "affirmed", "Lorazepam reduces nausea.", ""),
    ("nabilone", "be", "drug", "affirmed", "Nabilone is a drug.", ""),
    ("lorazepam", "be", "drug", "affirmed", "Lorazepam is a drug.", ""),
]


@pytest.fixture(scope="module")
def filled(wipe, tmp_path_factory):
    names = ("subject", "predicate", "object", "stance", "sentence", "url")
    rows = [dict(zip(names, fact, strict=True), document=f"=d{number}") for number, fact in enumerate(FACTS)]
    path = tmp_path_factory.mktemp("web") / "facts.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    store = wipe()
    store.load(path)
    store.curate.accept("X reduce nausea", "X affect nausea")
    store.curate.reject("X affect nausea", "X reduce nausea")
    return store


@pytest.fixture(scope="session")
def serving():
    """serving(store, **access) runs a real server on a free loopback port, and gives a client of it."""

    @contextlib.contextmanager
    def serve(store, **access):
        access = Access(**access)
        with listen(access, 0) as listener:
            server = make_server(store, access, judge="light")
            address = f"http://127.0.0.1:{listener.getsockname()[1]}"
            thread = threading.Thread(target=server.run, args=([listener],))
            thread.start()
            try:
                with httpx.Client(base_url=address, timeout=120, trust_env=False) as client:
                    yield client
            finally:
                server.should_exit = True
                thread.join()

    return serve


@pytest.fixture(scope="module")
def client(filled, serving):
    with serving(filled) as client:
        yield client
