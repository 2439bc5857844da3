import csv
import json

import networkx
import pytest
import rdflib
from rdflib.namespace import PROV, RDF, SKOS

from entailstore.errors import InputError

TREATS = rdflib.URIRef("https://w3id.org/biolink/vocab/treats")
OWN = rdflib.Namespace("urn:entailstore:vocabulary:")
CONCEPT = rdflib.Namespace("urn:entailstore:concept:")
FACTS = """\
subject,predicate,object,stance
antibiotic,cure,pneumonia,affirmed
steroid,treat,asthma,affirmed
honey,cure,pneumonia,hedged
zinc,treat,pneumonia,negated
garlic,treat,pneumonia,null_result
smoke,cause,asthma,affirmed
"=cmd(""<b>"") & 5%",raise 5% of,hiv/aids,affirmed
"""
TERMS = "id,label,parent\nDOID:552,pneumonia,DOID:850\nDOID:2841,asthma,DOID:850\nDOID:850,lung disease,\n"


@pytest.fixture(scope="module")
def export(wipe, tmp_path_factory):
    folder, store = tmp_path_factory.mktemp("export"), wipe()
    (folder / "facts.csv").write_text(FACTS)
    (folder / "terms.csv").write_text(TERMS)
    store.load(folder / "facts.csv")
    store.import_ontology(folder / "terms.csv")
    store.curate.accept("X cure Y", "X treat Y")
    store.curate.reject("X cause Y", "X treat Y")
    store.map_predicate("treats", "biolink:treats")

    def write(format, name, **options):
        store.export(format, folder / name, **options)
        return folder / name

    return write


def table(path, **options):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file, **options))


@pytest.mark.parametrize("name", ["all.ttl", "all.rdf", "all.nt", "all.jsonld"])
def test_rdf_asserts_only_what_is_affirmed(export, name):
    graph = rdflib.Graph().parse(export("rdf", name))
    assert set(graph.subject_objects(TREATS)) == {
        (CONCEPT.antibiotic, CONCEPT.pneumonia),
        (CONCEPT.steroid, CONCEPT.asthma),
    }
    for doubtful in (CONCEPT.honey, CONCEPT.zinc, CONCEPT.garlic):
        assert (doubtful, None, CONCEPT.pneumonia) not in graph
    described = {
        graph.value(s, RDF.subject).removeprefix(CONCEPT): (
            str(graph.value(s, OWN.stance)),
            graph.value(s, OWN.inferred).value,
        )
        for s in graph.subjects(RDF.predicate, TREATS)
    }
    assert described == {
        "antibiotic": ("affirmed", True),
        "steroid": ("affirmed", False),
        "honey": ("hedged", True),
        "zinc": ("negated", False),
        "garlic": ("null_result", False),
    }
    assert all(
        graph.value(graph.value(s, PROV.wasDerivedFrom), PROV.value) for s in graph.subjects(RDF.type, RDF.Statement)
    )


def test_skos_has_standard_iris_and_the_hierarchy_of_meanings(export):
    graph = rdflib.Graph().parse(export("skos", "skos.ttl", base="https://example.org/kb/"))
    asthma = rdflib.URIRef("https://example.org/kb/concept/asthma")
    assert str(graph.value(asthma, SKOS.exactMatch)) == "http://purl.obolibrary.org/obo/DOID_2841"
    assert (None, RDF.type, RDF.Statement) not in graph
    wordings = {str(text) for label in (SKOS.prefLabel, SKOS.altLabel) for text in graph.objects(None, label)}
    assert "X cure pneumonia" in wordings
    assert all((end, RDF.type, SKOS.Concept) in graph for pair in graph.subject_objects(SKOS.broader) for end in pair)


def test_sssom_is_read_by_sssom_py(export):
    from sssom.parsers import parse_sssom_table

    mappings = parse_sssom_table(export("sssom", "links.sssom.tsv"))
    assert set(zip(mappings.df.subject_label, mappings.df.object_id, strict=True)) == {
        ("asthma", "DOID:2841"),
        ("pneumonia", "DOID:552"),
    }
    assert mappings.converter.expand("DOID:552") == "http://purl.obolibrary.org/obo/DOID_552"


