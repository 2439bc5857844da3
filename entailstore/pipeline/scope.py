"""From a name that a user typed to the concepts that it covers."""

from collections.abc import Sequence
from dataclasses import dataclass

from entailstore.errors import NotFoundError
from entailstore.store.database import Database
from entailstore.words.names import name_candidates


@dataclass(frozen=True)
class Member:
    """A concept that a name covers."""

    name: str
    label: str
    narrower: bool
    reasons: Sequence[str]
    """Why it is narrower, a reason for each step."""
    support: int
    learned: bool


Scope = dict[str, Member]
"""By name; those that are the same as the name asked for come first. Empty for an unknown name."""


def scope_of(database: Database, name: str) -> Scope:
    """The scope of a canonical name."""
    return {row["name"]: Member(**row) for row in database.read("scope", focus=name)}


def find(database: Database, typed: str) -> tuple[str, Scope]:
    """The canonical name and scope of a name in any case, number or hyphenation."""
    candidates = name_candidates(typed) or [typed]
    for name in candidates:
        if scope := scope_of(database, name):
            return name, scope
    return candidates[0], {}


def resolve(database: Database, typed: str) -> tuple[str, Scope]:
    """As `find`, for a name that must be known."""
    name, scope = find(database, typed)
    if not scope:
        raise NotFoundError(unknown(name, near_matches(database, name)))
    return name, scope


def near_matches(database: Database, name: str) -> list[str]:
    """Concepts that start alike or are common, and that are spelled alike or share a word."""
    from rapidfuzz import fuzz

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
