"""Whether a claim's parse lies within a text's. This reaches the claims that yield no proposition, or more than one."""

from collections import defaultdict
from collections.abc import Sequence

from entailstore.model import Stance
from entailstore.verify.anchors import likeness
from entailstore.verify.relations import Relation, relations
from entailstore.verify.statements import above
from entailstore.verify.syntax import NEGATORS, NOUN_MODIFIERS, Word
from entailstore.words import wordnet
from entailstore.words.broader import DIRECTIONS
from entailstore.words.grammar import word_set
from entailstore.words.names import canonical_name

BELONGING = word_set("modifier of in from")
"""Roles between two nouns that may stand for each other: Boston's mayor, the mayor of Boston, the Boston mayor."""
PLACES = word_set("in at on")
INDEFINITE = word_set("a an some many several")
RANKS = word_set("first last only")
NOT_DROPPABLE = DIRECTIONS | word_set(
    """fake false former alleged proposed planned would-be future failed attempted ex vice deputy assistant few little
    insufficient inadequate excess excessive artificial imaginary sham free deficient too nearly almost half"""
)
"""Modifiers without which a phrase says something else."""


def contains(text: Sequence[Word], claim: Sequence[Word]) -> bool:
    """Whether each word of an affirmative claim has its like in the text, asserted there and in the same relations."""
    if any(word.lemma in NEGATORS or word.stance is None for word in claim if not word.is_mark):
        return False
    return _lies_within(text, claim)


def refutes(text: Sequence[Word], denial: Sequence[Word]) -> bool:
    """Whether the text holds just what `denial` negates. "A dog did not bark" denies nothing of another dog."""
    negators = [word for word in denial if word.lemma in NEGATORS]
    verb = negators[0].head if len(negators) == 1 and negators[0].dep == "neg" else None
    if not verb or verb.head or any(word.stance is not Stance.NEGATED for word in denial if word.is_content):
        return False
    subject = verb.child("nsubj", "nsubjpass")
    if not subject or any(child.lemma in INDEFINITE or child.dep == "nummod" for child in subject.children):
        return False
    return not any(word.lemma in NEGATORS for word in text) and _lies_within(text, denial)


def _lies_within(text: Sequence[Word], claim: Sequence[Word]) -> bool:
    nodes = [word for word in claim if _is_node(word)]
    # Who somebody is holds whatever the sentence says of them: "Ono, Lennon's widow, may sue".
    taken_for_granted = any(word.is_name for word in nodes) and not any(word.pos == "v" for word in nodes)
    # The tallest building in western Japan need not be the tallest in Japan.
    exact = any(word.tag in ("JJS", "RBS") or word.lemma in RANKS for word in nodes)
    wanted = [relation for relation in relations(claim) if _is_node(relation[0]) and _is_node(relation[2])]
    candidates = {
        word: {
            other
            for other in text
            if (taken_for_granted or other.stance in (Stance.AFFIRMED, word.stance)) and _stands_for(other, word, exact)
        }
        for word in nodes
    }
    if not all(candidates.values()) or not _is_connected(nodes, wanted):
        return False
    roles = _roles(relations(text, unasserted=not taken_for_granted))
    pruned = True
    while pruned:
        pruned = False
        for head, role, dependent in wanted:
            fitting = [
                (one, other)
                for one in candidates[head]
                for other, found in roles[one].items()
                if other in candidates[dependent] and _fits(role, found, head, dependent)
            ]
            if not fitting:
                return False
            for word, kept in zip((head, dependent), map(set, zip(*fitting, strict=True)), strict=True):
                pruned |= kept != candidates[word]
                candidates[word] = kept
    return True


def _is_node(word: Word) -> bool:
    if word.dep == "neg":
        return False
    return word.matters or (word.lemma in ("have", "do") and word.dep not in ("aux", "auxpass"))


def _is_connected(nodes: list[Word], wanted: list[Relation]) -> bool:
    """Whether the relations tie all of the claim together. If not, some of what it says was not understood."""
    reached = nodes[:1]
    for word in reached:
        for head, _, dependent in wanted:
            if word in (head, dependent):
                reached += [other for other in (head, dependent) if other not in reached]
    return len(reached) == len(nodes) > 1


