"""How the training labels judged the very same two predicates, which settles the commonest pairs."""

from pathlib import Path

import numpy as np

from entailstore.score.vocabulary import Kind, look_up

MOST = 15
"""Votes for and against share one byte."""
VOTES = np.log1p(np.divmod(np.arange(256, dtype=np.float32), MOST + 1))


def precedent_keys(
    size: int, premises: np.ndarray, hypotheses: np.ndarray, slots: tuple[np.ndarray, np.ndarray], kind: Kind
) -> np.ndarray:
    """[2, ...]: each pair's key under any focus, and under this kind of focus with X in these slots."""
    anywhere = ((premises * size + hypotheses) * 2 + (slots[0] ^ slots[1])) * (2 * len(Kind) + 1)
    return np.array([anywhere, anywhere + (1 + 2 * kind + slots[0])])


class Precedents:
    """Labelled predicates are numbered from 1."""

    def __init__(self, folder: Path) -> None:
        predicates = (folder / "predicates.txt").read_text(encoding="utf-8").splitlines()
        self.index = dict(zip(predicates, range(len(predicates)), strict=True))
        self._table = np.asarray(np.load(folder / "precedents.npy", mmap_mode="r"))

    def uses(self, predicate: str) -> int:
        """How many kinds of labelled pair have the predicate as their premise: a measure of how common it is."""
        if predicate not in self.index:
            return 0
        rows, zero = self.index[predicate] + np.arange(2), np.zeros(2, int)
        start, end = self._table.searchsorted(
            precedent_keys(len(self.index), rows, zero, (zero, zero), Kind.OTHER)[0] << 8
        )
        return int(end - start)

    def votes(
        self, premises: np.ndarray, hypotheses: np.ndarray, slots: tuple[np.ndarray, np.ndarray], kind: Kind
    ) -> np.ndarray:
        """[4, p, h]: log counts of labels for, under any focus and under this kind; and then of those against."""
        keys = precedent_keys(len(self.index), premises, hypotheses, slots, kind)
        return VOTES.take(look_up(self._table, keys), axis=1).reshape(4, *keys.shape[1:])
