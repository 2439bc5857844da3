"""Train, keep and apply an SVM over the kernels of Zanzotto & Moschitti (2006)."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import log
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from entailstore.corpus.files import reading
from entailstore.errors import InputError
from entailstore.score.shipped import shipped_scorer
from entailstore.verify.anchors import Anchor, anchored_trees, find_anchors
from entailstore.verify.features import features, rate_verbs, verbs
from entailstore.verify.kernel import TreePair, gram
from entailstore.verify.pairs import LabelledPair
from entailstore.verify.syntax import Word, analyse
from entailstore.verify.trees import Tree
from entailstore.verify.verdict import Kernel, Label, Pair, Verdict, check_pair

FORMAT = 1
ARRAYS = ("means", "scales", "vectors", "weights")
COST = 0.3
"""The SVM's C."""
PAPER_WEIGHT = 0.25
"""What Kl + Ks counts for in the `learned` kernel, beside its features."""
MAX_TRAINING_PAIRS = 10_000
"""The Gram matrix grows with the square of this."""
MAX_TEXT_LENGTH = 10_000
FOLDS = 5
BATCH_PAIRS = 1_000


@dataclass(frozen=True, slots=True)
class Reading:
    """One pair, parsed and anchored."""

    text: Sequence[Word]
    hypothesis: Sequence[Word]
    anchors: Sequence[Anchor]
    trees: TreePair
    features: Sequence[float]


def read(pairs: Sequence[Pair], *, learned: bool = False) -> list[Reading]:
    """With `learned`, verbs are anchored by the entailment scorer too, and there are features."""
    for text, hypothesis in pairs:
        check_pair(text, hypothesis)
        if len(text) > MAX_TEXT_LENGTH:
            raise InputError(
                f"The text {text[:40]!r}... has {len(text):,} characters, and tree kernels take {MAX_TEXT_LENGTH:,}: "
                "shorten it, or choose the judge 'light' or 'nli'."
            )
    texts, hypotheses = (analyse(pair[side] for pair in pairs) for side in (0, 1))
    if learned:
        shipped_scorer().prepare(verb.predicate for words in (*texts, *hypotheses) for verb in verbs(words))
    readings = []
    for text_words, words in zip(texts, hypotheses, strict=True):
        rated = rate_verbs(text_words, words, shipped_scorer()) if learned else {}
        anchors = find_anchors(text_words, words, rated)
        vector = features(text_words, words, anchors, rated) if learned else []
        readings.append(Reading(text_words, words, anchors, anchored_trees(text_words, words, anchors), vector))
    return readings


