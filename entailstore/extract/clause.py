"""A verb with its subjects and stance, and the ways to join it to objects."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from entailstore.extract.context import Context
from entailstore.extract.facts import Fact, link
from entailstore.extract.lexicon import ADVERBIAL_NOUNS, TIMES, words
from entailstore.extract.naming import Phrase
from entailstore.extract.objects import is_possession, whole_object
from entailstore.extract.phrases import examples, given_names, phrases
from entailstore.extract.quantities import amount, date_after
from entailstore.extract.stance import AFFIRMED, HEDGED
from entailstore.extract.tree import FINITE, Tree
from entailstore.model import Stance

_VAGUE_PREPOSITIONS = words(
    """after before during since until despite without including according compared than due because per except unlike
    following given based regarding while versus vs via besides between"""
)
_ENDS = words("till until")
_RANGING = words("range vary increase decrease change rise fall grow drop decline improve reduce")
_TURNING_ADVERBS = words(
    "inversely negatively poorly differently equally similarly badly separately independently early"
)
_DIRECTIONS = words("back down up out away together forward along home close ahead north south east west well")
_IDLE_ADVERBS = words("first most best often again also only then later now soon")
NEEDS_MORE = words(
    """make keep leave render put place get take bring turn set hold lay call regard view consider subject expose
    attribute associate compare link confuse owe base devote drive throw push pull draw force transform convert
    substitute pit"""
)
CASTING = words("see recognize view regard describe portray consider deem lend perceive define depict dismiss denounce")
_SUPPLYING = words("fill provide supply present equip furnish entrust credit charge replace mix combine")
_SEPARATING = words("prevent keep stop prohibit bar discourage")
_OUTCOMES = words("rate response")
_PLACING = words("to into onto on in at as out under off away up down over from back aside with along together against")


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
        particles = self.tree.children(self.verb, "prt")
        if not particles and self.tree.at(self.verb + 1) == "back" and self.tree.at(self.verb + 2) == "by":
            particles = [self.verb + 1]
        return self.verb, *particles[:1]

    @property
    def wording(self) -> str:
        return " ".join([self.lemma, *(self.tree.low[i] for i in self.cue[1:])])

    def arguments(self, head: int) -> list[Phrase]:
        found = phrases(self.tree, head)
        names = [name for phrase in found for name in given_names(self.tree, phrase)]
        return self.context.objects(self.tree, found + names)

    def objects(self, head: int) -> list[Phrase]:
        """The concepts in the noun phrase under `head`, each with the words that it needs as an object."""
        objects = (whole_object(self.tree, phrase, self.lemma) for phrase in self.arguments(head))
        return [phrase for phrase in objects if phrase is not None]

    def link(self, predicate: str, head: int, *cue: int) -> Iterator[Fact]:
        """A fact for each subject with each concept in the noun phrase under `head`."""
        objects = self.objects(head)
        if predicate == "have":
            objects = [phrase for phrase in objects if is_possession(self.tree, phrase, self.subjects)]
        return link(self.tree, self.subjects, predicate, objects, self.stance, (*self.cue, *cue), self.qualifiers)

    def is_complete(self, target: int) -> bool:
        """Whether the verb and its object say something alone, as "put troops" and "saw the port (as vital)" don't."""
        tree = self.tree
        after = tree.children(self.verb, "prep", "advmod", "dative") + tree.children(target, "prep")
        following = {tree.low[kid] for kid in after if kid > self.verb}
        if tree.at(target + 1) == "as" and tree.at(target + 2) not in ("well", "much", "long", "soon"):
            return False
        if self.lemma in CASTING and ("as" in tree.low[target:] or self.lemma in ("consider", "deem", "lend")):
            return False
        if self.lemma in _SUPPLYING and tree.at(target + 1) == "with":
            return False
        if self.lemma == "include" and tree.child(self.verb, "aux") is not None and "in" in following:
            return tree.tag[self.verb] != "VBN"  # "has included it in the guidelines"
        if self.lemma in NEEDS_MORE and tree.at(target + 1) == "where":
            return False
        if self.lemma in _SEPARATING and tree.at(target + 1) == "called" and "from" in tree.low[target:]:
            return False
        if self.lemma in _SEPARATING and "from" in following:
            happens = self.lemma == "prevent" and tree.at(target + 1) == "of"  # "the release of X from cells"
            return happens and not any(word.endswith("ing") for word in tree.low[target + 1 :])
        return not (self.lemma in NEEDS_MORE and len(self.cue) == 1 and following & _PLACING)

    def hindrance(self, target: int) -> Iterator[Fact]:
        """ "Keeps germs from entering the body" is "keep germs from entering" and "body"."""
        tree, prep = self.tree, target + 1
        action = tree.child(prep, "pcomp") if self.lemma in _SEPARATING and tree.at(prep) == "from" else None
        hindered = self.objects(target)
        if action != prep + 1 or len(hindered) != 1 or hindered[0].name or hindered[0].negated:
            return
        goal = tree.child(prep + 1, "dobj")
        if goal is not None and len(hindered[0].tokens) <= 3 and tree.child(prep + 1, "prt", "ccomp", "xcomp") is None:
            wording = f"{self.lemma} {tree.text(hindered[0].tokens).lower()} from {tree.low[prep + 1]}"
            yield from self.link(wording, goal, prep)

    def is_argument(self, prep: int) -> bool:
        """Whether a preposition brings a participant, and not a time, a manner or a measure."""
        tree = self.tree
        word, noun = tree.low[prep], tree.child(prep, "pobj", "pcomp")
        if noun is None or word in _VAGUE_PREPOSITIONS or tree.tag[prep] not in ("IN", "TO", "RP"):
            return False
        if tree.dep[noun] == "pcomp" and (tree.tag[noun] != "VBG" or word == "by"):
            return False
        if (
            tree.low[noun].endswith("ing")
            and tree.first(noun) == noun
            and tree.tag[min(noun + 1, tree.size - 1)] == "VBN"
        ):
            return False  # "at burning stored fat"
        if tree.low[noun] in ("bce", "bc", "ce", "ad") and date_after(tree, prep) is not None:
            return False
        if tree.tag[noun] == "CD" and tree.child(noun, "prep") is None and amount(tree, noun) is None:
            return False
        if word == "from" and self.lemma in _SEPARATING and noun == prep + 1 and tree.low[noun].endswith("ing"):
            return tree.at(noun + 1) in (".", "")  # "keeps cells from dividing too fast"
        if tree.first(noun) > prep + 1 and tree.tag[prep + 1] not in ("``", "RB", "CC", ":"):
            return False
        if word == "upon" and tree.head[prep] != prep - 1:
            return False  # "upon arrival"
        if word == "as" and noun + 1 < tree.size and tree.tag[noun + 1] in FINITE:
            return False  # "grows as bone is replaced"
        if word == "from" and (
            (self.lemma in _RANGING and "to" in tree.low[noun:]) or not _ENDS.isdisjoint(tree.low[noun:])
        ):
            return False
        outcome = (self.lemma, word) in (("result", "in"), ("associate", "with")) and tree.lemma(noun) in _OUTCOMES
        if outcome and tree.child(noun, "amod", "compound") is not None and "JJS" not in tree.tag[prep:noun]:
            return True  # "results in a faster heart rate"
        return tree.lemma(noun) not in (TIMES if word == "to" else ADVERBIAL_NOUNS)

    def prepositional(self, stem: str, position: int) -> Iterator[Fact]:
        """Facts from the preposition at `position`, past any adverbs, and from later ones that bring a name."""
        tree = self.tree
        while position < tree.size and tree.tag[position] in ("RB", "RBS") and tree.dep[position] == "advmod":
            word = tree.low[position]
            if word in _TURNING_ADVERBS or not (word.endswith("ly") or word in _DIRECTIONS or word in _IDLE_ADVERBS):
                return
            if word in _DIRECTIONS:
                stem = f"{stem} {word}"
            position += 1
        position = _past_time(tree, self.verb, position)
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
            waiting = (
                waiting and noun is not None and (date_after(tree, first) is not None or tree.lemma(noun) in TIMES)
            )

    def _is_later_argument(self, prep: int, after_date: bool) -> bool:
        tree = self.tree
        noun = tree.child(prep, "pobj")
        if noun is not None and self.lemma != "be" and tree.at(prep + 1) == "such" and tree.at(prep - 2) != "not":
            return any(map(tree.is_name, examples(tree, noun)))  # "at such venues as Usher Hall"
        if noun is None or self.lemma == "be" or not {",", "not", "but"}.isdisjoint(tree.low[self.verb : prep]):
            return False
        repeats = tree.low[prep] == tree.low[self.cue[-1] + 1] and tree.at(prep - 1) in ("and", "or")
        return after_date or repeats or tree.tag[noun] == "NNP"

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
        if self.lemma == "refer" and tree.low[prep : prep + 2] == ["to", "as"]:
            stem, prep, wording = "be referred", prep + 1, "to as"
        elif self.lemma == "refer" and wording == "as":
            return
        if stem == "be treated" and wording == "with" and (parts := _combined(tree, prep)) is not None:
            together = replace(self, qualifiers=(*self.qualifiers, tree.subtree_text(prep)))
            yield from together.link("be treated with", parts, prep)
            return
        cast = self.lemma in ("refer", "think", "look") and "as" in tree.low[prep + 1 :]  # "refers to X as Y"
        if not cast and self.is_argument(prep) and (noun := tree.child(prep, "pobj", "pcomp")) is not None:
            yield from self.link(f"{stem} {wording}", noun, prep)


def _combined(tree: Tree, prep: int) -> int | None:
    """The head of the list in "with a combination of A, B and C"."""
    noun = tree.child(prep, "pobj")
    plain = noun is not None and tree.low[noun : noun + 2] == ["combination", "of"]
    return tree.child(noun + 1, "pobj") if plain and noun is not None else None


def _past_time(tree: Tree, verb: int, position: int) -> int:
    """The position after "last week", "two years ago" or "8%"."""
    for kid in tree.children(verb, "npadvmod", "advmod"):
        if tree.first(kid) == position and (tree.lemma(kid) in TIMES or tree.low[kid] in ("ago", "%")):
            return tree.last(kid) + 1
    return position
