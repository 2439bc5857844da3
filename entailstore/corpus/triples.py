"""Documents from ready-made triples, for users with an extractor of their own."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from entailstore.corpus.files import OnError, report
from entailstore.corpus.records import TITLE_NAMES, URL_NAMES, digest, scratch_database
from entailstore.corpus.rows import Row, column_key
from entailstore.errors import InputError
from entailstore.model import MAX_NAME_LENGTH, Document, Extraction, Proposition, Span, Stance

PART_NAMES = (
    ("subject", "subj", "head", "arg1"),
    ("predicate", "relation", "pred", "rel"),
    ("object", "obj", "tail", "arg2"),
)
_SENTENCE_NAMES = ("sentence", "evidence", "text")
_DOCUMENT_NAMES = ("document", "document id", "doc id", "doc", "pmid", "source")

_STANCES = {column_key(stance): stance for stance in Stance}
_NEGATION = re.compile(
    r"\b(?:not|never|no(?: longer)?|cannot|neither|fail(?:s|ed)? to)\b|n['’]t\b|^neg ", re.IGNORECASE
)
_HEDGE = re.compile(r"\b(?:may|might|could|possibly|probably|perhaps|(?:seem|appear)(?:s|ed)? to)\b", re.IGNORECASE)
_NO = re.compile(r"no\s+", re.IGNORECASE)


class _Stated(NamedTuple):
    """A row that has passed its checks."""

    written: list[str]
    canonical: list[str]
    stance: str
    sentence: str
    qualifiers: list[str]
    title: str
    url: str


def holds_triples(row: Row) -> bool:
    return all(row.column(*names) for names in PART_NAMES)


def triple_documents(
    path: Path, rows: Iterable[Row], id_column: str | None, on_error: OnError | None
) -> Iterator[Document]:
    """A document for each value of the document column, wherever its rows stand; else one for each sentence."""
    with scratch_database() as database:
        database.execute("CREATE TABLE triples (document TEXT, stated TEXT)")
        for row in rows:
            try:
                stated = _stated(row)
            except InputError as error:
                report(error, on_error)
                continue
            name = row.get(*([id_column] if id_column else _DOCUMENT_NAMES)) or digest(stated.sentence)
            database.execute("INSERT INTO triples VALUES (?, ?)", [name, json.dumps(stated)])
        ordered = database.execute(
            "SELECT document, stated FROM triples ORDER BY min(rowid) OVER (PARTITION BY document), rowid"
        )
        for name, group in groupby(ordered, itemgetter(0)):
            yield _document(name, path, [_Stated(*json.loads(stated)) for _, stated in group])


def _stated(row: Row) -> _Stated:
    from entailstore.words.names import canonical_name
    from entailstore.words.predicates import canonical_predicate

    written = [" ".join(row.get(*names).split()) for names in PART_NAMES]
    for names, part in zip(PART_NAMES, written, strict=True):
        if not 0 < len(part) <= MAX_NAME_LENGTH:
            raise InputError(f"{row.place}: the {names[0]} has {len(part)} characters. Give 1 to {MAX_NAME_LENGTH}.")
    wording = written[1].replace("_", " ")
    stance = _stance(row, wording, denied=bool(_NO.match(written[2])))
    sentence = row.get(*_SENTENCE_NAMES)
    if not sentence:
        unsaid = stance != _stance_of(wording, denied=bool(_NO.match(written[2])))
        sentence = " ".join(written) + (f" ({stance.replace('_', ' ')})." if unsaid else ".")
    if no := _NO.match(written[2]):
        written[2] = written[2][no.end() :]
    predicate, swapped = canonical_predicate(re.sub(r"(?i)^neg ", "", wording))
    if swapped:
        written.reverse()
    canonical = [canonical_name(written[0]), predicate, canonical_name(written[2])]
    if not all(canonical):
        raise InputError(f"{row.place}: {written[canonical.index('')]!r} names nothing. Write it in words.")
    qualifiers = [part.strip() for part in re.split(r"[;\n]", row.get("qualifiers")) if part.strip()]
    return _Stated(written, canonical, stance, sentence, qualifiers, row.get(*TITLE_NAMES), row.get(*URL_NAMES))


def _stance(row: Row, wording: str, *, denied: bool) -> Stance:
    if not (given := row.get("stance")):
        return _stance_of(wording, denied=denied)
    if column_key(given) not in _STANCES:
        raise InputError(f"{row.place}: {given!r} is no stance. Write one of {', '.join(Stance)}.")
    stance = _STANCES[column_key(given)]
    # A canonical predicate has lost its "not", so affirming "does not reduce" must not affirm "reduce".
    negative = _stance_of(wording, denied=denied) is Stance.NEGATED
    return Stance.NEGATED if negative and stance in (Stance.AFFIRMED, Stance.HEDGED) else stance


def _stance_of(wording: str, *, denied: bool) -> Stance:
    if denied or _NEGATION.search(wording):
        return Stance.NEGATED
    return Stance.HEDGED if _HEDGE.search(wording) else Stance.AFFIRMED


def _document(name: str, path: Path, rows: list[_Stated]) -> Document:
    from entailstore.words.names import display_label

    places: dict[str, Span] = {}
    propositions = []
    size = 0
    for row in rows:
        if row.sentence not in places:
            places[row.sentence] = (size, size + len(row.sentence))
            size += len(row.sentence) + 1
        start, end = places[row.sentence]
        subject, predicate, object_ = row.canonical
        first, middle, last = (_find(part, row.sentence, start) for part in row.written)
        propositions.append(
            Proposition(
                subject, predicate, object_, Stance(row.stance), row.sentence, start, end, (first, middle, last),
                tuple(row.qualifiers), display_label(row.written[0]), display_label(row.written[2]),
            )
        )  # fmt: skip
    ready = Extraction(tuple(places.values()), tuple(dict.fromkeys(propositions)))
    return Document(name, str(path), "\n".join(places), rows[0].title, rows[0].url, ready=ready)


def _find(part: str, sentence: str, offset: int) -> Span:
    lower = sentence.lower()
    start = lower.find(part.lower()) if len(lower) == len(sentence) else -1
    return (offset + start, offset + start + len(part)) if start >= 0 else (0, 0)
