"""Ask your own text questions, and get inferred answers with evidence. Nothing heavy is imported until it is needed."""

from collections.abc import Iterable, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import numpy as np

    from entailstore.errors import EntailstoreError
    from entailstore.model import Answer, Proposition, Stance, Template, Triple
    from entailstore.pipeline.graph import Graph
    from entailstore.service import EntailStore
    from entailstore.solve.optimize import optimize
    from entailstore.verify.verdict import Verdict

__version__ = "0.1.0"
__all__ = [
    "Answer",
    "EntailStore",
    "EntailstoreError",
    "Proposition",
    "Stance",
    "Template",
    "extract",
    "learn_graph",
    "optimize",
    "score",
    "verify",
]

_LAZY = {"EntailStore": "service", "EntailstoreError": "errors", "optimize": "solve.optimize"}

# A sub-package's first import binds its name here. Doing that now keeps it from replacing the function of that name.
for _package in ("extract", "score", "verify"):
    import_module(f"{__name__}.{_package}")


def extract(text: str, *, title: str = "") -> "list[Proposition]":
    """The propositions of a text. `title` is the subject of sentences such as "Symptoms include fever."."""
    from entailstore.extract.extractor import extract_text

    return extract_text(text, title=title)


def score(pairs: "Iterable[tuple[Triple, Triple]]", **settings: float) -> "np.ndarray":
    """P(premise entails hypothesis) for pairs of (subject, predicate, object). See `Scorer.score` for `prior`."""
    from entailstore.score.shipped import shipped_scorer

    return shipped_scorer().score(pairs, **settings)


def learn_graph(focus: str, templates: "Sequence[str | Template]") -> "Graph":
    """The transitive graph over templates such as "X reduce nausea": (i, j) in `.edges` says that i entails j."""
    from entailstore.pipeline import graph
    from entailstore.score.shipped import shipped_scorer

    return graph.learn_graph(focus, templates, shipped_scorer())


def verify(text: str, hypothesis: str, *, judge: str | None = None) -> "Verdict":
    """Whether a text entails or contradicts a sentence: `.label`, `.probability`, and the `.judge` that said so."""
    from entailstore.verify import judges

    return judges.verify(text, hypothesis, judge=judge)


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_LAZY.get(name, 'model')}"), name)


def __dir__() -> list[str]:
    return __all__
