"""Labelled pairs from PASCAL RTE XML and from tables, and claims from files."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from lxml import etree

from entailstore.corpus.files import checked, format_of, open_bytes, reading, suffix_of, text_lines
from entailstore.corpus.rows import Row
from entailstore.corpus.tables import read_rows
from entailstore.errors import InputError
from entailstore.verify.verdict import check_hypothesis, check_pair

TEXT_NAMES = ("text", "t", "premise", "sentence1")
HYPOTHESIS_NAMES = ("hypothesis", "h", "claim", "sentence2")
LABEL_NAMES = ("label", "entailment", "value", "gold_label", "entails")
CLAIM_NAMES = ("claim", "hypothesis", "statement", "text")
LABELS = dict.fromkeys(("entailment", "entails", "yes", "true", "1"), True) | dict.fromkeys(
    ("no", "false", "0", "neutral", "contradiction", "unknown", "not entailment", "non entailment", "nonentailment"),
    False,
)


@dataclass(frozen=True, slots=True)
class LabelledPair:
    """A text, a hypothesis, and whether the first entails the second."""

    text: str
    hypothesis: str
    entails: bool
    id: str = ""


def read_pairs(paths: Iterable[str | Path] | str | Path) -> list[LabelledPair]:
    """The pairs of RTE XML, JSON Lines, JSON, CSV, TSV or Excel files. A pair with no id gets its line number."""
    pairs = []
    for path in map(Path, [paths] if isinstance(paths, str | Path) else paths):
        expected = (*TEXT_NAMES, *HYPOTHESIS_NAMES, *LABEL_NAMES)
        rows = _xml_rows(path) if suffix_of(path) == ".xml" else read_rows(path, expected=expected)
        if not (found := [_pair(row) for row in rows]):
            raise InputError(f"{path} has no pairs. Give <pair> elements, or rows of text, hypothesis and label.")
        pairs += found
    return pairs


def read_claims(path: str | Path) -> list[str]:
    """The lines of a text file, or the `claim` column of a table."""
    path = Path(path)
    if format_of(path) in ("csv", "excel", "jsonl", "json"):
        found = [(row.place, _required(row, CLAIM_NAMES)) for row in read_rows(path, expected=CLAIM_NAMES)]
    else:
        with reading(path):
            lines = [(number, checked(line, path, number).strip()) for number, line in enumerate(text_lines(path), 1)]
        found = [(f"{path}, line {number}", line) for number, line in lines if line]
    for place, claim in found:
        try:
            check_hypothesis(claim)
        except InputError as error:
            raise InputError(f"{place}: {error}") from error
    if not found:
        raise InputError(f"{path} has no claims. Write one on each line.")
    return [claim for _, claim in found]


def _xml_rows(path: Path) -> Iterator[Row]:
    parser = etree.XMLParser(resolve_entities=False, load_dtd=False, no_network=True)
    try:
        with reading(path), open_bytes(path) as file:
            root = etree.parse(file, parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"{path}, line {error.lineno}: not XML ({error.msg}). Mend it there.") from error
    for pair in root.iter("pair"):
        values = {str(name): value for name, value in pair.attrib.items()}
        values |= {str(side.tag): str(side.xpath("normalize-space()")) for side in pair.iter("t", "h")}
        line = int(pair.sourceline or 0)
        yield Row(f"{path}, line {line}", line, values)


def _pair(row: Row) -> LabelledPair:
    text, hypothesis, label = (_required(row, names) for names in (TEXT_NAMES, HYPOTHESIS_NAMES, LABEL_NAMES))
    entails = LABELS.get(label.lower().replace("_", " ").replace("-", " "))
    if entails is None:
        raise InputError(
            f"{row.place}: can't read the label {label!r}. Write entailment, yes, true or 1 where the text entails the "
            "hypothesis, and neutral, contradiction, no, false or 0 where it does not."
        )
    try:
        check_pair(text, hypothesis)
    except InputError as error:
        raise InputError(f"{row.place}: {error}") from error
    return LabelledPair(text, hypothesis, entails, row.get("id", "pair_id", "idx") or str(row.line))


def _required(row: Row, names: tuple[str, ...]) -> str:
    if not (value := row.get(*names)):
        raise InputError(f"{row.place} has no {names[0]}. Give it under one of the names {', '.join(names)}.")
    return value
