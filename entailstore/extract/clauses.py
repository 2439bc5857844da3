"""Facts from verbs: active, passive and prepositional, in main and dependent clauses."""

from collections.abc import Iterator
from dataclasses import replace

from entailstore.extract.circumstances import circumstance_facts
from entailstore.extract.clause import CASTING, NEEDS_MORE, Clause
from entailstore.extract.context import Context
from entailstore.extract.copulas import copular_facts
from entailstore.extract.facts import Fact, link
from entailstore.extract.idioms import idiom_facts, is_idiom
from entailstore.extract.instances import remedies_for
from entailstore.extract.lexicon import (
    COMPELLING,
    DIRECTION_OF_MODIFIER,
    EFFECTS,
    LIGHT_NOUNS,
    PEOPLE,
    TIMES,
    words,
)
from entailstore.extract.naming import Phrase, bare
from entailstore.extract.phrases import examples, phrases
from entailstore.extract.qualifiers import has_comparator, qualifiers_of
from entailstore.extract.reasons import reason_facts
from entailstore.extract.risks import risk_facts
from entailstore.extract.roles import role_facts
from entailstore.extract.stance import AFFIRMED, HEDGED, NEGATED, NULL_RESULT, stance_of
from entailstore.extract.subjects import relative_object, subjects_of
from entailstore.extract.topics import ILLNESSES, is_abstract, is_ailment, is_remedy
from entailstore.extract.tree import FINITE, Tree
from entailstore.extract.voice import is_passive
from entailstore.model import IS_A
from entailstore.words import wordnet
from entailstore.words.lemmas import is_verb, noun_lemma, past_participle, verb_lemma

MAX_TOKENS = 48
"""Past this length, too many of a sentence's dependent clauses are misparsed."""
MAX_PAST_TOKENS = 64
"""A past tense with a subject of its own is hard to misread, and is trusted for longer."""

_CLAUSES = words("ROOT conj ccomp xcomp advcl relcl acl pcomp")
_GIVING = words("give administer prescribe take use recommend offer apply inject add perform do approve indicate")
_AWARDING = words("award grant give deny")
_NAMING = words("call name term consider elect appoint dub rename declare crown")
_EMPTY = words(
    "say suggest indicate think believe hope conclude mean assume argue feel wish seem appear let do accord differ"
)
_INTENDING = words(
    "try attempt plan decide agree want intend seek refuse promise vow threaten offer choose struggle hope"
)
_INTENDING |= {"set out"}
_PLANNED = words("schedule design intend equip require force allow ask order authorize invite")
_CONTROLLING = words(
    """allow enable permit cause lead force compel require ask tell urge encourage expect want help teach advise order
    get find show believe consider invite instruct need leave prompt induce make see declare authorize empower"""
)
_AWAITING = words("ability opportunity power right way chance capacity potential tendency need effort attempt reason")
_LESSENING = words("reduce relieve prevent improve lower alleviate decrease control cure ease")
_MADE = {"worse": "worsen", "better": "improve"}
_REPORTED = words("showed demonstrated exhibited reported experienced displayed")
_BY_METHOD = words(
    """multiply divide mean grade confirm analyze analyse assess evaluate calculate stratify classify group sort rank
    compare test examine estimate obtain administer give take stage name direct perform collect"""
)
"""After these, "by" more often brings a method than an agent."""
_SHARING = EFFECTS | words(
    "buy sell make design build collect store produce create identify detect diagnose write own capture find absorb"
)
_COUNTED = words("type stage grade phase")
_SECOND = words("to into onto from against with on as for in at by over")


