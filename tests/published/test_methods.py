import math
import pickle
import random
import subprocess
import sys
from collections import Counter
from itertools import product

import numpy as np
import pytest

from entailstore.errors import InputError
from entailstore.model import Template
from entailstore.pipeline.evaluate import compare_propositions, comparisons, evaluate, summary, tune, wilcoxon
from entailstore.pipeline.graph import learn_graph
from entailstore.pipeline.methods import METHODS, make_method, parse_method
from entailstore.score.labels import LabelledGraph
from entailstore.score.published.corpus import Corpus
from entailstore.score.published.names import SIMILARITIES
from entailstore.score.published.similarity import Similarities, head_of
from entailstore.score.published.swaps import training_pairs, wordnet_edges, zero_constraints

SYNONYMS = [
    ["buy", "purchase"],
    ["rent", "lease", "hire"],
    ["murder", "slay"],
    ["strangle", "throttle"],
    ["behead", "decapitate"],
    ["lynch"],
    ["stroll", "saunter"],
    ["limp", "hobble"],
    ["stagger", "lurch"],
]


def triples():
    """Synonyms share most of their arguments, and all verbs share a few."""
    rng = random.Random(0)
    for group, verbs in enumerate(SYNONYMS):
        for verb, number in product(verbs, range(30)):
            if rng.random() < 0.7:
                yield f"old agent{group}x{number % 9}", verb, f"thing{group}x{number}", rng.randint(1, 3)
        yield from (("stranger", verb, "horse", 3) for verb in verbs)
    yield "alice", "buy", "horse", 1
    yield "bob", "purchase", "horse", 1


def about(focus, *texts):
    return [Template.parse(text, focus) for text in texts]


HORSE = about(
    "horse", "X buy horse", "X purchase horse", "X murder horse", "X slay horse", "horse buy X", "X zap horse"
)
SYNONYM_EDGES = {(0, 1), (1, 0), (2, 3), (3, 2)}
GOLD = LabelledGraph("horse", tuple(HORSE), frozenset(SYNONYM_EDGES))
TRANSITIVE = [name for name in METHODS if name != "default" and not name.startswith("local")]


@pytest.fixture(scope="module")
def corpus():
    return Corpus(triples)


def by_definition(rows, name, premise, hypothesis):
    """A similarity worked out with dictionaries, for predicates of one word."""
    function, form, argument = SIMILARITIES[name]
    counts = Counter()
    for subject, predicate, object_, support in rows:
        pair = (head_of(subject), head_of(object_)) if argument == "heads" else (subject, object_)
        for slot, (own, other) in (("subject", pair), ("object", pair[::-1])):
            counts[slot if form == "slots" else "", (predicate, slot), (own, other) if form == "pairs" else own] += (
                support
            )

    def vector(row):
        table = {key[1:]: count for key, count in counts.items() if key[0] in ("", row[1])}
        weights = {}
        for feature in (feature for each, feature in table if each == row):
            of_row = sum(count for key, count in table.items() if key[0] == row)
            of_feature = sum(count for key, count in table.items() if key[1] == feature)
            weights[feature] = math.log(table[row, feature] * sum(table.values()) / of_row / of_feature)
        return {feature: weight for feature, weight in weights.items() if weight > 1e-12}

    def compare(first, second):
        u, v = vector(first), vector(second)
        if not (shared := u.keys() & v.keys()):
            return 0.0
        lin = sum(u[each] + v[each] for each in shared) / (sum(u.values()) + sum(v.values()))
        return lin if function == "lin" else math.sqrt(lin * sum(u[each] for each in shared) / sum(u.values()))

    turned = [(each.predicate, "object" if each.slot == "subject" else "subject") for each in (premise, hypothesis)]
    score = compare(premise[1:], hypothesis[1:])
    return score if form == "pairs" else math.sqrt(score * compare(*turned))


