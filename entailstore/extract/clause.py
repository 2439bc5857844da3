"""A verb with its subjects and stance, and the ways to join it to objects."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from entailstore.extract.context import Context
from entailstore.extract.facts import Fact, link
from entailstore.extract.lexicon import EFFECTS, PEOPLE, TIMES, words
from entailstore.extract.naming import Phrase
from entailstore.extract.phrases import named, phrases
from entailstore.extract.stance import AFFIRMED, HEDGED
from entailstore.extract.topics import is_abstract
from entailstore.extract.tree import Tree
from entailstore.model import Stance

_VAGUE_PREPOSITIONS = words(
    """after before during since until despite without including according compared than due because per except unlike
    following given based regarding while upon throughout versus vs via besides between"""
)
_ADVERBIAL_NOUNS = TIMES | words(
    """way manner fashion addition fact case example instance result part general particular turn order total average
    contrast comparison extent degree term regard respect basis course detail table figure study trial analysis group
    point stage rate place hand whole context spite lieu accordance conjunction response effort attempt occasion behalf
    favor favour front light view presence absence combination purpose reason age past future cost"""
)
_COMPLETING = words("in with for to on about against from")
_ENDS = words("till until")
_RANGING = words("range vary increase decrease change rise fall grow drop decline improve reduce")
_TURNING_ADVERBS = words("inversely negatively poorly differently equally similarly badly separately independently")
_DIRECTIONS = words("back down up out away together forward along home close")


@dataclass(frozen=True, slots=True)
class Clause:
    tree: Tree
    context: Context
    verb: int
    lemma: str
    subjects: list[Phrase]
    stance: Stance
    qualifiers: tuple[str, ...]

    @property
    def cue(self) -> tuple[int, ...]:
        """The verb and its particle."""
        return self.verb, *self.tree.children(self.verb, "prt")[:1]

    @property
    def wording(self) -> str:
        return " ".join([self.lemma, *(self.tree.low[i] for i in self.cue[1:])])

    def arguments(self, head: int) -> list[Phrase]:
        return self.context.objects(self.tree, phrases(self.tree, head))

    def link(self, predicate: str, head: int, *cue: int) -> Iterator[Fact]:
        """A fact for each subject with each concept in the noun phrase under `head`."""
        objects = self.arguments(head)
        if self.lemma not in EFFECTS:
            objects = [whole for phrase in objects if (whole := _completed(self.tree, phrase)) is not None]
        return link(self.tree, self.subjects, predicate, objects, self.stance, (*self.cue, *cue), self.qualifiers)

    def is_argument(self, prep: int) -> bool:
        """Whether a preposition brings a participant, and not a time, a manner or a measure."""
        tree = self.tree
        word, noun = tree.low[prep], tree.child(prep, "pobj", "pcomp")
        if noun is None or word in _VAGUE_PREPOSITIONS or tree.tag[prep] not in ("IN", "TO", "RP"):
            return False
        if tree.dep[noun] == "pcomp" and (tree.tag[noun] != "VBG" or word == "by"):
            return False
        if tree.tag[noun] == "CD" and tree.child(noun, "prep") is None:
            return False
        if tree.first(noun) > prep + 1 and tree.tag[prep + 1] not in ("``", "RB", "CC", ":"):
            return False
        if word == "from" and (
            (self.lemma in _RANGING and "to" in tree.low[noun:]) or not _ENDS.isdisjoint(tree.low[noun:])
        ):
            return False
        return tree.lemma(noun) not in (TIMES if word == "to" else _ADVERBIAL_NOUNS)

    def prepositional(self, stem: str, position: int) -> Iterator[Fact]:
        """Facts from the preposition at `position`, past any adverbs, and from later ones that bring a name."""
        tree = self.tree
        while position < tree.size and tree.tag[position] in ("RB", "RBS") and tree.dep[position] == "advmod":
            word = tree.low[position]
            if word in _TURNING_ADVERBS or not (
                word.endswith("ly") or word in _DIRECTIONS or word in ("first", "most", "best", "often")
            ):
                return
            if word in _DIRECTIONS:
                stem = f"{stem} {word}"
            position += 1
        if position >= tree.size or tree.dep[position] not in ("prep", "dative", "agent"):
            return
        later = [prep for prep in tree.children(self.verb, "prep") if prep > position]
        waiting = True
        for first in (position, *later):
            if first != position and (
                self.stance not in (AFFIRMED, HEDGED) or not self._is_later_argument(first, waiting)
            ):
                return
            if tree.dep[first] != "agent" or (first == position and stem == "be"):
                for prep in tree.conjuncts(first):
                    if prep == first or tree.at(prep - 1) in ("and", "or"):
                        yield from self._preposition(stem, prep)
            noun = tree.child(first, "pobj")
            waiting = waiting and noun is not None and (tree.tag[noun] == "CD" or tree.lemma(noun) in TIMES)

    def _is_later_argument(self, prep: int, after_date: bool) -> bool:
        tree = self.tree
        noun = tree.child(prep, "pobj")
        if noun is None or self.lemma == "be" or not {",", "not", "but"}.isdisjoint(tree.low[self.verb : prep]):
            return False
        return after_date or tree.tag[noun] == "NNP"

    def _preposition(self, stem: str, prep: int) -> Iterator[Fact]:
        tree = self.tree
        wording = tree.low[prep]
        if stem == "be" and wording == "due" and (noun := tree.child(prep, "pobj")) is not None:
            yield from self.link("be due to", noun, prep)
            return
        if tree.child(prep, "prep") == prep + 1 and f"{wording} {tree.low[prep + 1]}" in (
            "out of",
            "from within",
            "up to",
        ):
            prep, wording = prep + 1, f"{wording} {tree.low[prep + 1]}"
        cast = self.lemma in ("refer", "think", "look") and "as" in tree.low[prep:]  # "refers to X as Y"
        if not cast and self.is_argument(prep) and (noun := tree.child(prep, "pobj", "pcomp")) is not None:
            yield from self.link(f"{stem} {wording}", noun, prep)


def _completed(tree: Tree, phrase: Phrase) -> Phrase | None:
    """An abstract noun with what gives it content, as in "difficulty with balance"; None if that is a clause."""
    noun, after = phrase.head, phrase.head + 1
    if phrase.name or phrase.tokens[-1] != noun or tree.last(noun) == noun or not is_abstract(tree.lemma(noun)):
        return phrase
    if tree.head[after] == noun and tree.low[after] in _COMPLETING and (inner := tree.child(after, "pobj")) is not None:
        parts = named(tree, inner, 1) if tree.lemma(inner) not in _ADVERBIAL_NOUNS | PEOPLE else []
        if parts and len(phrase.tokens) + len(parts[0].tokens) <= 5:
            return replace(phrase, tokens=(*phrase.tokens, after, *parts[0].tokens))
    content = any(tree.first(kid) == after for kid in tree.children(noun, "acl", "relcl", "ccomp"))
    return None if content and len(phrase.tokens) == 1 and tree.low[after] != "," else phrase
