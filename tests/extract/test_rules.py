"""Every line of sentences.txt, on the real model."""

from pathlib import Path

import pytest

from entailstore.extract.extractor import extract_text

LINES = Path(__file__).with_name("sentences.txt").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("line", [line for line in LINES if line and not line.startswith("#")])
def test_sentence(line):
    given, _, wanted = line.partition(" =>")
    title, _, text = given.replace("\\n", "\n").rpartition(" || ")
    found = {(p.subject, p.predicate, p.object, p.stance.value) for p in extract_text(text, title=title)}
    entries = [entry.strip() for entry in wanted.strip(" +").split(";") if entry]
    stated = {(*entry.split(", "), "affirmed")[:4] for entry in entries if not entry.startswith("~")}
    forbidden = {tuple(entry[2:].split(", ")) for entry in entries if entry.startswith("~")}

    assert not forbidden & {(s, o) for s, _, o, stance in found if stance in ("affirmed", "hedged")}
    if forbidden or wanted.startswith(" +"):
        assert stated <= found
    else:
        assert stated == found
