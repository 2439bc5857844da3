import json

import pytest

from entailstore.errors import InputError
from entailstore.model import Template
from entailstore.score.labels import LabelledGraph, read_graphs
from entailstore.score.scorer import Scorer
from entailstore.score.train import adapt

GRAPH = {
    "focus": "ticket",
    "templates": ["X triage ticket", "X own ticket", "X zorbify ticket", "X close ticket", "X reopen ticket"],
    "edges": [[0, 1], [2, 3]],
    "disputed": [[3, 1]],
}


def entails(scorer, premise, hypothesis, focus="bug"):
    return scorer.matrix([Template(focus, premise, "subject")], [Template(focus, hypothesis, "subject")])[0, 0]


def write(tmp_path, text):
    (tmp_path / "graphs.jsonl").write_text(text)
    return tmp_path / "graphs.jsonl"


def test_a_graph_teaches_its_edges_to_other_foci_and_harms_no_others(tmp_path, scorer):
    result = adapt(read_graphs(write(tmp_path, json.dumps(GRAPH))), tmp_path / "new" / "weights")
    adapted = Scorer(weights=tmp_path / "new" / "weights")
    assert (result.pairs, result.before, result.after) == (19, 0, 1)
    assert entails(scorer, "zorbify", "close") < 0.5 < entails(adapted, "zorbify", "close")
    assert entails(adapted, "zorbify", "shut") > 2 * entails(scorer, "zorbify", "shut")
    assert entails(adapted, "close", "zorbify") < 0.5
    assert entails(adapted, "reduce", "affect") == pytest.approx(entails(scorer, "reduce", "affect"), abs=0.02)


def test_one_rejected_pair_is_unlearned(tmp_path):
    treat, relieve = (Template("cough", verb, "subject") for verb in ("treat", "relieve"))
    adapt([], tmp_path / "w.npz", pairs=[(treat, relieve, False)])
    assert entails(Scorer(weights=tmp_path / "w.npz"), "treat", "relieve", "cough") < 0.3


def test_labels_that_agree_change_nothing(tmp_path):
    cause, eat = (Template("cough", verb, "subject") for verb in ("cause", "eat"))
    assert adapt([], tmp_path / "w.npz", pairs=[(cause, eat, False)]).after == 1


def test_no_labels_and_no_weights_are_refused(tmp_path):
    with pytest.raises(InputError, match="no labelled pair"):
        adapt([], tmp_path / "w.npz")
    with pytest.raises(InputError, match="holds no trained weights"):
        Scorer(weights=write(tmp_path, "text"))


@pytest.mark.parametrize(
    "line", ["{", "[]", '{"focus": "a"}', json.dumps(GRAPH | {"edges": [[0, 9]]}), json.dumps(GRAPH | {"focus": "b"})]
)
def test_a_bad_line_is_named(tmp_path, line):
    with pytest.raises(InputError, match="line 2"):
        list(read_graphs(write(tmp_path, f"{json.dumps(GRAPH)}\n{line}")))


def test_disputed_pairs_count_neither_way():
    gold = LabelledGraph("a", (), frozenset({(0, 1), (1, 2)}), frozenset({(2, 0)}))
    assert gold.compare({(0, 1), (2, 0)}) == pytest.approx((1, 0.5, 2 / 3))
