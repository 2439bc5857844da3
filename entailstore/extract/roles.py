"""Facts that a noun states by its role: "side effects of X include Y" says that X causes Y."""

from entailstore.extract.clause import Clause
from entailstore.extract.facts import Fact, is_restricted, link
from entailstore.extract.lexicon import HEDGING_ADJECTIVES, words
from entailstore.extract.naming import Phrase
from entailstore.extract.objects import qualified
from entailstore.extract.phrases import phrases
from entailstore.extract.stance import AFFIRMED, HEDGED
from entailstore.extract.topics import is_body_part, is_remedy
from entailstore.extract.tree import PLURAL, Tree
from entailstore.model import IS_A

_OF_ILLNESS = ("symptom", "sign", "complication", "manifestation")
_OF_REMEDY = ("side effect", "adverse effect", "adverse reaction", "adverse event", "toxic effect", "toxicity")
# The predicate, and whether the things listed are its subject.
_ROLES = {
    **dict.fromkeys((*_OF_ILLNESS, *_OF_REMEDY, "late effect", "consequence", "harm", "risk"), ("cause", False)),
    **dict.fromkeys(("treatment", "treatment option", "therapy"), ("be a treatment for", True)),
    **dict.fromkeys(("type", "example", "kind", "subtype"), (IS_A, True)),
    "feature": ("have", False),
    "cause": ("cause", True),
    "trigger": ("trigger", True),
    "risk factor": ("be a risk factor for", True),
    "source": ("be a source of", True),
}
_OF_TOPIC = frozenset({*_OF_ILLNESS, *_OF_REMEDY, "feature", "cause", "treatment", "treatment option", "risk factor"})
_PLAIN = HEDGING_ADJECTIVES | words(
    """the other common most more less frequent main major additional early late first initial typical some serious
    severe signs sign symptoms and or its rare characteristic clinical general usual associated reported known these
    several many standard , also physical frequently commonly mild"""
)
_PROCEDURES = words("surgery resection excision removal transplant transplantation replacement rest")
_IDLE = words("that which may can might occur develop appear be been have seen reported present also often usually ,")


def role_facts(clause: Clause) -> list[Fact] | None:
    """From "ROLE of X include Y" and "the ROLE of X is Y", where X may be the topic. None for any other sentence."""
    tree, verb = clause.tree, clause.verb
    own = tree.head[verb] if tree.dep[verb] == "conj" and tree.child(verb, "nsubj") is None else verb
    noun, listing = tree.child(own, "nsubj"), tree.child(verb, "dobj", "attr")
    if noun is None or listing is None or not noun < verb < listing:
        return None
    if tree.low[noun] in ("some", "one", "many") and tree.at(noun + 1) == "of":
        noun = tree.child(noun + 1, "pobj") or noun
    role, start = _role(tree, noun)
    if (
        not role
        or (role == "risk" and clause.lemma == "be")
        or (clause.lemma == "be" and not _lists(tree, noun, listing))
    ):
        return None
    if clause.stance not in (AFFIRMED, HEDGED) or (tree.tag[noun] == "NN" and tree.at(noun - 1) in ("this", "that")):
        return []
    predicate, reverse = _ROLES[role]
    owners = _stated_owners(clause, noun, role)
    if owners is None:
        owners = _implied_owners(clause, noun, start, own, role)
    if not owners:
        return [] if role in _OF_TOPIC or predicate == IS_A or clause.lemma == "be" else None
    stance = clause.stance if HEDGING_ADJECTIVES.isdisjoint(tree.low[tree.first(noun) : noun]) else HEDGED
    fronted = [
        tree.subtree_text(prep) for prep in tree.children(own, "prep") if prep < noun and tree.low[prep] == "for"
    ]
    notes = (*(text for text in fronted if text.lower() != "for example"), *clause.qualifiers)
    items = clause.arguments(listing)
    items = [item if item.name else qualified(tree, item) for item in items if _stands_alone(tree, item)]
    subjects, objects = (items, owners) if reverse else (owners, items)
    return list(link(tree, subjects, predicate, objects, stance, (verb, start), notes))


def _stands_alone(tree: Tree, item: Phrase) -> bool:
    """Not the "eyes" of "eyes that look in different directions"."""
    lemma = tree.lemma(item.head)
    return lemma != "trial" and not (len(item.tokens) == 1 and is_restricted(tree, item) and is_body_part(lemma))


def _role(tree: Tree, noun: int) -> tuple[str, int]:
    """The role that a noun names, and where its words begin."""
    lemma = tree.lemma(noun)
    if (pair := f"{tree.at(noun - 1)} {lemma}") in _ROLES:
        return pair, noun - 1
    if lemma in ("reaction", "effect") and tree.at(noun - 2) in ("adverse", "side"):
        return f"adverse {lemma}", noun - 2
    return (lemma if lemma in _ROLES else ""), noun


def _lists(tree: Tree, noun: int, listing: int) -> bool:
    """Tell "the symptoms of flu are fever and cough" from "the symptoms of flu are a nuisance"."""
    if tree.lemma(listing) in _ROLES or tree.lemma(listing) in ("result", "problem", "concern", "mystery", "subject"):
        return False
    if tree.tag[noun] in PLURAL:
        return tree.child(listing, "conj", "appos") is not None or listing in tree.openings
    if tree.lemma(noun) in ("treatment", "therapy") and tree.child_word(noun, "det") == "the":
        return is_remedy(tree.lemma(listing)) or tree.lemma(listing) in _PROCEDURES
    return tree.child(noun, "det", "nummod") is not None and tree.lemma(noun) not in ("treatment", "therapy", "type")


def _stated_owners(clause: Clause, noun: int, role: str) -> list[Phrase] | None:
    tree = clause.tree
    allowed = ("of", "for") if _ROLES[role][1] else ("of", "with", "from", "to", "by")
    for head in tree.conjuncts(noun):
        for kid in tree.kids[head]:
            prep = kid + (tree.low[kid] in ("associated", "related", "caused", "seen", "reported", "observed"))
            if kid > head and tree.at(prep) in allowed and (owner := tree.child(prep, "pobj")) is not None:
                limits = [i for i in tree.children(owner, "relcl", "acl", "prep") if tree.low[i] not in ("of", "as")]
                if limits and _ROLES[role][0] == IS_A:
                    return []
                notes = tuple(tree.subtree_text(i) for i in limits)
                found = clause.context.subjects(tree, phrases(tree, owner))
                return [Phrase(p.tokens, p.head, p.negated, p.hedged, p.name, notes) for p in found]
    return None


def _implied_owners(clause: Clause, noun: int, start: int, verb: int, role: str) -> list[Phrase]:
    tree = clause.tree
    before = [i for i in range(tree.first(noun), start) if tree.low[i] not in _PLAIN and tree.tag[i] != "POS"]
    if before:  # "flu symptoms", but not "skin symptoms"
        fits = clause.context.can_own(tree.text(before), remedy=role in _OF_REMEDY)
        return [Phrase(tuple(before), before[-1])] if fits and role in _OF_TOPIC and tree.is_noun(before[-1]) else []
    between = tree.low[tree.conjuncts(noun)[-1] + 1 : verb]
    if role not in _OF_TOPIC or not _IDLE.issuperset(word for word in between if not word.endswith("ly")):
        return []
    return clause.context.owner(remedy=role in _OF_REMEDY)