def test_exported_links_can_be_imported_again(export, shared_store):
    path = export("sssom", "again.sssom.tsv")
    assert shared_store.import_ontology(path)["terms"] == 2
    assert [row["method"] for row in shared_store.query("links", focus="asthma")] == ["mapping"]
    shared_store.remove_ontology("again")


def test_graphml_labels_each_edge_with_its_stance(export):
    graph = networkx.read_graphml(export("graphml", "all.graphml"), force_multigraph=True)
    assert [edge["label"] for edge in graph["zinc"]["pneumonia"].values()] == ["not treat"]
    assert {edge["inferred"] for edge in graph["antibiotic"]["pneumonia"].values()} == {False, True}
    assert graph.nodes["asthma"]["terms"] == "DOID:2841"
    assert any('("<b>") & 5%' in name for name in graph)


def test_kgx_never_gives_a_doubt_the_relation(export):
    folder = export("kgx", "kgx")
    nodes, edges = (
        table(folder / f"{name}.tsv", delimiter="\t", quoting=csv.QUOTE_NONE) for name in ("nodes", "edges")
    )
    assert {edge[end] for edge in edges for end in ("subject", "object")} <= {node["id"] for node in nodes}
    treats = {e["original_subject"]: (e["object"], e["negated"]) for e in edges if e["predicate"] == "biolink:treats"}
    assert treats == {
        "antibiotic": ("DOID:552", "False"),
        "steroid": ("DOID:2841", "False"),
        "zinc": ("DOID:552", "True"),
    }


def test_csv_keeps_text_as_text_and_agrees_with_jsonl(export):
    rows = table(export("csv", "all.csv"))
    lines = [json.loads(line) for line in export("jsonl", "all.jsonl").read_text().splitlines()]
    assert [row["id"] for row in rows] == [line["id"] for line in lines]
    assert len({row["id"] for row in rows}) == len(rows) == 9
    assert not any(cell.startswith("=") for row in rows for cell in row.values())
    assert any(line["subject"].startswith("=cmd") for line in lines)
    assert all(line["evidence"][0]["source"].endswith("facts.csv") for line in lines)


@pytest.mark.parametrize(
    ("foci", "subjects"),
    [
        (["asthma", "smoke"], ["smoke", "steroid"]),
        ("antibiotics", ["antibiotic"] * 2),
        ("DOID:2841", ["smoke", "steroid"]),
    ],
)
def test_foci_keep_each_of_their_statements_once(export, foci, subjects):
    assert sorted(row["subject"] for row in table(export("csv", "some.csv", foci=foci))) == subjects


def test_a_passive_mapping_turns_the_ends_round(export, shared_store):
    shared_store.map_predicate("is caused by", "my:due_to", prefixes={"my": "https://example.org/r/"})
    graph = rdflib.Graph().parse(export("rdf", "due.ttl", foci="smoke"))
    shared_store.map_predicate("is caused by", "my:due_to", remove=True)
    assert list(graph.subject_objects(rdflib.URIRef("https://example.org/r/due_to"))) == [
        (CONCEPT.asthma, CONCEPT.smoke)
    ]
    with pytest.raises(InputError, match="--prefix my=IRI"):
        shared_store.map_predicate("cause", "my:causes")


def test_a_failed_export_keeps_the_old_file(export):
    path = export("csv", "kept.csv")
    before = path.read_bytes()
    with pytest.raises(InputError, match="no concept"):
        export("csv", "kept.csv", foci="nothing such")
    assert path.read_bytes() == before


def test_the_commands(export, cli, tmp_path):
    assert [row["name"] for row in json.loads(cli("ontology", "list", "-f", "json").stdout)] == ["terms"]
    assert "biolink:treats" in cli("ontology", "map").stdout
    assert json.loads(cli("link", "-f", "json").stdout) == []
    assert "2 statements" in cli("export", "jsonl", tmp_path / "out.jsonl", "--focus", "asthma").stdout
    assert "never downloaded" in cli("ontology", "import", "https://example.invalid/doid.obo", code=1).stderr
