"""The probability that one template, or one triple, entails another."""

from collections.abc import Hashable, Iterable, Sequence
from pathlib import Path

import numpy as np

from entailstore.model import Template, Triple
from entailstore.score.encoder import Encoder
from entailstore.score.stats import CorpusStats


class Scorer:
    def __init__(
        self, stats: CorpusStats | None = None, weights: Path | None = None, *, cache: Path | None = None
    ) -> None:
        self.stats = stats
        self._encoder = Encoder()
        self._vectors: dict[str, np.ndarray] = {}

    def context(self, focus: str) -> Hashable:
        """All that `matrix` uses of a focus: foci with equal contexts give the same predicates the same scores."""
        return 0

    def prepare(self, predicates: Iterable[str]) -> None:
        """Embed predicates in bulk, which is far quicker than meeting them one focus at a time."""
        if new := sorted(set(predicates) - self._vectors.keys()):
            self._vectors.update(zip(new, self._encoder.encode(new), strict=True))

    def matrix(self, premises: Sequence[Template], hypotheses: Sequence[Template]) -> np.ndarray:
        self.prepare(t.predicate for t in (*premises, *hypotheses))
        if not premises or not hypotheses:
            return np.zeros((len(premises), len(hypotheses)), np.float32)
        p, h = (
            np.array([self._vectors[t.predicate][:: 1 if t.slot == "subject" else -1].ravel() for t in side])
            for side in (premises, hypotheses)
        )
        v = np.array([np.maximum(h - row, 0).sum(axis=1) for row in p])
        return np.where(v == 0, 1, 1 / (1 + np.exp(np.minimum(0.15 * v - 3.2, 30)))).astype(np.float32)

    def score(self, pairs: Iterable[tuple[Triple, Triple]]) -> np.ndarray:
        return np.array(
            [
                self.matrix(
                    [Template("", p[1], "subject")], [Template("", h[1], "object" if p[0] == h[2] else "subject")]
                )[0, 0]
                for p, h in pairs
            ]
        )
