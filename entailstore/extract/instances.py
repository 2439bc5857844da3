"""The things that a sentence names as instances of a class, and of which it says what it says of the class."""

from dataclasses import replace

from entailstore.extract.conjuncts import listed
from entailstore.extract.context import Context
from entailstore.extract.lexicon import EFFECTS, KINDS, PEOPLE, words
from entailstore.extract.naming import Phrase
from entailstore.extract.phrases import phrases
from entailstore.extract.restrictions import is_report
from entailstore.extract.stance import AFFIRMED, HEDGED, stance_of
from entailstore.extract.topics import is_remedy, may_be_member
from entailstore.extract.tree import PLURAL, Tree

APPLYING = words("use indicate approve prescribe")
_NO_CLASSES = PEOPLE | words("regimen combination feature effect event reaction symptom sign")
"""What follows these is a list of their parts, or is read by their role."""
_TELLING = EFFECTS | APPLYING | words("associate link interact interfere know show find")


def instances(tree: Tree, clause: int, context: Context) -> list[Phrase]:
    """The A and B of "drugs that treat gout include A and B", for the clause that describes the class."""
    noun = tree.head[clause]
    if tree.lemma(clause) not in _TELLING or tree.tag[noun] != "NNS" or is_report(tree, noun):
        return []
    if tree.first(clause) != noun + 1 or tree.lemma(noun) in _NO_CLASSES:
        return []
    heads = _included(tree, noun) or _apposed(tree, noun)
    found = [phrase for head, hedged in heads for phrase in _items(tree, head, hedged)]
    fitting = [item for item in found if may_be_member(tree.lemma(item.head), tree.lemma(noun))]
    return context.subjects(tree, fitting)


def _items(tree: Tree, head: int, hedged: bool) -> list[Phrase]:
    """Not those that a clause restricts, as "foods that contain tyramine"."""
    found = [phrase for phrase in phrases(tree, head) if not _is_described(tree, phrase)]
    return [replace(phrase, hedged=True) for phrase in found] if hedged else found


def _is_described(tree: Tree, item: Phrase) -> bool:
    end = item.tokens[-1] + 1
    if tree.at(end) in ("such", "including", "like", ","):
        return False
    return any(tree.first(kid) == end for kid in tree.children(end - 1, "relcl", "acl", "prep"))


def _included(tree: Tree, noun: int) -> list[tuple[int, bool]]:
    outer = tree.head[tree.head[noun]]
    if tree.dep[noun] == "pobj" and (tree.lemma(outer) in KINDS or tree.low[outer] == "some"):
        noun = outer  # "examples of drugs that ..."
    verb = tree.head[noun]
    listing = tree.child(verb, "dobj", "attr")
    if tree.dep[noun] != "nsubj" or tree.lemma(verb) not in ("include", "be") or listing is None or listing < verb:
        return []
    if tree.lemma(verb) == "be" and len(listed(tree, listing)) < 2 and listing not in tree.openings:
        return []
    stance = stance_of(tree, verb)
    return [(listing, stance is HEDGED)] if stance in (AFFIRMED, HEDGED) else []


def _apposed(tree: Tree, noun: int) -> list[tuple[int, bool]]:
    """As in "isoniazid and rifampin, antibiotics used to treat tuberculosis"."""
    second = noun - 2
    if second < 2 or tree.low[noun - 1] != "," or tree.low[second - 1] != "and" or tree.head[second] != second - 2:
        return []
    remedies = all(is_remedy(tree.lemma(i)) for i in (noun, second, second - 2))
    if not remedies or tree.tag[second] in PLURAL or tree.child(noun, "conj") is not None:
        return []
    return [(second - 2, False)]
