import pytest

from entailstore.verify.anchors import jiang_conrath, number_anchors
from entailstore.verify.svm import read
from entailstore.verify.trees import MAX_PLACEHOLDERS, Tree


def reading(text, hypothesis):
    return read([(text, hypothesis)])[0]


@pytest.mark.parametrize(
    ("text", "hypothesis", "link"),
    [
        ("The farmers sold horses.", "A farmer sells a horse.", ("sells", "sold", "same word")),
        ("She met Mr. Schueller there.", "She met Mr. Shueller.", ("Shueller", "Schueller", "spelling")),
        ("The destruction was total.", "They destroyed it.", ("destroyed", "destruction", "derivation")),
        ("The old man snored.", "The old man slept.", ("slept", "snored", "verb entailment")),
        ("She bought a car.", "She bought an automobile.", ("automobile", "car", "Jiang-Conrath")),
    ],
)
def test_each_kind_of_anchor(text, hypothesis, link):
    found = {(a.hypothesis.text, a.text.text, a.reason): a.weight for a in reading(text, hypothesis).anchors}
    assert found[link] == 1


def test_jiang_conrath_falls_with_distance():
    assert 1 >= jiang_conrath("dog", "cat", "n") > jiang_conrath("dog", "justice", "n") > 0
    assert jiang_conrath("dog", "cat", "n") == jiang_conrath("cat", "dog", "n")
    assert jiang_conrath("dog", "zorbitol", "n") == 0


def test_placeholders_pass_up_heads_and_chunks_share_one():
    text, hypothesis = reading("All solid companies pay dividends in May.", "Solid companies pay dividends.").trees
    assert str(hypothesis) == ("(S:2 (NP:1 (JJ:1 solid) (NNS:1 company)) (VP:2 (VBP:2 pay) (NP:3 (NNS:3 dividend))))")
    assert "(NP:1 (DT all) (JJ:1 solid) (NNS:1 company))" in str(text)
    assert "(PP (IN in) (NP (NNP may)))" in str(text)


def test_a_tie_goes_to_the_word_with_the_same_neighbours():
    pair = reading("The cat chased a mouse, and the dog chased a ball.", "The dog chased a ball.")
    (verb,) = (anchor.text for anchor in pair.anchors if anchor.hypothesis.text == "chased")
    assert verb.child("nsubj").text == "dog"


def test_chunks_past_the_limit_get_no_placeholder():
    text = "We saw cats, dogs, cows, pigs, hens, owls, bats, rats, foxes and goats."
    numbers = number_anchors(reading(text, text).anchors)
    assert (max(numbers), numbers[-1]) == (MAX_PLACEHOLDERS, 0)


def test_a_tree_holds_every_word_in_order_and_survives_flattening():
    text, _ = reading("Doctors said that ginger has not been tested. It sells well!", "Ginger sells.").trees
    assert [node.word for node in text.nodes() if node.word] == [
        "doctor", "say", "that", "ginger", "have", "not", "be", "test", "it", "sell", "well",
    ]  # fmt: skip
    assert Tree.from_rows(text.to_rows()) == text
