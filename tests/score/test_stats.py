import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array

from entailstore.errors import InputError
from entailstore.model import Template
from entailstore.score.scorer import Scorer
from entailstore.score.stats import CorpusStats, pmi, similarities

NAMES = "abcd"
ROWS = st.tuples(st.sampled_from(NAMES), st.sampled_from("pqr"), st.sampled_from(NAMES), st.integers(1, 3))


def test_binc_favours_the_narrower_premise():
    rows = csr_array([[1.0, 0, 0], [1, 1, 1]])
    lin, binc = similarities(rows, rows)
    assert lin[0, 1] == lin[1, 0] == 0.5
    assert (binc[0, 1], binc[1, 0]) == pytest.approx((0.5**0.5, (0.5 / 3) ** 0.5))


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(ROWS.filter(lambda row: row[0] != row[2]), min_size=1, max_size=20))
def test_the_table_agrees_with_a_direct_computation(triples):
    stats = CorpusStats.build(triples)
    size = len(stats.predicates)
    counts = np.zeros((size, 2, 4, 4))
    for subject, predicate, object_, support in triples:
        counts[stats.index[predicate], 0, NAMES.index(subject), NAMES.index(object_)] += support
    counts[:, 1] = counts[:, 0].mT
    weights = pmi(csr_array(counts.reshape(2 * size, 16)))
    expected = np.stack(similarities(weights[::2], weights), axis=-1)
    columns = np.arange(2 * size)
    found = stats.lookup(np.arange(size)[:, None], columns // 2, columns % 2)
    others = columns != 2 * np.arange(size)[:, None]
    np.testing.assert_allclose(found[others], expected[others], atol=2e-3)
    assert np.array_equal(CorpusStats.build(reversed(triples)).keys, stats.keys)


@pytest.mark.parametrize("triples", [[], [("a", "cut", "b", 1)], [("a", "cut", "b", 1), ("a", "lower", "b", 2)]])
def test_a_tiny_corpus_is_saved_and_changes_little(tmp_path, scorer, triples):
    CorpusStats.build(triples).save(tmp_path)
    templates = [Template("b", verb, "subject") for verb in ("cut", "lower", "raise")]
    scores = Scorer(CorpusStats.load(tmp_path)).matrix(templates, templates)
    np.testing.assert_allclose(scores, scorer.matrix(templates, templates), atol=0.08)


def test_shared_arguments_raise_a_score_but_never_join_opposites(scorer):
    verbs = ("dampen", "zorbify", "increase", "reduce")
    triples = [(f"drug {i}", verb, f"ill {i}", 1) for i in range(200) for verb in verbs]
    triples += [(f"man {i}", "see", f"dog {i}", 1) for i in range(2000)]
    templates = [Template("cough", verb, "subject") for verb in verbs]
    informed = Scorer(CorpusStats.build(triples)).matrix(templates, templates)
    assert informed[1, 0] > scorer.matrix(templates, templates)[1, 0]
    assert max(informed[2, 3], informed[3, 2]) < 0.15


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(InputError, match="holds no corpus statistics"):
        CorpusStats.load(tmp_path / "none")
