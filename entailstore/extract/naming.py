"""The words of one name: which modifiers stay, and what is no name at all."""

from dataclasses import dataclass
from functools import lru_cache

from entailstore.extract.lexicon import HEDGING_ADJECTIVES, TIMES, UNITS, words
from entailstore.extract.topics import DRUGS, is_remedy
from entailstore.extract.tree import PLURAL, Tree
from entailstore.words import wordnet
from entailstore.words.lemmas import CACHE_SIZE, noun_lemma, verb_lemma
from entailstore.words.predicates import is_adverb

MAX_WORDS = 10
_MODIFIERS = frozenset({"compound", "amod", "nmod", "poss", "nummod", "npadvmod", "advmod"})
ARTICLES = words("a an the this that these those some any each every all both either its their his her our your my")
FILLERS = (
    ARTICLES
    | words(
        """many several various certain other another such same numerous multiple additional further particular specific
        respective own different significant statistically significantly clinically substantial substantially marked
        markedly considerable considerably very much quite rather relatively slightly somewhat even only just also about
        at least still approximately nearly almost important main principal typical usual common commonly most so-called
        mean average aforementioned above said no neither not whole entire actual notable remarkable dramatic
        neighboring neighbouring"""
    )
    | HEDGING_ADJECTIVES
)
EMPTY_GERUNDS = words("developing getting having experiencing contracting acquiring taking using receiving giving")
_INTENSIONAL = words("alleged supposed purported fake hypothetical imaginary unproven unlikely similar comparable")
_CLASSIFIERS = words("drug medication medicine hormone enzyme protein herb antibiotic term word compound mineral")
_AMBIGUOUS_FILLERS = words("common multiple main principal specific")
_AFTER_FILLERS = words("cold bile law sense sclerosis myeloma endocrine pregnancy variable gravity phobia")
_OPENING_MARKS = frozenset("\"'“‘(—–$:;.,") | {"--", "``"}
_MEASURES = words("level dose dosage amount concentration value degree number percentage proportion quantity range")
_LOOSE_ADVERBS = words(
    """so eventually ultimately especially particularly mainly mostly primarily often usually then thus therefore
    finally once furthermore moreover however"""
)
_NOBODY = words("others none nothing nobody")
SCARCE = words("few little none hardly scarcely")
_DEBRIS = frozenset('=<>±[](){}|;:*†‡§@•…_"“”')


@dataclass(frozen=True, slots=True)
class Phrase:
    """The tokens that name one concept; `name` stands in for them when the document gave it elsewhere."""

    tokens: tuple[int, ...]
    head: int
    negated: bool = False
    hedged: bool = False
    name: str = ""
    qualifiers: tuple[str, ...] = ()
    partial: bool = False
    """Whether the sentence speaks only of some of the things that the name covers."""
    measured: bool = False
    """Whether it ends in an amount, whose number belongs to the name."""


def bare(tree: Tree, i: int) -> Phrase | None:
    """A noun with the modifiers that bear on its meaning, and nothing after it but a number or a letter."""
    start = i
    for kid in tree.kids[i]:
        if kid < i and tree.dep[kid] in _MODIFIERS:
            start = tree.first(kid)
            break
    while tree.joined(start) and tree.words[start - 1] not in _OPENING_MARKS:
        start -= 1
    if tree.joined(start) and tree.words[start - 1] == ":" and tree.joined(start - 1):
        return None  # "Nd:YAG"
    end = i + 1
    if end < tree.size and tree.head[end] == i and tree.dep[end] in ("nummod", "appos") and not tree.kids[end]:
        end += tree.tag[end] != "PRP" or tree.words[end].isupper()
    if end == i + 1 < tree.size and tree.tag[end] == "VBG" and tree.head[end] == i and not tree.kids[end]:
        end += tree.dep[end] == "acl" and tree.dep[i] in ("nsubj", "nsubjpass")  # "PI3K signaling"
    if tree.at(end) == "in" and tree.at(end + 1) == "situ":
        end += 2
    if _runs_on(tree, i, end) or (tree.at(end) in ("'s", "'") and tree.tag[end] == "POS" and tree.dep[i] != "poss"):
        return None
    if tree.at(start - 1) in ("stage", "grade", "phase", "type") and tree.words[start].strip("IVX") in ("", "A", "B"):
        start -= 1
    return trimmed(tree, start, end, i)


