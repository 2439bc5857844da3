import gzip
import io
import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from entailstore.corpus import files
from entailstore.corpus import read as reader
from entailstore.corpus.files import find_files
from entailstore.errors import InputError


@pytest.fixture
def read(tmp_path):
    def read(name, content, **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return list(reader.read_documents(tmp_path / name, **options))

    return read


def pdf(*pages):
    """A PDF with these lines on each page."""
    objects = ["<</Type/Catalog/Pages 2 0 R>>", "", "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"]
    for lines in pages:
        stream = "BT /F 12 Tf 14 TL 50 700 Td " + " ".join(f"({line}) '" for line in lines) + " ET"
        objects.append(f"<</Length {len(stream)}>>stream\n{stream}\nendstream")
        page = "/Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>"
        objects.append(f"<<{page}/Contents {len(objects)} 0 R>>")
    kids = " ".join(f"{5 + 2 * i} 0 R" for i in range(len(pages)))
    objects[1] = f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"
    body = "".join(f"{number} 0 obj\n{content}\nendobj\n" for number, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF"


def test_find_files(tmp_path):
    for name in ["b.txt", "a.md.gz", "old.doc", "sub/c.pdf", ".git/d.txt", ".e.txt", "~$f.docx", "g.png"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    (tmp_path / "sub" / "loop").symlink_to(tmp_path)
    skipped = []
    found = find_files([tmp_path, tmp_path / "b.txt"], on_skip=skipped.append)
    assert [path.name for path in found] == ["a.md.gz", "b.txt", "old.doc", "c.pdf"]
    assert [path.name for path in skipped] == ["g.png"]


def test_nothing_to_find(tmp_path):
    with pytest.raises(InputError, match="no file or folder"):
        find_files([tmp_path / "gone"])
    with pytest.raises(InputError, match="no file to read"):
        find_files([tmp_path])


def test_markdown(read, tmp_path):
    (document,) = read("a.md", "# Tea\r\nIt calms.".encode("utf-8-sig"))
    assert (document.id, document.title, document.text) == ("a.md", "Tea", "# Tea\nIt calms.")
    assert document.source == str(tmp_path.resolve() / "a.md")


def test_a_long_text_comes_in_parts(read, monkeypatch):
    monkeypatch.setattr(reader, "PART_CHARACTERS", 100_000)
    text = "Tea calms nerves. " * 20_000
    parts = read("a.txt", text)
    assert [part.id for part in parts[:2]] == ["a.txt", "a.txt#2"]
    assert "".join(part.text for part in parts) == text and parts[0].text.endswith(".")
    assert parts[1].fields == {"offset": len(parts[0].text)}


def test_html(read):
    (document,) = read(
        "a.html",
        "<title>Café</title><nav>Home</nav><script>x()</script><h2>Uses</h2><p>Tea <b>calm</b>s\n nerves.<sup>3</sup> "
        "It covers 2 m<sup>2</sup>.<ul><li><p>sleep</p><ul><li>naps</ul></ul><table><tr><td>a<td>1</table>",
    )
    assert document.title == "Café"
    assert document.text == "## Uses\n\nTea calms nerves. It covers 2 m2.\n\n- sleep\n\n  - naps\n\n| a | 1 |"


def test_a_page_inside_a_layout_table(read):
    (document,) = read("a.html", "<table><tr><td>Menu<td><p>Tea calms nerves.<p>Rest heals.</table>")
    assert document.text == "Menu\n\nTea calms nerves.\n\nRest heals."


def test_pubmed(read):
    article = (
        "<PubmedArticle><MedlineCitation><PMID>{}</PMID><Article><Journal><JournalIssue><PubDate><Year>2020</Year>"
        "</PubDate></JournalIssue></Journal><ArticleTitle>Tea</ArticleTitle><Abstract><AbstractText Label='RESULTS'>"
        "Tea <i>calmed</i> mice.</AbstractText></Abstract></Article></MedlineCitation></PubmedArticle>"
    )
    content = f"<PubmedArticleSet>{''.join(map(article.format, range(3)))}</PubmedArticleSet>"
    documents = read("a.xml.gz", gzip.compress(content.encode()))
    assert [document.id for document in documents] == ["0", "1", "2"]
    assert (documents[2].text, documents[2].fields) == ("# Tea\n\n## RESULTS\n\nTea calmed mice.", {"year": 2020})


def test_jats(read):
    article = (
        "<article><front><article-meta><article-id pub-id-type='pmc'>7</article-id><title-group><article-title>Tea"
        "</article-title></title-group><abstract><p>It calms.</p></abstract></article-meta></front><body><sec><title>"
        "Results</title><p>Tea&nbsp;helps [<xref ref-type='bibr'>1</xref>, <xref ref-type='bibr'>2</xref>].</p>"
        "<table-wrap><p>9</p></table-wrap></sec></body><back><ref-list>Lee</ref-list></back></article>"
    )
    text = "# Tea\n\nIt calms.\n\n## Results\n\nTea helps."
    (alone,) = read("a.nxml", f'<!DOCTYPE article SYSTEM "absent.dtd">{article}')
    (in_set,) = read("a.xml", f'<!DOCTYPE set SYSTEM "absent.dtd"><pmc-articleset>{article}</pmc-articleset>')
    assert (alone.id, alone.text, in_set.id, in_set.text) == ("a.nxml", text, "PMC7", text)


def test_other_xml(read):
    records = "<all><row id='1'><text>Tea calms.</text></row><row><id>2</id><text>Rest heals.</text></row></all>"
    assert [(d.id, d.text) for d in read("a.xml", records)] == [("1", "Tea calms."), ("2", "Rest heals.")]
    (whole,) = read("a.xml", "<memo><code>7</code><para>Tea <em>often</em> calms.</para><para>So on.</para></memo>")
    assert whole.text == "Tea often calms.\n\nSo on."


def test_xml_reads_no_other_file(read, tmp_path):
    (tmp_path / "other.txt").write_text("private")
    declared = f'<!ENTITY x SYSTEM "{(tmp_path / "other.txt").as_uri()}"><!ENTITY t "Tea">'
    (document,) = read("a.xml", f"<!DOCTYPE a [{declared}]><a>&t; calms.&x;</a>")
    assert document.text == "Tea calms."


def test_pdf(read):
    pages = ["Tea Journal", "Green tea low-", "ers the pressure of", "1"], ["Tea Journal", "the blood.", "2"]
    (document,) = read("a.pdf", pdf(*pages))
    assert " ".join(document.text.split()) == "Green tea lowers the pressure of the blood."


def test_word(read):
    source = docx.Document()
    source.add_heading("Tea", 1)
    paragraph = source.add_paragraph("Tea does ")
    paragraph._p.append(parse_xml(f"<w:ins {nsdecls('w')}><w:r><w:t>not</w:t></w:r></w:ins>"))
    paragraph._p.append(parse_xml(f"<w:del {nsdecls('w')}><w:r><w:delText>indeed</w:delText></w:r></w:del>"))
    paragraph.add_run(" cure:")
    source.add_paragraph("colds", "List Bullet")
    source.add_table(1, 1).cell(0, 0).text = "Rest heals the body."
    source.save(content := io.BytesIO())
    (document,) = read("a.docx", content.getvalue())
    assert document.text == "# Tea\n\nTea does not cure:\n\n- colds\n\nRest heals the body."


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pdf", pdf([]), "scanned"),
        ("a.pdf", "no pdf", "whole copy"),
        ("a.docx", "no zip", "not a Word document"),
        ("a.xlsx", "no zip", "not a workbook"),
        ("a.xml", "<a>\n<b></a>", "line 2: not XML"),
        ("a.json", '[\n{"text": }]', "line 2: not JSON"),
        ("a.txt.gz", gzip.compress(b"Tea calms.", mtime=0)[:-9], "cut short"),
        ("a.txt", b"Tea\ncaf\xe9", "line 2: byte 0xE9"),
        ("a.doc", "old", ".doc files are not read"),
        ("a.csv", "", "is empty"),
    ],
)
def test_an_unreadable_file_is_named_with_its_cause(read, name, content, cause):
    errors = []
    assert read(name, content, on_error=errors.append) == []
    assert name in str(errors[0]) and cause in str(errors[0])


def test_the_size_limit_counts_unpacked_bytes(read, monkeypatch):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 10_000)
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", " " * 20_000)
    with pytest.raises(InputError, match="over 10,000 bytes"):
        read("a.docx", content.getvalue())
