"""OWL ontologies and SKOS thesauri, in any RDF syntax. Nothing that a file names is fetched."""

from collections.abc import Iterator
from typing import IO, Any, cast
from xml.parsers import expat

import pyoxigraph as ox

from entailstore.corpus.files import open_bytes, suffix_of, text_chunks
from entailstore.corpus.json_rows import _Feed as LineFeed
from entailstore.ontology.iris import BASE, OBO, STANDARD
from entailstore.ontology.obo import ALTERNATIVE_ID, REPLACED_BY, SYNONYMS, THING, name_after
from entailstore.ontology.vocabulary import Claim, Source


def _by_iri(table: dict[str, str]) -> dict[str, str]:
    return {STANDARD[curie.partition(":")[0]] + curie.partition(":")[2]: kind for curie, kind in table.items()}


_TYPE, _DEPRECATED = STANDARD["rdf"] + "type", STANDARD["owl"] + "deprecated"
_TYPES = _by_iri(
    dict.fromkeys(("owl:Class", "rdfs:Class", "skos:Concept"), "term")
    | dict.fromkeys(("owl:Ontology", "skos:ConceptScheme"), "ontology")
    | {"owl:DeprecatedClass": "obsolete"}
)
_TEXTS = _by_iri(
    {"rdfs:label": "label", "skos:prefLabel": "label", "skos:altLabel": "exact", "skos:hiddenLabel": "related"}
    | {f"oboInOwl:{name}": scope for name, scope in SYNONYMS.items()}
    | {"skosxl:literalForm": "text"}
) | {f"{OBO}IAO_0000118": "exact"}
_LABEL_NODES = _by_iri({"skosxl:prefLabel": "via label", "skosxl:altLabel": "via exact"})
_HIERARCHY = _by_iri(
    dict.fromkeys(("rdfs:subClassOf", "skos:broader", "skos:broaderTransitive", "skos:broadMatch"), "up")
    | dict.fromkeys(("skos:narrower", "skos:narrowerTransitive", "skos:narrowMatch"), "down")
    | dict.fromkeys(("owl:equivalentClass", "skos:exactMatch"), "same")
)
_ABOUT = _by_iri({"dc:title": "title", "dcterms:title": "title", "owl:versionInfo": "version"})
_REPLACEMENTS = (REPLACED_BY, STANDARD["dcterms"] + "isReplacedBy")
_OBSOLETE_CLASS = STANDARD["oboInOwl"] + "ObsoleteClass"
_BASE_IRI = f"{BASE}term:/"


def rdf_claims(source: Source) -> Iterator[Claim]:
    syntax = _syntax(source)
    if syntax == ox.RdfFormat.RDF_XML:
        _check_xml(source)
    ontology = None
    try:
        with open_bytes(source.path) as file:
            parser = ox.parse(file, syntax, base_iri=_BASE_IRI)
            for quad in parser:
                predicate, subject, value = quad.predicate.value, quad.subject, quad.object
                if predicate == _TYPE and _TYPES.get(getattr(value, "value", "")) == "ontology":
                    if ontology is None and isinstance(subject, ox.NamedNode):
                        name_after(source, ontology := subject.value)
                elif predicate in _ABOUT:
                    if subject.value == ontology and isinstance(value, ox.Literal) and _speaks(value, source):
                        setattr(source, _ABOUT[predicate], value.value)
                elif not isinstance(value, ox.Triple):
                    yield from _triple_claims(source, subject, predicate, value)
            source.prefixes.declared |= parser.prefixes
    except SyntaxError as error:
        line = error.lineno or _failing_line(source, syntax)
        if "LoadDocumentCallback" in error.msg:
            raise source.refusal(line, "its @context is an address, which is never fetched", "Inline it") from error
        raise source.refusal(line, f"not {syntax.name} ({error.msg})") from error


