"""What a sentence says of each of its clauses. None means that it asserts nothing, which is the default in doubt."""

from functools import lru_cache

from entailstore.extract.lexicon import COMPELLING, EFFECTS, PEOPLE, words
from entailstore.extract.naming import label_before
from entailstore.extract.tree import FINITE, Tree
from entailstore.model import Stance
from entailstore.words import wordnet
from entailstore.words.lemmas import CACHE_SIZE

AFFIRMED, HEDGED, NEGATED, NULL_RESULT = Stance.AFFIRMED, Stance.HEDGED, Stance.NEGATED, Stance.NULL_RESULT

_HEDGING_MODALS = words("may might can could")
_IN_DOUBT = "?"
_SILENT_MODALS = words("should must shall would ought need let") | {_IN_DOUBT}
_HEDGES = words(
    """possibly probably perhaps maybe likely potentially presumably apparently seemingly reportedly sometimes
    occasionally arguably conceivably plausibly theoretically putatively tentatively"""
)
_SILENCERS = words(
    """rarely seldom hardly scarcely barely allegedly supposedly purportedly ideally hopefully almost nearly unlikely
    infrequently uncommonly hypothetically ostensibly nonsignificantly insignificantly numerically please"""
)
_NEGATORS = words("not never neither nor no cannot")
_PARTIAL = words(
    "always necessarily completely fully entirely yet all directly simply merely just everyone commonly often"
)
_STATISTICAL = words("significantly statistically significant appreciably substantially measurably meaningfully")

_PROVING = words(
    """show find demonstrate confirm reveal know prove establish conclude report note observe discover learn recognize
    realize document mean remember notice see understand highlight admit acknowledge disclose recall"""
)
_SUGGESTING = words(
    """suggest indicate hint believe think appear seem imply suspect speculate estimate propose support argue say
    state feel
    agree consider possible likely probable plausible conceivable add announce write warn explain tell insist contend"""
)
_MENTAL = words("communicate express inform state declare think evaluate imagine persuade convince")
_HEARSAY = words("some many people other critic skeptic advertisement advertiser")
_CERTAIN = words("clear true evident obvious known noteworthy certain apparent")
_GROUNDS = {"fact": AFFIRMED, "finding": AFFIRMED, "evidence": HEDGED, "indication": HEDGED, "possibility": HEDGED}
_CONTROL = (
    dict.fromkeys(
        words("help show find know prove demonstrate continue begin start serve act work manage able"), AFFIRMED
    )
    | dict.fromkeys(words("observe confirm note function reveal happen"), AFFIRMED)
    | dict.fromkeys(
        words("appear seem tend think believe likely report say suspect presume understand estimate consider"),
        HEDGED,
    )
    | dict.fromkeys(words("fail unable cease refuse neglect"), NEGATED)
)
_MAKING = words("make build prepare manufacture construct produce create")
_FACTUAL_MARKS = words("because although though whereas while since whilst")
_CONDITIONS = words("if unless provided providing assuming suppose supposing whether should lest once until")

_DOUBT = words(
    """whether if unless hypothesis hypotheses hypothesized hypothesised hypothesize hypothesise postulated assume
    assumed assuming assumption suppose imagine unclear uncertain unknown doubt doubts doubtful deny denies denied claim
    claims claimed allege alleged hope hoped hopes wish unlikely aim aims aimed expect expected predicted anticipated
    unproven how why"""
)
_HEDGE_AHEAD = words("suggest suggests suggested suggesting believe believed thought possible perhaps maybe")
_EVENT_MARKS = words("when after as where before during")
_PERFECTS = (("as", "has"), ("as", "have"))
_OPINIONS = ("in the mind", "in the eyes", "in the view", "in the opinion", "in his view", "in their view")
_BREAKS = words("; but however")


def combine(outer: Stance | None, inner: Stance | None) -> Stance | None:
    """The stance of a clause within another. A hedged negation and a double one assert nothing."""
    if outer is None or inner is None:
        return None
    if outer is AFFIRMED or inner is AFFIRMED:
        return inner if outer is AFFIRMED else outer
    return HEDGED if outer is inner is HEDGED else None


