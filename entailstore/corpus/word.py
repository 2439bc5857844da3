"""The text of a Word document, with its tracked changes accepted."""

import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

import docx
from docx.opc.exceptions import OpcError
from docx.oxml.ns import nsmap, qn
from lxml import etree
from lxml.etree import _Element

from entailstore.corpus.files import read_whole
from entailstore.corpus.layout import heading, is_data_row, item, joined, table_row, tag_of
from entailstore.errors import InputError
from entailstore.model import Document

_MARKS = {"tab": " ", "br": "\n", "cr": "\n", "nobreakhyphen": "-"}
# Not `Paragraph.text`, which leaves out tracked insertions: one of them may be "not".
_RUN_CONTENT = etree.XPath(
    ".//w:r[not(ancestor::w:del or ancestor::w:moveFrom or w:rPr/w:strike[not(@w:val='0' or @w:val='false')])]"
    "[count(ancestor::w:p) = $depth]/*",
    namespaces={"w": nsmap["w"]},
)


def read_word(path: Path) -> Document:
    try:
        document = docx.Document(read_whole(path))
        styles = {style.style_id: (style.name or "").lower() for style in document.styles}
        title = document.core_properties.title
    except (OpcError, zipfile.BadZipFile, zlib.error, etree.XMLSyntaxError, KeyError, ValueError) as error:
        if isinstance(error, InputError):
            raise
        raise InputError(
            f"{path}: not a Word document that can be opened ({error}). Save it again as .docx, with no password."
        ) from error
    return Document(path.name, str(path), joined(_blocks(document.element.body, styles)), title or "")


def _blocks(parent: _Element, styles: dict[str, str]) -> Iterator[str]:
    for element in parent:
        tag = tag_of(element)
        if tag == "tr" and is_data_row(
            cells := [" ".join(_blocks(cell, styles)) for cell in element.findall(qn("w:tc"))]
        ):
            yield table_row(cells)
        elif tag != "fallback":  # a second copy of a text box
            if tag == "p" and (text := _text(element)):
                yield _styled(element, text, styles)
            yield from _blocks(element, styles)


def _text(paragraph: _Element) -> str:
    parts = _RUN_CONTENT(paragraph, depth=1 + len(list(paragraph.iterancestors(qn("w:p")))))
    return "".join((part.text or "") if tag_of(part) == "t" else _MARKS.get(tag_of(part), "") for part in parts).strip()


def _styled(paragraph: _Element, text: str, styles: dict[str, str]) -> str:
    def setting(*path: str) -> str:
        found = paragraph.find("/".join(qn(f"w:{name}") for name in ("pPr", *path)))
        return "" if found is None else found.get(qn("w:val"), "")

    style = styles.get(setting("pStyle"), "")
    level = int(style[-1]) if style[-1:].isdecimal() else 1
    if style.startswith(("heading", "title")):
        return heading(" ".join(text.split()), min(max(level, 1), 6))
    if setting("numPr", "numId") not in ("", "0") or style.startswith(("list bullet", "list number")):
        depth = setting("numPr", "ilvl")
        return item(" ".join(text.split()), int(depth[0]) if depth.isdecimal() else level - 1)
    return text
