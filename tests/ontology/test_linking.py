import json

import pytest

from entailstore.errors import InputError, NotFoundError
from entailstore.pipeline import ontologies
from entailstore.store import releases

FACTS = (
    "antibiotic|cure|pneumonia",
    "oxygen|cure|severe pneumonia",
    "honey|cure|pneumonia|negated",
    "smoking|cause|lung disease",
    "pollen|cause|asthma",
    "wheezle|be|asthma",
    "wheezle|cause|fatigue",
    "asthma|cause|fatigue",
    "pneumonia|cause|fatigue",
    "work|cause|fatigue",
    "aspirin|prevent|heart attack",
    "statin|prevent|myocardial infarction",
    "heart attack|cause|chest pain",
    "myocardial infarction|cause|chest pain",
    "steroid|treat|MSCL",
    "zinc|treat|diarrhoea",
    "rest|treat|consumption",
)


@pytest.fixture
def linked(store, facts, ills):
    store.load(facts(*FACTS))
    store.import_ontology(ills)
    return store


def answers(store, question, **options):
    return {found.answer: found.narrower for found in store.ask(question, **options)}


def links(store):
    rows = store.query("MATCH (c:Concept)-[:MAPS_TO]->(t:Term) RETURN c.name AS name, t.curie AS curie")
    return {(row["name"], row["curie"]) for row in rows}


def graph(store):
    """Every node and relationship but the store's own bookkeeping."""
    nodes = store.query("MATCH (n) WHERE NOT n:Store AND NOT n:Clock RETURN labels(n) AS labels, n.key AS key")
    edges = store.query("MATCH (a)-[r]->(b) RETURN a.key AS a, type(r) AS type, b.key AS b")
    return sorted(json.dumps(row) for row in nodes + edges)


def test_the_hierarchy_widens_downwards_only(linked):
    assert answers(linked, "what cures lung disease?") == {"antibiotic": True, "oxygen": True}
    assert answers(linked, "what causes pneumonia?") == {}
    assert answers(linked, "what causes lung disease?") == {"smoking": False, "pollen": True}
    assert answers(linked, "what causes ILL:1?") == {"smoking": True, "pollen": True}
    for former in ("ill:3", "ILL:30"):
        assert answers(linked, f"what cures {former}?") == {"antibiotic": False, "oxygen": True, "honey": False}
    assert answers(linked, "what causes ILL:8?") == answers(linked, "what causes lung disease?")
    assert answers(linked, "what treats ILL:9?") == {}
    assert set(answers(linked, "what causes fatigue?", kind="ILL:2")) == {"asthma", "pneumonia", "wheezle"}

    kinds = {found.answer: found.kind for _, node in linked.tree("fatigue").walk() for found in node.answers}
    assert kinds == {"asthma": "lung disease", "pneumonia": "lung disease", "work": None, "wheezle": None}
    (chain,) = linked.explain("antibiotic cures lung disease").chains
    assert "ILL:3 is below ILL:2" in chain.steps[-1].relation

    rows = linked.query("term_inferred", curie="ILL:2", predicate="cause")
    assert {row["answer"]: row["narrower"] for row in rows} == {"smoking": False, "pollen": True}
    assert not linked.query("term_inferred", curie="ILL:2", predicate="cause", kind="ILL:1")
    rows = linked.query("term_scope", curie="ILL:2")
    assert {row["name"]: row["narrower"] for row in rows} == {"lung disease": False, "asthma": True, "pneumonia": True}


def test_concepts_of_one_term_answer_as_one_until_a_curator_parts_them(linked):
    for name in ("heart attack", "myocardial infarction", "ILL:5", "coronary"):
        assert answers(linked, f"what prevents {name}?") == {"aspirin": False, "statin": False}
    assert list(answers(linked, "what causes chest pain?")) == ["myocardial infarction"]
    (row,) = linked.query("links", focus="heart attack")
    assert (row["relation"], row["method"], row["confidence"]) == ("skos:exactMatch", "synonym", 0.9)

    decision = linked.curate.link("heart attack", "ILL:5", accept=False)
    linked.link()
    assert answers(linked, "what prevents heart attack?") == {"aspirin": False}
    linked.curate.undo(decision.id)
    assert len(answers(linked, "what prevents heart attack?")) == 2

    linked.curate.merge("myocardial infarction", "heart attack")
    assert list(answers(linked, "what causes chest pain?")) == ["heart attack"]


def test_doubtful_matches_wait_for_a_decision(linked):
    assert not {name for name, _ in links(linked)} & {"mscl", "diarrhoea", "consumption"}
    proposed = {(row["concept"], row["curie"]): row["doubt"] for row in linked.proposals()}
    assert set(proposed) == {("mscl", "ILL:6"), ("mscl", "ILL:7"), ("diarrhoea", "ILL:9")}
    assert proposed["mscl", "ILL:6"] == "ambiguous with ILL:7"

    linked.curate.link("MSCL", "ILL:6")
    linked.curate.link("diarrhoea", "ILL:9", accept=False)
    assert linked.proposals() == []
    assert answers(linked, "what treats multiple sclerosis?") == {"steroid": False}
    with pytest.raises(NotFoundError, match="ILL:77"):
        ontologies.find_term(linked.database, "ILL:77")


