"""Who or what a verb speaks of, where the sentence names it elsewhere or by a pronoun."""

from dataclasses import replace

from entailstore.extract.context import Context
from entailstore.extract.lexicon import CAUSING, CHANGING, PEOPLE, words
from entailstore.extract.phrases import Phrase, bare, phrases
from entailstore.extract.tree import PLURAL, Tree

SUBJECTS = ("nsubj", "nsubjpass", "csubj")
_RELATIVE = words("that which who")
_CONSEQUENCES = CHANGING | words("cause lead result make allow create leave mean suggest indicate help contribute give")
_MAX_CLAUSE = 5


def subjects_of(tree: Tree, verb: int, context: Context, depth: int = 0) -> list[Phrase]:
    dep, head = tree.dep[verb], tree.head[verb]
    own = [kid for kid in tree.children(verb, *SUBJECTS) if kid < verb]
    if depth > 8 or tree.child(verb, "expl") is not None:
        return []
    if own:
        subject = own[-1]
        if tree.low[subject] in _RELATIVE:
            return _antecedent(tree, verb, subject, context, depth) if dep == "relcl" else []
        if dep == "relcl" and tree.low[tree.first(verb)] not in ("where", "when"):
            return []  # one of its other arguments is missing
        if tree.tag[subject] == "PRP":
            return context.pronoun(tree, subject, verb)
        return noun_subjects(tree, subject, context)
    if dep == "conj":
        return subjects_of(tree, head, context, depth + 1) if tree.is_verb(head) and _agrees(tree, head, verb) else []
    if dep == "xcomp" or (dep == "ccomp" and tree.lemma(head) == "help"):
        if tree.dep[head] == "acomp":
            head = tree.head[head]
        if tree.child(head, "dobj") is not None or (
            tree.tag[verb] == "VBG" and tree.lemma(head) not in ("continue", "begin")
        ):
            return []
        return subjects_of(tree, head, context, depth + 1)
    if dep == "acl" and tree.tag[verb] == "VBN" and verb == head + 1 and tree.child(verb, "aux") is None:
        return _participle_subject(tree, verb, context, depth)
    if dep == "pcomp" and tree.low[head] == "by" and tree.is_verb(main := tree.head[head]):
        return (
            subjects_of(tree, main, context, depth + 1)
            if tree.child(main, "auxpass") is None and tree.tag[main] != "VBN"
            else []
        )
    return []


def _agrees(tree: Tree, first: int, second: int) -> bool:
    """Whether two coordinated verbs can share a subject."""
    if tree.child(second, "aux", "auxpass") is not None:
        return tree.child_word(second, "aux") != "to" or tree.child_word(first, "aux") == "to"
    a, b = tree.tag[first], tree.tag[second]
    if b == "VBZ":
        return a == b or tree.child_word(first, "aux", "auxpass") in ("is", "has", "does", "can", "may")
    return a == b or {a, b} in ({"VB", "VBP"}, {"VBD", "VBN"}) or (b == "VBN" and tree.lemma(first) == "be")


def noun_subjects(tree: Tree, noun: int, context: Context) -> list[Phrase]:
    """A subject keeps what restricts it, since a fact about "drugs that block serotonin" is none about drugs."""
    found = []
    for phrase in context.subjects(tree, phrases(tree, noun)):
        if phrase.name:
            found.append(phrase)
        elif (restricted := _restrict(tree, phrase)) is not None:
            found.append(restricted)
    return found


def _restrict(tree: Tree, phrase: Phrase) -> Phrase | None:
    end = phrase.tokens[-1]
    owners = {phrase.head, end}
    for kid in sorted(kid for owner in owners for kid in tree.kids[owner] if kid > end):
        if tree.dep[kid] not in ("prep", "relcl", "acl") or tree.first(kid) != end + 1:
            continue
        if tree.low[kid] in ("as", "including", "like", "compared", "versus") or tree.at(end + 1) == ",":
            continue
        rest = [i for i in range(end + 1, tree.last(kid) + 1) if tree.low[i] not in ("a", "an", "the")]
        while rest and tree.dep[rest[-1]] == "punct":
            rest.pop()
        noun = tree.child(kid, "pobj")
        if (
            noun is not None
            and tree.low[kid] in ("in", "among", "at")
            and (tree.lemma(noun) in PEOPLE or tree.low[kid] == "at")
        ):
            return replace(phrase, qualifiers=(*phrase.qualifiers, tree.subtree_text(kid)))
        if len(rest) > _MAX_CLAUSE or any(
            tree.low[i] in (",", "this", "these", "that", "its", "their") for i in rest[1:]
        ):
            return None
        return replace(phrase, tokens=(*phrase.tokens, *rest))
    return phrase


def _antecedent(tree: Tree, verb: int, pronoun: int, context: Context, depth: int) -> list[Phrase]:
    noun = tree.head[verb]
    comma = tree.at(pronoun - 1) == ","
    if pronoun != tree.first(verb) and tree.low[tree.first(verb)] != ",":
        return []
    auxiliary = tree.child(verb, "aux", "auxpass")
    finite = tree.tag[verb if auxiliary is None else auxiliary]
    if (finite == "VBZ" and tree.tag[noun] in PLURAL) or (finite == "VBP" and tree.tag[noun] not in PLURAL):
        return []
    if not comma and (defined := _defined(tree, noun, context, depth)) is not None:
        return defined
    if noun != pronoun - 1 - comma:
        return []
    if comma and tree.low[pronoun] == "which" and tree.dep[noun] not in SUBJECTS:
        consequence = (
            tree.lemma(verb) in _CONSEQUENCES
            or tree.lemma(verb) in CAUSING
            or tree.lemma(verb) == "be"
            and tree.child(verb, "attr") is None
        )
        if finite != "VBP" and (consequence or tree.dep[noun] == "pobj" and tree.is_noun(tree.head[tree.head[noun]])):
            return []  # "which" may stand for the whole clause, or for an earlier noun
    if not comma and (tree.lemma(noun) in PEOPLE or tree.low[pronoun] == "who"):
        return []  # "people who smoke" does not say that people do
    return _alone(tree, noun, context)


def _defined(tree: Tree, noun: int, context: Context, depth: int) -> list[Phrase] | None:
    """In "aspirin is a drug that thins blood", it is aspirin that does."""
    if tree.dep[noun] == "pobj" and tree.lemma(outer := tree.head[tree.head[noun]]) in ("type", "kind", "form"):
        noun = outer
    if tree.dep[noun] == "attr" and tree.lemma(tree.head[noun]) == "be" and tree.child(tree.head[noun], "expl") is None:
        return subjects_of(tree, tree.head[noun], context, depth + 1)
    if tree.dep[noun] == "appos" and tree.child_word(noun, "det") in ("a", "an"):
        return _alone(tree, tree.head[noun], context)
    return None


def _participle_subject(tree: Tree, verb: int, context: Context, depth: int) -> list[Phrase]:
    noun = tree.head[verb]
    if (defined := _defined(tree, noun, context, depth)) is not None:
        return defined
    if tree.lemma(verb) in (
        "cause",
        "produce",
        "secrete",
        "transmit",
        "induce",
        "release",
        "use",
        "trigger",
        "lead",
        "write",
    ):
        return _alone(tree, noun, context)
    return []


def _alone(tree: Tree, noun: int, context: Context) -> list[Phrase]:
    phrase = bare(tree, noun) if tree.is_noun(noun) else None
    return [] if phrase is None else context.subjects(tree, [phrase])
