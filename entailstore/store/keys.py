"""Node keys: 64-bit hashes of what identifies a node, so that any batch can be repeated. Part of the stored format."""

from hashlib import blake2b

from entailstore.model import Template


def key(kind: str, *parts: object) -> int:
    data = "\x1f".join((kind, *map(str, parts))).encode(errors="surrogatepass")
    return int.from_bytes(blake2b(data, digest_size=8).digest(), signed=True)


def document_key(source: str, document_id: str) -> int:
    return key("document", source, document_id)


def concept_key(name: str) -> int:
    return key("concept", name)


def proposition_key(subject: str, predicate: str, object: str, stance: str) -> int:
    return key("proposition", subject, predicate, object, stance)


def template_key(template: Template) -> int:
    return key("template", *template)


def meaning_key(root: Template) -> int:
    """The key of the class that `root` stands for."""
    return key("meaning", *root)
