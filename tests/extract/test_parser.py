import random
import re

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from entailstore.assets.spacy_model import fetch_spacy_model
from entailstore.errors import InputError
from entailstore.extract.engine import pipeline
from entailstore.extract.parser import Parser

SENTENCES = [
    "Ginger, which grows in India, doesn't reduce nausea (p < 0.05) in 5-HT3-deficient mice.",
    "A hearing is scheduled on the issue tomorrow, and we can't say what it's about.",
    "What did the U.S. committee that met on Tuesday talk about?",
    "More farmers kept bees last year than kept goats; neither paid well.",
    "Rest",
]


@pytest.fixture(scope="module")
def parser():
    return Parser()


@pytest.fixture(scope="module")
def shuffled():
    """Sentences with words out of place, which take the parser down its rare paths."""
    chance = random.Random(0)
    words = " ".join(SENTENCES).replace("?", "").replace(". ", " ").split()
    return SENTENCES + [" ".join(chance.choices(words, k=chance.randint(1, 40))) for _ in range(150)]


def parses(parser, texts):
    return [[sentence.parse for sentence in sentences] for sentences in parser.parse_many(texts)]


def test_parses_are_those_of_plain_spacy(parser, shuffled):
    plain = Parser(str(fetch_spacy_model()))
    assert parses(parser, shuffled) == parses(plain, shuffled)
    words = [text.split() for text in shuffled[:20]]
    assert parser.reparse(words) == plain.reparse(words)


def test_a_parse_depends_on_no_neighbour_and_no_memory(parser, shuffled, monkeypatch):
    together = parses(parser, shuffled)
    assert [parses(parser, [text])[0] for text in shuffled] == together
    monkeypatch.setattr(pipeline, "MAX_WORDS", 0)
    assert parses(parser, shuffled[::-1]) == together[::-1]


def test_each_parse_is_one_tree(parser, shuffled):
    for parse in (parse for document in parses(parser, shuffled) for parse in document):
        assert [i for i, head in enumerate(parse.heads) if head == i] == [parse.deps.index("ROOT")]


def test_markup_is_hidden_and_offsets_hold(parser):
    text = "# Tea\r\n\r\nGreen  **tea**\r\nlowers [blood](https://example.org) pres\xadsure [12]."
    _, sentence = parser.parse(text)
    assert sentence.parse.words == ["Green", "tea", "lowers", "blood", "pressure", "."]
    assert [text[a:b] for a, b in sentence.spans] == ["Green", "tea", "lowers", "blood", "pres\xadsure", "."]
    assert sentence.parse == next(parser.parse("Green tea lowers blood pressure.")).parse


def test_hide():
    (sentence,) = Parser(hide=re.compile(r"\(.*?\)")).parse("Tea (n = 4) calms.")
    assert sentence.spans == [(0, 3), (12, 17), (17, 18)]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text() | st.lists(st.sampled_from([*" \n.*_\0\x1c\x85\ud83d", "Tea", "can't", "[1]"])).map("".join))
def test_offsets_index_any_text(parser, text):
    for sentence in parser.parse(text):
        assert text[sentence.start : sentence.end] == sentence.text
        for word, (start, end) in zip(sentence.parse.words, sentence.spans, strict=True):
            assert (text[start], text[end - 1]) == (word[0], word[-1])


def test_every_text_has_its_turn(parser):
    assert [len(found) for found in parses(parser, ["", "Tea calms. So does rest.", " \n", "Go."])] == [0, 2, 0, 1]


def test_an_endless_word_is_kept_but_not_parsed(parser):
    *endless, last = parser.parse("x" * 20_000 + ". Tea calms nerves.")
    assert "".join(sentence.text for sentence in endless) == "x" * 20_000 + "."
    assert not any(sentence.parse.words for sentence in endless)
    assert (last.start, last.parse.words) == (20_002, ["Tea", "calms", "nerves", "."])


def test_a_huge_line_is_parsed_a_batch_at_a_time(parser, monkeypatch):
    batches = []
    parse = pipeline.CompiledPipeline.parse
    monkeypatch.setattr(pipeline.CompiledPipeline, "parse", lambda *given: batches.append(given[1]) or parse(*given))
    assert next(parser.parse("Tea calms nerves. " * 300_000)).text == "Tea calms nerves."
    assert sum(map(len, batches)) < 5_000


def test_unusable_pipelines_are_refused(tmp_path):
    with pytest.raises(InputError, match="Can't load the spaCy pipeline 'en_missing'"):
        Parser("en_missing")
    spacy.blank("en").to_disk(tmp_path)
    with pytest.raises(InputError, match="a tagger and a parser"):
        Parser(str(tmp_path))