def clause_facts(tree: Tree, context: Context) -> Iterator[Fact]:
    for verb, tag in enumerate(tree.tag):
        if tag[:1] != "V" or tree.dep[verb] not in _CLAUSES or not tree.kids[verb] or not _is_word(tree, verb):
            continue
        if tree.size > MAX_TOKENS and tree.dep[verb] != "ROOT" and not _is_plain_past(tree, verb):
            continue
        lemma = tree.lemma(verb)
        subjects = subjects_of(tree, verb, context)
        if not (subjects or lemma in ("include", "be")) or (stance := stance_of(tree, verb)) is None:
            continue
        if stance is NEGATED and " as well as " in " ".join(tree.low[verb:]):
            continue  # a comparison, or a list
        qualifiers = qualifiers_of(tree, verb)
        if stance is NEGATED and has_comparator(qualifiers):
            stance = NULL_RESULT
        clause = Clause(tree, context, verb, lemma, subjects, stance, qualifiers)
        if lemma in ("include", "be") and (stated := remedies_for(clause) or role_facts(clause)) is not None:
            yield from stated
        elif not subjects or (lemma == "include" and all(_is_abstract(tree, subject) for subject in subjects)):
            continue
        elif lemma == "include" and (members := _members(clause)):
            yield from members
        elif risks := risk_facts(clause):
            yield from risks
        elif lemma in ("be", "remain", "become"):
            yield from copular_facts(clause)
        elif (passive := is_passive(tree, verb)) is not None:
            yield from _passive(clause) if passive else _active(clause)
            yield from reason_facts(clause)
            if lemma not in _EMPTY and (passive or not is_idiom(clause)):
                yield from circumstance_facts(clause, _stem(clause) if passive else clause.wording, passive=passive)


def _is_plain_past(tree: Tree, verb: int) -> bool:
    past = tree.tag[verb] == "VBD" and tree.child(verb, "nsubj") is not None
    return past and ":" not in tree.low[:verb] and tree.size <= MAX_PAST_TOKENS


def _members(clause: Clause) -> list[Fact]:
    """ "Opioids include morphine" names a member of a class."""
    tree, (group, *others) = clause.tree, clause.subjects
    target = tree.child(clause.verb, "dobj")
    if others or target is None or group.name or group.tokens[-1] != group.head or tree.tag[group.head] != "NNS":
        return []
    lemma = tree.lemma(group.head)
    if clause.stance is not AFFIRMED or not (is_remedy(lemma) or lemma in ILLNESSES):
        return []
    return list(link(tree, clause.arguments(target), IS_A, [group], AFFIRMED, clause.cue))


def _is_abstract(tree: Tree, subject: Phrase) -> bool:
    """As in "Contraindications include ...", which does not say of what."""
    bare_plural = not subject.name and len(subject.tokens) == 1 and tree.tag[subject.head] == "NNS"
    return bare_plural and (is_abstract(lemma := tree.lemma(subject.head)) or lemma in LIGHT_NOUNS)


def _is_word(tree: Tree, verb: int) -> bool:
    """Whether a token tagged as a verb can be one, and is no part of a name or a compound."""
    word = tree.low[verb]
    known = is_verb(word) or word.removesuffix("s").endswith(("ed", "ing", "ate", "ize", "ise", "fy", "fie"))
    known = known or (word.endswith("s") and not wordnet.has(noun_lemma(word), "n"))
    capital = verb > 1 and tree.words[verb].istitle() and tree.tag[verb - 1] not in (":", "``")
    compound = tree.hyphenated(verb) or (verb > 1 and tree.hyphenated(verb - 2))
    if verb and word in DIRECTION_OF_MODIFIER and tree.at(verb - 1) in _REPORTED:
        return False  # "showed reduced pain"
    return known and word.isalpha() and word not in _COUNTED and not capital and not compound


