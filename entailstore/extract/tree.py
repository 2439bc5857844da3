"""One parsed sentence as plain lists, which rules read many times faster than spaCy's tokens."""

from bisect import insort
from collections.abc import Iterable, Sequence
from functools import lru_cache

from entailstore.model import Span
from entailstore.words import wordnet
from entailstore.words.lemmas import CACHE_SIZE, noun_lemma, verb_lemma

_CONTRACTED = {"n't": "not", "ca": "can", "wo": "will", "'ll": "will", "'d": "would", "'ve": "have", "'re": "are"}
FINITE = frozenset({"VBZ", "VBP", "VBD", "MD"})
PLURAL = frozenset({"NNS", "NNPS"})


class Tree:
    """Tokens by position. A root is its own head, and `spans` index the document's text."""

    __slots__ = ("dep", "head", "kids", "low", "openings", "root", "size", "spaced", "spans", "tag", "words")

    def __init__(self, words: list[str], tags: list[str], deps: list[str], heads: list[int], spans: list[Span]) -> None:
        self.words, self.tag, self.dep, self.head, self.spans = words, tags, deps, heads, spans
        self.size = len(words)
        self.spaced = self.size > 3 and words[-1] == "." and spans[-1][0] - spans[-2][1] == 1
        """Whether the text came already tokenised, with spaces round its hyphens and marks."""
        self.openings: tuple[int, ...] = (0,)
        self.low = list(map(_lower, words))
        self.kids: list[list[int]] = [[] for _ in words]
        for i, head in enumerate(heads):
            if head != i:
                self.kids[head].append(i)
            else:
                self.root = i

    def attach(self, i: int, head: int, dep: str) -> None:
        """Move a token, with all under it, to a head that is not among those."""
        self.kids[self.head[i]].remove(i)
        insort(self.kids[head], i)
        self.head[i], self.dep[i] = head, dep

    def at(self, i: int) -> str:
        """The lower-case word at a position, or "" outside the sentence."""
        return self.low[i] if 0 <= i < self.size else ""

    def lemma(self, i: int) -> str:
        tag, word = self.tag[i], self.low[i]
        if tag.startswith("V"):
            return "be" if word == "'s" else word if tag == "VB" else verb_lemma(word)
        return noun_lemma(word) if tag in PLURAL else word

    def is_verb(self, i: int) -> bool:
        return self.tag[i].startswith("V")

    def is_noun(self, i: int) -> bool:
        return self.tag[i].startswith("N")

    def is_name(self, i: int) -> bool:
        """Whether a token is a proper noun, and no acronym."""
        return self.tag[i] in ("NNP", "NNPS") and self.words[i].istitle()

    def child(self, i: int, *deps: str) -> int | None:
        for kid in self.kids[i]:
            if self.dep[kid] in deps:
                return kid
        return None

    def children(self, i: int, *deps: str) -> list[int]:
        return [kid for kid in self.kids[i] if self.dep[kid] in deps]

    def child_word(self, i: int, *deps: str) -> str:
        kid = self.child(i, *deps)
        return "" if kid is None else self.low[kid]

    def conjuncts(self, i: int) -> list[int]:
        """A token and all that are coordinated after it."""
        found = [i]
        for token in found:
            found += self.children(token, "conj")
        return found

    def first(self, i: int) -> int:
        """Where the subtree of a token begins."""
        while self.kids[i] and self.kids[i][0] < i:
            i = self.kids[i][0]
        return i

    def last(self, i: int) -> int:
        while self.kids[i] and self.kids[i][-1] > i:
            i = self.kids[i][-1]
        return i

    def span(self, tokens: Sequence[int]) -> Span:
        return self.spans[min(tokens)][0], self.spans[max(tokens)][1]

    def joined(self, i: int) -> bool:
        """Whether a token touches the one before it, as the parts of "5-HT3" do."""
        if not 0 < i < self.size:
            return False
        if self.spaced and (self.tag[i] in ("HYPH", "POS") or self.tag[i - 1] in ("HYPH", "$")):
            return True
        return self.spans[i - 1][1] == self.spans[i][0]

    def hyphenated(self, i: int) -> bool:
        """Whether a token is the first part of a word such as "low-fat"."""
        return self.at(i + 1) in ("-", "‐", "–", "/") and self.joined(i + 1)

    def text(self, tokens: Iterable[int]) -> str:
        parts: list[str] = []
        previous = -2
        for i in tokens:
            if parts and not (i == previous + 1 and self.joined(i)):
                parts.append(" ")
            parts.append(self.words[i])
            previous = i
        return "".join(parts)

    def name(self, tokens: Sequence[int]) -> str:
        """The text of a name, less a capital letter that only opens the sentence."""
        text, first = self.text(tokens), tokens[0]
        opens = first in self.openings and not (len(tokens) > 1 and self.words[tokens[1]].istitle())
        if opens and self.words[first][1:].islower() and is_common(self.low[first]):
            return text[0].lower() + text[1:]
        return text

    def subtree_text(self, i: int) -> str:
        return self.text(range(self.first(i), self.last(i) + 1)).strip(" ,.;:")


@lru_cache(CACHE_SIZE)
def is_common(word: str) -> bool:
    """Whether WordNet has the lower-case word, and not first of all as a proper name."""
    lemma = noun_lemma(word)
    senses = wordnet.synsets(lemma) or wordnet.synsets(verb_lemma(word))
    return bool(senses) and lemma not in senses[0].proper


@lru_cache(CACHE_SIZE)
def _lower(word: str) -> str:
    lower = word.lower().replace("’", "'")
    return _CONTRACTED.get(lower, lower)
