"""Corrections: making, reviewing, undoing and exchanging users' decisions."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from entailstore.errors import EmptyStoreError, InputError, NotFoundError
from entailstore.model import Form, Ruling, Stance, Template
from entailstore.pipeline import ontologies
from entailstore.pipeline.scope import resolve
from entailstore.store import decisions
from entailstore.store.database import Database, Row
from entailstore.store.decisions import ANY_FOCUS, FIELDS, Decision, rulings_for
from entailstore.store.graphs import mark_stale
from entailstore.store.keys import concept_key, proposition_key
from entailstore.store.writer import Writer, writing
from entailstore.words.names import canonical_name
from entailstore.words.predicates import canonical_predicate
from entailstore.words.questions import readings

REVIEW_FOCI = 200
"""How many of the commonest foci a review covers when none is named."""

_STAND_IN = "zzyzx"  # a word for Y that reads as a noun and as nothing else


class Curator:
    """The corrections of one store. Each takes effect at once, and survives relearning, removal and reloading."""

    def __init__(self, database: Database, relearn: Callable[[Writer], object]) -> None:
        self._database, self._relearn = database, relearn

    def accept(self, premise: str, hypothesis: str, *, all_foci: bool = False) -> Decision:
        """Rule that "X ease nausea" entails "X reduce nausea". Write Y for the focus, or pass `all_foci`, for all."""
        return self._decide(Decision("entailment", True, self._entailment(premise, hypothesis, all_foci)))

    def reject(self, premise: str, hypothesis: str, *, all_foci: bool = False) -> Decision:
        """Rule that one template does not entail another."""
        return self._decide(Decision("entailment", False, self._entailment(premise, hypothesis, all_foci)))

    def reject_proposition(self, subject: str, predicate: str, object: str, stance: str | None = None) -> Decision:
        """Hide a proposition from every answer. `stance` is needed only where the store has it in several."""
        stances = [Stance(_one_of("stance", stance, Stance))] if stance else list(Stance)
        canonical, swapped = canonical_predicate(predicate)
        ends = canonical_name(subject), canonical_name(object)
        triples = dict.fromkeys([(subject, predicate, object), (ends[swapped], canonical, ends[not swapped])])
        keys = {proposition_key(*triple, s.value): (*triple, s.value) for triple in triples for s in stances}
        found = [keys[key] for key in self._database.value("lookup.existing", rows=list(keys))]
        if not found:
            raise NotFoundError(f"The store has no proposition ({subject}, {predicate}, {object}). Copy it from `ask`.")
        if len({identity[3] for identity in found}) > 1:
            raise InputError(f"That is stored as {' and '.join(f[3] for f in found)}. Say which with --stance.")
        return self._decide(Decision("proposition", False, dict(zip(FIELDS["proposition"], found[0], strict=True))))

    def merge(self, concept: str, into: str) -> Decision:
        """Have two concepts answer as one, under the name of the second."""
        about = {"concept": resolve(self._database, concept)[0], "into": resolve(self._database, into)[0]}
        if about["concept"] == about["into"]:
            raise InputError(f"{concept!r} and {into!r} are one concept already.")
        return self._decide(Decision("merge", True, about))

    def link(self, concept: str, curie: str, *, accept: bool = True) -> Decision:
        """Accept or reject the link from a concept to a term of an ontology."""
        about = {"concept": resolve(self._database, concept)[0], "curie": ontologies.find_term(self._database, curie)}
        return self._decide(Decision("link", accept, about))

    def review(self, foci: Sequence[str] = (), *, limit: int = 20) -> list[Row]:
        """The least certain edges that nobody has ruled on."""
        ruled = {decision.ruling() for decision in self.decisions() if decision.kind == "entailment"}
        names = [resolve(self._database, focus)[0] for focus in foci]
        names = names or [row["focus"] for row in self._database.read("foci", limit=REVIEW_FOCI)]

        def open_question(row: Row) -> bool:
            forms = [Template.parse(row[name], row["focus"])[1:] for name in ("premise", "hypothesis")]
            return ruled.isdisjoint(Ruling(forms[0], forms[1], True, focus) for focus in (row["focus"], None))

        rows = self._database.read("doubtful", focus=names, limit=limit + len(ruled) * len(names))
        return list(filter(open_question, rows))[:limit]

    def decisions(self) -> list[Decision]:
        if self._database.unborn:
            raise EmptyStoreError
        return decisions.read(self._database)

    def undo(self, *ids: str) -> list[Decision]:
        known = {decision.id: decision for decision in self.decisions()}
        if missing := [name for name in ids if name not in known]:
            raise NotFoundError(f"There is no decision {missing[0]!r}. `entailstore curate list` shows their ids.")
        self._change(drop=(undone := [known[name] for name in ids]))
        return undone

    def export(self, path: str | Path) -> int:
        """Write every decision as a line of JSON."""
        lines = [json.dumps(decision.row(), ensure_ascii=False) + "\n" for decision in self.decisions()]
        Path(path).write_text("".join(lines), encoding="utf-8")
        return len(lines)

    def import_(self, path: str | Path) -> int:
        """Add the decisions of a file that `export` wrote: all of them or, if one is faulty, none."""
        from entailstore.corpus.files import reading, text_lines

        added = []
        with reading(Path(path)):
            for number, line in enumerate(text_lines(Path(path)), 1):
                try:
                    added += [_parsed(json.loads(line))] if line.strip() else []
                except (ValueError, KeyError, TypeError) as error:
                    cause = f"it has no {error}" if isinstance(error, KeyError) else error
                    raise InputError(f"{path}, line {number}: {cause}. Nothing was imported.") from error
        self._change(add=added)
        return len(added)

    def _decide(self, decision: Decision) -> Decision:
        self._change(add=[decision])
        return decision

    def _change(self, add: Sequence[Decision] = (), drop: Sequence[Decision] = ()) -> None:
        with writing(self._database) as writer:
            after = {d.key: d for d in (*self.decisions(), *add) if d.kind == "entailment" and d not in drop}
            _check_consistent([decision.ruling() for decision in after.values()])
            # Marked first, so that a kill in between costs only a needless relearning.
            mark_stale(writer, self._affected([d.ruling() for d in (*add, *drop) if d.kind == "entailment"]))
            decisions.change(writer, add=add, drop=drop)
            if linked := [
                name for d in (*add, *drop) for field, name in d.about.items() if field in ("concept", "into")
            ]:
                ontologies.relink(writer, linked)
            self._relearn(writer)

    def _affected(self, rulings: Sequence[Ruling]) -> list[int]:
        keys = {concept_key(ruling.focus) for ruling in rulings if ruling.focus}
        if forms := [ruling.premise for ruling in rulings if not ruling.focus]:
            keys.update(self._database.value("decisions.foci_with", forms=forms))
        return list(keys)

    def _entailment(self, premise: str, hypothesis: str, all_foci: bool) -> dict[str, str]:
        """Read two templates about one focus, in any tense or voice."""
        sides = [
            {
                r.focus: (r.predicate, r.slot)
                for r in reversed(readings(re.sub(rf"\b{ANY_FOCUS}\b", _STAND_IN, text)))
                if r.predicate and r.slot and not r.filler
            }
            for text in (premise, hypothesis)
        ]
        if not (shared := [focus for focus in reversed(sides[0]) if focus in sides[1]]):
            raise InputError(
                f"{premise!r} and {hypothesis!r} are not templates of one focus. Write them like 'X ease nausea' "
                "and 'X reduce nausea', or with Y in place of the focus."
            )
        known = self._database.value("lookup.existing", rows=list(map(concept_key, shared)))
        focus = next((name for name in shared if name == _STAND_IN or concept_key(name) in known), shared[0])
        name = ANY_FOCUS if all_foci or focus == _STAND_IN else resolve(self._database, focus)[0]
        texts = [Template(name, *side[focus]).text for side in sides]
        if texts[0] == texts[1]:
            raise InputError(f"Both are the template {texts[0]!r}, which always entails itself.")
        return {"premise": texts[0], "hypothesis": texts[1], "focus": name}


def _parsed(row: Row) -> Decision:
    kind = _one_of("kind", row["kind"], FIELDS)
    decision = Decision(row["kind"], row["accepted"], {name: row[name] for name in FIELDS[row["kind"]]})
    if not all(isinstance(value, str) for value in decision.about.values()):
        raise InputError(f"{', '.join(decision.about)} must be text")
    allowed = {"proposition": [False], "merge": [True]}.get(kind, [True, False])
    if not any(decision.accepted is value for value in allowed):
        raise InputError(f"accepted must be {' or '.join(map(json.dumps, allowed))}")
    if kind == "entailment" and (ruling := decision.ruling()).premise == ruling.hypothesis:
        raise InputError("a template always entails itself")
    return decision


def _one_of(what: str, value: str, choices: Iterable[str]) -> str:
    if value not in list(choices):
        raise InputError(f"The {what} {value!r} is none of {', '.join(choices)}")
    return value


def _check_consistent(rulings: Sequence[Ruling]) -> None:
    """Refuse a rejection that accepted entailments imply, as no transitive graph could then exist."""
    from entailstore.pipeline.hierarchy import accepted_from

    for focus in {ruling.focus or ANY_FOCUS for ruling in rulings}:
        ruled = rulings_for(focus, rulings)
        for (premise, hypothesis), accepted in ruled.items():
            if not accepted and hypothesis in accepted_from([premise], ruled):
                raise InputError(
                    f"Accepted entailments lead from {_text(focus, premise)} to {_text(focus, hypothesis)}, which "
                    "would be rejected. Undo one of those decisions first: `entailstore curate list` shows them."
                )


def _text(focus: str, form: Form) -> str:
    return repr(Template(focus, *form).text)
