"""Draw unlabelled graphs of real templates for labelling: `python training/sample.py DATA OUTPUT`.

OUTPUT/triples.tsv holds what was extracted from a sample of every corpus. The candidates, in OUTPUT/graphs.txt, mix
frequent and rare templates, and favour predicates that the labels don't cover yet.
"""

import argparse
import gzip
import json
import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from labels import KEPT_APART, read_labels

from entailstore.model import IS_A, Document, Template
from entailstore.words.names import is_generic

FREQUENT, RARE = 16, 12
"""How many templates of each kind a graph takes."""


def documents(corpus: Path, words: int) -> Iterator[Document]:
    with gzip.open(corpus, "rt") as lines:
        rows = [json.loads(line) for line in lines]
    random.Random(0).shuffle(rows)
    for row in rows:
        if words <= 0:
            return
        words -= len(row["text"].split())
        yield Document(str(row["id"]), corpus.name, row["text"], row["title"])


def extract(data: Path, output: Path, words: int) -> None:
    from entailstore.extract.extractor import Extractor

    extractor = Extractor()
    with output.open("w") as file:
        for corpus in sorted(data.glob("corpora/*/*.jsonl.gz")):
            found = extractor.extract_many(documents(corpus, words))
            stated = {(p.subject, p.predicate, p.object, p.sentence) for each in found for p in each.propositions}
            for triple, support in sorted(Counter(row[:3] for row in stated).items()):
                print(corpus.parent.name, *triple, support, sep="\t", file=file, flush=True)


def read_triples(path: Path) -> list[tuple[str, str, str, str, int]]:
    """Rows of field, subject, predicate, object and support."""
    rows = (line.split("\t") for line in path.read_text().splitlines())
    return [(field, subject, predicate, other, int(support)) for field, subject, predicate, other, support in rows]


def candidates(triples: list[tuple[str, str, str, str, int]], count: int) -> Iterator[str]:
    graphs: dict[tuple[str, str], Counter[Template]] = defaultdict(Counter)
    for field, subject, predicate, other, _ in triples:
        if predicate != IS_A and len(predicate.split()) <= 5:
            graphs[other, field][Template(other, predicate, "subject")] += 1
            graphs[subject, field][Template(subject, predicate, "object")] += 1
    labelled = read_labels()
    covered = Counter(template.predicate for graph in labelled for template in graph.templates)
    done = KEPT_APART | {graph.focus for graph in labelled if "real" in graph.source}
    foci = [key for key in graphs if done.isdisjoint([key[0], *key[0].split()]) and not is_generic(key[0])]
    foci = sorted(foci, key=lambda key: -len(graphs[key]))[: count * 5 // 4]
    rng = random.Random(0)
    for focus, field in rng.sample(foci, min(count, len(foci))):
        ranked = [template for template, _ in graphs[focus, field].most_common()]
        rest = sorted(ranked[FREQUENT:], key=lambda template: rng.random() * (2 + covered[template.predicate]))
        chosen = ranked[:FREQUENT] + rest[:RARE]
        covered.update(template.predicate for template in chosen)
        texts = (f"X {t.predicate}" if t.slot == "subject" else f"{t.predicate} X" for t in chosen)
        yield f"# {focus} | {field}\n{'; '.join(texts)}\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--words", type=int, default=500_000, help="how many to read from each corpus")
    parser.add_argument("--graphs", type=int, default=500)
    options = parser.parse_args()
    options.output.mkdir(parents=True, exist_ok=True)
    triples = options.output / "triples.tsv"
    if not triples.exists():
        extract(options.data, triples, options.words)
    (options.output / "graphs.txt").write_text("\n".join(candidates(read_triples(triples), options.graphs)))


if __name__ == "__main__":
    main()