def test_the_order_of_importing_loading_and_removing_does_not_matter(store, wipe, facts, ills):
    first = facts("aspirin|prevent|heart attack", "rest|prevent|coronary", name="first")
    second = facts("statin|prevent|myocardial infarction", name="second")
    joins = "MATCH (a)-[:SAME_AS]->(b) RETURN a.name AS alias, b.name AS name ORDER BY alias"
    store.load(first)
    store.import_ontology(ills)
    alone = links(store), store.query(joins)
    store.load(second)
    both = links(store), store.query(joins)
    assert [row["name"] for row in both[1]] == ["myocardial infarction"] * 2
    store.remove(sources=second)
    assert (links(store), store.query(joins)) == alone

    wipe().import_ontology(ills)
    store.load([second, first])
    assert (links(store), store.query(joins)) == both


def test_a_new_release_replaces_the_old_and_removal_undoes_all(store, facts, ills, file, write_cypher):
    write_cypher("CREATE (:Term {curie: 'ILL:3'})-[:MAPS_TO]->(:Ontology {name: 'ill'})")
    store.load(facts(*FACTS))
    before = graph(store)
    store.import_ontology(ills)
    imported = graph(store)
    with pytest.raises(InputError, match="line"):
        store.import_ontology(file("broken.obo", ills.read_text() + "[Term]\nnonsense\n"))
    assert graph(store) == imported

    newer = ills.read_text().replace("2024", "2025").replace("name: asthma", "name: wheeze").replace("is_a: ILL:2", "")
    assert store.import_ontology(file("other-name.obo", newer))["replaced"] == "2024-01-01"
    assert [(row["name"], row["version"], row["terms"]) for row in store.ontologies()] == [("ill", "2025-01-01", 8)]
    assert answers(store, "what cures lung disease?") == {}
    assert ("asthma", "ILL:4") not in links(store)

    store.remove_ontology("ILL")
    assert graph(store) == before
    with pytest.raises(NotFoundError, match="None is imported"):
        store.remove_ontology("ill")


@pytest.mark.parametrize("step", ["_write_edges", "switch"])
def test_an_interrupted_import_is_not_seen_and_is_cleared_away(linked, ills, file, monkeypatch, step):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    before, terms = graph(linked), linked.query("MATCH (t:Term) RETURN properties(t) ORDER BY t.curie")
    newer = ills.read_text().replace("name: disease", "name: fatigue\nis_a: ILL:4").replace("ILL:9", "ILL:10")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(releases, step, interrupt)
        linked.import_ontology(file("newer.obo", newer))
    assert linked.query("MATCH (t:Term) RETURN properties(t) ORDER BY t.curie") == terms
    assert answers(linked, "what causes asthma?") == {"pollen": False}
    linked.link()
    assert graph(linked) == before


def test_small_batches_give_the_same_store(store, facts, ills, monkeypatch):
    store.load(facts(*FACTS))
    before = graph(store)
    store.import_ontology(ills)
    expected, size = links(store), len(graph(store))
    monkeypatch.setattr(releases, "BATCH_ROWS", 6)
    monkeypatch.setattr(releases, "SETTLE_TERMS", 2)
    monkeypatch.setattr(releases, "SWEEP_ROWS", 15)
    monkeypatch.setattr(ontologies, "LINK_BATCH", 2)
    store.import_ontology(ills)
    assert (links(store), len(graph(store))) == (expected, size)
    store.remove_ontology("ill")
    assert graph(store) == before


def test_mappings_widen_one_way_and_can_be_denied(store, facts, ills, mappings):
    store.load(facts("triptan|cure|migraine", "water|cure|headache", "pollen|cause|asthma", "dust|cause|wheeze"))
    store.import_ontology(ills)
    rows = "ex:1|migraine|skos:broadMatch||ex:2|headache", "ex:3|wheeze|skos:exactMatch||ILL:4|"
    store.import_ontology(mappings(*rows, "ex:2|headache|skos:exactMatch||sssom:NoTermFound|"))
    assert answers(store, "what cures headache?") == {"water": False, "triptan": True}
    assert answers(store, "what cures migraine?") == {"triptan": False}
    assert answers(store, "what causes ex:3?") == {"pollen": False, "dust": False}
    assert answers(store, "what causes lung disease?") == {"pollen": True, "dust": True}
    assert store.query("MATCH (t:Term) WHERE t.curie IN ['ILL:4', 'sssom:NoTermFound'] RETURN t.label AS label") == [
        {"label": "asthma"}
    ]

    store.import_ontology(mappings("ex:3|wheeze|skos:exactMatch|Not|ILL:4|", name="denials"))
    assert answers(store, "what causes asthma?") == {"pollen": False}
    store.import_ontology(mappings("ex:9|asthma|skos:exactMatch|Not|ILL:4|", name="denials"))
    assert answers(store, "what causes ILL:4?") == {"dust": False}
    store.remove_ontology("denials")
    assert answers(store, "what causes asthma?") == {"pollen": False, "dust": False}


def test_a_cycle_in_a_hierarchy_ends(store, facts, file):
    store.load(facts("pollen|cause|asthma"))
    rows = (f"{i},{'asthma' if i == 0 else f'kind {i}'},{'|'.join(map(str, range(12)))}\n" for i in range(12))
    store.import_ontology(file("loop.csv", "id,label,parent\n" + "".join(rows)))
    assert answers(store, "what causes loop:5?") == {"pollen": True}
