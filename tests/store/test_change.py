"""Loading, replacing and removing, in any order."""

import json
import os
import sys

import pytest

from entailstore.errors import InputError, NotFoundError, PartialLoadError
from entailstore.pipeline import hierarchy
from entailstore.store import facts, staging

FEW = {"names": ["ginger", "nausea", "severe nausea", "drug"], "verbs": ["reduce", "cause", "be"]}


def propositions(store):
    return store.query(
        "MATCH (p:Proposition) RETURN p.subject AS subject, p.support AS support, p.documents AS documents"
    )


def test_loading_twice_changes_nothing(store, triples, snapshot):
    store.load(path := triples("a.jsonl", 1))
    before = snapshot(store)
    report = store.load(path)
    assert (report.added, report.replaced, report.unchanged, report.learned) == (0, 0, 12, 0)
    assert store.load(path, force=True).replaced == 12
    assert snapshot(store) == before


@pytest.mark.parametrize(("seed", "words"), [(0, {}), (2, FEW), (4, FEW)])
def test_order_does_not_matter(wipe, triples, snapshot, seed, words):
    a, b = triples("a.jsonl", seed, **words), triples("b.jsonl", seed + 1, **words)
    results = []
    for loads in ([[a], [b]], [[b], [a]], [[a, b]]):
        store = wipe()
        for paths in loads:
            store.load(paths)
        facts_only = snapshot(store, edges=False)
        store.learn(all=True)
        results.append((facts_only, snapshot(store), store.status()))
    assert results[0] == results[1] == results[2]


@pytest.mark.parametrize(("seed", "words"), [(0, {}), (2, FEW)])
def test_removing_undoes_loading(store, triples, snapshot, seed, words):
    store.load(a := triples("a.jsonl", seed, **words))
    alone = snapshot(store), snapshot(store, edges=False)
    store.load(b := triples("b.jsonl", seed + 1, **words))
    assert store.remove(sources=b) == 12
    assert snapshot(store, edges=False) == alone[1]
    store.learn(all=True)
    assert snapshot(store) == alone[0]
    store.remove(sources=a)
    assert store.query("MATCH (n) WHERE NOT n:Store AND NOT n:Clock RETURN n") == []
    assert not any(snapshot(store).values())


def test_a_changed_document_replaces_the_old(store, corpus, snapshot):
    store.load(corpus(a="Ginger reduces nausea.", b="Zinc shortens colds."))
    report = store.load(corpus(a="Mint reduces nausea.", b="Zinc shortens colds."))
    assert (report.replaced, report.unchanged) == (1, 1)
    assert [answer.answer for answer in store.ask("what reduces nausea?")] == ["mint"]
    assert ["ginger", 0] not in snapshot(store)["concepts"]


def test_documents_that_left_their_file_go_only_when_asked(store, corpus):
    store.load(corpus(a="Ginger reduces nausea."))
    assert store.load(path := corpus(b="Zinc shortens colds.")).absent == 1
    assert store.status()["documents"] == 2
    assert store.load(path, prune=True).removed == 1
    assert store.status()["documents"] == 1


def test_an_edited_record_without_an_id_replaces_the_old(store, tmp_path):
    path = tmp_path / "notes.jsonl"
    for subject in ("Ginger", "Mint"):
        path.write_text(json.dumps({"text": f"{subject} reduces nausea."}))
        store.load(path)
    assert [row["subject"] for row in propositions(store)] == ["mint"]


def test_copies_add_no_support_and_no_source(store, corpus):
    copies = {f"copy{number}": "Ginger reduces nausea." for number in range(10)}
    store.load(corpus(whole="Ginger reduces nausea. Ginger reduced nausea.", **copies))
    assert propositions(store) == [{"subject": "ginger", "support": 2, "documents": 1}]
    store.load(corpus("more.jsonl", other="Nausea is reduced by ginger."))
    assert propositions(store) == [{"subject": "ginger", "support": 3, "documents": 2}]


def test_same_names_in_two_folders_stay_apart(store, corpus):
    first = corpus("x/notes.jsonl", a="Ginger reduces nausea.")
    store.load([first, corpus("x2/notes.jsonl", a="Mint reduces nausea.")])
    with pytest.raises(InputError, match="ambiguous"):
        store.remove("a")
    with pytest.raises(NotFoundError):
        store.remove(["a", "b"], sources=first)
    assert store.status()["documents"] == 2
    assert store.remove("a", sources=first.parent) == 1
    assert [row["subject"] for row in propositions(store)] == ["mint"]


def test_a_broken_line_is_named_and_the_rest_loads(store, corpus):
    path = corpus(a="Ginger reduces nausea.", b="Zinc shortens colds.")
    store.load(path)
    path.write_text(path.read_text().replace('"Zinc', "Zinc"))
    with pytest.raises(PartialLoadError, match="line 2"):
        store.load(path, prune=True)
    assert store.status()["documents"] == 2


def test_fields_are_kept_and_can_overwrite_nothing(store, tmp_path):
    record = {"id": "a", "text": "Ginger reduces nausea.", "year": 2020, "key": 0, "source": "x", "mix": [1, "b"]}
    (path := tmp_path / "a.jsonl").write_text(json.dumps(record | {"huge": 10**30, "`odd name`": True}))
    store.load(path)
    document = store.query("MATCH (d:Document) RETURN d")[0]["d"]
    assert document["source"] == str(path)
    kept = {"year": 2020, "field_key": 0, "field_source": "x", "mix": '[1, "b"]', "`odd name`": True}
    assert kept.items() <= document.items()


