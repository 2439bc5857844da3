"""A light verb with the noun that carries its meaning: "has an effect on", "plays a role in"."""

from collections.abc import Iterator
from dataclasses import replace

from entailstore.extract.clause import Clause
from entailstore.extract.facts import Fact
from entailstore.extract.lexicon import (
    HEDGING_ADJECTIVES,
    words,
)
from entailstore.extract.stance import HEDGED, NEGATED, NULL_RESULT, combine
from entailstore.model import Stance

_INFLUENCES = words("effect impact influence")
_IDIOMS = {
    "effect": "on against", "impact": "on", "influence": "on over", "role": "in", "part": "in", "rise": "to",
    "protection": "against from", "relief": "from", "advantage": "of over", "care": "of", "use": "of",
    "instruction": "for", "access": "to", "activity": "against", "efficacy": "against in for", "place": "in at",
    "attention": "to", "control": "of over", "war": "on against", "pressure": "on", "way": "to", "birth": "to",
    "association": "with", "correlation": "with", "relationship": "with", "contribution": "to", "benefit": "for in on",
    "foundation": "for of", "groundwork": "for",
}  # fmt: skip
_LIGHT_VERBS = words("have play take give provide make exert show offer pay declare put produce demonstrate pose lay")
_POLAR = words("beneficial positive negative adverse protective harmful detrimental inhibitory toxic inverse")
_SLIGHT = words("little minimal negligible limited minor insignificant nonsignificant non similar same comparable less")


def is_idiom(clause: Clause) -> bool:
    noun = clause.tree.child(clause.verb, "dobj")
    return (
        noun is not None and clause.lemma in ("play", "show", "lay", "lack") and idiom_facts(clause, noun) is not None
    )


def idiom_facts(clause: Clause, noun: int) -> Iterator[Fact] | None:
    """What "has an effect on Y" and "plays a role in Y" say of Y; None for any other phrase."""
    tree = clause.tree
    lemma, prep = tree.lemma(noun), noun + 1
    lacking = clause.lemma == "lack" and lemma in _INFLUENCES
    if not (clause.lemma in _LIGHT_VERBS or lacking) or tree.at(prep) not in _IDIOMS.get(lemma, "").split():
        return None
    target = tree.child(prep, "pobj", "pcomp")
    before = tree.low[clause.verb + 1 : noun]
    stance: Stance | None = clause.stance
    if lacking or "no" in before or "neither" in before:
        stance = combine(stance, NULL_RESULT if "significant" in before else NEGATED)
    elif stance is NEGATED and "significant" in before:
        stance = NULL_RESULT
    elif not HEDGING_ADJECTIVES.isdisjoint(before):
        stance = combine(stance, HEDGED)
    if target is None or stance is None or not _SLIGHT.isdisjoint(before):
        return iter(())
    polar = [word for word in before if word in _POLAR]
    verb = "have" if lemma in _INFLUENCES else clause.lemma
    return replace(clause, stance=stance).link(" ".join([verb, *polar[:1], lemma, tree.low[prep]]), target, prep)
