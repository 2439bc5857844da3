import pytest

from entailstore.errors import InputError
from entailstore.verify.pairs import LabelledPair, read_claims, read_pairs

FILES = {
    "one.xml": """<?xml version="1.0"?><!DOCTYPE entailment-corpus SYSTEM "absent.dtd"><entailment-corpus>
        <pair id="7" value="TRUE"><t>Tom &amp; Ann
          sang.</t><h>Ann sang.</h></pair><pair id="8" value="FALSE"><t>Tom sang.</t><h>Ann sang.</h></pair>
        </entailment-corpus>""",
    "two.xml": """<c><pair id="7" entailment="YES"><t>Tom &amp; Ann sang.</t><h>Ann sang.</h></pair>
        <pair id="8" entailment="NO"><t>Tom sang.</t><h>Ann sang.</h></pair></c>""",
    "pairs.csv": "id,Premise,Hypothesis,Label\n"
    "7,Tom & Ann sang.,Ann sang.,entailment\n8,Tom sang.,Ann sang.,not_entailment",
    "pairs.jsonl": """{"id": 7, "text": "Tom & Ann sang.", "hypothesis": "Ann sang.", "label": true}
        {"id": 8, "t": "Tom sang.", "h": "Ann sang.", "label": 0}""",
}


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_pairs(tmp_path, name):
    (tmp_path / name).write_text(FILES[name])
    assert read_pairs(tmp_path / name) == [
        LabelledPair("Tom & Ann sang.", "Ann sang.", True, "7"),
        LabelledPair("Tom sang.", "Ann sang.", False, "8"),
    ]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.xml", "<c><pair>", "not XML"),
        ("a.xml", "<c/>", "has no pairs"),
        ("a.xml", "<c>\n<pair value='TRUE'><t>Tom sang.</t></pair></c>", "line 2 has no hypothesis"),
        ("a.csv", "text,hypothesis,label\nTom sang.,Ann sang.,2", "line 2: can't read the label '2'"),
        ("a.csv", "text,hypothesis,label\nTom sang.,...,1", "line 2: The claim '...' has no words"),
    ],
)
def test_a_fault_is_named_with_its_place(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=message):
        read_pairs(tmp_path / name)


@pytest.mark.parametrize("read", [read_pairs, read_claims])
def test_a_missing_file(tmp_path, read):
    with pytest.raises(InputError, match="Check the path"):
        read(tmp_path / "absent.xml")


def test_claims_come_from_lines_or_a_column(tmp_path):
    (tmp_path / "claims.txt").write_text("Tom sang, twice.\n\n Ann sang. \n")
    (tmp_path / "claims.csv").write_text('id,claim\n1,"Tom sang, twice."\n2,Ann sang.\n')
    assert (
        read_claims(tmp_path / "claims.txt")
        == read_claims(tmp_path / "claims.csv")
        == ["Tom sang, twice.", "Ann sang."]
    )
