"""Documents from PubMed, JATS and other XML, streamed. No DTD, other file or address is ever fetched."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from lxml import etree
from lxml.etree import _Element

from entailstore.corpus.files import open_bytes
from entailstore.corpus.layout import Markup, heading, joined, tag_of
from entailstore.corpus.records import ID_NAMES, LIKELY_TEXT_NAMES, TEXT_NAMES, TITLE_NAMES, URL_NAMES, prose_columns
from entailstore.corpus.rows import Row
from entailstore.errors import InputError
from entailstore.model import Document

JATS = Markup.of(
    skipped="table-wrap table disp-formula inline-formula math tex-math ref-list fn fn-group label object-id "
    "supplementary-material graphic media code permissions",
    blocks="p sec list abstract fig caption boxed-text def-item term disp-quote statement",
)
ANY_XML = Markup.of(skipped="script style", blocks=None)
_INLINE = Markup.of(skipped="math", blocks="")
MAX_RECORD_BYTES = 100_000_000

_PUBMED_RECORDS = ("pubmedarticle", "pubmedbookarticle")
_ARTICLES = ("article", *_PUBMED_RECORDS)
_OWN_TITLES = (*TITLE_NAMES, "focus")


def read_xml(path: Path, text_column: str | None, id_column: str | None) -> Iterator[Document]:
    """A document for each article or record; what stands outside any makes one more, named as the file is."""
    found, record_start = False, 0

    def limited(events: Iterator[tuple[str, _Element]]) -> Iterator[tuple[str, _Element]]:
        for count, event in enumerate(events):
            if count % 1000 == 0 and file.tell() - record_start > MAX_RECORD_BYTES:
                raise InputError(
                    f"{path}: no record ends within {MAX_RECORD_BYTES:,} bytes. "
                    "Name the element that holds each record's text with --text-column."
                )
            yield event

    with open_bytes(path) as file:
        events = etree.iterparse(file, ("start", "end"), resolve_entities=False, load_dtd=False, no_network=True)
        try:
            for document in _documents(limited(events), path, text_column, id_column):
                found, record_start = found or bool(document.text), file.tell()
                yield document
        except etree.XMLSyntaxError as error:
            raise InputError(f"{path}, line {error.lineno}: not XML ({error.msg}). Mend it there.") from error
    if text_column and not found:
        raise InputError(f"{path}: no record has an element {text_column!r} with text. Check --text-column.")


def _documents(
    events: Iterator[tuple[str, _Element]], path: Path, text_column: str | None, id_column: str | None
) -> Iterator[Document]:
    root = next(events)[1]
    article = root if tag_of(root) in _ARTICLES else None
    for event, element in events:
        if article is not None and element is not article:
            continue
        tag = tag_of(element)
        article = element if event == "start" and tag in _ARTICLES else None
        if event == "start" or not len(element):
            continue
        if tag in _PUBMED_RECORDS:
            yield _pubmed(element, path)
        elif tag == "article" and element.find("{*}front") is not None:
            yield replace(_jats(element, path), id=path.name) if element is root else _jats(element, path)
        elif record := _record(element, path, text_column, id_column):
            yield record
        else:
            continue
        if (parent := element.getparent()) is None:
            return
        element.clear(keep_tail=True)
        # The parser may still be adding to this element's tail, so drop the one before it.
        if (before := element.getprevious()) is not None and before.tag == element.tag and _is_blank(before):
            parent.remove(before)
    if tag_of(root) not in ("pubmedarticleset", "pmc-articleset"):
        row = _row(root)
        asked = row.get(text_column) if text_column else ""
        text = asked or joined(block for block in ANY_XML.render(root) if " " in block)
        yield Document(path.name, str(path), text, row.get(*_OWN_TITLES), row.get(*URL_NAMES))


def _is_blank(element: _Element) -> bool:
    return not (len(element) or element.text or (element.tail or "").strip())


def _row(element: _Element) -> Row:
    values = {str(name).rpartition("}")[2]: str(value) for name, value in element.attrib.items()}
    for child in element:
        if tag := tag_of(child):
            text = ANY_XML.text(child) if tag in _OWN_TITLES else joined(ANY_XML.render(child))
            values[tag] = joined([values[tag], text]) if tag in values else text
    return Row("", 0, values)


def _record(element: _Element, path: Path, text_column: str | None, id_column: str | None) -> Document | None:
    """An element that has a text element among its children, as a row has a text column."""
    tags = Row("", 0, {tag_of(child): None for child in element})
    ids = (id_column,) if id_column else ID_NAMES
    parent = element.getparent()
    if parent is None or not tags.column(*([text_column] if text_column else (*TEXT_NAMES, *LIKELY_TEXT_NAMES))):
        return None
    row = _row(element)
    under_root = parent.getparent() is None
    if not (text_column or row.column(*ids) or (under_root and row.column(*TITLE_NAMES, *TEXT_NAMES))):
        return None
    if text_column:
        texts = [tags.column(text_column) or ""]
    else:
        named = set(map(tags.column, (*TEXT_NAMES, *LIKELY_TEXT_NAMES)))
        prose = set(prose_columns([row])).difference(_OWN_TITLES)
        texts = [tag for tag in tags.values if tag in named or (tag in prose and row.get(tag).endswith("."))]
    used = {*texts, row.column(*ids), row.column(*TITLE_NAMES), row.column(*URL_NAMES)}
    fields = {name: value for name, value in row.values.items() if name not in used and value}
    text = joined(filter(None, map(row.get, texts)))
    return Document(row.get(*ids), str(path), text, row.get(*TITLE_NAMES), row.get(*URL_NAMES), fields)


def _pubmed(article: _Element, path: Path) -> Document:
    pmid = (article.findtext(".//PMID") or "").strip()
    title = _INLINE.text(article.find(".//ArticleTitle")) or _INLINE.text(article.find(".//BookTitle"))
    blocks = [heading(title, 1)] if title else []
    for part in article.iterfind(".//Abstract/AbstractText"):
        if label := part.get("Label"):
            blocks.append(heading(label))
        blocks.append(_INLINE.text(part))
    fields = _fields(
        year=article.findtext(".//PubDate/Year") or (article.findtext(".//PubDate/MedlineDate") or "")[:4],
        journal=article.findtext(".//Journal/Title"),
        doi=article.findtext("PubmedData/ArticleIdList/ArticleId[@IdType='doi']"),
    )
    url = f"https://pubmed.ncbi.nlm.nih.gov/{pmid}/" if pmid else ""
    return Document(pmid, str(path), joined(blocks), title, url, fields)


def _jats(article: _Element, path: Path) -> Document:
    ids = {
        element.get("pub-id-type", ""): (element.text or "").strip()
        for element in article.iterfind("{*}front/{*}article-meta/{*}article-id")
    }
    title = JATS.text(article.find("{*}front//{*}title-group/{*}article-title"))
    parts = [*article.iterfind("{*}front//{*}abstract"), *article.iterfind("{*}body")]
    blocks = [heading(title, 1)] if title else []
    blocks += [block for part in parts for block in JATS.render(part)]
    pmcid = ids.get("pmcid") or ids.get("pmc")
    pmcid = pmcid and "PMC" + pmcid.removeprefix("PMC")
    fields = _fields(
        year=article.findtext("{*}front//{*}pub-date/{*}year"),
        journal=article.findtext("{*}front//{*}journal-title"),
        doi=ids.get("doi"),
        pmid=ids.get("pmid"),
        pmcid=pmcid,
    )
    url = f"https://doi.org/{ids['doi']}" if ids.get("doi") else ""
    return Document(pmcid or ids.get("pmid") or ids.get("doi", ""), str(path), joined(blocks), title, url, fields)


def _fields(**found: str | None) -> dict[str, object]:
    fields = {name: value.strip() for name, value in found.items() if value}
    return {name: int(value) if name == "year" and value.isdecimal() else value for name, value in fields.items()}
