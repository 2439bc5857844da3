import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from entailstore.words.names import canonical_name, display_label, is_generic, name_candidates

TOKENS = "The a of and AIDS hearing NSAIDs RCTs ARDS viruses Children U.S. 5-HT₃ Crohn’s zorins \" ' . - / İ ß ™ s"
PHRASES = st.lists(st.sampled_from([*TOKENS.split(), " ", " ", " "]), max_size=8).map("".join)


@pytest.mark.parametrize(
    ("text", "name", "label"),
    [
        ("5‑HT₃", "5-ht3", "5-HT3"),
        ("HIV/AIDS", "hiv/aids", "HIV/AIDS"),
        ("Crohn’s disease", "crohn's disease", "Crohn's disease"),
        ("advanced AIDS", "advanced aids", "advanced AIDS"),
        ("hearing aids", "hearing aid", "hearing aid"),
        ("NSAIDs", "nsaid", "NSAID"),
        ("RCTs", "rct", "RCT"),
        ("ARDS", "ards", "ARDS"),
        ("DCIS", "dcis", "DCIS"),
        ("NINDS", "ninds", "NINDS"),
        ("30 dollars", "30 dollars", "30 dollars"),
        ("grade 3 toxicities", "grade 3 toxicity", "grade 3 toxicity"),
        ("HEADACHES", "headache", "HEADACHE"),
        ("Children", "child", "Child"),
        ("bacterium", "bacteria", "bacteria"),
        ("viruses", "virus", "virus"),
        ("beta-blockers", "beta-blocker", "beta-blocker"),
        ("the side effects of the drugs", "side effect of drug", "side effect of drug"),
        ("sports  injuries", "sports injury", "sports injury"),
        ("The United States", "united states", "United States"),
        ("vitamin A", "vitamin a", "vitamin A"),
        ("“Zorins”", "zorin", "Zorin"),
        ("synapses", "synapse", "synapse"),
        ("metastases", "metastasis", "metastasis"),
    ],
)
def test_name_and_label(text, name, label):
    assert (canonical_name(text), display_label(text)) == (name, label)


@pytest.mark.parametrize(
    "name",
    ["diabetes", "data", "measles", "bacteria", "lack of sleep", "[/b]", "h. pylori", "candida albicans", "1990s"],
)
def test_names_that_only_look_plural_stay(name):
    assert canonical_name(name) == name


@settings(derandomize=True, deadline=None, max_examples=400)
@given(PHRASES | st.text(max_size=20))
def test_a_name_is_its_own_name_and_that_of_its_label(text):
    name = canonical_name(text)
    assert canonical_name(name) == name == canonical_name(display_label(text))


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("aids", "AIDS"),
        ("nsaids", "NSAIDs"),
        ("ppis", "PPIs"),
        ("mris", "MRIs"),
        ("dcis", "DCIS"),
        ("crohns disease", "Crohn’s disease"),
    ],
)
def test_a_name_typed_in_haste_finds_its_concept(typed, written):
    assert canonical_name(written) in name_candidates(typed)


def test_generic_names():
    assert all(map(is_generic, ["it", "intervention", "present study", "%", "45 %", "these drug", "control group"]))
    assert not any(map(is_generic, ["ginger", "radiation therapy", "5-ht3", "drug abuse", "time management"]))