def stance_of(tree: Tree, verb: int) -> Stance | None:
    """The stance of the clause that a verb heads, with all that governs it."""
    stance = _governed(tree, verb, 0)
    if stance is None:
        return None
    if stance is NEGATED and _is_bounded(tree, verb):
        return None
    concession = _concession(tree, verb)
    for i in range(verb - 1, concession, -1):  # the words themselves overrule a parse that missed them
        word = tree.low[i]
        if word in _BREAKS:
            break
        if word in _DOUBT and not (word in ("unknown", "expected", "claims") and tree.dep[i] != "acomp"):
            return None
        compares = word == "likely" and tree.at(i - 1) in ("more", "less") and tree.at(i + 1) == "to"
        if compares and tree.tag[verb] in ("VB", "VBP") and tree.child(verb, "nsubj") is None:
            return None
        if word == "that" and _denies_clause(tree, i):
            return None
        if word in _HEDGE_AHEAD and "that" in tree.low[i + 1 : i + 3] and stance is not HEDGED:
            stance = combine(HEDGED, stance)
    return stance


def _is_bounded(tree: Tree, verb: int) -> bool:
    """Whether a denial holds only for a time or a case: "causes no pain until it spreads"."""
    return any(
        tree.low[tree.first(kid)] in (("until", "till", "while", "without") if kid > verb else ("with", "without"))
        for kid in tree.children(verb, "advcl", "prep")
    )


def _concession(tree: Tree, verb: int) -> int:
    """Where an opening "Although ..." ends, whose doubts do not reach the verb; or -1."""
    if tree.low[0] in _FACTUAL_MARKS and tree.dep[clause := tree.head[0]] == "advcl":
        end = tree.last(clause)
        if end < verb and "," in (tree.low[end], tree.at(end + 1)):
            return end
    return -1


def _denies_clause(tree: Tree, that: int) -> bool:
    if tree.tag[that] == "WDT" and tree.at(that - 1) not in ("evidence", "proof"):
        return False
    before = tree.low[max(0, that - 6) : that]
    return "only" not in before and not _LACKING.isdisjoint(before)


_LACKING = _NEGATORS | words("little insufficient lack lacks lacking failed fail fails without none nobody nothing few")


def _governed(tree: Tree, verb: int, depth: int) -> Stance | None:
    if depth > 12:
        return None
    return combine(_setting(tree, verb, depth + 1), local_stance(tree, verb))


def _setting(tree: Tree, verb: int, depth: int) -> Stance | None:
    """What the words outside a clause make of it."""
    dep, head = tree.dep[verb], tree.head[verb]
    if depth > 12 or _is_conditional(tree, verb):
        return None
    if head == verb:
        inverted = tree.dep[0] in ("aux", "auxpass") and tree.dep[tree.head[0]] != "csubj"
        asks = (inverted and not _follows_purpose(tree, verb)) or verb == 0 or tree.low[0] in ("what", "which", "who")
        return None if asks or tree.low[:2] == ["in", "case"] or tree.low[:3] == ["in", "the", "event"] else AFFIRMED
    if dep == "conj":
        return _setting(tree, head, depth + 1) if tree.is_verb(head) else None
    if dep == "ccomp":
        if tree.lemma(head) == "help" and tree.child(verb, "nsubj") is None:
            return _governed(tree, head, depth)
        if verb < head and (";" in tree.low[verb:head] or _ends_at_colon(tree, verb, head)):
            return AFFIRMED
        if _is_spliced(tree, verb, head) or _is_afterthought(tree, verb, head):
            return _setting(tree, head, depth + 1)
        if tree.lemma(head) in COMPELLING and tree.child_word(verb, "aux") == "to":
            return _positive(_governed(tree, head, depth))
        if tree.lemma(head) in ("see", "find") and tree.child(verb, "mark", "aux", "auxpass", "dobj") is None:
            return None  # "saw a man dragged away"
        return _reported(tree, head, depth)
    if dep == "xcomp":
        return _controlled(tree, head, depth)
    if dep == "advcl":
        if tree.child_word(verb, "mark") in _FACTUAL_MARKS:
            return _setting(tree, head, depth + 1)
        if _is_past_event(tree, verb):
            main = _positive(_governed(tree, head, depth))
            return AFFIRMED if main and tree.head[head] == head else main
        if tree.tag[verb] == "VBD" and tree.low[tree.first(verb)] in ("until", "so") and tree.tag[head] == "VBD":
            return _positive(_governed(tree, head, depth))
        if tree.tag[verb] in ("VBG", "VBN") and tree.child(verb, "aux", "auxpass", "nsubj") is None:
            return _positive(_governed(tree, head, depth))
        return None
    if dep == "pcomp":
        return _positive(_governed(tree, clause_of(tree, head), depth))
    if dep == "acl" and tree.low[head] in ("potential", "ability") and tree.child_word(verb, "aux") == "to":
        has = tree.lemma(tree.head[head]) == "have" and tree.low[tree.first(head)] in ("the", tree.low[head])
        return combine(_positive(_governed(tree, tree.head[head], depth)), HEDGED) if has else None
    if dep in ("relcl", "acl"):
        if tree.child_word(verb, "mark") == "that" and tree.child(verb, "nsubj", "nsubjpass") is not None:
            return combine(_positive(noun_stance(tree, head, depth)), _GROUNDS.get(tree.lemma(head)))
        if tree.low[verb] == "used" and label_before(tree, verb):
            return AFFIRMED
        aside = "," in (tree.at(tree.first(verb) - 1), tree.low[tree.first(verb)])
        if _is_taken_for_granted(tree, verb, head, aside):
            return AFFIRMED
        restricts = not aside and tree.dep[head] != "attr"
        return (
            None if restricts and local_stance(tree, verb) in (NEGATED, NULL_RESULT) else noun_stance(tree, head, depth)
        )
    return None


