"""Corrections to a parse whose arcs contradict each other, or the order of its words."""

from entailstore.extract.lexicon import EFFECTS, TIMES
from entailstore.extract.tree import Tree

_ARGUMENTS = frozenset({"nsubj", "nsubjpass", "pobj"})
_LOOSE = frozenset({"dep", "appos", "dobj", "npadvmod"})


def mend(tree: Tree) -> None:
    for i, dep in enumerate(tree.dep):
        if dep in _ARGUMENTS:
            _join_halves(tree, i)
        elif dep == "prep" and tree.at(i + 1) == ":" and not tree.kids[i]:
            _attach_list(tree, i)
        elif dep == "conj" and tree.tag[i] == "NN":
            _restore_verb(tree, i)
        elif dep == "neg" and tree.at(i - 1) == "," and tree.dep[tree.head[i]] == "dobj":
            _part_contrast(tree, i)
        elif dep == "advmod" and tree.tag[i] == "NN" and tree.head[i] == i - 1 and tree.at(i + 1) in (".", ""):
            if tree.is_verb(i - 1) and tree.low[i] not in TIMES and tree.low[i] not in ("home", "north", "south"):
                tree.dep[i] = "dobj"


def _join_halves(tree: Tree, noun: int) -> None:
    """One name that was read as two subjects, or as two objects of a preposition: "diabetes mellitus"."""
    start = tree.first(noun)
    for other in tree.children(tree.head[noun], tree.dep[noun]):
        touches = other < start and tree.last(other) == start - 1 and other >= start - 2
        if touches and tree.is_noun(other) and tree.is_noun(noun) and tree.tag[start][0] in "NJC":
            if tree.lemma(other) not in TIMES and tree.low[start - 1] != "," and tree.tag[other] != "NNS":
                tree.attach(other, noun, "compound")


def _attach_list(tree: Tree, prep: int) -> None:
    """The list in "specializes in: physics and law"."""
    for kid in tree.kids[tree.head[prep]]:
        if tree.dep[kid] in _LOOSE and tree.is_noun(kid) and tree.first(kid) == prep + 2:
            tree.attach(kid, prep, "pobj")
            return


def _restore_verb(tree: Tree, i: int) -> None:
    """In "lower fever and ease pain", a noun can't have an object."""
    noun = tree.head[i]
    verb = tree.head[noun]
    if tree.low[i] in EFFECTS and tree.child(i, "dobj") is not None and tree.dep[noun] == "dobj":
        if tree.tag[verb] in ("VB", "VBP"):
            tree.tag[i] = tree.tag[verb]
            tree.attach(i, verb, "conj")
            for joiner in tree.children(noun, "cc"):
                tree.attach(joiner, verb, "cc")


def _part_contrast(tree: Tree, negation: int) -> None:
    """In "causes rash, not fever", "rash" is the object and no adjective."""
    denied, stated = tree.head[negation], negation - 2
    if stated > 0 and tree.head[stated] == denied and tree.dep[stated] in ("amod", "nmod"):
        tree.tag[stated] = "NN"
        tree.attach(stated, tree.head[denied], "dobj")
        tree.attach(denied, stated, "conj")
        tree.attach(negation - 1, stated, "punct")
