"""What a clause adds to its verb and first object: a date, a place, a further participant or a purpose.

The first object joins the predicate, so that each fact stands alone: (Ford, found company in, 1903).
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from entailstore.extract.clause import Clause
from entailstore.extract.facts import Fact, is_restricted, link
from entailstore.extract.lexicon import COMPELLING, EFFECTS, PEOPLE, TIMES, words
from entailstore.extract.naming import is_clean
from entailstore.extract.quantities import dates_after
from entailstore.extract.stance import AFFIRMED, HEDGED, stance_of
from entailstore.extract.topics import is_abstract
from entailstore.extract.tree import Tree
from entailstore.words.predicates import canonical_predicate

MAX_CORE_WORDS = 5
"""A longer first object makes a predicate that nobody would ask for."""

_DATING = words("in on by since until before after during from between around")
_JOINING = words(
    "to into onto from against with on as for in at by over through across among under near toward about within"
)
_PLACING = words("in at near across throughout within")
_OF_EVENTS = words("during after before")
_BREAKS = words(", ; : and or but not nor than rather -- —")
_COMPLEMENTS = ("ccomp", "oprd", "acomp", "attr", "dative")
_URGING = words(
    """allow permit enable ask urge order encourage require invite inspire authorize instruct prompt lead advise"""
)
_CASTING = words("see view regard consider describe portray treat accept")
_SILENT = words("be have do include compare say aim hope claim pretend happen come get go use prove show find")


class _Core(NamedTuple):
    """A verb with what it can't do without, and the position after that."""

    wording: str
    end: int
    transitive: bool = False


def circumstance_facts(clause: Clause, stem: str, *, passive: bool) -> Iterator[Fact]:
    """`stem` is the verb as a predicate opens with it: "found", "be born"."""
    tree, verb = clause.tree, clause.verb
    narrates = _is_past(tree, verb)
    if clause.stance not in (AFFIRMED, HEDGED) or clause.lemma in ("include", "compare", "refer"):
        return
    if clause.lemma in _URGING and not passive:
        yield from _urged(clause, stem)
    if _has_complement(tree, verb) or (clause.lemma in EFFECTS and not narrates):
        return
    if (core := _core(clause, stem, passive)) is None:
        return
    if _names(clause) or clause.lemma in _URGING or (narrates and not passive):
        yield from _purpose(clause, core)
    if any(tree.first(kid) == core.end for kid in tree.children(verb, "xcomp")):
        return
    after = clause.cue[-1] + 1
    first = tree.child(after, "pobj") if after < tree.size else None
    place = first is not None and (tree.tag[first] in ("NNP", "NNPS", "CD") or tree.dep[after] == "agent")
    awaits = core.transitive and clause.lemma in ("give", "bring", "put") and tree.at(core.end) == "to"
    alone = passive and tree.at(after) in ("in", "at", "by") and place  # "was born in Rome in 1749"
    event = first is not None and tree.tag[first] == "NN" and is_abstract(tree.low[first])
    if alone and event:
        return  # in "marked by the war in 1894", the date is the war's
    for prep in _prepositions(tree, verb, core.end):
        word, noun = tree.low[prep], tree.child(prep, "pobj")
        if word in _DATING and (dates := dates_after(tree, prep)):
            wording = f"{stem if alone else core.wording} {word}"
            if wording != f"{stem} by" and not awaits:
                cue = (*clause.cue, prep) if prep > verb else clause.cue
                yield from link(tree, clause.subjects, wording, dates, clause.stance, cue, clause.qualifiers)
        elif noun is None or (clause.lemma in EFFECTS and not tree.is_name(noun)):
            continue
        elif (core.wording != stem or prep != core.end) and _adds(clause, core, prep, noun, narrates):
            yield from clause.link(f"{core.wording} {word}", noun, *[prep] * (prep > verb))


def _has_complement(tree: Tree, verb: int) -> bool:
    return any(kid > verb and tree.tag[kid] not in ("IN", "TO") for kid in tree.children(verb, *_COMPLEMENTS))


def _urged(clause: Clause, stem: str) -> Iterator[Fact]:
    """The model reads "allowed workers to join unions" as a clause whose subject is "workers"."""
    tree = clause.tree
    action = tree.child(clause.verb, "ccomp")
    doer = None if action is None else tree.child(action, "nsubj")
    if doer is not None and tree.first(doer) == clause.verb + 1:
        core = _with_object(clause, stem, doer, transitive=True)
        yield from () if core is None else _purpose(clause, core)


def _is_past(tree: Tree, verb: int) -> bool:
    for _ in range(4):
        if tree.tag[verb] == "VBD" or tree.child_word(verb, "aux", "auxpass") in ("was", "were", "had", "did"):
            return True
        if tree.dep[verb] not in ("conj", "xcomp", "advcl") or tree.tag[verb] in ("VBZ", "VBP"):
            break
        verb = tree.head[verb]
    return False


def _names(clause: Clause) -> bool:
    """Whether the clause tells of someone or something with a proper name."""
    return any(
        subject.name.istitle() or (subject.head >= 0 and clause.tree.is_name(subject.head))
        for subject in clause.subjects
    )


