"""Facts from the way that trials report: "nausea was lower with X than with placebo", "no difference in pain".

These sentences are formulas, and long enough that their parses are often wrong, so they are matched by their words.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate

from entailstore.extract.context import Context
from entailstore.extract.facts import Fact, is_control, link, unwrap
from entailstore.extract.lexicon import DIRECTION_OF_MODIFIER, PEOPLE, TIMES, words
from entailstore.extract.naming import Phrase, trimmed
from entailstore.extract.phrases import phrases
from entailstore.extract.qualifiers import qualifiers_of
from entailstore.extract.stance import AFFIRMED, NEGATED, NULL_RESULT, stance_of
from entailstore.extract.topics import is_remedy
from entailstore.extract.tree import Tree
from entailstore.model import Stance
from entailstore.words.lemmas import noun_lemma

_CUES = words(
    "than compared versus vs vs. difference differences differ differed similar comparable association correlation"
)
_COUNTABLE = ("patients", "subjects", "participants", "women", "men", "children", "infants", "people")
_WORDS = r"(?:[^ ,;:]+ ){1,10}?"
_AGAINST = (
    r"(?:, )?(?P<against>than|(?:as |when )?compared (?:with|to)|versus|vs\.?|relative to|in comparison (?:with|to)) "
)
_AT = r"(?:with|in|after|for|among|following|on|under) "
_END = r"(?=[,;:.] |$|(?:at|after|during|but|whereas|while|and|in|on|over|for|when|throughout|by|with|which) )"
_OTHER = rf"(?:that |those )?(?:{_AT})?(?P<other>{_WORDS}){_END}"
_ADVERBS = r"(?:(?:[a-z]+ly|also|much|still|not|no|far|even) ){0,3}"
_DIRECTION = (
    r"(?P<direction>(?:less|more) (?:frequent(?:ly)?|common(?:ly)?|often|severe|intense|prevalent)"
    r"|lower|higher|less|greater|shorter|longer|smaller|larger|better|worse|reduced|decreased|increased|improved|fewer)"
)
_OUTCOME_FIRST = re.compile(
    rf"(?<!\S)(?:(?P<verb>was|were|is|are|be|remained|occurred) )?(?P<adverbs>{_ADVERBS}){_DIRECTION} (?:[a-z]+ly )?"
    rf"(?:{_AT}(?P<arm>{_WORDS}))?{_AGAINST}{_OTHER}"
)
_ARM_FIRST = re.compile(rf"(?<!\S){_AGAINST}{_OTHER}")
_BETWEEN = (
    rf"(?:between|with|for|in) (?P<arm>{_WORDS})(?:and|versus|vs\.?|compared (?:with|to)) (?P<other>{_WORDS}){_END}"
)
_NO_DIFFERENCE = (
    r"(?<!\S)(?P<cue>(?:no|not (?:[a-z]+ )?(?:any|a)) (?:(?:[a-z]+ly|significant|statistical) ){0,2}differences?) "
    r"(?:(?:was|were) [a-z]+ )?"
)
_IN = r"(?:in terms of|with (?:respect|regard) to|regarding|in|for) "
_SEEN = r"(?:(?:was|were) [a-z]+ )?"
_NULLS = (
    re.compile(
        rf"^(?P<arm>{_WORDS})and (?P<other>{_WORDS})did (?P<cue>not (?:[a-z]+ly )?differ) (?:[a-z]+ly )?{_IN}"
        rf"(?P<outcome>{_WORDS})(?=[,;:.] |$)"
    ),
    re.compile(rf"{_NO_DIFFERENCE}{_IN}(?P<outcome>(?:[^ ;:]+ ){{1,14}}?){_SEEN}(?=between ){_BETWEEN}"),
    re.compile(rf"{_NO_DIFFERENCE}(?=between ){_BETWEEN}{_IN}(?P<outcome>{_WORDS})(?=[,;:.] |$|(?:at|after|during) )"),
)
_SAME = re.compile(
    rf"(?<!\S)(?P<cue>not (?:[a-z]+ly )?(?:differ|different)|(?:was|were|is|are) (?:similar|comparable)) "
    rf"(?:[a-z]+ly )?{_BETWEEN}"
)
_FRONTED = re.compile(rf"{_AGAINST}(?P<other>{_WORDS}), ")
_AFTER_FRONTED = re.compile(
    rf"(?<!\S)(?P<verb>was|were|is|are) (?P<adverbs>{_ADVERBS}){_DIRECTION} {_AT}(?P<arm>{_WORDS}){_END}"
)
_COUNTED = re.compile(
    rf"(?<!\S)(?P<direction>fewer|more) (?:{'|'.join(_COUNTABLE)}) (?:{_AT}(?P<early>{_WORDS}))?"
    rf"(?P<verb>had|experienced|developed|reported|suffered) (?P<outcome>{_WORDS})"
    rf"(?:{_AT}(?P<arm>{_WORDS}))?{_AGAINST}{_OTHER}"
)
_NO_LINK = re.compile(
    r"(?<!\S)(?P<cue>no (?:(?:[a-z]+ly|significant) ){0,2}(?:association|correlation)) (?:was [a-z]+ )?"
    rf"between (?P<one>{_WORDS})and (?P<another>{_WORDS})(?:{_END}|(?=was ))"
)
_ARM = re.compile(
    r"(?:the |both )?(?:(?:[a-z]+ )?"
    r"(?:patients|subjects|participants|those|women|men|children|infants|mice|rats|group) "
    r"(?:who |that )?(?:were )?(?:receiving|received|given|taking|took|(?:treated|supplemented) with"
    r"|(?:randomi[sz]ed|assigned|allocated) to(?: receive)?|on|in) (?:the )?(?P<a>.+? )(?:groups? |arms? )?"
    r"|(?P<b>.+? )(?:- )?(?:treated|supplemented) [a-z]+ "
    r"|(?P<c>.+? )(?:groups?|arms?|condition)(?: patients)? |(?P<d>.+? ))"
)
_NO_ARM = words(
    """group groups arm arms two three both other study test first second former latter intervention experimental
    treatment treated active cohort case cases than to of in who that which with at for was were and or"""
)
_OPPOSITE = {"reduce": "increase", "increase": "reduce", "improve": "worsen", "worsen": "improve"}
_HAVING = words("have show experience report require demonstrate exhibit achieve need")
_CHANGES = words("reduction decrease increase improvement change decline difference effect gain drop rise fall")


class _Words:
    """A sentence as lower-case words, each with a space after it, and the way back from characters to tokens."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.text = " ".join(tree.low) + " "
        self.starts = [0, *accumulate(len(word) + 1 for word in tree.low)]

    def tokens(self, match: re.Match[str], group: str) -> range:
        return range(bisect_left(self.starts, match.start(group)), bisect_left(self.starts, match.end(group)))

    def arm(self, tokens: range, *, marked: bool) -> Phrase | None:
        """The treatment in "the X group" or "patients given X". If `marked`, a bare noun is none: "in winter"."""
        match = _ARM.fullmatch(self.text, self.starts[tokens.start], self.starts[tokens.stop])
        if match is None or match.lastgroup is None or (marked and match.lastgroup == "d"):
            return None
        tree, name = self.tree, self.tokens(match, match.lastgroup)
        stop = name.stop - (tree.low[name[-1]] in ("-", "alone"))
        phrase = trimmed(tree, name.start, stop, stop - 1) if stop > name.start else None
        if phrase is None or not phrase.tokens or len(tree.text(phrase.tokens)) < 2:
            return None
        phrase = unwrap(tree, phrase)
        lemmas = [noun_lemma(tree.low[i]) for i in phrase.tokens]
        if (
            not _NO_ARM.isdisjoint(lemmas)
            or lemmas[-1] in PEOPLE
            or lemmas[-1] in TIMES
            or tree.tag[phrase.tokens[-1]] == "CD"
        ):
            return None
        return phrase


