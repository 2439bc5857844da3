import gzip
import json
import re

import pytest

from entailstore.errors import InputError
from entailstore.ontology.read import read_vocabulary

OBO = "http://purl.obolibrary.org/obo/"
OWL = f"""\
<?xml version="1.0"?>
<!DOCTYPE rdf:RDF [<!ENTITY obo "{OBO}">]>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:owl="http://www.w3.org/2002/07/owl#"
  xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:o="http://www.geneontology.org/formats/oboInOwl#">
<owl:Ontology rdf:about="&obo;tiny.owl"><owl:imports rdf:resource="https://example.invalid/more.owl"/></owl:Ontology>
<owl:AnnotationProperty rdf:about="&obo;IAO_0000115"><rdfs:label>definition</rdfs:label></owl:AnnotationProperty>
<owl:Class rdf:about="&obo;T_1"><rdfs:label>pain</rdfs:label></owl:Class>
<owl:Class rdf:about="&obo;T_2">
  <rdfs:label xml:lang="en">headache</rdfs:label><rdfs:label xml:lang="fr">mal de tête</rdfs:label>
  <o:hasExactSynonym>head pain</o:hasExactSynonym><o:hasNarrowSynonym>migraine</o:hasNarrowSynonym>
  <rdfs:subClassOf rdf:resource="&obo;T_1"/>
  <rdfs:subClassOf><owl:Restriction><owl:someValuesFrom rdf:resource="&obo;T_9"/></owl:Restriction></rdfs:subClassOf>
</owl:Class>
<owl:Class rdf:about="&obo;T_3"><rdfs:label>vapours</rdfs:label><owl:deprecated>true</owl:deprecated></owl:Class>
</rdf:RDF>
"""
FLAT = """\
ontology: tiny
import: https://example.invalid/more.obo

[Term]
id: T:1
name: pain

! a comment
[Term]
id: T:2
name: headache
exact_synonym: "head pain" []
synonym: "migraine" NARROW LAYPERSON [a:b]
is_a: T:1 {source="x"} ! pain
relationship: part_of T:9

[Term]
id: T:3
name: vapours
is_obsolete: true
"""
SYNONYMS = [{"pred": "hasExactSynonym", "val": "head pain"}, {"pred": "hasNarrowSynonym", "val": "migraine"}]
GRAPH = {
    "id": f"{OBO}tiny.owl",
    "nodes": [
        {"id": f"{OBO}T_1", "lbl": "pain", "type": "CLASS"},
        {"id": f"{OBO}T_2", "lbl": "headache", "type": "CLASS", "meta": {"synonyms": SYNONYMS}},
        {"id": f"{OBO}T_3", "lbl": "vapours", "type": "CLASS", "meta": {"deprecated": True}},
        {"id": f"{OBO}BFO_0000050", "lbl": "part of", "type": "PROPERTY"},
    ],
    "edges": [
        {"sub": f"{OBO}T_2", "pred": "is_a", "obj": f"{OBO}T_1"},
        {"sub": f"{OBO}T_2", "pred": f"{OBO}BFO_0000050", "obj": f"{OBO}T_9"},
    ],
}
SKOS = """\
@prefix : <https://example.org/food/> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
:scheme a skos:ConceptScheme ; skos:prefLabel "Foods"@en .
:c1 a skos:Concept ; skos:prefLabel "Bread"@en-GB, "Pain"@fr ; skos:altLabel "loaf"@en ; skos:narrower :c2 .
:c2 a skos:Concept ; xl:prefLabel [ xl:literalForm "Baguette"@en ] .
"""


def read(path, **options):
    with read_vocabulary(path, **options) as vocabulary:
        return {term.curie: term for term in vocabulary.terms()}, set(vocabulary.edges()), vocabulary.source.name


