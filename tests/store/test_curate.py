"""Corrections take effect, last, and can be undone."""

import pytest

from entailstore.errors import InputError, NotFoundError

TEXT = "Ginger reduces nausea. Zinc reduces pain. Mint frightens nausea. Tea causes emesis. Nabilone is a drug."


def answers(store, question):
    return {answer.answer for answer in store.ask(question)}


def test_a_rejected_entailment_outlives_relearning_and_removal(store, corpus, snapshot):
    store.load(path := corpus(a=TEXT))
    before = snapshot(store)
    decision = store.curate.reject("X reduces nausea", "X affects nausea")
    for change in (lambda: None, lambda: store.learn(all=True), lambda: (store.remove("a"), store.load(path))):
        change()
        assert "ginger" not in answers(store, "what affects nausea?")
        assert answers(store, "what affects pain?") == {"zinc"}
    store.curate.undo(decision.id)
    assert snapshot(store) == before


def test_a_ruling_for_all_foci_yields_to_one_for_a_focus(store, corpus):
    store.load(corpus(a=TEXT))
    store.curate.reject("X reduce Y", "X affect Y")
    store.curate.accept("X reduce pain", "X affect pain")
    assert "ginger" not in answers(store, "what affects nausea?")
    assert answers(store, "what affects pain?") == {"zinc"}


def test_a_rejection_covers_narrower_concepts(store, corpus):
    store.load(corpus(a="Ginger reduces nausea. Mint reduces severe nausea."))
    store.curate.reject("X reduce nausea", "X affect nausea")
    assert answers(store, "what affects nausea?") == set()


def test_an_accepted_entailment_needs_no_stated_hypothesis(store, corpus, snapshot):
    store.load(corpus(a=TEXT))
    assert answers(store, "what paints nausea?") == set()
    store.curate.accept("X frighten nausea", "X paint nausea")
    (answer,) = store.ask("what paints nausea?")
    assert (answer.answer, answer.inferred) == ("mint", True)
    snapshot(store)


def test_contradictory_rulings_are_refused(store, corpus):
    store.load(corpus(a=TEXT))
    store.curate.accept("X frighten nausea", "X reduce nausea")
    store.curate.accept("X reduce Y", "X affect Y")
    with pytest.raises(InputError, match="Undo one"):
        store.curate.reject("X frighten nausea", "X affect nausea")
    with pytest.raises(InputError, match="one focus"):
        store.curate.accept("X reduce nausea", "X reduce pain")
    assert len(store.curate.decisions()) == 2


def test_a_rejected_proposition_is_hidden_from_cypher_too(store, corpus, snapshot):
    store.load(path := corpus(a=TEXT))
    before = snapshot(store)
    decisions = [
        store.curate.reject_proposition(*t) for t in [("Ginger", "reduces", "nausea"), ("nabilone", "be", "drug")]
    ]
    store.remove("a")
    store.load(path)
    assert "ginger" not in answers(store, "what reduces nausea?")
    assert store.query("MATCH (p:Proposition {subject: 'ginger'}) RETURN p") == []
    assert store.query("MATCH ()-[n:NARROWER_THAN {reason: 'corpus'}]->() RETURN n") == []
    store.curate.undo(*(decision.id for decision in decisions))
    assert snapshot(store) == before
    with pytest.raises(NotFoundError):
        store.curate.reject_proposition("ginger", "reduce", "pain")


def test_merged_concepts_answer_as_one(store, corpus):
    store.load(corpus(a=TEXT, b="Salt causes vomiting. Tea causes vomiting."))
    decision = store.curate.merge("emesis", "vomiting")
    assert answers(store, "what causes emesis?") == {"tea", "salt"}
    assert answers(store, "what does tea cause?") == {"vomiting"}
    assert sum(root.count for root in store.tree("emesis").roots) == 3
    store.curate.undo(decision.id)
    assert answers(store, "what does tea cause?") == {"vomiting", "emesis"}


def test_review_lists_the_least_certain_open_edges_first(store, corpus):
    store.load(corpus(a=TEXT))
    rows = store.curate.review()
    assert [row["confidence"] for row in rows] == sorted(row["confidence"] for row in rows)
    store.curate.accept(rows[0]["premise"], rows[0]["hypothesis"])
    assert (rows[0]["premise"], rows[0]["hypothesis"]) not in [
        (r["premise"], r["hypothesis"]) for r in store.curate.review()
    ]


def test_decisions_travel_as_a_plain_file(wipe, corpus, tmp_path, snapshot):
    (store := wipe()).load(path := corpus(a=TEXT))
    store.curate.reject("X reduce Y", "X affect Y")
    store.curate.reject_proposition("tea", "cause", "emesis")
    store.curate.merge("zinc", "mint")
    before = snapshot(store), store.curate.decisions()
    file = tmp_path / "decisions.jsonl"
    assert store.curate.export(file) == 3

    (broken := tmp_path / "broken.jsonl").write_text(file.read_text() + '{"kind": "merge", "accepted": true}\n')
    with pytest.raises(InputError, match="line 4"):
        wipe().curate.import_(broken)
    assert store.curate.decisions() == []
    store.curate.import_(file)
    store.load(path)
    assert (snapshot(store), store.curate.decisions()) == before


def test_decisions_feed_training_and_the_weights_live_in_the_store(store, corpus):
    import shutil

    store.load(corpus(a=TEXT))
    with pytest.raises(InputError, match="nothing to train on"):
        store.train()

    def probability():
        return store.learn_graph("gout", ["X frighten gout", "X reduce gout"]).probabilities[0, 1]

    shipped = probability()
    store.curate.accept("X frighten nausea", "X reduce nausea")
    store.train()
    shutil.rmtree(store.home / "models")
    assert probability() > shipped
    store.untrain()
    assert probability() == shipped
