"""The things that a sentence names as instances of a class, and of which it says what it says of the class."""

from dataclasses import replace

from entailstore.extract.care import is_known_illness
from entailstore.extract.clause import Clause
from entailstore.extract.conjuncts import listed
from entailstore.extract.context import Context
from entailstore.extract.facts import Fact, link
from entailstore.extract.lexicon import EFFECTS, KINDS, PEOPLE, words
from entailstore.extract.naming import Phrase
from entailstore.extract.phrases import phrases
from entailstore.extract.restrictions import is_report
from entailstore.extract.stance import AFFIRMED, HEDGED, stance_of
from entailstore.extract.topics import DRUGS, is_remedy, may_be_member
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
    heads = _included(tree, noun) or _apposed(tree, noun) or _exemplified(tree, noun, clause)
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


def _exemplified(tree: Tree, noun: int, clause: int) -> list[tuple[int, bool]]:
    """As in "drugs that treat gout, such as colchicine", where the example can't be one of gout."""
    if not is_remedy(tree.lemma(noun)):
        return []
    for i in range(clause + 2, min(tree.size - 1, clause + 9)):
        if tree.low[i] == "including" or tree.low[i - 1 : i + 1] == ["such", "as"]:
            between, head = range(clause + 1, i), tree.child(i, "pobj")
            nouns = [j for j in between if tree.is_noun(j)]
            rivals = any(is_remedy(tree.lemma(j)) or tree.tag[j] in PLURAL for j in nouns)
            plain = nouns and not rivals and tree.low[clause:i].count(",") <= 1 and "and" not in tree.low[clause:i]
            return [(head, False)] if plain and head is not None and is_remedy(tree.lemma(head)) else []
    return []


def remedies_for(clause: Clause) -> list[Fact]:
    """From "drugs for gout include A and B"."""
    tree = clause.tree
    noun = tree.child(clause.verb, "nsubj")
    if noun is None or tree.at(noun + 1) != "for" or tree.tag[noun] != "NNS" or not is_remedy(tree.lemma(noun)):
        return []
    illness = tree.child(noun + 1, "pobj")
    if illness is not None and tree.low[illness : illness + 2] == ["treatment", "of"]:
        illness = tree.child(illness + 1, "pobj")
    if illness is None or not is_known_illness(tree, illness) or tree.lemma(noun) not in DRUGS:
        return []
    items = [item for head, hedged in _included(tree, noun) for item in _items(tree, head, hedged)]
    remedies, cue = clause.context.subjects(tree, items), (clause.verb, noun + 1)
    return list(link(tree, remedies, "be a treatment for", clause.objects(illness), AFFIRMED, cue, clause.qualifiers))


def _apposed(tree: Tree, noun: int) -> list[tuple[int, bool]]:
    """As in "isoniazid and rifampin, antibiotics used to treat tuberculosis"."""
    second = noun - 2
    if second < 2 or tree.low[noun - 1] != "," or tree.low[second - 1] != "and" or tree.head[second] != second - 2:
        return []
    remedies = all(is_remedy(tree.lemma(i)) for i in (noun, second, second - 2))
    if not remedies or tree.tag[second] in PLURAL or tree.child(noun, "conj") is not None:
        return []
    return [(second - 2, False)]
