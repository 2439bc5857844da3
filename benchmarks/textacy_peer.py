"""textacy's subject-verb-object triples on two processes, without NER: `textacy_peer.py MODEL FILE.jsonl`.

Each process parses and extracts its own documents, which is quicker than `nlp.pipe(n_process=2)`.
"""

import json
import sys
from functools import cache
from multiprocessing import Pool
from pathlib import Path

import spacy
from textacy.extract import subject_verb_object_triples


@cache
def pipeline():
    return spacy.load(sys.argv[1], exclude=["ner"])


def triples(line):
    doc = pipeline()(json.loads(line)["text"])
    return [[" ".join(token.text for token in part) for part in triple] for triple in subject_verb_object_triples(doc)]


if __name__ == "__main__":
    with Path(sys.argv[2]).open(encoding="utf-8") as lines, Pool(2) as pool:
        json.dump([triple for found in pool.imap(triples, lines, 2) for triple in found], sys.stdout)
