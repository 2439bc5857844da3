import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from entailstore import EntailStore
from entailstore.errors import InputError, StoreError, UnavailableError
from entailstore.store.server import Address
from entailstore.web.guard import Access

TOKEN = "a-token-for-these-tests"


@pytest.mark.parametrize(
    ("host", "status"),
    [("localhost:1", 200), ("LOCALHOST", 200), ("[::1]:80", 200), ("example.org", 400), ("localhost.example.org", 400)],
)
def test_the_host_header_is_checked(client, host, status):
    assert {client.get(path, headers={"Host": host}).status_code for path in ("/", "/api/status")} == {status}


@pytest.mark.parametrize("access", [{"host": "0.0.0.0"}, {"host": ""}, {"host": "::"}, {"names": ["kb.example.org"]}])
def test_sharing_needs_a_token(access):
    with pytest.raises(InputError, match="ENTAILSTORE_TOKEN"):
        Access(**access)


def test_a_shared_server_wants_its_token_and_hides_its_folders(filled, serving):
    with serving(filled, token=TOKEN, names=["kb.example.org"]) as client:
        for wrong in (b"", b"Bearer", b"Bearer \xe9", f"Basic {TOKEN}", f"Bearer {TOKEN}x"):
            assert client.get("/api/status", headers={"Authorization": wrong}).status_code == 401
        client.headers.update({"Authorization": f"Bearer {TOKEN}", "Host": "kb.example.org"})
        rows = client.get("/api/ask", params={"q": "what affects nausea?"}).json()
        assert {found["source"] for row in rows for found in row["evidence"]} == {"facts.jsonl"}
        assert client.get("/api/queries/documents").json() == [{"source": "facts.jsonl", "documents": 8}]
        assert client.get("/api/status", headers={"Host": "other.example.org"}).status_code == 400


def test_only_small_reads_are_taken(client):
    assert client.head("/api/status").status_code == 200
    assert client.post("/api/ask", json={"q": "nausea"}).status_code == 405
    assert client.get("/api/ask", params={"q": "a" * 20_000}).status_code == 414
    assert client.get("/api/status", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 403


def test_a_body_is_refused_before_it_is_sent(client):
    with socket.create_connection((client.base_url.host, client.base_url.port), timeout=30) as connection:
        connection.sendall(b"GET /api/status HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9999999999\r\n\r\n")
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


@pytest.mark.parametrize("path", ["/", "/static/main.js", "/api/status", "/api/ask", "/nowhere"])
def test_every_reply_has_the_policy(client, path):
    policy = client.get(path).headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


def test_an_empty_store_says_what_to_run(serving, tmp_path):
    with EntailStore(tmp_path) as store, serving(store) as client:
        assert client.get("/api/status").json()["documents"] == 0
        reply = client.get("/api/ask?q=nausea")
        assert (reply.status_code, "entailstore load" in reply.json()["detail"]) == (409, True)


def test_a_database_that_is_down_gives_503_until_it_is_back(filled, serving, tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # ours, and not listening
        port = closed.getsockname()[1]
        with EntailStore(tmp_path, Address(f"bolt://127.0.0.1:{port}")) as store, serving(store) as client:
            for _ in range(2):
                reply = client.get("/api/status")
                assert (reply.status_code, reply.headers["Retry-After"]) == (503, "2")
                assert str(port) not in reply.text
            assert client.get("/").status_code == 200
            store.database.target = filled.database.target.address
            assert any(client.get("/api/status").status_code == 200 for _ in range(2_000))


class SlowToStart:
    """A store whose connection has broken, and whose next call starts a server."""

    def __init__(self):
        self.calls, self.started = 0, threading.Event()

    def status(self):
        self.calls += 1
        if self.calls == 1:
            raise UnavailableError("gone")
        self.started.wait(60)
        return {}


def test_requests_do_not_wait_for_a_start(serving):
    with serving(store := SlowToStart()) as client, ThreadPoolExecutor(10) as pool:
        assert client.get("/api/status").status_code == 503
        assert set(pool.map(lambda _: client.get("/api/status").status_code, range(50))) == {503}
        assert store.calls == 2
        store.started.set()
        assert any(client.get("/api/status").status_code == 200 for _ in range(2_000))


def test_the_cause_of_a_failure_goes_to_the_log_alone(serving, caplog):
    class Refusing:
        def status(self):
            raise StoreError("Neo4j refused the password of user 'ada'.")

    with serving(Refusing()) as client:
        reply = client.get("/api/status")
    assert (reply.status_code, "ada" in reply.text, "ada" in caplog.text) == (500, False, True)
