"""What a title or heading is about, and whether that is an illness or a remedy."""

import re
from functools import lru_cache

from entailstore.extract.lexicon import words
from entailstore.words import wordnet
from entailstore.words.grammar import PREPOSITIONS
from entailstore.words.lemmas import CACHE_SIZE, noun_lemma

ILLNESSES = words("condition disorder disease syndrome illness infection")
DRUGS = words("drug medication medicine agent")

_ACTIVITIES = words("treating diagnosing preventing managing understanding living coping finding using taking")
_ILL = frozenset({"ill health", "disorder", "symptom", "pathological state", "physiological state", "defect"})
_AILMENTS = ILLNESSES | words("depression anxiety deficiency addiction obesity fatigue")
_ASPECTS = words("type effect reaction sign symptom complication disturbance disruption imbalance")
_REMEDIES = frozenset({"drug", "therapy", "vaccine", "medical procedure", "chemical compound", "herb", "flavorer"})
_SORTS = {
    "illness": _ILL | {"complication"},
    "substance": frozenset({"drug", "chemical compound", "food"}),
    "person": frozenset({"person", "people"}),
    "body part": frozenset({"body part"}),
}
_ILLNESS_ENDINGS = ("ia", "is", "oma", "pathy", "ism", "trophy", "uria")
_SECTION = re.compile(
    r"(?i)^(?:what (?:is|are) |about "
    r"|(?:(?:common |signs and )?(?:(?:side|adverse) effects|symptoms|signs|causes|complications|treatment)"
    r" (?:of|for) ))?"
    r"(?:the |an? )?(.+?)(?: (?:treatment|prevention|screening|symptoms|side effects|overview))?"
    r"(?: ?\(.*|\?|: .*| [-–—|] .*)?$"
)
_NO_TOPIC = words(
    """introduction background method result discussion conclusion summary abstract overview symptom sign cause
    treatment diagnosis prevention effect complication point reference note information outlook prognosis factor
    untitled chapter section readme document question assessment reaction event management description use warning"""
)


def topic_of(heading: str) -> str:
    """The one concept that a title or heading names, or "" where it names none or several."""
    match = _SECTION.match(" ".join(heading[:300].split()).strip("#*: "))
    name = match[1] if match else ""
    parts = name.lower().split()
    if not parts or len(parts) > 7 or noun_lemma(parts[-1]) in _NO_TOPIC or not re.fullmatch(r"[\w\s'’./+-]+", name):
        return ""
    if (
        parts[0] in _ACTIVITIES
        or not PREPOSITIONS.isdisjoint(parts)
        or {"and", "or", "is", "are", "how", "why", "your"} & set(parts)
    ):
        return ""
    return name


def is_section(heading: str) -> bool:
    """Whether a heading names only an aspect, such as "Symptoms", of whatever the one above it names."""
    parts = heading.lower().strip("#*:? ").split()
    return 0 < len(parts) <= 4 and noun_lemma(parts[-1]) in _NO_TOPIC


@lru_cache(CACHE_SIZE)
def is_illness(name: str) -> bool:
    """A name that the dictionary lacks may be one."""
    parts = name.lower().split()
    if not ILLNESSES.isdisjoint(parts) or "deficiency" in parts or "type" in parts:
        return True
    head = noun_lemma(parts[-1])
    return not wordnet.has(head) or not _ILL.isdisjoint(wordnet.hypernyms(head, "n", 3))


@lru_cache(CACHE_SIZE)
def is_remedy(name: str) -> bool:
    """A name that the dictionary lacks may be one."""
    parts = name.lower().split()
    head = noun_lemma(parts[-1])
    if not ILLNESSES.isdisjoint(parts):
        return False
    if not wordnet.has(head):
        return head.isalpha() and not head.endswith(_ILLNESS_ENDINGS)
    return not _REMEDIES.isdisjoint([head, *wordnet.hypernyms(head, "n", 2)])


@lru_cache(CACHE_SIZE)
def is_abstract(noun: str) -> bool:
    """Whether a noun is known, and names neither a thing nor an illness."""
    return "abstraction" in wordnet.hypernyms(noun, "n", 1) and not is_illness(noun) and not is_remedy(noun)


@lru_cache(CACHE_SIZE)
def is_body_part(noun: str) -> bool:
    return "body part" in wordnet.hypernyms(noun, "n", 1)


@lru_cache(CACHE_SIZE)
def _sorts(noun: str) -> frozenset[str]:
    """Which of a few sorts, that exclude each other, a noun's commonest senses belong to."""
    above = {noun, *wordnet.hypernyms(noun, "n", 2)}
    return frozenset(sort for sort, tops in _SORTS.items() if not tops.isdisjoint(above))


def share_sort(one: str, other: str) -> bool:
    """Whether two nouns are both illnesses, both substances, both people or both parts of the body."""
    return not _sorts(one).isdisjoint(_sorts(other))


def may_be_member(member: str, group: str) -> bool:
    """False where the dictionary puts the heads of two names in different sorts, as it does pain and drug."""
    one, other = (_sorts(re.split(" (?:of|with|in|for|to) ", name)[0].rpartition(" ")[2]) for name in (member, group))
    return not one or not other or not one.isdisjoint(other)


@lru_cache(CACHE_SIZE)
def is_ailment(noun: str) -> bool:
    """Stricter than `is_illness`: a word that the dictionary lacks must look like one."""
    if noun in _ASPECTS:
        return False
    if not wordnet.has(noun):
        return noun.endswith(_ILLNESS_ENDINGS)
    return noun in _AILMENTS or not _ILL.isdisjoint(wordnet.hypernyms(noun, "n", 3))
