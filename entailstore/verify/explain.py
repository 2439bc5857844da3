"""Both trees of a pair, and the anchors between them."""

from dataclasses import dataclass
from typing import Any

from entailstore.verify.anchors import number_anchors
from entailstore.verify.svm import read
from entailstore.verify.trees import Tree
from entailstore.verify.verdict import Judge, Kernel


@dataclass(frozen=True, slots=True)
class Explanation:
    """What a tree kernel sees of a pair."""

    text: Tree
    hypothesis: Tree
    anchors: list[dict[str, Any]]

    def row(self) -> dict[str, Any]:
        return {"text_tree": str(self.text), "hypothesis_tree": str(self.hypothesis), "anchors": self.anchors}


def explain(text: str, hypothesis: str, judge: Judge | None = None) -> Explanation:
    """The anchors are the paper's, unless `judge` is a learned kernel."""
    (pair,) = read([(text, hypothesis)], learned=bool(judge and judge.name == f"kernel:{Kernel.LEARNED}"))
    anchors = [
        {
            "placeholder": number or None,
            "hypothesis": anchor.hypothesis.text,
            "text": anchor.text.text,
            "weight": round(anchor.weight, 2),
            "reason": anchor.reason,
        }
        for anchor, number in zip(pair.anchors, number_anchors(pair.anchors), strict=True)
    ]
    return Explanation(*pair.trees, anchors)
