"""The manual's commands, queries and programs run, and its links lead somewhere."""

import re
import runpy
import shlex
import shutil
from pathlib import Path

import pytest
from typer.main import get_command
from typer.testing import CliRunner

from entailstore.cli.app import app

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
ON_THE_SAMPLE = ["tutorial", "asking", "cypher", "admin"]


def blocks(page):
    return re.findall(r"^```(\w+)\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


def commands(block):
    lines = re.findall(r"^(?:\$ )?entailstore (.*)", block.replace("\\\n", " "), re.MULTILINE)
    return [shlex.split(line, comments=True) for line in lines]


@pytest.mark.parametrize("name", ON_THE_SAMPLE)
def test_examples_run_on_the_sample(name, store, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ENTAILSTORE_HOME", str(store.home))
    sample = shutil.copytree(ROOT / "entailstore" / "sample", tmp_path / "entailstore" / "sample")
    if name != "tutorial":
        store.load(sample)
    for language, block in blocks(ROOT / "docs" / f"{name}.md"):
        if language == "cypher":
            assert store.query(block), block
        elif language == "python":
            exec(block, {})
        elif language == "console":
            for arguments in commands(block):
                result = CliRunner().invoke(app, arguments, catch_exceptions=False)
                assert result.exit_code == 0, arguments
                assert result.stdout.strip() not in ("", "[]"), arguments


def test_the_guides_questions_have_their_answers(store):
    store.load(ROOT / "entailstore" / "sample")
    rows = re.findall(
        r"^\| [^`|]+ \| `(.+)` \| (.+) \|$", (ROOT / "docs" / "asking.md").read_text("utf-8"), re.MULTILINE
    )
    assert len(rows) > 5
    for question, expected in rows:
        assert expected in [answer.answer for answer in store.ask(question)], question


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_options_and_links_exist(page):
    for arguments in (each for _, block in blocks(page) for each in commands(block)):
        command = get_command(app)
        while hasattr(command, "commands") and not arguments[0].startswith("-"):
            command = command.commands[arguments.pop(0)]
        known = {name for option in command.params for name in (*option.opts, *option.secondary_opts)} | {"--help"}
        assert {word for word in arguments if word.startswith("--")} <= known
    for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / link).exists(), link


def test_the_command_reference_is_current():
    reference = runpy.run_path(str(ROOT / "docs" / "make_cli.py"))["reference"]()
    assert (ROOT / "docs" / "cli.md").read_text(encoding="utf-8") == reference, "run: python docs/make_cli.py"
