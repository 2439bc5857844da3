"""Parsed words with their lemmas, in a form that is quick to walk."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache

from entailstore.extract.denials import asserts_nothing
from entailstore.extract.parser import Parser, Sentence
from entailstore.extract.repair import repaired_trees
from entailstore.extract.stance import stance_of
from entailstore.extract.tree import Tree
from entailstore.model import Stance
from entailstore.words.grammar import AUXILIARIES, word_set
from entailstore.words.lemmas import noun_lemma, verb_lemma
from entailstore.words.names import plain_text
from entailstore.words.wordnet import Pos

WORD_CLASSES: dict[str, Pos] = {"NN": "n", "CD": "n", "FW": "n", "XX": "n", "VB": "v", "JJ": "a", "RB": "r"}
"""WordNet's part of speech, by the first two letters of a Penn tag."""
CONTRACTIONS = {"n't": "not", "'re": "be", "'m": "be", "'ve": "have", "'ll": "will", "ca": "can", "wo": "will"}
NEGATORS = word_set("not never no neither nor none nobody nothing nowhere without cannot")
QUANTIFIERS = word_set("all every each any both without")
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
    start: int = 0
    """Where it stands in the text."""
    stance: Stance | None = None
    """What the sentence says of the clause that holds it; None if it asserts nothing."""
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
    def matters(self) -> bool:
        """Whether a claim would say something else without it."""
        return self.is_content or self.lemma in QUANTIFIERS or self.tag in ("PRP", "PRP$", "$", "SYM")

    @property
    def is_name(self) -> bool:
        return self.tag.startswith("NNP")

    @property
    def predicate(self) -> str:
        """A verb's lemma with its particle: "bring on"."""
        return " ".join(word.lemma for word in (self, self.child("prt")) if word)

    @property
    def is_denied(self) -> bool:
        """Whether a word of negation hangs on it."""
        return any(child.lemma in NEGATORS and not child.is_emphatic for child in self.children)

    @property
    def is_emphatic(self) -> bool:
        """Whether it is the "not" of "not only"."""
        near = (*self.children, *self.head.children) if self.head else ()
        return any(word.index == self.index + 1 and word.lemma == "only" for word in near)

    @property
    def chunk(self) -> "Word":
        """The head of the base phrase that holds this word."""
        word = self
        while word.head and word.dep in NOUN_MODIFIERS and word.index < word.head.index:
            word = word.head
        return word

    def child(self, *deps: str) -> "Word | None":
        return next((child for child in self.children if child.dep in deps), None)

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
        for sentence, tree in repaired_trees(_parser(), sentences):
            words += _words(sentence, tree, len(words))
        analysed.append(words)
    return analysed


@cache
def _parser() -> Parser:
    return Parser()


def _words(sentence: Sentence, tree: Tree | None, first: int) -> list[Word]:
    if tree is None:  # a table row or an endless sentence has no parse, but its words still count
        return [_word(first + index, text, "XX", "dep") for index, text in enumerate(sentence.text.split())]
    words = [_word(first + i, tree.words[i], tree.tag[i], tree.dep[i]) for i in range(tree.size)]
    for i, word in enumerate(words):
        word.start = tree.spans[i][0]
        word.children = [words[kid] for kid in tree.kids[i]]
        word.head = None if tree.head[i] == i else words[tree.head[i]]
    order = [] if asserts_nothing(sentence.text) else [word for word in words if not word.head]
    for word in order:
        heads_clause = word.pos == "v" and word.dep not in ("amod", "aux", "auxpass", "compound", "prep")
        word.stance = word.head.stance if word.head and not heads_clause else stance_of(tree, word.index - first)
        order += word.children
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
