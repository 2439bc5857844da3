"""Extraction quality: recall on CaRB beside textacy, and a seeded sample of propositions for a blind judge.

python benchmarks/extraction_quality.py recall DATA
python benchmarks/extraction_quality.py sample DATA sample.jsonl --seed 1
python benchmarks/extraction_quality.py precision sample.jsonl    # once each row has "correct": true or false
"""

import argparse
import gzip
import json
import random
import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from scipy.stats import binomtest
from spacy.lang.en.stop_words import STOP_WORDS

from entailstore.extract.extractor import Extractor
from entailstore.model import Document, Triple
from entailstore.words.lemmas import noun_lemma, verb_lemma

DOCUMENTS_PER_CORPUS = 60
CONTEXT_CHARACTERS = 400


def recall(data: Path) -> None:
    """A gold tuple is found when subject, predicate and object each share a word with their gold part."""
    gold: dict[str, list[Triple]] = defaultdict(list)
    for line in (data / "gold/carb/dev.tsv").read_text(encoding="utf-8").splitlines():
        sentence, relation, *rest = line.split("\t")
        arguments = [argument for argument in rest if argument and not argument.startswith("C: ")]
        if arguments:
            gold[sentence].append((arguments[0], relation, " ".join(arguments[1:])))
    extractions = Extractor().extract_many(Document(str(i), "carb", text) for i, text in enumerate(gold))
    systems = {
        "entailstore": [[(p.subject, p.predicate, p.object) for p in found.propositions] for found in extractions],
        "textacy": textacy_triples(gold),
    }
    total = sum(map(len, gold.values()))
    for name, triples in systems.items():
        found = sum(
            any(all(words(a) & words(b) for a, b in zip(wanted, triple, strict=True)) for triple in own)
            for tuples, own in zip(gold.values(), triples, strict=True)
            for wanted in tuples
        )
        print(f"{name:12} recall {found / total:.3f} ({found} of {total}), from {sum(map(len, triples))} triples")


def words(text: str) -> set[str]:
    """Each word with its lemmas, since canonical names are singular and predicates have no tense. No stop words."""
    found = set(re.findall(r"\w+", text.lower())) - STOP_WORDS
    return (found | set(map(noun_lemma, found)) | set(map(verb_lemma, found))) - STOP_WORDS


def textacy_triples(sentences: Iterable[str]) -> list[list[Triple]]:
    import spacy
    from textacy.extract.triples import subject_verb_object_triples

    from entailstore.assets.spacy_model import fetch_spacy_model

    def text(tokens: Iterable[object]) -> str:
        return " ".join(map(str, tokens))

    docs = spacy.load(fetch_spacy_model(), exclude=["ner"]).pipe(sentences)
    return [[(text(s), text(v), text(o)) for s, v, o in subject_verb_object_triples(doc)] for doc in docs]


def sample(data: Path, output: Path, seed: int, size: int) -> None:
    """Equal shares from each corpus: random documents, read whole, then random propositions of those."""
    chance, extractor = random.Random(seed), Extractor()
    corpora = sorted(data.glob("corpora/*/*.jsonl.gz"))
    rows = []
    for place, path in enumerate(corpora):
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            records = chance.sample([json.loads(line) for line in lines], DOCUMENTS_PER_CORPUS)
        documents = [Document(record["id"], path.name, record["text"], record["title"]) for record in records]
        found = [
            (document, proposition)
            for document, extraction in zip(documents, extractor.extract_many(documents), strict=True)
            for proposition in extraction.propositions
        ]
        for document, proposition in chance.sample(found, len(range(place, size, len(corpora)))):
            rows.append(
                {
                    "corpus": path.name.removesuffix(".jsonl.gz"),
                    "title": document.title,
                    "before": document.text[max(0, proposition.start - CONTEXT_CHARACTERS) : proposition.start],
                    "sentence": proposition.sentence,
                    "subject": proposition.subject,
                    "predicate": proposition.predicate,
                    "object": proposition.object,
                    "stance": proposition.stance,
                    "qualifiers": proposition.qualifiers,
                }
            )
    chance.shuffle(rows)
    lines_out = (json.dumps({"id": i, **row}, ensure_ascii=False) + "\n" for i, row in enumerate(rows))
    output.write_text("".join(lines_out), encoding="utf-8")
    print(f"Wrote {len(rows)} propositions to {output}")


def precision(labelled: Path) -> None:
    verdicts = defaultdict(list)
    for row in map(json.loads, labelled.read_text(encoding="utf-8").splitlines()):
        for group in (row["corpus"], "all"):
            verdicts[group].append(row["correct"])
    for group, values in sorted(verdicts.items()):
        low, high = binomtest(sum(values), len(values)).proportion_ci(method="wilson")
        print(f"{group:18} {sum(values) / len(values):.3f} of {len(values):3}  (95%: {low:.2f} to {high:.2f})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    commands = parser.add_subparsers(required=True)
    for job, paths in ((recall, ["data"]), (sample, ["data", "output"]), (precision, ["labelled"])):
        command = commands.add_parser(job.__name__)
        command.set_defaults(job=job)
        for name in paths:
            command.add_argument(name, type=Path)
        if job is sample:
            command.add_argument("--seed", type=int, default=1)
            command.add_argument("--size", type=int, default=300)
    arguments = vars(parser.parse_args())
    arguments.pop("job")(**arguments)


if __name__ == "__main__":
    main()
