import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from entailstore.errors import InputError
from entailstore.model import Template
from entailstore.pipeline.graph import THRESHOLD, learn_graph
from entailstore.score import pairs
from entailstore.score import scorer as scorer_module
from entailstore.score.parts import take_apart
from entailstore.score.scorer import Scorer
from entailstore.score.vocabulary import WEIGHTS, Kind

VERBS = ["reduce", "relieve", "cause", "result from", "affect", "be treated with", "zorbify", "not reduce"]
TEMPLATES = [Template("cough", verb, slot) for verb in VERBS for slot in ("subject", "object")]


def probability(scorer, premise, hypothesis, focus="cough"):
    first, second = (Template.parse(text.replace("_", focus), focus) for text in (premise, hypothesis))
    return scorer.matrix([first], [second])[0, 0]


@pytest.mark.parametrize("focus", ["cough", "hiccup", "qwertinosis"])
@pytest.mark.parametrize("verb", ["reduce", "increase", "cause", "prevent", "treat", "relieve", "worsen"])
def test_every_effect_entails_affecting_and_never_the_reverse(scorer, focus, verb):
    assert probability(scorer, f"X {verb} _", "X affect _", focus) > THRESHOLD
    assert probability(scorer, "X affect _", f"X {verb} _", focus) < 0.1


@pytest.mark.parametrize(
    ("premise", "hypothesis"),
    [
        ("_ result from X", "X cause _"),
        ("_ be a side effect of X", "X cause _"),
        ("X cause _", "_ be associated with X"),
        ("_ be treated with X", "X help with _"),
        ("X assuage _", "X reduce _"),
    ],
)
def test_entailed(scorer, premise, hypothesis):
    assert probability(scorer, premise, hypothesis) > 0.5


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("X reduce _", "X increase _"),
        ("X improve _", "X worsen _"),
        ("X increase risk of _", "X reduce risk of _"),
        ("X cause _", "X prevent _"),
        ("X cause _", "_ cause X"),
        ("X aggravate _", "X alleviate _"),
        ("X reduce _", "X do not reduce _"),
    ],
)
def test_opposites_entail_neither_way(scorer, first, second):
    assert max(probability(scorer, first, second), probability(scorer, second, first)) < 0.03


@pytest.mark.parametrize("premise", ["be associated with", "be associated with lower risk of", "be given for"])
@pytest.mark.parametrize("hypothesis", ["affect", "cause", "prevent", "reduce"])
def test_association_and_purpose_entail_no_effect(scorer, premise, hypothesis):
    assert probability(scorer, f"X {premise} _", f"X {hypothesis} _") < 0.15


def test_improving_depends_on_whether_the_focus_is_welcome(scorer):
    assert scorer.context("level of back pain") == scorer.context("pain score") == Kind.HARM
    assert probability(scorer, "X improve _", "X reduce _", "back pain") > 0.5
    assert probability(scorer, "X improve _", "X reduce _", "overall survival") < 0.1
    assert probability(scorer, "X improve _", "X increase _", "back pain") < 0.1


@pytest.mark.parametrize("focus", ["heart rate", "hba1c", "aspirin", "rome"])
@pytest.mark.parametrize("text", ["X {} _", "_ {} X"])
def test_improving_gives_no_direction_where_the_kind_does_not_say(scorer, focus, text):
    for premise, hypothesis in product(("improve", "worsen"), ("increase", "reduce")):
        assert probability(scorer, text.format(premise), text.format(hypothesis), focus) < THRESHOLD


def test_foci_of_one_context_score_alike(scorer):
    elsewhere = [template._replace(focus="rash") for template in TEMPLATES]
    assert scorer.context("rash") == scorer.context("cough")
    assert np.array_equal(scorer.matrix(elsewhere, elsewhere), scorer.matrix(TEMPLATES, TEMPLATES))


def test_one_template_in_two_wordings_is_certain(scorer):
    assert probability(scorer, "X zorbifies _", "_ is zorbified by X") == 1
    assert probability(scorer, "X zorbify _", "X blickate _") < THRESHOLD


