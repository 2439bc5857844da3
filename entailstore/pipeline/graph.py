"""From the templates of one focus to their entailment graph: score every pair, then solve for transitivity."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from entailstore.errors import InputError
from entailstore.model import Template
from entailstore.score.scorer import Scorer
from entailstore.solve.optimize import LEARN_EFFORT, optimize

THRESHOLD = 0.45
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
        raise InputError(f"There is no method {method!r}: choose 'default'.")
    probabilities = scorer.matrix(nodes, nodes)
    solution = optimize(edge_weights(probabilities), forbidden, required, time_limit=None, effort=LEARN_EFFORT)
    return Graph(nodes, solution.edges, probabilities, solution.objective, solution.bound, solution.optimal)
