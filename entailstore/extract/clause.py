"""A verb with its subjects and stance, and the ways to join it to objects."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from entailstore.extract.context import Context
from entailstore.extract.facts import Fact, link
from entailstore.extract.lexicon import EFFECTS, PEOPLE, TIMES, words
from entailstore.extract.naming import Phrase
from entailstore.extract.phrases import named, phrases
from entailstore.extract.quantities import amount
from entailstore.extract.stance import AFFIRMED, HEDGED
from entailstore.extract.topics import is_abstract
from entailstore.extract.tree import FINITE, Tree
from entailstore.model import Stance

_VAGUE_PREPOSITIONS = words(
    """after before during since until despite without including according compared than due because per except unlike
    following given based regarding while upon throughout versus vs via besides between"""
)
_ADVERBIAL_NOUNS = TIMES | words(
    """way manner fashion addition fact case example instance result part general particular turn order total average
    contrast comparison extent degree term regard respect basis course detail table figure study trial analysis group
    point stage rate place hand whole context spite lieu accordance conjunction response effort attempt occasion behalf
    favor favour front light view presence absence combination purpose reason age past future cost
    exchange return quest search pursuit circumstance pace proportion"""
)
_COMPLETING = words("in with for to on about against from")
_ENDS = words("till until")
_RANGING = words("range vary increase decrease change rise fall grow drop decline improve reduce")
_TURNING_ADVERBS = words("inversely negatively poorly differently equally similarly badly separately independently")
_DIRECTIONS = words("back down up out away together forward along home close")
NEEDS_MORE = words(
    """make keep leave render put place get take bring turn set hold lay call regard view consider subject expose
    attribute associate compare link confuse owe base devote drive throw push pull draw force transform convert"""
)
_CASTING = words("see view regard describe portray consider deem lend perceive define depict dismiss denounce")
_SUPPLYING = words("provide supply present equip furnish entrust credit charge replace mix combine")
_SEPARATING = words("prevent keep stop prohibit bar discourage")
_PLACING = words("to into onto on in at as out under off away up down over from back aside with along")
_AWAITING = words("ability inability capacity right tendency willingness failure attempt effort decision time")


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
        return self.context.objects(self.tree, phrases(self.tree, head))

    def objects(self, head: int) -> list[Phrase]:
        """The concepts in the noun phrase under `head`, each with the words that it needs as an object."""
        objects = [phrase for phrase in self.arguments(head) if not _is_cut(self.tree, phrase)]
        if self.lemma in EFFECTS:
            return objects
        return [whole for phrase in objects if (whole := _completed(self.tree, phrase)) is not None]

    def link(self, predicate: str, head: int, *cue: int) -> Iterator[Fact]:
        """A fact for each subject with each concept in the noun phrase under `head`."""
        objects = self.objects(head)
        return link(self.tree, self.subjects, predicate, objects, self.stance, (*self.cue, *cue), self.qualifiers)

    def is_complete(self, target: int) -> bool:
        """Whether the verb and its object say something alone, as "put troops" and "saw the port (as vital)" don't."""
        tree = self.tree
        after = tree.children(self.verb, "prep", "advmod", "dative") + tree.children(target, "prep")
        following = {tree.low[kid] for kid in after if kid > self.verb}
        if tree.at(target + 1) == "as" and tree.at(target + 2) not in ("well", "much", "long", "soon"):
            return False
        if self.lemma in _CASTING and ("as" in tree.low[target:] or self.lemma in ("consider", "deem", "lend")):
            return False
        if self.lemma in _SUPPLYING and tree.at(target + 1) == "with":
            return False
        if self.lemma in _SEPARATING and "from" in following:
            return False
        return not (self.lemma in NEEDS_MORE and len(self.cue) == 1 and following & _PLACING)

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
        if tree.tag[noun] == "CD" and tree.child(noun, "prep") is None and amount(tree, noun) is None:
            return False
        if tree.first(noun) > prep + 1 and tree.tag[prep + 1] not in ("``", "RB", "CC", ":"):
            return False
        if word == "as" and noun + 1 < tree.size and tree.tag[noun + 1] in FINITE:
            return False  # "grows as bone is replaced"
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


def _is_cut(tree: Tree, phrase: Phrase) -> bool:
    """Whether the point lies in what the name leaves out: "areas other than the brain", "its ability to heal"."""
    if not phrase.tokens:
        return False
    end = phrase.tokens[-1] + 1
    if tree.at(phrase.tokens[0] - 1) in ("different", "various", "specific") and is_abstract(tree.lemma(phrase.head)):
        return True
    if tree.at(end) == "to" and any(tree.low[i] in _AWAITING for i in phrase.tokens):
        return True
    return tree.low[end : end + 2] == ["other", "than"]


def _completed(tree: Tree, phrase: Phrase) -> Phrase | None:
    """An abstract noun with what gives it content, as in "difficulty with balance"; None if that is a clause."""
    noun, after = phrase.head, phrase.head + 1
    if phrase.name or phrase.tokens[-1] != noun or tree.last(noun) == noun or not is_abstract(tree.lemma(noun)):
        return phrase
    if tree.head[after] == noun and tree.low[after] in _COMPLETING and (inner := tree.child(after, "pobj")) is not None:
        parts = named(tree, inner, 1) if tree.lemma(inner) not in _ADVERBIAL_NOUNS | PEOPLE else []
        if parts and len(phrase.tokens) + len(parts[0].tokens) <= 5:
            return replace(phrase, tokens=(*phrase.tokens, after, *parts[0].tokens))
    if (short := _short_participle(tree, noun)) is not None:
        return replace(phrase, tokens=(*phrase.tokens, *short))
    content = any(tree.first(kid) == after for kid in tree.children(noun, "acl", "relcl", "ccomp"))
    return None if content and len(phrase.tokens) == 1 and tree.low[after] != "," else phrase


def _short_participle(tree: Tree, noun: int) -> tuple[int, ...] | None:
    """The "written by Madison" of "the draft written by Madison"."""
    verb, prep = noun + 1, noun + 2
    if tree.tag[verb] != "VBN" or tree.head[verb] != noun or prep >= tree.size:
        return None
    inner = tree.child(prep, "pobj")
    parts = named(tree, inner, 1) if inner is not None and tree.is_name(inner) else []
    return (verb, prep, *parts[0].tokens) if len(parts) == 1 and len(parts[0].tokens) <= 3 else None
