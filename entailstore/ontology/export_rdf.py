"""RDF and SKOS exports, in the syntax that the file's suffix names, or else Turtle."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

import pyoxigraph as ox

from entailstore.model import Stance
from entailstore.ontology.iris import STANDARD
from entailstore.ontology.records import VOCABULARY, Knowledge, Statement, xml_name, xml_text

_Node = ox.NamedNode | ox.BlankNode
_PREFIXES = {name: STANDARD[name] for name in ("rdf", "rdfs", "xsd", "skos", "prov", "dcterms")} | {"es": VOCABULARY}


def write_skos(knowledge: Knowledge, path: Path) -> None:
    """Two concept schemes: the concepts with their links, and the entailment graphs' meanings."""
    _serialize(_schemes(knowledge), knowledge, path)


def write_rdf(knowledge: Knowledge, path: Path) -> None:
    """The SKOS export, and each statement reified with its evidence. Only an affirmed one is also a plain triple."""

    def triples() -> Iterator[ox.Triple]:
        yield from _schemes(knowledge)
        for statement in knowledge.statements():
            yield from _statement(knowledge, statement)

    _serialize(triples(), knowledge, path)


def _serialize(triples: Iterator[ox.Triple], knowledge: Knowledge, path: Path) -> None:
    suffix = path.suffix.lower()[1:]
    syntax = ox.RdfFormat.from_extension("rdf" if suffix == "owl" else suffix) or ox.RdfFormat.TURTLE
    own = {kind: knowledge.namespace(kind) for kind in ("concept", "predicate", "meaning")}
    with path.open("wb") as file:
        ox.serialize(triples, file, syntax, prefixes=_PREFIXES | own)


def _schemes(knowledge: Knowledge) -> Iterator[ox.Triple]:
    def node(kind: str, *names: str) -> ox.NamedNode:
        return ox.NamedNode(knowledge.iri(kind, *names))

    concepts, meanings = node("scheme", "concepts"), node("scheme", "meanings")
    for scheme, title in ((concepts, "Concepts"), (meanings, "Meanings")):
        yield from _about(scheme, ("rdf:type", _term("skos:ConceptScheme")), ("skos:prefLabel", _english(title)))
    for concept in knowledge.concepts():
        yield from _about(
            node("concept", concept.name),
            ("rdf:type", _term("skos:Concept")),
            ("skos:inScheme", concepts),
            ("skos:prefLabel", _english(concept.label)),
            *(("skos:broader", node("concept", name)) for name in concept.broader),
            *(("skos:exactMatch", node("concept", name)) for name in concept.same),
            *((link.relation, ox.NamedNode(link.iri)) for link in concept.links),
        )
    for meaning in knowledge.meanings():
        yield from _about(
            node("meaning", meaning.focus, meaning.label),
            ("rdf:type", _term("skos:Concept")),
            ("skos:inScheme", meanings),
            ("skos:prefLabel", _english(meaning.label)),
            ("dcterms:subject", node("concept", meaning.focus)),
            *(("skos:altLabel", _english(text)) for text in meaning.templates if text != meaning.label),
            *(("skos:broader", node("meaning", meaning.focus, label)) for label in meaning.parents),
        )


def _statement(knowledge: Knowledge, statement: Statement) -> Iterator[ox.Triple]:
    subject, object_ = (ox.NamedNode(knowledge.iri("concept", name)) for name in (statement.subject, statement.object))
    own = knowledge.namespace("predicate") + xml_name(statement.predicate)
    predicate = ox.NamedNode(statement.relation.iri if statement.relation else own)
    if statement.stance is Stance.AFFIRMED:
        yield ox.Triple(subject, predicate, object_)
    sentences = [ox.BlankNode() for _ in statement.evidence]
    yield from _about(
        ox.NamedNode(knowledge.iri("statement", statement.id)),
        ("rdf:type", _term("rdf:Statement")),
        ("rdf:subject", subject),
        ("rdf:predicate", predicate),
        ("rdf:object", object_),
        ("rdfs:label", _english(f"{statement.subject} {statement.wording} {statement.object}")),
        ("es:stance", statement.stance.value),
        ("es:inferred", statement.inferred),
        ("es:confidence", float(statement.confidence)),
        ("es:support", statement.support),
        ("es:documents", statement.documents),
        ("es:statedAs", " ".join(statement.stated) if statement.inferred else ""),
        *(("prov:wasDerivedFrom", sentence) for sentence in sentences),
    )
    for sentence, evidence in zip(sentences, statement.evidence, strict=True):
        yield from _about(
            sentence,
            ("prov:value", evidence.sentence),
            ("es:document", evidence.document),
            ("es:source", evidence.source),
            ("es:title", evidence.title),
            ("es:url", evidence.url),
            ("es:start", evidence.start),
            ("es:end", evidence.end),
            *(("es:qualifier", qualifier) for qualifier in evidence.qualifiers),
        )


def _about(subject: _Node, *properties: tuple[str, _Node | ox.Literal | str | float]) -> Iterator[ox.Triple]:
    for name, value in properties:
        if isinstance(value, str):
            if value:
                yield ox.Triple(subject, _term(name), ox.Literal(xml_text(value)))
        else:
            yield ox.Triple(subject, _term(name), ox.Literal(value) if isinstance(value, int | float) else value)


@cache
def _term(curie: str) -> ox.NamedNode:
    prefix, _, local = curie.partition(":")
    return ox.NamedNode(_PREFIXES[prefix] + local)


def _english(text: str) -> ox.Literal:
    return ox.Literal(xml_text(text), language="en")