def test_three_forms_of_an_ontology_give_the_same_terms(file):
    forms = {"a.obo": FLAT, "b.owl": OWL, "c.json": json.dumps({"graphs": [GRAPH]})}
    first, *others = [read(file(name, text)) for name, text in forms.items()]
    assert others == [first, first]
    terms, edges, name = first
    assert (name, list(terms), edges) == ("tiny", ["T:1", "T:2", "T:3"], {("T:2", "broader", "T:1")})
    assert terms["T:2"].iri == f"{OBO}T_2"
    assert terms["T:2"].names == (("head pain", "exact"), ("headache", "label"), ("migraine", "narrow"))
    assert terms["T:3"].obsolete and not terms["T:3"].names


def test_gzip_crlf_and_a_byte_order_mark_change_nothing(file, tmp_path):
    packed = tmp_path / "tiny.obo.gz"
    packed.write_bytes(gzip.compress(FLAT.strip().replace("\n", "\r\n").encode("utf-8-sig")))
    assert read(packed) == read(file("tiny.obo", FLAT))


def test_skos_keeps_to_one_language(file):
    terms, edges, name = read(file("food-2024-05-01.ttl", SKOS))
    assert (name, edges) == ("food", {("food:c2", "broader", "food:c1")})
    assert terms["food:c1"].names == (("Bread", "label"), ("loaf", "exact"))
    assert (terms["food:c2"].label, terms["food:c2"].iri) == ("Baguette", "https://example.org/food/c2")
    french = read(file("food.ttl", SKOS), language="fr")[0]
    assert french["food:c1"].names == (("Pain", "label"),)


def test_a_table_as_a_spreadsheet_saves_it(file):
    text = (
        "\ufeffID;Label;Synonyms;Parent\r\n1;Drug;;\r\n2;Aspirin;ASA|acetylsalicylic acid;drug\r\n3;Diol;1,2-diol;1\r\n"
    )
    terms, edges, _ = read(file("mine.csv", text), prefixes={"mine": "https://example.org/d/"})
    assert edges == {("mine:2", "broader", "mine:1"), ("mine:3", "broader", "mine:1")}
    assert {text for text, _ in terms["mine:2"].names} == {"Aspirin", "ASA", "acetylsalicylic acid"}
    assert (terms["mine:3"].iri, len(terms["mine:3"].names)) == ("https://example.org/d/3", 2)


def test_umls_keeps_english_unsuppressed_names_and_is_a_relations(file, tmp_path):
    def name(cui, text, language="ENG", status="P", suppress="N"):
        return f"{cui}|{language}|{status}|L1|PF|S1|Y|A1||||MSH|PT|D1|{text}|0|{suppress}||\n"

    def relation(first, rel, second, attribute=""):
        return f"{first}|A1|SCUI|{rel}|{second}|A2|SCUI|{attribute}|R1||MSH|MSH|||N||\n"

    names = [name("C1", "Pain"), name("C1", "Douleur", "FRE"), name("C1", "Ache", status="S")]
    file("MRCONSO.RRF", "".join([*names, name("C1", "Old", suppress="O"), name("C2", "Headache"), name("C3", "Head")]))
    file(
        "MRREL.RRF", relation("C2", "PAR", "C1") + relation("C1", "CHD", "C2") + relation("C2", "PAR", "C3", "has_part")
    )
    file("MRSTY.RRF", "C1|T184|A2.2.2|Sign or Symptom|AT1||\n")
    terms, edges, _ = read(tmp_path)
    assert terms["UMLS:C1"].names == (("Ache", "exact"), ("Pain", "label"))
    assert edges == {("UMLS:C2", "broader", "UMLS:C1"), ("UMLS:C1", "broader", "STY:T184")}
    assert read(tmp_path / "MRCONSO.RRF")[0] == terms


