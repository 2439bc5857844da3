"""Labelled entailment graphs, and their JSON Lines form."""

import json
from collections.abc import Iterator, Set
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from entailstore.errors import InputError
from entailstore.model import Template

Edge = tuple[int, int]
EXAMPLE = '{"focus": "nausea", "templates": ["X relieve nausea", "X reduce nausea"], "edges": [[0, 1]]}'


@dataclass(frozen=True)
class LabelledGraph:
    """Templates of one focus. (i, j) in `edges` says that i entails j; all other pairs but `disputed` are negative."""

    focus: str
    templates: tuple[Template, ...]
    edges: frozenset[Edge]
    disputed: frozenset[Edge] = frozenset()

    def targets(self) -> tuple[np.ndarray, np.ndarray]:
        """Two [n, n] masks: the pairs that entail, and the pairs that count."""
        size = len(self.templates)
        entails, counted = np.zeros((size, size), bool), ~np.eye(size, dtype=bool)
        for edge in self.edges:
            entails[edge] = True
        for edge in self.disputed - self.edges:
            counted[edge] = False
        return entails, counted

    def compare(self, edges: Set[Edge]) -> tuple[float, float, float]:
        """Precision, recall and F1 of predicted edges."""
        predicted = edges - (self.disputed - self.edges)
        right = len(predicted & self.edges)
        precision = right / len(predicted) if predicted else 1.0
        recall = right / len(self.edges) if self.edges else 1.0
        return precision, recall, 2 * precision * recall / (precision + recall or 1)


def read_graphs(path: Path) -> Iterator[LabelledGraph]:
    """Read one graph a line: `focus`, `templates`, `edges` and, optionally, `disputed`."""
    try:
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except (OSError, UnicodeError) as error:
        raise InputError(f"Can't read {path} ({error}): give a UTF-8 JSON Lines file of labelled graphs.") from error
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                yield _graph(json.loads(line))
            except (ValueError, KeyError, TypeError, AttributeError) as error:
                cause = f"no {error} field" if isinstance(error, KeyError) else error
                raise InputError(f"{path}, line {number}: {cause}. Each line should look like {EXAMPLE}") from error


def _graph(row: dict) -> LabelledGraph:
    templates = tuple(Template.parse(text, row["focus"]) for text in row["templates"])
    edges, disputed = (
        frozenset((i, j) for i, j in pairs if i != j) for pairs in (row["edges"], row.get("disputed", ()))
    )
    for edge in edges | disputed:
        if not all(type(index) is int and 0 <= index < len(templates) for index in edge):
            raise ValueError(f"{list(edge)} is no pair of positions among {len(templates)} templates")
    return LabelledGraph(row["focus"], templates, edges, disputed)