def test_negation_reverses_entailment(scorer):
    assert probability(scorer, "X does not affect _", "X does not reduce _") > 0.5
    assert probability(scorer, "X does not reduce _", "X does not affect _") < 0.1


@settings(max_examples=25, deadline=None, derandomize=True)
@given(*[st.lists(st.integers(0, len(TEMPLATES) - 1), max_size=8)] * 2)
def test_a_score_does_not_depend_on_the_other_templates(scorer, rows, columns):
    part = scorer.matrix([TEMPLATES[i] for i in rows], [TEMPLATES[j] for j in columns])
    assert part.dtype == np.float32
    np.testing.assert_allclose(part, scorer.matrix(TEMPLATES, TEMPLATES)[np.ix_(rows, columns)], atol=1e-4)


def test_blocks_eviction_and_threads_change_no_score(scorer, monkeypatch):
    whole = scorer.matrix(TEMPLATES, TEMPLATES)
    monkeypatch.setattr(scorer_module, "BLOCK", 7)
    monkeypatch.setattr(pairs, "MAX_KEPT", 2)
    fresh = Scorer()
    with ThreadPoolExecutor(4) as pool:
        rows = list(pool.map(lambda template: fresh.matrix([template], TEMPLATES)[0], TEMPLATES))
    np.testing.assert_allclose(rows, whole, atol=1e-4)
    np.testing.assert_allclose(fresh.matrix(TEMPLATES, TEMPLATES), whole, atol=1e-4)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    st.text(max_size=30) | st.lists(st.sampled_from(["be", "a", "to", "of", "not", "by", "up", "use"])).map(" ".join)
)
def test_any_wording_gets_a_probability(scorer, text):
    scores = scorer.matrix([Template(text, text, "subject")], TEMPLATES)
    assert ((scores >= 0) & (scores <= 1)).all()


@pytest.mark.parametrize(
    ("predicate", "words"),
    [
        ("bring on", ("to bring", "to bring on", "", "")),
        ("be given high dose of", ("to give", "to give", "dose", "high")),
        ("be a risk factor for", ("factor", "factor", "risk", "")),
        ("be given to prevent", ("to give", "to give", "to prevent", "")),
    ],
)
def test_parts(scorer, predicate, words):
    assert take_apart(predicate, scorer.evidence.encoder.vocabulary.index)[:4] == words


def test_a_learned_graph(scorer):
    graph = learn_graph("cough", ["X ease cough", "X affect cough", "X reduce cough", "cough cause X"], scorer)
    assert graph.edges == {(0, 1), (0, 2), (2, 1)}
    assert graph.optimal
    assert learn_graph("cough", graph.templates, scorer, forbidden=[(0, 1)]).edges.isdisjoint({(0, 1)})
    assert learn_graph("cough", [], scorer).edges == set()
    with pytest.raises(InputError, match="no template about"):
        learn_graph("cough", ["X ease pain"], scorer)


def test_scoring_imports_nothing_heavy():
    code = (
        "import sys; from entailstore.score.scorer import Scorer; Scorer().score([(('a', 'cut', 'b'),) * 2]);"
        "print({'torch', 'scipy', 'sklearn', 'spacy', 'numba'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_the_weights_stay_under_30_megabytes():
    assert sum(path.stat().st_size for path in WEIGHTS.iterdir()) < 30e6


@pytest.mark.parametrize(
    ("focus", "like"), [("pain reduction", "survival"), ("weight loss", "weight"), ("hearing loss", "pain")]
)
def test_the_kind_of_a_loss_depends_on_what_is_lost(scorer, focus, like):
    assert scorer.context(focus) == scorer.context(like)


@pytest.mark.parametrize(
    ("focus", "premise", "hypothesis", "follows"),
    [
        ("headache", "reduce", "help with", True),
        ("memory", "reduce", "help with", False),
        ("swelling", "be prescribed for", "reduce", False),
        ("appetite", "reduce", "change", True),
        ("appetite", "change", "reduce", False),
    ],
)
def test_the_everyday_wordings_of_questions(scorer, focus, premise, hypothesis, follows):
    (score,) = scorer.matrix([Template(focus, premise, "subject")], [Template(focus, hypothesis, "subject")])[0]
    assert (score > 0.55) == follows
