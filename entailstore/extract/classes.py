"""Class membership, from copulas, appositions and examples; and the relations that nouns state after "be"."""

from collections.abc import Iterator
from dataclasses import replace

from entailstore.extract.clause import Clause
from entailstore.extract.conjuncts import continues_list, is_closed, listed, proper_name
from entailstore.extract.context import Context
from entailstore.extract.facts import Fact, link
from entailstore.extract.lexicon import HEDGING_ADJECTIVES, KINDS, LIGHT_NOUNS, PEOPLE, TIMES, words
from entailstore.extract.naming import Phrase, bare
from entailstore.extract.phrases import examples, named
from entailstore.extract.stance import AFFIRMED, HEDGED, NEGATED, clause_of, combine, noun_stance
from entailstore.extract.topics import is_remedy
from entailstore.extract.tree import PLURAL, Tree
from entailstore.model import IS_A, Stance

_RELATIONS = {
    "of": words(
        """symptom sign cause effect complication source part component feature result consequence marker predictor
        indicator member leader founder product inhibitor precursor manifestation measure author determinant mediator
        regulator characteristic hallmark element constituent derivative metabolite son daughter center centre site
        basis foundation symbol owner analog analogue agonist antagonist mainstay cornerstone driver factor"""
    ),
    "for": words("factor treatment therapy remedy cure option test marker drug medication name term target substitute"),
    "to": words("alternative threat barrier contributor response precursor key obstacle home"),
    "in": words("factor ingredient"),
}
_KEPT_MODIFIERS = words("risk side adverse protective prognostic vice")
_NO_CLASS = (LIGHT_NOUNS - {"symptom"} | TIMES) | words(
    """thing way one matter question reason result part example idea fact lot bit case issue problem step point finding
    limitation strength aim goal purpose objective outcome endpoint difference change increase decrease concern
    challenge option choice possibility exception priority success failure reality necessity must following other factor
    effect cause feature consideration area aspect term name word variable measure characteristic information data topic
    detail item source combination approach condition product criterion"""
)
_TRANSPARENT = KINDS | words("number range risk")
_UNREAL = words("former false fake so-called would-be poor bad unlikely future ex nearby single more")


def class_facts(clause: Clause, noun: int) -> Iterator[Fact]:
    """What "S is a NOUN" states."""
    tree = clause.tree
    for member in listed(tree, noun):
        before = tree.low[max(clause.verb + 1, tree.first(member) - 2) : member]
        if member != noun and not {"not", "but", "than", "nor"}.isdisjoint(before):
            break
        stance: Stance | None = clause.stance
        if "no" in before or ("not" in before and "only" not in before and stance is AFFIRMED):
            stance = combine(stance, NEGATED)
        if not HEDGING_ADJECTIVES.isdisjoint(before):
            stance = combine(stance, HEDGED)
        if stance is not None and _UNREAL.isdisjoint(before):
            yield from _complement(replace(clause, stance=stance), member)
        if tree.last(member) > member and tree.dep[member + 1] == "prep":
            break  # what follows may be coordinated with the preposition's object


def _complement(clause: Clause, noun: int) -> Iterator[Fact]:
    tree = clause.tree
    lemma, prep = tree.lemma(noun), noun + 1
    word = tree.at(prep)
    target = tree.child(prep, "pobj") if word else None
    if target is not None and word == "of" and lemma == "one":
        if tree.tag[target] in PLURAL:
            yield from _complement(clause, target)
    elif target is not None and word == "of" and lemma in KINDS:
        subject = tree.child(clause.verb, "nsubj")
        whole = lemma in ("group", "family") and subject is not None and tree.tag[subject] not in PLURAL
        if "same" not in tree.low[clause.verb : noun] and not (whole and tree.lemma(target) in LIGHT_NOUNS):
            yield from _membership(clause, target)
    elif not tree.is_noun(noun):
        return
    elif target is not None and (lemma in _RELATIONS.get(word, ()) or _is_office(tree, noun, target)):
        modifier = f"{tree.low[noun - 1]} " if tree.at(noun - 1) in _KEPT_MODIFIERS else ""
        if lemma not in _RELATIONS.get(word, ()) and (office := bare(tree, noun)) is not None:
            modifier = f"{tree.text(i for i in office.tokens if i < noun).lower()} ".lstrip()
        yield from clause.link(f"be a {modifier}{lemma} {word}", target, prep)
        if word not in ("of", "at", "for") and lemma not in _RELATIONS.get(word, ()) and _is_indefinite(tree, noun):
            yield from _membership(clause, noun) if clause.stance is not NEGATED else ()
    elif _is_indefinite(tree, noun) and (
        clause.stance is not NEGATED or tree.at(noun + 1) in ("", ".", ",", ";", "but", "and")
    ):
        yield from _membership(clause, noun)
    elif target is not None and word == "of" and tree.dep[noun] != "conj" and _is_relation(clause, noun):
        kind = f"{tree.low[noun - 1]} " if tree.dep[noun - 1] == "compound" and not tree.joined(noun - 1) else ""
        yield from clause.link(f"be a {kind}{lemma} of", target, prep)
    elif word in ("", ".", ",", "and"):
        yield from _possessed(clause, noun)


