"""Facts from verbs: active, passive, prepositional and copular, in main and dependent clauses."""

from collections.abc import Iterator
from dataclasses import replace

from entailstore.extract.classes import class_facts
from entailstore.extract.context import Context
from entailstore.extract.facts import Fact, link
from entailstore.extract.lexicon import BENEFITING, CHANGING, HEDGING_ADJECTIVES, TIMES, words
from entailstore.extract.phrases import Phrase, listed, phrases
from entailstore.extract.qualifiers import has_comparator, qualifiers_of
from entailstore.extract.roles import role_facts
from entailstore.extract.stance import HEDGED, NEGATED, NULL_RESULT, combine, stance_of
from entailstore.extract.subjects import subjects_of
from entailstore.extract.tree import Tree
from entailstore.model import Stance
from entailstore.words.lemmas import past_participle

_CLAUSES = words("ROOT conj ccomp xcomp advcl relcl acl pcomp")
_IDIOMS = {
    "effect": "on against", "impact": "on", "influence": "on over", "role": "in", "part": "in", "rise": "to",
    "protection": "against from", "relief": "from", "advantage": "of over", "care": "of", "use": "of",
    "instruction": "for", "access": "to", "activity": "against", "efficacy": "against in for", "place": "in at",
    "attention": "to", "control": "of over", "risk": "of for", "war": "on against", "pressure": "on", "way": "to",
    "association": "with", "correlation": "with", "relationship": "with", "contribution": "to", "benefit": "for in on",
}  # fmt: skip
_LIGHT_VERBS = words("have play take give provide make exert show offer pay declare put produce demonstrate pose")
_POLAR = words("beneficial positive negative adverse protective harmful detrimental inhibitory toxic inverse")
_SLIGHT = words("little minimal negligible limited minor")
_GIVING = words("give administer prescribe take use recommend offer apply inject add perform do approve indicate")
_NAMING = words("call name term consider elect appoint dub")
_REPORTING = words(
    """say suggest indicate think believe hope conclude mean note assume argue feel know ask tell want wish see seem
    appear let compare investigate examine evaluate assess analyze analyse explore test determine consider address
    follow accord regard concern do"""
)
_NEEDS_MORE = words("make keep leave render put place get take bring turn set find hold lay call give send")
_VAGUE_PREPOSITIONS = words(
    "after before during since until despite without including according compared than due because per except unlike "
    "following given based regarding while upon throughout versus vs via besides"
)
_ADVERBIAL_NOUNS = TIMES | words(
    """way manner fashion addition fact case example instance result part general particular turn order total average
    contrast comparison extent degree term regard respect basis course detail table figure study trial analysis group
    point stage rate place hand whole context spite lieu accordance conjunction response"""
)
_SEPARATING = words("prevent protect keep stop prohibit bar discourage")


def clause_facts(tree: Tree, context: Context) -> Iterator[Fact]:
    for verb, tag in enumerate(tree.tag):
        if tag.startswith("V") and tree.dep[verb] in _CLAUSES and tree.kids[verb]:
            subjects = subjects_of(tree, verb, context)
            if (subjects or tree.lemma(verb) in ("include", "be")) and (stance := stance_of(tree, verb)):
                yield from _Clause(tree, context, verb, subjects, stance).facts()