def _active(clause: Clause) -> Iterator[Fact]:
    tree, verb, lemma = clause.tree, clause.verb, clause.lemma
    if clause.wording in _INTENDING and (action := _purpose(tree, verb)) == clause.cue[-1] + 2:
        yield from _intended(clause, clause.wording, action)
        return
    if (noun := relative_object(tree, verb)) is not None:
        if lemma not in NEEDS_MORE | _EMPTY | _CONTROLLING and (phrase := bare(tree, noun)) is not None:
            objects = clause.context.objects(tree, [phrase])
            yield from link(
                tree, clause.subjects, clause.wording, objects, clause.stance, clause.cue, clause.qualifiers
            )
        return
    if any(kid < verb for kid in tree.children(verb, "dobj")):
        return  # "what they achieved in the past"
    target = _object(tree, verb)
    if target is None:
        completed = any(kid > verb for kid in tree.children(verb, "ccomp", "acomp", "oprd", "attr"))
        completed = completed or tree.at(verb - 1) in ("negatively", "inversely")
        if not completed and lemma not in _EMPTY - {"appear"} and lemma not in ("compare", "have", "show", "find"):
            yield from clause.prepositional(clause.wording, clause.cue[-1] + 1)
        return
    if lemma == "make" and (change := _MADE.get(tree.at(target + 1))) and tree.dep[target + 1] in ("acomp", "oprd"):
        yield from clause.link(change, target, target + 1)
        return
    if lemma in _EMPTY or any(kid > verb for kid in tree.children(verb, "ccomp", "oprd", "acomp")):
        return
    if lemma == "give" and any(tree.is_noun(kid) for kid in tree.children(verb, "dative")):
        yield from _gift(clause, target)
        return
    if tree.head[target] == verb and not all(_may_precede_object(tree, i) for i in range(verb + 1, tree.first(target))):
        return
    if lemma in ("make", "call", "name") and _has_two_objects(tree, verb, target):
        return
    if (idiom := idiom_facts(clause, target)) is not None:
        yield from idiom
        return
    if lemma == "have" and tree.lemma(target) == "effect" and tree.low[target - 1] in ("side", "adverse"):
        if clause.stance in (AFFIRMED, HEDGED) and "no" not in tree.low[verb:target]:
            for head in examples(tree, target):
                yield from clause.link("cause", head)
        return
    if (lemma, tree.lemma(target)) in (("play", "role"), ("play", "part"), ("take", "place"), ("find", "way")):
        yield from _second_object(clause, target)
        return
    if tree.lemma(target) in TIMES or lemma in ("come", "go") or _continues(clause, target):
        return
    if lemma == "have" and tree.tag[verb + 1] == "VBN" and not _is_adjective(tree.low[verb + 1]):
        return  # a perfect, whose verb was taken for an adjective
    if tree.low[verb] == "limited" and tree.at(verb - 1) in ("has", "have", "had") and tree.tag[verb + 1][0] == "N":
        return  # "has limited mobility"
    if clause.is_complete(target):
        yield from clause.link(clause.wording, target)
    yield from _second_object(clause, target)
    yield from clause.hindrance(target)
    yield from _means(clause, target)


def _means(clause: Clause, target: int) -> Iterator[Fact]:
    """ "Doctors treat gout with X" says that gout is treated with X."""
    tree, prep = clause.tree, target + 1
    if clause.lemma != "treat" or tree.at(prep) != "with" or clause.stance not in (AFFIRMED, HEDGED):
        return
    means = tree.child(prep, "pobj")
    if means is not None and is_ailment(tree.lemma(target)) and is_remedy(tree.lemma(means)):
        yield from replace(clause, subjects=clause.arguments(target)).link("be treated with", means, prep)


def _has_two_objects(tree: Tree, verb: int, target: int) -> bool:
    """As in "made adultery a crime"."""
    article = tree.child(target, "det")
    return article is not None and any(tree.is_noun(i) for i in range(verb + 1, article))


def _intended(clause: Clause, stem: str, action: int) -> Iterator[Fact]:
    """ "Agreed to sell X" does not say that anyone did, so both verbs make the predicate."""
    tree = clause.tree
    for verb in tree.conjuncts(action):
        inner = replace(clause, verb=verb, lemma=tree.lemma(verb))
        plain = tree.tag[verb] == "VB" and tree.child(verb, "ccomp", "xcomp", "nsubj", "neg", "acomp") is None
        if not plain or inner.lemma in EFFECTS or inner.lemma in ("be", "have"):
            return
        if (target := _object(tree, verb)) is None:
            yield from inner.prepositional(f"{stem} to {inner.wording}", inner.cue[-1] + 1)
        elif inner.is_complete(target):
            yield from inner.link(f"{stem} to {inner.wording}", target, clause.verb)


def _is_adjective(participle: str) -> bool:
    counts = wordnet.tag_counts(participle, "a"), wordnet.tag_counts(verb_lemma(participle), "v")
    return participle in DIRECTION_OF_MODIFIER or (bool(counts[0]) and (any(counts[0]) or sum(counts[1]) < 5))


def _gift(clause: Clause, target: int) -> Iterator[Fact]:
    """ "Gave the king an army" is "gave an army to the king"."""
    tree, gifts = clause.tree, clause.objects(target)
    if len(gifts) == 1 and len(gifts[0].tokens) <= 3 and not gifts[0].negated and clause.stance in (AFFIRMED, HEDGED):
        for receiver in tree.children(clause.verb, "dative"):
            yield from clause.link(f"give {tree.text(gifts[0].tokens).lower()} to", receiver)


def _may_precede_object(tree: Tree, i: int) -> bool:
    return tree.tag[i] in ("RB", "RP", "PRP", "``", "CC", "DT", ":") or tree.dep[i] in ("prt", "dative", "conj")


