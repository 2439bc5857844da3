"""What a user's labels add to the shipped scores. Each labelled pair shifts the pairs that are worded like it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self
from zipfile import BadZipFile

import numpy as np

from entailstore.errors import InputError
from entailstore.model import Slot, Template
from entailstore.score.pairs import PREDICATE, SLOT, Evidence, Side

REACH = 0.75
"""A label reaches the templates whose vectors have a cosine above this with its own."""
SPREAD = 0.7
"""The most that it counts for another wording, against 1 for its own."""
SLOTS: tuple[Slot, Slot] = ("subject", "object")


class Profile(NamedTuple):
    """Templates as `closeness` needs them."""

    vectors: np.ndarray
    forms: np.ndarray

    @classmethod
    def of(cls, side: Side) -> Self:
        traits = side.has / np.linalg.norm(side.has, axis=1, keepdims=True)
        vectors = np.hstack([traits * 0.6**0.5, side.topic * 0.4**0.5])
        return cls(vectors, 2 * side.codes[:, PREDICATE] + side.codes[:, SLOT])


def closeness(templates: Profile, anchors: Profile) -> np.ndarray:
    """[templates, anchors], from 0 to 1. Templates are close if they share a topic and have the same traits."""
    cosine, same = templates.vectors @ anchors.vectors.T, templates.forms[:, None] == anchors.forms
    return np.maximum(same, SPREAD / (1 - REACH) * np.maximum(cosine - REACH, 0))


@dataclass(frozen=True)
class Adjustment:
    anchors: Profile
    """The labelled templates."""
    pairs: np.ndarray
    """[2, k]: the premise and the hypothesis of each labelled pair, among `anchors`."""
    shifts: np.ndarray
    """[k]: what each pair adds to the log odds."""
    bias: float

    def __call__(self, premises: Side, hypotheses: Side) -> np.ndarray:
        first = closeness(Profile.of(premises), self.anchors)
        second = first if hypotheses is premises else closeness(Profile.of(hypotheses), self.anchors)
        near = first.max(axis=0)[self.pairs[0]] * second.max(axis=0)[self.pairs[1]] > 0
        rows, columns = self.pairs[:, near]
        return (first[:, rows] * self.shifts[near]) @ second[:, columns].T + self.bias

    @classmethod
    def load(cls, path: Path, evidence: Evidence) -> Self:
        try:
            with path.open("rb") as file, np.load(file) as stored:
                forms = zip(stored["predicates"].tolist(), stored["slots"].tolist(), strict=True)
                anchors = [Template("", predicate, SLOTS[slot]) for predicate, slot in forms]
                pairs, shifts, bias = stored["pairs"], stored["shifts"].astype(np.float32), float(stored["bias"])
        except (OSError, ValueError, KeyError, TypeError, EOFError, BadZipFile) as error:
            raise InputError(f"{path} holds no trained weights: give a file that `entailstore train` wrote.") from error
        return cls(Profile.of(evidence.side(anchors)), pairs, shifts, bias)


def save_adjustment(
    path: Path, anchors: Sequence[Template], pairs: np.ndarray, shifts: np.ndarray, bias: float
) -> None:
    """The file names its templates and holds no vectors, so it outlives a change of the shipped weights."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            np.savez_compressed(
                file,
                predicates=[anchor.predicate for anchor in anchors],
                slots=[SLOTS.index(anchor.slot) for anchor in anchors],
                pairs=pairs.astype(np.int32),
                shifts=shifts.astype(np.float16),
                bias=bias,
            )
    except OSError as error:
        raise InputError(f"Can't write {path} ({error.strerror}): choose another place.") from error