def test_sssom_directions_denials_and_missing_terms(mappings):
    terms, edges, _ = read(
        mappings(
            "ex:1|migraine|skos:broadMatch||ex:2|headache",
            "ex:3|pain|skos:narrowMatch||ex:2|headache",
            "ex:4|cold|skos:exactMatch|Not|ILL:4|asthma",
            "ex:5|odd|skos:exactMatch||sssom:NoTermFound|",
        )
    )
    assert edges == {("ex:1", "broader", "ex:2"), ("ex:2", "broader", "ex:3"), ("ex:4", "not same", "ILL:4")}
    assert set(terms) == {"ex:1", "ex:2", "ex:3", "ex:4", "ILL:4"}


def test_an_undeclared_prefix_is_refused_with_its_line(mappings):
    with pytest.raises(InputError, match=r"line 7: the prefix 'HP' of HP:1 is not declared"):
        read(mappings("ex:1|a|skos:exactMatch||ex:2|b", "ex:1|a|skos:exactMatch||HP:1|b"))


LAUGHS = '<?xml version="1.0"?>\n<!DOCTYPE r [<!ENTITY a "ha">\n<!ENTITY b "&a;&a;">]><r/>'
OUTSIDE = '<?xml version="1.0"?>\n<!DOCTYPE r [<!ENTITY a SYSTEM "other.txt">]><r>&a;</r>'


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.obo", FLAT.replace('"migraine"', '"migraine'), "line 13: "),
        ("a.obo", FLAT.replace("name: pain", "just words"), "line 6: 'just words' is not OBO"),
        ("a.obo", FLAT.replace("id: T:1\n", ""), "line 5: "),
        ("a.obo", "", "holds no terms"),
        ("a.owl", OWL[: OWL.rindex("<owl:Class")], "line 14: not XML, or cut short"),
        ("a.owl", OWL.replace('"&obo;T_3"', '"no good"'), "line 14: "),
        ("a.owl", "Prefix(:=<x>)\nOntology()", "functional"),
        ("a.owl", LAUGHS, "line 3: the entity 'b' multiplies"),
        ("a.owl", OUTSIDE, "line 2: the entity 'a' is in another file"),
        ("a.ttl", SKOS.replace(":c2 a", "odd:c2 a"), "line 6: "),
        ("a.jsonld", '{"@context": "https://example.invalid/c", "@id": "a:b"}', "never fetched"),
        ("a.json", '{"graphs": [{"nodes": [\n{"id": "A:1"},\n{"id": }]}]}', "line 3: not JSON"),
        ("a.json", '{"graphs": [{"nodes": [\n{"lbl": "x"}]}]}', "line 2: an entry of 'nodes' is not OBO Graphs"),
        ("a.json", "[1, 2]", "holds no terms"),
        ("a.csv", "id,label\n1,a\n1,b\n", "line 3: the id '1' is used twice"),
        ("a.csv", "id,label,parent\n1,a,\n2,b,7\n", "line 3: the parent '7'"),
        ("a.csv", "id,text\n1,a\n", "no label column"),
        ("MRCONSO.RRF", "C1|ENG|P|\n", "line 1: 3 fields"),
        ("a.sssom.tsv", "# curie_map:\n#  a: [\nsubject_id\n", "not YAML"),
        ("a.png", "x", "--as"),
    ],
)
def test_a_malformed_file_is_refused_with_its_line_and_cause(file, name, text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read(file(name, text))


def test_a_bad_byte_in_obo_is_refused_with_its_line(tmp_path):
    (path := tmp_path / "a.obo").write_bytes(FLAT.replace("vapours", "vapeur\xe9").encode("latin-1"))
    with pytest.raises(InputError, match="line 19: byte 0xE9"):
        read(path)
    assert read(path, encoding="latin1")[0]["T:3"].label == "vapeur\xe9"


def test_two_files_that_say_ex_do_not_share_terms(file):
    with read_vocabulary(
        file("food.ttl", SKOS.replace("prefix :", "prefix ex:").replace(" :", " ex:").replace("\n:", "\nex:"))
    ) as v:
        v.source.prefixes.adopt("food", {"ex": "https://example.org/cars/"})
        assert [term.curie for term in v.terms()] == ["food:c1", "food:c2"]
