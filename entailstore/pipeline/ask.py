"""Answering a question: read it, gather the propositions that bear on it, and rank them by answer."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cache, partial

from entailstore.answers import Answers
from entailstore.errors import InputError
from entailstore.model import IS_A, Answer, Evidence, Form, Stance, Template
from entailstore.pictures import some
from entailstore.pipeline.models import Models
from entailstore.pipeline.scope import Scope, find, near_matches, resolve, unknown
from entailstore.score.general import GENERAL
from entailstore.store import decisions
from entailstore.store.database import Database, Row
from entailstore.store.decisions import rulings_for
from entailstore.store.keys import concept_key, template_key
from entailstore.words.lemmas import is_verb
from entailstore.words.questions import Reading, readings

EVIDENCE_ROWS = 20
"""The most sentences listed for one proposition; `support` counts them all."""

UNSEEN_THRESHOLD = 0.55
"""How sure the scorer must be of a wording that no graph holds."""

_POSITIVE = (Stance.AFFIRMED, Stance.HEDGED)
_STANCE_ORDER = {stance: position for position, stance in enumerate(Stance)}


@dataclass(frozen=True)
class Filters:
    limit: int | None = None
    """Distinct answers; None for all."""
    offset: int = 0
    min_confidence: float = 0.0
    min_support: int = 1
    min_documents: int = 1
    kind: str | None = None
    generic: bool = False
    """Whether answers that name nothing, such as "the intervention", are kept."""

    def __post_init__(self) -> None:
        if not 0 <= self.min_confidence <= 1:
            raise InputError(f"A confidence lies between 0 and 1, and {self.min_confidence} does not.")
        if self.offset < 0 or (self.limit is not None and self.limit < 1):
            raise InputError("The limit must be 1 or more, and the offset 0 or more.")

    def admit(self, row: Row) -> bool:
        return (
            row["confidence"] >= self.min_confidence
            and row["support"] >= self.min_support
            and row["documents"] >= self.min_documents
        )


def ask(database: Database, models: Models, question: str, filters: Filters) -> Answers:
    return answer(database, models, readings(question), filters)


def answer(database: Database, models: Models, candidates: Sequence[Reading], filters: Filters) -> Answers:
    """Answer the first reading whose concepts the store knows."""
    look_up = cache(partial(find, database))

    def missing(reading: Reading) -> str | None:
        return next((name for name in (reading.focus, reading.filler) if name and not look_up(name)[1]), None)

    if not (reading := next((reading for reading in candidates if not missing(reading)), None)):
        name = missing(candidates[0]) or ""
        suggestions = near_matches(database, name)
        return Answers(notes=[unknown(name, suggestions)], suggestions=suggestions)

    focus, scope = look_up(reading.focus)
    asked = Template(focus, reading.predicate, reading.slot) if reading.predicate and reading.slot else None
    defining = asked is not None and asked[1:] == (IS_A, "object")
    if defining:  # that a member is a cure does not make its class one
        scope = {name: member for name, member in scope.items() if not member.narrower}
    rows = entailing(database, models, asked, scope) if asked else _everything(database, reading, scope)
    rows = [row for row in rows if filters.admit(row)]
    for row in rows:
        row["narrower"] = scope[row["focus"]].narrower
    if defining and not rows and (overview := Reading(reading.focus, None, None)) in candidates:
        return answer(database, models, [overview], filters)
    notes: list[str] = []
    if reading.filler:
        rows = _about_filler(rows, *look_up(reading.filler), notes)
    else:
        rows = [row for row in rows if filters.generic or defining or not row["generic"]]
        rows = [row for row in rows if not reading.negated or row["stance"] not in _POSITIVE]
    rows = [row for row in rows if row["stance"] in _POSITIVE or not row["narrower"]]  # a denial never widens
    if filters.kind:
        rows = _of_kind(rows, *resolve(database, filters.kind, loose=True), notes)
    elif reading.kind and rows:
        if of_kind := _of_kind(rows, *find(database, reading.kind, loose=True), notes):
            rows = of_kind
        else:
            notes = [f"The store does not say which of these are of the kind {reading.kind!r}, so all are listed."]
    if asked is None:
        rows = [row | {name: _completion(row, row[name]) for name in ("answer", "label")} for row in rows]

    groups = ranked(rows)
    page = groups[filters.offset :][: filters.limit]
    if len(page) < len(groups):
        notes.append(f"Showing {len(page)} of {len(groups)} answers. Raise the limit for more.")
    if asked and not (groups or notes or reading.filler) and (others := _like_wordings(database, asked)):
        notes.append(f"No answer. In words like those, the store has: {some(others, 6)}.")
    found = with_evidence(database, [as_answer(row) for group in page for row in group])
    return Answers(found, asked=asked, total=len(groups), notes=notes)


def _about_filler(rows: list[Row], filler: str, fillers: Scope, notes: list[str]) -> list[Row]:
    """The rows of a proposed answer. Other answers that hold its name are only named: "lack of sleep" is no sleep."""
    alike = [row for row in rows if row["answer"] not in fillers and f" {filler} " in f" {row['answer']} "]
    if names := [group[0]["answer"] for group in ranked(alike)]:
        notes.append(f"Left out, as not known to be {filler!r} or a kind of it: {some(names, 5)}. Ask for one by name.")
    kept = [row for row in rows if row["answer"] in fillers]
    return [row | {"narrower": row["narrower"] or fillers[row["answer"]].narrower} for row in kept]


def _of_kind(rows: list[Row], kind: str, members: Scope, notes: list[str]) -> list[Row]:
    kept = [row for row in rows if row["answer"] in members and members[row["answer"]].narrower]
    if others := len({row["answer"] for row in rows}) - len({row["answer"] for row in kept}):
        notes.append(f"Left out, as not known to be of the kind {kind!r}: {others} other answers.")
    return kept


def _like_wordings(database: Database, asked: Template) -> list[str]:
    """A focus's other templates with the asked verb, or one that it misspells: "spread to X", for "spread in X"."""
    if (verb := asked.predicate.split()[0]) in ("be", "have"):
        return []
    rows = database.value("lookup.forms", outside=[concept_key(asked.focus)], inside=[])
    templates = {Template(*row) for row in rows} - {asked}
    verbs = [verb]
    if not is_verb(verb):
        templates |= {Template(asked.focus, *form) for form in GENERAL}
        verbs += get_close_matches(verb, {each.predicate.split()[0] for each in templates}, cutoff=0.8)
    alike = [each for each in templates if each.predicate.split()[0] in verbs]
    return [each.text for each in sorted(alike, key=lambda each: (each.slot != asked.slot, len(each.text), each.text))]


