"""Exports as rows: CSV, JSON Lines, SSSOM and KGX."""

import csv
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import IO

import yaml

from entailstore.model import Stance
from entailstore.ontology.iris import CONCEPT_PREFIX, STANDARD, prefix_of
from entailstore.ontology.records import Knowledge, Statement, local_id
from entailstore.tabular import safe_cell

_FACT = (
    *("id", "subject", "predicate", "object", "stance", "inferred", "confidence", "relation", "subject_terms"),
    *("object_terms", "stated_subject", "stated_predicate", "stated_object", "support", "documents"),
)
_SHOWN = ("document", "sentence", "start", "end", "qualifiers", "source", "url")
_MAPPING = (
    *("subject_id", "subject_label", "predicate_id", "object_id", "object_label", "mapping_justification"),
    *("confidence", "comment"),
)
_EDGE = (
    *("id", "subject", "predicate", "object", "category", "negated", "stance", "inferred", "confidence"),
    *("original_subject", "original_predicate", "original_object", "relation", "knowledge_level", "agent_type"),
    *("primary_knowledge_source", "evidence_count", "supporting_documents", "supporting_text", "qualifiers_as_written"),
)
_JUSTIFICATIONS = {"curated": "semapv:ManualMappingCuration", "mapping": "semapv:UnspecifiedMatching"}
_CATEGORIES = {
    **dict.fromkeys(("doid", "mondo"), "biolink:Disease"),
    **dict.fromkeys(("hp", "symp", "mp"), "biolink:PhenotypicFeature"),
    "chebi": "biolink:ChemicalEntity",
    "uberon": "biolink:AnatomicalEntity",
    "ncbitaxon": "biolink:OrganismTaxon",
}


def write_jsonl(knowledge: Knowledge, path: Path) -> None:
    """A line for each statement, with all its evidence."""
    with path.open("w", encoding="utf-8", newline="\n") as file:
        for statement, cells in _facts(knowledge):
            row = dict(zip(_FACT, cells, strict=True)) | {"evidence": list(map(asdict, statement.evidence))}
            file.write(json.dumps(row) + "\n")


def write_csv(knowledge: Knowledge, path: Path) -> None:
    """A row for each statement, with its first sentence and the ids of all its documents."""
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow((*_FACT, *_SHOWN, "all_documents"))
        for statement, cells in _facts(knowledge):
            shown = (getattr(statement.evidence[0], name) for name in _SHOWN)
            writer.writerow(safe_cell(_joined(cell)) for cell in (*cells, *shown, _documents(statement)))


def write_sssom(knowledge: Knowledge, path: Path) -> None:
    """A mapping for each link from a concept to a term."""
    # A prefix is declared as the terms' own IRIs have it, which only a first pass can tell.
    prefixes = {name: STANDARD[name] for name in ("skos", "semapv")} | {CONCEPT_PREFIX: knowledge.namespace("concept")}
    for concept in knowledge.concepts():
        for link in concept.links:
            prefix, _, local = link.curie.partition(":")
            is_plain = link.iri.endswith(local)
            prefixes.setdefault(prefix, link.iri.removesuffix(local) if is_plain else knowledge.prefixes[prefix])
    metadata = {
        "curie_map": prefixes,
        "mapping_set_id": knowledge.iri("mappings", "links"),
        "license": f"{STANDARD['sssom']}license/unspecified",
        "mapping_tool": "entailstore",
    }
    rows = (
        (
            *(_concept_id(concept.name), concept.label, link.relation, link.curie, link.label),
            *(_JUSTIFICATIONS.get(link.method, "semapv:LexicalMatching"), link.confidence, f"by {link.method}"),
        )
        for concept in knowledge.concepts()
        for link in concept.links
    )
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(f"# {line}\n" for line in yaml.safe_dump(metadata, width=1 << 20).splitlines())
        _write_tsv(file, _MAPPING, rows, quoted=True)


