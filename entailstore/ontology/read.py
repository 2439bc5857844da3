"""From a file in any of the formats to its vocabulary."""

import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from entailstore.corpus.files import FORMATS as DOCUMENT_FORMATS
from entailstore.corpus.files import absolute, reading, suffix_of, text_chunks
from entailstore.errors import InputError
from entailstore.ontology.iris import Prefixes
from entailstore.ontology.obo import obo_claims, obographs_claims
from entailstore.ontology.rdf import rdf_claims
from entailstore.ontology.sssom import sssom_claims
from entailstore.ontology.table import table_claims
from entailstore.ontology.umls import umls_claims
from entailstore.ontology.vocabulary import Claim, Source, Vocabulary

_RDF_SUFFIXES = (".rdf", ".rdfs", ".skos", ".xml", ".ttl", ".nt", ".nq", ".trig", ".n3", ".jsonld")
FORMATS: dict[str, tuple[Callable[[Source], Iterator[Claim]], tuple[str, ...]]] = {
    "obo": (obo_claims, (".obo",)),
    "obographs": (obographs_claims, (".json",)),
    "owl": (rdf_claims, (".owl", ".owx", ".ofn", ".omn")),
    "skos": (rdf_claims, ()),
    "rdf": (rdf_claims, _RDF_SUFFIXES),
    "sssom": (sssom_claims, (".sssom",)),
    "umls": (umls_claims, (".rrf",)),
    "csv": (table_claims, DOCUMENT_FORMATS["csv"] + DOCUMENT_FORMATS["excel"]),
}
_RELEASE_MARK = re.compile(r"[-_. ](v\d[\d.]*|\d{4}(-?\d\d){0,2})$")


def read_vocabulary(
    path: str | Path,
    *,
    format: str | None = None,
    language: str = "en",
    encoding: str | None = None,
    prefixes: Mapping[str, str] = {},
) -> Vocabulary:
    """Read a whole file. `prefixes` says what the prefixes of its ids stand for, where the file does not."""
    if format is not None and format not in FORMATS:
        raise InputError(f"There is no format {format!r}: choose from {', '.join(FORMATS)}.")
    source = Source(absolute(path), language, encoding, Prefixes(prefixes))
    with reading(source.path):
        if not source.path.exists():
            raise InputError(f"There is no file {str(path)!r}. Check the path; an ontology is never downloaded.")
        format = format or _format_of(source.path)
        vocabulary = Vocabulary(source, format, FORMATS[format][0](source))
    stem = source.path.name.lower().removesuffix(".gz").removesuffix(suffix_of(source.path)).removesuffix(".sssom")
    source.name = source.name or _RELEASE_MARK.sub("", stem) or stem
    source.prefixes.adopt(source.name, {})
    return vocabulary


def _format_of(path: Path) -> str:
    if path.is_dir():
        return "umls"
    if suffix_of(path) in (".tsv", ".txt"):
        start = next(text_chunks(path))
        if ".sssom" in path.name.lower() or re.search(r"(?m)^#\s*curie_map:|(^|\t)predicate_id(\t|$)", start):
            return "sssom"
    for name, (_, suffixes) in FORMATS.items():
        if suffix_of(path) in suffixes:
            return name
    raise InputError(f"{path}: its suffix does not tell its format. Name one of {', '.join(FORMATS)} with --as.")