def _follows_purpose(tree: Tree, verb: int) -> bool:
    """As in "To end the war, Rome sent envoys". With "can", such a sentence is advice."""
    modal = any(tree.tag[kid] == "MD" for kid in tree.children(verb, "aux"))
    needs = tree.lemma(verb) in ("have", "need")
    return tree.low[0] == "to" and tree.dep[tree.head[0]] == "advcl" and "," in tree.low[:verb] and not (modal or needs)


def _ends_at_colon(tree: Tree, verb: int, head: int) -> bool:
    return tree.at(tree.last(verb) + 1) == ":" and tree.first(verb) == 0 and tree.tag[verb] == tree.tag[head] == "VBD"


def _is_taken_for_granted(tree: Tree, verb: int, noun: int, aside: bool) -> bool:
    """What is said in passing of a name holds whatever the main clause does: "may repeal the Act, which cut taxes"."""
    if tree.child(verb, "auxpass") is None and tree.child(verb, "agent") is not None and tree.lemma(verb) == "cause":
        return tree.dep[noun] == "pobj" and _NEGATORS.isdisjoint(tree.low) and _CONDITIONS.isdisjoint(tree.low)
    return aside and (tree.is_name(noun) or tree.tag[noun] == "CD" or tree.child_word(noun, "det") == "the")


def _is_spliced(tree: Tree, verb: int, head: int) -> bool:
    """As in "The city grew, the subway was opened", whose first clause the model takes for reported speech."""
    finite = tree.tag[verb] in FINITE or tree.child_word(verb, "auxpass") in ("was", "were", "is", "are")
    if not (finite or tree.child(verb, "aux") is not None) or verb > head or tree.child(verb, "mark") is not None:
        return False
    if (
        tree.first(verb) != tree.first(head)
        or "," not in tree.low[verb:head]
        or tree.child(verb, "nsubj", "nsubjpass") is None
    ):
        return False
    if tree.tag[tree.first(verb)][0] in "VWM" and tree.tag[tree.first(verb)] not in ("VBG", "VBN"):
        return False  # "Were it cheap, ..."
    lemma = tree.lemma(head)
    speaks = lemma in _PROVING or lemma in _SUGGESTING or tree.low[head] in _DOUBT or _is_mental(lemma)
    quoted = "``" in tree.tag or "''" in tree.tag
    return (
        not speaks
        and not quoted
        and lemma not in ("have", "go", "put")
        and (lemma != "be" or tree.child(head, "cc") is not None or "and" in tree.low[verb:head])
        and tree.child(head, "dobj", "auxpass", "prep", "attr") is not None
    )


def _is_afterthought(tree: Tree, verb: int, head: int) -> bool:
    """As in "It is caused by genes, some of which are known", whose last verb the model takes for the main one."""
    subject = tree.child(head, "nsubj", "nsubjpass")
    if subject is None or not verb < subject < head or tree.child(verb, "mark") is not None:
        return False
    return tree.low[subject + 1 : subject + 3] == ["of", "which"] and tree.first(verb) == 0


@lru_cache(CACHE_SIZE)
def _is_mental(verb: str) -> bool:
    """Whether a verb may be one of speaking or thinking."""
    return not _MENTAL.isdisjoint(wordnet.hypernyms(verb, "v", 3))


def _is_past_event(tree: Tree, verb: int) -> bool:
    """As in "when the army took the city", which tells of something that happened."""
    opening = tree.low[tree.first(verb)]
    if tree.dep[verb] == "conj" and tree.is_verb(tree.head[verb]):
        return _is_past_event(tree, tree.head[verb])
    auxiliary = tree.child_word(verb, "aux", "auxpass")
    past = tree.tag[verb] == "VBD" or auxiliary in ("was", "were", "had") or (opening, auxiliary) in _PERFECTS
    return past and tree.dep[verb] == "advcl" and opening in _EVENT_MARKS


