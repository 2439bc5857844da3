"""OBO flat files and OBO Graphs JSON."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from entailstore.corpus.files import checked, open_bytes, text_lines
from entailstore.corpus.json_rows import _Feed as LineFeed
from entailstore.errors import InputError
from entailstore.ontology.iris import OBO, STANDARD
from entailstore.ontology.vocabulary import Claim, Source

REPLACED_BY = f"{OBO}IAO_0100001"
ALTERNATIVE_ID = f"{STANDARD['oboInOwl']}hasAlternativeId"
THING = f"{STANDARD['owl']}Thing"
SYNONYMS = {f"has{scope.title()}Synonym": scope for scope in ("exact", "narrow", "broad", "related")}

_READ_TAGS = {
    *("ontology", "data-version", "idspace", "id", "name", "alt_id"),
    *("is_a", "equivalent_to", "is_obsolete", "replaced_by"),
}
_CLAUSE = re.compile(r"\s*([\w-]+):")
_SYNONYM = re.compile(
    r'\s*(?:(exact|narrow|broad|related)_)?synonym:\s*("(?:[^"\\]|\\.)*")\s*'
    r"(?:(EXACT|NARROW|BROAD|RELATED)\b|$|[\[{!])"
)
_DEFINITION = re.compile(r'\s*def:\s*".*"')


def obo_claims(source: Source) -> Iterator[Claim]:
    import fastobo

    source.prefixes.obo = True
    lines = _Lines(source)
    try:
        frames = fastobo.iter(lines, threads=1)
        for clause in frames.header():
            match clause.raw_tag():
                case "ontology":
                    name_after(source, clause.ontology if "://" in clause.ontology else OBO + clause.ontology)
                case "data-version":
                    source.version = clause.version
                case "idspace":
                    source.prefixes.declared[str(clause.prefix)] = str(clause.url)
        for frame in frames:
            if isinstance(frame, fastobo.term.TermFrame):
                yield from _frame_claims(frame)
    except SyntaxError as error:
        text = (error.text or "").strip()[:80]
        raise source.refusal(error.lineno or 1, f"{text!r} is not OBO here ({error.msg})") from error
    finally:
        if lines.failure:
            raise lines.failure


def _frame_claims(frame: Any) -> Iterator[Claim]:
    term = str(frame.id)
    yield term, "term", ""
    for clause in frame:
        match clause.raw_tag():
            case "name":
                yield term, "label", clause.name
            case "synonym":
                synonym = clause.synonym
                yield term, synonym.scope.lower(), synonym.desc
            case "is_a":
                yield term, "broader", str(clause.term)
            case "equivalent_to":
                yield term, "same", str(clause.term)
            case "alt_id":
                yield term, "id", str(clause.alt_id)
            case "replaced_by":
                yield str(clause.term), "id", term
            case "is_obsolete" if clause.obsolete:
                yield term, "obsolete", ""


class _Lines:
    """The file as fastobo reads it, line for line.

    fastobo holds files to OBO 1.4, which many releases break in their cross-references and dates. Those are not
    imported, so they are blanked, and the synonyms of OBO 1.2 are respelled.
    """

    def __init__(self, source: Source) -> None:
        self.failure: BaseException | None = None
        """Kept here, as fastobo would turn it into an error of its own."""
        numbered = enumerate(text_lines(source.path, source.encoding), 1)
        self._lines = (_strict(source, number, line) for number, line in numbered)
        self._rest = b""

    def read(self, size: int) -> bytes:
        try:
            self._rest = self._rest or "".join(islice(self._lines, 500)).encode()
        except (Exception, KeyboardInterrupt) as error:
            self.failure = error
        data, self._rest = self._rest[:size], self._rest[size:]
        return data


def _strict(source: Source, number: int, line: str) -> str:
    if not (clause := _CLAUSE.match(checked(line, source.path, number))):
        return "\n" if line.lstrip().startswith("!") else line.strip() + "\n"
    if clause[1] in _READ_TAGS:
        return line.strip() + "\n"
    if synonym := _SYNONYM.match(line):
        return f"synonym: {synonym[2]} {(synonym[1] or synonym[3] or 'related').upper()} []\n"
    if clause[1] in ("synonym", "def") and not _DEFINITION.match(line):
        raise source.refusal(number, f"{line.strip()[:80]!r} lacks a quotation mark, or has an unknown scope")
    return "\n"


def name_after(source: Source, iri: str) -> None:
    """Note an ontology's IRI, which is the same in all its formats but for the suffix."""
    source.iri = re.sub(r"(\.(owl|obo|json|ttl|rdf))?[#/]?$", "", iri)
    if source.iri.startswith(OBO):
        source.name = source.iri.rpartition("/")[2]


def obographs_claims(source: Source) -> Iterator[Claim]:
    import ijson

    def items(prefix: str) -> Iterator[Any]:
        with open_bytes(source.path) as file:
            yield from ijson.items(file, f"graphs.item.{prefix}")

    try:
        name_after(source, next(items("id"), ""))
        source.version = next(items("meta.version"), "")
        for prefix, claims in (("nodes", _node_claims), ("edges", _edge_claims), ("equivalentNodesSets", _set_claims)):
            feed = LineFeed(source.path, source.encoding)
            for item in ijson.items(feed, f"graphs.item.{prefix}.item"):
                try:
                    found = list(claims(item))
                    if not all(isinstance(part, str) for claim in found for part in claim):
                        raise TypeError("an id or a label is not a string")
                except (KeyError, TypeError, AttributeError) as error:
                    cause = f"it lacks {error}" if isinstance(error, KeyError) else error
                    raise source.refusal(feed.line, f"an entry of {prefix!r} is not OBO Graphs: {cause}") from error
                yield from found
    except (ijson.JSONError, UnicodeError) as error:
        raise _json_refusal(source) from error


def _json_refusal(source: Source) -> InputError:
    import ijson

    feed = LineFeed(source.path, source.encoding)
    try:
        for _ in ijson.basic_parse(feed):
            pass
    except (ijson.JSONError, UnicodeError) as error:
        return source.refusal(feed.line, f"not JSON ({str(error).splitlines()[0].rstrip('.')})")
    return source.refusal(1, "not plain UTF-8", "Save it with no byte-order mark")


def _node_claims(node: dict[str, Any]) -> Iterator[Claim]:
    if node.get("type", "CLASS") != "CLASS" or (term := node["id"]) == THING:
        return
    meta = node.get("meta") or {}
    yield term, "term", ""
    if node.get("lbl"):
        yield term, "label", node["lbl"]
    if meta.get("deprecated"):
        yield term, "obsolete", ""
    for synonym in meta.get("synonyms", ()):
        yield term, SYNONYMS.get(synonym.get("pred", "").rpartition("#")[2], "related"), synonym["val"]
    for value in meta.get("basicPropertyValues", ()):
        if value.get("pred") == ALTERNATIVE_ID:
            yield term, "id", value["val"]
        elif value.get("pred") == REPLACED_BY:
            yield value["val"], "id", term


def _edge_claims(edge: dict[str, Any]) -> Iterator[Claim]:
    if edge["pred"] in ("is_a", "rdfs:subClassOf", f"{STANDARD['rdfs']}subClassOf") and edge["obj"] != THING:
        yield edge["sub"], "broader", edge["obj"]


def _set_claims(equivalents: dict[str, Any]) -> Iterator[Claim]:
    first, *others = equivalents["nodeIds"]
    yield from ((first, "same", other) for other in others)
