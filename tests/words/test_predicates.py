import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from entailstore.model import IS_A
from entailstore.words.lemmas import past_participle, verb_lemma
from entailstore.words.predicates import canonical_predicate, read_predicate


@pytest.mark.parametrize(
    ("wording", "predicate", "swapped"),
    [
        ("is caused by", "cause", True),
        ("caused by", "cause", True),
        ("may have been brought on by", "bring on", True),
        ("has been shown to reduce", "reduce", False),
        ("is likely to cause", "cause", False),
        ("is used to treat", "treat", False),
        ("helps prevent", "prevent", False),
        ("helped with", "help with", False),
        ("is greatly reducing", "reduce", False),
        ("increases the risk of", "increase risk of", False),
        ("had a significant effect on", "have effect on", False),
        ("were associated with", "be associated with", False),
        ("associated with", "be associated with", False),
        ("are symptoms of", "be a symptom of", False),
        ("is one of the leading causes of", "be a cause of", False),
        ("are indicators of", "be an indicator of", False),
        ("is effective against", "be effective against", False),
        ("was lower in", "be lower in", False),
        ("is a", IS_A, False),
        ("is a kind of", IS_A, False),
        ("are types of", IS_A, False),
        ("founded", "found", False),
        ("Upregulated", "upregulate", False),
    ],
)
def test_any_wording_gives_one_predicate(wording, predicate, swapped):
    assert canonical_predicate(wording) == (predicate, swapped)
    assert canonical_predicate(predicate) == (predicate, False)


def test_negation_is_reported():
    for wording in ("doesn’t reduce", "never reduced", "failed to reduce", "no longer reduces", "cannot reduce"):
        assert read_predicate(wording) == ("reduce", False, True)
    assert read_predicate("not only reduces") == ("reduce", False, False)


WORDS = "is has been did may not to by of with a the type one reduced shown helps causing risks effective found often"


@settings(derandomize=True, deadline=None, max_examples=600)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=6).map(" ".join) | st.text(max_size=12))
def test_a_predicate_is_its_own_predicate(wording):
    predicate, _ = canonical_predicate(wording)
    assert canonical_predicate(predicate) == (predicate, False)


@pytest.mark.parametrize(
    ("verb", "participle"),
    [
        ("give", "given"),
        ("begin", "begun"),
        ("find", "found"),
        ("cut", "cut"),
        ("stop", "stopped"),
        ("hope", "hoped"),
        ("carry", "carried"),
        ("control", "controlled"),
        ("co-administer", "co-administered"),
        ("zorbify", "zorbified"),
        ("genotype", "genotyped"),
    ],
)
def test_participles_lead_back_to_their_verbs(verb, participle):
    assert (past_participle(verb), verb_lemma(participle)) == (participle, verb)
