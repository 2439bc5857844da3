"""Phrase-structure trees, projected from spaCy's dependencies as a stand-in for a constituency parser."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from entailstore.verify.syntax import NOUN_MODIFIERS, Word

MAX_PLACEHOLDERS = 8
"""A renaming is a set of bits in a square of this side, which fills one machine word."""

CLAUSES = frozenset({"ROOT", "ccomp", "advcl", "relcl", "csubj", "csubjpass", "parataxis"})
AUXILIARIES = frozenset({"aux", "auxpass"})
PHRASES = {
    "NN": "NP", "PR": "NP", "CD": "NP", "DT": "NP", "EX": "NP", "$": "NP", "WP": "WHNP", "WD": "WHNP", "IN": "PP",
    "TO": "PP", "JJ": "ADJP", "RB": "ADVP", "WR": "WHADVP",
}  # fmt: skip
"""The phrase that a word heads, by the first two letters of its Penn tag."""
BARE = NOUN_MODIFIERS | AUXILIARIES | {"det", "predet", "poss", "case", "cc", "mark", "neg", "prt", "punct"}
"""Dependents that head no phrase of their own when they are single words."""


@dataclass(frozen=True, slots=True)
class Tree:
    """A phrase over `children`, or a tag over one `word`. Placeholders count from 1; 0 is none."""

    label: str
    children: tuple["Tree", ...] = ()
    word: str = ""
    placeholder: int = 0

    def nodes(self) -> list["Tree"]:
        """Every node, children before their parent and left to right."""
        found, waiting = [], [self]
        while waiting:
            found.append(waiting.pop())
            waiting += found[-1].children
        return found[::-1]

    def to_rows(self) -> list[tuple[str, int, str, int]]:
        """A flat form that JSON can hold at any depth."""
        return [(node.label, len(node.children), node.word, node.placeholder) for node in self.nodes()]

    @classmethod
    def from_rows(cls, rows: list[tuple[str, int, str, int]]) -> Self:
        waiting: list[Self] = []
        for label, size, word, placeholder in rows:
            if not 0 <= placeholder <= MAX_PLACEHOLDERS:
                raise ValueError(f"placeholder {placeholder} is out of range")
            first = len(waiting) - size
            waiting[first:] = [cls(label, tuple(waiting[first:]), word, placeholder)]
        (tree,) = waiting
        return tree

    def __str__(self) -> str:
        """Penn brackets, with each placeholder after its label: (NP:1 (NN:1 ginger))."""
        waiting: list[str] = []
        for node in self.nodes():
            first = len(waiting) - len(node.children)
            waiting[first:] = [f"({node.title} {node.word or ' '.join(waiting[first:])})"]
        return waiting[0]

    def outline(self) -> Iterator[tuple[int, str]]:
        """Lines to print, each with its depth. A phrase of words alone takes one line."""
        waiting: list[tuple[int, Tree]] = [(0, self)]
        while waiting:
            depth, node = waiting.pop()
            if all(child.word for child in node.children):
                yield depth, str(node)
            else:
                yield depth, node.title
                waiting += [(depth + 1, child) for child in reversed(node.children)]

    @property
    def title(self) -> str:
        return f"{self.label}:{self.placeholder}" if self.placeholder else self.label


def project(words: Sequence[Word], placeholders: Mapping[Word, int]) -> Tree:
    """The phrase tree of a text. Each word's placeholder passes up along heads.

    Heads are semantic: a prepositional phrase takes its object's placeholder, and a verb phrase its main verb's.
    Leaves are lemmas, and punctuation is left out.
    """
    roots = [word for word in words if not word.head]
    order = list(roots)
    for word in order:
        order += word.children
    phrases: dict[Word, Tree] = {}
    for word in reversed(order):
        if not word.is_mark or any(child in phrases for child in word.children):
            phrases[word] = _phrase(word, phrases, placeholders.get(word, 0))
    sentences = tuple(phrases[root] for root in roots if root in phrases)
    return sentences[0] if len(sentences) == 1 else Tree("TEXT", sentences)


def _phrase(word: Word, phrases: Mapping[Word, Tree], mark: int) -> Tree:
    head = Tree(word.tag, word=word.lemma, placeholder=mark)
    lefts = [child for child in word.children if child.index < word.index and child in phrases]
    after = [phrases[child] for child in word.children if child.index > word.index and child in phrases]
    if not lefts and not after and word.dep in BARE:
        return head
    if word.tag.startswith(("VB", "MD")):
        return _clause(word, lefts, Tree("VP", (head, *after), placeholder=mark), phrases)
    label, before = PHRASES.get(word.tag[:2], "X"), [phrases[child] for child in lefts]
    if label != "NP":
        mark = mark or (after[0].placeholder if after and label == "PP" else 0)
        return Tree(label, (*before, head, *after), placeholder=mark)
    base = Tree(label, (*before, head), placeholder=mark)
    return Tree(label, (base, *after), placeholder=mark) if after else base


def _clause(verb: Word, lefts: list[Word], phrase: Tree, phrases: Mapping[Word, Tree]) -> Tree:
    """Wrap a verb phrase in its auxiliaries, then its subject, then its complementiser."""
    mark = phrase.placeholder
    pending: list[Tree] = []
    while lefts and lefts[-1].dep in AUXILIARIES | {"neg", "advmod"} and lefts[-1].tag != "WRB":
        word = lefts.pop()
        pending.insert(0, phrases[word])
        if word.dep in AUXILIARIES:
            phrase, pending = Tree("VP", (*pending, phrase), placeholder=mark), []
    opener = [phrases[lefts.pop(0)]] if lefts and lefts[0].dep == "mark" else []
    before = [*(phrases[word] for word in lefts), *pending]
    if before or verb.dep in CLAUSES:
        phrase = Tree("S", (*before, phrase), placeholder=mark)
    return Tree("SBAR", (*opener, phrase), placeholder=mark) if opener else phrase
