"""GraphML, for Gephi, Cytoscape and NetworkX: concepts are nodes, and statements are edges."""

from collections.abc import Mapping
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

from entailstore.ontology.records import Knowledge, xml_text

_KEYS = {
    "node": {"label": "string", "support": "long", "terms": "string", "iris": "string"},
    "edge": dict.fromkeys(("label", "predicate", "stance", "relation", "stated", "sentence", "document"), "string")
    | {"inferred": "boolean", "confidence": "double", "support": "long", "documents": "long"},
}


def write_graphml(knowledge: Knowledge, path: Path) -> None:
    with path.open("w", encoding="utf-8") as file:

        def element(kind: str, attributes: Mapping[str, str], **data: object) -> None:
            file.write(f"<{kind}{''.join(f' {k}={quoteattr(xml_text(v))}' for k, v in attributes.items())}>")
            for name, value in data.items():
                if text := str(value).lower() if isinstance(value, bool) else escape(xml_text(str(value))):
                    file.write(f'<data key="{kind}_{name}">{text}</data>')
            file.write(f"</{kind}>\n")

        file.write('<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n')
        for kind, types in _KEYS.items():
            for name, type_ in types.items():
                element("key", {"id": f"{kind}_{name}", "for": kind, "attr.name": name, "attr.type": type_})
        file.write('<graph edgedefault="directed">\n')
        for concept in knowledge.concepts():
            terms, iris = " ".join(t.curie for t in concept.terms), " ".join(t.iri for t in concept.terms)
            element("node", {"id": concept.name}, label=concept.label, support=concept.support, terms=terms, iris=iris)
        for statement in knowledge.statements():
            element(
                "edge",
                {"id": statement.id, "source": statement.subject, "target": statement.object},
                label=statement.wording,
                predicate=statement.predicate,
                stance=statement.stance.value,
                relation=statement.relation.curie if statement.relation else "",
                inferred=statement.inferred,
                stated=" ".join(statement.stated),
                confidence=statement.confidence,
                support=statement.support,
                documents=statement.documents,
                sentence=statement.evidence[0].sentence,
                document=statement.evidence[0].document,
            )
        file.write("</graph>\n</graphml>\n")
