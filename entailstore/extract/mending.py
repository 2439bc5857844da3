"""Corrections to a parse whose arcs contradict each other, or the order of its words."""

from entailstore.extract.care import names_illness
from entailstore.extract.lexicon import EFFECTS, PEOPLE, TIMES, words
from entailstore.extract.topics import ILLNESSES
from entailstore.extract.tree import Tree
from entailstore.words import wordnet

_ARGUMENTS = frozenset({"nsubj", "nsubjpass", "pobj"})
_LOOSE = frozenset({"dep", "appos", "dobj", "npadvmod"})
_RAISING = words(
    "shown found proven proved thought believed appears appear seems seem fails failed known tends tend helps"
)
_TAKING_TO = words("respond contribute lead link relate attribute expose adapt react")


def mend(tree: Tree) -> None:
    """Change the tree in place."""
    for i, dep in enumerate(tree.dep):
        if dep in _ARGUMENTS:
            _join_halves(tree, i)
        elif dep == "prep" and tree.at(i + 1) == ":" and not tree.kids[i]:
            _attach_list(tree, i)
        elif dep == "prep" and tree.low[i] == "to" and tree.at(i - 1) in _RAISING and tree.at(i + 1) in EFFECTS:
            _restore_infinitive(tree, i)
        elif dep == "prep" and tree.low[i] == "with" and i > 1 and tree.head[i] == tree.head[i - 1]:
            _attach_illness(tree, i)
        elif dep == "xcomp" and i > 1 and tree.dep[i - 1] == "xcomp" and tree.is_noun(i):
            _attach_object(tree, i)
        elif dep == "xcomp" and tree.low[i] == "lower" and tree.at(i - 1) == "to" and tree.head[i] == i - 2:
            _restore_comparative(tree, i)
        elif dep == "aux" and i and tree.is_noun(i - 1) and tree.child(i, "pobj") is not None:
            tree.tag[i] = "IN"  # "reactions to zorin"
            tree.attach(i, i - 1, "prep")
        elif dep == "csubj" and tree.tag[i] == "VBN" and tree.child(i, "nsubj") == i - 1:
            _restore_participle(tree, i)
        elif dep == "advcl" and tree.head[i] == i - 2 and tree.at(i - 1) == "to" and tree.at(i - 2) in _RAISING:
            tree.dep[i] = "xcomp"
        elif dep in ("xcomp", "advcl") and tree.kids[i] == [i - 1] and tree.low[i - 1] == "to":
            _restore_noun(tree, i)
        elif dep == "conj" and tree.tag[i] == "NN":
            _restore_verb(tree, i)
        elif dep == "poss" and tree.lemma(tree.head[i]) in ILLNESSES and tree.tag[tree.head[i] - 1] == "POS":
            _part_eponym(tree, i)
        elif dep == "neg" and tree.at(i - 1) == "," and tree.dep[tree.head[i]] == "dobj":
            _part_contrast(tree, i)
        elif dep == "appos" and tree.tag[i] == "JJ" and tree.at(i - 1) in ("a", "an") and tree.at(i + 1) == ",":
            tree.tag[i] = "NN"  # "dorzine, a sedative,"
        elif dep == "advcl" and tree.low[i] in ("known", "called"):
            _attach_alias(tree, i)
        elif dep == "advmod" and tree.low[i] in ("high", "low") and tree.head[i] == i - 1 and tree.is_noun(i - 1):
            tree.dep[i] = "amod"  # "a diet high in salt"
        elif dep == "advmod" and tree.tag[i] == "NN" and _is_object(tree, i):
            tree.dep[i] = "dobj"


def _is_object(tree: Tree, noun: int) -> bool:
    """The "acne" of "clears acne.", which is no adverb."""
    last = tree.head[noun] == noun - 1 and tree.is_verb(noun - 1) and tree.at(noun + 1) in (".", "")
    return last and tree.low[noun] not in TIMES and not wordnet.has(tree.low[noun], "r")


def _join_halves(tree: Tree, noun: int) -> None:
    """One name that was read as two subjects, or as two objects of a preposition: "diabetes mellitus"."""
    start = tree.first(noun)
    for other in tree.children(tree.head[noun], tree.dep[noun]):
        touches = other < start and tree.last(other) == start - 1 and other >= start - 2
        nouns = tree.tag[other] in ("NN", "NNP") and tree.is_noun(noun) and tree.tag[start][0] in "NJC"
        if touches and nouns and tree.lemma(other) not in TIMES and tree.low[start - 1] != ",":
            tree.attach(other, noun, "compound")


def _attach_list(tree: Tree, prep: int) -> None:
    """The list in "specializes in: physics and law"."""
    for kid in tree.kids[tree.head[prep]]:
        if tree.dep[kid] in _LOOSE and tree.is_noun(kid) and tree.first(kid) == prep + 2:
            tree.attach(kid, prep, "pobj")
            return