class _Clause:
    def __init__(self, tree: Tree, context: Context, verb: int, subjects: list[Phrase], stance: Stance) -> None:
        self.tree, self.context, self.verb, self.subjects = tree, context, verb, subjects
        self.qualifiers = qualifiers_of(tree, verb)
        self.stance = NULL_RESULT if stance is NEGATED and has_comparator(self.qualifiers) else stance
        self.lemma = tree.lemma(verb)
        particle = tree.child(verb, "prt")
        self.particle = "" if particle is None else f" {tree.low[particle]}"
        self.cue = (verb,) if particle is None else (verb, particle)

    def facts(self) -> Iterator[Fact]:
        tree, verb = self.tree, self.verb
        if self.lemma in ("include", "be"):
            stated = list(role_facts(tree, self.context, verb, self.stance, self.qualifiers))
            if stated:
                return iter(stated)
        if not self.subjects or not tree.words[verb].isalpha() or tree.joined(verb) and tree.at(verb - 1) == "-":
            return iter(())
        if self.lemma in ("be", "remain", "become"):
            return self._copular()
        return self._passive() if _is_passive(tree, verb) else self._active()

    def _link(self, predicate: str, head: int, *cue: int, stance: Stance | None = None) -> Iterator[Fact]:
        objects = self.context.objects(self.tree, phrases(self.tree, head))
        return link(
            self.tree, self.subjects, predicate, objects, stance or self.stance, (*self.cue, *cue), self.qualifiers
        )

    def _active(self) -> Iterator[Fact]:
        tree, verb = self.tree, self.verb
        if self.lemma in _REPORTING:
            return
        target = self._object()
        if target is None:
            if tree.child(verb, "ccomp", "xcomp", "acomp", "oprd", "attr") is None:
                yield from self._prepositional(self.lemma + self.particle, verb + len(self.cue))
            return
        if any(kid > verb for kid in tree.children(verb, "ccomp", "oprd", "acomp")):
            return
        if (idiom := self._idiom(target)) is not None:
            yield from idiom
            return
        after = tree.children(verb, "prep", "xcomp", "advmod", "dative") + tree.children(target, "prep")
        following = {tree.low[kid] for kid in after if kid > verb}
        if self.lemma in _SEPARATING and "from" in following and self.lemma != "protect":
            return
        if tree.child(verb, "xcomp") is not None and self.lemma not in CHANGING and self.lemma != "use":
            return
        if self.lemma in _NEEDS_MORE and not self.particle and following & _PLACING:
            return
        if tree.lemma(target) not in TIMES:
            yield from self._link(self.lemma + self.particle, target)

    def _object(self) -> int | None:
        """The direct object, or the one that the verb shares with the next: "prevents and treats nausea"."""
        tree, verb = self.tree, self.verb
        targets = [kid for kid in tree.children(verb, "dobj") if kid > verb]
        if targets:
            return (
                targets[-1]
                if len(targets) > 1 and tree.at(tree.first(targets[-1]) - 1) != "," and self.lemma in ("give", "offer")
                else targets[0]
            )
        for other in tree.children(verb, "conj"):
            if (
                other <= verb + 3
                and tree.tag[other] == tree.tag[verb]
                and tree.at(verb + 1) in ("and", "or", ",")
                and tree.child(other, "nsubj") is None
            ):
                return tree.child(other, "dobj")
        return None

    def _idiom(self, noun: int) -> Iterator[Fact] | None:
        """ "Has an effect on Y" and "plays a role in Y" are about Y."""
        tree = self.tree
        lemma, prep = tree.lemma(noun), noun + 1
        if self.lemma not in _LIGHT_VERBS or tree.at(prep) not in _IDIOMS.get(lemma, "").split() or lemma == "risk":
            return None
        target = tree.child(prep, "pobj")
        before = tree.low[self.verb + 1 : noun]
        stance: Stance | None = self.stance
        if "no" in before or "neither" in before:
            stance = combine(stance, NULL_RESULT if "significant" in before else NEGATED)
        elif stance is NEGATED and "significant" in before:
            stance = NULL_RESULT
        elif not HEDGING_ADJECTIVES.isdisjoint(before):
            stance = combine(stance, HEDGED)
        if target is None or stance is None or not _SLIGHT.isdisjoint(before) or not _INSIGNIFICANT.isdisjoint(before):
            return iter(())
        if any(subject.negated for subject in self.subjects) and "significant" in before:
            self.subjects, stance = [replace(subject, negated=False) for subject in self.subjects], NULL_RESULT
        polar = [word for word in before if word in _POLAR]
        verb = "have" if lemma in ("effect", "impact", "influence") else self.lemma
        return self._link(" ".join([verb, *polar[:1], lemma, tree.low[prep]]), target, prep, stance=stance)

    def _prepositional(self, stem: str, position: int) -> Iterator[Fact]:
        """The preposition that follows at `position`, or after adverbs there, and any coordinated with it."""
        tree = self.tree
        while position < tree.size and tree.tag[position] == "RB" and tree.low[position].endswith("ly"):
            if tree.low[position] in _CHANGING_ADVERBS:
                return
            position += 1
        if position >= tree.size or tree.dep[position] not in ("prep", "dative", "agent"):
            return
        for prep in tree.conjuncts(position):
            wording = tree.low[prep]
            if prep != position and tree.at(prep - 1) not in ("and", "or"):
                continue
            if wording == "due" and tree.at(prep + 1) == "to" and stem == "be":
                wording = "due to"
            elif (inner := tree.child(prep, "prep")) == prep + 1 and inner is not None:
                prep, wording = inner, f"{wording} {tree.low[inner]}"
            target = tree.child(prep, "pobj")
            if (
                target is None
                or wording in _VAGUE_PREPOSITIONS
                or tree.lemma(target) in _ADVERBIAL_NOUNS
                and wording != "to"
            ):
                continue
            if tree.tag[prep] in ("IN", "TO") and not (
                wording == "from" and "to" in tree.low[target : target + 6] and self.lemma in _RANGING
            ):
                yield from self._link(f"{stem} {wording}", target, prep)

    def _passive(self) -> Iterator[Fact]:
        tree, verb = self.tree, self.verb
        stem = f"be {past_participle(self.lemma)}{self.particle}"
        agent = tree.child(verb, "agent")
        if agent is not None and tree.child(verb, "oprd", "xcomp") is None:
            for by in tree.conjuncts(agent):
                head = tree.child(by, "pobj")
                if (
                    head is not None
                    and tree.low[by] == "by"
                    and tree.at(by - 1) != "not"
                    and self.lemma not in _NO_AGENT
                ):
                    agents = self.context.objects(tree, phrases(tree, head))
                    yield from link(
                        tree,
                        agents,
                        self.lemma + self.particle,
                        self.subjects,
                        self.stance,
                        (verb, by),
                        self.qualifiers,
                    )
            return
        if self.lemma in _NAMING and (name := tree.child(verb, "oprd")) is not None:
            yield from self._link(stem, name)
        elif self.lemma in _GIVING and (purpose := _purpose(tree, verb)) is not None:
            action, target = tree.lemma(purpose), tree.child(purpose, "dobj")
            if target is not None and action in BENEFITING | {"treat"} and stance_of(tree, purpose) is None:
                yield from self._link(f"{stem} for", target, purpose)
        elif self.lemma not in _REPORTING or self.lemma in ("know", "see"):
            if tree.child(verb, "dobj", "oprd") is None:
                yield from self._prepositional(stem, verb + len(self.cue))

    def _copular(self) -> Iterator[Fact]:
        tree, verb = self.tree, self.verb
        if (noun := tree.child(verb, "attr")) is not None and noun > verb and tree.is_noun(noun):
            if self.lemma == "become":
                yield from self._link("become", noun)
            else:
                yield from class_facts(tree, self.context, self.subjects, noun, self.stance, verb, self.qualifiers)
        elif (adjective := tree.child(verb, "acomp")) is not None:
            for member in listed(tree, adjective):
                yield from self._adjective(member, member == adjective)
        elif self.lemma == "be" and tree.at(verb + 1) in ("due", "in", "under", "against"):
            yield from self._prepositional("be", verb + 1)

    def _adjective(self, adjective: int, first: bool) -> Iterator[Fact]:
        tree = self.tree
        word, before = tree.low[adjective], tree.low[self.verb + 1 : adjective]
        if tree.tag[adjective] not in ("JJ", "VBN") or word in _EMPTY_ADJECTIVES or tree.joined(adjective):
            return
        if not _DEGREES.isdisjoint(before) or (not first and ("not" in before or "but" in before)):
            return
        stance: Stance | None = self.stance
        if (
            stance is not NEGATED
            and stance is not NULL_RESULT
            and ("not" in before or "neither" in before)
            and "only" not in before
        ):
            stance = combine(stance, NEGATED)
        if word == "ineffective":
            word, stance = "effective", combine(stance, NEGATED)
        if stance is None:
            return
        if not HEDGING_ADVERBS.isdisjoint(before) and (stance := combine(stance, HEDGED)) is None:
            return
        gerund = tree.child(adjective + 1, "pcomp") if adjective + 1 < tree.size else None
        if gerund is not None and word in _WORKING and tree.tag[gerund] == "VBG":
            for action in tree.conjuncts(gerund):
                if (target := tree.child(action, "dobj")) is not None:
                    yield from self._link(tree.lemma(action), target, action, stance=stance)
            return
        self.stance, kept = stance, self.stance
        yield from self._prepositional(
            "be" if word == "due" and tree.dep[adjective] == "prep" else f"be {word}", adjective + 1
        )
        self.stance = kept


