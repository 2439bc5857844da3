"""Noun phrases to the short names of concepts."""

from dataclasses import dataclass, replace

from entailstore.extract.lexicon import (
    DIRECTION_OF_NOUN,
    HEDGING_ADJECTIVES,
    KINDS,
    LIGHT_NOUNS,
    PEOPLE,
    TIMES,
    UNITS,
    words,
)
from entailstore.extract.topics import is_body_part, is_illness, is_remedy
from entailstore.extract.tree import PLURAL, Tree

MAX_WORDS = 9
MAX_CONJUNCTS = 24

_MODIFIERS = frozenset({"compound", "amod", "nmod", "poss", "nummod", "npadvmod", "advmod"})
_ARTICLES = words("a an the this that these those some any each every all both either its their his her our your my")
_FILLERS = (
    _ARTICLES
    | words(
        """many several various certain other another such same numerous multiple additional further particular specific
    respective own different significant statistically significantly clinically substantial substantially
    marked markedly considerable considerably very much quite rather relatively slightly somewhat even only just also
    about at least still approximately nearly almost important main principal typical usual common commonly most so-called
    mean average aforementioned above said no neither not whole entire actual notable remarkable dramatic"""
    )
    | HEDGING_ADJECTIVES
)
_PARTITIVES = words(
    "some many most all both each one two three several any much majority variety range lot host series plenty half "
    "handful dozen couple deal array case total"
)
_COMPLEMENTS = {
    "in": frozenset(DIRECTION_OF_NOUN)
    | words("mutation change variant defect deficiency abnormality alteration variation difference delay deletion"),
    "to": words("exposure damage injury resistance response sensitivity access adherence allergy reaction threat"),
    "with": PEOPLE | words("treatment therapy infection supplementation pretreatment contact problem interaction"),
    "for": words("risk need demand treatment therapy test screening surgery support"),
    "from": words("death mortality relief recovery withdrawal"),
    "on": words("dependence tax tariff attack war ban restriction"),
}
_UNDIVIDED = words("combination mixture mix blend ratio balance union interaction")
_EMPTY_GERUNDS = words("developing getting having experiencing contracting acquiring taking using receiving giving")
_EXCLUDING = words("not rather instead except unlike without")
_INTENSIONAL = words("alleged supposed purported fake hypothetical imaginary unproven unlikely")
_CLASSIFIERS = words("drug medication medicine hormone enzyme protein herb antibiotic term word compound mineral")
_AMBIGUOUS_FILLERS = words("common multiple main principal specific")
_AFTER_FILLERS = words("cold bile law sense sclerosis myeloma endocrine pregnancy variable gravity phobia")
_OPENING_MARKS = frozenset("\"'“‘(—–$:;.,") | {"--", "``"}
_MEASURES = words("level dose dosage amount concentration value degree number percentage proportion quantity range")
_LOOSE_ADVERBS = words(
    "so eventually ultimately especially particularly mainly mostly primarily often usually then thus therefore finally once"
)
_SCARCE = words("few little none hardly scarcely")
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


def phrases(tree: Tree, i: int, depth: int = 0) -> list[Phrase]:
    """One phrase for each concept in a noun phrase: its conjuncts, and the examples that it gives."""
    found: list[Phrase] = []
    negated = False
    members = listed(tree, i)
    for member in members[:MAX_CONJUNCTS]:
        before = tree.low[max(0, tree.first(member) - 2) : tree.first(member) + 1]
        if member != i and not _EXCLUDING.isdisjoint(before):
            break
        if _is_stranded_modifier(tree, member):
            continue
        if "but" in before:
            negated = False
        negated = negated or _is_denied(tree, member)
        own = _with_examples(tree, member, depth)
        found += [replace(phrase, negated=True) for phrase in own] if negated else own
    return found


def _is_stranded_modifier(tree: Tree, i: int) -> bool:
    """As "bowel" is in "bowel and bladder control"."""
    other = tree.child(i, "conj") if tree.at(i + 1) in ("and", "or") else None
    if other != i + 3 or other is None or tree.tag[i] != "NN" or tree.dep[i + 2] not in ("compound", "amod"):
        return False
    return is_body_part(tree.low[i]) and not is_body_part(tree.lemma(other))