def write_kgx(knowledge: Knowledge, folder: Path) -> None:
    """`nodes.tsv` and `edges.tsv`. A linked concept goes by its surest term's CURIE."""
    ids: dict[str, str] = {}

    def nodes() -> Iterator[Sequence[object]]:
        written = set()
        for concept in knowledge.concepts():
            if not (terms := concept.terms):
                iri = knowledge.iri("concept", concept.name)
                yield _concept_id(concept.name), "biolink:NamedThing", concept.label, iri, ""
                continue
            ids[concept.name] = (term := terms[0]).curie
            if term.curie not in written:
                written.add(term.curie)
                category = _CATEGORIES.get(prefix_of(term.curie), "biolink:NamedThing")
                yield term.curie, category, term.label, term.iri, [other.curie for other in terms[1:]]

    def edge(s: Statement) -> Sequence[object]:
        subject, object_ = (ids.get(name) or _concept_id(name) for name in (s.subject, s.object))
        # KGX can mark a denial but not a doubt, so a doubtful statement gets the predicate that says nothing.
        is_firm = s.relation and s.stance in (Stance.AFFIRMED, Stance.NEGATED)
        predicate = s.relation.curie if s.relation and is_firm else "biolink:related_to"
        level = "logical_entailment" if s.inferred else "knowledge_assertion"
        return (
            *(f"entailstore.statement:{s.id}", subject, predicate, object_, "biolink:Association"),
            *(s.stance is Stance.NEGATED, s.stance.value, s.inferred, s.confidence, *s.stated),
            s.relation.curie if s.relation else f"entailstore.predicate:{local_id(s.predicate)}",
            level if s.stance in (Stance.AFFIRMED, Stance.NEGATED) else "not_provided",
            *("text_mining_agent", "infores:entailstore", s.support, _documents(s)),
            list(dict.fromkeys(evidence.sentence for evidence in s.evidence))[:10],
            list(dict.fromkeys(qualifier for evidence in s.evidence for qualifier in evidence.qualifiers)),
        )

    folder.mkdir()
    for name, header, rows in (
        ("nodes.tsv", ("id", "category", "name", "iri", "xref"), nodes()),
        ("edges.tsv", _EDGE, map(edge, knowledge.statements())),
    ):
        with (folder / name).open("w", encoding="utf-8", newline="") as file:
            _write_tsv(file, header, rows, quoted=False)


def _facts(knowledge: Knowledge) -> Iterator[tuple[Statement, tuple[object, ...]]]:
    terms = {concept.name: [t.curie for t in concept.terms] for concept in knowledge.concepts() if concept.links}
    for s in knowledge.statements():
        relation, ends = s.relation and s.relation.curie, (terms.get(s.subject, []), terms.get(s.object, []))
        fact = s.id, s.subject, s.predicate, s.object, s.stance.value, s.inferred, s.confidence, relation
        yield s, (*fact, *ends, *s.stated, s.support, s.documents)


def _write_tsv(file: IO[str], header: Sequence[str], rows: Iterable[Sequence[object]], *, quoted: bool) -> None:
    """KGX's reader knows no quoting and a spreadsheet does, so there a cell holds no double quote."""
    writer = csv.writer(file, delimiter="\t", lineterminator="\n")
    writer.writerow(header)
    for row in rows:
        cells = (" ".join(cell.split()) if isinstance(cell, str) else cell for cell in map(_joined, row))
        plain = (cell if quoted or not isinstance(cell, str) else cell.replace('"', "”") for cell in cells)
        writer.writerow(map(safe_cell, plain))


def _joined(cell: object) -> object:
    return "|".join(item.replace("|", "¦") for item in cell) if isinstance(cell, list) else cell


def _documents(statement: Statement) -> list[str]:
    return list(dict.fromkeys(evidence.document for evidence in statement.evidence))


def _concept_id(name: str) -> str:
    return f"{CONCEPT_PREFIX}:{local_id(name)}"