def _positive(stance: Stance | None) -> Stance | None:
    return stance if stance in (AFFIRMED, HEDGED) else None


def clause_of(tree: Tree, i: int) -> int:
    while tree.head[i] != i:
        i = tree.head[i]
        if tree.is_verb(i) and tree.dep[i] not in ("prep", "amod"):
            break
    return i


_SEEKING = words("seek look search need want develop design identify require try hope plan propose recommend urge ask")


def noun_stance(tree: Tree, noun: int, depth: int = 0, *, denied: bool = False) -> Stance | None:
    """Whether what is said of a noun in passing holds: not in "no drug that cures" or "we seek a drug that cures"."""
    if tree.child_word(noun, "det") in ("no", "any", "neither"):
        return None
    clause = clause_of(tree, noun)
    subject = tree.child(clause, "nsubj")
    if subject is not None and subject != noun and tree.child_word(subject, "det") == "no" and not denied:
        return None
    if not tree.is_verb(clause) or (noun > clause and tree.lemma(clause) in _SEEKING):
        return None
    return AFFIRMED if denied or _positive(_governed(tree, clause, depth + 1)) else None


def _reported(tree: Tree, head: int, depth: int) -> Stance | None:
    word = tree.lemma(head)
    if word == "be":
        word = tree.child_word(head, "acomp") or _stated_by(tree, head)
    elif tree.tag[head] == "JJ":
        head = tree.head[head]
    subject = tree.child(head, "nsubj")
    if subject is not None and not _LACKING.isdisjoint(tree.low[tree.first(subject) : subject + 1]):
        return None
    speaker = "" if subject is None else tree.lemma(subject)
    if speaker in _HEARSAY or (speaker in PEOPLE and word in ("think", "believe", "feel")):
        return None
    if word in _PROVING or word in _CERTAIN:
        return _positive(_governed(tree, head, depth))
    return combine(_positive(_governed(tree, head, depth)), HEDGED) if word in _SUGGESTING else None


def _stated_by(tree: Tree, copula: int) -> str:
    """ "The problem is that ..." reports a fact, where "the hope is that ..." does not."""
    subject = tree.child(copula, "nsubj")
    noun = "" if subject is None or tree.child(copula, "attr") is not None else tree.lemma(subject)
    return "true" if noun in ("problem", "difference", "fact", "truth", "result", "advantage", "drawback") else ""


def _controlled(tree: Tree, head: int, depth: int) -> Stance | None:
    verb = tree.head[head] if tree.dep[head] == "acomp" else head
    word = tree.lemma(head)
    if word == "be":
        word = tree.child_word(head, "acomp")
    if word == "likely" and tree.at(head - 1) in ("more", "less"):
        return None
    outer = _governed(tree, verb, depth)
    if word == "use":
        habitual = tree.tag[head] == "VBG" or (tree.at(head + 1) == "to" and tree.tag[head] == "VBD")
        if tree.child_word(head, "xcomp") in _MAKING and tree.child(head, "dobj") is None:
            return None  # what is used to make a thing is its material
        return _positive(outer) if not habitual and _is_habit(tree, head) else None
    if word == "have" and tree.tag[head] == "VBN" and tree.child_word(head, "aux") in ("has", "have", "had"):
        return _positive(outer)
    if word in COMPELLING or (word in ("go", "come", "have") and tree.tag[head] == "VBD"):
        return _positive(outer)
    if (
        word == "expect"
        and tree.child(head, "auxpass") is not None
        and tree.child_word(head, "auxpass") in ("is", "are")
    ):
        action = tree.child(head, "xcomp")
        return None if action is None or tree.lemma(action) in EFFECTS else combine(_positive(outer), HEDGED)
    if word in ("start", "begin", "continue", "serve", "manage") and tree.child(head, "auxpass") is not None:
        return None  # "was started to prevent" gives a purpose
    if outer is NEGATED and word not in ("help", "able", "appear", "seem"):
        return None  # "has not been shown to" denies the showing
    if outer is NEGATED and word in ("appear", "seem"):
        return NEGATED
    return combine(outer, _CONTROL.get(word))


def _is_habit(tree: Tree, verb: int) -> bool:
    """ "Is used to prevent" says what a thing does, and "was used to prevent" only what someone meant it to do."""
    purpose = tree.child(verb, "xcomp")
    if purpose is not None and tree.low[purpose] == "treat":
        return True
    if tree.dep[verb] in ("acl", "conj") and tree.child(verb, "auxpass") is None:
        verb = clause_of(tree, verb)
    return tree.tag[verb] != "VBD" and tree.child_word(verb, "auxpass") not in ("was", "were")