@pytest.mark.parametrize("name", SIMILARITIES)
def test_each_similarity_follows_its_definition(name):
    rng, names = random.Random(1), ["cat", "big cat", "dog", "dog of war", "eel", "fox", "red fox", "gnu"]
    rows = [(rng.choice(names), rng.choice("pqrs"), rng.choice(names), rng.randint(1, 4)) for _ in range(70)]
    templates = [Template("f", predicate, slot) for predicate in "pqrsz" for slot in ("subject", "object")]
    premises, hypotheses = zip(*product(templates, repeat=2), strict=True)
    expected = [by_definition(rows, name, *pair) for pair in zip(premises, hypotheses, strict=True)]
    similarities = Similarities(rows)
    numbers = similarities.numbers(premises), similarities.numbers(hypotheses)
    assert similarities.similarity(name, *numbers) == pytest.approx(expected)
    assert similarities.features(*numbers)[:, list(SIMILARITIES).index(name)] == pytest.approx(expected)
    listed = sorted((score for score in expected[len(templates) :: len(templates)] if score), reverse=True)
    assert similarities.best_scores(name, 0) == pytest.approx(listed)


def test_unary_templates_share_the_path_to_the_subject():
    rows = [("rest", "help with", "pain", 1), ("tea", "help in", "pain", 1), ("war", "cause", "famine", 1)]
    similarities = Similarities(rows)
    pair = [similarities.numbers(about("pain", text)) for text in ("X help with pain", "X help in pain")]
    assert similarities.similarity("lin-slots", *pair) == 0
    assert similarities.similarity("lin-unary", *pair) == pytest.approx(1)


def test_training_pairs_swap_the_one_predicate_word():
    predicates = ["murder", "slay", "kill", "lynch", "slay for", "murder king of", "be bought for", "be purchased for"]
    positives, negatives = ({(predicates[i], predicates[j]) for i, j in pairs} for pairs in training_pairs(predicates))
    assert positives >= {("murder", "slay"), ("murder", "kill"), ("be bought for", "be purchased for")}
    assert ("kill", "murder") not in positives
    assert ("murder", "lynch") in negatives
    assert not positives & negatives
    assert not {"slay for", "murder king of"} & {each for pair in positives | negatives for each in pair}


@pytest.mark.parametrize(
    ("premise", "hypothesis", "zero", "edge"),
    [
        ("X increase risk of pain", "X decrease risk of pain", True, False),
        ("X increase pain", "pain decrease X", False, False),
        ("X kill pain", "X burke pain", True, False),
        ("X burke pain", "X kill pain", False, False),
        ("X kill pain", "X murder pain", False, False),
        ("X murder pain", "X kill pain", False, True),
        ("X cause pain", "pain cause X", True, False),
        ("X be associated with pain", "pain be associated with X", False, False),
        ("X be a remedy for pain", "X be a cure for pain", False, True),
    ],
)
def test_zero_constraints_and_the_wordnet_baseline(premise, hypothesis, zero, edge):
    sides = about("pain", premise), about("pain", hypothesis)
    assert (zero_constraints(*sides).item(), wordnet_edges(*sides).item()) == (zero, edge)


def test_training_is_balanced_and_ignores_the_order_of_the_corpus(corpus):
    _, features, labels = corpus.examples
    assert labels.mean() == 0.5
    assert features.any(axis=1).all()
    backwards = Corpus(lambda: reversed(list(triples())))
    assert (backwards.svm.weights == corpus.svm.weights).all()


@pytest.mark.parametrize("name", [*TRANSITIVE, "binc-pairs+zeros:1"])
def test_every_method_finds_synonyms_and_obeys_rulings(name, corpus):
    method = make_method(name, None, corpus)
    graph = method("horse", HORSE)
    assert graph.edges >= SYNONYM_EDGES
    assert not any(5 in edge for edge in graph.edges - {(2, 5), (3, 5), (5, 2), (5, 3)})
    assert method.matrix(HORSE[:2], HORSE) == pytest.approx(graph.probabilities[:2])
    assert graph.probabilities[0, 1] > method.threshold > graph.probabilities[0, 5]

    edges = method("horse", HORSE, [(1, 0), (0, 3)], [(0, 4), (4, 2)]).edges
    assert edges >= {(0, 4), (4, 2), (0, 2)}
    assert not edges & {(1, 0), (0, 3)}
    assert all((u, w) in edges for u, v in edges for middle, w in edges if v == middle and u != w)
    assert method("horse", []).edges == set()


