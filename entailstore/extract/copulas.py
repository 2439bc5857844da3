"""Facts from "be", "become" and "remain" with a noun, an adjective or a preposition."""

from collections.abc import Iterator
from dataclasses import replace

from entailstore.extract.classes import class_facts
from entailstore.extract.clause import Clause
from entailstore.extract.conjuncts import listed
from entailstore.extract.facts import Fact
from entailstore.extract.lexicon import EFFECTS, words
from entailstore.extract.qualifiers import has_comparator
from entailstore.extract.stance import AFFIRMED, HEDGED, NEGATED, NULL_RESULT, combine
from entailstore.model import Stance

_HEDGES = words("possibly probably potentially perhaps likely sometimes")
_WORKING = words("effective efficacious successful helpful useful beneficial superior better")
_NEGATIVE = {
    "ineffective": "effective", "useless": "useful", "unhelpful": "helpful", "unrelated": "related",
    "unassociated": "associated", "unaffected": "affected", "unsuccessful": "successful", "inactive": "active",
}  # fmt: skip
_ACTIONS = frozenset({("VBG", "in"), ("VBG", "at"), ("VBG", "for"), ("VB", "to")})
_DEGREES = words("less more as equally least too rarely seldom hardly only")
_EMPTY = words("likely able unable incapable same such true possible significant different similar comparable high low")


def copular_facts(clause: Clause) -> Iterator[Fact]:
    tree, verb = clause.tree, clause.verb
    if (noun := tree.child(verb, "attr")) is not None and noun > verb:
        if tree.at(verb + 1) in ("in", "at", "on", "under") and {",", "fact", "turn"}.isdisjoint(tree.low[verb:noun]):
            return  # "are in phase I trials"
        if clause.lemma == "be":
            yield from class_facts(clause, noun)
        else:
            yield from clause.link(clause.lemma, noun)
    elif (adjective := tree.child(verb, "acomp")) is not None:
        for member in listed(tree, adjective):
            if member == adjective or {"not", "but"}.isdisjoint(tree.low[verb:member]):
                yield from _adjective(clause, member)
    elif clause.lemma != "be" or tree.at(verb + 1) in ("due", "under") or _is_place(clause):
        yield from clause.prepositional(clause.lemma, verb + 1)


def _is_place(clause: Clause) -> bool:
    tree, prep = clause.tree, clause.verb + 1
    noun = tree.child(prep, "pobj") if tree.at(prep) in ("in", "from", "at", "near") else None
    return noun is not None and tree.tag[noun] == "NNP"


def _adjective(clause: Clause, adjective: int) -> Iterator[Fact]:
    tree = clause.tree
    word, before = tree.low[adjective], tree.low[clause.verb + 1 : adjective]
    stance: Stance | None = clause.stance
    if stance in (AFFIRMED, HEDGED) and not {"not", "no", "neither"}.isdisjoint(before) and "only" not in before:
        stance = combine(stance, NEGATED)
    if word in _NEGATIVE:
        word, stance = _NEGATIVE[word], combine(stance, NEGATED)
    if stance is NEGATED and "significantly" in before:
        stance = NULL_RESULT
    if not _HEDGES.isdisjoint(before):
        stance = combine(stance, HEDGED)
    if stance is None or tree.joined(adjective):
        return
    if word in _WORKING and (action := _action(clause, adjective)) is not None:
        if _DEGREES.intersection(before) <= {"more"}:
            yield from _working(replace(clause, stance=stance), adjective, action)
    elif tree.tag[adjective] in ("JJ", "VBN") and word not in _EMPTY:
        graded = not _DEGREES.isdisjoint(before) or has_comparator(clause.qualifiers)
        yield from () if graded else replace(clause, stance=stance).prepositional(f"be {word}", adjective + 1)


def _action(clause: Clause, adjective: int) -> int | None:
    """The "reducing" of "is more effective than placebo in reducing pain"."""
    tree = clause.tree
    for i in range(adjective + 2, min(tree.size, adjective + 10)):
        if (tree.tag[i], tree.low[i - 1]) in _ACTIONS and tree.lemma(i) in EFFECTS:
            return i
        if tree.is_verb(i) or tree.low[i] in (",", ";", "but", "and", "not"):
            break
    return None


def _working(clause: Clause, adjective: int, action: int) -> Iterator[Fact]:
    tree = clause.tree
    if tree.low[adjective] == "superior":
        clause = replace(clause, qualifiers=(*clause.qualifiers, tree.text(range(adjective, action - 1))))
    if clause.stance is NEGATED and has_comparator(clause.qualifiers):
        clause = replace(clause, stance=NULL_RESULT)
    for verb in tree.conjuncts(action):
        if tree.tag[verb] == tree.tag[action] and (target := tree.child(verb, "dobj")) is not None:
            yield from clause.link(tree.lemma(verb), target, verb)