def comparison_facts(tree: Tree, context: Context) -> Iterator[Fact]:
    if _CUES.isdisjoint(tree.low) or tree.size > 120:
        return
    sentence = _Words(tree)
    for match in _OUTCOME_FIRST.finditer(sentence.text):
        yield from _outcome_first(sentence, context, match, match)
    if (front := _FRONTED.match(sentence.text)) and (rest := _AFTER_FRONTED.search(sentence.text, front.end())):
        yield from _outcome_first(sentence, context, rest, front)
    if _ARM_FIRST.search(sentence.text):
        yield from _arm_first(sentence, context)
    if counted := _COUNTED.search(sentence.text):
        yield from _counted(sentence, counted)
    if unlinked := _NO_LINK.search(sentence.text):
        yield from _no_link(sentence, unlinked)
    for pattern in (*_NULLS, _SAME):
        if found := pattern.search(sentence.text):
            yield from _no_difference(sentence, context, found)


def _verb_at(tree: Tree, i: int) -> int | None:
    """The verb whose clause a token is the predicate of."""
    for _ in range(3):
        if tree.is_verb(i) and tree.child(i, "nsubj", "nsubjpass", "expl") is not None:
            return i
        i = tree.head[i]
    return None


def _outcomes(tree: Tree, context: Context, verb: int) -> list[Phrase]:
    subject = tree.child(verb, "nsubj", "nsubjpass")
    found = [] if subject is None else context.subjects(tree, phrases(tree, subject))
    return [phrase for phrase in found if _is_outcome(tree, phrase)]


