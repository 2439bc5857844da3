"""What a store answers, and what it must not."""

import re

import neo4j
import pytest

from entailstore.errors import InputError, NotFoundError, StoreError
from entailstore.store.queries import named_queries

TEXTS = {
    "a": "Ginger reduces nausea. Mint may relieve nausea. Tobacco causes nausea. Nausea results from anxiety.",
    "b": "Ginger reduced nausea in mice. Zorvex prevents severe nausea.",
    "c": "Ginger did not reduce nausea in sailors. Salt does not affect nausea. Sugar does not reduce nausea. "
    "Quelvin does not reduce severe nausea. Garlic does not affect appetite. Coffee affects sleep.",
    "d": "Drugs such as nabilone and lorazepam reduce vomiting. Rest reduces vomiting. Ginger improves digestion.",
    "e": "There was no significant difference in weight between mervin and placebo.",
    "f": "Crohn's disease causes diarrhea. HIV/AIDS causes wasting. Ondansetron blocks 5-HT3.",
    "h": "Lack of sleep causes fatigue.",
}


@pytest.fixture(scope="module")
def loaded(wipe, tmp_path_factory):
    folder = tmp_path_factory.mktemp("texts")
    for name, text in TEXTS.items():
        (folder / f"{name}.txt").write_text(text)
    (folder / "g.csv").write_text("subject,predicate,object\nthe intervention,reduced,nausea\n")
    (store := wipe()).load(folder)
    return store


def found(answers, *stances):
    return {answer.answer for answer in answers if answer.stance in (stances or ("affirmed", "hedged"))}


def test_facts_flow_up_and_keep_their_stance(loaded):
    answers = loaded.ask("what affects nausea?")
    assert {"ginger", "mint", "zorvex", "tobacco"} <= found(answers)
    assert found(answers, "hedged") == {"mint"}
    best = answers[0]
    assert (best.answer, best.predicate, best.inferred, best.support, best.documents) == (
        "ginger",
        "reduce",
        True,
        2,
        2,
    )
    assert 0.5 < best.confidence <= 1
    for evidence in best.evidence:
        assert TEXTS[evidence.document[0]][evidence.start : evidence.end] == evidence.sentence
    assert ["in mice"] in [evidence.qualifiers for evidence in best.evidence]


def test_negation_flows_down_only_and_never_widens(loaded):
    assert found(loaded.ask("what affects nausea?"), "negated") == {"salt"}
    assert found(loaded.ask("what reduces nausea?"), "negated") == {"salt", "sugar", "ginger"}
    assert found(loaded.ask("what reduces appetite?"), "negated") == {"garlic"}
    assert found(loaded.ask("what lowers appetite?"), "negated") == {"garlic"}
    assert found(loaded.ask("what reduces severe nausea?"), "negated") == {"quelvin"}


def test_the_general_does_not_answer_the_specific(loaded):
    assert loaded.ask("what reduces sleep?") == []
    assert "tobacco" not in found(loaded.ask("what reduces nausea?"))
    assert "ginger" not in found(loaded.ask("what reduces severe nausea?"))


def test_evidence_against_stands_beside_evidence_for(loaded):
    first = [(answer.answer, answer.stance, answer.inferred) for answer in loaded.ask("what reduces nausea?")[:2]]
    assert first == [("ginger", "affirmed", False), ("ginger", "negated", False)]


def test_narrower_facts_are_listed_as_they_stand(loaded):
    (answer,) = loaded.ask("what prevents nausea?", min_confidence=1)
    assert (answer.answer, answer.object, answer.narrower, answer.inferred) == ("zorvex", "severe nausea", True, False)


def test_null_results_flow_nowhere(loaded):
    assert found(loaded.ask("what affects weight?"), "null_result") == {"mervin"}
    assert loaded.ask("what reduces weight?") == []


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("What is nausea caused by", {"tobacco", "anxiety"}),
        ("why do people get nausea?", {"tobacco", "anxiety"}),
        ("does ginger affect nausea?", {"ginger"}),
        ("what does ginger do?", {"reduce nausea", "improve digestion"}),
        ("X decrease vomiting", {"nabilone", "lorazepam", "rest"}),
        ("which drugs reduce vomiting?", {"nabilone", "lorazepam"}),
        ("what does Crohn’s disease cause?", {"diarrhea"}),
        ("what does HIV/AIDS cause?", {"wasting"}),
        ("what blocks 5-HT3?", {"ondansetron"}),
    ],
)
def test_questions_in_any_form(loaded, question, expected):
    assert found(loaded.ask(question)) == expected


def test_a_proposed_answer_is_not_met_by_a_longer_name(loaded):
    answers = loaded.ask("does sleep cause fatigue?")
    assert answers == []
    assert "lack of sleep" in answers.notes[0]


def test_with_no_answer_like_wordings_are_suggested(loaded):
    assert "X affect nausea" in loaded.ask("what afects nausea?").notes[0]
    assert "nausea result from X" in loaded.ask("what does nausea result in?").notes[0]


