import textwrap
import time
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from entailstore.extract.segment import blocks, sentences


def split(text):
    return [" ".join(text[start:end].split()) for block in blocks(text) for start, end in sentences(text, block)]


def layout(text):
    return [(block.kind, text[block.start : block.end], block.level) for block in blocks(text)]


@pytest.mark.parametrize(
    "parts",
    [
        ["Dr. Lee gave 2.5 mg, e.g. Zorin, vs. Placebo.", "It worked!", "Did it last?"],
        ["Lee et al. found E. coli in the U.S. Senate.", "See Fig. 3 and No. 5."],
        ["Carrots hold vitamin A.", "Limes do not."],
        ["It was sold in the U.S.", "The price fell."],
        ["Zorin helps.[1,2]", "Tea does not.3", "Rest may."],
        ['She said "it helps."', "He agreed."],
        ["ginger reduces nausea.", "p53 guards cells."],
        ["We waited . . . and waited."],
    ],
)
def test_sentence_ends(parts):
    assert split(" ".join(parts)) == parts


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_markdown_blocks(line_end):
    text = (
        "# Tea #\nIt calms.\n\nUses\n---\n- sleep\n  1. naps\n\n```\ncode is no text.\n```\n| a | b |\n> Quoted here."
    )
    assert layout(text.replace("\n", line_end)) == [
        ("heading", "Tea", 1),
        ("paragraph", "It calms.", 0),
        ("heading", "Uses", 2),
        ("item", "sleep", 0),
        ("item", "naps", 2),
        ("table", "| a | b |", 0),
        ("paragraph", "Quoted here.", 0),
    ]


def test_front_matter_is_left_out():
    assert split("---\ntitle: Tea cures all\n---\nTea calms.") == ["Tea calms."]


def test_unmarked_headings_and_lists():
    assert layout("Side Effects of Tea\nTea causes:\nthirst\nwaking\n\nAlice met Bob") == [
        ("heading", "Side Effects of Tea", 0),
        ("paragraph", "Tea causes:", 0),
        ("item", "thirst", 0),
        ("item", "waking", 0),
        ("paragraph", "Alice met Bob", 0),
    ]


def test_a_list_whose_lines_ran_together():
    assert split("- joint aches  - oily skin") == ["joint aches", "oily skin"]


@pytest.mark.parametrize("width", range(50, 100, 7))
def test_hard_wrapping_changes_no_sentence(width):
    text = (
        "Farmers near Lake Orta say that Zorin Forte never harms Italian bees kept above 900 metres. Researchers from "
        "Turin University doubt that Zorin Forte helps Alpine clover, which Swiss Brown cattle graze until October."
    )
    assert split(textwrap.fill(text, width)) == split(text)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*"\n\r\t .:-*#>|=•\xa0", "  - ", "Tea", "calms", "1.", "```", "[1]"])).map("".join))
def test_sentences_are_ordered_and_trimmed(text):
    spans = [span for block in blocks(text) for span in sentences(text, block)]
    assert all(text[start:end] == text[start:end].strip() != "" for start, end in spans)
    assert all(first[1] <= second[0] for first, second in pairwise(spans))


@pytest.mark.parametrize("unit", [".", " ", "a. ", "|", "> ", "-", "a\n", ". [1", "\ta", "- a  ", ".<p>"])
def test_time_is_linear(unit):
    start = time.process_time()
    split("- " + unit * 30_000 + "x")
    assert time.process_time() - start < 2
