"""Facts from "at risk": "puts you at risk of X" and "people with Y are at a higher risk of X"."""

from dataclasses import replace

from entailstore.extract.care import illness_of
from entailstore.extract.clause import Clause
from entailstore.extract.facts import Fact, link
from entailstore.extract.lexicon import UP, words
from entailstore.extract.naming import EMPTY_GERUNDS
from entailstore.extract.stance import AFFIRMED, HEDGED

_RAISED = UP | words("high")
_DEGREES = _RAISED | words("a an much slightly significantly particularly especially very even")


def risk_facts(clause: Clause) -> list[Fact]:
    tree, verb = clause.tree, clause.verb
    if clause.lemma not in ("put", "place", "be") or clause.stance not in (AFFIRMED, HEDGED):
        return []
    risk = next((i for i in range(verb + 2, min(verb + 9, tree.size - 2)) if tree.low[i] == "risk"), None)
    if risk is None or tree.low[risk + 1] not in ("of", "for"):
        return []
    at = risk - 1
    while at > verb and tree.low[at] in _DEGREES:
        at -= 1
    target = tree.child(risk + 1, "pobj", "pcomp")
    if target is not None and tree.low[target] in EMPTY_GERUNDS:
        target = tree.child(target, "dobj")
    if tree.low[at] != "at" or target is None:
        return []
    if clause.lemma != "be":
        exposed = tree.child(verb, "dobj")
        plain = exposed == at - 1 and tree.child_word(at - 1, "det") != "no"
        return list(clause.link("increase risk of", target, risk)) if plain else []
    if at > verb + 1 + (tree.low[verb + 1] == "also") or _RAISED.isdisjoint(tree.low[at:risk]):
        return []
    causes = [illness for group in clause.subjects if (illness := illness_of(tree, group)) is not group]
    causes = [replace(cause, qualifiers=cause.qualifiers[1:]) for cause in causes]
    predicate = "be associated with higher risk of"
    return list(link(tree, causes, predicate, clause.objects(target), clause.stance, (verb, risk), clause.qualifiers))
