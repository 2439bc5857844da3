"""What a worker does with stale foci: solve or extend the hierarchy of each, and work out the rows to write."""

import os
from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from entailstore.model import Form, Hierarchy, Ruling, Template
from entailstore.pipeline.hierarchy import build_hierarchy, by_rank, place
from entailstore.pipeline.methods import Method, make_method
from entailstore.pipeline.models import load_scorer
from entailstore.score.general import GENERAL
from entailstore.store.decisions import rulings_for
from entailstore.store.graphs import Difference, StoredFocus
from entailstore.store.keys import template_key

MEMO_TEMPLATES = 3
"""Most foci are this small, and many have the same predicates, so their hierarchies are remembered."""
MEMO_ENTRIES = 50_000


@dataclass(frozen=True)
class Recipe:
    """All that a worker needs besides the foci."""

    snapshot: os.PathLike[str]
    min_support: int
    rulings: tuple[Ruling, ...]

    def needs_solving(self, focus: StoredFocus) -> bool:
        """Whether placing new templates is not enough, as the core lost a template or a ruling names a new one."""
        named = {form for pair in rulings_for(focus.name, self.rulings) for form in pair}
        supports, core = focus.supports(), _core(focus)
        lost = any(not supports[form] for form in core.difference(GENERAL))
        return lost or self.min_support > 1 or bool(named & (supports.keys() - core))

    def learn(self, foci: list[StoredFocus]) -> Difference:
        """Learn with the default method, which each process sets up once."""
        return _default_learner(self).learn(foci)


class Learner:
    def __init__(self, recipe: Recipe, method: Method) -> None:
        self._recipe, self._method, self._scorer = recipe, method, load_scorer(Path(recipe.snapshot))
        self._memo: dict[Hashable, Hierarchy] = {}

    def learn(self, foci: list[StoredFocus]) -> Difference:
        self._scorer.prepare(row[0] for focus in foci for row in focus.templates)
        difference = Difference()
        for focus in foci:
            old = focus.hierarchy()
            difference.add(focus, old, self._solve(focus) if focus.core is None else self._extend(focus, old))
        return difference

    def _solve(self, focus: StoredFocus) -> Hierarchy:
        stated = {form: support for form, support in focus.supports().items() if support}
        supports = {form: support for form, support in stated.items() if support >= self._recipe.min_support}
        negated = frozenset(focus.negated()).intersection(supports)
        ruled = rulings_for(focus.name, self._recipe.rulings)
        if not supports:
            hierarchy = Hierarchy()
        elif len(supports) > MEMO_TEMPLATES:
            hierarchy = build_hierarchy(focus.name, supports, negated, self._method, ruled)
        else:
            if len(self._memo) > MEMO_ENTRIES:
                self._memo.clear()
            key = self._scorer.context(focus.name), tuple(by_rank(supports)), negated, frozenset(ruled.items())
            hierarchy = self._memo.get(key) or build_hierarchy(focus.name, supports, negated, self._method, ruled)
            self._memo[key] = hierarchy
        if below_cut := stated.keys() - hierarchy.means.keys():
            return replace(hierarchy, means={**hierarchy.means, **{form: (form, 1.0) for form in below_cut}})
        return hierarchy

    def _extend(self, focus: StoredFocus, old: Hierarchy) -> Hierarchy:
        core = _core(focus)
        solved = replace(
            old,
            means={form: meaning for form, meaning in old.means.items() if form in core},
            entails={pair: edge for pair, edge in old.entails.items() if pair[0] in core},
        )
        new = [form for form, support in focus.supports().items() if support and form not in core]
        return place(focus.name, solved, new, self._method)


def _core(focus: StoredFocus) -> set[Form]:
    keys = set(focus.core or ())
    return {form for form in focus.supports() if template_key(Template(focus.name, *form)) in keys}


@lru_cache(1)
def _default_learner(recipe: Recipe) -> Learner:
    return Learner(recipe, make_method("default", load_scorer(Path(recipe.snapshot))))