def test_settings_move_the_threshold(corpus):
    def edges(name):
        return make_method(name, None, corpus, transitive=False)("horse", HORSE).edges

    assert edges("ilp") == edges("greedy") == edges("local") == edges("ilp-snow:1") == edges("lin-pairs:1")
    assert edges("ilp") == SYNONYM_EDGES
    assert edges("ilp-score:20") == edges("greedy-snow:1e-6") == set()
    assert len(edges("local-score:-20")) == 6 * 5 - 2  # all but "X buy horse" and "horse buy X"
    assert edges("lin-pairs:100") > SYNONYM_EDGES


def test_a_method_reaches_workers_and_learn_graph(corpus):
    method = pickle.loads(pickle.dumps(make_method("ilp", None, corpus)))
    texts = [each.text for each in HORSE]
    assert method("horse", HORSE).edges == learn_graph("horse", texts, None, method="ilp", corpus=corpus).edges


@pytest.mark.parametrize(
    ("name", "source", "message"),
    [
        ("ipl", None, "no method 'ipl': choose from default, ilp"),
        ("ilp+zeros", None, "no method"),
        ("ilp:3", None, "takes no setting"),
        ("ilp-snow:0", None, "prior factor"),
        ("ilp-score:nan", None, "lambda"),
        ("lin-pairs:2.5", None, "whole K"),
        ("local", triples, "no transitive graph"),
        ("ilp", None, "learns from a corpus"),
        ("ilp", list, "no propositions"),
        ("greedy", lambda: [("ann", "buy", "hat", 1), ("ann", "purchase", "hat", 1)], "too small to train on"),
    ],
)
def test_a_method_that_cannot_run_says_why(name, source, message):
    with pytest.raises(InputError, match=message):
        make_method(name, None, source)


def test_the_registry_imports_nothing_heavy():
    code = "import sys, entailstore.pipeline.methods; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_propositions_count_stated_and_inferred_together():
    graph = LabelledGraph("horse", tuple(HORSE[:4]), frozenset({(0, 1)}), disputed=frozenset({(0, 2)}))
    fillers = {HORSE[0]: {"ann", "bo"}, HORSE[1]: {"bo"}}
    # Gold has three stated and one inferred. The edge to 2 is disputed, and that to 3 adds one wrong proposition.
    assert compare_propositions(graph, {(0, 2), (1, 3)}, fillers) == (3 / 4, 3 / 4, 3 / 4)
    assert compare_propositions(graph, {(0, 1)}, fillers) == (1, 1, 1)


def test_evaluation_averages_over_graphs_and_tests_the_difference(corpus):
    half = LabelledGraph("horse", tuple(HORSE), frozenset({(0, 1), (1, 0)}))
    results = evaluate([GOLD, half] * 3, ["ilp", "ilp-score:20"], corpus=corpus)
    first, second = summary(results)
    assert (first["edge_precision"], first["edge_recall"], first["edge_f1"]) == (0.75, 1, round(5 / 6, 4))
    assert (second["edge_f1"], second["proposition_precision"]) == (0, 1)
    assert (first["edge_p"], second["edge_p"]) == (None, pytest.approx(2 / 2**6, abs=1e-4))
    assert comparisons(results)[0]["edge_f1_gain"] == first["edge_f1"]
    assert wilcoxon(np.ones(5), np.ones(5)) == 1
    assert "proposition_f1" not in summary(evaluate([GOLD], ["wordnet"]))[0]
    with pytest.raises(InputError, match="no labelled graphs"):
        evaluate([], ["wordnet"])


def test_tuning_fills_in_only_missing_settings(corpus):
    assert [tune(name, [GOLD], corpus) for name in ("ilp", "ilp-score:9")] == ["ilp", "ilp-score:9"]
    for row in summary(evaluate([GOLD], ["ilp-snow", "lin-pairs+zeros"], corpus=corpus, tune_on=[GOLD])):
        assert parse_method(row["method"]).setting is not None
        assert row["edge_f1"] == 1


def test_the_default_method_is_learn_graph():
    method, templates = make_method("default", None), about("pain", "X relieve pain", "X reduce pain", "X cause pain")
    assert method("pain", templates).edges == learn_graph("pain", templates, method.scorer).edges
    assert (2, 0) in method("pain", templates, required=[(2, 0)]).edges
