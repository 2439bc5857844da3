"""The probability that one template, or one triple, entails another."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from entailstore.errors import InputError
from entailstore.model import Template, Triple
from entailstore.score.adjustment import Adjustment
from entailstore.score.encoder import sigmoid
from entailstore.score.pairs import FEATURES, NEGATED, Evidence, Side
from entailstore.score.stats import CorpusStats
from entailstore.score.vocabulary import WEIGHTS, Kind

BLOCK = 1 << 14
"""How many pairs are scored at once, so that their features stay in the processor's cache."""
CERTAIN = 30.0
TRAINED_PRIOR = 0.05
"""The share of pairs that entail in the labelled graphs of real templates."""
USUAL_PRIOR = 0.15
"""Pairs that someone picks out to score entail more often than two templates that only share a focus."""
CAUTION = 0.7
"""Free wordings are further from the labels than extracted templates are, so their log odds shrink to this share."""
DOUBTFUL = -1.0
"""The highest log odds of a pair that the labels deny at least as often as they affirm it."""
DIRECTION = 0.25
"""How much a likelier converse counts against a pair of triples. In a graph, transitivity sorts out directions."""
OPPOSED = 4.0
"""What WordNet's antonyms lose in log odds, unless they share a sense or a label says otherwise."""
SAME_PREDICATE, SAME_SLOT, SAME_TAIL, SAME_SENSE, OPPOSITE = map(
    FEATURES.index, ("same predicate", "same slot", "same tail", "same sense", "opposite")
)
HAS_TAIL = [FEATURES.index("premise has tail"), FEATURES.index("hypothesis has tail")]


class Scorer:
    """Calibrated entailment scores. It needs no corpus, and is safe to share between threads.

    Args:
        stats: a corpus's distributional similarities, which count for more the larger it is.
        weights: a file that `score.train.adapt` wrote.
        model: a folder that `training/build.py` wrote.
    """

    def __init__(self, stats: CorpusStats | None = None, weights: Path | None = None, *, model: Path = WEIGHTS) -> None:
        self.stats = stats
        self.evidence = Evidence(model, stats)
        self._kind = lru_cache(1 << 16)(self.evidence.encoder.vocabulary.kind)
        with np.load(model / "combiner.npz") as stored:
            self._combiner = dict(stored)
        self._adjustment = Adjustment.load(Path(weights), self.evidence) if weights else None

    def context(self, focus: str) -> Kind:
        """All that `matrix` uses of a focus: foci of one kind give the same predicates the same scores."""
        return self._kind(focus)

    def prepare(self, predicates: Iterable[str]) -> None:
        """Embed predicates in bulk, which is quicker than meeting them one focus at a time."""
        self.evidence.embed(set(predicates))

    def matrix(self, premises: Sequence[Template], hypotheses: Sequence[Template]) -> np.ndarray:
        """float32 [p, h]: the probability that each premise entails each hypothesis. All share one focus."""
        return sigmoid(self.logits(premises, hypotheses))

    def logits(self, premises: Sequence[Template], hypotheses: Sequence[Template]) -> np.ndarray:
        """`matrix`, as log odds."""
        if not premises or not hypotheses:
            return np.zeros((len(premises), len(hypotheses)), np.float32)
        kind, first = self.context(hypotheses[0].focus), self.evidence.side(premises)
        second = first if hypotheses is premises else self.evidence.side(hypotheses)
        logits = self._affirmed(first, second, kind)
        denied, denying = first.codes[:, NEGATED, None], second.codes[:, NEGATED]
        if denied.any() or denying.any():  # "does not affect" entails "does not reduce"
            logits = np.where(denied & denying, self._affirmed(second, first, kind).T, logits)
            logits[denied != denying] = -CERTAIN
        return logits

    def score(self, pairs: Iterable[tuple[Triple, Triple]], *, prior: float = USUAL_PRIOR) -> np.ndarray:
        """The probability that each premise entails its hypothesis. Both are triples in any wording.

        `prior` is the share of pairs that entail, among those of yours whose arguments match. Raise it to group loose
        restatements of a fact; from about 0.5, some opposites pass too.
        """
        from entailstore.score.triples import score_triples

        if not 0 < prior < 1:
            raise InputError(f"The prior {prior!r} is no share: give a number between 0 and 1, such as {USUAL_PRIOR}.")
        shift = float(np.log(prior / (1 - prior) * (1 - TRAINED_PRIOR) / TRAINED_PRIOR))

        def follows(premises: Sequence[Template], hypotheses: Sequence[Template]) -> np.ndarray:
            forward, backward = self.logits(premises, hypotheses), self.logits(hypotheses, premises).T
            return CAUTION * (forward + DIRECTION * (forward - backward)) + shift

        return score_triples(pairs, follows, self.evidence)

    def _affirmed(self, premises: Side, hypotheses: Side, kind: Kind) -> np.ndarray:
        rows, columns = len(premises.codes), len(hypotheses.codes)
        if rows * columns <= BLOCK:
            return self._block(premises, hypotheses, kind)
        height = min(rows, max(BLOCK // columns, int(BLOCK**0.5)))
        width, logits = BLOCK // height, np.empty((rows, columns), np.float32)
        for down in (slice(top, top + height) for top in range(0, rows, height)):
            for across in (slice(left, left + width) for left in range(0, columns, width)):
                logits[down, across] = self._block(premises.rows(down), hypotheses.rows(across), kind)
        return logits

    def _block(self, premises: Side, hypotheses: Side, kind: Kind) -> np.ndarray:
        features, weights = self.evidence.features(premises, hypotheses, kind), self._combiner
        flat = features.reshape(len(features), -1)
        hidden = weights["hidden"] @ flat
        hidden += weights["hidden_bias"]
        np.maximum(hidden, 0, out=hidden)
        logits = (weights["top"] @ hidden + weights["direct"] @ flat + weights["bias"]).reshape(features.shape[1:])
        # "Improve" entails "increase" for some foci only. Such an edge needs the labels' backing for this kind.
        for_it, for_here, against, against_here = features[-4:]
        contested = (against >= for_it) & (for_it > 1) & (for_here <= against_here)
        np.minimum(logits, DOUBTFUL, out=logits, where=contested)
        # A second content word may turn the direction back: "reduce loss of" and "increase".
        alike = features[SAME_TAIL] >= np.maximum(*features[HAS_TAIL])
        logits -= OPPOSED * (features[OPPOSITE] * features[SAME_SLOT] * alike > features[SAME_SENSE] + for_it)
        if self._adjustment:
            logits += self._adjustment(premises, hypotheses)
        logits[features[SAME_PREDICATE] * features[SAME_SLOT] > 0] = CERTAIN
        return logits
