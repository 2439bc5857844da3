"""What the published methods learn from a corpus with no labels: similarities, their lists, and two classifiers."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from entailstore.errors import InputError
from entailstore.model import Template
from entailstore.score.published.names import LIST_LENGTH
from entailstore.score.published.similarity import Similarities
from entailstore.score.published.swaps import training_pairs

Rows = Iterable[tuple[str, str, str, int]]

MIN_EXAMPLES, MAX_EXAMPLES = 10, 20_000
"""Training pairs of each class."""
LIST_SIZES = (1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 300, 500, LIST_LENGTH)
TUNING_EXAMPLES = 1_000
_ROUNDING = 1 - 1e-9
"""Lists and single pairs add up the same weights in different orders."""


class Linear(NamedTuple):
    """A linear function of the twelve similarities."""

    weights: np.ndarray
    bias: float

    def __call__(self, features: np.ndarray) -> np.ndarray:
        return (features * self.weights).sum(axis=-1) + self.bias


class Corpus:
    """A source of (subject, predicate, object, support) rows. Each model is built from it once, when first needed."""

    def __init__(self, triples: Callable[[], Rows]) -> None:
        self.triples = triples
        self._cutoffs: dict[tuple[str, int, int], float] = {}

    @cached_property
    def similarities(self) -> Similarities:
        similarities = Similarities(self.triples())
        if not similarities.predicates:
            raise InputError("The corpus holds no propositions to learn similarities from: load some text first.")
        return similarities

    @cached_property
    def examples(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Template numbers [pairs, 2], features and labels of WordNet's pairs, shuffled, classes alternating."""
        random, classes = np.random.default_rng(0), []
        for predicates in training_pairs(self.similarities.predicates):
            pairs = 2 * random.permutation(predicates)[: 10 * MAX_EXAMPLES]
            features = self.similarities.features(*np.ascontiguousarray(pairs.T))
            informative = features.any(axis=1)
            classes.append((pairs[informative], features[informative]))
        positives, negatives = (len(pairs) for pairs, _ in classes)
        size = min(positives, negatives, MAX_EXAMPLES)
        if size < MIN_EXAMPLES:
            raise InputError(
                f"The corpus is too small to train on: WordNet finds {positives} positive and {negatives} negative "
                f"pairs of predicates with shared arguments, and training needs {MIN_EXAMPLES} of each. "
                "Load more text, or use the method 'default', which needs no training."
            )
        pairs, features = (np.stack([each[part][:size] for each in classes], axis=1) for part in (0, 1))
        return pairs.reshape(2 * size, -1), features.reshape(2 * size, -1), np.tile([True, False], size)

    @cached_property
    def svm(self) -> Linear:
        """The score S: a linear SVM's distance from its boundary, in margins."""
        from sklearn.svm import LinearSVC

        return self._fit(LinearSVC(dual=False))

    @cached_property
    def log_odds(self) -> Linear:
        """log(P / (1 - P)), by logistic regression."""
        from sklearn.linear_model import LogisticRegression

        return self._fit(LogisticRegression(solver="newton-cholesky"))

    def _fit(self, classifier: Any) -> Linear:
        _, features, labels = self.examples
        mean, spread = features.mean(axis=0), features.std(axis=0) + 1e-9
        classifier.fit((features - mean) / spread, labels)
        weights = classifier.coef_[0] / spread
        return Linear(weights, float(classifier.intercept_[0] - weights @ mean))

    def classify(self, function: Linear, premises: Sequence[Template], hypotheses: Sequence[Template]) -> np.ndarray:
        """[p, h]: `svm` or `log_odds` of every pair."""
        scores = function(self.similarities.features(*self._pairs(premises, hypotheses)))
        return scores.reshape(len(premises), len(hypotheses))

    def listed(self, name: str, size: int, premises: Sequence[Template], hypotheses: Sequence[Template]) -> np.ndarray:
        """[p, h]: the similarity `name` where the premise is in the hypothesis's top `size`, and zero elsewhere."""
        scores = self.similarities.similarity(name, *self._pairs(premises, hypotheses))
        scores = scores.reshape(len(premises), len(hypotheses))
        cutoffs = [self._cutoff(name, size, number) for number in self.similarities.numbers(hypotheses).tolist()]
        return np.where(scores >= np.array(cutoffs) * _ROUNDING, scores, 0.0)

    def list_size(self, name: str) -> int:
        """The K at which "the premise is in the hypothesis's top K" has the best F1 on WordNet's pairs."""
        pairs, _, labels = (part[:TUNING_EXAMPLES] for part in self.examples)
        scores = self.similarities.similarity(name, *np.ascontiguousarray(pairs.T))

        def f1(size: int) -> float:
            cutoffs = np.array([self._cutoff(name, size, number) for number in pairs[:, 1].tolist()])
            predicted = (scores > 0) & (scores >= cutoffs * _ROUNDING)
            return 2 * (predicted & labels).sum() / (predicted.sum() + labels.sum())

        return max(LIST_SIZES, key=f1)

    def _cutoff(self, name: str, size: int, hypothesis: int) -> float:
        if (name, size, hypothesis) not in self._cutoffs:
            scores = self.similarities.best_scores(name, hypothesis)
            for each in {size, *LIST_SIZES}:
                self._cutoffs[name, each, hypothesis] = float(scores[each - 1]) if len(scores) >= each else 0.0
        return self._cutoffs[name, size, hypothesis]

    def _pairs(self, premises: Sequence[Template], hypotheses: Sequence[Template]) -> tuple[np.ndarray, np.ndarray]:
        first, second = self.similarities.numbers(premises), self.similarities.numbers(hypotheses)
        return np.repeat(first, len(second)), np.tile(second, len(first))
