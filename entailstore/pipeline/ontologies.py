"""Importing and removing ontologies, keeping concepts linked to them, and mapping predicates to users' relations."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from entailstore.errors import InputError, NotFoundError
from entailstore.ontology.iris import Prefixes, escaped, is_iri
from entailstore.ontology.vocabulary import Vocabulary
from entailstore.pipeline.linking import Linker
from entailstore.pipeline.progress import OnProgress, Progress, silent
from entailstore.store import releases, terms
from entailstore.store.database import Database, Row
from entailstore.store.keys import concept_key
from entailstore.store.writer import Transaction, Writer
from entailstore.words.predicates import read_predicate

LINK_BATCH = 20_000
"""How many concepts' links one transaction writes."""
MAX_NAME_LENGTH = 100

_LISTED = ("name", "title", "version", "format", "terms", "obsolete", "parents", "mappings", "source")


def import_ontology(
    writer: Writer, vocabulary: Vocabulary, *, name: str | None = None, progress: OnProgress = silent
) -> Row:
    """Import a vocabulary in place of any earlier release of it, and link the concepts to its terms.

    Returns its row of `list_ontologies`, with the version that it `replaced` (or None) and the counts of `link`.
    """
    if name is not None and not 0 < len(name.strip()) <= MAX_NAME_LENGTH:
        raise InputError(f"The name {name[:40]!r} is empty or over {MAX_NAME_LENGTH} characters long. Choose another.")
    _recover(writer)
    live, total = releases.releases(writer.database), len(vocabulary)
    name = name.strip() if name else _name_for(vocabulary.source.name, vocabulary.source.iri, live)
    old = next((release for release in live if release["name"] == name), None)
    others = [release for release in live if release is not old]
    vocabulary.source.prefixes.adopt(name, releases.prefixes(others))
    about = releases.stage(writer, vocabulary, name, lambda n: progress(Progress("Importing", n / total, n, "terms")))
    _go_live(writer, [*(release["key"] for release in others), about["key"]], about)
    replaced = None if old is None else old["version"] or old["source"]
    return {field: about[field] for field in _LISTED} | {"replaced": replaced} | _link_counts(writer.database)


def list_ontologies(database: Database) -> list[Row]:
    return [{field: release[field] for field in _LISTED} for release in releases.releases(database)]


def remove_ontology(writer: Writer, name: str) -> None:
    """Take an ontology out, with its links. Decisions about them are kept, and apply again if it comes back."""
    live = releases.releases(writer.database)
    names = [release["name"] for release in live]
    if not (matching := [each for each in names if each == name] or [n for n in names if n.lower() == name.lower()]):
        there = f"These are imported: {', '.join(names)}." if names else "None is imported."
        raise NotFoundError(f"There is no ontology {name!r}. {there}")
    _go_live(writer, [release["key"] for release in live if release["name"] != matching[0]], {})


def link(writer: Writer) -> Row:
    """Match every concept again. Returns how many `links` there are, and from how many `concepts`."""
    if not (live := terms.live_releases(writer.database)):
        raise NotFoundError("There is no ontology to link to. Import one with `entailstore ontology import PATH`.")
    _go_live(writer, live, {})
    return _link_counts(writer.database)


def proposals(database: Database, *, limit: int | None = None) -> list[Row]:
    """Near and ambiguous matches that nobody has ruled on, for the best supported concepts first."""
    live = [] if database.unborn else terms.live_releases(database)
    return Linker(database, live).proposals(limit) if live else []


def relink(writer: Writer, names: Iterable[str]) -> None:
    """Bring some concepts into line with the decisions about their links and merges."""
    _update(writer, "terms.concepts", names := list(names), rows=list(set(map(concept_key, names))))


def after_load(writer: Writer) -> None:
    """Link the concepts that are stale. Call it after facts were written or removed, and before learning."""
    _update(writer, "terms.stale_concepts", ())


def find_term(database: Database, curie: str) -> str:
    """A CURIE as the store spells it, for a decision about it."""
    term = terms.find_terms(database, terms.live_releases(database), [curie]).get(curie)
    if term is None:
        raise NotFoundError(f"No ontology in the store has the term {curie!r}. `entailstore link` proposes some.")
    if term.obsolete:
        raise InputError(f"{term.curie} ({term.label}) is obsolete. Choose a current term.")
    return term.curie