def _attach_illness(tree: Tree, prep: int) -> None:
    """In "treats people with asthma", it is the people who have it."""
    people, illness = prep - 1, tree.child(prep, "pobj")
    treated = tree.dep[people] == "dobj" and tree.lemma(people) in PEOPLE and tree.lemma(tree.head[people]) == "treat"
    if treated and illness is not None and names_illness(tree, illness) and not _may_be_drug(tree, illness):
        tree.attach(prep, people, "prep")


def _may_be_drug(tree: Tree, noun: int) -> bool:
    """An acronym may be either, unless the sentence has named the remedy: "is used to treat adults with ALL"."""
    return tree.words[noun].isupper() and "used" not in tree.low[:noun]


def _attach_object(tree: Tree, noun: int) -> None:
    """The "falls" of "helps prevent falls"."""
    if tree.head[noun] == tree.head[noun - 1] and tree.low[noun - 1] in EFFECTS:
        tree.attach(noun, noun - 1, "dobj")


def _attach_alias(tree: Tree, verb: int) -> None:
    """ ", also known as X" tells of the noun before it."""
    comma = verb - 1 - (tree.at(verb - 1) in ("also", "better", "commonly"))
    noun = comma - 1
    plain = tree.at(comma) == "," and noun >= 0 and tree.first(verb) >= comma and tree.at(verb + 1) != "for"
    if plain and tree.is_name(noun) and tree.child(verb, "nsubj", "nsubjpass", "aux", "auxpass") is None:
        tree.tag[verb] = "VBN"
        tree.attach(verb, noun, "acl")


def _restore_infinitive(tree: Tree, to: int) -> None:
    """In "shown to lower cholesterol", "lower" is no adjective."""
    verb, noun = to + 1, tree.child(to, "pobj")
    if noun is not None and noun > verb and tree.head[to] == to - 1 and not tree.kids[verb]:
        tree.tag[to], tree.tag[verb] = "TO", "VB"
        tree.attach(verb, to - 1, "xcomp")
        tree.attach(noun, verb, "dobj")
        tree.attach(to, verb, "aux")


def _restore_comparative(tree: Tree, lower: int) -> None:
    """In "leads to lower blood pressure", "lower" is no verb."""
    verb, to, noun = lower - 2, lower - 1, tree.child(lower, "dobj")
    if noun is not None and tree.lemma(verb) in _TAKING_TO and tree.kids[lower] == [to, noun]:
        tree.tag[to], tree.tag[lower] = "IN", "JJR"
        tree.attach(to, verb, "prep")
        tree.attach(noun, to, "pobj")
        tree.attach(lower, noun, "amod")


def _restore_participle(tree: Tree, verb: int) -> None:
    """In "patients given zorin had less pain", the patients are the subject."""
    if tree.lemma(verb - 1) in PEOPLE:
        tree.attach(verb - 1, tree.head[verb], "nsubj")
        tree.attach(verb, verb - 1, "acl")


def _restore_noun(tree: Tree, noun: int) -> None:
    """In "respond to massage", "to" is a preposition."""
    verb, to = tree.head[noun], noun - 1
    if verb == to - 1 and tree.lemma(verb) in _TAKING_TO and wordnet.has(tree.low[noun], "n"):
        tree.tag[to], tree.tag[noun] = "IN", "NN"
        tree.attach(to, verb, "prep")
        tree.attach(noun, to, "pobj")


def _restore_verb(tree: Tree, i: int) -> None:
    """In "lower fever and ease pain", a noun can't have an object."""
    noun = tree.head[i]
    verb = tree.head[noun]
    acts = tree.low[i] in EFFECTS and tree.child(i, "dobj") is not None
    if acts and tree.dep[noun] == "dobj" and tree.tag[verb] in ("VB", "VBP"):
        tree.tag[i] = tree.tag[verb]
        tree.attach(i, verb, "conj")
        for joiner in tree.children(noun, "cc"):
            tree.attach(joiner, verb, "cc")


def _part_eponym(tree: Tree, first: int) -> None:
    """In "acne and Cushing's syndrome", the syndrome is Cushing's alone."""
    illness = tree.head[first]
    eponym, senses = illness - 2, wordnet.synsets(tree.low[first], "n")
    common = tree.words[first].islower() or (first == 0 and bool(senses) and senses[0].category != wordnet.PERSON)
    if common and tree.dep[eponym] == "conj" and tree.words[eponym].istitle() and tree.head[illness] != illness:
        before = tree.head[eponym]
        for kid in [kid for kid in tree.kids[illness] if kid < first]:
            tree.attach(kid, first, tree.dep[kid])
        tree.tag[first] = "NNS" if tree.tag[first] == "NNS" else "NN"
        tree.attach(first, tree.head[illness], tree.dep[illness])
        tree.attach(eponym, illness, "poss")
        tree.attach(illness, before, "conj")


def _part_contrast(tree: Tree, negation: int) -> None:
    """In "causes rash, not fever", "rash" is the object and no adjective."""
    denied, stated = tree.head[negation], negation - 2
    if stated > 0 and tree.head[stated] == denied and tree.dep[stated] in ("amod", "nmod"):
        tree.tag[stated] = "NN"
        tree.attach(stated, tree.head[denied], "dobj")
        tree.attach(denied, stated, "conj")
        tree.attach(negation - 1, stated, "punct")
