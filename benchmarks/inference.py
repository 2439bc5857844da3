"""What inference buys: `ask` beside three other ways to search the same propositions, judged blind.

`sample` writes a shuffled pool for a judge, and the key that tells which system gave what. The judge writes a line
"ID y" or "ID n" for each item: does the sentence give this answer to this question? `score` joins the two.
Embedding search needs onnxruntime and huggingface_hub.
"""

import argparse
import json
import random
from pathlib import Path

import numpy as np

from entailstore import EntailStore
from entailstore.pipeline.ask import stated
from entailstore.pipeline.scope import find
from entailstore.words import wordnet

QUESTIONS = Path(__file__).with_name("questions.txt").read_text().splitlines()
POSITIVE = ("affirmed", "hedged")
SAMPLE = {"ask": 330, "literal": 100, "wordnet": 120, "embedding": 200}
ENCODER = "Xenova/all-MiniLM-L6-v2"


def embedder():
    import onnxruntime
    from huggingface_hub import hf_hub_download
    from tokenizers import Tokenizer

    session = onnxruntime.InferenceSession(hf_hub_download(ENCODER, "onnx/model.onnx"))
    tokenizer = Tokenizer.from_file(hf_hub_download(ENCODER, "tokenizer.json"))
    tokenizer.enable_padding()

    def embed(texts):
        encoded = tokenizer.encode_batch(texts)
        ids, mask = np.array([e.ids for e in encoded]), np.array([e.attention_mask for e in encoded])
        states = session.run(None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids})[0]
        vectors = (states * mask[..., None]).sum(axis=1)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    return embed


def expansion(predicate):
    """The predicate, and its verb's WordNet synonyms and direct hyponyms."""
    verb, _, rest = predicate.partition(" ")
    senses = wordnet.synsets(verb, "v") if verb != "be" else []
    related = {lemma for sense in senses for each in (sense, *sense.related("hyponym")) for lemma in each.lemmas}
    return {predicate} | {f"{lemma} {rest}".strip() for lemma in related}


def candidates(store, question, embed):
    """For each system, the best proposition for each answer, with a score.

    The baselines get the same propositions as `ask`: those of the asked concept and its narrower ones.
    """
    answers = store.ask(question)
    if not (asked := answers.asked):
        return {}
    scope = find(store.database, asked.focus)[1]
    rows = [row for row in stated(store.database, list(scope)) if row["stance"] in POSITIVE and not row["generic"]]
    vectors = embed([question, *(f"{row['subject']} {row['predicate']} {row['object']}" for row in rows)])
    in_slot, expanded = [row for row in rows if row["slot"] == asked.slot], expansion(asked.predicate)
    systems = {
        "ask": [(row["confidence"], row) for row in answers.rows() if row["stance"] in POSITIVE],
        "literal": [(1.0, row) for row in in_slot if row["predicate"] == asked.predicate],
        "wordnet": [(1.0, row) for row in in_slot if row["predicate"] in expanded],
        "embedding": list(zip((vectors[1:] @ vectors[0]).tolist(), rows, strict=True)),
    }
    return {
        name: list({row["answer"]: (score, row) for score, row in sorted(found, key=lambda pair: pair[0])}.values())
        for name, found in systems.items()
    }


def sample(home, folder, seed):
    rng, embed, found = random.Random(seed), embedder(), {name: [] for name in SAMPLE}
    with EntailStore.open(home) as store:
        for question in QUESTIONS:
            for name, pairs in candidates(store, question, embed).items():
                found[name] += [(score, question, row) for score, row in pairs]
        # Embedding search ranks everything, so it is given as many answers as `ask` returns.
        found["embedding"] = sorted(found["embedding"], key=lambda item: -item[0])[: len(found["ask"])]
        pool, key = {}, {}
        for name, items in found.items():
            key[name] = {"answers": len(items), "sample": []}
            for score, question, row in rng.sample(items, min(SAMPLE[name], len(items))):
                (evidence,) = store.evidence(row["subject"], row["predicate"], row["object"], row["stance"], limit=1)
                item = question, row["label"], evidence.title, " ".join(evidence.sentence.split())
                number = pool.setdefault(item, rng.randrange(10**6) * 1000 + len(pool))
                triple = [row["subject"], row["predicate"], row["object"]]
                key[name]["sample"].append(
                    {"id": number, "score": score, "inferred": row["inferred"], "triple": triple}
                )
    lines = (
        f"{number} | {question} | ANSWER: {answer} | TITLE: {title[:80]} | {sentence}\n"
        for (question, answer, title, sentence), number in sorted(pool.items(), key=lambda pair: pair[1])
    )
    (folder / "pool.txt").write_text("".join(lines))
    (folder / "key.json").write_text(json.dumps(key))


def score(folder):
    right = {int(line.split()[0]): line.split()[1] == "y" for line in (folder / "labels.txt").read_text().splitlines()}
    print("system | answers | judged | precision | right answers, estimated | the same at 90% precision")
    for name, system in json.loads((folder / "key.json").read_text()).items():
        judged = sorted(system["sample"], key=lambda item: -item["score"])
        hits = np.cumsum([right[item["id"]] for item in judged])
        cuts = [n for n in range(1, len(judged) + 1) if n == len(judged) or judged[n]["score"] < judged[n - 1]["score"]]
        precise = max((hits[n - 1] for n in cuts if hits[n - 1] >= 0.9 * n), default=0)
        scale = system["answers"] / len(judged)
        print(
            f"{name} | {system['answers']} | {len(judged)} | {hits[-1] / len(judged):.1%} | {hits[-1] * scale:.0f} | "
            f"{precise * scale:.0f}"
        )
        if inferred := [right[item["id"]] for item in judged if item["inferred"]]:
            print(f"  of them inferred: {len(inferred)} judged, {np.mean(inferred):.1%} right")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["sample", "score"])
    parser.add_argument("folder", type=Path, help="for pool.txt, key.json and the judge's labels.txt")
    parser.add_argument("--home", help="a store of the health corpus")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    if arguments.action == "sample":
        sample(arguments.home, arguments.folder, arguments.seed)
    else:
        score(arguments.folder)
