"""Rebuild the shipped weights: `python training/build.py DATA WORK`. It needs the nli extra, for torch.

WORK keeps the slow steps, the word vectors and the extracted sample, for the next run.
"""

import argparse
import shutil
from dataclasses import replace
from pathlib import Path
from zlib import crc32

import numpy as np
from combiner import examples, fit_combiner
from kinds import classify
from labels import TrainingGraph, read_labels
from links import frequency, link_table
from network import Network, Settings, fit
from sample import extract, read_triples
from tally import write_precedents

from entailstore.score.parts import take_apart
from entailstore.score.stats import CorpusStats
from entailstore.score.vocabulary import WEIGHTS, Vocabulary

FOLDS = 4
SAMPLE_WORDS = 1_000_000


def is_held_out(graph: TrainingGraph) -> bool:
    """One focus in FOLDS. The word lists always train, as their predicates are known in use too."""
    return crc32(graph.focus.encode()) % FOLDS == 0 and not (graph.hubs or graph.source.startswith(("lexicon", "core")))


def write_vocabulary(start: Path, predicates: set[str], folder: Path) -> None:
    with np.load(start) as stored:
        entries = ["", *stored["entries"].tolist()]
        vectors = np.pad(stored["vectors"], ((1, 0), (0, 0))) * stored["vectors"].shape[1] ** 0.5
    layout = [("values", "i1", vectors.shape[1]), ("scale", "f4"), ("frequency", "f2"), ("kind", "i2")]
    rows = np.zeros(len(entries), layout)
    rows["scale"] = np.abs(vectors).max(axis=1) / 127
    rows["values"][1:] = np.round(vectors[1:] / rows["scale"][1:, None])
    rows["frequency"], rows["kind"] = list(map(frequency, entries)), classify(entries, vectors)
    known = set(entries)
    heads = {take_apart(predicate, known).phrase for predicate in predicates}
    folder.mkdir(parents=True, exist_ok=True)
    np.save(folder / "words.npy", rows)
    np.save(folder / "links.npy", link_table(entries, heads))
    (folder / "words.txt").write_text("\n".join(entries), encoding="utf-8")


def write_network(network: Network, folder: Path) -> None:
    weights = {name: tensor for name, tensor in network.state_dict().items() if name not in ("kinds", "raw_likeness")}
    arrays = {name: tensor.detach().half().numpy() for name, tensor in (weights | network.pair_weights()).items()}
    np.savez(folder / "network.npz", mark_names=list(network.mark_index), **arrays)


def build(data: Path, work: Path, output: Path, settings: Settings, share: float, final: bool) -> None:
    work.mkdir(parents=True, exist_ok=True)
    if not (work / "triples.tsv").exists():
        extract(data, work / "triples.partial", SAMPLE_WORDS)
        (work / "triples.partial").rename(work / "triples.tsv")
    if not (work / "vectors.npz").exists():
        from word_vectors import make_vectors

        make_vectors(data, work / "vectors.npz")
    graphs, triples = read_labels(), [row[1:] for row in read_triples(work / "triples.tsv")]
    if not (work / "vocabulary").exists():
        predicates = {row[1] for row in triples} | {each.predicate for graph in graphs for each in graph.templates}
        write_vocabulary(work / "vectors.npz", predicates, work / "vocabulary")
    shutil.copytree(work / "vocabulary", output, dirs_exist_ok=True)
    vocabulary = Vocabulary(output)

    seen = [graph for graph in graphs if not is_held_out(graph)]
    seen = sorted(seen, key=lambda graph: crc32(graph.focus[::-1].encode()))[: round(share * len(seen))]
    print(f"Training on {len(seen)} of {len(graphs)} graphs")
    write_network(fit(vocabulary, seen, settings), output)
    write_precedents(seen, vocabulary, output)
    corpora = [None, CorpusStats.build(triples), CorpusStats.build(triples[::20])]
    fit_combiner(*examples(output, list(filter(is_held_out, graphs)), corpora), output / "combiner.npz")
    if final:
        write_network(fit(vocabulary, graphs, settings), output)
        write_precedents(graphs, vocabulary, output)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    parser.add_argument("--hold-out", action="store_true", help="leave a quarter of the foci unseen by the encoder")
    parser.add_argument("--share", type=float, default=1, help="with --hold-out, train on this share of the rest")
    parser.add_argument("--epochs", type=int, default=Settings.epochs)
    options = parser.parse_args()
    settings = replace(Settings(), epochs=options.epochs)
    build(options.data, options.work, options.output, settings, options.share, not options.hold_out)


if __name__ == "__main__":
    main()
