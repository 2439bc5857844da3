"""SSSOM mapping sets in TSV, with their metadata in the head of the file or in a YAML file beside it."""

import csv
from collections.abc import Iterator
from itertools import takewhile

import yaml

from entailstore.corpus.files import checked, text_lines
from entailstore.ontology.iris import BROAD, CONCEPT_PREFIX, CURIE, EXACT, NARROW
from entailstore.ontology.vocabulary import Claim, Source

MIN_CONFIDENCE = 0.5
"""A mapping that its own authors trust less than this joins nothing."""

_BUILT_IN = ("owl", "rdf", "rdfs", "semapv", "skos", "sssom", "xsd", "linkml")
_RELATIONS = {
    **dict.fromkeys((EXACT, "owl:equivalentClass", "owl:sameAs"), EXACT),
    **dict.fromkeys((BROAD, "rdfs:subClassOf", "skos:broader"), BROAD),
    **dict.fromkeys((NARROW, "sssom:superClassOf", "skos:narrower"), NARROW),
    **dict.fromkeys(("skos:closeMatch", "skos:relatedMatch", "oboInOwl:hasDbXref"), "related"),
}


def sssom_claims(source: Source) -> Iterator[Claim]:
    _read_metadata(source)
    numbered = enumerate(text_lines(source.path, source.encoding), 1)
    lines = ("\n" if line.startswith("#") else checked(line, source.path, number) for number, line in numbered)
    reader = csv.reader(lines, delimiter="\t", strict=True)
    try:
        rows = (cells for cells in reader if any(cells))
        header = [name.strip() for name in next(rows, [])]
        if not {"predicate_id", "object_id"} <= set(header) or not {"subject_id", "subject_label"} & set(header):
            cause = "the header lacks subject_id, predicate_id or object_id"
            raise source.refusal(reader.line_num, cause, "Name those columns, with tabs between")
        for cells in rows:
            if any(cells[len(header) :]):
                raise source.refusal(reader.line_num, f"{len(cells)} cells under a header of {len(header)}")
            yield from _row_claims(source, reader.line_num, dict(zip(header, map(str.strip, cells), strict=False)))
    except csv.Error as error:
        raise source.refusal(reader.line_num, f"a quotation mark is out of place ({error})") from error


def _read_metadata(source: Source) -> None:
    head = takewhile(lambda line: line.startswith("#"), text_lines(source.path, source.encoding))
    where, text = source, "".join(line[1:].rstrip("\t\n") + "\n" for line in head)
    stem = source.path.name.removesuffix(".gz").removesuffix(".tsv")
    beside = (source.path.with_name(stem + suffix) for suffix in (".yml", ".yaml"))
    if not text and (file := next((file for file in beside if file.is_file()), None)):
        where, text = Source(file), "".join(text_lines(file))
    try:
        metadata = yaml.load(text, yaml.BaseLoader) or {}  # every scalar stays a string
    except yaml.YAMLError as error:
        line = mark.line + 1 if (mark := getattr(error, "problem_mark", None)) else 1
        raise where.refusal(line, f"the metadata is not YAML ({getattr(error, 'problem', error)})") from error
    prefixes = metadata.get("curie_map") or {} if isinstance(metadata, dict) else None
    if not isinstance(prefixes, dict) or not all(isinstance(iri, str) for iri in prefixes.values()):
        raise where.refusal(1, "the metadata has no curie_map of prefixes and their IRIs")
    source.prefixes.declared |= prefixes
    about = (metadata.get(f"mapping_set_{name}") for name in ("id", "title", "version"))
    source.iri, source.title, source.version = (value if isinstance(value, str) else "" for value in about)


def _row_claims(source: Source, line: int, row: dict[str, str]) -> Iterator[Claim]:
    subject, predicate, object_ = (row.get(f"{part}_id", "") for part in ("subject", "predicate", "object"))
    name, modifier = row.get("subject_label", ""), row.get("predicate_modifier", "")
    is_literal = not subject and row.get("subject_type") == "rdfs literal"
    for curie in (predicate, object_) if is_literal else (subject, predicate, object_):
        if not CURIE.fullmatch(curie):
            raise source.refusal(line, f"{curie!r} is no CURIE", "Write ids as DOID:2841")
        if (prefix := curie.partition(":")[0]) not in source.prefixes.declared and prefix not in _BUILT_IN:
            raise source.refusal(line, f"the prefix {prefix!r} of {curie} is not declared", "Add it to curie_map")
    if modifier.lower() not in ("", "not"):
        raise source.refusal(line, f"{modifier!r} is no predicate_modifier", "Write Not, or leave it empty")
    try:
        doubtful = float(row.get("confidence") or 1) < MIN_CONFIDENCE
    except ValueError as error:
        raise source.refusal(line, f"the confidence {row['confidence']!r} is no number") from error
    if "sssom:NoTermFound" in (subject, object_) or not (relation := _RELATIONS.get(predicate)):
        return
    from_name = is_literal or subject.startswith(f"{CONCEPT_PREFIX}:")
    if doubtful and not modifier:
        relation = "related"

    for term, label in [(object_, row.get("object_label")), *([] if from_name else [(subject, name)])]:
        yield term, "denied" if modifier else "mention", ""
        if label and not modifier:
            yield term, "label", label
    if name and (relation == EXACT or from_name if modifier else from_name):
        yield object_, "not" if modifier else relation, name
    if not from_name and not (modifier and relation == "related"):
        kind = ("not " if modifier else "") + {EXACT: "same", "related": "near"}.get(relation, "broader")
        yield (object_, kind, subject) if relation == NARROW else (subject, kind, object_)
