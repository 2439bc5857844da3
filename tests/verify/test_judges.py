import itertools
import random
from importlib.util import find_spec

import pytest

from entailstore.errors import AssetError, InputError
from entailstore.verify import judges
from entailstore.verify.judges import get_judge, verify
from entailstore.verify.verdict import MAX_TEXT_LENGTH

needs_torch = pytest.mark.skipif(not find_spec("torch"), reason="needs the nli extra")
each_judge = pytest.mark.parametrize("judge", ["light", pytest.param("nli", marks=needs_torch)])

CLAIM = "Ginger reduces nausea."
FILLER = "The clinic opens at nine. Nurses take notes on each visit. " * 60


@each_judge
@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("Nausea is reduced by ginger.", "entailment"),
        ("Ginger reduces severe nausea and pain.", "entailment"),
        ("Ginger does not reduce nausea.", "contradiction"),
        ("Ginger increases nausea.", "contradiction"),
        ("Ginger is grown in India.", "neutral"),
    ],
)
def test_the_three_labels(judge, text, label):
    verdict = verify(text, CLAIM, judge=judge)
    assert verdict.label == label
    assert verdict.judge.startswith(judge)
    assert 1 / 3 < verdict.probability <= 1


@each_judge
@pytest.mark.parametrize(
    "text",
    [
        "Ginger never reduces nausea.",
        "Ginger failed to reduce nausea.",
        "Ginger did not significantly reduce nausea.",
        "Neither ginger nor mint reduces nausea.",
        "Mint, but not ginger, reduces nausea.",
        "Ginger reduces pain but not nausea.",
        "There is no evidence that ginger reduces nausea.",
        "It is a myth that ginger reduces nausea.",
        "Nobody has shown that ginger reduces nausea.",
    ],
)
def test_a_negated_sentence_never_supports_its_claim(judge, text):
    assert verify(text, CLAIM, judge=judge).label != "entailment"


@each_judge
def test_the_end_of_a_long_text_is_read(judge):
    assert verify(FILLER + "Ginger reduces nausea in most patients.", CLAIM, judge=judge).label == "entailment"
    assert verify(FILLER + "Ginger does not reduce nausea.", CLAIM, judge=judge).label == "contradiction"


@pytest.mark.parametrize(
    ("text", "hypothesis", "label"),
    [
        (CLAIM, CLAIM, "entailment"),
        (CLAIM, "Ginger affects nausea.", "entailment"),
        (CLAIM, "Ginger may reduce nausea.", "entailment"),
        ("Ginger does not affect nausea.", "Ginger does not reduce nausea.", "entailment"),
        ("Cigarette smoking causes lung cancer.", "Smoking causes cancer.", "entailment"),
        ("Ginger reduces nausea in children and is cheap.", "Ginger reduces nausea in children.", "entailment"),
        ("Ann Lee, the mayor of Boston, may resign.", "Ann Lee is Boston's mayor.", "entailment"),
        ("The poodle that lives next door barked loudly.", "A dog barked.", "entailment"),
        ("Ginger does not affect nausea.", CLAIM, "contradiction"),
        ("Aspirin is not safe.", "Aspirin is safe.", "contradiction"),
        ("The dog barked loudly.", "The dog did not bark.", "contradiction"),
        ("A dog barked.", "A dog did not bark.", "neutral"),
        ("Ginger affects nausea.", CLAIM, "neutral"),
        ("Ginger may reduce nausea.", CLAIM, "neutral"),
        ("Does ginger reduce nausea?", CLAIM, "neutral"),
        ("If ginger reduces nausea, we will use it.", CLAIM, "neutral"),
        ("Ginger reduces pain, and mint reduces nausea.", CLAIM, "neutral"),
        ("Ginger does not reduce severe nausea.", CLAIM, "neutral"),
        ("Ginger reduces nausea. Ginger does not reduce nausea.", CLAIM, "neutral"),
        ("Ginger does not reduce nausea.", "Ginger does not affect nausea.", "neutral"),
        (CLAIM, "Nausea reduces ginger.", "neutral"),
        (CLAIM, "Ginger reduces nausea and pain.", "neutral"),
        (CLAIM, "Ginger reduces nausea by 50%.", "neutral"),
        (CLAIM, "Ginger always reduces nausea.", "neutral"),
        ("Ginger reduces nausea in adults but not in children.", "Ginger reduces nausea in children.", "neutral"),
        ("Morphine causes respiratory depression.", "Morphine causes depression.", "neutral"),
        ("Vitamin A prevents blindness.", "Vitamin D prevents blindness.", "neutral"),
        ("Three men died.", "Four men died.", "neutral"),
        ("Tom owns the second tallest building.", "Tom owns the tallest building.", "neutral"),
    ],
)
def test_the_light_judge_is_sure_or_neutral(text, hypothesis, label):
    assert verify(text, hypothesis, judge="light").label == label


@pytest.mark.parametrize(
    ("text", "hypothesis", "message"),
    [
        (" ", CLAIM, "has no words"),
        (CLAIM, None, "give a string"),
        ("a" * (MAX_TEXT_LENGTH + 1), CLAIM, "the limit is"),
    ],
    ids=["empty", "no string", "too long"],
)
def test_unusable_input_is_refused(text, hypothesis, message):
    with pytest.raises(InputError, match=message):
        verify(text, hypothesis)


def test_choosing_a_judge(monkeypatch):
    monkeypatch.delenv(judges.JUDGE_VARIABLE, raising=False)
    monkeypatch.setattr(judges, "has_nli", lambda: False)
    assert get_judge().name == "light"
    with pytest.raises(AssetError, match=r"\.\[nli\]"):
        get_judge("nli:some/model")
    monkeypatch.setenv(judges.JUDGE_VARIABLE, "heavy")
    with pytest.raises(InputError, match="no judge 'heavy'"):
        get_judge()


@needs_torch
def test_nli_is_the_default_with_its_extra(monkeypatch):
    monkeypatch.delenv(judges.JUDGE_VARIABLE, raising=False)
    assert get_judge().name == "nli:MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"


@needs_torch
def test_batching_keeps_the_order():
    pairs = [(FILLER[:300] + "Ginger never reduces nausea.", CLAIM), (CLAIM, CLAIM), ("Ginger is a root.", CLAIM)]
    assert [verdict.label for verdict in get_judge("nli").judge(pairs)] == ["contradiction", "entailment", "neutral"]
    assert get_judge("nli").judge([]) == []


@needs_torch
def test_a_folder_without_a_model_is_refused(tmp_path):
    with pytest.raises(AssetError, match="Can't load the NLI model"):
        get_judge(f"nli:{tmp_path}")


@needs_torch
def test_windows_cover_every_token_and_keep_sentences_whole():
    from entailstore.verify.nli import _pack

    rng = random.Random(0)
    for _ in range(200):
        stops = list(itertools.accumulate((rng.randint(1, 70) for _ in range(rng.randint(1, 9))), initial=0))
        windows = list(_pack(stops, 50))
        assert all(0 < last - first <= 50 for first, last in windows)
        assert {token for window in windows for token in range(*window)} == set(range(stops[-1]))
        for start, end in itertools.pairwise(stops):
            assert end - start > 50 or any(first <= start and end <= last for first, last in windows)
