"""The population, species, dose and comparator that limit a fact."""

from entailstore.extract.lexicon import PEOPLE, UNITS, words
from entailstore.extract.stance import clause_of
from entailstore.extract.topics import ILLNESSES
from entailstore.extract.tree import Tree

MAX_TOKENS = 16

_OPENERS = words("in among for at than compared versus vs vs. relative when during as")
_MODELS = words("vitro vivo model")
_DOSES = words("dose dosage concentration") | UNITS - {"%", "percent"}
_DEGREES = words("much effectively strongly quickly rapidly fast reliably")
_STOPS = words(", ; : . but whereas while which")
COMPARING = ("than", "compared", "versus", "vs", "relative to", "when compared", "superior to", "as ")


def qualifiers_of(tree: Tree, verb: int) -> tuple[str, ...]:
    """The qualifiers of a clause as written, with those of the clauses whose subject it shares."""
    family = [verb]
    while tree.dep[family[-1]] in ("xcomp", "ccomp") or (
        tree.dep[family[-1]] == "conj" and tree.child(family[-1], "nsubj") is None
    ):
        family.append(tree.head[family[-1]])
    found = []
    reached = 0
    for i, word in enumerate(tree.low):
        if word in _OPENERS and i >= reached and _qualifies(tree, i):
            anchor = tree.head[i] if word == "when" or (word == "than" and tree.dep[i] == "mark") else i
            owner = clause_of(tree, anchor)
            if owner < i < verb and tree.dep[verb] == "conj":
                continue  # it closes the clause before
            if owner in family or (
                tree.dep[owner] == "conj"
                and tree.head[owner] == verb
                and tree.child(owner, "nsubj", "nsubjpass", "aux", "auxpass") is None
            ):
                reached = i + 1
                while reached < min(tree.size, i + MAX_TOKENS) and tree.low[reached] not in _STOPS and reached != verb:
                    reached += 1
                if word not in ("than", "versus", "vs", "vs.", "relative", "as"):
                    reached = min(reached, tree.last(anchor) + 1)
                end = reached
                while end > i and (tree.tag[end - 1] in ("CC", "DT", "IN", "TO") or tree.low[end - 1] in "<>"):
                    end -= 1
                if end > i + 1:
                    found.append(tree.text(range(i, end)))
    return tuple(found)


def _qualifies(tree: Tree, i: int) -> bool:
    word = tree.low[i]
    if word in ("in", "among", "for", "at"):
        if tree.at(i + 1) in _MODELS:
            return True
        noun = tree.child(i, "pobj")
        if noun is None:
            return False
        lemma = tree.lemma(noun)
        if word == "in" and i == 0 and ("stage" in tree.low[1 : noun + 1] or lemma in ILLNESSES):
            return True
        return lemma in _DOSES if word == "at" else lemma in PEOPLE or lemma in _MODELS
    if word == "than":
        return tree.tag[min(i + 1, tree.size - 1)] not in ("CD", "$") and tree.at(i - 1) not in ("rather", "other")
    if word == "as":
        return tree.at(i + 1) in _DEGREES and tree.at(i + 2) == "as" and tree.at(i + 3)[:1].isalpha()
    if word == "during":
        return True
    if word == "when":
        return tree.dep[tree.head[i]] == "advcl"
    return word not in ("compared", "relative") or tree.at(i + 1) in ("to", "with")


def has_comparator(qualifiers: tuple[str, ...]) -> bool:
    return any(qualifier.lower().startswith(COMPARING) for qualifier in qualifiers)