def label_before(tree: Tree, i: int) -> str:
    """The remedy that opens an entry such as "Zorin: This drug ...", if the position is the first after the colon."""
    plain = 2 <= i <= 3 and tree.low[i - 1] == ":" and all(word.isalpha() for word in tree.low[: i - 1])
    return tree.name(range(i - 1)) if plain and is_remedy(tree.low[i - 2]) and tree.low[i - 2] not in DRUGS else ""


def _runs_on(tree: Tree, noun: int, end: int) -> bool:
    """Whether a noun is only the start of a longer name, which the parser cut in two."""
    end += end < tree.size and tree.tag[end] == "CD"
    if end >= tree.size or not tree.is_noun(end) or tree.lemma(end) in TIMES or tree.dep[noun] == "dative":
        return False
    if tree.spans[end][0] - tree.spans[end - 1][1] != 1 or (
        tree.words[end].istitle() != tree.words[noun].istitle() and noun
    ):
        return False
    opens_clause = "nsubj" in (tree.dep[end][:5], tree.dep[tree.head[end]][:5])
    return not (opens_clause and tree.dep[noun] == "pobj")


def trimmed(tree: Tree, start: int, end: int, head: int) -> Phrase | None:
    """The phrase in a run of tokens, less its leading determiners, numbers, doses and filler."""
    low = tree.low
    hedged, counted = False, False
    qualifiers: tuple[str, ...] = ()
    opening = start
    for i in range(start + 1, head):
        if low[i] in ("a", "an", "the") and tree.words[i].islower() and not tree.joined(i) and not tree.hyphenated(i):
            start = i  # "practically a depressed industry"
    while start < head:
        word = low[start]
        if low[start : start + 2] == ["too", "many"] and tree.child(head, "relcl") is not None:
            return None
        if word in _INTENSIONAL or (word in SCARCE and tree.at(start - 1) != "a"):
            return None
        if (
            word.removesuffix("s") in _CLASSIFIERS
            and start + 1 == head
            and tree.at(start - 1) == "the"
            and _is_name(tree, head)
        ):
            start += 1  # "the drug ribavirin"
            break
        if (tree.hyphenated(start) or (word.count(",") == 1 < len(word) and word[-1].isalpha())) and not (
            counted and word in UNITS
        ):
            break
        if counted and (word in UNITS or word in ("/", "day")):
            qualifiers = (tree.text(range(opening, start + 1)),) if word != "%" else ()
        elif tree.tag[start] == "CD" or (
            counted and word in ("more", "fewer", "times", "to") and tree.at(start - 1) != "%"
        ):
            counted = True
        elif (
            word in FILLERS
            or (word in EMPTY_GERUNDS and tree.at(start - 1) == "of")
            or tree.tag[start] in ("DT", "PRP$", ",", "CC", "$", "``")
        ):
            if word == "other" and tree.lemma(head) in ("part", "area"):
                break
            if word == "multiple" and tree.tag[head] == "NN":
                break
            if word in _AMBIGUOUS_FILLERS and _belongs_to_name(tree, start):
                break
            hedged = hedged or word in HEDGING_ADJECTIVES or word in ("possibly", "perhaps")
        elif word in ("possibly", "perhaps", "potentially", "probably", "sometimes", "occasionally", "rarely"):
            hedged = True
        elif word not in _LOOSE_ADVERBS and not _is_stray_adverb(tree, start):
            break
        start += 1
    if counted and tree.lemma(head) in TIMES:
        return None
    if any(low[i] == "," and (tree.is_noun(i - 1) or i + 1 == head) for i in range(start + 1, end)):
        return None  # a list that was taken for one name
    if "/" in low[start:end] and not UNITS.isdisjoint(low[start:end]):
        return None
    tokens = tuple(token for token in range(start, end) if low[token] not in (",", '"', "“", "”", "``", "''"))
    return Phrase(tokens, head, hedged=hedged, qualifiers=qualifiers) if tokens else None


def _is_stray_adverb(tree: Tree, i: int) -> bool:
    """The "historically" of "historically cod liver oil", which has no adjective to modify."""
    word = tree.low[i]
    if not word.endswith("ly") or not is_adverb(word) or tree.hyphenated(i + 1):
        return False
    following = tree.low[i + 1]
    nominal = tree.is_noun(i + 1) or (tree.dep[i + 1] == "compound" and tree.tag[i + 1] not in ("JJ", "VBN", "VBD"))
    return nominal and wordnet.has(noun_lemma(following), "n") and not following.endswith(("ed", "ing", "ive"))


def _is_name(tree: Tree, i: int) -> bool:
    return tree.low[i - 1] in ("term", "word") or (is_remedy(tree.low[i]) and tree.low[i] not in ("therapy", "complex"))


