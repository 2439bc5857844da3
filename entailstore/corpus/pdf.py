"""The text layer of a PDF."""

import re
import unicodedata
from collections import Counter
from contextlib import closing
from pathlib import Path

import pypdfium2

from entailstore.corpus.files import OnError, read_whole, report
from entailstore.errors import InputError
from entailstore.model import Document

_MARGIN_LINES = 2
_PAGE_NUMBER = re.compile(r"(?:page )?[-– ]*#(?: (?:of|/) #)?[-– ]*")
_BROKEN_WORD = re.compile(r"(\w{1,40})[\x02\ufffe]\s*(\w+)")
_LIGATURE = re.compile("[\ufb00-\ufb06]")


def read_pdf(path: Path, on_error: OnError | None) -> Document:
    """The pages' text without running heads and page numbers, so that a sentence can cross a page break."""
    try:
        with closing(pypdfium2.PdfDocument(read_whole(path))) as pdf:
            title = pdf.get_metadata_value("Title").strip()
            pages, scanned = [], []
            for number, page in enumerate(pdf, 1):
                with closing(page):
                    lines = [line for line in page.get_textpage().get_text_range().splitlines() if line.strip()]
                    pages.append(lines)
                    if not lines and any(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])):
                        scanned.append(number)
    except pypdfium2.PdfiumError as error:
        raise InputError(f"{path}: {str(error).rstrip('.')}. Get a whole copy that has no password.") from error
    way_out = "Add a text layer with an OCR tool, such as OCRmyPDF."
    if not any(pages):
        raise InputError(f"{path}: the PDF has no text, so it is probably scanned. {way_out}")
    if 4 * len(scanned) > len(pages):  # fewer are taken for covers and figures
        report(InputError(f"{path}: {len(scanned)} pages, from page {scanned[0]}, are scanned. {way_out}"), on_error)
    return Document(path.name, str(path), _mended("\n".join(_without_margins(pages))), title)


def _without_margins(pages: list[list[str]]) -> list[str]:
    def shape(line: str) -> str:
        return re.sub(r"\d+", "#", line.strip().lower())

    edges = [{*lines[:_MARGIN_LINES], *lines[-_MARGIN_LINES:]} for lines in pages]
    counts = Counter(found for edge in edges for found in set(map(shape, edge)))

    def is_margin(line: str) -> bool:
        repeated = counts[shape(line)] >= max(2, 0.4 * len(pages)) and not line.rstrip().endswith(".")
        return repeated or bool(_PAGE_NUMBER.fullmatch(shape(line)))

    return [
        line
        for lines, edge in zip(pages, edges, strict=True)
        for line in lines
        if not (line in edge and is_margin(line))
    ]


def _mended(text: str) -> str:
    """Spell out ligatures, and join words broken at a line's end; those hyphenated elsewhere keep their hyphen."""
    text = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    hyphenated = set(re.findall(r"\b\w+-\w+", text.lower()))

    def join(match: re.Match[str]) -> str:
        whole = f"{match[1]}-{match[2]}"
        return whole if whole.lower() in hyphenated or not match[2].islower() else match[1] + match[2]

    return _BROKEN_WORD.sub(join, text)
