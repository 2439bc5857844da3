"""Parses to trees, with a second try at sentences in which the model took a verb for a noun, or the reverse."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice

from spacy.lang.en.stop_words import STOP_WORDS

from entailstore.extract.lexicon import EFFECTS, PEOPLE, words
from entailstore.extract.mending import mend
from entailstore.extract.parser import Parse, Parser, Sentence
from entailstore.extract.rejoining import rejoin
from entailstore.extract.tree import FINITE, Tree, is_common
from entailstore.model import Span
from entailstore.words import wordnet
from entailstore.words.lemmas import CACHE_SIZE, noun_lemma, verb_lemma

MAX_REPAIRED_TOKENS = 24
MAX_TOKENS = 200
"""A longer sentence yields nothing: its parse is mostly wrong."""
BATCH = 32

_VERBS = EFFECTS | words(
    "support target bind contain include thin spread transmit work act interact interfere speed repair attack infect"
    " signal"
)
_TRANSITIVE = {"s": "requires", "d": "took", "": "include"}
_INTRANSITIVE = {"s": "depends", "d": "depended", "": "depend"}
_NOUN = "oxygen"
# The places that a noun may have been given, and the right name for each.
_NOMINAL = {dep: dep for dep in ("nsubj", "nsubjpass", "dobj", "pobj", "conj")} | {
    "xcomp": "dobj", "pcomp": "pobj", "csubj": "nsubj", "acomp": "attr",
}  # fmt: skip
_CLAUSES = ("ROOT", "ccomp", "relcl")
_PHRASE_ENDS = words(". , and or but nor : ; in with than") | {""}


def repaired_trees(parser: Parser, sentences: Iterable[Sentence]) -> Iterator[tuple[Sentence, Tree | None]]:
    """Each sentence with its tree. A misread one is parsed again, with unmistakable words in place of the hard ones."""
    iterator = iter(sentences)
    while batch := list(islice(iterator, BATCH)):
        trees = [
            _tree(s.parse.words, s.parse, s.spans) if 0 < len(s.parse.words) <= MAX_TOKENS else None for s in batch
        ]
        retries = [
            (place, tree, stand_ins)
            for place, tree in enumerate(trees)
            if tree and 3 <= tree.size <= MAX_REPAIRED_TOKENS and (stand_ins := _stand_ins(batch[place], tree))
        ]
        parses = parser.reparse([stand_ins for _, _, stand_ins in retries]) if retries else []
        for (place, tree, _), parse in zip(retries, parses, strict=True):
            second = _tree(tree.words, parse, tree.spans)
            if _has_main_verb(second):
                trees[place] = second
        yield from zip(batch, trees, strict=True)


def _tree(texts: Iterable[str], parse: Parse, spans: list[Span]) -> Tree:
    """The tree of a parse, with tags that contradict their own place in it put right."""
    tree = Tree(list(texts), list(parse.tags), list(parse.deps), list(parse.heads), spans)
    tags, deps = tree.tag, tree.dep
    for i, dep in enumerate(deps):
        if dep not in _NOMINAL:
            continue
        tag, word = tags[i], tree.low[i]
        if tag == "NN":
            if dep == "pcomp" or (dep == "acomp" and _is_only_noun(word)):
                deps[i] = _NOMINAL[dep]
        elif tag[0] == "N":
            if i == 0 and tag == "NNP" and noun_lemma(word) != word and is_common(word):
                tags[i] = "NNS"
        elif dep == "xcomp" and tag == "JJ" and tree.at(i - 1) == "to" and wordnet.has(word, "v"):
            tags[i] = "VB"
        elif _is_noun_in_ing(tree, i) if tag == "VBG" else _stands_as_noun(tree, i):
            tags[i], deps[i] = "NN", _NOMINAL[dep]
    mend(tree)
    rejoin(tree)
    return tree


def _stands_as_noun(tree: Tree, i: int) -> bool:
    """As "rash" does in "fever and rash"."""
    dep, word = tree.dep[i], tree.low[i]
    if (
        dep in ("xcomp", "pcomp", "csubj", "acomp")
        or tree.joined(i)
        or tree.child(i, "nsubj", "dobj", "aux") is not None
    ):
        return False
    if dep == "conj" and not (tree.is_noun(tree.head[i]) and (tree.at(i + 1) in _PHRASE_ENDS or _is_unknown(word))):
        return False
    return _is_unknown(word) or (tree.tag[i] in ("JJ", "RB", "VB", "VBP") and _is_mostly_noun(word))


def _is_noun_in_ing(tree: Tree, i: int) -> bool:
    """As "vomiting" is in "prevents vomiting"."""
    dep, head = tree.dep[i], tree.head[i]
    if tree.child(i, "dobj", "aux", "xcomp", "ccomp", "acomp", "attr", "prt", "nsubj") is not None:
        return False
    if dep == "xcomp":
        follows = (head == i - 1 and tree.lemma(head) in _VERBS) or (
            head == i - 2 and tree.low[i - 1] in ("down", "off")
        )
        return follows and tree.child(head, "dobj") is None
    if dep == "conj" and not tree.is_noun(head):
        return False
    alone = tree.at(i + 1) == "of" or not any(tree.dep[kid] in ("advmod", "prep") for kid in tree.kids[i])
    return dep != "acomp" and tree.low[i] != "being" and (alone or wordnet.has(tree.low[i], "n"))


def _has_main_verb(tree: Tree) -> bool:
    root = tree.root
    return _is_finite(tree, root) and tree.child(root, "nsubj", "nsubjpass", "csubj", "expl") is not None


def _is_finite(tree: Tree, i: int) -> bool:
    return tree.tag[i] in FINITE or (tree.is_verb(i) and tree.child(i, "aux", "auxpass") is not None)


def _stand_ins(sentence: Sentence, tree: Tree) -> list[str] | None:
    """The words to parse instead, or None if the parse agrees with the dictionary and every clause has its verb."""
    if sentence.block.kind == "heading":
        return None
    closed = sentence.last in (".", ":", "!")
    nouns = [i for i in range(tree.size) if not tree.is_noun(i) and _must_be_noun(tree, i)]
    verbs = [i for i in range(1, tree.size - 1) if tree.is_noun(i) and _must_be_verb(tree, i)]
    broken = not _has_main_verb(tree) or any(
        (dep in _CLAUSES and (i in nouns or not tree.is_verb(i))) or _swallows_verb(tree, i)
        for i, dep in enumerate(tree.dep)
    )
    if broken and not verbs:
        verbs = _likely_verbs(tree, closed)
    if not verbs and not (nouns and closed):
        return None
    stand_ins = list(tree.words)
    for i, word in enumerate(tree.low):
        ends_phrase = tree.at(i + 1) in _PHRASE_ENDS or i + 1 in verbs
        if i in verbs:
            ending = "" if verb_lemma(word) == word else "s" if word.endswith("s") else "d"
            if not (tree.at(i + 1) == "to" or word.startswith("help")) or (
                tree.is_noun(i) and not word.startswith("help")
            ):
                stand_ins[i] = (_INTRANSITIVE if tree.tag[i + 1] in ("IN", "TO") else _TRANSITIVE)[ending]
        elif i in nouns or (
            ends_phrase
            and _may_be_noun(word)
            and (i - 1 in verbs or _is_unknown(word) or (i + 1 in verbs and tree.tag[i] not in ("RB", "NNS")))
        ):
            stand_ins[i] = "problems" if noun_lemma(word) != word else _NOUN
    stand_ins[0] = stand_ins[0][0].upper() + stand_ins[0][1:]
    return stand_ins


def _swallows_verb(tree: Tree, i: int) -> bool:
    """Whether "Zorin causes bleeding" was read with "causes" as the subject and the last word as the verb."""
    return (
        tree.dep[i] == "nsubj"
        and tree.tag[i] == "NNS"
        and tree.head[i] == i + 1
        and tree.at(i + 2) in (".", "and", ",")
        and _may_be_noun(tree.low[i + 1])
        and tree.child(i, "compound", "amod") is not None
        and verb_lemma(tree.low[i]) in _VERBS
    )


def _must_be_noun(tree: Tree, i: int) -> bool:
    """Whether a word that the dictionary has only as a noun, or lacks, was given the place of something else."""
    tag, word = tree.tag[i], tree.low[i]
    if (
        (tag[0] not in "VJRIU" and tag != "CC")
        or tree.dep[i] in ("amod", "compound")
        or tree.joined(i)
        or tree.hyphenated(i)
    ):
        return False
    if _is_only_noun(word):
        return True
    ends = i >= tree.size - 2 and tree.dep[i] in ("acomp", "advmod", "oprd", "xcomp") and tree.head[i] == i - 1
    return (
        ends
        and tree.lemma(i - 1) in _VERBS
        and _may_be_noun(word)
        and tree.child(i, "aux") is None
        and tree.lemma(i - 1) != "help"
    )


def _must_be_verb(tree: Tree, i: int) -> bool:
    if tree.low[i - 1] in ("or", "and") and tree.dep[i] == "compound" and i > 1 and tree.tag[i - 2] == "VB":
        return tree.low[i] in EFFECTS and tree.low[i - 2] in EFFECTS  # "does not prevent or cure colds"
    if _is_undergoing(tree, i):
        return True
    if tree.tag[i] not in ("NNS", "NNP") or tree.joined(i) or tree.tag[i - 1] in ("DT", "IN", "CD"):
        return False
    inside = (
        tree.tag[i] == "NNS"
        and tree.dep[i] == "compound"
        and tree.is_noun(i - 1)
        and verb_lemma(tree.low[i]) in EFFECTS
    )
    return inside or _is_only_verb(tree.words[i])


def _is_undergoing(tree: Tree, i: int) -> bool:
    """The "experience" of "people with gout experience pain"."""
    if tree.low[i] != "experience" or not tree.is_noun(i - 1) or "with" not in tree.low[1 : i - 1]:
        return False
    return tree.lemma(tree.low.index("with", 1) - 1) in PEOPLE and not any(tag in FINITE for tag in tree.tag[:i])


def _likely_verbs(tree: Tree, closed: bool) -> list[int]:
    """The first word that could be the main verb, after that of a relative clause in the subject."""
    found: list[int] = []
    fallback: list[int] = []
    start = 1
    for i in range(1, tree.size - 2):
        if tree.low[i] == "that" and tree.is_verb(i - 1):
            start = i + 2
    for i in range(start, tree.size - 1):
        word, before = tree.low[i], tree.low[i - 1]
        if not tree.words[i].islower() or tree.at(i + 1) in ("of", "-", ".", ",", "by") or word.endswith("ing"):
            continue
        lemma = verb_lemma(word)
        if before in ("that", "which", "who") and i > 1 and lemma in _VERBS:
            found.append(i)
            continue
        if word in ("is", "are", "was", "were", "has", "have") and not found:
            return []
        if i - 1 in found or not (
            _may_be_noun(before) or tree.tag[i - 1] in ("MD", "RB", "NNP") or before in (",", "not", "both")
        ):
            continue
        plural = any(
            noun_lemma(w) != w or w in ("and", "not", "may", "can") for w in tree.low[:i] if w not in ("does", "this")
        )
        if lemma == word and not plural:
            continue
        if (lemma in _VERBS or _is_undergoing(tree, i)) and (closed or tree.size <= 6):
            if tree.at(i + 1) == "and" and verb_lemma(tree.at(i + 2)) in _VERBS and i + 3 < tree.size:
                return [*found, i, i + 2]
            return [*found, i]
        if not fallback and closed and word.endswith("s") and _is_mostly_verb(lemma):
            fallback = [i]
    return found + fallback or _middle_verb(tree, closed)


def _middle_verb(tree: Tree, closed: bool) -> list[int]:
    """In "Cloches warm soil.", which has a full stop and no verb, the one word that can be a verb and agree."""
    if not closed or tree.size > 7 or tree.low[-1] != "." or any(tag in FINITE for tag in tree.tag):
        return []
    found = []
    for i in range(1, tree.size - 2):
        word, before = tree.low[i], tree.low[i - 1]
        lemma = verb_lemma(word)
        agrees = noun_lemma(before) != before if lemma == word else word.endswith("s")
        fits = tree.words[i].islower() and _may_be_noun(before) and tree.tag[i + 1][0] in "NJD"
        verbal = word not in STOP_WORDS and wordnet.has(lemma, "v") and (lemma == word or _is_often_verb(lemma))
        if agrees and fits and verbal:
            found.append(i)
    return found if len(found) == 1 else []


@lru_cache(CACHE_SIZE)
def _is_unknown(word: str) -> bool:
    known = word in STOP_WORDS or wordnet.has(noun_lemma(word)) or wordnet.has(verb_lemma(word))
    return word.isalpha() and not known and not word.endswith(("ly", "er", "est", "ed", "ing", "ize", "izes"))


@lru_cache(CACHE_SIZE)
def _may_be_noun(word: str) -> bool:
    return _is_unknown(word) or (word not in STOP_WORDS and wordnet.has(noun_lemma(word), "n"))


@lru_cache(CACHE_SIZE)
def _is_only_noun(word: str) -> bool:
    other = wordnet.has(verb_lemma(word), "v") or wordnet.has(word, "a") or wordnet.has(word, "r")
    return _may_be_noun(word) and not other and not word.endswith(("ates", "ate", "ive", "al", "ic", "ous", "ble"))


@lru_cache(CACHE_SIZE)
def _is_only_verb(word: str) -> bool:
    return word.islower() and word.endswith("s") and wordnet.has(verb_lemma(word), "v") and not _may_be_noun(word)


@lru_cache(CACHE_SIZE)
def _is_mostly_verb(lemma: str) -> bool:
    return wordnet.has(lemma, "v") and sum(wordnet.tag_counts(lemma, "v")) >= sum(wordnet.tag_counts(lemma, "n"))


def _is_often_verb(lemma: str) -> bool:
    return 2 * sum(wordnet.tag_counts(lemma, "v")) >= sum(wordnet.tag_counts(lemma, "n"))


@lru_cache(CACHE_SIZE)
def _is_mostly_noun(word: str) -> bool:
    """Not "first", "poor" or "good", which stand alone only for a noun that is left out."""
    noun, adjective, verb = (sum(wordnet.tag_counts(word, pos)) for pos in ("n", "a", "v"))
    return _may_be_noun(word) and adjective <= noun + 2 and verb <= 3 * noun + 5
