"""Which noun a relative clause or a participle tells of, and whether what it says of that noun stands alone."""

from dataclasses import replace

from entailstore.extract.conjuncts import proper_name
from entailstore.extract.context import Context
from entailstore.extract.instances import APPLYING
from entailstore.extract.lexicon import (
    CHANGING,
    EFFECTS,
    KINDS,
    PEOPLE,
    RESULTING,
    words,
)
from entailstore.extract.naming import Phrase, bare
from entailstore.extract.phrases import phrases
from entailstore.extract.quantities import date_after
from entailstore.extract.restrictions import MAX_RESTRICTION, is_report
from entailstore.extract.topics import is_abstract, is_ailment, is_remedy
from entailstore.extract.tree import PLURAL, Tree

SUBJECTS = ("nsubj", "nsubjpass", "csubj")
ROLES = words("goal aim objective purpose symptom sign result outcome cause reason answer problem example feature")
_DEFINING = words("contain infect bind carry target attack make secrete release transmit absorb thin break")
_SUFFERING = RESULTING | words("have develop experience bear include")


def is_illness_at_work(tree: Tree, noun: int, verb: int) -> bool:
    """In "... have anemia, which causes fatigue", the fact holds whether "which" is the illness or the having of it."""
    if tree.lemma(verb) not in RESULTING or not is_ailment(tree.lemma(noun)) or is_within_noun_phrase(tree, noun):
        return False
    governor = tree.head[tree.head[noun]] if tree.dep[noun] == "pobj" else tree.head[noun]
    return tree.dep[noun] == "attr" or tree.lemma(governor) in _SUFFERING


def whole_phrase(tree: Tree, noun: int, end: int, finite: str, context: Context) -> list[Phrase]:
    """The antecedent in "towns in Kent that flood", where only the first noun agrees with the verb."""
    plural = tree.tag[noun] in PLURAL
    rivals = [i for i in range(noun + 1, end) if tree.is_noun(i) and tree.dep[i] != "compound"]
    if finite not in ("VBZ", "VBP") or len(rivals) != 1 or (tree.tag[rivals[0]] in PLURAL) == plural:
        return []
    if tree.dep[noun + 1] != "prep" or tree.lemma(noun) in PEOPLE | KINDS or end - noun > MAX_RESTRICTION:
        return []
    head = bare(tree, noun)
    rest = tuple(i for i in range(noun + 1, end) if tree.tag[i] != "DT")
    return [] if head is None else context.subjects(tree, [replace(head, tokens=(*head.tokens, *rest))])


def tells_of_kind(tree: Tree, noun: int, verb: int) -> bool:
    """Whether a restrictive clause gives a fact that stands alone. "Tablets that are taken with food" does not."""
    if tree.lemma(noun) in ROLES or tree.lemma(noun) in ("factor", "change", "condition", "thing", "activity"):
        return tree.tag[verb] == "VBN" and tree.child(verb, "agent") is not None
    if tree.tag[noun] == "NNP" or tree.child(noun, "compound", "amod") is not None:
        return True
    if tree.tag[verb] == "VBD" and tree.tag[noun] == "NN" and tree.child(noun, "det") is not None:
        indefinite = tree.child_word(noun, "det") in ("a", "an") and is_abstract(tree.lemma(noun))
        return not indefinite or tree.lemma(verb) in CHANGING  # "the treaty that ended the war" tells of one treaty
    acts = tree.lemma(verb) in EFFECTS or tree.lemma(verb) in _DEFINING
    return acts and (tree.tag[verb] != "VBN" or tree.child(verb, "agent") is not None)


def is_next(tree: Tree, noun: int, position: int) -> bool:
    """Whether nothing but quotation marks, or the rest of a proper name, stands between a noun and a position."""
    between = range(noun + 1, position)
    if tree.tag[noun] == "NNP":
        return all(tree.tag[i] in ("NNP", "NNPS", "CD", "''") or tree.low[i] in ("of", "the") for i in between)
    return all(tree.tag[i] == "''" for i in between)


def is_within_noun_phrase(tree: Tree, noun: int) -> bool:
    return (
        tree.dep[noun] == "pobj"
        and tree.tag[tree.head[tree.head[noun]]][0] in "NC"
        and (tree.tag[noun] != "NNP" or tree.at(noun + 1) in ("which", "that"))
    )


def is_applied(tree: Tree, verb: int) -> bool:
    """As in "used to treat" and "approved for the treatment of"."""
    if tree.lemma(verb) not in APPLYING or tree.tag[verb] != "VBN":
        return False
    return tree.child_word(verb, "xcomp") in EFFECTS or "treatment" in tree.low[verb + 2 : verb + 4]


def is_remedy_described(tree: Tree, noun: int, verb: int, comma: bool) -> bool:
    if tree.dep[noun] in SUBJECTS:
        return comma or is_remedy(tree.lemma(noun))
    listing = tree.dep[noun] in ("conj", "appos") or tree.lemma(tree.head[noun]) == "include"
    if listing and "," in tree.low[verb : tree.last(verb)]:
        return False  # the outer list may go on
    within = is_within_noun_phrase(tree, noun) and tree.lemma(tree.head[tree.head[noun]]) not in KINDS
    return is_remedy(tree.lemma(noun)) and not within


def is_vague(tree: Tree, noun: int) -> bool:
    return tree.child(noun, "compound", "amod") is None and is_abstract(tree.lemma(noun))


def is_dated(tree: Tree, verb: int) -> bool:
    """As in "a treaty signed in Paris" and "a tomb built in 1631", which tell of one event."""
    noun = tree.child(verb + 1, "pobj") if verb + 1 < tree.size else None
    return (
        tree.tag[verb] == "VBN" and noun is not None and (tree.is_name(noun) or date_after(tree, verb + 1) is not None)
    )


def noun_alone(tree: Tree, noun: int, context: Context) -> list[Phrase]:
    if not tree.is_noun(noun) or is_report(tree, noun):
        return []
    if tree.tag[noun] == "NNP" or proper_name(tree, noun) is not None:
        return context.subjects(tree, phrases(tree, noun)[:1])
    phrase = bare(tree, noun)
    return [] if phrase is None else context.subjects(tree, [phrase])