def _triple_claims(source: Source, subject: Any, predicate: str, value: Any) -> Iterator[Claim]:
    if predicate in _TEXTS:
        if isinstance(value, ox.Literal):
            if _speaks(value, source):
                yield subject.value, _TEXTS[predicate], value.value
            elif _TEXTS[predicate] == "label":
                yield subject.value, "foreign", value.value
    elif not isinstance(subject, ox.NamedNode) or (term := subject.value) == THING:
        return
    elif predicate == _TYPE:
        if value.value in _TYPES:
            yield term, _TYPES[value.value], ""
    elif predicate in _HIERARCHY:
        if value.value == _OBSOLETE_CLASS:
            yield term, "obsolete", ""
        elif isinstance(value, ox.NamedNode) and value.value != THING:
            yield term, "term", ""
            if _HIERARCHY[predicate] == "down":
                yield from ((value.value, "mention", ""), (value.value, "broader", term))
            else:
                yield term, "broader" if _HIERARCHY[predicate] == "up" else "same", value.value
    elif predicate in _LABEL_NODES:
        yield term, _LABEL_NODES[predicate], value.value
    elif predicate == _DEPRECATED and value.value.lower() in ("true", "1"):
        yield term, "obsolete", ""
    elif predicate == ALTERNATIVE_ID:
        yield term, "id", value.value
    elif predicate in _REPLACEMENTS:
        replacement = value.value
        if isinstance(value, ox.Literal) and "/" not in replacement:  # OBO ontologies write a CURIE here as often
            replacement = OBO + replacement.replace(":", "_")
        yield from ((term, "obsolete", ""), (replacement, "id", term))


def _speaks(literal: ox.Literal, source: Source) -> bool:
    """Whether it has no language tag, or one such as en-GB for the language en."""
    return not literal.language or f"{literal.language}-".startswith(f"{source.language.lower()}-")


def _syntax(source: Source) -> ox.RdfFormat:
    suffix = suffix_of(source.path)[1:]
    if suffix not in ("owl", "xml", "txt") and (syntax := ox.RdfFormat.from_extension(suffix)):
        return syntax
    # Editors save every syntax as .owl.
    start = next(text_chunks(source.path)).lstrip()
    if start.startswith(("Prefix(", "Prefix:", "Ontology(", "Ontology:")):
        raise source.refusal(1, "OWL's functional and Manchester syntaxes are not read", "Save it as RDF/XML or Turtle")
    is_xml = start.startswith(("<?", "<!", "<rdf:", "<RDF", "<Ontology"))
    return ox.RdfFormat.RDF_XML if is_xml else ox.RdfFormat.TURTLE


def _check_xml(source: Source) -> None:
    """Oxigraph takes XML that is cut short for whole, and sets no limit on entities. Expat refuses both."""
    parser = expat.ParserCreate(namespace_separator=" ")

    def root(name: str, attributes: object) -> None:
        if name == f"{STANDARD['owl']} Ontology":
            raise source.refusal(parser.CurrentLineNumber, "OWL/XML is not read", "Save it as RDF/XML or Turtle")
        parser.StartElementHandler = None

    def entity(name: str, is_parameter: bool, value: str | None, *rest: object) -> None:
        if value is None:
            raise source.refusal(parser.CurrentLineNumber, f"the entity {name!r} is in another file", "Inline it")
        # Oxigraph expands an entity as it is declared, and so before Expat would count it.
        if value.count("&") > 1:
            raise source.refusal(parser.CurrentLineNumber, f"the entity {name!r} multiplies others", "Write it out")

    def namespace(prefix: str | None, iri: str | None) -> None:
        source.prefixes.declared[prefix or ""] = iri or ""

    parser.StartElementHandler, parser.EntityDeclHandler, parser.StartNamespaceDeclHandler = root, entity, namespace
    try:
        with open_bytes(source.path) as file:
            parser.ParseFile(file)
    except expat.ExpatError as error:
        raise source.refusal(error.lineno, f"not XML, or cut short ({expat.ErrorString(error.code)})") from error


def _failing_line(source: Source, syntax: ox.RdfFormat) -> int:
    """Parse again a line at a time, for the errors that come with no position."""
    feed = _SizedFeed(LineFeed(source.path, None))
    try:
        for _ in ox.parse(cast(IO[bytes], feed), syntax, base_iri=_BASE_IRI):
            pass
    except SyntaxError:
        return feed.lines.line
    return 1


class _SizedFeed:
    def __init__(self, lines: LineFeed) -> None:
        self.lines, self._rest = lines, b""

    def read(self, size: int) -> bytes:
        self._rest = self._rest or self.lines.read(size)
        data, self._rest = self._rest[:size], self._rest[size:]
        return data
