"""Users' corrections, as the store keeps and applies them."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from entailstore.model import Form, Ruling, Template
from entailstore.store.database import Database
from entailstore.store.keys import concept_key, key, proposition_key
from entailstore.store.writer import Transaction, Writer

Kind = Literal["entailment", "proposition", "merge", "link"]

FIELDS: dict[Kind, tuple[str, ...]] = {
    "entailment": ("premise", "hypothesis", "focus"),
    "proposition": ("subject", "predicate", "object", "stance"),
    "merge": ("concept", "into"),
    "link": ("concept", "curie"),
}
"""What each kind of decision is about."""

ANY_FOCUS = "Y"
"""The focus of an entailment that holds around all: "X relieve Y". Names are lower case, so it is no concept's."""


@dataclass(frozen=True)
class Decision:
    """A later decision about the same thing replaces an earlier one."""

    kind: Kind
    accepted: bool
    about: Mapping[str, str]

    @property
    def key(self) -> int:
        return key("decision", self.kind, *(self.about[name] for name in FIELDS[self.kind]))

    @property
    def id(self) -> str:
        return f"{self.key % 2**32:08x}"

    def row(self) -> dict[str, object]:
        return {"id": self.id, "kind": self.kind, "accepted": self.accepted, **self.about}

    def ruling(self) -> Ruling:
        focus = self.about["focus"]
        premise, hypothesis = (Template.parse(self.about[name], focus)[1:] for name in ("premise", "hypothesis"))
        return Ruling(premise, hypothesis, self.accepted, None if focus == ANY_FOCUS else focus)


def read(database: Database, kind: Kind | None = None) -> list[Decision]:
    decisions = [Decision(**json.loads(text)) for text in sorted(database.value("decisions.all"))]
    return [decision for decision in decisions if kind in (None, decision.kind)]


def rulings(database: Database) -> tuple[Ruling, ...]:
    return tuple(decision.ruling() for decision in read(database, "entailment"))


def rulings_for(focus: str, rulings: Iterable[Ruling]) -> dict[tuple[Form, Form], bool]:
    """The rulings that hold around `focus`, where one made for it overrides one made for all."""
    general_first = sorted((r for r in rulings if r.focus in (None, focus)), key=lambda r: r.focus is not None)
    return {(ruling.premise, ruling.hypothesis): ruling.accepted for ruling in general_first}


def change(writer: Writer, *, add: Sequence[Decision] = (), drop: Sequence[Decision] = ()) -> None:
    """Store and delete decisions, and bring propositions and merges into line, in one transaction."""
    before = read(writer.database)
    after = {d.key: d for d in (*before, *add) if d not in drop}
    with writer.transaction() as transaction:
        transaction.each("graphs.delete_nodes", (decision.key for decision in drop))
        transaction.each("decisions.save", ((decision.key, json.dumps(vars(decision))) for decision in add))
        _apply(transaction, list(after.values()), before)


def apply(writer: Writer) -> None:
    """Apply the decisions to what has been loaded or removed since they were made."""
    if decisions := read(writer.database):
        with writer.transaction() as transaction:
            _apply(transaction, decisions, decisions)


def _apply(transaction: Transaction, decisions: Sequence[Decision], before: Sequence[Decision]) -> None:
    wanted = {proposition_key(**d.about) for d in decisions if d.kind == "proposition"}
    rejected = set(transaction.run("decisions.rejected"))
    reject, restore = (transaction.find(keys).values() for keys in (wanted - rejected, rejected - wanted))
    transaction.each("facts.drop_kinds", reject)
    transaction.each("decisions.reject", reject)
    transaction.each("decisions.restore", restore)
    transaction.each("facts.add_kinds", restore)
    transaction.counts["changes"] += len(reject) + len(restore)

    merges = [d for d in (*decisions, *before) if d.kind == "merge"]
    ids = transaction.find({concept_key(name) for merge in merges for name in merge.about.values()})
    transaction.each("decisions.unmerge", ids.values())
    for group in _merged_groups(d for d in decisions if d.kind == "merge"):
        present = [ids[key] for key in map(concept_key, group) if key in ids]
        transaction.each("decisions.merge", ((alias, present[0]) for alias in present[1:]))


def _merged_groups(merges: Iterable[Decision]) -> list[list[str]]:
    """The names that merges join. Each group starts with the name that the others were merged into."""
    groups: dict[str, frozenset[str]] = {}
    aliases = set()
    for merge in merges:
        joined = frozenset(name for end in merge.about.values() for name in groups.get(end, {end}))
        groups |= dict.fromkeys(joined, joined)
        aliases.add(merge.about["concept"])
    return [sorted(group, key=lambda name: (name in aliases, name)) for group in set(groups.values())]