def _is_outcome(tree: Tree, phrase: Phrase) -> bool:
    """Not a change, since a greater fall is no rise; and not a count of people, which leaves out what they did."""
    lemmas = {noun_lemma(tree.low[i]) for i in phrase.tokens}
    return _CHANGES.isdisjoint(lemmas) and PEOPLE.isdisjoint(lemmas) and "group" not in lemmas and not phrase.negated


def _outcome_first(sentence: _Words, context: Context, match: re.Match[str], against: re.Match[str]) -> Iterator[Fact]:
    tree = sentence.tree
    cue = sentence.tokens(match, "direction")
    verb = _verb_at(tree, cue[-1])
    if verb is None or not (match["verb"] or verb == cue[0]) or tree.child(verb, "dobj") is not None:
        return
    if match["arm"]:
        arm = sentence.tokens(match, "arm")
    elif "in" in tree.low[tree.first(verb) : verb] and tree.at(end := _before_verb(tree, verb)) in ("group", "arm"):
        arm = range(max(i for i in range(verb) if tree.low[i] == "in") + 1, end + 1)
    else:
        return
    stance = stance_of(tree, verb)
    if stance is NEGATED or (stance is AFFIRMED and not {"no", "not"}.isdisjoint(match["adverbs"].split())):
        stance = NULL_RESULT
    outcomes = _outcomes(tree, context, verb)
    direction = DIRECTION_OF_MODIFIER[match["direction"].split()[0]]
    yield from _effect(sentence, against, arm, direction, outcomes, stance, (verb, *cue))


def _before_verb(tree: Tree, verb: int) -> int:
    verb -= 1
    while verb > 0 and tree.tag[verb][0] in "RV":
        verb -= 1
    return verb


def _counted(sentence: _Words, match: re.Match[str]) -> Iterator[Fact]:
    """ "Fewer patients had nausea with X than with placebo"."""
    tree, verb = sentence.tree, sentence.tokens(match, "verb")[0]
    if bool(match["early"]) != bool(match["arm"]):
        arm = sentence.tokens(match, "early" if match["early"] else "arm")
        outcomes = _flat_list(tree, sentence.tokens(match, "outcome"))
        direction = DIRECTION_OF_MODIFIER[match["direction"]]
        yield from _effect(sentence, match, arm, direction, outcomes, stance_of(tree, verb), (verb,))


def _no_link(sentence: _Words, match: re.Match[str]) -> Iterator[Fact]:
    tree, cue = sentence.tree, sentence.tokens(match, "cue")
    verb = _verb_at(tree, cue[-1])
    if verb is not None and stance_of(tree, verb) is AFFIRMED:
        one, another = (_flat_list(tree, sentence.tokens(match, group)) for group in ("one", "another"))
        yield from link(tree, one, "be associated with", another, NULL_RESULT, (verb, *cue))


