"""From a name that a user typed to the concepts that it covers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from entailstore.errors import NotFoundError
from entailstore.ontology.iris import CURIE, EXACT, NARROW
from entailstore.ontology.matching import match
from entailstore.pipeline.abbreviations import long_form, long_forms
from entailstore.store import terms
from entailstore.store.database import Database, Row
from entailstore.store.keys import concept_key
from entailstore.words.names import is_abbreviation, name_candidates


@dataclass(frozen=True)
class Member:
    """A concept that a name covers."""

    name: str
    label: str
    narrower: bool
    reasons: Sequence[str]
    """Why it is narrower, a reason for each step; or which term makes it the same."""
    support: int
    learned: bool


Scope = dict[str, Member]
"""By name; those that are the same as the name asked for come first. Empty for an unknown name."""


def scope_of(database: Database, name: str, *, loose: bool = False) -> Scope:
    """The scope of a canonical name, or of the CURIE or a name of an ontology's term.

    A `loose` one trusts every "is a" in the corpus. It suits sorting answers by kind, where a wrong link adds no fact.
    """
    scope = _by_wording(database, name, loose)
    if (not scope or is_abbreviation(scope[name].label)) and (spelled := long_form(database, name)):
        scope = _by_wording(database, [name, spelled], loose)
        if spelled in scope:
            scope[spelled] = replace(scope[spelled], reasons=["abbreviation"])
    return _widened(database, live, name, scope, loose) if (live := terms.live_releases(database)) else scope


def find(database: Database, typed: str, *, loose: bool = False) -> tuple[str, Scope]:
    """The canonical name and scope of a name in any case, number or hyphenation."""
    candidates = [typed] * bool(CURIE.fullmatch(typed)) + name_candidates(typed) or [typed]
    for name in candidates:
        if scope := scope_of(database, name, loose=loose):
            return name if name in scope else next(iter(scope)), scope
    return candidates[0], {}


def resolve(database: Database, typed: str, *, loose: bool = False) -> tuple[str, Scope]:
    """As `find`, for a name that must be known."""
    name, scope = find(database, typed, loose=loose)
    if not scope:
        raise NotFoundError(unknown(name, near_matches(database, name)))
    return name, scope


def near_matches(database: Database, name: str) -> list[str]:
    """An abbreviation's long forms; or concepts that start alike or are common, and look alike or share a word."""
    from rapidfuzz import fuzz

    if spelled := long_forms(database, name):
        return sorted(spelled, key=lambda other: (-spelled[other], other))[:5]
    rows = database.read("foci", limit=1_000)
    supports = {row["focus"]: row["support"] for row in rows}
    for prefix in {name[:2], *(word[:4] for word in name.split()[:5])}:
        supports |= {row["name"]: row["support"] for row in database.read("complete", prefix=prefix, limit=1_000)}
    likeness = {other: max(fuzz.ratio(name, other), 0.8 * fuzz.token_set_ratio(name, other)) for other in supports}
    near = [other for other in supports if likeness[other] >= 72]
    return sorted(near, key=lambda other: (-round(likeness[other] / 5), -supports[other], other))[:5]


def unknown(name: str, suggestions: Sequence[str]) -> str:
    hint = f"Did you mean: {', '.join(suggestions)}?" if suggestions else "`entailstore foci` lists the commonest."
    return f"The store has no concept {name!r}. {hint}"


def _by_wording(database: Database, names: str | list[str], loose: bool) -> Scope:
    return {row["name"]: Member(**row) for row in database.gather("scope", focus=names, loose=loose)}


def _widened(database: Database, live: list[int], name: str, scope: Scope, loose: bool) -> Scope:
    """Add the concepts of the same terms and of those below. Nothing is ever reached by going up."""
    if scope:
        sure = [concept_key(member.name) for member in scope.values() if "corpus" not in member.reasons]
        links = database.value("terms.links_of", rows=sure)
    else:
        named = _terms_named(database, live, name)
        links = [(name, key, EXACT) for key in named]
        if named:  # a term that no concept is linked to is still known, and has a member with nothing stated
            scope = {name: Member(name, next(iter(named.values())), False, (), 0, False)}
    if not links:
        return scope

    own = [key for concept, key, relation in links if relation == EXACT and not scope[concept].narrower]
    rows = database.value("terms.same", rows=own, live=live)
    same = {concept: _step(low, high, ontology, "matches") for concept, low, high, ontology in rows}
    if same.keys() - {member.name for member in scope.values() if not member.narrower}:
        scope |= _by_wording(database, [name, *same], loose)
    for concept in same.keys() - {name}:
        scope[concept] = replace(scope[concept], reasons=[same[concept]])

    # How the start of each walk is itself narrower than what was asked for.
    starts = {key: ["narrow match"] * (r == NARROW) + [*scope[c].reasons] * scope[c].narrower for c, key, r in links}
    starts |= {key: [] for key in own}
    for row in database.read("terms.below", rows=list(starts), live=live):
        scope.setdefault(row["name"], _narrower(row, starts[row["start"]]))
    return dict(sorted(scope.items(), key=lambda item: (item[1].narrower, -item[1].support, item[0])))


def _terms_named(database: Database, live: list[int], name: str) -> dict[int, str]:
    """The keys and labels of the terms that a CURIE, or a name that is no concept, stands for."""
    if CURIE.fullmatch(name):
        found = terms.find_terms(database, live, [name, name.upper()]).values()
        return {term.key: term.label for term in found if not term.obsolete}
    key = terms.name_key(name)
    links = match(name, None, terms.candidates(database, live, [key]).get(key, ()))
    return {terms.term_key(link.curie): link.label for link in links if link.relation == EXACT and not link.doubt}


def _narrower(row: Row, last: list[str]) -> Member:
    reasons = [*row["reasons"], _step(row["low"], row["high"], row["ontology"], "is below"), *last]
    return Member(row["name"], row["label"], True, reasons, row["support"], row["learned"])


def _step(low: str, high: str, ontology: str, relation: str) -> str:
    return f"ontology {ontology}: " + (f"linked to {low}" if low == high else f"{low} {relation} {high}")
