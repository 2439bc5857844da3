"""Reading the graphs of stale foci, and writing the difference between an old graph and a new one."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from entailstore.model import Form, Hierarchy, Template
from entailstore.store.database import Database
from entailstore.store.facts import template_row
from entailstore.store.keys import meaning_key, template_key
from entailstore.store.queries import cypher
from entailstore.store.writer import Writer

CHUNK_TEMPLATES = 5_000
"""About how many templates one transaction covers. A focus is never split between two."""


class Stale(NamedTuple):
    """A focus whose propositions changed after it was last learned."""

    key: int
    size: int


class StoredFocus(NamedTuple):
    """A focus as `graphs.read` returns it. With `core` set, it lists only the core and the templates that changed."""

    key: int
    name: str
    learn: bool
    """False for a generic concept that nobody asked to learn."""
    core: list[int] | None
    gap: float | None
    templates: list[list[Any]]
    """Predicate, slot, support, whether a proposition of it is negated, its Meaning's key, and that confidence."""
    edges: list[list[Any]]
    """Two Meanings' keys, the confidence, and whether the edge is direct."""

    def supports(self) -> dict[Form, int]:
        return {(predicate, slot): support for predicate, slot, support, *_ in self.templates}

    def negated(self) -> list[Form]:
        return [(predicate, slot) for predicate, slot, _, negated, *_ in self.templates if negated]

    def hierarchy(self) -> Hierarchy:
        placed = {(row[0], row[1]): row[4:] for row in self.templates if row[4] is not None}
        roots = {meaning_key(Template(self.name, *form)): form for form in placed}
        return Hierarchy(
            {form: (roots[meaning], confidence) for form, (meaning, confidence) in placed.items()},
            {(roots[child], roots[parent]): (confidence, direct) for child, parent, confidence, direct in self.edges},
            gap=self.gap or 0.0,
        )


@dataclass
class Difference:
    """Rows for the statements of `graphs.cypher`, which turn the old graphs of some foci into the new."""

    old_entails: list[tuple[int, int]] = field(default_factory=list)
    old_means: list[int] = field(default_factory=list)
    old_nodes: list[int] = field(default_factory=list)
    templates: list[tuple[int, Template, int]] = field(default_factory=list)
    meanings: list[tuple[int, str]] = field(default_factory=list)
    means: list[tuple[int, int, float]] = field(default_factory=list)
    entails: list[tuple[int, int, float, bool]] = field(default_factory=list)
    finished: list[tuple[int, dict[str, Any]]] = field(default_factory=list)
    unproved: int = 0
    gap: int = 0
    """In thousandths, so that the store's sum of gaps is exact."""

    def add(self, focus: StoredFocus, old: Hierarchy, new: Hierarchy) -> None:
        supports = focus.supports()

        def template(form: Form) -> Template:
            return Template(focus.name, *form)

        old_roots, new_roots = ({root: None for root, _ in graph.means.values()} for graph in (old, new))
        meaning = {root: meaning_key(template(root)) for root in old_roots | new_roots}
        self.old_entails += [(meaning[a], meaning[b]) for a, b in _changed(old.entails, new.entails)]
        self.old_means += [template_key(template(form)) for form in _changed(old.means, new.means)]
        self.old_nodes += [meaning[root] for root in old_roots if root not in new_roots]
        self.old_nodes += [
            template_key(template(f)) for f, count in supports.items() if not count and f not in new.means
        ]
        self.meanings += [(meaning[root], template(root).text) for root in new_roots if root not in old_roots]
        for form in _changed(new.means, old.means):
            key, (root, confidence) = template_key(template(form)), new.means[form]
            self.means.append((key, meaning[root], confidence))
            if form not in supports:
                self.templates.append((key, template(form), focus.key))
        self.entails += [(meaning[a], meaning[b], *new.entails[a, b]) for a, b in _changed(new.entails, old.entails)]

        properties: dict[str, Any] = {}
        if focus.learn and focus.core is None:
            core = new.core and [template_key(template(form)) for form in new.core]
            properties = {"gap": new.gap, "core": core, "drift": 0 if core else None}
        self.finished.append((focus.key, properties))
        self.unproved += bool(new.gap) - bool(old.gap)
        self.gap += round(1000 * new.gap) - round(1000 * old.gap)


def stale_foci(database: Database) -> list[Stale]:
    """Up to half a million of the foci that wait to be learned."""
    return list(map(Stale, *database.value("graphs.stale")))


def chunks(foci: Iterable[Stale]) -> Iterator[list[int]]:
    chunk, size = [], 0
    for focus in foci:
        chunk.append(focus.key)
        size += focus.size + 1
        if size >= CHUNK_TEMPLATES:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def read_foci(
    database: Database, keys: Sequence[int], needs_solving: Callable[[StoredFocus], bool]
) -> list[StoredFocus]:
    """Read foci. Of a large one that has drifted little, only a part is read, unless `needs_solving` rejects that."""

    def read(wanted: Sequence[int], whole: bool) -> dict[int, StoredFocus]:
        rows = database.value("graphs.read", rows=wanted, whole=whole)
        return {row[0]: StoredFocus(*row) for row in rows}

    foci = read(keys, whole=False)
    if again := [focus.key for focus in foci.values() if focus.core is not None and needs_solving(focus)]:
        foci |= read(again, whole=True)
    return list(foci.values())


def write_difference(writer: Writer, difference: Difference) -> None:
    """Commit the new graphs, all or none, and clear their marks."""
    with writer.transaction() as transaction:
        transaction.each("graphs.delete_entails", difference.old_entails)
        transaction.each("graphs.delete_means", difference.old_means)
        transaction.each("graphs.delete_nodes", difference.old_nodes)

        ids = transaction.find(key for key, _ in difference.finished)
        rows = (template_row(key, template, 0, ids[focus]) for key, template, focus in difference.templates)
        ids.update(transaction.each("facts.create_templates", rows))
        ids.update(transaction.each("graphs.create_meanings", difference.meanings))
        ends = {key for row in (*difference.means, *difference.entails) for key in row[:2]}
        ids |= transaction.find(ends - ids.keys())  # type: ignore[arg-type]
        transaction.each("graphs.create_means", ((ids[a], ids[b], *rest) for a, b, *rest in difference.means))
        transaction.each("graphs.create_entails", ((ids[a], ids[b], *rest) for a, b, *rest in difference.entails))

        unused = transaction.each("graphs.finish", ((ids[key], changes) for key, changes in difference.finished))
        transaction.each("graphs.delete_concepts", unused)
        edges = len(difference.entails) - len(difference.old_entails)
        transaction.counts.update(edges=edges, unproved=difference.unproved, gap=difference.gap, concepts=-len(unused))


def mark_stale(writer: Writer, keys: Sequence[int] | None = None, *, asked: bool = False) -> None:
    """Have these foci, or all, solved afresh. A generic one is learned only once it is `asked` for by name."""
    if keys is None:
        keys = [key for (key,) in writer.database.stream(cypher("facts.concept_keys"))]
    for first in range(0, len(keys), 20_000):
        with writer.transaction() as transaction:
            transaction.run("graphs.mark", rows=keys[first : first + 20_000], asked=asked)


def _changed(graph: Any, other: Any) -> list[Any]:
    """The keys whose value in `graph` is not their value in `other`."""
    return [key for key, value in graph.items() if other.get(key) != value]
