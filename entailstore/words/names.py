"""One name for each concept, whatever its number, letter case, article or typography."""

import re
import unicodedata
from functools import lru_cache

from entailstore.words import wordnet
from entailstore.words.grammar import ARTICLES, PREPOSITIONS, word_set
from entailstore.words.lemmas import CACHE_SIZE, noun_lemma

TYPOGRAPHY = str.maketrans(
    dict.fromkeys("‘’‚‛ʼ´`′", "'")
    | dict.fromkeys("“”„‟«»", '"')
    | dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("®™©\u00ad\u200b\u200c\u200d\u2060\ufeff", "")
)
JOINERS = PREPOSITIONS | {"and", "or"}
COUNT = re.compile(r"(?:^|\b(?:of|about|than|over|nearly|approximately|least) )\d[\d,.]*(?: [mb]illion)?$")
YEARS = re.compile(r"(?:1\d|20)\d\d(?:(?:-| and )\d{4})?")
ACRONYM_PLURAL = re.compile(r"[A-Z][A-Z0-9]s$")
LAST_LETTERS = re.compile(r"(?<![\w'.])[^\W\d_]+$")
# After these, "aids" are helps and not the disease.
AID_KINDS = word_set("hearing visual sleep sleeping decision walking mobility memory teaching cessation digestive band")

PRONOUNS = word_set(
    """i me you he him she her it we they them this that these those who whom which what whose there here one other
    another each both all any some many most much few several none either neither such more less someone anyone
    everyone somebody anybody everybody nobody something anything everything nothing itself themselves yourself
    former latter same"""
)
EMPTY_NOUNS = word_set(
    """intervention treatment therapy drug medication medicine agent study trial research review analysis
    meta-analysis paper article report author researcher investigator result finding data evidence outcome effect
    group arm participant subject patient people person individual approach method technique strategy procedure
    program programme protocol regimen model process factor thing way type kind form part number amount level rate
    case example use change difference increase decrease reduction improvement combination condition problem issue
    reason cause table figure section chapter percent percentage % total majority time day week month year option
    measure score value sample baseline product substance compound addition presence fact information"""
)
EMPTY_MODIFIERS = (
    PRONOUNS
    | ARTICLES
    | word_set(
        """our their its his your my certain various different present current previous prior recent further future
        new first second third last next following above similar additional specific particular single multiple two
        three four five six seven eight nine ten experimental control active combined overall main primary secondary
        common possible important of and or"""
    )
)


def plain_text(text: str) -> str:
    """The text with plain quotes, dashes and digits, and single spaces."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.translate(TYPOGRAPHY)).translate(TYPOGRAPHY)
    return " ".join(text.split())


@lru_cache(CACHE_SIZE)
def canonical_name(text: str) -> str:
    """The concept's key: lower case, singular and without articles. Applying it twice changes nothing."""
    name = display_label(text).lower()
    return name if name == text else canonical_name(name)


@lru_cache(CACHE_SIZE)
def display_label(text: str) -> str:
    """The concept as people write it: singular and without a leading article, in the case given."""
    words = _without_articles(_trim(plain_text(text)).split())
    if len(words) > 1 and words[-1][-1] in "sS" and _is_plural_name(" ".join(words).lower()):
        return " ".join(words)
    lower = [word.lower() for word in words]
    for index, word in enumerate(words):
        if (index + 1 == len(words) or lower[index + 1] in JOINERS) and not _is_counted(lower, index):
            words[index] = _singular(word, lower[index - 1] if index else "")
    return " ".join(words)


def _is_counted(lower: list[str], index: int) -> bool:
    """As in "30 dollars" and "an army of about 5,000 soldiers", but not "grade 3 toxicities"."""
    return index > 0 and lower[index - 1][-1] in "0123456789n" and bool(COUNT.search(" ".join(lower[:index])))


def _trim(text: str) -> str:
    text = text.lstrip(" ,;:").rstrip(" ,;:!?")
    if text.count('"') == text.startswith('"') + text.endswith('"'):
        text = text.strip('"')
    if text.startswith("'") and text.endswith("'"):
        text = text.strip("'")
    bare = text.rstrip(".")
    return text if "." in bare.rpartition(" ")[2] else bare  # "U.S." keeps its stop


def _without_articles(words: list[str]) -> list[str]:
    kept: list[str] = []
    for word in words[:-1]:
        if word.lower() not in ARTICLES or (kept and kept[-1].lower() not in PREPOSITIONS):
            kept.append(word)
    return kept + words[-1:]


def _is_plural_name(phrase: str) -> bool:
    """Whether it is a proper name such as "united states", with no singular."""
    senses = wordnet.synsets(phrase, "n")
    return bool(senses) and phrase in senses[0].proper and not wordnet.has(phrase[:-1], "n")


def _singular(word: str, previous: str) -> str:
    if ACRONYM_PLURAL.search(word):
        return word[:-1]
    match = LAST_LETTERS.search(word)
    if not match:
        return word
    prefix, tail = word[: match.start()], match.group()
    lower = tail.lower()
    is_aid = lower == "aids" and (prefix[:-1].lower() or previous) in AID_KINDS
    lemma = "aid" if is_aid else noun_lemma(lower)
    if lemma == lower:
        return word
    if tail.isupper():
        return prefix + lemma.upper() if wordnet.has(lemma) else word
    return prefix + "".join(old if old.lower() == new else new for old, new in zip(tail + lemma, lemma, strict=False))


def is_abbreviation(written: str) -> bool:
    return sum(map(str.isupper, written)) >= 2


def name_candidates(text: str) -> list[str]:
    """The names that someone who types `text` may mean, likeliest first: "rcts" is also "rct", and "aids" "aid"."""
    name, typed = canonical_name(text), plain_text(text).lower()
    spellings = [name, typed, name.removesuffix("s"), name.replace("-", " "), name.replace(" ", "-")]
    spellings += [name.replace("'s ", " "), re.sub(r"(?<=\w\w)s ", "'s ", name, count=1), name.replace("-", "")]
    return [spelling for spelling in dict.fromkeys(spellings) if spelling]


@lru_cache(CACHE_SIZE)
def is_generic(name: str) -> bool:
    """Whether a canonical name names nothing in particular ("it", "present study", "45 %")."""
    words = [word for word in name.split() if any(map(str.isalpha, word))]
    return not YEARS.fullmatch(name) and all(word in EMPTY_MODIFIERS or word in EMPTY_NOUNS for word in words)