def _stands_for(word: Word, claimed: Word, exact: bool) -> bool:
    if not _is_node(word) or not _is_alike(word, claimed) or word.is_denied:
        return False
    if claimed.pos == "v" and (_particle(word) != _particle(claimed) or _is_future(word) > _is_future(claimed)):
        return False
    if claimed.chunk is claimed and word.chunk is not word and claimed.is_name and not _belongs(claimed):
        return False  # what Microsoft Israel did, Microsoft did not
    own = {child.lemma for child in claimed.children}
    dropped = [child for child in word.children if child.lemma not in own and not child.is_mark]
    if any(child.lemma in NOT_DROPPABLE or (exact and child.dep in NOUN_MODIFIERS | {"advmod"}) for child in dropped):
        return False
    return not _names_a_kind(claimed) or _narrows(word, dropped)


def _is_alike(word: Word, claimed: Word) -> bool:
    reason = likeness(word, claimed)[1]
    if reason == "same word":
        return True
    if claimed.is_name or word.is_name:
        known = wordnet.has(word.lemma) and wordnet.has(claimed.lemma)
        return reason == "derivation" or (reason == "spelling" and not known and word.is_name and claimed.is_name)
    if word.pos == claimed.pos == "n" and any(child.lemma in INDEFINITE for child in claimed.children):
        # A poodle is a dog, and any dog will do for "a dog".
        general = wordnet.synsets(claimed.lemma, "n")[:2]
        return any(not sense.ancestors().keys().isdisjoint(general) for sense in wordnet.synsets(word.lemma, "n")[:1])
    return word.pos == claimed.pos and claimed.lemma in wordnet.synonyms(word.lemma, word.pos, 1)


def _belongs(word: Word) -> bool:
    """Whether it says whose something is, as a modifier could: "Italy's", "of Italy"."""
    return word.dep == "poss" or bool(word.head and word.head.lemma == "of")


def _particle(verb: Word) -> str:
    return next((child.lemma for child in verb.children if child.dep == "prt"), "")


def _is_future(verb: Word) -> bool:
    return any(child.lemma in ("will", "to") and child.dep == "aux" for child in verb.children)


def _names_a_kind(word: Word) -> bool:
    """Whether it heads a bare noun phrase, which speaks of a whole kind: "depression", but not "a drug"."""
    return word.tag in ("NN", "NNS") and word.chunk is word and not word.child("det", "nummod", "poss")


def _narrows(word: Word, dropped: list[Word]) -> bool:
    """Severe nausea is nausea, but respiratory depression is not depression."""
    kinds = [
        child
        for child in dropped
        if child.dep in ("amod", "compound") and (child.pos != "a" or wordnet.related(child.lemma, "a", "pertainym"))
    ]
    name = canonical_name(" ".join(part.text for part in (*kinds, word)))
    return not kinds or word.lemma in above(name, classes=False)


def _roles(stated: set[Relation]) -> dict[Word, dict[Word, set[str]]]:
    """The text's relations by head and dependent, with each word standing for all that name the same thing."""
    same: dict[Word, set[Word]] = defaultdict(set)
    for head, role, dependent in stated:
        is_title = role == "modifier" and head.is_name and dependent.pos == "n" and dependent.tag != "CD"
        if (role == "is" and dependent.pos == "n") or is_title:
            same[head].add(dependent)
            same[dependent].add(head)
    roles: dict[Word, dict[Word, set[str]]] = defaultdict(lambda: defaultdict(set))
    for head, role, dependent in stated:
        # Parsers often hang a phrase on the object that belongs on the verb, and the other way round.
        sharing = {head.head} if head.dep == "dobj" else {head.child("dobj")}
        heads = {head, *same[head], *(sharing if role not in ("subject", "object", "modifier", "of", "is") else ())}
        for one in filter(None, heads):
            for other in (dependent, *same[dependent]):
                roles[one][other].add(role)
    for word, others in same.items():
        for other in others:
            roles[word][other].add("is")
    return roles


def _fits(role: str, found: set[str], head: Word, dependent: Word) -> bool:
    if role in found or (role in PLACES and not PLACES.isdisjoint(found)):
        return True
    if role == "is":
        return dependent.pos == "a" and "modifier" in found
    if role == "modifier" and "is" in found:
        return True
    return head.pos == "n" and role in BELONGING and not BELONGING.isdisjoint(found)