def test_filters_and_paging(loaded):
    assert found(loaded.ask("what affects nausea?", min_documents=2)) == {"ginger"}
    assert "intervention" in found(loaded.ask("what reduces nausea?", generic=True))
    everything = loaded.ask("what affects nausea?")
    assert "intervention" not in found(everything)
    first, rest = loaded.ask("what affects nausea?", limit=2), loaded.ask("what affects nausea?", offset=2)
    assert first + rest == everything
    assert f"2 of {everything.total}" in first.notes[0]
    with pytest.raises(InputError):
        loaded.ask("what affects nausea?", min_confidence=2)


def test_an_unknown_concept_gets_near_matches(loaded):
    answers = loaded.ask("what affects nausia?")
    assert (answers, answers.suggestions[0]) == ([], "nausea")
    with pytest.raises(NotFoundError, match="vomiting"):
        loaded.tree("vommiting")


def test_tree_runs_from_general_to_specific_and_groups_by_kind(loaded):
    depths = {text: depth for depth, node in loaded.tree("Nausea").walk() for text in (node.label, *node.synonyms)}
    assert depths["X affect nausea"] < depths["X reduce nausea"]
    answers = [answer for _, node in loaded.tree("vomiting").walk() for answer in node.answers]
    assert {a.answer: a.kind for a in answers} == {"nabilone": "drug", "lorazepam": "drug", "rest": None}


def test_explain_chains_a_sentence_to_its_conclusion(loaded):
    (chain,) = loaded.explain("zorvex affects nausea").chains
    assert chain.answer.evidence[0].sentence == "Zorvex prevents severe nausea."
    assert chain.steps[0].premise == "X prevent severe nausea"
    assert [step.hypothesis for step in chain.steps[-2:]] == ["X affect severe nausea", "nausea"]
    assert loaded.explain("salt reduces nausea").chains[0].conclusion == "not: salt reduce nausea"


def test_plain_cypher_infers_in_one_hop(loaded):
    rows = loaded.query("""
        MATCH (:Template {text: 'X affect vomiting'})-[:MEANS]->(asked:Meaning)
        MATCH (asked)<-[:ENTAILS*0..1]-(:Meaning)<-[:MEANS]-(:Template)<-[:INSTANCE_OF]-(p:Proposition)
        WHERE p.stance = 'affirmed' RETURN p.subject""")
    assert {"nabilone", "rest"} <= {row["p.subject"] for row in rows}


@pytest.mark.parametrize("name", named_queries())
def test_named_queries_run_and_scan_no_label(loaded, name):
    named = named_queries()[name]
    rows = loaded.query(name, named.example)
    if name in ("inferred", "negated", "stated", "scope", "evidence", "parents", "children", "roots", "path", "foci"):
        assert rows
    with loaded.database.session() as session:
        plan = session.run(f"EXPLAIN {named.text}", named.defaults | named.example).consume().plan
    assert not re.findall(r"AllNodesScan|\w*ByLabels?Scan|\w*RelationshipTypeScan|\w*AllRelationshipsScan", str(plan))


def test_named_queries_draw_no_warning_in_another_client(loaded):
    address = loaded.database.target.address
    with neo4j.GraphDatabase.driver(address.uri, auth=(address.username, address.password)) as driver:
        for named in named_queries().values():
            summary = driver.execute_query(named.text, named.defaults | named.example).summary
            assert not [each for each in summary.gql_status_objects if each.gql_status.startswith("01")], named.name


@pytest.mark.parametrize(
    "query", ["CREATE (:X)", "MATCH (n) DETACH DELETE n", "CREATE USER x SET PASSWORD 'abcdefghi'"]
)
def test_queries_are_read_only(loaded, query):
    with pytest.raises(InputError, match="read-only"):
        loaded.query(query)


def test_queries_time_out_and_name_their_faults(loaded):
    with pytest.raises(InputError, match="time-out"):
        loaded.query("UNWIND range(1, 100000) AS a UNWIND range(1, 1000000) AS b RETURN sum(b % 7)", timeout=0.1)
    with pytest.raises(InputError, match="needs focus"):
        loaded.query("inferred", predicate="affect")
    with pytest.raises(InputError, match="refused the query"):
        loaded.query("MATCH (n RETURN n")
    assert loaded.query("RETURN $text AS text", text="'}) DELETE n //") == [{"text": "'}) DELETE n //"}]


def test_results_as_py2neo_objects(loaded):
    import py2neo

    query = "MATCH path = (t:Template {text: $text})-[r:ABOUT]->(c) RETURN t, r, path"
    (row,) = loaded.query_py2neo(query, text="X reduce nausea")
    assert isinstance(row["t"], py2neo.Node)
    assert row["r"].end_node["name"] == row["path"].end_node["name"] == "nausea"
    subgraph = loaded.subgraph(query, text="X reduce nausea")
    assert (len(subgraph.nodes), len(subgraph.relationships)) == (2, 1)
    assert loaded.query(query, text="X reduce nausea")[0]["r"] == {"_type": "ABOUT"}


def test_learn_graph_writes_nothing(loaded):
    before = loaded.status()
    assert (0, 1) in loaded.learn_graph("gout", ["X reduce gout", "X affect gout"]).edges
    assert loaded.status() == before


def test_an_empty_store_says_what_to_run(tmp_path):
    from entailstore import EntailStore

    with EntailStore(tmp_path / "new") as store, pytest.raises(StoreError, match="entailstore load"):
        store.ask("what affects nausea?")
    assert not (tmp_path / "new").exists()
