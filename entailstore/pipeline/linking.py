"""Matching a store's concepts to the terms of its ontologies, under the users' decisions."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from itertools import islice
from typing import Any

from entailstore.ontology.iris import folded, prefix_of
from entailstore.ontology.matching import Candidate, Link, match, misspelt
from entailstore.store import decisions, terms
from entailstore.store.database import Database, Row
from entailstore.store.queries import cypher

PAGE_CONCEPTS = 20_000
SPELLING_CONCEPTS = 2_000
"""How many of the commonest concepts are compared with every name, letter by letter."""


class Linker:
    """Matches against the releases in `live`, which need not be live yet."""

    def __init__(self, database: Database, live: Sequence[int]) -> None:
        self._database, self._live = database, live
        self._accepted: dict[str, list[tuple[str, str]]] = defaultdict(list)
        self.rejected: dict[str, set[str]] = defaultdict(set)
        made = decisions.read(database, "link")
        found = terms.find_terms(database, live, (decision.about["curie"] for decision in made))
        for decision in made:
            if (term := found.get(decision.about["curie"])) and not term.obsolete:
                if decision.accepted:
                    self._accepted[decision.about["concept"]].append((term.curie, term.label))
                else:
                    self.rejected[decision.about["concept"]].update(map(folded, (term.curie, *term.same)))

    def links(self, concepts: Iterable[Sequence[Any]]) -> Iterator[tuple[Sequence[Any], list[Link]]]:
        """Each row, which starts with a concept's name and label, with that concept's links and proposals."""
        rows = iter(concepts)
        while page := list(islice(rows, PAGE_CONCEPTS)):
            keys = [terms.name_key(row[0]) for row in page]
            found = terms.candidates(self._database, self._live, keys)
            for row, key in zip(page, keys, strict=True):
                name, accepted = row[0], self._accepted.get(row[0], ())
                if key in found or accepted:
                    yield row, match(name, row[1], found.get(key, ()), set(accepted), self.rejected.get(name, ()))
                else:
                    yield row, []

    def changes(self, statement: str, **parameters: Any) -> tuple[dict[str, list[Link]], list[str]]:
        """Of the concepts that a statement lists: the new links where they differ, and all that had or have any."""
        changed, linked = {}, []
        for (name, _, old), found in self.links(self._database.stream(cypher(statement), **parameters)):
            if (links := [link for link in found if not link.doubt]) or old:
                linked.append(name)
                if sorted(old) != sorted([terms.term_key(link.curie), link.relation, link.method] for link in links):
                    changed[name] = links
        return changed, linked

    def proposals(self, limit: int | None) -> list[Row]:
        """The links that wait for a decision, for the best supported concepts first."""
        rows: list[Row] = []
        common: dict[str, tuple[int, set[str]]] = {}
        for (name, _, support), found in self.links(self._database.stream(cypher("terms.common_concepts"))):
            rows += [_proposal(link, support) for link in found if link.doubt]
            if len(common) < SPELLING_CONCEPTS:
                common[name] = support, {prefix_of(link.curie) for link in found}
            elif limit is not None and len(rows) > limit:
                break
        names = (Candidate(*row) for row in self._database.stream(cypher("terms.names")))
        for link in {(link.concept, link.curie): link for link in misspelt(list(common), names)}.values():
            support, matched = common[link.concept]
            if prefix_of(link.curie) not in matched and folded(link.curie) not in self.rejected.get(link.concept, ()):
                rows.append(_proposal(link, support))
        return sorted(rows, key=lambda row: (-row["support"], row["concept"], -row["confidence"], row["curie"]))[:limit]


def _proposal(link: Link, support: int) -> Row:
    return asdict(link) | {"support": support}
