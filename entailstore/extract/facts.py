"""Facts whose arguments are still tokens, and the moves that put their words where questions look for them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from entailstore.extract.care import illness_of, purpose
from entailstore.extract.lexicon import (
    CAUSING,
    CHANGING,
    CONTROLS,
    DIRECTION_OF_MODIFIER,
    DIRECTION_OF_NOUN,
    EFFECTS,
    LIGHT_NOUNS,
    words,
)
from entailstore.extract.naming import Phrase
from entailstore.extract.stance import AFFIRMED, HEDGED, NEGATED, NULL_RESULT, combine
from entailstore.extract.topics import is_body_part, is_illness, is_remedy
from entailstore.extract.tree import Tree
from entailstore.model import Stance
from entailstore.words.lemmas import noun_lemma

_LINKING = frozenset({"be associated with", "be linked to", "be linked with", "be related to", "correlate with"})
_WORKING = ("have effect", "be effective")
_APPLIED = ("be used", "be approved", "be indicated", "be prescribed")
_AT_RISK = ("have higher risk of", "have lower risk of")
"""Said of the people with an illness, these associate the illness with the risk."""
_SHOWING = words("have show experience demonstrate exhibit report carry")
_TRAILING = words("risk incidence severity intensity frequency duration level concentration score recurrence")
_RATED = words("mortality survival death infection recurrence relapse complication remission pregnancy crime murder")
_UNSPOKEN = words("score feeling sensation episode")
_TRAILING_DIRECTIONS = words("relief reduction improvement")
_STRENGTHS = words(
    "better greater superior good effective adequate rapid instant immediate lasting sustained temporary"
)
_SCALES = words("vas nrs")
_WRAPPERS = {
    "with": words("treatment therapy supplementation pretreatment premedication monotherapy prophylaxis"),
    "of": words(
        """use administration intake consumption addition application ingestion supplementation dose course infusion
        injection"""
    ),
}
_TRAILING_WRAPPERS = words("administration supplementation use consumption ingestion")
_ROUTES = words("treatment therapy monotherapy infusion injection prophylaxis")
_NEUTRAL = words("oral daily intravenous single regular routine topical prophylactic short-term long-term")


@dataclass(frozen=True, slots=True)
class Fact:
    """`cue` holds the tokens that state the predicate."""

    subject: Phrase
    predicate: str
    object: Phrase
    stance: Stance
    cue: tuple[int, ...]
    qualifiers: tuple[str, ...] = ()


def link(
    tree: Tree,
    subjects: Iterable[Phrase],
    predicate: str,
    objects: Iterable[Phrase],
    stance: Stance | None,
    cue: tuple[int, ...],
    qualifiers: tuple[str, ...] = (),
) -> Iterator[Fact]:
    """A fact for each subject with each object."""
    if stance is None:
        return
    targets = [(*_lighten(tree, predicate, target), target) for target in objects]
    if stance not in (AFFIRMED, HEDGED) and predicate.startswith(_APPLIED):  # not being given, it may still work
        given = f"{predicate.rpartition(' ')[0]} for"
        targets = [(given if wording == "treat" else wording, target, whole) for wording, target, whole in targets]
    acts = predicate.partition(" ")[0] in EFFECTS or predicate in _LINKING or predicate.startswith(_WORKING)
    for subject in subjects:
        if acts:
            subject = unwrap(tree, subject)
        elif predicate == "be treated with":
            subject = illness_of(tree, subject)
        for wording, target, whole in targets:
            if predicate == "cause" and len(whole.tokens) == 1 and not whole.name and _is_organ(tree.lemma(whole.head)):
                continue  # the end of "causes cancers of the lung and bladder"
            if wording.endswith("risk of") and len(target.tokens) == 1 and _is_organ(tree.lemma(target.tokens[0])):
                continue  # the end of "risk of cancers of the lung and bladder"
            if whole.negated and predicate == "include":
                continue  # "the criteria included no history of asthma"
            own = _stance(tree, stance, subject, replace(whole, hedged=True) if target.hedged else whole)
            if own is not None:
                notes = (*subject.qualifiers, *target.qualifiers, *qualifiers)
                yield Fact(subject, wording, target, own, cue, notes)
                if wording in _AT_RISK and own in (AFFIRMED, HEDGED) and not (subject.partial or target.partial):
                    illness = illness_of(tree, subject)
                    if illness is not subject:
                        yield Fact(illness, wording.replace("have", "be associated with"), target, own, cue, notes)


def _is_organ(noun: str) -> bool:
    return is_body_part(noun) and not is_illness(noun)


def _stance(tree: Tree, stance: Stance, subject: Phrase, target: Phrase) -> Stance | None:
    own: Stance | None = stance
    if (subject.partial or target.partial or is_restricted(tree, target)) and (
        stance not in (AFFIRMED, HEDGED) or target.negated
    ):
        return None  # what fails for some may hold for the rest
    if subject.negated:
        if "neither" not in tree.low[: subject.head]:
            return None  # "no drug cures asthma" speaks of the drugs that the writer knows
        own = stance if stance in (NEGATED, NULL_RESULT) else combine(own, NEGATED)
    if target.negated:
        if target.tokens and tree.at(target.tokens[0] - 1) in ("other", "further", "additional"):
            return None
        measured = "significant" in tree.low[max(0, target.tokens[0] - 3) : target.tokens[0]]
        own = combine(own, NULL_RESULT if measured else NEGATED)
    return combine(own, HEDGED) if subject.hedged or target.hedged else own


def is_restricted(tree: Tree, phrase: Phrase) -> bool:
    """Whether words that the name leaves out narrow it: "organs other than the lungs"."""
    if not phrase.tokens or (after := phrase.tokens[-1] + 1) >= tree.size:
        return False
    if tree.low[after : after + 2] in (["other", "than"], ["but", "to"]) or tree.low[after] in ("except", "besides"):
        return True
    if tree.is_name(after - 1) and tree.child_word(after - 1, "det") == "the":
        return False  # "the Great Depression that followed"
    clauses = tree.children(after - 1, "relcl", "acl", "amod")
    return any(tree.first(kid) == after for kid in clauses) and tree.low[after] not in (",", "compared", "more", "any")


def _lighten(tree: Tree, predicate: str, target: Phrase) -> tuple[str, Phrase]:
    """Move words of direction and of measure into the predicate: "lead to" + "lower risk of X" is "reduce risk of"."""
    if target.name:
        return predicate, target
    predicate, target = purpose(tree, predicate, target) or (predicate, target)
    if predicate == "be treated with":
        return predicate, unwrap(tree, target)
    if predicate in ("treat", "be a treatment for", "be used for", "be indicated for", "be approved for"):
        return predicate, illness_of(tree, target)
    first = target.tokens[0]
    acts = tree.tag[first] == "VBG" and len(target.tokens) > 1 and tree.lemma(first) in EFFECTS
    if acts and predicate == "be suspected of":
        return tree.lemma(first), replace(target, tokens=target.tokens[1:], hedged=True)
    causing, linking = predicate in CAUSING, predicate in _LINKING
    if not (causing or linking or predicate in CHANGING or predicate in _SHOWING):
        return predicate, target
    tokens = target.tokens
    if predicate not in CHANGING and (direction := _direction(tree, tokens)):
        verb, rest = direction
        adjective = {"reduce": "lower", "increase": "higher", "improve": "better", "worsen": "worse"}.get(verb)
        if causing:
            predicate, tokens = verb, rest
        elif adjective:
            predicate, tokens = f"{predicate if linking else 'have'} {adjective}", rest
    elif predicate in _SHOWING or (causing and tree.low[tokens[0]] in ("low", "high", "poor")):
        return predicate, target
    noun, tokens = _light_noun(tree, tokens)
    if noun and noun not in _UNSPOKEN:
        predicate = f"{predicate} {noun}" if noun.endswith(" for") else f"{predicate} {noun} of"
    return predicate, replace(target, tokens=tokens)


def _direction(tree: Tree, tokens: tuple[int, ...]) -> tuple[str, tuple[int, ...]] | None:
    """The verb for the direction that a phrase states, and the rest of the phrase."""
    for place, i in enumerate(tokens[:4]):
        if not (verb := DIRECTION_OF_NOUN.get(noun_lemma(tree.low[i]))):
            continue
        if place + 2 < len(tokens) and tree.low[tokens[place + 1]] in ("in", "of", "from"):
            fate = tree.low[i] in ("rise", "fall", "decline") and tree.low[i + 1] == "of"  # "the fall of Rome"
            if (
                not fate
                and tree.at(i - 1) != "or"
                and all(tree.tag[j].startswith(("J", "R", "V")) for j in tokens[:place])
            ):
                return verb, tokens[place + 2 :]
        elif 0 < place == len(tokens) - 1 and tree.is_noun(i - 1) and tree.low[i] in _TRAILING_DIRECTIONS:
            return verb, tuple(j for j in tokens[:-1] if tree.low[j] not in _STRENGTHS)  # "rapid pain relief"
    first = tokens[0]
    verb = DIRECTION_OF_MODIFIER.get(tree.low[first])
    if not verb or len(tokens) < 2 or tree.hyphenated(first):
        return None
    second = tree.low[tokens[1]]
    if tree.low[first] in ("raised", "elevated") and noun_lemma(tree.low[tokens[-1]]) in _MARKS:
        return None
    if (tree.low[first] == "lower" and second in _BODY_PARTS) or second in ("and", "or"):
        return None
    if (
        tree.low[first] in ("more", "less")
        and tree.tag[tokens[1]] in ("JJ", "VBN")
        and (tree.head[first] == tokens[1] or second in ("common", "frequent", "likely"))
    ):
        return (verb, tokens[2:]) if second == "frequent" and len(tokens) > 2 else None
    return verb, tokens[1:]


_MARKS = words("lump bump rash patch spot area lesion scar welt mole growth edge border")
_BODY_PARTS = words("back limb limbs extremity extremities leg legs abdominal abdomen respiratory urinary jaw lip body")


def _light_noun(tree: Tree, tokens: tuple[int, ...]) -> tuple[str, tuple[int, ...]]:
    low = tree.low
    for place, i in enumerate(tokens[:3]):
        if place + 2 < len(tokens) and low[tokens[place + 1]] in ("of", "for"):
            noun = noun_lemma(low[i])
            plain = tree.at(i - 1) == "'s" or all(low[j] in _MEASURES for j in tokens[:place])
            if noun in LIGHT_NOUNS and plain:
                start = place + 2 + (low[tokens[place + 2]] == "either" and place + 3 < len(tokens))
                return ("need for" if noun == "need" else noun), tokens[start:]
            return "", tokens
    noun, rest = noun_lemma(low[tokens[-1]]), tokens[:-1]
    if rest and low[rest[-1]] in ("intensity", "severity", *_SCALES) and noun == "score" and len(rest) > 1:
        rest = rest[:-1]
    if len(rest) > 1 and low[rest[0]] in _SCALES:
        rest = rest[1:]
    trailing = noun in _TRAILING or (noun == "rate" and rest and low[rest[-1]] in _RATED)
    if trailing and rest and tree.is_noun(rest[-1]) and not {"of", "in"} & {low[i] for i in rest}:
        return noun, rest
    return "", tokens


_MEASURES = words(
    "relative absolute total cumulative lifetime serum plasma blood circulating subsequent future person 's"
)


def unwrap(tree: Tree, phrase: Phrase) -> Phrase:
    """ "Treatment with X", "the use of X" and "X administration" all name X."""
    tokens, low = phrase.tokens, tree.low
    if phrase.name:
        return phrase
    for place, i in enumerate(tokens[:-2]):
        if noun_lemma(low[i]) in _WRAPPERS.get(low[tokens[place + 1]], ()):
            if place == 0 or tree.text(tokens[:place]).lower() in _NEUTRAL:
                return unwrap(tree, replace(phrase, tokens=tokens[place + 2 :]))
            return phrase
    if len(tokens) > 1 and not tree.joined(tokens[-1]) and "of" not in (low[i] for i in tokens):
        last, before = low[tokens[-1]], tokens[-2]
        plain = len(tokens) == 2 or tree.text(tokens[:-2]).lower() in _NEUTRAL
        drug = is_remedy(low[before]) and low[before] not in ("drug", "substance") and not tree.words[before].isupper()
        if plain and ((last in _TRAILING_WRAPPERS and (drug or tree.is_noun(before))) or (last in _ROUTES and drug)):
            return replace(phrase, tokens=tokens[:-1]) if low[before] not in ("drug", "substance") else phrase
    return phrase


def is_control(tree: Tree, phrase: Phrase) -> bool:
    text = tree.text(phrase.tokens).lower()
    return not CONTROLS.isdisjoint(text.split()) or text.endswith(("usual care", "standard care", "no treatment"))
