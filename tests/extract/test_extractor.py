"""Offsets, labels, qualifiers, and the promises that hold for any text."""

from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from entailstore.extract.abbreviations import Abbreviations
from entailstore.extract.extractor import Extractor, extract_text
from entailstore.extract.lists import MAX_EVIDENCE
from entailstore.extract.stance import combine, stance_of
from entailstore.extract.topics import topic_of
from entailstore.extract.tree import Tree
from entailstore.model import MAX_NAME_LENGTH, Document, Extraction, Stance
from entailstore.words.names import canonical_name


@cache
def extractor():
    return Extractor()


def extract(*texts):
    return list(extractor().extract_many(Document(str(i), "test", text) for i, text in enumerate(texts)))


def test_spans_point_into_the_document():
    text = "A preface.\r\n\r\nMild nausea (grade 1) is  reduced by ginger [4]."
    (found,) = extract_text(text)
    assert text[found.start : found.end] == found.sentence
    assert [text[start:end] for start, end in found.spans] == ["ginger", "reduced by", "Mild nausea"]


def test_a_subject_from_the_title_stands_nowhere_in_the_text():
    (found,) = extract_text("Symptoms include hoarseness.", title="Marn syndrome")
    assert (found.subject, found.subject_label, found.spans[0]) == ("marn syndrome", "Marn syndrome", (0, 0))


def test_labels_keep_capitals_except_one_that_opens_the_sentence():
    (found,) = extract_text("Antiemetics block 5-HT3 receptors.")
    assert (found.subject, found.subject_label) == ("antiemetic", "")
    assert (found.object, found.object_label) == ("5-ht3 receptor", "5-HT3 receptor")


@pytest.mark.parametrize(
    ("text", "qualifiers"),
    [
        ("Zorin reduced pain in mice.", ("in mice",)),
        ("In older adults, zorin causes confusion.", ("In older adults",)),
        ("Zorin 10 mg reduced pain.", ("10 mg",)),
        ("Zorin causes nausea at high doses.", ("at high doses",)),
        ("Zorin reduced pain compared with placebo.", ("compared with placebo",)),
        ("Pain was lower with zorin than with morphine.", ("than with morphine",)),
        ("Zorin kills bacteria in vitro.", ("in vitro",)),
        ("Zorin damages cells that were just formed.", ("that were just formed",)),
        ("In stage III, the tumor invades the bladder.", ("In stage III",)),
    ],
)
def test_qualifiers_stay_with_the_evidence(text, qualifiers):
    assert [found.qualifiers for found in extract_text(text)] == [qualifiers]


def test_an_items_evidence_runs_from_the_lead_in_while_that_is_short():
    items = [f"- rash {'a' * (i % 5 + 1)}{'b' * (i // 5)} pain" for i in range(90)]
    (extraction,) = extract("\n".join(["Zorin causes:", "- fever", *items, "- cough"]))
    first, *_, last = extraction.propositions
    assert (first.sentence, last.sentence) == ("Zorin causes:\n- fever", "cough")
    assert max(len(found.sentence) for found in extraction.propositions) <= MAX_EVIDENCE


def test_a_lead_ins_own_facts_are_stated_once():
    found = extract_text("Zorin, an opioid, causes:\n- fever\n- cough")
    assert [(p.predicate, p.object) for p in found] == [("be", "opioid"), ("cause", "fever"), ("cause", "cough")]


def test_a_document_learns_nothing_from_its_neighbours():
    texts = ["Peritoneal dialysis (PD) is a therapy.", "PD causes cramps. ", "", "It reduces nausea.", "Zorin causes:"]
    texts.append("- fever")
    assert extract(*texts) == [extract(text)[0] for text in texts]
    assert extract(*texts)[1].propositions[0].subject == "pd"


def test_ready_triples_pass_through():
    ready = Extraction(((0, 3),), ())
    assert list(extractor().extract_many([Document("1", "test", "Zorin causes fever.", ready=ready)])) == [ready]


def test_an_overlong_name_yields_nothing():
    assert extract_text(f"Zorin causes {'x' * (MAX_NAME_LENGTH + 1)} pain.") == []


PIECES = (  # noqa: SIM905
    "zorin|Zorin|nausea|pain|drugs|It|this disease|causes|reduced|is|include|was lower with|than with placebo|not|no|"
    "and|or|but|of|by|in|such as|that|which|the|the following|a|risk of|Side effects of|helps|to|may|10 mg|(ZN)|,|.|:|"
    ":\n-|\n-|\n\n|-|no difference in|between|group|called|'s|\""
).split("|")


@settings(max_examples=400, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PIECES), min_size=3, max_size=30).map(" ".join))
def test_any_text_gives_sound_offsets_and_canonical_names(text):
    (extraction,) = extract(text)
    for found in extraction.propositions:
        assert (found.start, found.end) in extraction.sentences
        assert text[found.start : found.end] == found.sentence
        assert all(0 <= start <= end <= len(text) for start, end in found.spans)
        assert all(name and name == canonical_name(name) for name in (found.subject, found.object))


@given(st.sampled_from([*Stance, None]), st.sampled_from([*Stance, None]))
def test_only_two_affirmations_affirm(outer, inner):
    assert (combine(outer, inner) is Stance.AFFIRMED) == (outer is inner is Stance.AFFIRMED)


def test_the_words_overrule_a_parse_that_loses_the_doubt():
    words = ["Unclear", "whether", "zorin", "works"]
    tree = Tree(words, ["JJ", "IN", "NN", "VBZ"], ["dep", "dep", "nsubj", "ROOT"], [3] * 4, [(0, 0)] * 4)
    assert stance_of(tree, 3) is None


@pytest.mark.parametrize(
    ("sentence", "short", "long"),
    [
        ("We gave low level laser therapy (LLLT) daily.", "LLLT", "low level laser therapy"),
        ("It lowers the quality of life (QoL).", "QoL", "quality of life"),
        ("An electrocardiogram (ECG) was taken.", "ECGs", "electrocardiogram"),
        ("The drug was made in Basel (CH).", "CH", "CH"),
    ],
)
def test_abbreviations(sentence, short, long):
    abbreviations = Abbreviations()
    abbreviations.define(sentence)
    assert abbreviations.spell_out(short) == [long]


@pytest.mark.parametrize(
    ("heading", "topic"),
    [
        ("What is gout?", "gout"),
        ("Side effects of zorin", "zorin"),
        ("Liver Cancer Treatment (2020 edition)", "Liver Cancer"),
        ("Results", ""),
        ("Effects of zorin on sleep in older adults", ""),
    ],
)
def test_topics(heading, topic):
    assert topic_of(heading) == topic


def test_a_line_that_looks_like_a_heading_lapses():
    def causes(filler):
        text = "Dehydration\n\n" + "The clinic opens at nine. " * filler + "\n\nSymptoms include rash."
        return [p.subject for p in extract_text(text) if p.object == "rash"]

    assert (causes(2), causes(15)) == (["dehydration"], [])