@dataclass(frozen=True, eq=False)
class KernelModel:
    """A trained SVM: its support pairs as trees and vectors, and their weights.

    A vector is a pair's lexical similarity, followed by the features of the `learned` kernel.
    """

    kernel: Kernel
    idf: dict[str, float]
    """By lemma, from the training texts; under "" for unseen words."""
    means: NDArray
    scales: NDArray
    """With `means`, standardises a vector."""
    trees: Sequence[TreePair]
    vectors: NDArray
    weights: NDArray
    bias: float = 0.0
    slope: float = 1.0
    """Turns a margin into log odds."""

    @classmethod
    def train(cls, pairs: Sequence[LabelledPair], *, kernel: Kernel | str = Kernel.LEARNED) -> Self:
        """The same pairs in the same order give the same model."""
        from sklearn.linear_model import LogisticRegression
        from sklearn.model_selection import cross_val_predict
        from sklearn.svm import SVC

        kernel, labels = _known(kernel), _labels(pairs)
        readings = read([(pair.text, pair.hypothesis) for pair in pairs], learned=kernel is Kernel.LEARNED)
        counts = Counter(lemma for each in readings for lemma in {word.lemma for word in each.text})
        idf = {lemma: log((len(pairs) + 2) / (count + 1)) for lemma, count in sorted({**counts, "": 0}.items())}
        vectors, trees = _vectors(readings, idf), [each.trees for each in readings]
        spread = vectors.std(axis=0)
        model = cls(
            kernel, idf, vectors.mean(axis=0), np.where(spread > 1e-9, spread, 1), trees, vectors, np.zeros(len(pairs))
        )

        matrix = model._similarities(None, vectors)
        svm = SVC(kernel="precomputed", C=COST)
        folds = min(FOLDS, labels.sum(), (~labels).sum())
        slope = 0.0
        if folds > 1:
            held_out = cross_val_predict(svm, matrix, labels, cv=int(folds), method="decision_function")
            slope = LogisticRegression(fit_intercept=False).fit(held_out[:, None], labels).coef_.item()
        kept = svm.fit(matrix, labels).support_
        return replace(
            model,
            trees=[trees[index] for index in kept],
            vectors=vectors[kept],
            weights=svm.dual_coef_[0],
            bias=svm.intercept_.item(),
            slope=max(slope, 0.0),
        )

    @property
    def name(self) -> str:
        return f"kernel:{self.kernel}"

    def read(self, pairs: Sequence[Pair]) -> list[Reading]:
        return read(pairs, learned=self.kernel is Kernel.LEARNED)

    def judge(self, pairs: Sequence[Pair]) -> list[Verdict]:
        """The SVM's own decisions. It knows two classes, so it never says contradiction."""
        verdicts = []
        for start in range(0, len(pairs), BATCH_PAIRS):
            readings = self.read(pairs[start : start + BATCH_PAIRS])
            matrix = self._similarities([each.trees for each in readings], _vectors(readings, self.idf))
            for margin in matrix @ self.weights + self.bias:
                probability = float(1 / (1 + np.exp(-self.slope * abs(margin))))
                verdicts.append(Verdict(Label.ENTAILMENT if margin > 0 else Label.NEUTRAL, probability, self.name))
        return verdicts

    def _similarities(self, trees: Sequence[TreePair] | None, vectors: NDArray) -> NDArray:
        """[pairs, own pairs]. With no `trees`, the pairs are the model's own."""
        theirs, own = (vectors - self.means) / self.scales, (self.vectors - self.means) / self.scales
        matrix = np.outer(theirs[:, 0], own[:, 0])
        if self.kernel is not Kernel.LEXICAL:
            sides = (self.trees, None) if trees is None else (trees, self.trees)
            matrix += gram(*sides, placeholders=self.kernel is not Kernel.TREE)
        if self.kernel is Kernel.LEARNED:
            matrix *= PAPER_WEIGHT
            matrix += theirs @ own.T / len(self.scales)
        return matrix

    def save(self, path: str | Path) -> None:
        """Write one JSON file."""
        stored = vars(self) | {
            "format": FORMAT,
            "trees": [[tree.to_rows() for tree in pair] for pair in self.trees],
        }
        with reading(Path(path)):
            Path(path).write_text(json.dumps(stored, default=np.ndarray.tolist, separators=(",", ":")), "utf-8")

    @classmethod
    def load(cls, path: str | Path) -> Self:
        with reading(Path(path)):
            data = Path(path).read_bytes()
        try:
            stored = json.loads(data)
            if stored["format"] != FORMAT:
                raise ValueError(f"format {stored['format']}, not {FORMAT}")
            trees = [(Tree.from_rows(text), Tree.from_rows(hypothesis)) for text, hypothesis in stored["trees"]]
            means, scales, vectors, weights = (np.array(stored[key], float) for key in ARRAYS)
            if not vectors.shape == (len(trees), len(scales)) == (len(weights), len(means)) or "" not in stored["idf"]:
                raise ValueError("its parts differ in size")
            bias, slope = float(stored["bias"]), float(stored["slope"])
            return cls(
                Kernel(stored["kernel"]), dict(stored["idf"]), means, scales, trees, vectors, weights, bias, slope
            )
        except (ValueError, LookupError, TypeError) as error:
            raise InputError(
                f"{path} is no kernel model that this release reads ({error}). Make one with `entailstore rte train`."
            ) from error


def _vectors(readings: Sequence[Reading], idf: dict[str, float]) -> NDArray:
    return np.array([[_lexical_similarity(each, idf), *each.features] for each in readings])


def _lexical_similarity(pair: Reading, idf: dict[str, float]) -> float:
    """Corley & Mihalcea (2005): the idf-weighted mean of each hypothesis word's best similarity in the text."""
    weights = {word: idf.get(word.lemma, idf[""]) for word in pair.hypothesis if word.is_content}
    return sum(anchor.weight * weights[anchor.hypothesis] for anchor in pair.anchors) / (sum(weights.values()) or 1)


def _known(kernel: str) -> Kernel:
    if kernel not in list(Kernel):
        raise InputError(f"There is no kernel {kernel!r}. Choose one of {', '.join(Kernel)}.")
    return Kernel(kernel)


def _labels(pairs: Sequence[LabelledPair]) -> NDArray:
    if len(pairs) > MAX_TRAINING_PAIRS:
        raise InputError(f"{len(pairs):,} pairs are over the limit of {MAX_TRAINING_PAIRS:,}: train on a sample.")
    positives = sum(pair.entails for pair in pairs)
    if positives in (0, len(pairs)):
        raise InputError(
            f"{positives} of the {len(pairs)} pairs are entailments. Give pairs of both kinds, and some hundreds for "
            "a useful model."
        )
    return np.array([pair.entails for pair in pairs])
