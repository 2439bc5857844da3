import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from entailstore.ontology.iris import BROAD, EXACT, NARROW
from entailstore.ontology.matching import Candidate, loose_form, match, misspelt


def outcome(written, *candidates, **decisions):
    links = match(written.lower(), written, [Candidate(*candidate) for candidate in candidates], **decisions)
    return {link.curie: "proposed" if link.doubt else link.relation for link in links}


@pytest.mark.parametrize(
    ("written", "label", "scope", "text", "expected"),
    [
        ("heart attack", "myocardial infarction", "exact", "Heart Attacks", EXACT),
        ("crohn's disease", "Crohn disease", "label", "Crohn disease", EXACT),
        ("cold sore", "herpes labialis", "exact", "cold sore NOS (disorder)", EXACT),
        ("exercise-induced asthma", "asthma", "exact", "Exercise induced asthma", BROAD),
        ("neurofibromatosis type 1", "neurofibromatosis", "exact", "neurofibromatosis type 1", BROAD),
        ("bronchial asthma", "asthma", "exact", "bronchial asthma", EXACT),
        ("cold", "common cold", "exact", "cold", EXACT),
        ("liver tumor", "liver cancer", "exact", "liver tumor", "proposed"),
        ("lobular carcinoma", "invasive lobular carcinoma", "exact", "lobular carcinoma", "proposed"),
        ("COPD", "chronic obstructive pulmonary disease", "exact", "COPD", EXACT),
        ("CF", "cystic fibrosis", "exact", "CF", "proposed"),
        ("CF", "cystic fibrosis", "own", "CF", EXACT),
        ("child", "CHILD syndrome", "exact", "CHILD", "proposed"),
        ("diarrhoea", "diarrhea", "label", "diarrhea", "proposed"),
        ("fit", "seizure", "related", "fit", "proposed"),
        ("migraine", "headache", "narrow", "migraine", "proposed"),
    ],
)
def test_only_labels_and_exact_synonyms_link(written, label, scope, text, expected):
    assert outcome(written, ("A:1", label, scope, text)) == {"A:1": expected}


def test_a_label_beats_a_synonym_and_each_vocabulary_gets_its_link():
    candidates = ("A:1", "gout", "label", "gout"), ("A:2", "podagra", "exact", "gout"), ("B:1", "gout", "label", "Gout")
    assert outcome("gout", *candidates) == {"A:1": EXACT, "B:1": EXACT}


@pytest.mark.parametrize("second", ["A:2", "B:1"])
def test_an_abbreviation_of_two_terms_is_ambiguous_until_one_is_chosen(second):
    senses = ("A:1", "multiple sclerosis", "exact", "MSCL"), (second, "mitral stenosis", "exact", "MSCL")
    assert outcome("MSCL", *senses) == {"A:1": "proposed", second: "proposed"}
    assert outcome("MSCL", *senses, rejected={"a:1"}) == {second: "proposed"}
    assert outcome("MSCL", *senses, accepted=[("A:1", "multiple sclerosis")])["A:1"] == EXACT


def test_an_accepted_synonym_keeps_its_scope():
    chosen = {"accepted": [("A:1", "headache")]}
    assert outcome("migraine", ("A:1", "headache", "narrow", "migraine"), **chosen) == {"A:1": BROAD}
    assert outcome("pain", ("A:1", "headache", "broad", "pain"), **chosen) == {"A:1": NARROW}


def test_near_forms_and_slips():
    assert loose_form("tumour of kidney") == loose_form("kidney tumor")
    assert loose_form("hepatitis a") != loose_form("hepatitis")
    terms = [Candidate(f"A:{text}", text, "label", text) for text in ("pneumonia", "hepatitis B", "hypertension")]
    found = misspelt(["pnuemonia", "hepatitis c", "hypotension"], terms)
    assert [(link.concept, link.curie) for link in found] == [("pnuemonia", "A:pneumonia")]


CANDIDATES = st.builds(
    Candidate,
    st.sampled_from(["A:1", "A:2", "B:1"]),
    st.just("other"),
    st.sampled_from(["label", "exact", "related", "narrow", "not"]),
    st.sampled_from(["gout", "GOUT", "Gouts", "the gout of"]),
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(CANDIDATES, max_size=5), st.sampled_from(["gout", "GOUT"]))
def test_a_vocabulary_gets_at_most_one_link_whatever_the_order(candidates, written):
    links = match("gout", written, candidates)
    assert links == match("gout", written, candidates[::-1])
    prefixes = [link.curie[0] for link in links if not link.doubt]
    assert len(prefixes) == len(set(prefixes))
