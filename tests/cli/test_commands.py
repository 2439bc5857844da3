"""The command line, run as a user runs it."""

import csv
import io
import json
import os
import subprocess
import sys

import pytest

from entailstore.answers import DEFAULT_LIMIT


@pytest.fixture(scope="module")
def loaded(wipe, cli, tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")
    (folder / "notes.md").write_text("# Notes\n\nGinger reduces nausea. Salt does not affect nausea.\n")
    rows = [["=SUM(A1)", "cause", "[/b]", "\x1b[2J=SUM(A1) causes [/b]."]]
    rows += [[f"drug{chr(97 + n // 6)}{chr(97 + n % 6)}", "reduce", "pain", ""] for n in range(DEFAULT_LIMIT + 5)]
    with (folder / "triples.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["subject", "predicate", "object", "sentence"], *rows])
    wipe()
    assert "added" in cli("load", folder).stdout
    return folder


def test_ask_in_each_format(loaded, cli):
    first = json.loads(cli("ask", "what affects nausea?", "--format", "json").stdout)[0]
    expected = {"answer": "ginger", "predicate": "reduce", "stance": "affirmed", "inferred": True, "narrower": False}
    assert expected.items() <= first.items()
    assert {"document", "sentence", "start", "end", "qualifiers"} <= first["evidence"][0].keys()
    table = cli("ask", "what", "affects", "nausea").stdout
    assert '"Ginger reduces nausea." [notes.md]' in table
    assert "against, stated: salt [not] affect nausea" in table


def test_no_answer_is_an_empty_list(loaded, cli):
    result = cli("ask", "what affects nausia?", "--format", "json")
    assert (json.loads(result.stdout), "Did you mean: nausea" in result.stderr) == ([], True)


def test_a_cut_list_says_so(loaded, cli):
    result = cli("ask", "what reduces pain?", "--format", "json")
    assert len(json.loads(result.stdout)) == DEFAULT_LIMIT
    assert f"{DEFAULT_LIMIT} of {DEFAULT_LIMIT + 5}" in result.stderr


def test_text_stays_text(loaded, cli):
    table = cli("ask", "what causes [/b]?").stdout
    assert "causes [/b]." in table
    assert "\x1b" not in table
    (row,) = csv.DictReader(io.StringIO(cli("ask", "what causes [/b]?", "--format", "csv").stdout))
    assert row["answer"].startswith("'=")


def test_queries_by_name_and_in_print(loaded, cli):
    rows = json.loads(cli("query", "inferred", "-p", "focus=nausea", "-p", "predicate=affect", "-f", "json").stdout)
    assert [row["answer"] for row in rows] == ["ginger"]
    assert cli("query", "inferred", "--print", "-p", "focus=pain").stdout.startswith(':param {focus: "pain", ')
    assert "synonyms" in cli("query").stdout


def test_tree_explain_foci_and_status(loaded, cli):
    assert "X reduce nausea" in cli("tree", "nausea").stdout
    assert "entails 'X affect nausea'" in cli("explain", "ginger affects nausea").stdout
    assert json.loads(cli("foci", "--format", "json").stdout)[0]["focus"] == "pain"
    assert json.loads(cli("status", "--format", "json").stdout)["propositions"] == DEFAULT_LIMIT + 8
    assert "bolt://127.0.0.1" in cli("db", "status").stdout


def test_extract_needs_no_database(loaded, cli, tmp_path):
    result = cli("extract", loaded / "notes.md", "--format", "json", ENTAILSTORE_HOME=str(tmp_path / "none"))
    assert [row["stance"] for row in json.loads(result.stdout)] == ["affirmed", "negated"]
    assert not (tmp_path / "none").exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["load", "no-such-folder"], "no-such-folder"),
        (["remove", "no-such-id"], "no-such-id"),
        (["query", "CREATE (n)"], "read-only"),
        (["curate", "export", "no-such-folder/out.jsonl"], "No such file"),
        (["db", "restore", __file__], "--yes"),
    ],
)
def test_bad_input_gets_one_message(loaded, cli, arguments, cause):
    (line,) = cli(*arguments, code=1).stderr.splitlines()
    assert cause in line


def test_commands_that_only_query_never_import_spacy(loaded, cli):
    for question in ("what affects nausea?", "what lessens nausea?"):
        imported = cli("ask", question, PYTHONPROFILEIMPORTTIME="1").stderr
        assert "| neo4j" in imported.replace("  ", "").replace("|neo4j", "| neo4j")
        assert "spacy" not in imported
    assert "neo4j" not in cli("--help", PYTHONPROFILEIMPORTTIME="1").stderr


@pytest.mark.skipif(sys.platform != "linux", reason="only here does a variable move the user's data directory")
def test_the_demo_has_a_store_of_its_own(loaded, cli, shared_store, tmp_path):
    before = shared_store.status()
    try:
        shown = cli("demo", XDG_DATA_HOME=str(tmp_path)).stdout
    finally:
        stop = [sys.executable, "-m", "entailstore", "db", "stop", "--home", tmp_path / "entailstore" / "demo"]
        assert subprocess.run(stop, env=os.environ, capture_output=True, text=True).stdout == "Stopped.\n"
    assert "mulch reduce erosion" in shown
    assert "─ X affect erosion" in shown
    assert shared_store.status() == before