def _possessed(clause: Clause, noun: int) -> Iterator[Fact]:
    """ "Is Kesey's son" is "is a son of Kesey"."""
    tree = clause.tree
    owner = tree.child(noun, "poss")
    if owner is not None and tree.tag[owner] == "NNP" and tree.is_noun(noun) and _is_relation(clause, noun):
        role = tree.text(range(tree.last(owner) + 1, noun + 1)).lower()
        if role and (name := bare(tree, owner)) is not None:
            yield from link(tree, clause.subjects, f"be a {role} of", [name], clause.stance, (noun,))


def _is_relation(clause: Clause, noun: int) -> bool:
    """Whether a definite noun says what a named subject is to another: "the father of", "Italy's largest bank"."""
    tree = clause.tree
    named = all(
        subject.name or tree.tag[subject.head] == "NNP" or _is_term(tree, subject) for subject in clause.subjects
    )
    plain = tree.words[noun].isalpha() and tree.lemma(noun) not in _NO_CLASS and not tree.joined(noun)
    ranked = not {"most", "least", "only", "same"}.isdisjoint(tree.low[tree.first(noun) : noun])
    return named and plain and not ranked and noun - tree.first(noun) <= 5


def _is_term(tree: Tree, subject: Phrase) -> bool:
    """A singular with no article, as definitions open with: "Digestion is the breakdown of food"."""
    return tree.tag[subject.head] == "NN" and tree.first(subject.head) == subject.tokens[0] == 0


def _is_office(tree: Tree, noun: int, target: int) -> bool:
    """As in "the capital of France" and "an analyst at Reuters"."""
    named_target = tree.tag[target] == "NNP" and tree.words[target].istitle() and tree.lemma(target) not in TIMES
    plain = tree.words[noun].isalpha() and tree.lemma(noun) not in _NO_CLASS and not tree.joined(noun)
    ranked = "most" in tree.low[tree.first(noun) : noun]
    return (
        named_target
        and plain
        and not ranked
        and tree.low[noun + 1] in ("of", "at", "for", "in", "by", "to", "from", "with", "on")
    )


def _membership(clause: Clause, noun: int) -> Iterator[Fact]:
    tree = clause.tree
    if tree.at(noun - 1) in ("better", "worse"):
        return
    lone = tree.first(noun) >= noun - 1 and tree.child(noun, "amod", "compound") is None
    if lone and tree.at(noun + 1) in ("against", "to") and not is_remedy(tree.lemma(noun)):
        return  # "are allies against terror"
    if tree.lemma(noun) not in _NO_CLASS or tree.lemma(noun) == "condition":
        classes = clause.context.objects(tree, [replace(phrase, negated=False) for phrase in named(tree, noun)])
        members = [phrase for phrase in clause.subjects if phrase.name or _can_be_member(tree, phrase)]
        if len(classes) == 1:
            yield from link(tree, members, IS_A, classes, clause.stance, (clause.verb,), clause.qualifiers)


def _can_be_member(tree: Tree, phrase: Phrase) -> bool:
    """Not "the drugs most often abused" or "the greatest evil", which the other side of "be" identifies."""
    noun = phrase.head
    if phrase.partial or tree.lemma(noun) in _NO_CLASS or tree.at(noun - 1) == "adverse":
        return False
    if tree.tag[noun] == "NNP" or tree.low[tree.first(noun)] not in ("the", "some", "one", "another", "many", "other"):
        return True
    span = range(tree.first(noun), tree.last(noun) + 1)
    described = any(
        tree.tag[i] in ("JJS", "RBS", "VBN", "WDT") or tree.low[i] in ("main", "only", "first") for i in span
    )
    return tree.low[span[0]] == "the" and not described