def _arm_first(sentence: _Words, context: Context) -> Iterator[Fact]:
    """ "The X group had less pain than the placebo group"."""
    tree = sentence.tree
    for verb in range(tree.size):
        if not tree.is_verb(verb) or tree.lemma(verb) not in _HAVING:
            continue
        subject, target = tree.child(verb, "nsubj"), tree.child(verb, "dobj")
        if subject is None or target is None or not subject < verb < target:
            continue
        arm = range(tree.first(subject), min(tree.last(subject) + 1, verb))
        if (treatment := sentence.arm(arm, marked=True)) is None:
            continue
        stance = stance_of(tree, verb)
        notes = qualifiers_of(tree, verb)
        outcomes = context.objects(tree, phrases(tree, target))
        if not is_control(tree, treatment) and stance is AFFIRMED and notes and not _is_unproven(sentence.text):
            for fact in link(tree, [treatment], "cause", outcomes, stance, (verb,), notes):
                if fact.predicate.partition(" ")[0] in _OPPOSITE and _is_outcome(tree, fact.object):
                    yield fact


def _is_unproven(text: str) -> bool:
    return _UNPROVEN.search(text) is not None


_UNPROVEN = re.compile(
    r"not (?:\w+ ){0,3}significan|non ?-? ?significan|insignifican|\btrend|numerically|baseline char"
)


def _effect(
    sentence: _Words,
    match: re.Match[str],
    arm: range,
    direction: str,
    outcomes: list[Phrase],
    stance: Stance | None,
    cue: tuple[int, ...],
) -> Iterator[Fact]:
    tree = sentence.tree
    others = sentence.tokens(match, "other")
    if not arm or "baseline" in tree.low[: others.stop]:
        return
    marked = tree.at(arm.start - 1) in ("in", "among", "for") or (
        tree.at(arm.start - 1) in ("on", "under") and not is_remedy(tree.low[arm[-1]])
    )
    treatment, other = sentence.arm(arm, marked=marked), sentence.arm(others, marked=False)
    note = tree.text(range(sentence.tokens(match, "against").start, others.stop))
    if treatment is not None and is_control(tree, treatment):
        if other is None or is_control(tree, other) or (other := sentence.arm(others, marked=marked)) is None:
            return
        treatment, direction, note = other, _OPPOSITE[direction], f"compared with {tree.text(arm)}"
    if treatment is None:
        return
    if stance is AFFIRMED and _is_unproven(sentence.text):
        stance = NULL_RESULT
    notes = tuple(
        q
        for q in qualifiers_of(tree, cue[0])
        if q.startswith(("in ", "among ")) and "than" not in q and tree.text(arm) not in q
    )
    yield from link(tree, [treatment], direction, outcomes, stance, cue, (note, *notes))


def _no_difference(sentence: _Words, context: Context, match: re.Match[str]) -> Iterator[Fact]:
    tree = sentence.tree
    cue = sentence.tokens(match, "cue")
    verb = _verb_at(tree, cue[-1])
    if verb is None or stance_of(tree, verb) not in (AFFIRMED, NEGATED, NULL_RESULT) or "baseline" in tree.low:
        return
    if "outcome" in match.re.groupindex:
        outcomes = _flat_list(tree, sentence.tokens(match, "outcome"))
    else:
        outcomes = _outcomes(tree, context, verb)
    spans = sentence.tokens(match, "arm"), sentence.tokens(match, "other")
    marked = tree.at(spans[0].start - 1) in ("in", "for") and tree.low[spans[1][-1]] not in (
        "group",
        "groups",
        "arm",
        "arms",
    )
    for own, other in (spans, spans[::-1]):
        arm = sentence.arm(own, marked=marked)
        if arm is not None and not is_control(tree, arm):
            note = f"compared with {tree.text(other)}"
            yield from link(tree, [arm], "affect", outcomes, NULL_RESULT, (verb, *cue), (note,))


def _flat_list(tree: Tree, tokens: range) -> list[Phrase]:
    found = []
    start = tokens.start
    for end in (*(i for i in tokens if tree.low[i] in (",", "and", "or")), tokens.stop):
        stop = next((i for i in range(start, end) if tree.tag[i] == "IN" and tree.low[i] != "of"), end)
        if (
            stop > start
            and tree.tag[stop - 1] in ("NN", "NNS", "NNP", "VBG", "JJ")
            and (stop == end or tree.is_noun(stop - 1))
            and (tree.tag[stop - 1] != "JJ" or stop == tokens.stop)
            and (phrase := trimmed(tree, start, stop, stop - 1))
        ):
            found.append(replace(phrase, tokens=tuple(i for i in phrase.tokens if tree.low[i] != "the")))
        if stop < end:
            break
        start = end + 1
    return [phrase for phrase in found if _is_outcome(tree, phrase)]
