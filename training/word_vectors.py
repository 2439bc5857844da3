"""Starting vectors for words: what one sentence encoder makes of the word, and another of its WordNet definitions."""

import gzip
import json
import re
from collections import Counter
from pathlib import Path

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from entailstore.score.parts import VERB
from entailstore.words import wordnet
from entailstore.words.grammar import AUXILIARIES, PARTICLES, PREPOSITIONS
from entailstore.words.lemmas import noun_lemma
from entailstore.words.lexicon import select
from entailstore.words.wordnet import Synset

WORD_MODEL = "sentence-transformers/paraphrase-mpnet-base-v2"
GLOSS_MODEL = "sentence-transformers/paraphrase-MiniLM-L6-v2"
OTHER_WORDS = 26_000
DIMENSIONS = 320


def vocabulary(data: Path) -> list[str]:
    """Every WordNet verb, marked "to", and the nouns and adjectives that are commonest in WordNet and the corpora."""
    written: Counter[str] = Counter()
    for corpus in sorted(data.glob("corpora/*/*.jsonl.gz")):
        with gzip.open(corpus, "rt") as lines:
            for line in lines:
                written.update(set(re.findall(r"[a-z]{2,}", json.loads(line)["text"].lower())))
    counts: Counter[str] = Counter()
    for word, count in written.items():
        if count > 1:
            counts[noun_lemma(word)] += count
    pieces = AutoTokenizer.from_pretrained(GLOSS_MODEL).get_vocab()
    rows = select("SELECT lemma, sum(count) FROM senses WHERE pos IN ('n', 'a') GROUP BY lemma ORDER BY lemma")
    use = {word: counts[word] + 3 * tags + 3 * (word in pieces) for word, tags in rows if word.isalpha()}
    use |= {word: count / 5 for word, count in counts.items() if not wordnet.has(word) and not word.endswith("ed")}
    others = {*sorted(use, key=lambda word: (-use[word], word))[:OTHER_WORDS], *PREPOSITIONS, *PARTICLES, *AUXILIARIES}
    verbs = select("SELECT DISTINCT lemma FROM senses WHERE pos = 'v' ORDER BY lemma")
    return [VERB + verb for (verb,) in verbs if len(verb.split()) < 4] + sorted(others)


def encode(name: str, texts: list[str]) -> np.ndarray:
    tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name, dtype=torch.bfloat16)
    pieces = tokenizer(texts, truncation=True, max_length=20)["input_ids"]
    lengths = np.array([len(each) for each in pieces])
    vectors = np.zeros((len(texts), model.config.hidden_size), np.float32)
    for length in np.unique(lengths):
        same = np.flatnonzero(lengths == length)
        for batch in np.array_split(same, len(same) * length // 1024 + 1):
            with torch.inference_mode():
                vectors[batch] = model(torch.tensor([pieces[index] for index in batch]))[0].float().mean(1).numpy()
    return unit(vectors - vectors.mean(axis=0))


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-6)


def weighted_senses(entry: str) -> dict[Synset, float]:
    lemma, kinds, most = (entry.removeprefix(VERB), "v", 6) if entry.startswith(VERB) else (entry, "na", 2)
    weights = {}
    for pos in kinds:
        senses = zip(wordnet.synsets(lemma, pos), wordnet.tag_counts(lemma, pos), strict=True)
        weights |= {sense: ((count + 1) / rank) ** 0.5 for rank, (sense, count) in enumerate(senses, 1)}
    return {sense: weights[sense] for sense in sorted(weights, key=weights.get, reverse=True)[:most]}


def gloss_vectors(entries: list[str]) -> np.ndarray:
    """The mean of each word's definitions, each mixed with those of the senses just above and beside it."""
    weights = [weighted_senses(entry) for entry in entries]
    senses = list({sense: None for each in weights for sense in each})
    texts = [f"{', '.join(sense.lemmas[:3])}: {sense.gloss.split(';')[0]}" for sense in senses]
    plain = dict(zip(senses, encode(GLOSS_MODEL, texts), strict=True))
    vectors = np.zeros((len(entries), len(plain[senses[0]])), np.float32)
    for row, each in zip(vectors, weights, strict=True):
        for sense, weight in each.items():
            row += weight * plain[sense]
            for relations in (("hypernym", "similar", "verb_group"), ("derivation",)):
                if near := [plain[other] for other in sense.related(*relations) if other in plain]:
                    row += 0.35 * weight * np.mean(near, axis=0)
    return unit(vectors)


def make_vectors(data: Path, output: Path) -> None:
    entries = vocabulary(data)
    words, glosses = encode(WORD_MODEL, entries), gloss_vectors(entries)
    is_verb = np.array([entry.startswith(VERB) for entry in entries])
    for group in (is_verb, ~is_verb):  # or the part of speech would outweigh the meaning
        words[group] -= words[group].mean(axis=0)
    joined = np.hstack([unit(words), glosses])
    _, directions = np.linalg.eigh(joined.T @ joined + 2 * joined[is_verb].T @ joined[is_verb])
    np.savez(output, entries=entries, vectors=unit(joined @ directions[:, ::-1][:, :DIMENSIONS]))
