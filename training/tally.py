"""Count the labels of each pair of predicates, for `entailstore.score.precedents`."""

from pathlib import Path

import numpy as np
from labels import TrainingGraph
from links import packed

from entailstore.score.precedents import MOST, precedent_keys
from entailstore.score.vocabulary import Vocabulary


def write_precedents(graphs: list[TrainingGraph], vocabulary: Vocabulary, folder: Path) -> None:
    predicates = ["", *sorted({template.predicate for graph in graphs for template in graph.templates})]
    index = {predicate: position for position, predicate in enumerate(predicates)}
    rows = []
    for graph in graphs:
        at = np.array([index[template.predicate] for template in graph.templates])
        slots = np.array([template.slot == "object" for template in graph.templates], int)
        keys = precedent_keys(len(index), at[:, None], at, (slots[:, None], slots), vocabulary.kind(graph.focus))
        entails, counted = graph.targets()
        # Most pairs are plainly unrelated. A lone "no" is kept only where a model might well say "yes".
        telling = entails | entails.T | (entails @ entails.T) | bool(graph.hubs)
        rows += [np.vstack([keys[:, counted], entails[counted], telling[counted]])] * (
            graph.repeats if graph.source == "core" else 1
        )
    anywhere, here, entails, telling = np.hstack(rows)
    _, pair, uses = np.unique(anywhere, return_inverse=True, return_counts=True)
    ever_yes = np.bincount(pair, entails)[pair] > 0
    kept = (uses[pair] > 2) | (np.bincount(pair, telling)[pair] > 0)
    keys, inverse = np.unique(np.concatenate([anywhere[kept], here[ever_yes]]), return_inverse=True)
    labels = np.concatenate([entails[kept], entails[ever_yes]])
    votes = np.array([np.bincount(inverse, labels), np.bincount(inverse, 1 - labels)])
    yes, no = np.ceil(votes * MOST / np.maximum(votes.max(axis=0), MOST)).astype(int)
    np.save(folder / "precedents.npy", packed(dict(zip(keys.tolist(), (yes * (MOST + 1) + no).tolist(), strict=True))))
    (folder / "predicates.txt").write_text("\n".join(predicates), encoding="utf-8")
