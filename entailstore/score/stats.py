"""Distributional similarity of predicates: Lin (Lin & Pantel 2001) and BInc (Szpektor & Dagan 2008)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np

from entailstore.errors import InputError

if TYPE_CHECKING:
    from scipy.sparse import csr_array

MAX_PREDICATES_PER_PAIR = 100
"""An argument pair that more predicates join ("patient", "treatment") tells none of them apart, and is skipped."""


def pmi(counts: "csr_array") -> "csr_array":
    """Positive pointwise mutual information of a [templates, features] table of counts."""
    from scipy.sparse import csr_array

    table = counts.tocoo()
    rows, columns = table.coords
    expected = counts.sum(axis=1)[rows] * counts.sum(axis=0)[columns].astype(float) / max(counts.sum(), 1)
    weights = np.log(table.data / expected)
    kept = weights > 0
    return csr_array((weights[kept], (rows[kept], columns[kept])), shape=counts.shape)


def lin_binc(
    premise_shared: np.ndarray, hypothesis_shared: np.ndarray, premise_total: np.ndarray, hypothesis_total: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Lin and BInc, from each side's weight on the features that both have, and on all of its own."""
    tiny = np.finfo(np.float32).tiny
    lin = (premise_shared + hypothesis_shared) / np.maximum(premise_total + hypothesis_total, tiny)
    return lin, np.sqrt(lin * premise_shared / np.maximum(premise_total, tiny))


def similarities(premises: "csr_array", hypotheses: "csr_array") -> tuple[np.ndarray, np.ndarray]:
    """Lin and BInc, each [p, h], of rows of PMI weights over the same features."""
    return lin_binc(
        (premises @ hypotheses.sign().T).toarray(),
        (premises.sign() @ hypotheses.T).toarray(),
        premises.sum(axis=1)[:, None],
        hypotheses.sum(axis=1)[None, :],
    )


@dataclass(frozen=True)
class CorpusStats:
    """Lin and BInc over argument pairs, for every two predicates that share one, in either order of the arguments."""

    predicates: Sequence[str]
    counts: np.ndarray
    """How many argument pairs each predicate joins."""
    keys: np.ndarray
    """Sorted: `(premise * len(predicates) + hypothesis) * 2 + swapped`."""
    values: np.ndarray
    """[keys, 2]: Lin and BInc."""

    @classmethod
    def build(cls, triples: Iterable[tuple[str, str, str, int]]) -> Self:
        """Count (subject, predicate, object, support) rows. Their order makes no difference."""
        from scipy.sparse import csr_array

        names: dict[str, int] = {}
        seen: dict[str, int] = {}
        rows = (
            (names.setdefault(s, len(names)), seen.setdefault(p, len(seen)), names.setdefault(o, len(names)), support)
            for s, p, o, support in triples
            if support > 0 and s != o
        )
        subject, predicate, object_, support = np.fromiter(rows, np.dtype((np.int64, 4))).T
        predicates, size = sorted(seen), len(seen)
        if not size:
            return cls([], np.zeros(0, np.int32), np.zeros(0, np.int64), np.zeros((0, 2), np.float16))
        predicate = np.argsort([seen[name] for name in predicates])[predicate]

        # Row 2p is predicate p as stated, and row 2p + 1 is p with its arguments swapped.
        both_ways = np.concatenate([subject * len(names) + object_, object_ * len(names) + subject])
        pairs, column = np.unique(both_ways, return_inverse=True)
        row = np.concatenate([2 * predicate, 2 * predicate + 1])
        table = csr_array((np.tile(support, 2), (row, column)), shape=(2 * size, len(pairs)))
        weights = pmi(table)
        total = weights.sum(axis=1)
        width = np.bincount(weights.indices, minlength=len(pairs))
        weights = weights[:, np.flatnonzero((width > 1) & (width <= MAX_PREDICATES_PER_PAIR))]

        # Weights are positive, so both products have the same entries.
        forward, backward = weights[::2] @ weights.sign().T, weights[::2].sign() @ weights.T
        forward.sort_indices()
        backward.sort_indices()
        premise, hypothesis = (index.astype(np.int64) for index in forward.tocoo().coords)
        values = np.stack(lin_binc(forward.data, backward.data, total[2 * premise], total[hypothesis]), axis=1)
        counts = np.diff(table.indptr)[::2].astype(np.int32)
        return cls(predicates, counts, premise * 2 * size + hypothesis, values.astype(np.float16))

    def save(self, folder: Path) -> None:
        """Write into `folder`. Files are replaced, never rewritten, so a process that has them mapped is unharmed."""
        folder.mkdir(parents=True, exist_ok=True)
        text = np.frombuffer("\n".join(self.predicates).encode(), np.uint8)
        for name, array in {"counts": self.counts, "keys": self.keys, "values": self.values, "names": text}.items():
            partial = folder / f"{name}.partial.npy"
            np.save(partial, array)
            partial.replace(folder / f"{name}.npy")

    @classmethod
    def load(cls, folder: Path) -> Self:
        """Map what `save` wrote into memory."""
        try:
            text, counts, keys, values = (
                np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r"))
                for name in ("names", "counts", "keys", "values")
            )
        except (OSError, ValueError, EOFError) as error:
            raise InputError(
                f"{folder} holds no corpus statistics ({error}): run `entailstore learn --all`."
            ) from error
        return cls(text.tobytes().decode().split("\n") if text.size else [], counts, keys, values)

    @cached_property
    def index(self) -> dict[str, int]:
        return dict(zip(self.predicates, range(len(self.predicates)), strict=True))

    def lookup(self, premises: np.ndarray, hypotheses: np.ndarray, swapped: np.ndarray) -> np.ndarray:
        """[..., 2]: Lin and BInc for arrays of positions in `predicates` that broadcast; -1 is an unseen predicate."""
        wanted = (premises * len(self.predicates) + hypotheses) * 2 + swapped
        if not len(self.keys):
            return np.zeros((*wanted.shape, 2), np.float32)
        at = np.minimum(self.keys.searchsorted(wanted), len(self.keys) - 1)
        found = (self.keys[at] == wanted) & (hypotheses >= 0)
        return self.values[at].astype(np.float32) * found[..., None]
