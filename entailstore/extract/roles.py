"""Facts that a noun states by its role: "side effects of X include Y" says that X causes Y."""

from collections.abc import Iterator

from entailstore.extract.context import Context
from entailstore.extract.facts import Fact, link
from entailstore.extract.lexicon import HEDGING_ADJECTIVES, words
from entailstore.extract.phrases import Phrase, phrases
from entailstore.extract.stance import AFFIRMED, HEDGED
from entailstore.extract.tree import PLURAL, Tree
from entailstore.model import IS_A, Stance

# The predicate, and whether the things listed are its subject.
_ROLES = {
    **dict.fromkeys(
        ("symptom", "sign", "complication", "manifestation", "side effect", "adverse effect", "adverse reaction",
         "adverse event", "toxic effect", "late effect", "toxicity", "consequence"),
        ("cause", False),
    ),
    "feature": ("have", False),
    "cause": ("cause", True),
    "trigger": ("trigger", True),
    "risk factor": ("be a risk factor for", True),
    "treatment": ("be a treatment for", True),
    "treatment option": ("be a treatment for", True),
    "therapy": ("be a treatment for", True),
    "source": ("be a source of", True),
    **dict.fromkeys(("type", "example", "kind", "subtype"), (IS_A, True)),
}  # fmt: skip
_PLAIN = HEDGING_ADJECTIVES | words(
    """the other common most more less frequent main major additional early late first initial typical some serious
    severe signs sign symptoms and or its rare characteristic clinical general usual associated reported known these
    several many standard , also physical"""
)
_OF_TOPIC = words("symptom sign complication manifestation feature cause treatment") | {
    "side effect", "adverse effect", "adverse reaction", "risk factor", "treatment option",
}  # fmt: skip


def role_facts(tree: Tree, context: Context, verb: int, stance: Stance, qualifiers: tuple[str, ...]) -> Iterator[Fact]:
    """From "ROLE of X include(s) Y" and "the ROLE of X is Y". Without "of X", X is the document's topic."""
    noun, listing = tree.child(verb, "nsubj"), tree.child(verb, "dobj", "attr")
    if noun is None or listing is None or stance not in (AFFIRMED, HEDGED) or not noun < verb < listing:
        return
    if (partitive := tree.child(noun, "prep")) is not None and tree.low[noun] in ("some", "one", "many"):
        noun = tree.child(partitive, "pobj") or noun
    role, start = _role(tree, noun)
    if not role:
        return
    predicate, reverse = _ROLES[role]
    if tree.lemma(verb) == "be" and not _lists(tree, noun, listing):
        return
    owners = _owners(tree, context, noun, start, verb, role)
    if not HEDGING_ADJECTIVES.isdisjoint(tree.low[tree.first(noun) : noun]):
        stance = HEDGED
    items = context.objects(tree, phrases(tree, listing))
    subjects, objects = (items, owners) if reverse else (owners, items)
    yield from link(tree, subjects, predicate, objects, stance, (start, verb), qualifiers)


def _role(tree: Tree, noun: int) -> tuple[str, int]:
    """The role that a noun names, and where its words begin."""
    lemma = tree.lemma(noun)
    if (pair := f"{tree.at(noun - 1)} {lemma}") in _ROLES:
        return pair, noun - 1
    if lemma in ("reaction", "effect") and tree.at(noun - 2) == "adverse":
        return f"adverse {lemma}", noun - 2
    return (lemma if lemma in _ROLES else ""), noun


def _lists(tree: Tree, noun: int, listing: int) -> bool:
    """Tell "the symptoms of flu are fever and cough" from "the symptoms of flu are a nuisance"."""
    if tree.lemma(listing) in _ROLES or tree.lemma(listing) in ("result", "problem", "concern", "mystery", "subject"):
        return False
    if tree.tag[noun] in PLURAL:
        return tree.child(listing, "conj", "appos") is not None
    return tree.child(noun, "det") is not None and tree.lemma(noun) not in ("treatment", "therapy", "type", "kind")


def _owners(tree: Tree, context: Context, noun: int, start: int, verb: int, role: str) -> list[Phrase]:
    heads = tree.conjuncts(noun)
    for head in heads:
        for kid in tree.kids[head]:
            if kid < head:
                continue
            prep = kid
            if tree.low[kid] in ("associated", "related", "caused", "seen", "reported", "observed"):
                prep = kid + 1
            allowed = ("of", "for") if _ROLES[role][1] else ("of", "with", "from", "to", "by")
            if tree.at(prep) in allowed and (owner := tree.child(prep, "pobj")) is not None:
                if any(
                    tree.dep[other] in ("relcl", "acl") and tree.at(tree.first(other) - 1) != ","
                    for other in tree.kids[owner]
                ):
                    return []
                return context.subjects(tree, phrases(tree, owner))
    before = [i for i in range(tree.first(noun), start) if tree.low[i] not in _PLAIN]
    if before:
        is_name = all(tree.is_noun(i) or tree.tag[i] == "POS" for i in before) and role in (
            "symptom",
            "side effect",
            "risk factor",
        )
        return [Phrase(tuple(i for i in before if tree.tag[i] != "POS"), before[-1])] if is_name else []
    between = [i for i in range(heads[-1] + 1, verb) if tree.dep[i] not in ("aux", "advmod", "punct")]
    if between or role not in _OF_TOPIC or tree.lemma(verb) == "be" and tree.tag[noun] not in PLURAL:
        return []
    return context.owner(role)
