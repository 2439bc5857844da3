"""Whether a verb is active or passive, which the forms in "-ed" leave open."""

from entailstore.extract.lexicon import (
    words,
)
from entailstore.extract.tree import Tree
from entailstore.words.lemmas import past_participle

_INTRANSITIVE = words("move die live go work serve return grow come remain stay arrive emigrate graduate study appear")


def is_passive(tree: Tree, verb: int) -> bool | None:
    """None where the form leaves it open, as in "was dried and dissolved in water"."""
    if tree.tag[verb] not in ("VBN", "VBD"):
        return False
    auxiliaries = [tree.low[kid] for kid in tree.children(verb, "aux", "auxpass")]
    if auxiliaries and auxiliaries[-1] in ("has", "have", "had"):
        return False
    if tree.child(verb, "auxpass", "nsubjpass", "agent") is not None:
        return True
    if tree.child(verb, "aux") is not None:
        return False
    if tree.child(verb, "dobj") is not None:
        modifies = tree.dep[verb] == "conj" and tree.tag[verb + 1][0] in "NJ" if verb + 1 < tree.size else False
        return None if modifies and tree.child(tree.head[verb], "auxpass") is not None else False
    if tree.child(verb, "nsubj") is not None:
        return None if tree.tag[verb] == "VBN" or _may_be_participle(tree, verb) else False
    head = tree.head[verb]
    if tree.dep[verb] in ("acl", "advcl"):
        return True if tree.tag[verb] == "VBN" else None
    if tree.dep[verb] == "conj" and (tree.lemma(head) == "be" or is_passive(tree, head)):
        if tree.lemma(verb) in _INTRANSITIVE or tree.low[verb] != past_participle(tree.lemma(verb)):
            return False
        return True if tree.tag[verb] == "VBN" else None
    return None if tree.dep[verb] == "conj" and is_passive(tree, head) is None else False


def _may_be_participle(tree: Tree, verb: int) -> bool:
    """In "disease measured in blood has been studied", a later verb lacks the subject that this one took."""
    if tree.low[verb] != past_participle(tree.lemma(verb)):
        return False
    for i in range(verb + 2, tree.size):
        if tree.low[i] in ("and", "but", "or", ";", "that", "which", "who", "when"):
            break
        if tree.low[i] in ("is", "are", "was", "were", "has", "have", "had"):
            owner = tree.head[i] if tree.dep[i] in ("aux", "auxpass") else i
            subject = tree.child(owner, "nsubj", "nsubjpass")
            return subject is None or "," not in tree.low[verb:i]
    return False
