"""A noun phrase as a subject, with the words that restrict it."""

from dataclasses import replace
from itertools import pairwise

from entailstore.extract.conjuncts import listed
from entailstore.extract.context import Context
from entailstore.extract.lexicon import (
    EFFECTS,
    PEOPLE,
    RESULTING,
    words,
)
from entailstore.extract.naming import Phrase, bare
from entailstore.extract.phrases import examples, phrases
from entailstore.extract.topics import ILLNESSES, is_abstract, is_ailment
from entailstore.extract.tree import Tree
from entailstore.words import wordnet

MAX_RESTRICTION = 5
"""A phrase that restricts a subject joins its name up to this many words, and is a qualifier past that."""


_REPORTS = words(
    """study trial analysis review result finding data report research evidence paper article table figure literature
    investigation chapter section image photo photograph diagram video summary"""
)


_UNNAMEABLE = words(", this these that its their his her above")


RELATIVE = words("that which who")


def noun_subjects(tree: Tree, noun: int, context: Context, verb: int) -> list[Phrase]:
    """A subject keeps what restricts it, since a fact about "drugs that block serotonin" is none about drugs."""
    if is_report(tree, noun):
        return []
    found = []
    stop = _doubtful_conjunct(tree, noun, verb)
    for phrase in context.subjects(tree, phrases(tree, noun)):
        if (
            phrase.head >= stop
            or (_is_counted(tree, phrase, noun) and not _is_share(tree, phrase, verb))
            or _lost_modifier(tree, phrase)
        ):
            continue
        if not phrase.name and tree.at(phrase.tokens[0] - 1) in ("some", "certain"):
            if examples(tree, phrase.head):
                continue
            some = tree.text((phrase.tokens[0] - 1, *phrase.tokens))
            phrase = replace(phrase, qualifiers=(some, *phrase.qualifiers), partial=True)
        elif not phrase.name and tree.at(phrase.tokens[0] - 1) in ("many", "most", "several", "other"):
            phrase = replace(phrase, partial=True)
        restricted = phrase if phrase.name else _restrict(tree, phrase, verb)
        if restricted is phrase and not phrase.name and _is_left_open(tree, phrase, verb):
            restricted = None
        if restricted is not None:
            found.append(restricted)
    return found


def _lost_modifier(tree: Tree, phrase: Phrase) -> bool:
    """In "age, dedifferentiated pathology, and ...", the parse may hang the participle elsewhere."""
    start = tree.first(phrase.head)
    if phrase.name or start < 2 or start != phrase.tokens[0]:
        return False
    return tree.tag[start - 1] in ("VBN", "VBD", "JJ") and tree.low[start - 2] in (",", "and", "or")


def _is_left_open(tree: Tree, phrase: Phrase, verb: int) -> bool:
    """Whether a restriction that the parse hung elsewhere bears on a lone noun: "organs and tissues that digest"."""
    if len(phrase.tokens) > 1 or tree.tag[phrase.head] not in ("NN", "NNS"):
        return False
    after = phrase.head + 1
    if tree.at(after) in ("and", "or") and after + 2 < verb and tree.tag[after + 1] == tree.tag[phrase.head] == "NNS":
        after += 2
    if after + 1 >= verb or tree.dep[verb] == "relcl":
        return False
    if tree.dep[after + 1] == "prep" and tree.tag[after] != "," and wordnet.has(tree.low[after], "a"):
        return tree.low[after] != "such" and not tree.low[after].endswith("ly")  # "a diet high in salt"
    return tree.low[after] in RELATIVE or (tree.tag[after] == "VBN" and tree.dep[after] == "acl")


def _doubtful_conjunct(tree: Tree, noun: int, verb: int) -> int:
    """Where the sure subjects end: in "laws in Spain and France", France may belong with Spain."""
    members = listed(tree, noun)
    for before, member in pairwise(members):
        between = range(before + 1, tree.first(member))
        if not RELATIVE.isdisjoint(tree.low[before + 1 : member]) and tree.low[before + 1] != ",":
            return tree.first(member)
        if (
            any(tree.tag[i] == "IN" and tree.low[i] not in ("as", "of") for i in between)
            and tree.child(member, "prep") is None
        ) or (
            tree.low[before + 1] == "of"
            and tree.low[before + 1 : member].count(",") == 1
            and tree.is_name(member)
            and not tree.is_name(before)
        ):
            return tree.first(member)
    return verb


