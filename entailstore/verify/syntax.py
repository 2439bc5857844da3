"""Parsed words with their lemmas, in a form that is quick to walk."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache

from entailstore.extract.parser import Parser, Sentence
from entailstore.words.grammar import AUXILIARIES
from entailstore.words.lemmas import noun_lemma, verb_lemma
from entailstore.words.names import plain_text
from entailstore.words.wordnet import Pos

WORD_CLASSES: dict[str, Pos] = {"NN": "n", "CD": "n", "FW": "n", "XX": "n", "VB": "v", "JJ": "a", "RB": "r"}
"""WordNet's part of speech, by the first two letters of a Penn tag."""
CONTRACTIONS = {"n't": "not", "'re": "be", "'m": "be", "'ve": "have", "'ll": "will", "ca": "can", "wo": "will"}
NOUN_MODIFIERS = frozenset({"compound", "amod", "nummod", "nmod", "quantmod"})
"""Dependents that stand before a head within its chunk."""


@dataclass(eq=False, slots=True)
class Word:
    """One token. `index` counts through the whole text, and a sentence's root has no `head`."""

    index: int
    text: str
    lemma: str
    tag: str
    dep: str
    head: "Word | None" = field(default=None, repr=False)
    children: list["Word"] = field(default_factory=list, repr=False)

    @property
    def pos(self) -> Pos | None:
        return WORD_CLASSES.get(self.tag[:2])

    @property
    def is_mark(self) -> bool:
        """Whether it is punctuation."""
        return self.tag not in ("NN", "$") and not any(map(str.isalnum, self.text))

    @property
    def is_content(self) -> bool:
        """Whether it is a noun, number, main verb, adjective or adverb."""
        return bool(self.pos) and not self.is_mark and not (self.pos == "v" and self.lemma in AUXILIARIES)

    @property
    def chunk(self) -> "Word":
        """The head of the base phrase that holds this word."""
        word = self
        while word.head and word.dep in NOUN_MODIFIERS and word.index < word.head.index:
            word = word.head
        return word

    def ancestors(self) -> Iterator["Word"]:
        word = self
        while word.head:
            word = word.head
            yield word


def analyse(texts: Iterable[str]) -> list[list[Word]]:
    """The words of each text."""
    analysed = []
    for sentences in _parser().parse_many(texts):
        words: list[Word] = []
        for sentence in sentences:
            words += _words(sentence, len(words))
        analysed.append(words)
    return analysed


@cache
def _parser() -> Parser:
    return Parser()


def _words(sentence: Sentence, first: int) -> list[Word]:
    if not sentence.doc:  # a table row or an endless sentence has no parse, but its words still count
        return [_word(first + index, text, "XX", "dep") for index, text in enumerate(sentence.text.split())]
    words = [_word(first + token.i, token.text, token.tag_, token.dep_) for token in sentence.doc]
    for word, token in zip(words, sentence.doc, strict=True):
        if token.head.i != token.i:
            word.head = words[token.head.i]
            word.head.children.append(word)
    return words


def _word(index: int, text: str, tag: str, dep: str) -> Word:
    lemma = plain_text(text).lower() or text
    if tag.startswith(("VB", "MD", "RB")) and lemma in CONTRACTIONS:
        lemma = CONTRACTIONS[lemma]
    elif tag.startswith("VB"):
        lemma = "be" if lemma == "'s" else verb_lemma(lemma)
    elif tag.startswith("NN"):
        lemma = noun_lemma(lemma)
    return Word(index, text, lemma, tag, dep)
