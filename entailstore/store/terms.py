"""Looking terms up, and writing the links from concepts to them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from entailstore.ontology.iris import folded
from entailstore.ontology.matching import Candidate, Link, loose_form
from entailstore.store.database import Database
from entailstore.store.keys import concept_key, key
from entailstore.store.writer import Transaction


class StoredTerm(NamedTuple):
    key: int
    curie: str
    label: str
    obsolete: bool
    same: list[str]
    """The CURIEs of its exact matches."""


class _Peer(NamedTuple):
    """A concept as `terms.peers` returns it."""

    key: int
    name: str
    is_label: bool
    curated: int | None
    merged: int | None
    wanted: list[int]
    joined: list[int]


def term_key(curie: str) -> int:
    return key("term", folded(curie))


def name_key(name: str) -> int:
    """The key that a canonical name shares with its near matches."""
    return key("name", loose_form(name))


def former_id_key(curie: str) -> int:
    return key("former id", folded(curie))


def live_releases(database: Database) -> list[int]:
    return database.value("terms.live") or []


def candidates(database: Database, live: Sequence[int], keys: Iterable[int]) -> dict[int, list[Candidate]]:
    found = defaultdict(list)
    for name, *candidate in database.value("terms.candidates", rows=list(set(keys)), live=live):
        found[name].append(Candidate(*candidate))
    return found


def find_terms(database: Database, live: Sequence[int], curies: Iterable[str]) -> dict[str, StoredTerm]:
    """The terms of those CURIEs that the store has. A former id gives the one term that took its place."""
    keys = {curie: term_key(curie) for curie in curies}
    if not keys:
        return {}
    former = candidates(database, live, map(former_id_key, keys))
    heirs = {curie: {term_key(heir.curie) for heir in former.get(former_id_key(curie), ())} for curie in keys}
    rows = database.value("terms.find", rows=list(set(keys.values()).union(*heirs.values())), live=live)
    terms = {row[0]: StoredTerm(*row) for row in rows}
    for curie, others in heirs.items():
        if len(others) == 1 and (keys[curie] not in terms or terms[keys[curie]].obsolete):
            keys[curie] = others.pop()
    return {curie: terms[term] for curie, term in keys.items() if term in terms}


def write_links(transaction: Transaction, links: Mapping[str, Sequence[Link]]) -> None:
    """Replace the links of these concepts."""
    transaction.each("terms.unlink", map(concept_key, links))
    rows = [
        (concept_key(name), term_key(link.curie), link.relation, link.method, link.confidence)
        for name, each in links.items()
        for link in each
    ]
    ids = transaction.find({node for row in rows for node in row[:2]})
    transaction.each("terms.link", ((ids[concept], ids[term], *rest) for concept, term, *rest in rows))


def regroup(transaction: Transaction, live: Sequence[int], names: Iterable[str]) -> None:
    """Join these concepts, and all that they are or should be joined to, in a star for each thing that they name.

    A concept that nothing states is in no star, as learning may delete it.
    """
    peers: dict[int, _Peer] = {}
    frontier = set(map(concept_key, names))
    while frontier:
        found = [_Peer(*row) for row in transaction.run("terms.peers", rows=list(frontier), live=live)]
        peers |= {peer.key: peer for peer in found}
        frontier = {other for peer in found for other in peer.wanted + peer.joined} - peers.keys()

    targets: dict[int, int | None] = {}
    for start in peers:
        if start in targets:
            continue
        group, frontier = set[int](), {start}
        while frontier:
            group |= frontier
            frontier = {other for member in frontier for other in peers[member].wanted} - group
        # A curator's choice of name stands, and so do the curator's own edges.
        chosen = {peers[member].curated for member in group}
        free = [peers[member] for member in group if peers[member].curated is None]
        centre = min(free, key=lambda peer: (peer.key not in chosen, not peer.is_label, len(peer.name), peer.name))
        targets |= dict.fromkeys(group) | {peer.key: centre.key for peer in free if peer is not centre}
    changed = {concept: target for concept, target in targets.items() if target != peers[concept].merged}
    transaction.each("terms.unmerge", changed)
    transaction.each("terms.merge", ((concept, target) for concept, target in changed.items() if target is not None))
