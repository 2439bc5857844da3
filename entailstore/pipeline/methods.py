"""The ways to learn a graph, by name: the default, and those of Berant, Dagan and Goldberger (2010) as published.

A name may carry a setting after a colon ("ilp-score:0.5", "binc-pairs:50"). A similarity takes the zero constraints
with "+zeros" ("binc-pairs+zeros:50").
"""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

from entailstore.errors import InputError
from entailstore.model import Template
from entailstore.score.published.names import ARGUMENTS, FORMS, FUNCTIONS, LIST_LENGTH, SIMILARITIES

if TYPE_CHECKING:
    import numpy as np

    from entailstore.pipeline.graph import Graph
    from entailstore.score.published.corpus import Corpus, Rows
    from entailstore.score.scorer import Scorer

Edges = Iterable[tuple[int, int]]

METHODS = {
    "default": "the shipped scorer, then the solver",
    "ilp": "the paper's classifier; the integer program over log odds, with nothing to tune",
    "ilp-score": "the integer program over the SVM's score less lambda (ilp-score:LAMBDA)",
    "ilp-snow": "the integer program over log odds with Snow's prior factor (ilp-snow:K)",
    "greedy": "Snow's greedy search over log odds, with nothing to tune",
    "greedy-score": "Snow's greedy search over the SVM's score less lambda (greedy-score:LAMBDA)",
    "greedy-snow": "Snow's greedy search with Snow's prior factor (greedy-snow:K)",
    "local": "the classifier's probability without transitivity; for evaluation only",
    "local-score": "the SVM's score less lambda without transitivity; for evaluation only (local-score:LAMBDA)",
    "wordnet": "edges to WordNet synonyms and direct hypernyms, closed",
} | {
    name: f"the top K by {FUNCTIONS[function]} over {FORMS[form]}, with {ARGUMENTS[argument]}, closed ({name}:K)"
    for name, (function, form, argument) in SIMILARITIES.items()
}


class Method(Protocol):
    @property
    def threshold(self) -> float:
        """The local probability above which an edge is worth having."""

    def matrix(self, premises: Sequence[Template], hypotheses: Sequence[Template]) -> "np.ndarray":
        """[p, h]: local probabilities, before transitivity."""

    def __call__(
        self, focus: str, templates: Sequence[Template], forbidden: Edges = (), required: Edges = ()
    ) -> "Graph":
        """The graph of one focus. The same input gives the same graph."""


class Choice(NamedTuple):
    """A method's name, taken apart."""

    name: str
    zeros: bool
    setting: float | None


def parse_method(text: str) -> Choice:
    """Check a name without loading anything."""
    head, colon, value = text.partition(":")
    name = head.removesuffix("+zeros")
    if name not in (METHODS if name == head else SIMILARITIES):
        raise InputError(f"There is no method {text!r}: choose from {', '.join(METHODS)}.")
    if not colon:
        return Choice(name, name != head, None)
    try:
        setting = float(value)
    except ValueError:
        setting = math.nan
    if name in SIMILARITIES:
        valid, wanted = setting.is_integer() and 1 <= setting <= LIST_LENGTH, f"a whole K from 1 to {LIST_LENGTH}"
    elif name.endswith("-snow"):
        valid, wanted = 1e-6 <= setting <= 1e6, "a prior factor from 1e-6 to 1e6"
    elif name.endswith("-score"):
        valid, wanted = abs(setting) <= 20, "a lambda from -20 to 20"
    else:
        valid, wanted = False, "no setting"
    if not valid:
        raise InputError(f"The method {name!r} takes {wanted}, not {value!r}: write {head!r} alone for its default.")
    return Choice(name, name != head, setting)


def make_method(
    name: str,
    scorer: "Scorer | None",
    corpus: "Corpus | Callable[[], Rows] | None" = None,
    *,
    transitive: bool = True,
) -> Method:
    """The method of that name, trained and ready.

    Args:
        scorer: serves "default" only.
        corpus: serves the paper's methods only: a function that yields (subject, predicate, object, support) rows, or
            a `Corpus` around one, which several methods may share.
        transitive: refuse the two "local" baselines, whose graphs are not.
    """
    choice = parse_method(name)
    if choice.name.startswith("local") and transitive:
        raise InputError(f"The method {name!r} gives no transitive graph, so only `evaluate` takes it: try 'ilp'.")
    if choice.name == "default":
        from entailstore.score.scorer import Scorer

        return Default(scorer or Scorer())

    from entailstore.pipeline.published import make_published

    return make_published(choice, corpus)


class Default:
    def __init__(self, scorer: "Scorer") -> None:
        from entailstore.pipeline.graph import THRESHOLD

        self.scorer, self.threshold = scorer, THRESHOLD

    def matrix(self, premises: Sequence[Template], hypotheses: Sequence[Template]) -> "np.ndarray":
        return self.scorer.matrix(premises, hypotheses)

    def __call__(
        self, focus: str, templates: Sequence[Template], forbidden: Edges = (), required: Edges = ()
    ) -> "Graph":
        from entailstore.pipeline.graph import learn_graph

        return learn_graph(focus, templates, self.scorer, forbidden=forbidden, required=required)
