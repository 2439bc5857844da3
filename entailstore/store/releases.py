"""Writing an ontology's release out of readers' sight, making it live in one step, and clearing old ones away."""

import json
import uuid
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import accumulate, islice

from entailstore.model import MAX_NAME_LENGTH
from entailstore.ontology.matching import term_name
from entailstore.ontology.vocabulary import Rank, Term, Vocabulary
from entailstore.store.database import Database, Row
from entailstore.store.keys import key
from entailstore.store.terms import former_id_key, name_key, term_key
from entailstore.store.writer import Transaction, Writer

BATCH_ROWS = 20_000
"""The most terms and names, or edges, in one transaction."""
SETTLE_TERMS = 10_000
"""How many terms one transaction brings into line. An ontology no larger appears at once even to users' own Cypher."""
SWEEP_ROWS = 15_000
"""How many nodes and relationships one transaction deletes, which takes the server far more memory than creating."""

_DENIED = {"not same": "EXACT_MATCH", "not broader": "BROADER"}


def releases(database: Database) -> list[Row]:
    """The properties of each live release, by name."""
    return [] if database.unborn else [row["ontology"] for row in database.read("releases.list")]


def prefixes(live: Sequence[Row]) -> dict[str, str]:
    return {prefix: iri for release in reversed(live) for prefix, iri in json.loads(release["prefixes"]).items()}


def stage(writer: Writer, vocabulary: Vocabulary, name: str, on_terms: Callable[[int], None]) -> Row:
    """Write a vocabulary as a release that is not yet live, and return the properties that `switch` gives it."""
    release, counts = key("release", uuid.uuid4()), Counter[str]()
    with writer.transaction() as transaction:
        transaction.run("store.remember", settings={"unsettled": True})
        transaction.run("releases.create", release=release)
    done = 0
    for batch in _batches(vocabulary.terms()):
        on_terms(done)
        with writer.transaction() as transaction:
            _write_terms(transaction, release, batch)
        done += len(batch)
        counts.update("obsolete" if term.obsolete else "terms" for term in batch if term.rank > Rank.DENIED)
    edges = vocabulary.edges()
    while page := list(islice(edges, BATCH_ROWS)):
        with writer.transaction() as transaction:
            _write_edges(transaction, release, page)
        counts.update("parents" if kind == "broader" else "mappings" for _, kind, _ in page)
    source = vocabulary.source
    return {count: counts[count] for count in ("terms", "obsolete", "parents", "mappings")} | {
        "key": release,
        "name": name,
        "title": source.title,
        "version": source.version,
        "iri": source.iri,
        "format": vocabulary.format,
        "source": str(source.path),
        "prefixes": json.dumps(source.prefixes.used),
    }


def switch(transaction: Transaction, live: Sequence[int], about: Mapping[str, object]) -> None:
    """Make these the releases that count. `about` describes the new one, if there is one."""
    transaction.run("store.remember", settings={"unsettled": True})
    transaction.run("releases.switch", live=live, about=about)
    transaction.run("releases.block", live=live)


def settle(transaction: Transaction, live: Sequence[int]) -> bool:
    """Do a share of the clearing up that follows a switch or a kill. Returns whether none is left."""
    dead = transaction.run("releases.dead", limit=SWEEP_ROWS // 4 + 1)
    before = accumulate((weight + 1 for _, weight in dead), initial=0)
    if swept := [term for (term, _), rows in zip(dead, before, strict=False) if rows < SWEEP_ROWS]:
        transaction.each("releases.delete_names", transaction.run("releases.sweep", rows=swept, live=live))
    drafts = transaction.run("releases.drafts", limit=SETTLE_TERMS)
    transaction.each("releases.delete_terms", transaction.each("releases.describe", drafts))
    if done := not dead and len(drafts) < SETTLE_TERMS:
        transaction.run("releases.delete_releases")
    return done


def _batches(terms: Iterator[Term]) -> Iterator[list[Term]]:
    batch, rows = [], 0
    for term in terms:
        batch.append(term)
        if (rows := rows + 1 + len(term.names)) >= BATCH_ROWS:
            yield batch
            batch, rows = [], 0
    if batch:
        yield batch


def _write_terms(transaction: Transaction, release: int, terms: Sequence[Term]) -> None:
    keys = [term_key(term.curie) for term in terms]
    names = [
        (former_id_key(text) if scope == "id" else name_key(term_name(text)), term, text, scope)
        for term, each in zip(keys, terms, strict=True)
        for text, scope in each.names
        if len(text) <= MAX_NAME_LENGTH
    ]
    wanted = {*keys, *(row[0] for row in names)}
    ids = transaction.find(wanted)
    ids.update(transaction.each("releases.create_nodes", wanted - ids.keys()))
    definitions = [
        (ids[term], t.curie, t.iri, t.label or None, t.obsolete or None, int(t.rank))
        for term, t in zip(keys, terms, strict=True)
    ]
    transaction.run("releases.define", release=release, rows=definitions)
    transaction.run("releases.create_names", release=release, rows=[(ids[a], ids[b], *rest) for a, b, *rest in names])


def _write_edges(transaction: Transaction, release: int, edges: Sequence[tuple[str, str, str]]) -> None:
    keyed = [(term_key(start), kind, term_key(end)) for start, kind, end in edges]
    ids = transaction.find({term for start, _, end in keyed for term in (start, end)})
    rows = defaultdict(list)
    for start, kind, end in keyed:
        rows["denials" if kind in _DENIED else kind].append((ids[start], ids[end], _DENIED.get(kind)))
    for kind, listed in rows.items():
        transaction.run(f"releases.create_{kind}", release=release, rows=listed)