def _continues(clause: Clause, target: int) -> bool:
    """Whether the object is only the start of a clause: "allows cells to grow", "showed power is reduced"."""
    tree, end = clause.tree, clause.tree.last(target) + 1
    controls = clause.lemma in _CONTROLLING or clause.lemma in COMPELLING
    if tree.at(target + 1) == "to" and target + 2 < tree.size and tree.tag[target + 2] == "VB":
        return controls or tree.lemma(target) in _AWAITING
    if controls and tree.child(clause.verb, "xcomp") is not None:
        return True
    return tree.dep[clause.verb] in ("ROOT", "conj", "ccomp", "csubj") and end < tree.size and tree.tag[end] in FINITE


def _second_object(clause: Clause, target: int) -> Iterator[Fact]:
    """In "carries oxygen to the tissues", the first object joins the predicate."""
    tree, prep = clause.tree, target + 1
    if clause.stance not in (AFFIRMED, HEDGED) or tree.at(prep) not in _SECOND or not tree.is_noun(target):
        return
    first, second = bare(tree, target), tree.child(prep, "pobj")
    if first is None or second is None or len(first.tokens) > 3 or first.hedged or tree.dep[prep] == "agent":
        return
    is_name = tree.tag[second] == "NNP" and tree.words[second].istitle() and clause.lemma not in EFFECTS
    directed = tree.low[prep] not in ("in", "at", "on", "for", "with", "by") or clause.lemma in NEEDS_MORE
    if not (is_name or (directed and tree.head[prep] == clause.verb)) or not clause.is_argument(prep):
        return
    text = tree.text(first.tokens).lower()
    if (
        tree.low[tree.first(target)] not in ("no", "neither", "this", "these", "such")
        and text.replace(" ", "").isalpha()
    ):
        yield from clause.link(f"{clause.wording} {text} {tree.low[prep]}", second, prep)


def _object(tree: Tree, verb: int) -> int | None:
    """The direct object, or the one that the verb shares with the next: "prevents and treats nausea"."""
    targets = [kid for kid in tree.children(verb, "dobj") if kid > verb]
    if targets:
        return targets[-1] if tree.lemma(verb) in ("give", "offer") else targets[0]
    particle = tree.child(verb, "prt")
    if particle is not None:
        return tree.child(particle, "pobj")
    for other in tree.children(verb, "conj"):
        if (
            other <= verb + 3
            and (
                tree.tag[other] == tree.tag[verb]
                or tree.tag[other] == "VBP"
                or (tree.tag[verb], tree.tag[other]) == ("VBP", "VB")
            )
            and tree.at(verb + 1) in ("and", "or", "nor", ",")
        ):
            shared = tree.lemma(verb) in _SHARING and tree.child(other, "nsubj") is None
            return tree.child(other, "dobj") if shared else None
    return None


def _stem(clause: Clause) -> str:
    return " ".join(["be", past_participle(clause.lemma), *clause.wording.split()[1:]])


def _passive(clause: Clause) -> Iterator[Fact]:
    tree, verb, lemma = clause.tree, clause.verb, clause.lemma
    stem = _stem(clause)
    agent, others = tree.child(verb, "agent"), tree.children(verb, "oprd", "xcomp", "dobj")
    if agent is not None and all(kid > agent and tree.dep[kid] == "xcomp" for kid in others):
        yield from _agents(clause, agent)
    if lemma == "approve" and agent == verb + 1:
        yield from _approval(clause, agent)
    if lemma in _NAMING and (name := tree.child(verb, "oprd")) is not None:
        noun = tree.head[verb]
        if (
            tree.dep[verb] == "acl"
            and lemma == "call"
            and (tree.child_word(noun, "det") in ("a", "an", "another") or tree.tag[noun] == "NNS")
        ):
            classes = [subject for subject in clause.subjects if subject.head == noun]  # "a protein called keratin"
            members = clause.context.objects(tree, phrases(tree, name))
            yield from link(tree, members, IS_A, classes, clause.stance, (verb,))
        elif tree.first(name) == verb + 1:
            yield from clause.link(stem, name)
    elif lemma in _GIVING and (purpose := _purpose(tree, verb)) is not None:
        target = tree.child(purpose, "dobj")
        if (
            target is not None
            and tree.lemma(purpose) in EFFECTS - {"help", "avoid"}
            and stance_of(tree, purpose) is None
        ):
            treats = tree.low[purpose] == "treat" and clause.stance in (AFFIRMED, HEDGED)
            wording = "treat" if treats else f"be {past_participle(lemma)} for"
            yield from clause.link(wording, target, purpose)
    elif lemma in _PLANNED and _purpose(tree, verb) == verb + 2:
        yield from _intended(clause, stem, verb + 2)
    elif lemma in _AWARDING and (gift := tree.child(verb, "dobj")) is not None and tree.first(gift) == verb + 1:
        yield from clause.link(stem, gift)
    elif lemma in ("associate", "correlate", "relate") and tree.at(verb - 1) in ("negatively", "inversely"):
        if tree.at(verb + 1) in ("with", "to") and (other := tree.child(verb + 1, "pobj")) is not None:
            yield from clause.link("be associated with lower", other, verb + 1)
    elif (effects := _effects(clause)) is not None:
        yield from effects
    elif lemma == "indicate":
        yield from clause.prepositional(stem, verb + 1) if _is_indication(tree, verb + 1) else ()
    elif lemma not in _EMPTY and lemma != "compare" and tree.child(verb, "dobj", "oprd") is None:
        yield from clause.prepositional(stem, clause.cue[-1] + 1)