def _core(clause: Clause, stem: str, passive: bool) -> _Core | None:
    tree, verb = clause.tree, clause.verb
    after = clause.cue[-1] + 1
    while after < tree.size and tree.dep[after] == "advmod" and tree.low[after].endswith("ly"):
        after += 1
    if (target := tree.child(verb, "dobj")) is not None:
        plain = not passive and target > verb and tree.first(target) == after
        return _with_object(clause, stem, target, transitive=True) if plain else None
    if after == tree.size or tree.low[after] in (".", ",", ";", "and") or tree.tag[after] == "TO":
        shares_object = tree.at(after) in ("and", ",") and not passive
        return None if shares_object or clause.lemma in _SILENT else _Core(stem, after)
    if tree.dep[after] not in ("prep", "agent"):
        return None
    if tree.dep[after] == "agent" or dates_after(tree, after):
        return None if clause.lemma in _SILENT else _Core(stem, after)
    noun = tree.child(after, "pobj")
    if noun is None or not clause.is_argument(after):
        return None
    return _with_object(clause, f"{stem} {tree.low[after]}", noun, transitive=False)


def _with_object(clause: Clause, stem: str, noun: int, *, transitive: bool) -> _Core | None:
    tree, objects = clause.tree, clause.objects(noun)
    if len(objects) != 1 or tree.child(noun, "conj") is not None or tree.lemma(noun) in TIMES:
        return None
    (first,) = objects
    if (
        first.negated
        or first.hedged
        or first.partial
        or first.name
        or not is_clean(tree, first)
        or is_restricted(tree, first)
    ):
        return None
    text, end = tree.text(first.tokens).lower(), first.tokens[-1] + 1
    if text.count(" ") >= MAX_CORE_WORDS or tree.at(end) == "of" or tree.low[tree.first(noun)] in ("this", "these"):
        return None
    return _Core(f"{stem} {text}", end, transitive)


def _prepositions(tree: Tree, verb: int, end: int) -> Iterator[int]:
    """Those that open the clause, then those from `end` to the next break or verb."""
    yield from (prep for prep in tree.children(verb, "prep") if prep < verb and tree.at(prep - 1) != "not")
    for i in range(end, tree.size):
        within = tree.low[i] == "," and i + 1 < tree.size and {tree.tag[i - 1], tree.tag[i + 1]} <= {"CD", "NNP"}
        if (tree.low[i] in _BREAKS and not within) or tree.tag[i][0] in "VWM":
            return
        if tree.dep[i] in ("prep", "dative") and (i == end or tree.head[i] == verb):
            yield i


def _adds(clause: Clause, core: _Core, prep: int, noun: int, narrates: bool) -> bool:
    """Whether a later preposition brings a place, an event or a participant."""
    tree, word = clause.tree, clause.tree.low[prep]
    if tree.lemma(noun) in TIMES or (clause.lemma in _CASTING and word != "as"):
        return False
    name, story = tree.is_name(noun), _names(clause)
    if word in _OF_EVENTS:
        plain = tree.head[prep] == clause.verb and tree.first(prep) == prep and tree.tag[prep + 1] != "PRP$"
        return plain and (name or (story and narrates and tree.tag[prep + 1] == "DT"))
    if word not in _JOINING or not clause.is_argument(prep) or (word == "as" and tree.at(prep - 1) in ("such", "well")):
        return False
    if prep < clause.verb:
        return word in _PLACING and (name or (story and narrates and tree.tag[prep + 1] == "DT"))
    if prep != core.end:
        if tree.at(core.end) == "by" and core.transitive:
            return False  # "obtained it by oxidation in acid"
        return (name and word in _PLACING) or (word in ("through", "as", "at", "in", "from", "into") and story)
    if not core.transitive and (word == "by" or not (name or (tree.head[prep] == clause.verb and word != "with"))):
        return False
    if clause.lemma == "have" and word not in _PLACING and word != "with":
        return False
    if word == "to" and not core.transitive and not name and " in " in core.wording:
        return False  # "begins in infancy to early childhood"
    if name or story:
        return True
    procedure = narrates and core.wording.startswith("be ")  # "samples were stored in tubes at the clinic"
    return not procedure and clause.lemma != "have" and tree.lemma(noun) not in PEOPLE


def _purpose(clause: Clause, core: _Core) -> Iterator[Fact]:
    """In "Rome sent envoys to negotiate a truce", which does not say that they did, both verbs make the predicate."""
    tree = clause.tree
    action = core.end + (3 if tree.low[core.end : core.end + 2] == ["in", "order"] else 1)
    if action >= tree.size or tree.tag[action] != "VB" or tree.low[action - 1] != "to" or clause.lemma in _SILENT:
        return
    lemma = tree.low[action]
    if lemma in EFFECTS or lemma in _SILENT or clause.lemma in COMPELLING:
        return
    if stance_of(tree, action) is not None and tree.dep[action] == "xcomp" and not core.transitive:
        return  # "began to build" is read as "built"
    if _has_complement(tree, action) or tree.child(action, "xcomp") is not None:
        return
    inner = replace(clause, verb=action, lemma=lemma)
    wording = f"{core.wording} to {inner.wording}"
    if " to " not in canonical_predicate(wording)[0]:
        return  # "was expected to win" would lose its doubt
    if (target := tree.child(action, "dobj")) is None:
        yield from inner.prepositional(wording, inner.cue[-1] + 1)
    elif target > action and inner.is_complete(target):
        yield from inner.link(wording, target)
        following = _with_object(inner, wording, target, transitive=True)
        prep = tree.size if following is None else following.end
        noun = tree.child(prep, "pobj") if tree.at(prep) in _JOINING else None
        if following is not None and noun is not None and tree.is_name(noun) and inner.is_argument(prep):
            yield from inner.link(f"{following.wording} {tree.low[prep]}", noun, prep)