def listed(tree: Tree, i: int) -> list[int]:
    """The members of a list. The parser often takes the second of several for an apposition."""
    members = [i]
    for member in members:
        for kid in tree.kids[member]:
            if tree.dep[kid] == "conj":
                if tree.child(kid, "nsubj", "nsubjpass", "aux", "dobj") is None:
                    members.append(kid)
            elif tree.dep[kid] == "appos" and continues_list(tree, kid):
                members.append(kid)
    return sorted(members)


def continues_list(tree: Tree, i: int) -> bool:
    start = tree.first(i)
    return (
        tree.at(start - 1) == ","
        and tree.low[start] not in ("a", "an", "the")
        and tree.tag[start] != "RB"
        and any(
            tree.at(tree.first(kid) - 1) == "," or tree.at(tree.first(kid) - 2) == ","
            for kid in tree.children(i, "conj", "appos")
        )
    )


def examples(tree: Tree, i: int) -> list[int]:
    """The heads of the lists in "drugs such as A and B" and "drugs, including A"."""
    found = []
    for prep in tree.children(i, "prep"):
        word = tree.low[prep]
        if (word in ("including", "like") and _may_have_examples(tree, i)) or (
            word == "as" and tree.at(prep - 1) == "such"
        ):
            found += tree.children(prep, "pobj")
    return found


def _may_have_examples(tree: Tree, i: int) -> bool:
    """After a singular, "including" often harks back: "drugs are used to treat cancer, including cisplatin"."""
    return tree.tag[i] != "NN" or not any(tree.tag[j] == "NNS" for j in range(tree.first(i)))


def _with_examples(tree: Tree, i: int, depth: int) -> list[Phrase]:
    heads = examples(tree, i)
    if (
        not heads or depth >= 3 or (_complement(tree, i) is not None and not _is_partitive(tree, i))
    ):  # after "X of Y", examples may be of either
        return named(tree, i, depth)
    return [phrase for head in heads for phrase in phrases(tree, head, depth + 1)] + named(tree, i, depth)


def _is_denied(tree: Tree, i: int) -> bool:
    start = tree.first(i)
    if tree.low[start] in ("no", "neither") or tree.at(start - 1) in ("nor", "neither", "no"):
        return True
    return any(tree.low[kid] in ("no", "neither") for kid in tree.kids[i] if kid < i)


def named(tree: Tree, i: int, depth: int = 0) -> list[Phrase]:
    """The names of one head: several where its complement is a list, as in "lack of sleep or food"."""
    tag = tree.tag[i]
    complement = _complement(tree, i)
    inner = None if complement is None else _complement_head(tree, complement)
    if inner is not None and tree.at(i + 1) == "of" and _is_partitive(tree, i):
        return _parts(tree, i, inner, depth)
    if tag == "VBG" and (target := tree.child(i, "dobj")) is not None:
        return _gerund(tree, i, target) if depth < 2 else []
    if tree.lemma(i) in UNITS:
        return _dosed(tree, i)
    if not (tag.startswith("N") or tag == "FW" or (tag == "VBG" and not tree.kids[i])) or tree.hyphenated(i):
        return []
    base = bare(tree, proper_name(tree, i) or i)
    if base is None:
        return []
    if complement is None or base.head != i:
        return [base]
    found = [] if inner is None or depth >= 2 else _complemented(tree, base, complement, inner, depth)
    return found or ([] if tree.low[complement] == "of" else [base])


