"""One real Neo4j serves every store test, and is emptied before each.

Set ENTAILSTORE_TEST_HOME to a scratch folder to keep that server running between runs.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from entailstore import EntailStore


@pytest.fixture(scope="session", autouse=True)
def _no_store_of_the_user(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for name in ("NEO4J_URI", "NEO4J_USERNAME", "NEO4J_PASSWORD", "NEO4J_DATABASE"):
            patch.delenv(name, raising=False)
        patch.setenv("ENTAILSTORE_HOME", str(tmp_path_factory.mktemp("default-home")))
        patch.setenv("ENTAILSTORE_HEAP", "512m")
        yield


@pytest.fixture(scope="session")
def shared_store(tmp_path_factory, _no_store_of_the_user):
    """The store as the last test left it. Use `store`, or call `wipe` in a fixture of wider scope."""
    kept = os.environ.get("ENTAILSTORE_TEST_HOME")
    with EntailStore(Path(kept or tmp_path_factory.mktemp("home"))) as store:
        store.start()
        yield store
        if not kept:
            store.stop()


@pytest.fixture(scope="session")
def write_cypher(shared_store):
    """Run Cypher with write access, as another program that shares the database would."""

    def run(text, **parameters):
        with shared_store.database.session(write=True) as session:
            return session.run(text, parameters).data()

    return run


@pytest.fixture(scope="session")
def wipe(shared_store, write_cypher):
    def empty():
        write_cypher("MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS OF 5000 ROWS")
        return shared_store

    return empty


@pytest.fixture
def store(wipe):
    """An empty store."""
    return wipe()


@pytest.fixture
def corpus(tmp_path):
    """corpus(a="Some text.", b=...) writes a JSON Lines file of documents by id, and returns its path."""

    def write(file="corpus.jsonl", /, **texts):
        path = tmp_path / file
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(json.dumps({"id": name, "text": text}) + "\n" for name, text in texts.items()))
        return path

    return write


@pytest.fixture(scope="session")
def cli(shared_store):
    """cli("ask", "...") runs the command on the shared store, in a process of its own."""

    def run(*arguments, code=0, **environment):
        result = subprocess.run(
            [sys.executable, "-m", "entailstore", *map(str, arguments)],
            env=os.environ | {"ENTAILSTORE_HOME": str(shared_store.home)} | environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=600,
        )
        assert "Traceback" not in result.stderr, result.stderr
        assert result.returncode == code, result.stderr
        return result

    return run
