"""Structured documents as text: "## " before a heading, "- " before a list item, and bars around table cells."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from lxml.etree import Entity, _Element

_PROSE_CELL_WORDS = 8
_CITATION = re.compile(r"[\[(]?\d[\d\s,;–-]*[\])]?")
_EMPTY_BRACKETS = re.compile(
    r"\s*(?:\([\s,;–-]*\0[\s\0,;–-]*\)|\[[\s,;–-]*\0[\s\0,;–-]*\])|\s*\0(?:[\s,;–-]*\0)*(?=[\s.,;:]|$)"
)
_HEADING_LEVELS = {"title": 2, "head": 2, "heading": 2} | {f"h{level}": level for level in range(1, 7)}
_BREAK = "\x01"


def heading(text: str, level: int = 2) -> str:
    return f"{'#' * level} {text}"


def item(text: str, depth: int = 0) -> str:
    return f"{'  ' * depth}- {text}"


def is_data_row(cells: Sequence[str]) -> bool:
    """Whether a table's row holds figures and labels. Tables also lay out whole pages of prose."""
    return len(cells) > 1 and all(len(cell.split()) < _PROSE_CELL_WORDS and not _is_sentence(cell) for cell in cells)


def _is_sentence(cell: str) -> bool:
    return cell.rstrip().endswith(".") and len(cell.split()) > 2


def table_row(cells: Sequence[str]) -> str:
    return f"| {' | '.join(' '.join(cell.split()) for cell in cells)} |"


def joined(blocks: Iterable[str]) -> str:
    return "\n\n".join(blocks)


def tag_of(element: _Element) -> str:
    """The name without its namespace, in lower case; empty for comments and the like."""
    return element.tag.rpartition("}")[2].lower() if isinstance(element.tag, str) else ""


@dataclass(frozen=True)
class Markup:
    """How to read one kind of markup."""

    skipped: frozenset[str]
    blocks: frozenset[str] | None
    """None makes a block of every element that does not stand in running text."""

    @classmethod
    def of(cls, *, skipped: str, blocks: str | None) -> Self:
        """From tags with spaces between them."""
        return cls(frozenset(skipped.split()), None if blocks is None else frozenset(blocks.split()))

    def text(self, element: _Element | None) -> str:
        """An element's text on one line."""
        return "" if element is None else " ".join(self.render(element)).lstrip("# ")

    def render(self, element: _Element) -> Iterator[str]:
        """An element's blocks of text."""
        for block in "".join(self._pieces(element, "", -1)).split(_BREAK):
            prefix, _, words = block.rpartition("\x02")
            if "\0" in words:
                words = _EMPTY_BRACKETS.sub("", words).replace("\0", "")
            if self.blocks is None and not prefix and "\n" in words.strip():
                yield "\n".join(line.strip() for line in words.strip().split("\n"))
            elif words := "\n".join(filter(None, (" ".join(line.split()) for line in words.split("\x03")))):
                yield prefix + (words.replace("\n", " ") if prefix else words)

    def _pieces(self, element: _Element, prefix: str, depth: int) -> Iterator[str]:
        """Text, with 0x01 between blocks, 0x02 after a block's prefix, 0x03 for a line break and NUL for a citation."""
        tag = tag_of(element)
        if element.tag is Entity:
            yield _entity(element)
        if not tag or tag in self.skipped or element.get("hidden") is not None or element.get("role") == "navigation":
            return
        if element.get("ref-type") in ("bibr", "fn", "table-fn") or (tag == "sup" and _is_citation(element)):
            named = tag == "xref" and not _CITATION.fullmatch(words := _all_text(element)) and words
            yield named or "\0"
            return
        if tag in ("br", "break"):
            yield "\x03"
        if tag == "tr" and is_data_row(cells := [self.text(cell) for cell in element if tag_of(cell)]):
            yield f"{_BREAK}{table_row(cells)}{_BREAK}"
            return
        inner = prefix
        if tag in ("li", "list-item", "item"):
            depth += 1
            inner = item("\x02", depth)
        elif tag in _HEADING_LEVELS and not (tag == "head" and len(element)):
            inner = heading("\x02", _HEADING_LEVELS[tag])
        block = inner != prefix or (tag in self.blocks if self.blocks is not None else not _in_running_text(element))
        if block:
            yield _BREAK + inner
        yield _clean(element.text, tag)
        for child in element:
            yield from self._pieces(child, inner, depth)
            yield _clean(child.tail, tag)
        if block:
            yield _BREAK + prefix


def _clean(text: str | None, tag: str) -> str:
    text = re.sub("[\0-\x03]", "", text or "")
    return text.replace("\n\n", _BREAK).replace("\n", "\x03") if tag == "pre" else text


def _all_text(element: _Element) -> str:
    return "".join(map(str, element.itertext())).strip()


def _in_running_text(element: _Element) -> bool:
    return bool((element.tail or "").strip() or _text_before(element).strip())


def _text_before(element: _Element) -> str:
    before, parent = element.getprevious(), element.getparent()
    return (before.tail if before is not None else parent.text if parent is not None else "") or ""


def _is_citation(superscript: _Element) -> bool:
    """A number that is a link, or follows a word or a mark; that of "m²" or "10³" is neither."""
    if not _CITATION.fullmatch(_all_text(superscript)):
        return False
    return len(superscript) > 0 or bool(re.search(r"(?:[.,;:]|[a-z]{4})$", _text_before(superscript)[-4:]))


def _entity(reference: _Element) -> str:
    """What the file itself or HTML says an entity is. One that points to another file or address stays empty."""
    declarations = reference.getroottree().docinfo.internalDTD
    for declared in declarations.iterentities() if declarations is not None else ():
        if f"&{declared.name};" == reference.text:
            return declared.content or ""
    return html.unescape(reference.text or "")
