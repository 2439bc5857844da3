"""Text to blocks and sentences, as offsets. Nothing here copies a whole text or needs a model."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, pairwise
from typing import Literal, NamedTuple

from entailstore.model import Span

BlockKind = Literal["paragraph", "heading", "item", "table"]

MAX_SENTENCE_LENGTH = 5_000
"""In characters. A longer stretch with no sentence end is kept in pieces, and is not parsed."""

_NARROWEST_WRAP, _WIDEST_WRAP = 40, 135
_LONGEST_HEADING = 120

_LINE = re.compile(r"([^\n\r\f\u2028\u2029]*)(?:\r\n|[\n\r\f\u2028\u2029]|\Z)")
_MARGIN = re.compile(r"(?:\s{0,3}>(?=\s|>|$))*(\s*)")
_BULLET = re.compile(r"[•◦▪▫‣●○■□·\uf0b7]\s*|(?:[-*+–—]|(?P<count>\(?\d{1,2}[.)]|\(?[a-z]\)))\s+(?:\[[ xX]\]\s+)?")
_HASHES = re.compile(r"(#{1,6})\s+")
_FENCE = re.compile(r"```|~~~")
_RULE = re.compile(r"[-=*_][-=*_ ]{2,}")
_TABLE_ROW = re.compile(r"\||[^|]*\s\|\s[^|]*\s\|\s|[^\t]+\t[^\t]+\t[^\t]")
_FRONT_MATTER = re.compile(r"---\r?\n[\w-]+:.{0,10000}?\n---(?=\r?\n|\Z)", re.DOTALL)
_CLOSED = re.compile(r"[.!?…][\"'”’)\]*_]*(?:\[[\d,–\- ]+\])*$")
_OPEN = re.compile(
    r"(?:[,(/&–-]|\b(?:a|an|the|of|in|on|at|to|by|for|from|with|without|and|or|nor|but|that|than|as|is|are|was|were"
    r"|not|no|if|whether|may|can))$"
)
_SENTENCE_END = re.compile(
    r"""(?P<mark>[.!?…])[.!?…]{0,5}["'”’)\]*_]{0,4}
        (?:\ ?\[\d[\d,–\- ]{0,40}\]|(?<=[a-z)]\.)\d{1,3}(?:[,–-]\d{1,3}){0,9}(?=\s+[A-Z])){0,9}
        (?=(?:\s|</?(?:p|li|ul|div)>|<br\ ?/?>)++["'“‘(\[*_]{0,3}(?P<next>\S))""",
    re.VERBOSE,
)
_LAST_WORD = re.compile(r"(?<![^\s(\[\"“])[^\s(\[\"“]*$")
_ABBREVIATION = re.compile(
    r"(?i:mrs?|drs?|prof|st|mt|vs?|cf|figs?|eqs?|refs?|approx|ca|e\.g|i\.e|eg|ie|viz|incl|messrs|suppl)"
    r"|Ms|Gen|Gov|Sen|Rep|Rev|Hon|Col|Capt|Lt|Sgt|Maj|Adm"
)
_MAYBE_ABBREVIATION = re.compile(r"(?i:al|etc|inc|ltd|co|corp|jr|sr|spp?|resp|dept|univ|subsp)|(?:[A-Za-z]{1,2}\.)+\w")
_BEFORE_NUMBER = re.compile(r"(?i:nos?|vol|pp?|art|sec|ch|tab|ver|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)")
_LETTERED = re.compile(
    r"(?i:vitamins?|hepatitis|groups?|types?|phase|stage|grade|class|arm|factor|influenza|and|or)\s+$"
)
_OPENER = re.compile(
    r"(?:The|This|These|That|Those|It|Its|In|A|An|We|They|There|However|But|If|For|As|At|All|Some|No|Our|When)\s"
)
_MINOR_WORDS = {"a", "an", "the", "and", "or", "of", "in", "on", "at", "to", "by", "for", "from", "with", "vs", "vs."}
_RUN_IN_BULLET = re.compile(r"  [-*] +| [•▪●] +")
_TITLED = re.compile(
    r"\s*[A-Z][\w'’-]*+(?: (?:[A-Z\d][\w'’-]*+|and|or|of|in|the|for|to|with)){0,10} [A-Z][\w'’-]*+(?= )"
)
_WORD = re.compile(r"\S+")
_FIRST_WORDS = {
    "The",
    "This",
    "These",
    "There",
    "It",
    "They",
    "If",
    "When",
    "Some",
    "Many",
    "Most",
    "You",
    "Your",
    "In",
}
_NOT_SPACE = re.compile(r"\S")


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph, heading, list item or table row; `start` is past its bullet or `#`."""

    kind: BlockKind
    start: int
    end: int
    level: int = 0
    """For an item, its indentation in characters; for a heading, 1 to 6, or 0 where it carries no mark."""


class _Line(NamedTuple):
    start: int
    end: int
    indent: int

    @property
    def width(self) -> int:
        return self.indent + self.end - self.start


def blocks(text: str) -> Iterator[Block]:
    """The blocks of plain text or Markdown, with hard-wrapped lines joined, and code and front matter left out."""
    for block in _blocks(text):
        if block.kind == "item":
            for bullet in _RUN_IN_BULLET.finditer(text, block.start, block.end):  # a list whose lines ran together
                yield replace(block, end=_trim(text, block.start, bullet.start()))
                block = replace(block, start=bullet.end())
        yield block


def _blocks(text: str) -> Iterator[Block]:
    block: Block | None = None
    last = _Line(0, 0, 0)
    widest = 0
    fenced = False
    for line, following in pairwise(chain(_lines(text), [_Line(len(text), len(text), 0)])):
        start, end, indent = line
        if _FENCE.match(text, start, end):
            fenced = not fenced
            start = end
        if fenced or start == end or _RULE.fullmatch(text, start, end):
            if block:
                underlined = not fenced and start < end and block.kind == "paragraph" and block.start == last.start
                yield _finish(text, block, {"=": 1, "-": 2}.get(text[start], 0) if underlined else 0)
            block = None
            continue

        widest = max(widest, line.width, following.width) if block else max(line.width, following.width)
        full = block is not None and _is_full(text, last, line, widest, wrapped=block.start < last.start)
        new: Block | None
        if mark := _HASHES.match(text, start, end):
            new = Block("heading", mark.end(), mark.end() + len(text[mark.end() : end].rstrip("# ")), len(mark[1]))
        elif (mark := _BULLET.match(text, start, end)) and not (
            mark["count"] and full and block and block.kind == "paragraph" and not _is_closed(text, last, ":")
        ):
            new = Block("item", mark.end(), end, indent)
        elif line.width < MAX_SENTENCE_LENGTH and _TABLE_ROW.match(text, start, end):
            new = Block("table", start, end)
        elif block is None or block.kind in ("heading", "table"):
            new = Block("paragraph", start, end)
        elif _is_bare_item(text, block, last, line, full):
            new = Block("item", start, end, indent)
        else:
            new = None if _continues(text, block, last, line, full) else Block("paragraph", start, end)

        if new and block:
            yield _finish(text, block)
            widest = max(line.width, following.width)
        block = new or (block and replace(block, end=end))
        last = line
    if block:
        yield _finish(text, block)


def _lines(text: str) -> Iterator[_Line]:
    """Each line without its margin (indentation and Markdown's quotation marks) and trailing white space."""
    front_matter = _FRONT_MATTER.match(text)
    for match in _LINE.finditer(text, front_matter.end() if front_matter else int(text.startswith("\ufeff"))):
        start, end = match.span(1)
        margin = _MARGIN.match(text, start, end)
        assert margin
        yield _Line(margin.end(), _trim(text, margin.end(), end), len(margin[1].expandtabs(4)))


def _trim(text: str, start: int, end: int) -> int:
    while end > start and text[end - 1].isspace():
        end -= 1
    return end


def _is_closed(text: str, line: _Line | Block, also: str = "") -> bool:
    return text[line.end - 1] in also or bool(_CLOSED.search(text, max(line.start, line.end - 40), line.end))


def _is_full(text: str, last: _Line, line: _Line, widest: int, *, wrapped: bool) -> bool:
    """Whether `last` seems to end only because the next word did not fit."""
    next_word = text[line.start : min(line.end, line.start + 30)].partition(" ")[0]
    narrowest = _NARROWEST_WRAP // 2 if wrapped else _NARROWEST_WRAP
    return narrowest <= last.width <= _WIDEST_WRAP and last.width + len(next_word) >= 0.85 * widest


def _is_bare_item(text: str, block: Block, last: _Line, line: _Line, full: bool) -> bool:
    """Whether `line` is in a list that has a line for each item and no bullets."""
    if line.width > _NARROWEST_WRAP or _is_closed(text, line, ",:"):
        return False
    after_bare_item = block.kind == "item" and block.start == last.start and not full
    return text[last.end - 1] == ":" or after_bare_item


def _continues(text: str, block: Block, last: _Line, line: _Line, full: bool) -> bool:
    if text[line.start].islower() or _OPEN.search(text, max(last.start, last.end - 10), last.end):
        return True
    if block.kind == "item" and line.indent > block.level:
        return True
    if _is_closed(text, last, ":"):
        return full and block.kind == "paragraph" and (text[last.end - 1] != ":" or line.width > _NARROWEST_WRAP)
    return (full or not text[line.start].isupper()) and not _OPENER.match(text, line.start, line.end)


def _finish(text: str, block: Block, level: int = 0) -> Block:
    """Mark a heading: underlined, or a short paragraph with no closing mark that is set in title case."""
    if block.kind != "paragraph" or block.end - block.start > _LONGEST_HEADING or _is_closed(text, block, ":,;"):
        return block
    words = text[block.start : block.end].strip("*_").split()
    titled = not text[block.start].islower() and all(not word[0].islower() or word in _MINOR_WORDS for word in words)
    return replace(block, kind="heading", level=level) if level or titled else block


def sentences(text: str, block: Block) -> Iterator[Span]:
    """The sentences of a block, without the white space around them."""
    start = block.start
    if block.kind in ("paragraph", "item"):
        for match in _SENTENCE_END.finditer(text, block.start, block.end):
            if _ends_sentence(text, start, match):
                yield from _parted(text, start, match.end())
                start = match.end()
        yield from _parted(text, start, block.end)
    else:
        yield from _trimmed(text, start, block.end)


def _parted(text: str, start: int, end: int) -> Iterator[Span]:
    """A sentence, after the heading that has run into it: "Type 2 Diabetes Type 2 diabetes is ..."."""
    if titled := _TITLED.match(text, start, end):
        found = list(_WORD.finditer(text, start, min(end, titled.end() + 30)))
        words = [word[0] for word in found]
        for place in range(1, len(titled[0].split())):
            if _opens_sentence(words, place):
                yield from _trimmed(text, start, found[place - 1].end())
                start = found[place].start()
                break
    yield from _trimmed(text, start, end)


def _opens_sentence(words: list[str], place: int) -> bool:
    """Whether a capital in a run of them is that of a word such as "The", or of the heading's words said again."""
    word, heading = words[place], [word.lower() for word in words[:place]]
    rest = [word for word in words[place + 1 : place + 3] if not word.isdigit()]
    if not word[0].isupper() or heading[-1] in _MINOR_WORDS or not rest or not rest[0].islower():
        return False
    if word in _FIRST_WORDS:
        return True
    if heading[0] in _MINOR_WORDS - {"the"} or word.lower() not in heading:
        return False
    return heading[-1] == word.lower() or (rest[0] in heading and rest[0] not in _MINOR_WORDS)


def _trimmed(text: str, start: int, end: int) -> Iterator[Span]:
    if first := _NOT_SPACE.search(text, start, end):
        yield first.start(), end


def _ends_sentence(text: str, start: int, match: re.Match[str]) -> bool:
    stop, following = match.start(), match["next"]
    if following in ".,;:)" or (following.islower() and text[match.end() - 1] in "\"'”’)"):
        return False
    if match["mark"] != ".":
        return match["mark"] != "…" or following.isupper()
    near = max(start, stop - 20)
    found = _LAST_WORD.search(text, near, stop)
    word = found[0] if found else text[near:stop]
    if _ABBREVIATION.fullmatch(word):
        return False
    initial = len(word) == 1 and word.isupper()
    if initial and following.isupper() and _LETTERED.search(text, near, stop - 1):
        return True
    if initial or _MAYBE_ABBREVIATION.fullmatch(word):
        return bool(_OPENER.match(text, match.start("next")))
    if following.islower():
        return len(word) > 3 and word[-1].isalpha() and text[stop + 1] != "."
    return not (following.isdigit() and _BEFORE_NUMBER.fullmatch(word))


def pieces(text: str, start: int, end: int) -> Iterator[Span]:
    """Cut a stretch that is too long to be a sentence, at spaces where it has any."""
    while end - start > MAX_SENTENCE_LENGTH:
        space = text.rfind(" ", start + 1, start + MAX_SENTENCE_LENGTH)
        cut = space if space > 0 else start + MAX_SENTENCE_LENGTH
        yield from _trimmed(text, start, _trim(text, start, cut))
        start = cut
    yield from _trimmed(text, start, end)