def ranked(rows: Iterable[Row]) -> list[list[Row]]:
    """Rows by answer. An answer weighs its sources, each times its confidence; what is against it comes last."""
    groups: defaultdict[str, dict[tuple[str, ...], Row]] = defaultdict(dict)
    for row in sorted(rows, key=lambda r: (_STANCE_ORDER[r["stance"]], -_weight(r), -r["support"], _identity(r))):
        groups[row["answer"]].setdefault(_identity(row), row)

    def order(name: str) -> tuple[float, float, str]:
        weights = [(row["stance"] in _POSITIVE, _weight(row)) for row in groups[name].values()]
        return -sum(weight for positive, weight in weights if positive), -sum(weight for _, weight in weights), name

    return [list(groups[name].values()) for name in sorted(groups, key=order)]


def as_answer(row: Row) -> Answer:
    fields = {name: value for name, value in row.items() if name not in ("generic", "slot")}
    fields["stance"] = Stance(row["stance"])
    return Answer(**fields)


def with_evidence(database: Database, answers: Sequence[Answer]) -> list[Answer]:
    found = evidence(database, [answer.identity for answer in answers])
    return [replace(answer, evidence=tuple(found[answer.identity])) for answer in answers]


def evidence(
    database: Database, propositions: Sequence[tuple[str, ...]], limit: int = EVIDENCE_ROWS
) -> dict[tuple[str, ...], list[Evidence]]:
    found = defaultdict(list)
    for row in database.gather("evidence", propositions=list(set(propositions)), limit=limit) if propositions else ():
        proposition = tuple(row.pop("proposition"))
        found[proposition].append(Evidence(**row))
    return found