HEDGING_ADVERBS = words("possibly probably potentially perhaps likely sometimes")
_WORKING = words("effective efficacious successful helpful useful beneficial")
_DEGREES = words("less more as equally least too rarely seldom hardly only")
_EMPTY_ADJECTIVES = words(
    "likely able unable same such true possible significant different similar comparable high low"
)
_INSIGNIFICANT = words("insignificant nonsignificant non similar same comparable less")
_PLACING = words("to into on in at as out under off away up down over from back aside")
_RANGING = words("range vary increase decrease change rise fall go grow drop decline improve")
_CHANGING_ADVERBS = words("inversely negatively poorly differently equally similarly")
_NO_AGENT = words("multiply divide mean")


def _is_passive(tree: Tree, verb: int) -> bool:
    if tree.tag[verb] not in ("VBN", "VBD"):
        return False
    if tree.child(verb, "auxpass", "nsubjpass", "agent") is not None or tree.dep[verb] == "acl":
        return True
    if tree.dep[verb] == "conj" and tree.tag[verb] == "VBN" and tree.child(verb, "aux", "nsubj", "dobj") is None:
        return tree.lemma(tree.head[verb]) == "be" or _is_passive(tree, tree.head[verb])
    return False


def _purpose(tree: Tree, verb: int) -> int | None:
    return next((kid for kid in tree.children(verb, "xcomp", "advcl") if tree.child_word(kid, "aux") == "to"), None)
