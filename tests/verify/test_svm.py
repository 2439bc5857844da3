import json

import pytest

from entailstore.errors import InputError
from entailstore.verify.evaluation import evaluate
from entailstore.verify.judges import verify
from entailstore.verify.pairs import LabelledPair
from entailstore.verify.svm import MAX_TEXT_LENGTH, MAX_TRAINING_PAIRS, KernelModel
from entailstore.verify.verdict import Kernel

UNSEEN = [
    LabelledPair("The queen was greeted by the sailor.", "The sailor greeted the queen.", True),
    LabelledPair("The queen was greeted by the sailor.", "The queen greeted the sailor.", False),
]


@pytest.fixture(scope="module")
def saved(voice_pairs, tmp_path_factory):
    path = tmp_path_factory.mktemp("models") / "voice.json"
    KernelModel.train(voice_pairs, kernel="cross-pair").save(path)
    return path


@pytest.mark.parametrize(("kernel", "accuracy"), [("lexical", 0.5), ("tree", 0.5), ("cross-pair", 1), ("learned", 1)])
def test_only_placeholders_carry_a_rule_to_new_words(voice_pairs, kernel, accuracy):
    assert evaluate(KernelModel.train(voice_pairs, kernel=kernel), UNSEEN).accuracy == accuracy


@pytest.mark.parametrize("kernel", Kernel)
def test_a_saved_model_gives_the_same_verdicts(voice_pairs, kernel, tmp_path):
    model = KernelModel.train(voice_pairs, kernel=kernel)
    model.save(tmp_path / "model.json")
    assert evaluate(KernelModel.load(tmp_path / "model.json"), UNSEEN) == evaluate(model, UNSEEN)


def test_a_model_file_is_a_judge(saved):
    verdict = verify(UNSEEN[0].text, UNSEEN[0].hypothesis, judge=saved)
    assert (verdict.label, verdict.judge) == ("entailment", "kernel:cross-pair")
    assert 0.5 < verdict.probability <= 1


@pytest.mark.parametrize(
    "text",
    [
        "The queen was not greeted by the sailor.",
        "The queen was never greeted by the sailor.",
        "It is false that the queen was greeted by the sailor.",
        "No queen was greeted by the sailor.",
    ],
)
def test_a_negated_text_never_supports_its_claim(saved, text):
    assert verify(text, UNSEEN[0].hypothesis, judge=saved).label == "neutral"


def test_long_text_is_judged_whole_or_refused(saved):
    assert 0.5 <= verify("a dog " * 800, "a dog " * 100, judge=saved).probability <= 1
    with pytest.raises(InputError, match="tree kernels take"):
        verify("x" * (MAX_TEXT_LENGTH + 1), "The dog barked.", judge=saved)


@pytest.mark.parametrize(
    "damage", [{"format": 99}, {"weights": [1.0]}, {"trees": [[[["N", 0, "a", 9]]] * 2]}, {"idf": 3}]
)
def test_a_damaged_model_is_refused(saved, tmp_path, damage):
    (tmp_path / "bad.json").write_text(json.dumps(json.loads(saved.read_text()) | damage))
    with pytest.raises(InputError, match="rte train"):
        KernelModel.load(tmp_path / "bad.json")


def test_unusable_training_sets_are_refused():
    with pytest.raises(InputError, match="both kinds"):
        KernelModel.train(UNSEEN[:1] * 5)
    with pytest.raises(InputError, match="over the limit"):
        KernelModel.train(UNSEEN * MAX_TRAINING_PAIRS)
    with pytest.raises(InputError, match="cross-pair"):
        KernelModel.train(UNSEEN, kernel="rbf")
