import csv
import gzip
import io
import json

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from entailstore.corpus.read import read_documents
from entailstore.corpus.tables import read_rows
from entailstore.errors import InputError

CLEAN = 'id,text\n1,"Tea calms, they say."\n2,Café au lait warms.\n'
EXPECTED = [("1", "Tea calms, they say."), ("2", "Café au lait warms.")]
RECORDS = [{"id": int(name), "text": text} for name, text in EXPECTED]


@pytest.fixture
def read(tmp_path):
    def read(name, content, **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_documents(tmp_path / name, **options))

    return read


def pairs(documents):
    return [(document.id, document.text) for document in documents]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", CLEAN.encode("utf-8-sig")),
        ("a.csv", CLEAN.encode("utf-16")),
        ("a.CSV", CLEAN.replace("\n", "\r\n")),
        ("a.csv.gz", gzip.compress(CLEAN.encode(), mtime=0)),
        ("a.csv", "Tea report,\nExported, 2024\n\n" + CLEAN + ",\n\n"),
        ("a.csv", " ID ;Text\n1;Tea calms, they say.\n;\n2;Café au lait warms."),
        ("a.csv", "sep=|\nid|text\n1|Tea calms, they say.\n2|Café au lait warms."),
        ("a.tsv", "id\tfinding\n1\tTea calms, they say.\n2\tCafé au lait warms."),
        ("a.jsonl", "\n\n".join(map(json.dumps, RECORDS))),
        ("a.jsonl", json.dumps(RECORDS, indent=1)),
        ("a.json", json.dumps(RECORDS).encode("utf-16")),
        ("a.json", "\n".join(map(json.dumps, RECORDS))),
        ("a.json", json.dumps({"description": "All about hot drinks", "tags": ["x"], "hits": {"rows": RECORDS}})),
        ("a.json", json.dumps({name: {"text": text} for name, text in EXPECTED})),
    ],
)
def test_files_as_people_save_them(read, name, content):
    assert pairs(read(name, content)) == EXPECTED


def test_excel_sheets(read):
    book = openpyxl.Workbook()
    book.active.append(["total", 2])
    book.active.append(["mean", 1])
    sheet = book.create_sheet("Notes")
    for row in [[], [None, "Report"], [], [None, "id", "text"], *([None, *record.values()] for record in RECORDS)]:
        sheet.append(row)
    book.save(content := io.BytesIO())
    assert pairs(read("a.xlsx", content.getvalue())) == EXPECTED


def test_other_fields_are_kept(read):
    (document,) = read("a.json", '{"text": "Tea calms us.", "title": "Tea", "url": "u", "meta": {"year": 2020}}')
    assert (document.title, document.url, document.fields) == ("Tea", "u", {"meta.year": 2020})


def test_an_unclear_text_column_must_be_named(read):
    content = "key,pro,con\nk,Tea calms the nerves.,Tea stains the teeth.\n"
    with pytest.raises(InputError, match="--text-column one of 'key', 'pro', 'con'"):
        read("a.csv", content)
    assert pairs(read("a.csv", content, text_column="CON", id_column="key")) == [("k", "Tea stains the teeth.")]
    with pytest.raises(InputError, match="no column 'nr'"):
        read("a.csv", content, text_column="con", id_column="nr")


def test_a_table_with_no_header_loses_no_row_silently(read):
    with pytest.raises(InputError, match="no header"):
        read("a.csv", "1,Tea calms the nerves.\n2,Rest heals the body.\n")


def test_one_column_needs_no_quotes(read):
    texts = ["Tea calms, they say.", "Rest heals, too; it is free."]
    assert [document.text for document in read("a.csv", "\n".join(["text", *texts]))] == texts


def test_a_stray_quote_swallows_no_row(read):
    assert pairs(read("a.tsv", 'id\ttext\n1\t"Tea calms.\n2\t"Rest" heals.\n3\tGo.\n')) == [
        ("1", '"Tea calms.'),
        ("2", '"Rest" heals.'),
        ("3", "Go."),
    ]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.jsonl", '{"text": "A."}\n\n{"text": \n{"text": "B."}', "not JSON"),
        ("a.jsonl", '{"text": "A."}\n\n17\n{"text": "B."}', "no record"),
        ("a.jsonl", '{"text": "A."}\n\n{"txt": "C."}\n{"text": "B."}', "no 'text'"),
        ("a.csv", b"id,text\n1,A.\n2,Caf\xe9\n3,B.", "--encoding"),
        ("a.csv", "id,text\n1,A.\n2,Tea, not coffee\n3,B.", "3 cells"),
    ],
)
def test_a_broken_line_is_named_and_the_rest_load(read, name, content, cause):
    errors = []
    assert [document.text for document in read(name, content, on_error=errors.append)] == ["A.", "B."]
    assert len(errors) == 1 and f"{name}, line 3" in str(errors[0]) and cause in str(errors[0])


def test_a_named_encoding(read):
    assert pairs(read("a.csv", CLEAN.encode("cp1252"), encoding="windows-1252")) == EXPECTED


def test_made_up_ids_do_not_shift(read):
    assert pairs(read("a.csv", "text\nB.\n")) == pairs(read("a.csv", "text\nA.\nB.\n"))[1:]


def test_a_repeated_id_loses_no_text(read):
    first, second = read("a.csv", "id,text\n1,A.\n1,B.\n1,A.\n1,B.\n")
    assert (first.id, first.text, second.id[:2], second.text) == ("1", "A.", "1#", "B.")


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.text('ab ,;\t|"\n').map("x{}".format), min_size=1, max_size=5), st.sampled_from(",;\t|"))
def test_cells_survive_any_delimiter(tmp_path_factory, cells, delimiter):
    path = tmp_path_factory.getbasetemp() / "cells.csv"
    with path.open("w", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows([("id", "text"), *enumerate(cells)])
    assert [row.values["text"] for row in read_rows(path, expected=["text"])] == cells


def test_ready_made_triples(read):
    errors = []
    first, second = read(
        "a.csv",
        "document,subject,predicate,object,stance,sentence\n"
        "z,Headaches,are caused by,bright lights,,Headaches are caused by bright lights.\n"
        "a,tea,does not cure,colds,,\n"
        "z,rest,eases,pain,Null result,\n"
        "a,tea,may calm,nerves,,\n"
        "a,tea,cures,flu,surely,\n",
        on_error=errors.append,
    )
    found = [(d.id, p.subject, p.predicate, p.object, p.stance) for d in (first, second) for p in d.ready.propositions]
    assert found == [
        ("z", "bright light", "cause", "headache", "affirmed"),
        ("z", "rest", "ease", "pain", "null_result"),
        ("a", "tea", "cure", "cold", "negated"),
        ("a", "tea", "calm", "nerve", "hedged"),
    ]
    assert all(first.text[p.start : p.end] == p.sentence for p in first.ready.propositions)
    assert first.text[slice(*first.ready.propositions[0].spans[0])] == "bright lights"
    assert "line 6: 'surely' is no stance" in str(errors[0])
