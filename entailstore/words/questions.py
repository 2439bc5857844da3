"""Plain questions and patterns, read as a focus, a predicate and a gap.

Without a parser, "does ginger tea affect blood pressure?" has several splits. All plausible ones are ranked, and the
caller takes the first whose concepts it knows.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from entailstore.errors import InputError
from entailstore.model import IS_A, MAX_NAME_LENGTH, Slot
from entailstore.words.clauses import GAP, Clause, clauses, verb_cost
from entailstore.words.grammar import ARTICLES, AUXILIARIES, DO, PREPOSITIONS
from entailstore.words.lemmas import is_adjective, is_participle, noun_lemma
from entailstore.words.names import canonical_name, plain_text
from entailstore.words.predicates import expand_contractions, is_adverb, read_predicate
from entailstore.words.senses import is_body_part

MAX_QUESTION_LENGTH = 500
MAX_QUESTION_WORDS = 40
MARGIN = 1.75
"""How much more than the best reading another may cost."""
EXAMPLES = 'Try "what affects nausea?", "what does ginger do?", "does ginger affect nausea?" or "X help with nausea".'

CURIE = re.compile(r"[A-Za-z][\w.-]*:[^\s:]+")
COURTESY = re.compile(
    r"(?i)^(?:please,? |(?:can|could) you |do you know |is it true that |(?:tell|show|give) me |list (?!of ))+"
    r"|,? please$"
)
OVERVIEW = re.compile(
    r"(?i)(?:(?:what (?:is known|do (?:we|you) know|can you tell me)|everything|all|anything|what|how) )?about (.+)"
    r"|(?:describe|define) (.+)"
)
DEFINITION = re.compile(r"(?i)(?:what|who) (?:(?:kind|type|sort) of \w+ )?(?:is|are|was|were) (.+)")
ACTIONS = re.compile(r"(?i)what (?:does|do|did|can) (.+?)( not)? do|how (?:does|do|did) (.+) work")
ROLE = re.compile(
    r"(?i)(?:(?:what|which|who) (?:is|are|was|were) |(?:is|are) there )?(?:(?:the|an?|some|all|any|of) )*"
    r"(?P<role>\S+(?: \S+){0,2}?) (?P<link>of|for|to|against|from) (?P<focus>.+)"
)
OWNED_ROLE = re.compile(
    r"(?i)(?:what|which|who) (?:is|are|was|were) (?P<focus>.+?)(?:'s)? (?P<role>(?:side |risk )?\S+)"
)
HELD_ROLE = re.compile(r"(?i)(?:what|which) (?P<role>.+?) (?:does|do|did|can) (?P<focus>.+) (?:have|cause)")
QUESTION_WORDS = ("what", "which", "who", "whom")
REPHRASINGS = (
    (r"^(?:how (?:to|(?:do|can|should) (?:i|you|we|one))|what (?:can|should) (?:i|you|we|one) \w+ to) ", "what can "),
    (r"^what (?:can|should|do) (?:i|you|we|one) (?:take|do|use) (?:for|against|about) ", "what treats "),
    (r"^why (?:does|do|did) (.+) (?:happen|occur|develop)$", r"what causes \1"),
    (
        r"^(?:why|how) (?:do|does|did|can) (?:i|you|we|one|people|someone|a person) (?:get|develop|catch) ",
        "what causes ",
    ),
    (r"\bmakes? (.+) worse$", r"worsen \1"),
    (r"\bmakes? (.+) better$", r"improve \1"),
    (r"^what (?:is|are) the (?:effect|impact)s? of (.+) on ", r"does \1 affect "),
    (r"^(what \w+) not (.+) do$", r"\1 \2 not do"),
    (r" (?:my|your) ", " "),
)
# Extraction moves a word of direction into the predicate: "leads to reduced appetite" reduces appetite.
CAUSING = ("cause", "lead to", "result in")
DIRECTIONS = {
    **dict.fromkeys(("reduced", "decreased", "less", "fewer", "lower"), "reduce"),
    **dict.fromkeys(("increased", "higher", "elevated", "more", "greater"), "increase"),
    **dict.fromkeys(("improved", "better"), "improve"),
    **dict.fromkeys(("worsened", "worse", "poorer"), "worsen"),
}
LINKING = ("be associated with", "be linked to", "have")
COMPARATIVES = {"reduce": "lower", "increase": "higher", "improve": "better", "worsen": "worse"}
# A noun that asks for a relation, with the predicate that text states it by and the slot of the gap.
ROLES: dict[str, tuple[str, Slot]] = {
    **dict.fromkeys(("cause", "reason"), ("cause", "subject")),
    **dict.fromkeys(("side effect", "side-effect", "adverse effect", "adverse event"), ("cause", "object")),
    **dict.fromkeys(("consequence", "complication", "result"), ("cause", "object")),
    **dict.fromkeys(("effect", "impact"), ("affect", "object")),
    **dict.fromkeys(("treatment", "treatment option", "therapy", "remedy"), ("treat", "subject")),
    **dict.fromkeys(("drug", "medicine", "medication"), ("treat", "subject")),
    **dict.fromkeys(("type", "kind", "form", "sort", "example"), (IS_A, "subject")),
    **dict.fromkeys(("symptom", "sign", "sign and symptom"), ("cause", "object")),
    "cure": ("cure", "subject"),
    "trigger": ("trigger", "subject"),
    "prevention": ("prevent", "subject"),
    "risk factor": ("increase risk of", "subject"),
    "use": ("be used for", "object"),
    "benefit": ("improve", "object"),
}


@dataclass(frozen=True, slots=True)
class Reading:
    """One way to understand a question. Names are canonical, except that a CURIE stays as it was typed."""

    focus: str
    predicate: str | None
    """None asks for every predicate."""
    slot: Slot | None
    """Where the gap, or the filler, stands. None asks for both sides."""
    filler: str | None = None
    """The answer that a yes/no question or a statement proposes."""
    kind: str | None = None
    """The class that answers must belong to: "drug" in "which drugs reduce nausea?"."""
    negated: bool = False


Ranked = Iterator[tuple[float, Reading]]


def readings(question: str) -> list[Reading]:
    """Every plausible reading of a question, pattern, statement or bare concept, likeliest first."""
    if len(question) > MAX_QUESTION_LENGTH or len(question.split()) > MAX_QUESTION_WORDS:
        raise InputError(
            f"The question {question[:40]!r}... is too long: the limit is {MAX_QUESTION_WORDS} words and "
            f"{MAX_QUESTION_LENGTH} characters. {EXAMPLES}"
        )
    ranked = sorted((pair for pair in _read(_tidy(question)) if _is_usable(pair[1])), key=lambda pair: pair[0])
    # A long shot whose focus happens to exist would hide the near matches of a misspelt concept.
    found = [reading for cost, reading in ranked if cost <= max(ranked[0][0], 0) + MARGIN or reading.slot is None]
    if not found:
        problem = f"Can't read the question {question!r}." if question.strip() else "The question is empty."
        raise InputError(f"{problem} {EXAMPLES}")
    return list(dict.fromkeys(spelled for reading in found for spelled in _spellings(reading)))


def _tidy(question: str) -> str:
    text = plain_text(question)
    if re.fullmatch(r"""(["'])[^"]*\1\??""", text):
        text = text.rstrip("?")[1:-1]
    text = expand_contractions(re.sub(r"(?i)\b(what|who)'?s\b", r"\1 is", text.rstrip("?! ")))
    if "." not in text.rpartition(" ")[2].rstrip("."):
        text = text.rstrip(". ")
    text = COURTESY.sub("", text.strip())
    for pattern, replacement in REPHRASINGS:
        text = re.sub(pattern, replacement, text, flags=re.IGNORECASE)
    return text


def _read(text: str) -> Ranked:
    """Readings whose names are still as typed, each with a cost: 0 for a sure one, and over 3 for a long shot."""
    words = text.split()
    if not words:
        return
    first = words[0].lower()
    if match := OVERVIEW.fullmatch(text):
        yield -1, Reading(match[1] or match[2], None, None)
        return
    if match := ACTIONS.fullmatch(text):
        yield -1, Reading(match[1] or match[3], None, "object", negated=bool(match[2]))
        return
    is_pattern = len(words) > 2 and GAP in _with_gap(words)
    yield from ((cost + 2 * is_pattern, reading) for cost, reading in _roles(text))
    if match := DEFINITION.fullmatch(text):
        opening = match[1].lower().split()[0]
        if not (is_adverb(opening) or opening == "not" or words[-1].lower() in PREPOSITIONS):
            cost = 3 if is_participle(opening) and PREPOSITIONS.intersection(text.lower().split()) else 0.7
            yield cost, Reading(match[1], IS_A, "object")
            yield cost, Reading(match[1], None, None)
    asks = first in (*QUESTION_WORDS, "how", "why", "where", "when") or first in AUXILIARIES
    if not (asks or is_pattern) or (len(words) == 1 and text.isupper() and first == "who"):
        yield 0.8 * len(words), Reading(text, None, None)
    for kind, penalty, statement in _statements(words):
        for clause in clauses(statement):
            reading = _from_clause(clause, kind)
            yield from ((penalty + clause.cost + extra, other) for extra, other in _directed(reading))
            yield penalty + clause.cost, reading


def _roles(text: str) -> Ranked:
    """Read "what are the causes of nausea?" as "what causes nausea?"."""
    for cost, pattern in ((-1.0, ROLE), (-1.0, HELD_ROLE), (0.6, OWNED_ROLE)):
        if match := pattern.fullmatch(text):
            words = [noun_lemma(word) for word in match["role"].split()]
            endings = (" ".join(words[start:]) for start in range(len(words)))
            role = next((ending for ending in endings if ending in ROLES), None)
            modifiers = words[: -len(role.split())] if role else []
            if role and all(is_adjective(word) or is_adverb(word) for word in modifiers):
                # "What is a sign of flu?" already has the wording of a predicate, which then goes first.
                is_literal = re.match(r"(?i)\w+ (?:is|was) an? ", text)
                yield 0.65 if is_literal else cost, Reading(match["focus"], *ROLES[role])


def _statements(words: list[str]) -> Iterator[tuple[str | None, float, list[str]]]:
    """The question in a statement's word order with GAP for what is asked, the kind asked for, and a cost."""
    lower = [word.lower() for word in words]
    if lower[0] in PREPOSITIONS and lower[1:2] and lower[1] in QUESTION_WORDS:  # "with what is asthma treated"
        yield from _statements([*words[1:], words[0]])
    elif lower[0] in QUESTION_WORDS:
        yield from _open_questions(words[1:], lower[0])
    elif lower[0] in ("how", "why", "where", "when"):
        if lower[1:2] and lower[1] in AUXILIARIES:
            endings = {"how": ("by", "with"), "where": ("in",), "when": ("in",), "why": ("for",)}[lower[0]]
            for cost, ending in enumerate(endings):
                yield from ((None, 0.1 * cost, [*order, ending, GAP]) for order in _uninverted(words[1:]))
            yield from ((None, 0.5, order) for order in _uninverted(words[1:]))
    elif lower[0] in AUXILIARIES:
        yield from ((None, 0, order) for order in _uninverted(_with_gap(words)))
    else:
        marked = _with_gap(words)
        yield None, -1 if GAP in marked else 0, marked
        if GAP in marked:  # "X chromosome causes ..."
            yield None, 1.5, words


def _open_questions(words: list[str], question_word: str) -> Iterator[tuple[str | None, float, list[str]]]:
    for size in range(1 if question_word.startswith("who") else min(6, len(words))):
        phrase, rest = words[:size], words[size:]
        if not rest or (phrase and phrase[-1].lower() in AUXILIARIES):
            return
        if phrase and (phrase[-1].lower() in PREPOSITIONS or is_adverb(phrase[-1].lower())):
            continue
        kind = re.sub(r"(?i)^(?:(?:kinds?|types?|sorts?) of |of |other |else$|things?$)+", "", " ".join(phrase))
        cost = 0.5 * (size == 0) if question_word == "which" else 0.7 * bool(kind)
        cost += 0.2 * size + 2 * (bool(kind) and any(_reads_as_verb(word.lower()) for word in kind.split()))
        is_emphatic = rest[0].lower() in DO and "not" not in map(str.lower, rest[1:2])  # "what does reduce pain"
        yield kind or None, cost + is_emphatic, [GAP, *rest]
        if rest[0].lower() in AUXILIARIES:
            yield from ((kind or None, cost, [*order, GAP]) for order in _uninverted(rest))


def _reads_as_verb(word: str) -> bool:
    return verb_cost(word) < 0.7


def _with_gap(words: list[str]) -> list[str]:
    """Mark the variable of a pattern, or the question word of "ginger reduces what"."""
    if words[0] in ("X", "x", "?", "_", "*"):
        return [GAP, *words[1:]]
    if words[-1].lower() in ("x", "_", "*", *QUESTION_WORDS, "anything"):
        return [*words[:-1], GAP]
    return [GAP if index == 1 and word.lower() == "anything" else word for index, word in enumerate(words)]


def _uninverted(words: list[str]) -> Iterator[list[str]]:
    """Each way to put a leading auxiliary back after its subject."""
    size = 2 if [word.lower() for word in words[1:2]] == ["not"] else 1
    auxiliary, rest = words[:size], words[size:]
    for end in range(1, len(rest)):
        yield [*rest[:end], *auxiliary, *rest[end:]]


def _from_clause(clause: Clause, kind: str | None) -> Reading:
    predicate, swapped, negated = read_predicate(clause.wording)
    subject, object_ = (clause.object, clause.subject) if swapped else (clause.subject, clause.object)
    if object_ == GAP:
        return Reading(subject, predicate, "object", None, kind, negated)
    return Reading(object_, predicate, "subject", None if subject == GAP else subject, kind, negated)


def _directed(reading: Reading) -> Ranked:
    """The reading with the focus's word of direction moved into the predicate, and a change of cost."""
    direction, *rest = reading.focus.split() or [""]
    verb = DIRECTIONS.get(direction.lower())
    if verb and rest and reading.slot == "subject" and reading.predicate in CAUSING + LINKING:
        predicate = verb if reading.predicate in CAUSING else f"{reading.predicate} {COMPARATIVES[verb]}"
        is_place = direction.lower() == "lower" and is_body_part(rest[0].lower())  # "lower back pain"
        yield 0.05 * is_place, replace(reading, focus=" ".join(rest), predicate=predicate)


def _is_usable(reading: Reading) -> bool:
    names = [canonical_name(name) for name in (reading.focus, reading.filler) if name is not None]
    return GAP not in reading.focus and all(
        len(name) <= MAX_NAME_LENGTH and any(map(str.isalnum, name)) and name not in ARTICLES for name in names
    )


def _spellings(reading: Reading) -> Iterator[Reading]:
    """The reading with canonical names, then with each other spelling of its focus."""
    filler, kind = (name and _names(name)[0] for name in (reading.filler, reading.kind))
    for focus in _names(reading.focus):
        yield replace(reading, focus=focus, filler=filler, kind=kind)


def _names(typed: str) -> list[str]:
    bare = typed.strip("\"'")
    return [bare, canonical_name(bare)] if CURIE.fullmatch(bare) else [canonical_name(typed)]
