"""The judge of the `nli` extra: a transformer trained on natural language inference."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
import torch
from numpy.typing import NDArray
from transformers import AutoModelForSequenceClassification, AutoTokenizer
from transformers.utils import logging as transformers_logging

from entailstore.errors import AssetError, InputError
from entailstore.extract.segment import blocks, sentences
from entailstore.verify.verdict import Label, Pair, Verdict

DEFAULT_MODEL = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
BATCH_TOKENS = 1024
WINDOW_TOKENS = 256
"""The most text that the model reads at once. These models are trained on short passages."""
LABELS = list(Label)
NEUTRAL = LABELS.index(Label.NEUTRAL)


class NliJudge:
    """`model` is a name on the Hugging Face hub, or a folder, with safetensors weights and a label for entailment.

    Pairs are batched by length. A long text is read whole, in overlapping windows that end where sentences do, and
    the window that is least neutral gives the verdict.
    """

    def __init__(self, model: str = DEFAULT_MODEL) -> None:
        self.name = f"nli:{model}"
        self._device = "cuda" if torch.cuda.is_available() else "cpu"
        transformers_logging.disable_progress_bar()
        try:
            try:
                self._load(model, cached=True)
            except (OSError, ValueError):
                self._load(model, cached=False)
        except (OSError, ValueError) as error:
            raise AssetError(
                f"Can't load the NLI model {model!r}: {str(error).strip().splitlines()[0]} Check its name and the "
                "network, or choose the judge 'light'."
            ) from error
        config = self._model.config
        self._labels = _label_matrix(model, [config.id2label[index] for index in range(config.num_labels)])
        self._limit = min(self._tokenizer.model_max_length, getattr(config, "max_position_embeddings", 512), 512)

    def _load(self, model: str, *, cached: bool) -> None:
        options = {"local_files_only": cached, "trust_remote_code": False}
        self._model = AutoModelForSequenceClassification.from_pretrained(
            model, dtype=_precision(self._device), use_safetensors=True, **options
        ).to(self._device)
        self._tokenizer = AutoTokenizer.from_pretrained(model, **options)

    def judge(self, pairs: Sequence[Pair]) -> list[Verdict]:
        windows = [[(part, hypothesis) for part in self._windows(text, hypothesis)] for text, hypothesis in pairs]
        rows = iter(self._probabilities([window for own in windows for window in own]))
        decisive = [min((next(rows) for _ in own), key=lambda row: row[NEUTRAL]) for own in windows]
        return [self._verdict(dict(zip(LABELS, row.tolist(), strict=True))) for row in decisive]

    def _verdict(self, chances: dict[Label, float]) -> Verdict:
        """Entailment must be likelier than the other two together."""
        label = max((Label.NEUTRAL, Label.CONTRADICTION), key=chances.__getitem__)
        label = Label.ENTAILMENT if chances[Label.ENTAILMENT] > 0.5 else label
        return Verdict(label, chances[label], self.name)

    def _windows(self, text: str, hypothesis: str) -> Iterator[str]:
        taken = len(self._offsets(hypothesis)) + self._tokenizer.num_special_tokens_to_add(pair=True)
        if taken > self._limit // 2:
            raise InputError(
                f"The claim {hypothesis[:40]!r}... has {taken} tokens, and {self.name} takes {self._limit // 2}: "
                "split it into shorter claims."
            )
        # A cut can add a token or two at each end, so leave a margin.
        room = min(WINDOW_TOKENS, (self._limit - taken) * 9 // 10)
        starts = [start for start, _ in self._offsets(text)]
        if len(starts) <= room:
            yield text
            return
        ends = [end for block in blocks(text) for _, end in sentences(text, block)]
        stops = sorted({0, *np.searchsorted(starts, ends).tolist(), len(starts)})
        starts.append(len(text))
        for first, last in _pack(stops, room):
            yield text[starts[first] : starts[last]]

    def _offsets(self, text: str) -> list[tuple[int, int]]:
        encoded = self._tokenizer(text, add_special_tokens=False, return_offsets_mapping=True, verbose=False)
        return encoded["offset_mapping"]

    def _probabilities(self, pairs: Sequence[Pair]) -> NDArray:
        """[pairs, labels], in the order of `Label`."""
        encoded = [self._tokenizer(text, hypothesis) for text, hypothesis in pairs]
        waiting = sorted(range(len(pairs)), key=lambda index: -len(encoded[index]["input_ids"]))
        rows = np.empty((len(pairs), len(LABELS)))
        done = 0
        while done < len(waiting):
            batch = waiting[done : done + BATCH_TOKENS // len(encoded[waiting[done]]["input_ids"])]
            inputs = self._tokenizer.pad([encoded[index] for index in batch], return_tensors="pt").to(self._device)
            with torch.inference_mode():
                rows[batch] = self._model(**inputs).logits.float().softmax(-1).cpu().numpy() @ self._labels
            done += len(batch)
        return rows


def _pack(stops: list[int], room: int) -> Iterator[tuple[int, int]]:
    """Runs of at most `room` tokens from stop to stop. Each repeats the last sentence of the one before, if it fits."""
    cuts = [0]
    for start, end in pairwise(stops):
        cuts += range(start + room // 2, end, room // 2) if end - start > room else ()
        cuts.append(end)
    first = 0
    for last in range(2, len(cuts)):
        if cuts[last] - cuts[first] > room:
            yield cuts[first], cuts[last - 1]
            first = last - 2 if cuts[last] - cuts[last - 2] <= room else last - 1
    yield cuts[first], cuts[-1]


def _precision(device: str) -> torch.dtype:
    """bfloat16 on processors that compute in it, where it is several times as fast. Elsewhere it would be slower."""
    features = torch.cpu.get_capabilities() if device == "cpu" and hasattr(torch.cpu, "get_capabilities") else {}
    return torch.bfloat16 if features.get("avx512_bf16") and torch.backends.mkldnn.is_available() else torch.float32


def _label_matrix(model: str, names: Sequence[str]) -> NDArray:
    """[the model's labels, ours]. Models order and spell theirs differently, and "not entailment" is neutral."""
    stems = {"entail": Label.ENTAILMENT, "contra": Label.CONTRADICTION}
    ours = [stems.get(name.lower()[:6], Label.NEUTRAL) for name in names]
    if Label.ENTAILMENT not in ours:
        raise InputError(
            f"{model!r} has the labels {', '.join(names[:5])}, and none is entailment. Name a model trained for NLI, "
            f"such as {DEFAULT_MODEL}."
        )
    return np.eye(len(LABELS))[[LABELS.index(label) for label in ours]]