def stated(database: Database, names: Sequence[str], forms: Sequence[Form] | None = None) -> list[Row]:
    rows = database.gather("stated", focus=names, forms=forms)
    for row in rows:
        row.update(inferred=False, narrower=False, confidence=1.0)
    return rows


def _everything(database: Database, reading: Reading, scope: Scope) -> list[Row]:
    """All that is said of a concept, also under a modifier. What its members do says little of a class."""
    names = [name for name, member in scope.items() if not member.narrower or set(member.reasons) == {"modifier"}]
    return [row for row in stated(database, names) if reading.slot in (None, row["slot"])]


def entailing(database: Database, models: Models, asked: Template, scope: Scope) -> list[Row]:
    """Affirmed and hedged facts flow up to the question, negated ones down, and null results only match it."""
    names = [member.name for member in scope.values() if member.support]
    inside = [name for name in names if scope[name].learned]
    if asked[1:] not in GENERAL:
        keys = [(name, template_key(asked._replace(focus=name))) for name in inside]
        inside = database.value("lookup.in_graph", rows=keys)
    form = {"predicate": asked.predicate, "slot": asked.slot}
    rows = database.gather("inferred", focus=inside, **form)
    rows += database.read("negated", focus=[name for name in inside if not scope[name].narrower], **form)
    rows = [row for row in rows if row["inferred"]]

    # A ruling around one name holds for all that answers under it.
    rulings = decisions.rulings(database)
    ruled: dict[tuple[Form, Form], bool] = {}
    for name in (*(name for name in names if not scope[name].narrower), asked.focus):
        ruled |= rulings_for(name, rulings)
    if ruled:
        rows = [row for row in rows if ruled.get(_inference(row, asked), True)]
    outside = set(names).difference(inside)
    unplaced = database.value("lookup.forms", outside=[*map(concept_key, outside)], inside=[*map(concept_key, inside)])
    rows += _scored(database, models, asked, {Template(*row) for row in unplaced}, ruled)
    return rows + stated(database, names, [asked[1:]])


def _scored(
    database: Database, models: Models, asked: Template, unplaced: set[Template], ruled: dict[tuple[Form, Form], bool]
) -> Iterator[Row]:
    """Where no graph relates a template to the asked wording, score the two now."""
    if not (forms := sorted({template[1:] for template in unplaced} - {asked[1:]})):
        return
    scorer, templates = models.scorer(), [Template(asked.focus, *form) for form in forms]
    pairs = [(form, asked[1:]) for form in forms] + [(asked[1:], form) for form in forms]
    scores = [*scorer.matrix(templates, [asked])[:, 0].tolist(), *scorer.matrix([asked], templates)[0].tolist()]
    sure = {pair: float(ruled.get(pair, score)) for pair, score in zip(pairs, scores, strict=True)}
    sure = {pair: round(score, 2) for pair, score in sure.items() if score >= UNSEEN_THRESHOLD}
    related = {form for pair in sure for form in pair} - {asked[1:]}
    names = {template.focus for template in unplaced if template[1:] in related}
    for row in stated(database, sorted(names), sorted(related)) if related else ():
        flows = row["stance"] != Stance.NULL_RESULT and (row["focus"], row["predicate"], row["slot"]) in unplaced
        if flows and (confidence := sure.get(_inference(row, asked))):
            yield row | {"inferred": True, "confidence": confidence}


def _inference(row: Row, asked: Template) -> tuple[Form, Form]:
    """The entailment by which a proposition answers: from its form to the asked one or, if it is negated, back."""
    form: Form = row["predicate"], "subject" if row["object"] == row["focus"] else "object"
    return (asked[1:], form) if row["stance"] == Stance.NEGATED else (form, asked[1:])


def _completion(row: Row, filler: str) -> str:
    """Where the question names no predicate, that is part of the answer."""
    return f"{filler} {row['predicate']}" if row["slot"] == "subject" else f"{row['predicate']} {filler}"


def _weight(row: Row) -> float:
    discount = (0.6 if row["stance"] == Stance.HEDGED else 1) * (0.7 if row["narrower"] else 1)
    return row["documents"] * row["confidence"] * discount


def _identity(row: Row) -> tuple[str, ...]:
    return row["subject"], row["predicate"], row["object"], row["stance"]