def _complemented(tree: Tree, base: Phrase, prep: int, inner: int, depth: int) -> list[Phrase]:
    lemma, members = tree.lemma(base.head), listed(tree, inner)[:MAX_CONJUNCTS]
    if any(_is_denied(tree, member) or tree.at(tree.first(member) - 1) in _EXCLUDING for member in members):
        members = [] if _is_denied(tree, inner) else [inner]
    if len(members) == 2 and tree.low[prep] == "of" and (lemma in _UNDIVIDED or tree.tag[base.head] == "NNP"):
        whole = [token for token in range(prep, members[-1] + 1) if tree.low[token] not in _ARTICLES]
        return [replace(base, tokens=(*base.tokens, *whole))]
    found = []
    if lemma in _UNDIVIDED and len(members) == 1 and tree.tag[inner] not in PLURAL:
        return []
    in_list = tree.dep[base.head] in ("conj", "appos") or lemma in ("loss", "shortness")
    for member in members:
        apart = "," in tree.low[inner:member] or (lemma in ("loss", "shortness") and is_illness(tree.low[member]))
        if member != inner and lemma in _UNDIVIDED:
            return []
        if member != inner and in_list and apart and lemma not in LIGHT_NOUNS:  # "fever, loss of appetite and rash"
            found += named(tree, member, 1) if depth == 0 else []
        elif member == inner or _complement(tree, member) is None or lemma in LIGHT_NOUNS:
            parts = _with_examples(tree, member, depth + 1) if lemma in LIGHT_NOUNS else named(tree, member, depth + 1)
            found += [
                replace(base, tokens=(*base.tokens, prep, *part.tokens), qualifiers=part.qualifiers) for part in parts
            ]
    return found


def _parts(tree: Tree, i: int, inner: int, depth: int) -> list[Phrase]:
    """ "Many of the drugs" and "10 mg of aspirin" name what follows "of"."""
    if depth >= 3 or not _SCARCE.isdisjoint(tree.low[tree.first(i) : i]):
        return []
    found = phrases(tree, inner, depth + 1)
    if tree.lemma(i) not in UNITS:
        some = tree.lemma(i) not in KINDS and tree.lemma(i) not in ("all", "both", "each", "any", "case")
        return [replace(phrase, partial=some) for phrase in found]
    amount = tree.text(range(tree.first(i), i + 1))
    some = tree.low[i] in ("%", "percent")
    return [replace(phrase, qualifiers=(amount, *phrase.qualifiers), partial=some) for phrase in found]


def _dosed(tree: Tree, unit: int) -> list[Phrase]:
    """The drug in "aspirin 81 mg"."""
    if unit < 2 or tree.tag[unit - 1] != "CD" or not tree.is_noun(unit - 2) or tree.first(unit) > unit - 2:
        return []
    phrase = trimmed(tree, tree.first(unit), unit - 1, unit - 2)
    return [] if phrase is None else [replace(phrase, qualifiers=(tree.text((unit - 1, unit)),))]


def proper_name(tree: Tree, i: int) -> int | None:
    """The name that follows a description, as in "his rival Jefferson" and "the capital, Rome,"."""
    name = tree.child(i, "appos")
    if name is None or tree.tag[i] != "NN" or tree.tag[name] != "NNP" or not tree.words[name].istitle():
        return None
    start = tree.first(name)
    adjacent = start == i + 1 or (start == i + 2 and tree.low[i + 1] == ",")
    return name if adjacent and tree.child(name, "conj", "appos") is None and len(tree.words[name]) > 2 else None


def _is_partitive(tree: Tree, i: int) -> bool:
    lemma = tree.lemma(i)
    if lemma == "number":
        return tree.at(i - 1) == "a" or (tree.at(i - 2) == "a" and tree.at(i - 1) in ("large", "growing", "great"))
    if lemma in KINDS:
        if tree.at(i - 1) == "the" and tree.tag[i] == "NN":
            return False  # "depends on the type of tumor"
        return all(tree.low[kid] in _FILLERS or tree.tag[kid] == "CD" for kid in tree.kids[i] if kid < i)
    if tree.at(i - 1) in ("low", "reduced", "limited", "narrow", "too", "excess"):
        return False
    return lemma in _PARTITIVES or lemma in UNITS or (tree.tag[i] == "CD" and lemma != "zero")


def _complement(tree: Tree, i: int) -> int | None:
    """The preposition right after a noun, if the noun means something else without it."""
    word = tree.at(i + 1)
    if word in _COMPLEMENTS and tree.dep[i + 1] == "prep" and tree.lemma(i) in _COMPLEMENTS[word]:
        return i + 1 if tree.head[i + 1] == i or word in ("in", "to") else None
    for prep in tree.kids[i]:
        if prep > i and tree.dep[prep] == "prep":
            return prep if tree.low[prep] == "of" else None
    return None


