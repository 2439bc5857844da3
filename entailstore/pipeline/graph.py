"""From the templates of one focus to their entailment graph: score every pair, then solve for transitivity."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from entailstore.errors import InputError
from entailstore.model import Template
from entailstore.pipeline.methods import make_method
from entailstore.score.scorer import Scorer
from entailstore.solve.optimize import LEARN_EFFORT, optimize

if TYPE_CHECKING:
    from entailstore.score.published.corpus import Corpus, Rows

THRESHOLD = 0.4
"""The probability at which an edge's weight is zero."""

MAX_TEMPLATES = 5_000


@dataclass(frozen=True)
class Graph:
    """A transitive relation over `templates`: (i, j) in `edges` says that template i entails template j."""

    templates: tuple[Template, ...]
    edges: set[tuple[int, int]]
    probabilities: np.ndarray
    """[n, n]: the local score of each pair, before transitivity."""
    objective: float
    bound: float
    """No transitive graph has a higher objective."""
    optimal: bool


def edge_weights(probabilities: np.ndarray) -> np.ndarray:
    """What each edge adds to the objective: its expected gain in right edges, less the price of claiming one."""
    return probabilities.astype(np.float64) - THRESHOLD


def learn_graph(
    focus: str,
    templates: Sequence[str | Template],
    scorer: Scorer,
    *,
    method: str = "default",
    corpus: "Corpus | Callable[[], Rows] | None" = None,
    forbidden: Iterable[tuple[int, int]] = (),
    required: Iterable[tuple[int, int]] = (),
) -> Graph:
    """Learn which templates, such as "X reduce nausea", entail which. The same input gives the same graph."""
    if isinstance(templates, str):
        raise InputError(f"Templates must be a list, not the string {templates!r}: write [{templates!r}].")
    nodes = tuple(Template.parse(each, focus) if isinstance(each, str) else each for each in templates)
    if len(nodes) > MAX_TEMPLATES:
        raise InputError(f"{len(nodes)} templates are more than one graph takes ({MAX_TEMPLATES}): keep the commonest.")
    if method != "default":
        return make_method(method, scorer, corpus)(focus, nodes, forbidden, required)
    probabilities = scorer.matrix(nodes, nodes)
    solution = optimize(edge_weights(probabilities), forbidden, required, time_limit=None, effort=LEARN_EFFORT)
    return Graph(nodes, solution.edges, probabilities, solution.objective, solution.bound, solution.optimal)
