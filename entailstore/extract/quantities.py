"""Dates and measured amounts, the only numbers that serve as arguments."""

import re

from entailstore.extract.lexicon import words
from entailstore.extract.naming import Phrase
from entailstore.extract.tree import Tree

_MONTH = (
    r"(?:January|February|March|April|May|June|July|August|September|October|November|December"
    r"|(?:Jan|Feb|Aug|Sept?|Oct|Nov|Dec) ?\.)"
)
_ERA = r"(?:BCE?|CE|AD)"
_DAY = rf"(?:\d\d? {_MONTH} |{_MONTH} (?:\d\d? (?:, )?|of )?|(?:spring|summer|fall|autumn|winter) of )?"
_YEAR = rf"{_DAY}(?:\d{{1,4}} {_ERA}|(?:1\d|20)\d\ds?)"
_CENTURY = rf"(?:\d\d?|[a-z-]+)(?:th|st|nd|rd) century(?: {_ERA})?"
_DATE = re.compile(
    rf"(?:the )?(?:(?:early|late|about|around|mid -) )?"
    rf"(?:{_YEAR}(?: (?:to|and|until|through|[-–]) {_YEAR})?|{_CENTURY}|\d\d? {_MONTH}|{_MONTH} \d\d?)(?= |$)"
)
_CONTINUING = words("- – / % 's to or")
_BARE_YEAR = re.compile(r"(?:1\d|20)\d\d")
_CURRENCIES = frozenset("$£€¥")
_UNITS = words(
    """dollar euro yen pence franc mile kilometer kilometre km meter metre acre hectare ton tonne troop soldier employee
    inhabitant vote seat"""
)
_RATES = words("share year month week day hour barrel ounce ton")
_ROUGHLY = words("about around approximately roughly nearly almost over under more less than up to at least some only")


def date_after(tree: Tree, prep: int) -> Phrase | None:
    """The date that a preposition brings: "in 1994", "on 8 July 1893", "from 1978 to 1981"."""
    match = _DATE.match(" ".join(tree.words[prep + 1 : prep + 14]))
    if match is None:
        return None
    end = prep + 2 + match[0].count(" ")
    modifies = (
        end < tree.size and tree.tag[end][0] in "NJ" and tree.head[end - 1] >= end and tree.dep[end - 1] != "pobj"
    )
    if modifies or (tree.at(end) in _CONTINUING and (tree.at(end) != "to" or tree.at(end + 1)[:1].isdigit())):
        return None  # "in 1200 patients", "in the 1943 season"
    tokens = tuple(range(prep + 1 + (tree.low[prep + 1] == "the"), end))
    return Phrase(tokens, end - 1, name=tree.text(tokens).replace(" ,", ","))


def dates_after(tree: Tree, prep: int) -> list[Phrase]:
    """As `date_after`, with each year of a list: "in 1990, 1994 and 1998"."""
    years = []
    i = prep + 1
    while tree.low[prep] == "in" and _BARE_YEAR.fullmatch(tree.at(i)):
        years.append(i)
        i += 1 + (tree.at(i + 1) in (",", "and")) + (tree.low[i + 1 : i + 3] == [",", "and"])
    closed = len(years) > 2 and tree.low[years[-1] - 1] == "and" and tree.at(years[-1] + 1) in (".", ",", ";", "")
    if closed:
        return [Phrase((year,), year, name=tree.words[year]) for year in years]
    return [] if (date := date_after(tree, prep)) is None else [date]


def amount(tree: Tree, head: int) -> Phrase | None:
    """A sum of money, a size or a head count, with its number: "more than $300 million"."""
    if tree.tag[head] != "CD" and tree.lemma(head) not in _UNITS:
        return None
    start = head
    while start and tree.tag[start - 1] == "CD":
        start -= 1
    if tree.at(start - 1) in _CURRENCIES:
        start -= 1
    elif start == head or tree.tag[head] == "CD":
        return None
    while start > tree.first(head) and tree.low[start - 1] in _ROUGHLY:
        start -= 1
    end = head + 1
    if tree.at(end) in ("a", "an", "per") and tree.at(end + 1) in _RATES:
        end += 2
    if start > tree.first(head) or tree.joined(start) or tree.at(end) in ("a", "an", "per", "to", "-", "/"):
        return None
    return Phrase(tuple(range(start, end)), head, measured=True)