def test_a_huge_word_or_id_aborts_no_batch(store, corpus):
    texts = {"a": f"{'x' * 20_000} reduces nausea. Ginger reduces nausea \ud800.", "i" * 9_000: "Mint reduces pain."}
    with pytest.raises(PartialLoadError, match="bytes long"):
        store.load(corpus(**texts, b="Zinc reduces nausea."))
    assert "zinc" in {answer.answer for answer in store.ask("what reduces nausea?")}


def test_a_document_longer_than_a_transaction(wipe, tmp_path, snapshot, monkeypatch):
    path = tmp_path / "long.txt"
    path.write_text(" ".join(f"Ginger reduces {name}." for name in ["nausea", "pain", "fever", "nausea", "gout"] * 3))
    (store := wipe()).load(path)
    whole = snapshot(store)
    monkeypatch.setattr(staging, "BATCH_ROWS", 4)
    monkeypatch.setattr(facts, "REMOVAL_SENTENCES", 3)
    wipe().load(path)
    assert snapshot(store) == whole
    store.load(path, force=True)
    assert snapshot(store) == whole
    store.remove("long.txt")
    assert not any(snapshot(store).values())


def test_a_large_focus_takes_a_new_template_without_being_solved_again(store, tmp_path, snapshot, monkeypatch):
    monkeypatch.setattr(hierarchy, "CORE_SIZE", 3)

    def load(name, **counts):
        rows = (f"{name}{verb}{n},{verb},nausea\n" for verb, count in counts.items() for n in range(count))
        (tmp_path / f"{name}.csv").write_text("subject,predicate,object\n" + "".join(rows))
        store.load(tmp_path / f"{name}.csv")
        return store.query("MATCH (c:Concept {name: 'nausea'}) RETURN c.drift AS drift")[0]["drift"]

    assert load("a", reduce=20, cause=10, prevent=10, trigger=1, relieve=1) == 0
    before = snapshot(store)
    assert load("b", lessen=1, increase=1) == 2
    assert {"blessen0", "bincrease0"} <= {answer.answer for answer in store.ask("what affects nausea?")}
    snapshot(store)
    store.remove(sources=tmp_path / "b.csv")
    nausea = [[row for row in taken["means"] if row[0].endswith("nausea")] for taken in (before, snapshot(store))]
    assert nausea[0] == nausea[1]
    assert load("c", ease=30) == 0


def test_boilerplate_is_counted_at_the_end(wipe, triples, snapshot, monkeypatch):
    a, b = triples("a.jsonl", 1, **FEW), triples("b.jsonl", 2, **FEW)
    (store := wipe()).load(a)
    expected = snapshot(store, edges=False)
    monkeypatch.setattr(facts, "RECOUNT_STATEMENTS", 1)
    wipe().load([a, b])
    store.remove(sources=b)
    assert snapshot(store, edges=False) == expected


def test_a_users_nodes_that_are_linked_to_the_store_survive(store, corpus, write_cypher):
    store.load(path := corpus(a="Ginger reduces nausea."))
    write_cypher("""MATCH (d:Document), (c:Concept {name: 'nausea'})
        CREATE (:Author)-[:WROTE]->(d)-[:CONTAINS]->(:Figure), (:Note)-[:ABOUT]->(c)""")
    store.load(path, force=True)
    store.learn(all=True)
    assert store.tree("nausea").roots
    store.remove("a")
    assert store.query("MATCH (n) WHERE NOT n:Entailstore RETURN count(n) AS n") == [{"n": 3}]


def test_facts_that_wait_for_learning_already_answer(store, corpus):
    store.load(corpus(a="Ginger reduces nausea."))
    store.load(corpus("b.jsonl", b="Mint relieves nausea."), learn=False)
    assert {answer.answer for answer in store.ask("what affects nausea?")} == {"ginger", "mint"}


@pytest.mark.skipif(sys.platform != "linux", reason="other file systems refuse such a name")
def test_a_file_name_that_is_not_utf8_is_named(store, tmp_path):
    for name in (b"caf\xe9.txt", b"tea.txt"):
        (tmp_path / os.fsdecode(name)).write_text("Ginger reduces nausea.")
    with pytest.raises(PartialLoadError, match="Rename it"):
        store.load(tmp_path)
    assert store.status()["documents"] == 1


def test_learning_can_wait(store, corpus):
    store.load(corpus(a="Ginger reduces nausea."), learn=False)
    assert (store.status()["edges"], store.status()["unlearned"]) == (0, 2)
    assert store.learn("Nausea") == 1
    assert store.learn() == 1
    assert store.status()["edges"] > 0


def test_the_papers_cut_leaves_rare_templates_without_edges(store, corpus, snapshot):
    store.load(corpus(a="Ginger reduces nausea. Mint reduces nausea. Zinc reduces nausea. Tea prevents nausea."))
    store.learn(min_support=3)
    assert {answer.answer for answer in store.ask("what affects nausea?")} == {"ginger", "mint", "zinc"}
    with pytest.raises(InputError):
        store.learn(method="no such method")
    store.learn(method="wordnet", min_support=1)
    assert store.status()["method"] == "wordnet"
    snapshot(store)


def test_a_file_that_left_its_folder_is_kept_until_pruned(store, corpus, tmp_path):
    corpus("notes/a.jsonl", a="Ginger reduces nausea.")
    deleted = corpus("notes/old/b.jsonl", b="Zinc reduces nausea.")
    beside = corpus("notes-2/c.jsonl", c="Mint reduces nausea.")
    store.load([tmp_path / "notes", beside])
    deleted.unlink()
    beside.unlink()
    assert (store.load(tmp_path / "notes").absent, store.status()["documents"]) == (1, 3)
    assert store.load(tmp_path / "notes", prune=True).removed == 1
    assert {answer.answer for answer in store.ask("what reduces nausea?")} == {"ginger", "mint"}
