"""Run any English spaCy pipeline on single sentences, in memory that does not grow with the corpus."""

from collections.abc import Sequence
from typing import NamedTuple

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from entailstore.assets.spacy_model import NAME
from entailstore.errors import InputError

MAX_STRINGS = 300_000
UNUSED_PIPES = (
    "ner",
    "entity_ruler",
    "entity_linker",
    "lemmatizer",
    "attribute_ruler",
    "senter",
    "sentencizer",
    "textcat",
)


class Parse(NamedTuple):
    """One sentence's tokens, Penn tags, dependency labels and heads; the root is its own head. Shared: never alter."""

    words: Sequence[str]
    tags: Sequence[str]
    deps: Sequence[str]
    heads: Sequence[int]


class SpacyPipeline:
    """Plain spaCy, which serves every architecture."""

    def __init__(self, model: str) -> None:
        self._model = model
        self._nlp = load_spacy(model)
        self._own_strings = len(self._nlp.vocab.strings)

    def parse(self, sentences: Sequence[str]) -> list[Parse]:
        self._forget()
        return self._annotate([self._nlp.make_doc(sentence) for sentence in sentences])

    def parse_words(self, sentences: Sequence[Sequence[str]]) -> list[Parse]:
        return self._annotate([Doc(self._nlp.vocab, words=list(words)) for words in sentences])

    def _annotate(self, docs: list[Doc]) -> list[Parse]:
        for doc in docs:
            for token in doc:
                token.is_sent_start = token.i == 0
        return [
            Parse([t.text for t in doc], [t.tag_ for t in doc], [t.dep_ for t in doc], [t.head.i for t in doc])
            for doc in self._nlp.pipe(docs)
        ]

    def _forget(self) -> None:
        # A vocabulary keeps every word it meets. Memory zones would free them under the Docs that callers still hold.
        if len(self._nlp.vocab.strings) > self._own_strings + MAX_STRINGS:
            self._nlp = load_spacy(self._model)


def load_spacy(model: str) -> Language:
    """An installed or saved pipeline, without the parts that extraction never reads."""
    try:
        nlp = spacy.load(model, exclude=UNUSED_PIPES)
    except (OSError, ValueError, ImportError, AttributeError) as error:
        raise InputError(
            f"Can't load the spaCy pipeline {model!r}: {str(error).strip()} Install it, or give the path of its folder."
        ) from error
    assigned = {attribute for name in nlp.pipe_names for attribute in nlp.get_pipe_meta(name).assigns}
    if nlp.lang != "en" or not {"token.tag", "token.dep"} <= assigned:
        raise InputError(f"The spaCy pipeline {model!r} is not English with a tagger and a parser. Try {NAME}.")
    return nlp


def load_tokenizer(model: str) -> Language:
    """Only the tokenizer of a pipeline that is known to load, with a fresh vocabulary."""
    return spacy.load(model, exclude=[*UNUSED_PIPES, "tok2vec", "tagger", "parser"])