def _approval(clause: Clause, agent: int) -> Iterator[Fact]:
    """As in "is approved by the FDA for the treatment of gout"."""
    tree = clause.tree
    body = tree.child(agent, "pobj")
    if body is not None and tree.at(body + 1) == "for" and _is_indication(tree, body + 1):
        for noun in tree.children(body + 1, "pobj", "pcomp"):
            yield from clause.link("be approved for", noun, body + 1)


def _is_indication(tree: Tree, prep: int) -> bool:
    """ "For gout" and "in the treatment of gout", but not "in the table"."""
    noun = tree.child(prep, "pobj", "pcomp") if tree.at(prep) in ("for", "in") else None
    purposes = ("treatment", "treating", "management", "prevention", "relief")
    return noun is not None and (tree.low[noun] in purposes or is_ailment(tree.lemma(noun)))


def _effects(clause: Clause) -> list[Fact] | None:
    """ "Pain was reduced with X" and "a fall in pain was seen with X" both say that X reduces pain."""
    tree = clause.tree
    prep = clause.verb + 1 + tree.at(clause.verb + 1).endswith("ly")
    means = tree.child(prep, "pobj") if tree.at(prep) == "with" else None
    if means is None or tree.lemma(means) in TIMES or tree.lemma(means) in ("age", "increase", "dose"):
        return None
    agents, cue = clause.arguments(means), (clause.verb, prep)
    if clause.lemma in _LESSENING:
        return list(link(tree, agents, clause.lemma, clause.subjects, clause.stance, cue, clause.qualifiers))
    if clause.lemma in ("see", "observe", "note", "achieve", "obtain", "find"):
        facts = link(tree, agents, "cause", clause.subjects, clause.stance, cue, clause.qualifiers)
        return [fact for fact in facts if fact.predicate.partition(" ")[0] != "cause"] or None
    return None


def _agents(clause: Clause, agent: int) -> Iterator[Fact]:
    tree = clause.tree
    for by in tree.conjuncts(agent):
        head = tree.child(by, "pobj")
        if head is None or tree.low[by] != "by" or "not" in tree.low[clause.verb : by]:
            continue
        is_name = tree.tag[head] == "NNP" and tree.words[head].istitle()
        if clause.lemma in CASTING and "as" in tree.low[clause.verb :]:
            continue
        if clause.lemma in _BY_METHOD and tree.lemma(head) not in PEOPLE:
            continue
        if (is_name and tree.at(clause.verb + 1) not in ("to", "upon", "for")) or all(
            tree.tag[i] == "RB" or i in clause.cue or tree.lemma(i) in TIMES or tree.low[i] == "last"
            for i in range(clause.verb, agent)
        ):
            cue = (*clause.cue, by)
            agents = [phrase for phrase in clause.arguments(head) if not phrase.measured]
            yield from link(tree, agents, clause.wording, clause.subjects, clause.stance, cue, clause.qualifiers)


def _purpose(tree: Tree, verb: int) -> int | None:
    return next((kid for kid in tree.children(verb, "xcomp", "advcl") if tree.child_word(kid, "aux") == "to"), None)
