"""Class membership, from copulas, appositions and examples; and the relations that nouns state after "be"."""

from collections.abc import Iterator
from dataclasses import replace

from entailstore.extract.context import Context
from entailstore.extract.facts import Fact, link
from entailstore.extract.lexicon import HEDGING_ADJECTIVES, KINDS, LIGHT_NOUNS, PEOPLE, TIMES, words
from entailstore.extract.phrases import Phrase, bare, continues_list, examples, listed, named, phrases
from entailstore.extract.stance import AFFIRMED, HEDGED, NEGATED, combine, noun_stance
from entailstore.extract.tree import PLURAL, Tree
from entailstore.model import IS_A, Stance

_RELATIONS = {
    "of": words(
        """symptom sign cause effect complication source part component feature result consequence marker predictor
        indicator member capital leader founder president product inhibitor precursor manifestation measure author
        determinant mediator regulator characteristic hallmark element constituent derivative metabolite son daughter
        king ruler center centre site basis foundation symbol head owner father mother wife analog analogue agonist
        antagonist mainstay cornerstone"""
    ),
    "for": words("factor treatment therapy remedy cure option test marker drug medication name term target substitute"),
    "to": words("alternative threat barrier contributor response precursor key obstacle home"),
    "in": words("factor ingredient"),
}
_KEPT_MODIFIERS = words("risk side adverse protective prognostic")
_NO_CLASS = (
    LIGHT_NOUNS
    | TIMES
    | words(
        """thing way one matter question reason result part example idea fact lot bit case issue problem step point
        finding limitation strength aim goal purpose objective outcome endpoint difference change increase decrease
        concern challenge option choice possibility exception priority success failure reality necessity must
        following other factor effect cause feature consideration area aspect term name word variable measure
        characteristic information data topic detail item source"""
    )
)
_UNREAL = words("former false fake so-called would-be poor bad unlikely future ex")


def class_facts(
    tree: Tree,
    context: Context,
    subjects: list[Phrase],
    noun: int,
    stance: Stance,
    verb: int,
    qualifiers: tuple[str, ...],
) -> Iterator[Fact]:
    """What "S is a NOUN" states."""
    for member in listed(tree, noun):
        before = tree.low[max(verb + 1, tree.first(member) - 2) : member]
        if member != noun and (
            not {"not", "but", "than", "nor"}.isdisjoint(before) or tree.child(member, "det") is None
        ):
            continue
        own: Stance | None = stance
        if "no" in before or ("not" in before and "only" not in before and stance is AFFIRMED):
            own = combine(own, NEGATED)
        if not HEDGING_ADJECTIVES.isdisjoint(before):
            own = combine(own, HEDGED)
        if own is not None and _UNREAL.isdisjoint(before):
            yield from _complement(tree, context, subjects, member, own, (verb,), qualifiers)


def _complement(
    tree: Tree,
    context: Context,
    subjects: list[Phrase],
    noun: int,
    stance: Stance,
    cue: tuple[int, ...],
    qualifiers: tuple[str, ...],
) -> Iterator[Fact]:
    lemma, prep = tree.lemma(noun), noun + 1
    word = tree.at(prep)
    target = tree.child(prep, "pobj") if word else None
    if target is not None and lemma == "one" and word == "of":
        if tree.tag[target] in PLURAL:
            yield from _complement(tree, context, subjects, target, stance, cue, qualifiers)
    elif target is not None and (lemma in _RELATIONS.get(word, ()) or (lemma, word) == ("factor", "of")):
        modifier = f"{tree.low[noun - 1]} " if tree.at(noun - 1) in _KEPT_MODIFIERS else ""
        predicate = f"be {'an' if (modifier + lemma)[0] in 'aeiou' else 'a'} {modifier}{lemma} {word}"
        objects = context.objects(tree, phrases(tree, target))
        yield from link(tree, subjects, predicate, objects, stance, (*cue, prep), qualifiers)
    elif target is not None and word == "of" and lemma in KINDS:
        classes = [phrase for phrase in named(tree, target) if tree.lemma(target) not in _NO_CLASS]
        yield from link(tree, _members(tree, subjects), IS_A, context.objects(tree, classes), stance, cue)
    elif tree.is_noun(noun) and lemma not in _NO_CLASS and _is_indefinite(tree, noun):
        if stance is not NEGATED or tree.last(noun) == noun:
            classes = [replace(phrase, negated=False) for phrase in named(tree, noun)]
            yield from link(
                tree, _members(tree, subjects), IS_A, context.objects(tree, classes[:1]), stance, cue, qualifiers
            )


def _members(tree: Tree, subjects: list[Phrase]) -> list[Phrase]:
    return [phrase for phrase in subjects if phrase.name or tree.lemma(phrase.head) not in _NO_CLASS]


def _is_indefinite(tree: Tree, noun: int) -> bool:
    """Whether a noun names a class, as "a drug", "drugs" and "the commonest cancer" do and "the capital" does not."""
    determiner = tree.child_word(noun, "det")
    if determiner in ("a", "an", "another"):
        return True
    if tree.child(noun, "poss", "nummod") is not None:
        return False
    return (tree.tag[noun] in PLURAL and not determiner) or tree.low[tree.first(noun) : noun][:3] == [
        "the",
        "most",
        "common",
    ]


def noun_facts(tree: Tree, context: Context) -> Iterator[Fact]:
    """Class membership that is stated in passing: "drugs such as nabilone" and "nabilone, a drug,"."""
    for i, dep in enumerate(tree.dep):
        if dep == "appos":
            yield from _apposition(tree, context, i)
        elif dep == "prep" and tree.low[i] in ("as", "including") and tree.tag[noun := tree.head[i]] in PLURAL:
            yield from _examples(tree, context, noun, i)


def _apposition(tree: Tree, context: Context, noun: int) -> Iterator[Fact]:
    head, start = tree.head[noun], tree.first(noun)
    if tree.at(start - 1) != "," or start - 2 != head or tree.low[start] not in ("a", "an") or not tree.is_noun(head):
        return
    if continues_list(tree, noun) or tree.child(noun, "conj") is not None or tree.child(head, "conj") is not None:
        return
    if tree.child_word(head, "det") in ("a", "an") or tree.dep[head] in ("conj", "appos") or tree.lemma(head) in PEOPLE:
        return
    if tree.dep[head] == "pobj" and tree.tag[head] != "NNP" and tree.is_noun(tree.head[tree.head[head]]):
        return
    if (member := bare(tree, head)) is not None and noun_stance(tree, head, denied=True):
        yield from class_facts(tree, context, context.subjects(tree, [member]), noun, AFFIRMED, start - 1, ())


def _examples(tree: Tree, context: Context, noun: int, prep: int) -> Iterator[Fact]:
    cue = prep - (tree.low[prep] == "as")
    if cue - 1 - (tree.at(cue - 1) == ",") != noun or tree.lemma(noun) in _NO_CLASS or tree.lemma(noun) in PEOPLE:
        return
    if (
        tree.dep[noun] == "pobj"
        and tree.is_noun(outer := tree.head[tree.head[noun]])
        and tree.lemma(outer) not in KINDS
    ):
        return  # the examples may be of the outer noun
    if (group := bare(tree, noun)) is not None and tree.dep[noun] != "conj":
        for head in examples(tree, noun):
            if tree.head[head] == prep:
                members = [phrase for member in listed(tree, head) for phrase in named(tree, member)]
                yield from link(tree, context.objects(tree, members), IS_A, [group], AFFIRMED, (cue, prep))
