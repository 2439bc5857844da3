"""Corrections to a parse that hung a verb, a subject or the rest of a list in the wrong place."""

from entailstore.extract.lexicon import TIMES, words
from entailstore.extract.tree import Tree
from entailstore.words import wordnet

_PLACES = frozenset({"dobj", "pobj", "nsubj", "nsubjpass", "attr", "conj"})
_NUMBERS = words("1 2 3 i ii iii")
_TAKING_NOUNS = words("cause treat relieve produce invade conquer attack")


def rejoin(tree: Tree) -> None:
    """Change the tree in place."""
    for i, dep in enumerate(tree.dep):
        if dep in _PLACES and tree.low[i] == "type" and tree.at(i + 1) in _NUMBERS:
            _join_type(tree, i)
        elif dep == "conj" and tree.tag[tree.head[i]] == "VB":
            _raise_verb(tree, i)
        elif dep == "dobj" and tree.at(tree.head[i] + 1) in ("in", "to"):
            _continue_results(tree, i)
        elif dep == "xcomp" and tree.tag[i] == "VBG" and tree.head[i] == i - 1:
            _restore_adjective(tree, i)
        elif dep == "xcomp" and tree.low[i] == "moderate" and tree.at(i - 2) == "mild":
            _restore_range(tree, i)
        elif dep == "acl" and tree.tag[i] == "VBD" and tree.child(i, "nsubj", "dobj", "mark", "conj") is None:
            tree.tag[i] = "VBN" if tree.low[i].endswith("ed") else "VBD"
    _restore_subject(tree)


def _is_under(tree: Tree, i: int, top: int) -> bool:
    while i != top and tree.head[i] != i:
        i = tree.head[i]
    return i == top


def _join_type(tree: Tree, i: int) -> None:
    """ "Type 2 diabetes" is one name."""
    noun = i + 2
    if noun >= tree.size or not tree.is_noun(noun) or tree.dep[noun] not in ("npadvmod", "appos", "dobj", "dep"):
        return
    if not (_is_under(tree, i, noun) or _is_under(tree, i, i + 1)):
        tree.attach(noun, tree.head[i], tree.dep[i])
        for kid in list(tree.kids[i]):
            tree.attach(kid, noun, tree.dep[kid])
        tree.attach(i, noun, "nmod")
        tree.attach(i + 1, i, "nummod")


def _raise_verb(tree: Tree, verb: int) -> None:
    """In "acts to hold clots together and prevents bleeding", a finite verb can't be joined to an infinitive."""
    infinitive, root = tree.head[verb], tree.root
    modal = any(tree.tag[kid] == "MD" for kid in tree.children(verb, "aux"))
    if not (modal or tree.tag[verb] == "VBZ") or tree.child_word(infinitive, "aux") != "to":
        return
    plain = tree.head[infinitive] == root < infinitive and tree.child(verb, "nsubj", "nsubjpass") is None
    if plain and tree.at(tree.first(verb) - 1) == "and" and {"that", "which", ","}.isdisjoint(tree.low[root:verb]):
        tree.attach(verb, root, "conj")


def _continue_results(tree: Tree, noun: int) -> None:
    """In "results in fever, rash and pain", the verb has no object."""
    verb = tree.head[noun]
    first = tree.child(verb + 1, "pobj")
    if first is None or noun < first or tree.lemma(verb) not in ("result", "lead") or tree.head[verb + 1] != verb:
        return
    start = tree.first(noun)
    if tree.at(start - 1) == "," and tree.child(noun, "conj") is not None and tree.is_noun(start - 2):
        tree.attach(noun, tree.conjuncts(first)[-1], "conj")


def _restore_adjective(tree: Tree, i: int) -> None:
    """The "neighboring" of "invaded neighboring Iran"."""
    noun = tree.child(i, "dobj")
    if noun == i + 1 and tree.lemma(i - 1) in _TAKING_NOUNS and wordnet.has(tree.low[i], "a"):
        tree.attach(i + 1, i - 1, "dobj")
        for kid in list(tree.kids[i]):
            tree.attach(kid, i - 1, tree.dep[kid])
        tree.attach(i, i + 1, "amod")
        tree.tag[i] = "JJ"


def _restore_range(tree: Tree, i: int) -> None:
    """ "Mild to moderate pain" has no verb in it."""
    noun, mild = tree.child(i, "dobj"), i - 2
    if noun is not None and tree.head[mild] == tree.head[i] == mild - 1 and tree.head[i - 1] == i:
        tree.attach(noun, tree.head[i], "dobj")
        tree.attach(i, noun, "amod")
        tree.attach(mild, noun, "amod")
        tree.tag[i] = "JJ"


def _restore_subject(tree: Tree) -> None:
    """In "Mannitol, like other diuretics, can cause ...", the first word is the subject that the verb lacks."""
    root = tree.root
    if root < 3 or tree.low[1] != "," or tree.head[0] != root or tree.dep[0] not in ("npadvmod", "dep", "advmod"):
        return
    finite = tree.tag[root] == "VBZ" or tree.child(root, "aux", "auxpass") is not None
    lacking = tree.child(root, "nsubj", "nsubjpass", "csubj", "expl") is None
    if finite and lacking and tree.is_noun(0) and tree.low[0] not in TIMES and tree.low[2] in ("like", "unlike"):
        tree.dep[0] = "nsubj"
