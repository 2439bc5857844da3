"""Backups, format versions, the managed server, and sharing a database."""

import socket
import stat
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from entailstore import EntailStore
from entailstore.errors import ConsentError, InputError, StoreError, UnavailableError
from entailstore.store.server import Address

FORMAT_1 = Path(__file__).with_name("format-1.dump")

FOREIGN = """CREATE (:Concept {name: 'nausea', key: 0, support: 5})
    -[:KNOWS]->(:Document {id: 'a', key: 0, source: 'x'}),
    (:Document {key: 0}), (:Template {text: 'X affect nausea'}), (:Sentence {text: 'Tea reduces nausea.'})"""


def foreign(store):
    return store.query("MATCH (n) WHERE NOT n:Entailstore RETURN n, COUNT { (n)--() } AS links ORDER BY elementId(n)")


@pytest.fixture
def existing(store, tmp_path):
    """The same server, reached as `NEO4J_URI` would."""
    with EntailStore(tmp_path / "client", store.database.target.address) as opened:
        yield opened


def test_backup_and_restore(store, corpus, tmp_path, snapshot):
    store.load(corpus(a="Ginger reduces nausea."))
    before = snapshot(store)
    backup = store.backup(tmp_path)
    with pytest.raises(InputError, match="exists"):
        store.backup(backup)
    store.load(corpus("b.jsonl", b="Zinc reduces pain."))
    changed = snapshot(store)

    with pytest.raises(ConsentError):
        store.restore(backup)
    (cut := tmp_path / "cut.bak").write_bytes(backup.read_bytes()[:2_000])
    with pytest.raises(InputError, match="unchanged"):
        store.restore(cut, replace=True)
    assert snapshot(store) == changed
    store.restore(backup, replace=True)
    assert snapshot(store) == before


def test_format_1_opens_whole(existing, corpus, write_cypher, snapshot):
    """The fixture is restored onto an existing server, beside other data and over an older store."""
    write_cypher(FOREIGN)
    others = foreign(existing)
    existing.load(corpus(old="Tea causes insomnia."))
    existing.restore(FORMAT_1, replace=True)
    stored = snapshot(existing)
    assert [row[0] for row in stored["documents"]] == ["one", "two"]
    answers = existing.ask("what affects nausea?")
    assert {(a.answer, a.stance.value, a.narrower) for a in answers} == {
        ("ginger", "affirmed", False),
        ("mint", "hedged", True),
        ("salt", "negated", False),
    }
    assert answers[0].evidence[0].sentence == "Ginger reduces nausea."
    assert {decision.kind for decision in existing.curate.decisions()} == {"entailment", "proposition", "merge"}
    assert [row["name"] for row in existing.ontologies()] == ["signs"]
    assert existing.ask("what reduces SIGN:1?")[0].answer == "ginger"
    assert existing.mappings() and existing.database.value("lookup.weights")

    # Keys are part of the format: new text must meet the stored nodes, and removal must find them.
    existing.load(corpus(new="Nausea is reduced by ginger."))
    assert existing.ask("what reduces nausea?")[0].support == 3
    existing.remove(["one", "two", "new"])
    assert not any(snapshot(existing).values())
    assert foreign(existing) == others


def test_a_backup_of_an_existing_server_holds_only_the_store(existing, corpus, write_cypher, tmp_path, snapshot):
    write_cypher(FOREIGN)
    existing.load(corpus(a="Ginger reduces nausea."))
    assert [answer.answer for answer in existing.ask("what affects nausea?")] == ["ginger"]
    with EntailStore(tmp_path / "elsewhere") as other:
        try:
            other.restore(existing.backup(tmp_path / "a.dump"))
            assert (snapshot(other), other.status(), foreign(other)) == (snapshot(existing), existing.status(), [])
        finally:
            other.stop()


def test_a_newer_format_is_refused(store, corpus, write_cypher):
    store.load(path := corpus(a="Ginger reduces nausea."))
    write_cypher("MATCH (s:Store) SET s.format = 2")
    with EntailStore(store.home) as fresh, pytest.raises(StoreError, match="Upgrade entailstore"):
        fresh.ask("what affects nausea?")
    with pytest.raises(StoreError, match="format 2"):
        store.load(path)


def test_the_constraint_exists_before_the_first_write(store, corpus, write_cypher):
    write_cypher("DROP CONSTRAINT entailstore_key IF EXISTS")
    write_cypher("CREATE (:Entailstore {key: 5}), (:Entailstore {key: 5})")
    with pytest.raises(StoreError, match="entailstore_key"):
        store.load(corpus(a="Ginger reduces nausea."))
    assert store.query("MATCH (d:Document) RETURN d") == []


def test_the_server_is_private(store):
    server = store.database.target
    connections = server.process().net_connections()
    assert {c.laddr.ip.removeprefix("::ffff:") for c in connections if c.status == psutil.CONN_LISTEN} == {"127.0.0.1"}
    assert stat.S_IMODE(server.password_file.stat().st_mode) == 0o600
    assert server.address.password not in str([store.server_status(), server.process().cmdline()])
    with pytest.raises(InputError, match="blocked"):
        store.query("LOAD CSV FROM $url AS line RETURN line", url=server.browser)


def test_connection_faults_name_their_cause(store, tmp_path):
    address = store.database.target.address
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(UnavailableError, match="in use"):
        EntailStore(tmp_path / "busy").start(port=taken.getsockname()[1])
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        for wrong, cause in [
            (replace(address, password="wrong"), "NEO4J_PASSWORD"),
            (replace(address, database="absent"), "NEO4J_DATABASE"),
            (Address(f"bolt://127.0.0.1:{silent.getsockname()[1]}"), "Can't reach"),
            (Address("localhost"), "NEO4J_URI"),
            (Address(store.database.target.browser), "Bolt address"),
        ]:
            with EntailStore(tmp_path, wrong) as client, pytest.raises((StoreError, InputError), match=cause):
                client.status()
