import csv
import json

import pytest
from typer.testing import CliRunner

from entailstore.cli.verify import app
from entailstore.errors import InputError
from entailstore.verify.verdict import Label, Verdict

TEXTS = {
    "a": "Ginger is a root. Ginger reduces nausea. Zorin causes rash.",
    "b": "Ginger does not reduce nausea. Zorin causes severe rash in children.",
    "c": "Zorin causes rash. Mint may reduce pain. Velox does not prevent fever.",
    "d": "The old bridge collapsed in 1907. Talin lowers 5-HT3 activity.",
}


@pytest.fixture(scope="module")
def loaded(wipe, tmp_path_factory):
    path = tmp_path_factory.mktemp("claims") / "corpus.jsonl"
    path.write_text("".join(json.dumps({"id": name, "text": text}) + "\n" for name, text in TEXTS.items()))
    store = wipe()
    store.load([path])
    return store


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


@pytest.mark.parametrize(
    ("claim", "verdict", "supporting", "contradicting"),
    [
        ("Ginger reduces nausea.", "mixed", 1, 1),
        ("Ginger affects nausea.", "supported", 1, 0),
        ("Zorin causes rash.", "supported", 2, 0),
        ("Zorin causes rash in children.", "supported", 1, 0),
        ("Zorin does not cause rash.", "contradicted", 0, 2),
        ("Velox prevents fever.", "contradicted", 0, 1),
        ("Velox does not prevent fever.", "supported", 1, 0),
        ("The bridge collapsed.", "supported", 1, 0),
        ("Talin lowers 5-HT3 activity.", "supported", 1, 0),
        ("Mint reduces pain.", "not found", 0, 0),
        ("Bananas cure gout.", "not found", 0, 0),
        ('Salt AND (pepper) "cure~ [/b] HIV/AIDS* \\ OR', "not found", 0, 0),
        ("It is.", "not found", 0, 0),
    ],
)
def test_a_claim_against_the_store(loaded, claim, verdict, supporting, contradicting):
    check = loaded.verify(claim, judge="light")
    assert (check.verdict, len(check.supporting), len(check.contradicting)) == (verdict, supporting, contradicting)
    for found in (*check.supporting, *check.contradicting, *check.related):
        assert TEXTS[found.document][found.start : found.end] == found.sentence


def test_a_hedged_sentence_is_shown_but_not_counted(loaded):
    assert [found.sentence for found in loaded.verify("Mint reduces pain.", judge="light").related] == [
        "Mint may reduce pain."
    ]


def test_a_cut_is_reported(loaded):
    check = loaded.verify("Zorin causes rash.", judge="light", candidates=1)
    assert check.judged == 1
    assert "Only the 1 best" in check.notes[0]


def test_a_sentence_on_another_topic_never_counts_against(loaded):
    class Contrarian:
        name = "contrarian"

        def judge(self, pairs):
            return [Verdict(Label.CONTRADICTION, 0.99, self.name) for _ in pairs]

    check = loaded.verify("Bananas reduce nausea.", judge=Contrarian())
    assert (check.verdict, check.judge) == ("not found", "contrarian")
    assert check.judged > 0


def test_a_question_is_sent_to_ask(loaded):
    with pytest.raises(InputError, match="entailstore ask"):
        loaded.verify("Does ginger reduce nausea?")


def test_the_command_in_each_format(loaded, tmp_path):
    common = ("--judge", "light", "--home", loaded.home)
    shown = run("verify", "Ginger reduces nausea.", *common)
    assert shown.startswith("mixed: Ginger reduces nausea.\n  judge light")
    assert "Ginger does not reduce nausea. [b, 0-30]" in shown
    explained = json.loads(run("verify", "Ginger reduces nausea.", "--explain", "--format", "json", *common))
    assert explained["supporting"][0]["anchors"][0]["text"] == "Ginger"

    (tmp_path / "claims.txt").write_text("Velox prevents fever.\nBananas cure gout.\n")
    rows = json.loads(run("verify", "--file", tmp_path / "claims.txt", "--format", "json", *common))
    assert [row["verdict"] for row in rows] == ["contradicted", "not found"]
    lines = csv.DictReader(run("verify", tmp_path / "claims.txt", "--format", "csv", *common).splitlines())
    assert [(line["side"], line["document"]) for line in lines] == [("contradicting", "c"), ("", "")]


def test_one_pair_needs_no_store(tmp_path):
    pair = ("verify", "--text", "Nausea is reduced by ginger.", "Ginger reduces nausea.", "--judge", "light")
    row = json.loads(run(*pair, "--format", "json", "--home", tmp_path / "home"))
    assert (row["label"], row["judge"]) == ("entailment", "light")
    assert not (tmp_path / "home").exists()
    assert run(*pair, "--explain").count("(NP:3 (NN:3 nausea))") == 2


def test_train_then_test(voice_pairs, tmp_path):
    pairs, model = tmp_path / "pairs.jsonl", tmp_path / "model.json"
    rows = ({"text": pair.text, "hypothesis": pair.hypothesis, "label": pair.entails} for pair in voice_pairs)
    pairs.write_text("\n".join(map(json.dumps, rows)))
    run("rte", "train", pairs, "--kernel", "cross-pair", "--output", model)
    scores = json.loads(run("rte", "test", pairs, "--judge", model, "--format", "json"))
    assert (scores["judge"], scores["pairs"], scores["accuracy"]) == ("kernel:cross-pair", 20, 1)
    assert len(json.loads(run("rte", "test", pairs, "--judge", model, "--each", "--format", "json"))) == 20
    with pytest.raises(InputError, match="Can't write the model"):
        run("rte", "train", pairs, "--output", pairs)


def test_corrections_bind_the_light_judge(loaded):
    def verdicts():
        claims = (
            "Ginger affects nausea.",
            "The bridge collapsed.",
            "Talin lowers 5-HT3 activity.",
            "Velox causes rash.",
        )
        return [loaded.verify(claim, judge="light").verdict for claim in claims]

    assert verdicts() == ["supported", "supported", "supported", "not found"]
    made = [
        loaded.curate.reject("X reduce nausea", "X affect nausea"),
        loaded.curate.reject_proposition("talin", "lower", "5-HT3 activity"),
        loaded.curate.merge("velox", "zorin"),
    ]
    try:
        assert verdicts() == ["not found", "supported", "not found", "supported"]
    finally:
        loaded.curate.undo(*(decision.id for decision in made))
