import csv

import pytest

ILLS = """\
format-version: 1.2
data-version: 2024-01-01
ontology: ill

[Term]
id: ILL:1
name: disease

[Term]
id: ILL:2
name: lung disease
is_a: ILL:1 ! disease

[Term]
id: ILL:3
name: pneumonia
alt_id: ILL:30
synonym: "acute pneumonia" EXACT []
synonym: "chest infection" RELATED []
is_a: ILL:2

[Term]
id: ILL:4
name: asthma
def: "Tight airways." [someone:with spaces]
xref: not quite OBO 1.4
is_a: ILL:2

[Term]
id: ILL:5
name: myocardial infarction
synonym: "Heart attacks" EXACT []
synonym: "coronary (disorder)" EXACT []
is_a: ILL:1

[Term]
id: ILL:6
name: multiple sclerosis
synonym: "MSCL" EXACT []

[Term]
id: ILL:7
name: mitral stenosis
synonym: "MSCL" EXACT []

[Term]
id: ILL:8
name: consumption
is_obsolete: true
replaced_by: ILL:2

[Term]
id: ILL:9
name: diarrhea
is_a: ILL:1

[Typedef]
id: part_of
name: part of
"""

SSSOM_HEAD = """\
# curie_map:
#   ILL: http://purl.obolibrary.org/obo/ILL_
#   ex: https://example.org/id/
# mapping_set_id: https://example.org/{name}
subject_id\tsubject_label\tpredicate_id\tpredicate_modifier\tobject_id\tobject_label
"""


@pytest.fixture
def file(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def ills(file):
    return file("ill.obo", ILLS)


@pytest.fixture
def mappings(file):
    """mappings("ex:1|a|skos:exactMatch||ILL:1|b", ...) writes a mapping set, whose first row is on line 6."""

    def write(*rows, name="set"):
        body = "".join(row.replace("|", "\t") + "\n" for row in rows)
        return file(f"{name}.sssom.tsv", SSSOM_HEAD.format(name=name) + body)

    return write


@pytest.fixture
def facts(tmp_path):
    """facts("ginger|reduce|nausea", "rest|cure|flu|negated") writes ready triples, which need no parser."""

    def write(*rows, name="facts"):
        with (tmp_path / f"{name}.csv").open("w", newline="", encoding="utf-8") as out:
            writer = csv.writer(out)
            writer.writerow(["subject", "predicate", "object", "stance"])
            writer.writerows([*row.split("|"), "affirmed"][:4] for row in rows)
        return tmp_path / f"{name}.csv"

    return write
