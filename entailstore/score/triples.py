"""Entailment between whole triples: line up their arguments, then score the predicates as templates."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial

import numpy as np

from entailstore.errors import InputError
from entailstore.model import MAX_NAME_LENGTH, Slot, Template, Triple
from entailstore.score.arguments import carries_over, plain_name
from entailstore.score.encoder import sigmoid
from entailstore.score.pairs import Evidence
from entailstore.score.precedents import Precedents
from entailstore.score.vocabulary import Kind
from entailstore.words import wordnet
from entailstore.words.grammar import PREPOSITIONS, word_set
from entailstore.words.lemmas import is_verb, past_participle, verb_lemma
from entailstore.words.predicates import is_adverb, read_predicate

Matrix = Callable[[Sequence[Template], Sequence[Template]], np.ndarray]
EXAMPLE = "(('aspirin', 'eases', 'migraine'), ('aspirin', 'helps with', 'headache'))"


# A canonical predicate has lost its modals and adverbs, so what they add to a claim is weighed here.
HEDGES = word_set(
    """may might could would probably possibly perhaps maybe likely potentially apparently allegedly reportedly
    believed thought suggested supposed expected said appear appears appeared seem seems seemed"""
)
WEAKENERS = HEDGES | word_set("can sometimes occasionally also then thus however therefore partly partially")
DUTIES = word_set("must should")
UNHEDGED, GENERALISED, EMBELLISHED = 0.25, 0.7, 0.15
PASSIVE_ODDS = 2
"""How many times commoner than the active a passive must be, for a bare verb to be read as that passive."""


def score_triples(pairs: Iterable[tuple[Triple, Triple]], log_odds: Matrix, evidence: Evidence) -> np.ndarray:
    """P(the predicate follows) times P(each argument carries over), for the likelier pairing of the arguments."""
    vocabulary = evidence.encoder.vocabulary
    carries, no_stronger = cache(partial(carries_over, vocabulary=vocabulary)), cache(_no_stronger)
    restored, kind = cache(partial(_restored, precedents=evidence.precedents)), cache(vocabulary.kind)
    wanted: dict[Template, list[tuple[int, Template, float]]] = defaultdict(list)
    pairings: list[tuple[int, float]] = []
    count = 0
    for count, pair in enumerate(pairs, 1):
        (subject, predicate, object_), (first, other, second) = _checked(pair)
        predicate, other = restored(predicate, object_[0].isdigit()), restored(other, second[0].isdigit())
        subject, object_, first, second = map(plain_name, (subject, object_, first, second))
        negated = read_predicate(predicate).negated
        for crossed, (left, right) in enumerate([(first, second), (second, first)]):
            if negated:  # what causes no cancer causes no skin cancer
                arguments = carries(left, subject) * carries(right, object_)
            else:
                arguments = carries(subject, left) * carries(object_, right)
            if not arguments:
                continue
            views = _views(subject, predicate, object_, kind)
            for premise in views:
                slot: Slot = "subject" if (premise.slot == "subject") != crossed else "object"
                wanted[premise].append((len(pairings), Template(premise.focus, other, slot), 1 / len(views)))
            pairings.append((count - 1, arguments * no_stronger(predicate, other)))

    follows, scores = np.zeros(len(pairings)), np.zeros(count, np.float32)
    for premise, rows in wanted.items():
        positions, hypotheses, weights = zip(*rows, strict=True)
        distinct = {hypothesis: column for column, hypothesis in enumerate(dict.fromkeys(hypotheses))}
        columns = [distinct[hypothesis] for hypothesis in hypotheses]
        follows[list(positions)] += log_odds([premise], list(distinct))[0, columns] * weights
    if pairings:
        owners, shares = zip(*pairings, strict=True)
        np.maximum.at(scores, list(owners), sigmoid(follows) * shares)
    return scores


def _views(subject: str, predicate: str, object_: str, kind: Callable[[str], Kind]) -> list[Template]:
    """The premise with each argument as its focus. A harm, or a good that is acted on, says what "improve" means."""
    views = [Template(object_, predicate, "subject"), Template(subject, predicate, "object")]
    acted_on = views[read_predicate(predicate).swapped]
    if kind(acted_on.focus) in (Kind.HARM, Kind.GOOD):
        return [acted_on]
    return [view for view in views if kind(view.focus) == Kind.HARM] or views


def _restored(predicate: str, before_number: bool, precedents: Precedents) -> str:
    """Give a lemmatised passive its form back: "cause by" is "be caused by", but "respond to" and "rise by 5%" stay."""
    verb, _, preposition = predicate.lower().partition(" ")
    if (
        before_number
        or preposition not in PREPOSITIONS
        or verb == "be"
        or not is_verb(verb)
        or verb_lemma(verb) != verb
    ):
        return predicate
    passive = f"be {past_participle(verb)} {preposition}"
    as_passive, as_active = (precedents.uses(read_predicate(each).predicate) for each in (passive, predicate))
    if preposition == "by" and wordnet.has(f"{verb} by", "v"):  # "stand by", "go by"
        return predicate
    return passive if as_passive > PASSIVE_ODDS * as_active else predicate


def _no_stronger(premise: str, hypothesis: str) -> float:
    """Below 1 if the hypothesis claims more: "causes" after "may cause", or "is widely used" after "is used"."""
    said, claimed = (set(text.lower().split()) for text in (premise, hypothesis))
    share = 1.0
    if claimed.isdisjoint(HEDGES | {"can"}):
        share = UNHEDGED if said & HEDGES else GENERALISED if "can" in said else 1.0
    added = claimed - said - WEAKENERS
    return share * (EMBELLISHED if any(word in DUTIES or is_adverb(word) for word in added) else 1.0)


def _checked(pair: tuple[Triple, Triple]) -> tuple[Triple, Triple]:
    try:
        premise, hypothesis = pair
        sound = all(not isinstance(triple, str) and len(triple) == 3 for triple in (premise, hypothesis))
    except (TypeError, ValueError):
        sound = False
    if not sound or not all(isinstance(part, str) and part.strip() for part in (*premise, *hypothesis)):
        raise InputError(f"{pair!r:.200} is no pair of (subject, predicate, object) triples: write [{EXAMPLE}].")
    if len(longest := max(*premise, *hypothesis, key=len)) > MAX_NAME_LENGTH:
        raise InputError(f"{longest[:40]!r}... is over {MAX_NAME_LENGTH} characters: use `verify` for sentences.")
    return premise, hypothesis