def _is_indefinite(tree: Tree, noun: int) -> bool:
    """Whether a noun names a class, as "a drug", "drugs" and "the most common cancer" do and "the capital" does not."""
    determiner = tree.child_word(noun, "det")
    if determiner in ("a", "an", "another"):
        return True
    if tree.child(noun, "poss", "nummod") is not None:
        return False
    opening = tree.low[tree.first(noun) : noun][:3]
    return (tree.tag[noun] in PLURAL and not determiner) or opening == ["the", "most", "common"]


def noun_facts(tree: Tree, context: Context) -> Iterator[Fact]:
    """Class membership that is stated in passing: "drugs such as nabilone" and "nabilone, a drug,"."""
    for i, dep in enumerate(tree.dep):
        if dep == "appos":
            yield from _apposition(tree, context, i)
        elif dep == "prep" and tree.low[i] in ("as", "including") and tree.tag[noun := tree.head[i]] in PLURAL:
            yield from _examples(tree, context, noun, i)


def _apposition(tree: Tree, context: Context, noun: int) -> Iterator[Fact]:
    head, start = tree.head[noun], tree.first(noun)
    if start == head + 1 and proper_name(tree, head) == noun and tree.child(head, "poss") is not None:
        if (name := bare(tree, noun)) is not None:  # "Kesey's son Zane"
            yield from _possessed(Clause(tree, context, head, "be", [name], AFFIRMED, ()), head)
        return
    if tree.at(start - 1) != "," or start - 2 != head or not tree.is_noun(head) or continues_list(tree, noun):
        return
    if tree.low[start] == "the" and "and" in (tree.at(tree.last(noun) + 1), tree.at(tree.last(noun) + 2)):
        return  # a list
    starts = [tree.first(kid) for kid in tree.children(noun, "conj", "appos")]
    if any(tree.low[i] in ("a", "an") and tree.low[i - 1] == "," for i in starts):
        return  # "a letter from the council, a survey, a map"
    if tree.dep[head] == "pobj" and noun < tree.root and "," not in tree.low[noun : tree.root]:
        return  # "In Ethiopia, a farmer found ..."
    is_name = tree.tag[head] == "NNP"
    if tree.low[start] not in ("a", "an", "one") and not (is_name and tree.tag[noun] == "NN"):
        return
    if tree.child(head, "conj") is not None or (tree.child(noun, "conj", "appos") is not None and not is_name):
        return
    if tree.child_word(head, "det") in ("a", "an") or tree.dep[head] in ("conj", "appos") or tree.lemma(head) in PEOPLE:
        return
    if tree.dep[head] == "pobj" and not is_name and tree.is_noun(tree.head[tree.head[head]]):
        return
    if (member := bare(tree, head)) is not None and noun_stance(tree, head, denied=True):
        subjects = context.subjects(tree, [member])
        yield from class_facts(Clause(tree, context, start - 1, "be", subjects, AFFIRMED, ()), noun)


def _examples(tree: Tree, context: Context, noun: int, prep: int) -> Iterator[Fact]:
    cue = prep - (tree.low[prep] == "as" and tree.at(prep - 1) == "such")
    if (
        cue - 1 - (tree.at(cue - 1) in (",", "(")) != noun
        or tree.lemma(noun) in _NO_CLASS
        or tree.lemma(noun) in PEOPLE
    ):
        return
    outer = tree.head[tree.head[noun]]
    if tree.dep[noun] == "pobj" and tree.is_noun(outer) and tree.lemma(outer) not in _TRANSPARENT:
        return  # the examples may be of the outer noun
    if (
        (group := bare(tree, noun)) is not None
        and tree.dep[noun] != "conj"
        and _UNREAL.isdisjoint(tree.low[tree.first(noun) : noun])
        and not (len(group.tokens) == 1 and tree.lemma(noun) in ("activity", "situation", "event", "place"))
        and tree.dep[clause_of(tree, noun)] not in ("acl", "relcl")
    ):
        for head in examples(tree, noun):
            if tree.head[head] == prep:
                items = [member for member in listed(tree, head) if not is_closed(tree, head, member)]
                members: list[Phrase] = [phrase for member in items for phrase in named(tree, member)]
                yield from link(tree, context.objects(tree, members), IS_A, [group], AFFIRMED, (cue, prep))
