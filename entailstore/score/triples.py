"""Entailment between whole triples: line up their arguments, then score the predicates as templates."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial

import numpy as np

from entailstore.errors import InputError
from entailstore.model import MAX_NAME_LENGTH, Template, Triple
from entailstore.score.arguments import carries_over, plain_name
from entailstore.score.vocabulary import Vocabulary
from entailstore.words.grammar import word_set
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


def score_triples(pairs: Iterable[tuple[Triple, Triple]], matrix: Matrix, vocabulary: Vocabulary) -> np.ndarray:
    """P(the predicate follows) times P(each argument carries over), for the likelier pairing of the arguments."""
    carries, no_stronger = cache(partial(carries_over, vocabulary=vocabulary)), cache(_no_stronger)
    wanted: dict[Template, list[tuple[int, Template, float]]] = defaultdict(list)
    count = 0
    for count, pair in enumerate(pairs, 1):
        (subject, predicate, object_), (first, other, second) = _checked(pair)
        subject, object_, first, second = map(plain_name, (subject, object_, first, second))
        _, passive, negated = read_predicate(predicate)
        # The focus is what the premise acts on, since that decides what "improve" means.
        premise = Template(subject, predicate, "object") if passive else Template(object_, predicate, "subject")
        for crossed, (left, right) in enumerate([(first, second), (second, first)]):
            if negated:  # what causes no cancer causes no skin cancer
                arguments = carries(left, subject) * carries(right, object_)
            else:
                arguments = carries(subject, left) * carries(object_, right)
            if arguments:
                hypothesis = Template(premise.focus, other, "subject" if crossed == passive else "object")
                wanted[premise].append((count - 1, hypothesis, arguments * no_stronger(predicate, other)))

    scores = np.zeros(count, np.float32)
    for premise, rows in wanted.items():
        positions, hypotheses, shares = zip(*rows, strict=True)
        distinct = {hypothesis: column for column, hypothesis in enumerate(dict.fromkeys(hypotheses))}
        follows = matrix([premise], list(distinct))[0, [distinct[hypothesis] for hypothesis in hypotheses]]
        np.maximum.at(scores, list(positions), follows * shares)
    return scores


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
