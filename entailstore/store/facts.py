"""Writing and removing documents, with the propositions, templates and concepts that they support."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from entailstore.model import IS_A, Stance, Template
from entailstore.store.staging import Batch, Fact
from entailstore.store.writer import Transaction, Writer

REMOVAL_SENTENCES = 5_000
"""The most sentences that one transaction removes."""
RECOUNT_STATEMENTS = 1_000
"""Counting a proposition that is stated more often again at each batch would take quadratic time."""


def write_batch(writer: Writer, batch: Batch, replaced: Collection[int]) -> None:
    """Commit a batch. `replaced` has the keys of documents that the store already holds in another version."""
    old = [part.key for part in batch.parts if part.first and part.key in replaced]
    while old and writer.database.value("facts.count_sentences", rows=old) > REMOVAL_SENTENCES:
        with writer.transaction() as transaction:
            _recount(transaction, _drop_sentences(transaction, old))
    with writer.transaction() as transaction:
        touched = _drop_sentences(transaction, old)
        ids, new = _create_facts(transaction, batch)
        transaction.counts["documents"] += transaction.each(
            "facts.create_documents",
            (
                (part.key, part.properties, [(*head, _linked(stated, ids)) for *head, stated in part.sentences])
                for part in batch.parts
            ),
        )
        transaction.counts["sentences"] += sum(len(part.sentences) for part in batch.parts)
        # A new proposition is created with a support of 1, which is right unless it is stated twice.
        times = Counter(fact for part in batch.parts for *_, stated in part.sentences for fact, *_ in stated)
        touched |= {ids[fact] for fact, count in times.items() if count > 1 or fact not in new}
        _recount(transaction, touched)


def remove_documents(writer: Writer, keys: Sequence[int]) -> None:
    """Take documents out, with the propositions that only they stated. Learning then clears away their templates."""
    for first in range(0, len(keys), 500):
        documents, more = list(keys[first : first + 500]), True
        while more:
            with writer.transaction() as transaction:
                _recount(transaction, _drop_sentences(transaction, documents))
                if not (more := transaction.counts["sentences"] == -REMOVAL_SENTENCES):
                    transaction.counts["documents"] -= transaction.each("facts.delete_documents", documents)


def finish_counts(writer: Writer) -> None:
    """Count the much-repeated propositions, which batches only mark. A load or removal ends with this."""
    with writer.transaction() as transaction:
        _recount(transaction, transaction.run("facts.take_uncounted"), most=2**30)  # Neo4j plans this as a 32-bit limit


def template_row(key: int, template: Template, support: int, concept: str) -> tuple[object, ...]:
    """A row for the statement `facts.create_templates`."""
    return key, template.text, template.predicate, template.slot, support, concept


def _linked(statements: Iterable[Sequence[object]], ids: dict) -> list[tuple[object, ...]]:
    return [(ids[fact], spans, qualifiers) for fact, spans, qualifiers in statements]


def _drop_sentences(transaction: Transaction, documents: list[int]) -> set[str]:
    """Delete some sentences of these documents, and return the propositions that they stated."""
    if not documents:
        return set()
    count, propositions = transaction.run("facts.drop_sentences", rows=documents, limit=REMOVAL_SENTENCES)
    transaction.counts["sentences"] -= count
    return set(propositions)


def _create_facts(transaction: Transaction, batch: Batch) -> tuple[dict[int, str], dict[int, Fact]]:
    """Create what the store lacks. Returns element ids by key, and the new propositions."""
    ids = transaction.find(batch.facts)
    new = {key: fact for key, fact in batch.facts.items() if key not in ids}
    concepts = Counter(key for fact in new.values() for key in fact.concepts)
    templates = Counter(key for fact in new.values() for key in fact.templates)
    ids |= transaction.find(batch.concepts.keys() | templates.keys())
    _add_support(
        transaction,
        {ids[key]: count for key, count in concepts.items() if key in ids},
        {ids[key]: count for key, count in templates.items() if key in ids},
    )

    lower_case = (ids[key] for key, concept in batch.concepts.items() if key in ids and concept.label == concept.name)
    transaction.each("facts.lower_labels", lower_case)

    unseen = {key: concept for key, concept in batch.concepts.items() if key not in ids}
    rows = ((key, c.name, c.label, c.generic or None, concepts[key]) for key, c in unseen.items())
    ids.update(transaction.each("facts.create_concepts", rows))
    links = ((ids[key], ids[parent], why) for key, concept in unseen.items() for parent, why in concept.broader)
    transaction.each("facts.create_broader", links)

    template_rows = {}
    for fact in new.values():
        about = Template(fact.subject, fact.predicate, "object"), Template(fact.object, fact.predicate, "subject")
        for key, template, concept in zip(fact.templates, about, fact.concepts, strict=True):
            if key not in ids:
                template_rows[key] = template_row(key, template, templates[key], ids[concept])
    ids.update(transaction.each("facts.create_templates", template_rows.values()))

    facts = ((key, *fact[:4], *map(ids.get, fact.concepts + fact.templates)) for key, fact in new.items())
    ids.update(transaction.each("facts.create_propositions", facts))
    transaction.each("facts.add_kinds", (ids[key] for key, fact in new.items() if _states_kind(fact)))
    transaction.counts.update(concepts=len(unseen), templates=len(template_rows), propositions=len(new))
    transaction.counts["changes"] += len(new)
    return ids, new


def _recount(transaction: Transaction, propositions: Collection[str], most: int | None = None) -> None:
    """Count the sentences and sources of these propositions again, and pass the change on."""
    if not propositions:
        return
    changed = transaction.run("facts.recount", rows=list(propositions), most=most or RECOUNT_STATEMENTS)
    concepts: dict[str, int] = Counter()
    templates: dict[str, int] = Counter()
    unsupported = []
    for proposition, support, change, its_concepts, its_templates in changed:
        for concept in its_concepts:
            concepts[concept] += change
        for template in its_templates:
            templates[template] += change
        if not support:
            unsupported.append(proposition)
    _add_support(transaction, concepts, templates)
    transaction.each("facts.drop_kinds", unsupported)
    transaction.each("facts.delete_propositions", unsupported)
    transaction.counts["propositions"] -= len(unsupported)
    transaction.counts["changes"] += len(changed)


def _add_support(transaction: Transaction, concepts: dict[str, int], templates: dict[str, int]) -> None:
    transaction.each("facts.support_concepts", concepts.items())
    changed = [row for row in templates.items() if row[1]]
    transaction.counts["templates"] += transaction.each("facts.support_templates", changed) or 0


def _states_kind(fact: Fact) -> bool:
    return fact.predicate == IS_A and fact.stance == Stance.AFFIRMED