def _is_counted(tree: Tree, phrase: Phrase, noun: int) -> bool:
    """As in "two of the chromosomes", "36% of patients" and "the placebo arm", which tell of no whole kind."""
    if tree.low[phrase.head] in ("arm", "arms") and not phrase.name and tree.child(phrase.head, "compound") is not None:
        return True
    if tree.tag[noun] == "CD" or tree.lemma(noun) in ("%", "percent", "quarter", "third", "half"):
        return tree.tag[phrase.head] != "NNP"
    before = range(tree.first(phrase.head), phrase.head)
    return tree.lemma(phrase.head) in PEOPLE and any(tree.tag[i] == "CD" or tree.low[i] == "too" for i in before)


def _is_share(tree: Tree, phrase: Phrase, verb: int) -> bool:
    """What causes "15 percent of cancers" causes cancer."""
    caused = tree.low[verb : verb + 2] in (["caused", "by"], ["result", "from"])
    return caused and is_ailment(tree.lemma(phrase.head))


def is_report(tree: Tree, noun: int) -> bool:
    return tree.lemma(noun) in _REPORTS and tree.tag[noun] != "NNP" and not (noun and tree.words[noun].istitle())


def _restrict(tree: Tree, phrase: Phrase, verb: int) -> Phrase | None:
    end = phrase.tokens[-1]
    for kid in sorted(kid for owner in {phrase.head, end} for kid in tree.kids[owner] if kid > end):
        if tree.dep[kid] not in ("prep", "relcl", "acl", "amod") or tree.first(kid) != end + 1 or kid == verb:
            continue
        if tree.dep[kid] == "acl" and not tree.kids[kid]:
            if tree.lemma(phrase.head) in PEOPLE:
                return None
            continue  # "the methods used"
        if tree.low[kid] in ("as", "including", "like", "compared", "versus") or tree.at(end + 1) in (
            ",",
            "(",
            "alone",
        ):
            continue
        if tree.low[kid] in ("called", "known") and tree.dep[kid] == "acl" and (name := _called(tree, kid)):
            return name
        rest = [i for i in range(end + 1, tree.last(kid) + 1) if tree.low[i] not in ("a", "an", "the")]
        while rest and tree.dep[rest[-1]] == "punct":
            rest.pop()
        qualified = replace(phrase, qualifiers=(*phrase.qualifiers, tree.subtree_text(kid)), partial=True)
        noun = tree.child(kid, "pobj")
        if noun is not None and (
            tree.low[kid] == "at" or (tree.low[kid] in ("in", "among") and tree.lemma(noun) in PEOPLE)
        ):
            return replace(qualified, partial=phrase.partial)
        if tree.dep[kid] == "acl" and rest and tree.at(rest[-1] + 1) == "or":
            return None  # "drugs used alone or in combination"
        if len(rest) > MAX_RESTRICTION or any(tree.low[i] in _UNNAMEABLE or tree.tag[i] == "PRP" for i in rest[1:]):
            vague = len(phrase.tokens) == 1 and is_abstract(tree.lemma(phrase.head)) and not tree.is_name(phrase.head)
            stands = _is_particular(tree, phrase.head, verb) or _is_harmful(tree, phrase, verb)
            return qualified if stands and not vague else None
        return replace(phrase, tokens=(*phrase.tokens, *rest))
    return phrase


def _called(tree: Tree, verb: int) -> Phrase | None:
    """The name in "drugs called statins" and "drugs known as statins"."""
    noun = tree.child(verb + 1, "pobj") if tree.at(verb + 1) == "as" else tree.child(verb, "oprd")
    return bare(tree, noun) if noun is not None and tree.is_noun(noun) else None


def _is_harmful(tree: Tree, phrase: Phrase, verb: int) -> bool:
    """What "hypoxia that involves the brain" causes, hypoxia can cause."""
    if tree.lemma(verb) not in RESULTING and tree.lemma(tree.child(verb, "dobj") or verb) != "risk":
        return False
    lemma = tree.lemma(phrase.head)
    if tree.child(verb, "auxpass") is not None or tree.at(verb + 1) == "from" or lemma in ILLNESSES:
        return False
    return is_ailment(lemma) or (phrase.tokens[0] < phrase.head and lemma in ("mutation", "exposure", "damage"))


def _is_particular(tree: Tree, noun: int, verb: int) -> bool:
    """Whether a noun stands for certain individuals, of which a fact is no claim about the whole kind."""
    if tree.tag[noun] in ("NNP", "NNPS"):
        return True
    past = tree.tag[verb] == "VBD" or tree.child_word(verb, "aux", "auxpass") in ("was", "were", "had", "has")
    return (past or tree.child_word(noun, "det") == "the") and tree.lemma(verb) not in EFFECTS
