import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from entailstore.errors import InputError
from entailstore.words.questions import Reading, readings


@pytest.mark.parametrize(
    ("question", "reading"),
    [
        ("what affects nausea?", ("nausea", "affect", "subject")),
        ("WHAT CAUSES HEADACHES", ("headache", "cause", "subject")),
        ("“What’s nausea caused by?”", ("nausea", "cause", "subject")),
        ("what is caused by smoking?", ("smoking", "cause", "object")),
        ("what does lack of sleep lead to?", ("lack of sleep", "lead to", "object")),
        ("what can help with nausea", ("nausea", "help with", "subject")),
        ("what has been shown to reduce back pain?", ("back pain", "reduce", "subject")),
        ("what is metformin used for?", ("metformin", "be used for", "object")),
        ("with what is asthma treated?", ("asthma", "be treated with", "object")),
        ("what is fever a symptom of?", ("fever", "be a symptom of", "object")),
        ("X help with nausea", ("nausea", "help with", "subject")),
        ("nausea result from X", ("nausea", "result from", "object")),
        ("what causes fragile X?", ("fragile x", "cause", "subject")),
        ("what are the main causes of anemia?", ("anemia", "cause", "subject")),
        ("what are the side effects of aspirin?", ("aspirin", "cause", "object")),
        ("treatments for asthma", ("asthma", "treat", "subject")),
        ("what causes lower back pain?", ("lower back pain", "cause", "subject")),
        ("what is associated with reduced mortality?", ("mortality", "be associated with lower", "subject")),
        ("what does zorin upregulate?", ("zorin", "upregulate", "object")),
        ("does smoking harm bees?", ("bee", "harm", "subject", "smoking")),
        ("what is the effect of ginger on nausea?", ("nausea", "affect", "subject", "ginger")),
        ("what are the symptoms of flu?", ("flu", "cause", "object")),
        ("what is a symptom of flu?", ("flu", "be a symptom of", "subject")),
        ("obesity increase risk of X", ("obesity", "increase risk of", "object")),
        ("X result from inflammation", ("inflammation", "result from", "subject")),
        ("how is asthma treated?", ("asthma", "treat", "subject")),
        ("how can I prevent falls?", ("fall", "prevent", "subject")),
        ("what makes my asthma worse?", ("asthma", "worsen", "subject")),
        ("what leads to reduced appetite?", ("appetite", "reduce", "subject")),
        ("who invented the telephone?", ("telephone", "invent", "subject")),
        ("what relieves DOID:2841?", ("DOID:2841", "relieve", "subject")),
        ("what affects [/b]?", ("[/b]", "affect", "subject")),
        ("what does ginger do?", ("ginger", None, "object")),
        ("what is known about nausea", ("nausea", None, None)),
        ("blood pressure", ("blood pressure", None, None)),
        ("does ginger tea affect blood pressure?", ("blood pressure", "affect", "subject", "ginger tea")),
        ("is nausea caused by chemotherapy?", ("nausea", "cause", "subject", "chemotherapy")),
        ("is nabilone a drug?", ("drug", "be", "subject", "nabilone")),
        ("Zorin relieves nausea.", ("nausea", "relieve", "subject", "zorin")),
        ("which drugs reduce nausea?", ("nausea", "reduce", "subject", None, "drug")),
        ("what doesn't reduce pain?", ("pain", "reduce", "subject", None, None, True)),
    ],
)
def test_likeliest_reading(question, reading):
    assert readings(question)[0] == Reading(*reading)


def test_a_light_noun_goes_with_the_verb_first_and_the_focus_second():
    assert readings("what increases the risk of stroke?")[:2] == [
        Reading("stroke", "increase risk of", "subject"),
        Reading("risk of stroke", "increase", "subject"),
    ]


def test_a_misspelt_concept_is_not_cut_down_to_one_that_exists():
    assert [reading.focus for reading in readings("what causes abdomnal pain?")] == ["abdomnal pain"]


@pytest.mark.parametrize(
    "question", ["", "  ", "???", "what", "what causes", "what affects the?", "why " * 41, "a" * 501]
)
def test_unreadable_questions_get_examples(question):
    with pytest.raises(InputError, match="what affects nausea"):
        readings(question)


WORDS = "what which how does is not X the of by about do ginger causes reduced risk pain ? \" 's"


@settings(derandomize=True, deadline=None, max_examples=500)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=7).map(" ".join) | st.text(max_size=30))
def test_any_text_gives_whole_readings_or_an_input_error(question):
    try:
        found = readings(question)
    except InputError as error:
        assert "Try" in str(error)
    else:
        assert found
        assert all(reading.focus and reading.predicate != "" and reading.filler != "" for reading in found)


def test_reading_a_question_imports_nothing_heavy():
    readings("what affects nausea?")
    script = "import sys, entailstore.words.questions as q; q.readings('what affects nausea?'); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert {"spacy", "numpy", "pooch"}.isdisjoint(modules)
