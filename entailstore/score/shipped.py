"""The one scorer of a process that has no corpus."""

from functools import cache

from entailstore.score.scorer import Scorer


@cache
def shipped_scorer() -> Scorer:
    return Scorer()