def _is_conditional(tree: Tree, verb: int) -> bool:
    for kid in tree.kids[verb]:
        dep = tree.dep[kid]
        if dep == "mark" and tree.low[kid] in _CONDITIONS and (tree.low[kid], tree.tag[verb]) != ("until", "VBD"):
            return True
        if dep in ("advcl", "prep"):
            opening = tree.first(kid)
            if tree.low[opening] in _CONDITIONS or tree.low[opening] in ("had", "were"):
                return tree.low[opening] not in ("providing", "until", "once")
            if tree.at(opening + 1) == "if" or tree.low[opening : opening + 3] == ["as", "long", "as"]:
                return True
        elif tree.tag[kid] == "WRB" and tree.dep[verb] != "relcl" and not _is_past_event(tree, verb):
            return True
    return False


def local_stance(tree: Tree, verb: int) -> Stance | None:
    """The stance that a verb's own auxiliaries and adverbs give it, or those that it shares with a conjunct."""
    marks = _marks(tree, verb)
    if not marks:
        return AFFIRMED
    if not (_SILENT_MODALS.isdisjoint(marks) and _SILENCERS.isdisjoint(marks)):
        return None
    if "could" in marks and "have" in marks:
        return None  # it did not happen
    if "will" in marks and (tree.tag[verb] == "VBN" or tree.lemma(verb) not in EFFECTS):
        return None  # a plan or a promise
    hedged = not _HEDGES.isdisjoint(marks)
    if _NEGATORS.isdisjoint(marks):
        return HEDGED if hedged or not _HEDGING_MODALS.isdisjoint(marks) else AFFIRMED
    if tree.child_word(verb, "advmod") == "all" or "at all" in " ".join(tree.low[verb:]):
        marks.discard("all")
    if hedged or "may" in marks or "might" in marks or not _PARTIAL.isdisjoint(marks):
        return None
    return NEGATED if _STATISTICAL.isdisjoint(marks) else NULL_RESULT


def _marks(tree: Tree, verb: int) -> set[str]:
    low = tree.low
    tokens = {kid for kid in tree.kids[verb] if tree.dep[kid] in ("aux", "auxpass", "neg", "advmod", "preconj")}
    i = verb - 1
    while i >= 0 and (tree.tag[i] in ("RB", "MD", "RBR") or low[i] in _NEGATORS or tree.dep[i] in ("aux", "auxpass")):
        tokens.add(i)
        i -= 1
    if tree.lemma(verb) in ("be", "have") and tree.at(verb + 1) in ("not", "never"):
        tokens.add(verb + 1)
    if tree.at(verb + 1) == "no" and tree.at(verb + 2) == "longer":
        tokens.add(verb + 1)
    marks = set()
    for i in tokens:
        if low[i] == "not" and (tree.at(i + 1) == "only" or (tree.at(i + 1) in ("just", "merely") and "but" in low)):
            continue
        if low[i] == "not" and i > verb + 1 and tree.at(i - 1) in ("but", ",", "and"):
            continue
        marks.add(low[i])
        if tree.child_word(i, "neg") in ("no", "not") and low[i] != "only":
            marks.add("not")
    if tree.at(tree.first(verb) - 1) == "nor" or tree.low[tree.first(verb)] == "nor":
        marks.add("not")
    for prep in tree.children(verb, "prep"):
        opening = " ".join(low[prep : prep + 3])
        if opening.startswith(("in no ", "by no ", "under no ", "at no ", "in none ")):
            marks.add("not")
        elif opening.startswith(("in theory", "according to some", "in some cases", "in rare cases", *_OPINIONS)):
            marks.add("possibly")
    head = tree.head[verb]
    if tree.dep[verb] == "conj" and tree.child(verb, "nsubj", "nsubjpass") is None and tree.is_verb(head):
        shared = _marks(tree, head) if verb - head < 60 else {_IN_DOUBT}
        joiners = low[head:verb]
        own_tense = tree.tag[verb] == "VBZ" or (tree.tag[verb] == "VBD" and tree.tag[head] != "VBN")
        if own_tense or tree.child(verb, "aux") is not None:
            if "neither" in shared or ("never" in shared and "or" in joiners):
                marks.add("not")
        elif "but" in joiners:
            marks |= shared - _NEGATORS
        elif _NEGATORS.isdisjoint(shared) or "or" in joiners or "nor" in joiners or "and" not in joiners:
            marks |= shared
        else:
            marks.add(_IN_DOUBT)  # how far "not" reaches across "and" is anyone's guess
    return marks