def _complement_head(tree: Tree, prep: int) -> int | None:
    head = tree.child(prep, "pobj", "pcomp")
    if head is not None and tree.low[head] in _EMPTY_GERUNDS:
        return tree.child(head, "dobj")
    return head


def _gerund(tree: Tree, i: int, target: int) -> list[Phrase]:
    """ "Taking aspirin" names aspirin, and "quitting smoking" itself."""
    if tree.child(i, "neg", "ccomp", "xcomp", "prt") is not None or tree.at(i - 1) == "not":
        return []
    parts = [part for member in listed(tree, target) for part in named(tree, member, 1) if not _is_denied(tree, member)]
    rest = tuple(tree.subtree_text(prep) for prep in tree.children(i, "prep"))
    if tree.low[i] in _EMPTY_GERUNDS:
        return [replace(part, qualifiers=rest) for part in parts]
    return [replace(part, tokens=(i, *part.tokens), head=i, qualifiers=rest) for part in parts]


def bare(tree: Tree, i: int) -> Phrase | None:
    """A noun with the modifiers that bear on its meaning, and nothing after it but a number or a letter."""
    start = i
    for kid in tree.kids[i]:
        if kid < i and tree.dep[kid] in _MODIFIERS:
            start = tree.first(kid)
            break
    while tree.joined(start) and tree.words[start - 1] not in _OPENING_MARKS:
        start -= 1
    end = i + 1
    if end < tree.size and tree.head[end] == i and tree.dep[end] in ("nummod", "appos") and not tree.kids[end]:
        end += 1
    return trimmed(tree, start, end, i)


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
        if word in _INTENSIONAL or (word in _SCARCE and tree.at(start - 1) != "a"):
            return None
        if word in _CLASSIFIERS and start + 1 == head and tree.at(start - 1) == "the" and _is_name(tree, head):
            start += 1  # "the drug ribavirin"
            break
        if (tree.hyphenated(start) or word.count(",") == 1 < len(word) and word[-1].isalpha()) and not (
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
            word in _FILLERS
            or (word in _EMPTY_GERUNDS and tree.at(start - 1) == "of")
            or tree.tag[start] in ("DT", "PRP$", ",", "CC", "$", "``")
        ):
            if word in _AMBIGUOUS_FILLERS and _belongs_to_name(tree, start):
                break
            hedged = hedged or word in HEDGING_ADJECTIVES or word in ("possibly", "perhaps")
        elif word in ("possibly", "perhaps", "potentially", "probably", "sometimes", "occasionally", "rarely"):
            hedged = True
        elif word not in _LOOSE_ADVERBS:
            break
        start += 1
    if counted and tree.lemma(head) in TIMES:
        return None
    if "/" in low[start:end] and not UNITS.isdisjoint(low[start:end]):
        return None
    tokens = tuple(token for token in range(start, end) if low[token] not in (",", '"', "“", "”", "``", "''"))
    return Phrase(tokens, head, hedged=hedged, qualifiers=qualifiers) if tokens else None


def _is_name(tree: Tree, i: int) -> bool:
    return tree.low[i - 1] in ("term", "word") or is_remedy(tree.low[i]) and tree.low[i] != "therapy"


def _belongs_to_name(tree: Tree, i: int) -> bool:
    return tree.at(i + 1) in _AFTER_FILLERS or (i > 0 and tree.words[i].istitle())


def is_clean(tree: Tree, phrase: Phrase) -> bool:
    """Whether a phrase reads as a name, and not as a clause, a number or the debris of a table."""
    if phrase.name:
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
        and "et al" not in text
        and not _is_bare_measure(tree, phrase)
        and sum(map(str.isalpha, text)) >= max(1 + text.islower(), len(text) // 3)
        and len(text) > 1
        and not any(
            tree.tag[i] in ("PRP", "WDT", "WP", "WRB", "MD") and not tree.words[i].isupper() for i in phrase.tokens
        )
    )


def _is_bare_measure(tree: Tree, phrase: Phrase) -> bool:
    """As in "high levels cause nausea", which does not say of what."""
    *before, last = phrase.tokens
    return tree.lemma(last) in _MEASURES and not any(map(tree.is_noun, before))
