"""Between IRIs and CURIEs."""

import re
from collections.abc import Mapping
from urllib.parse import quote

from entailstore.errors import InputError

OBO = "http://purl.obolibrary.org/obo/"
BASE = "urn:entailstore:"
"""Where exports put concepts and predicates, unless the user gives a namespace."""
CONCEPT_PREFIX = "entailstore.concept"

EXACT, BROAD, NARROW = "skos:exactMatch", "skos:broadMatch", "skos:narrowMatch"
"""As in SKOS, `a skos:broadMatch b` says that b is the broader."""

STANDARD = {
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "skosxl": "http://www.w3.org/2008/05/skos-xl#",
    "dc": "http://purl.org/dc/elements/1.1/",
    "dcterms": "http://purl.org/dc/terms/",
    "prov": "http://www.w3.org/ns/prov#",
    "schema": "https://schema.org/",
    "oboInOwl": "http://www.geneontology.org/formats/oboInOwl#",
    "sssom": "https://w3id.org/sssom/",
    "semapv": "https://w3id.org/semapv/vocab/",
    "biolink": "https://w3id.org/biolink/vocab/",
    "UMLS": "http://identifiers.org/umls/",
    "STY": "http://purl.bioontology.org/ontology/STY/",
    "MESH": "http://id.nlm.nih.gov/mesh/",
    "SNOMEDCT": "http://snomed.info/id/",
    "EFO": "http://www.ebi.ac.uk/efo/EFO_",
} | {
    prefix: f"{OBO}{prefix}_"
    for prefix in re.findall(
        r"\w+",
        "BFO CHEBI CL DOID DRON ENVO FOODON GO HP IAO MAXO MONDO MP NCBITaxon NCIT OBI PATO PR RO SO SYMP UBERON",
    )
}

CURIE = re.compile(r"[A-Za-z_][\w.-]*:\S+")
_IRI = re.compile(r"[A-Za-z][\w+.-]*://|urn:")
_PURL = re.compile(rf"{re.escape(OBO)}([A-Za-z][A-Za-z0-9]*(?:_[A-Za-z]+)*?)_([^_/#]+)")
_NAMESPACE = re.compile(r".*[/#:=](?=.)")


def is_iri(text: str) -> bool:
    return bool(_IRI.match(text))


def folded(curie: str) -> str:
    """What identifies a term: files spell one prefix as DOID and as doid."""
    prefix, colon, local = curie.partition(":")
    return prefix.lower() + colon + local


def prefix_of(curie: str) -> str:
    return curie.partition(":")[0].lower()


def escaped(iri: str) -> str:
    """Without the characters that an IRI may not hold."""
    return re.sub(r'[\x00-\x20\x7f-\x9f<>"{}|\\^`\[\]]|%(?![0-9A-Fa-f]{2})', lambda match: quote(match[0]), iri)


class Prefixes:
    """Gives each id in one file its CURIE and its IRI."""

    def __init__(self, given: Mapping[str, str] = {}) -> None:
        """`given` has the user's namespace for each prefix, which overrides all others."""
        for prefix, iri in given.items():
            if not re.fullmatch(r"[A-Za-z][\w.-]*", prefix) or not is_iri(iri):
                raise InputError(
                    f"{prefix}={iri} is no prefix with its IRI. Write it like ACME=https://example.org/id/."
                )
        self.declared: dict[str, str] = {}
        """The file's own prefixes."""
        self.used: dict[str, str] = {}
        self.name = "term"
        """The prefix for ids that have none."""
        self.obo = False
        """Whether an undeclared prefix stands for an OBO PURL, as it does in an OBO file."""
        self._given = given
        self._known: Mapping[str, str] = {}
        self._namespaces: dict[str, str] = {}
        self._prefixes: dict[str, str] = {}

    def adopt(self, name: str, known: Mapping[str, str]) -> None:
        """Fit in with the prefixes that a store has, and make one from `name` for the ids that have none."""
        prefix = re.sub(r"[^\w.-]+", "_", name, flags=re.ASCII)
        self.name, self._known = prefix if prefix[:1].isalpha() else f"v{prefix}", known

    def identify(self, written: str) -> tuple[str, str]:
        """The CURIE and the IRI of an id that is written as either, or bare."""
        if is_iri(written):
            prefix, namespace, local = self._split(written)
        else:
            prefix, local = written.split(":", 1) if CURIE.fullmatch(written) else (self.name, written)
            namespace = self.namespace(prefix) or (f"{OBO}{prefix}_" if self.obo else f"{BASE}term:{prefix}:")
            if purl := _PURL.fullmatch(namespace + local):
                prefix, namespace, local = purl[1], f"{OBO}{purl[1]}_", purl[2]
            else:
                prefix = self._prefix(namespace, prefix)
        self.used[prefix] = namespace
        return f"{prefix}:{local.replace(' ', '_')}", escaped(namespace + local)

    def namespace(self, prefix: str) -> str:
        """What a prefix stands for; empty if nobody says."""
        if prefix not in self._namespaces:
            tables = (self._given, self.declared, self._known, STANDARD)
            found = (iri for table in tables for name, iri in table.items() if name.lower() == prefix.lower())
            self._namespaces[prefix] = next(found, "")
        return self._namespaces[prefix]

    def _split(self, iri: str) -> tuple[str, str, str]:
        if purl := _PURL.fullmatch(iri):
            return purl[1], f"{OBO}{purl[1]}_", purl[2]
        last = _NAMESPACE.match(iri)
        shortest = last[0] if last else iri
        tables = (self._given, self._known, STANDARD, self.declared)
        longer = [ns for table in tables for ns in table.values() if len(iri) > len(ns) > len(shortest)]
        namespace = max((ns for ns in longer if iri.startswith(ns)), key=len, default=shortest)
        if namespace not in self._prefixes:
            wish = next((name for name, ns in self.declared.items() if ns == namespace and name), self.name)
            # Two files may both say "ex:" and mean different things.
            taken = {name.lower() for table in (self._known, self.used) for name in table}
            spare = (f"{self.name}{number or ''}" for number in range(len(taken) + 1))
            self._prefix(namespace, next(name for name in (wish, *spare) if name.lower() not in taken))
        return self._prefixes[namespace], namespace, iri[len(namespace) :]

    def _prefix(self, namespace: str, wish: str) -> str:
        """A namespace keeps the prefix by which the store knows it."""
        if namespace not in self._prefixes:
            tables = (self._given, self._known, STANDARD)
            found = (name for table in tables for name, ns in table.items() if ns == namespace)
            self._prefixes[namespace] = next(found, wish)
        return self._prefixes[namespace]