def predicate_mappings(database: Database) -> list[Row]:
    """Each has a `predicate`, a `relation` with its `iri`, and a `wording` that reads in the relation's direction.

    That is the predicate itself unless the ends are `swapped`, as they are for "is caused by".
    """
    return json.loads(database.state().get("relations", "[]"))


def map_predicate(
    writer: Writer, predicate: str, relation: str, *, prefixes: Mapping[str, str] = {}, remove: bool = False
) -> Row:
    """Have exports state `relation`, a CURIE or an IRI, wherever a proposition entails "X `predicate` Y"."""
    wording = re.sub(r"^X | Y$", "", " ".join(predicate.split()))
    canonical, swapped, negated = read_predicate(wording)
    if not canonical or negated:
        raise InputError(f"{predicate!r} is no predicate to map. Write an affirmative verb or phrase, such as 'treat'.")
    mappings = predicate_mappings(writer.database)
    same = [m for m in mappings if m["predicate"] == canonical and relation in (m["relation"], m["iri"])]
    if remove and not same:
        raise NotFoundError(f"{canonical!r} is not mapped to {relation}. `entailstore ontology map` lists what is.")
    mappings = [mapping for mapping in mappings if mapping not in same]
    if not remove:
        known = releases.prefixes(releases.releases(writer.database))
        known |= {
            m["relation"].partition(":")[0]: m["iri"].removesuffix(m["relation"].partition(":")[2]) for m in mappings
        }
        curie, iri = _relation(relation, Prefixes(prefixes), known)
        mappings.append({"predicate": canonical, "relation": curie, "iri": iri, "swapped": swapped})
        mappings[-1]["wording"] = wording.lower() if swapped else canonical
    writer.remember(relations=json.dumps(mappings) if mappings else None)
    return same[0] if remove else mappings[-1]


def _relation(relation: str, prefixes: Prefixes, known: Mapping[str, str]) -> tuple[str, str]:
    prefixes.adopt("relation", known)
    prefix, _, local = relation.partition(":")
    if not local or relation != escaped(relation):
        raise InputError(f"The relation {relation!r} is no CURIE or IRI. Write it like biolink:treats.")
    if not is_iri(relation) and not prefixes.namespace(prefix):
        raise InputError(f"The prefix of {relation} is unknown. Add --prefix {prefix}=IRI, or give the whole IRI.")
    return prefixes.identify(relation)


def _name_for(name: str, iri: str, live: Sequence[Row]) -> str:
    """A release takes the name of the one with the same IRI, and never replaces another ontology by chance."""
    if same := [release["name"] for release in live if iri and release["iri"] == iri]:
        return name if name in same else same[0]
    for release in live:
        if release["name"] == name and release["iri"]:
            raise InputError(
                f"The name {name!r} is taken by another ontology, {release['iri']}. "
                f"Choose a name with --name, or pass --name {name} to replace that one."
            )
    return name


def _go_live(writer: Writer, live: list[int], about: Row) -> None:
    """Switch to these releases together with their links, then clear up. After a kill, `_recover` goes on."""
    changed, linked = Linker(writer.database, live).changes("terms.all_concepts")
    for first in range(0, len(linked) or 1, LINK_BATCH):
        with writer.transaction() as transaction:
            if not first:
                releases.switch(transaction, live, about)
            _write(transaction, live, linked[first : first + LINK_BATCH], changed)
            settled = len(linked) <= LINK_BATCH // 4 and releases.settle(transaction, live)
    while not settled:
        with writer.transaction() as transaction:
            settled = releases.settle(transaction, live)
    writer.remember(unsettled=None)


def _recover(writer: Writer) -> list[int]:
    """Finish or clear away an import or a removal that was killed. Returns the live releases."""
    state = writer.database.state()
    if state.get("unsettled"):
        _go_live(writer, state.get("releases", []), {})
    return state.get("releases", [])


def _update(writer: Writer, statement: str, names: Sequence[str], **parameters: Any) -> None:
    if not (live := _recover(writer)):
        return
    changed, linked = Linker(writer.database, live).changes(statement, **parameters)
    linked = list({*linked, *names})
    for first in range(0, len(linked), LINK_BATCH):
        with writer.transaction() as transaction:
            _write(transaction, live, linked[first : first + LINK_BATCH], changed)


def _write(transaction: Transaction, live: list[int], names: Sequence[str], changed: Mapping[str, Any]) -> None:
    terms.write_links(transaction, {name: changed[name] for name in names if name in changed})
    terms.regroup(transaction, live, names)


def _link_counts(database: Database) -> Row:
    return database.read("terms.count_links")[0]