def _belongs_to_name(tree: Tree, i: int) -> bool:
    return tree.at(i + 1) in _AFTER_FILLERS or (i > 0 and tree.words[i].istitle())


def is_clean(tree: Tree, phrase: Phrase) -> bool:
    """Whether a phrase reads as a name, and not as a clause, a number or the debris of a table."""
    if phrase.name or phrase.measured:
        return True
    text = tree.text(phrase.tokens)
    return (
        text.count(" ") < MAX_WORDS
        and _DEBRIS.isdisjoint(text)
        and text[0].isalnum()
        and (
            tree.tag[phrase.tokens[0]] != "IN"
            or tree.hyphenated(phrase.tokens[0])
            or text[3:6] in ("vit", "viv", "sit")
        )
        and text[-1] not in "-–/"
        and not (len(phrase.tokens) > 2 and tree.tag[phrase.tokens[-1]] == "JJ" and tree.tag[phrase.tokens[-2]] == "IN")
        and tree.tag[phrase.tokens[-1]] not in ("IN", "TO", "CC", "VBZ", "VBP", "VBD")
        and _NOBODY.isdisjoint((tree.at(phrase.head), tree.low[phrase.tokens[-1]]))
        and not _holds_clause(tree, phrase)
        and not (len(phrase.tokens) > 2 and tree.low[phrase.tokens[1]] == "than")
        and not _is_verb_only(tree.words[phrase.tokens[-1]])
        and not _is_cut_number(tree, phrase)
        and (" between " not in text or " and " in text or tree.tag[phrase.tokens[-1]] in PLURAL)
        and "et al" not in text
        and text not in ("al", "al.", "etc", "etc.")
        and not _is_bare_measure(tree, phrase)
        and sum(map(str.isalpha, text)) >= max(1 + text.islower(), len(text) // 3)
        and len(text) > 1
        and not any(
            tree.tag[i] in ("PRP", "WDT", "WP", "WRB", "MD") and not tree.words[i].isupper() for i in phrase.tokens
        )
    )


@lru_cache(CACHE_SIZE)
def _is_verb_only(word: str) -> bool:
    if not word.islower() or word.endswith(("ing", "ed", "ate", "ates")) or wordnet.has(noun_lemma(word), "n"):
        return False
    return not wordnet.has(word, "a") and any(wordnet.tag_counts(verb_lemma(word), "v"))


def _is_cut_number(tree: Tree, phrase: Phrase) -> bool:
    """The "positions 8" of "positions 8 and 35", or the "III" of "stage II, III and IV"."""
    last = phrase.tokens[-1]
    if len(phrase.tokens) == 1:
        word = tree.words[last]
        ordinal = word[:-2].isdigit() and word.endswith(("th", "st", "nd", "rd"))
        return ordinal or word in ("II", "III", "IIA", "IIB", "IIIA", "IIIB", "IVA", "IVB")
    listed = tree.at(last + 1) in ("and", "or", ",", "to") and last + 2 < tree.size and tree.tag[last + 2] == "CD"
    return listed and tree.tag[last] == "CD" and len(tree.words[last]) < 4


def _holds_clause(tree: Tree, phrase: Phrase) -> bool:
    """Whether a verb was read into a name: "blood and attack cells", "the Qin scorned tradition"."""
    for i in phrase.tokens[1:-1]:
        plural = tree.tag[i - 1] == "NNS" and not tree.words[i - 1].isupper()
        if tree.tag[i] == "JJ" and plural and tree.head[i] > i and not tree.joined(i):
            return True  # "showed civilians new posters"
        if tree.tag[i] == "NNS" and tree.low[i - 1] == "and" and tree.dep[i] == "conj" and tree.is_noun(i + 1):
            return True  # "heat and stores water"
        if tree.tag[i][0] == "V" and not tree.joined(i) and not tree.hyphenated(i):
            if tree.dep[i] == "conj" and tree.tag[i] in ("VB", "VBP", "VBZ") and tree.is_noun(tree.head[i]):
                return True
            if tree.dep[i] == "amod" and tree.tag[i] != "VBG" and tree.is_name(i - 1) and tree.words[i].islower():
                return True
    return False


def _is_bare_measure(tree: Tree, phrase: Phrase) -> bool:
    """As in "high levels cause nausea", which does not say of what."""
    *before, last = phrase.tokens
    return tree.lemma(last) in _MEASURES and not any(map(tree.is_noun, before))
