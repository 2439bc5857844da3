"""Noun phrases to the short names of concepts."""

from dataclasses import dataclass, replace

from entailstore.extract.lexicon import (
    DIRECTION_OF_NOUN,
    HEDGING_ADJECTIVES,
    KINDS,
    PEOPLE,
    TIMES,
    UNITS,
    words,
)
from entailstore.extract.tree import Tree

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
    about approximately nearly almost important main principal typical usual common commonly most so-called
    mean average aforementioned above said no neither not whole entire actual notable remarkable dramatic"""
    )
    | HEDGING_ADJECTIVES
)
_PARTITIVES = words(
    "some many most all both each one two three several any much majority variety range lot host series plenty half"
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


def phrases(tree: Tree, i: int) -> list[Phrase]:
    """One phrase for each concept in a noun phrase: its conjuncts, and the examples that it gives."""
    found: list[Phrase] = []
    negated = False
    members = listed(tree, i)
    for member in members[:MAX_CONJUNCTS]:
        before = tree.low[max(0, tree.first(member) - 2) : tree.first(member) + 1]
        if member != i and not _EXCLUDING.isdisjoint(before):
            break
        if "but" in before:
            negated = False
        negated = negated or _is_denied(tree, member)
        own = _with_examples(tree, member)
        found += [replace(phrase, negated=True) for phrase in own] if negated else own
    return found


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
        if word in ("including", "like") or (word == "as" and tree.at(prep - 1) == "such"):
            found += tree.children(prep, "pobj")
    return found


def _with_examples(tree: Tree, i: int) -> list[Phrase]:
    members = [phrase for head in examples(tree, i) for phrase in phrases(tree, head)]
    if members and any(tree.low[prep] == "of" for prep in tree.children(i, "prep")):
        return named(tree, i)  # the examples may be of either noun
    return members + named(tree, i)


def _is_denied(tree: Tree, i: int) -> bool:
    start = tree.first(i)
    if tree.low[start] in ("no", "neither") or tree.at(start - 1) in ("nor", "neither", "no"):
        return True
    return any(tree.low[kid] in ("no", "neither") for kid in tree.kids[i] if kid < i)


def named(tree: Tree, i: int, depth: int = 0) -> list[Phrase]:
    """The names of one head: several where its complement is a list, as in "lack of sleep or food"."""
    tag, lemma = tree.tag[i], tree.lemma(i)
    complement = _complement(tree, i)
    inner = None if complement is None else _complement_head(tree, complement)
    if inner is not None and complement is not None and tree.low[complement] == "of" and _is_partitive(tree, i):
        return phrases(tree, inner) if depth < 4 else []
    if tag == "VBG" and (target := tree.child(i, "dobj")) is not None:
        return _gerund(tree, i, target) if depth < 2 else []
    if not (tag.startswith("N") or tag in ("VBG", "FW")) or lemma in UNITS or tree.hyphenated(i):
        return []
    base = bare(tree, i)
    if base is None:
        return []
    if complement is None:
        return [base]
    if inner is None or depth >= 2:
        return [] if tree.low[complement] == "of" else [base]
    if tree.low[complement] == "of" and (lemma in _UNDIVIDED or tree.tag[i] == "NNP") and tree.child(inner, "conj"):
        whole = [token for token in range(complement, tree.last(inner) + 1) if tree.low[token] not in _ARTICLES]
        return [replace(base, tokens=(*base.tokens, *whole))]
    members = listed(tree, inner)[:MAX_CONJUNCTS]
    parts = [
        part
        for member in members
        if member == inner or not _stands_alone(tree, member)
        for part in named(tree, member, depth + 1)
    ]
    if any(_is_denied(tree, member) for member in members):
        return []
    if not parts and tree.low[complement] != "of":
        return [base]
    return [replace(base, tokens=(*base.tokens, complement, *part.tokens)) for part in parts]


def _stands_alone(tree: Tree, i: int) -> bool:
    """Whether a conjunct under "of" more likely continues the outer list: "loss of appetite, and fever"."""
    start = tree.first(i)
    return "," in (tree.at(start - 1), tree.at(start - 2)) or _complement(tree, i) is not None


def _is_partitive(tree: Tree, i: int) -> bool:
    lemma = tree.lemma(i)
    if lemma == "number":
        return tree.child_word(i, "det") == "a"
    if lemma in KINDS:
        return all(tree.low[kid] in _FILLERS or tree.tag[kid] == "CD" for kid in tree.kids[i] if kid < i)
    return lemma in _PARTITIVES


def _complement(tree: Tree, i: int) -> int | None:
    """The preposition right after a noun, if the noun means something else without it."""
    for prep in tree.kids[i]:
        if prep > i and tree.dep[prep] == "prep":
            word = tree.low[prep]
            if word == "of" or (prep == i + 1 and tree.lemma(i) in _COMPLEMENTS.get(word, ())):
                return prep
            break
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
    while start > 1 and tree.hyphenated(start - 2) and tree.joined(start):
        start -= 2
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
    while start < head:
        word = low[start]
        if word in _INTENSIONAL or (word in _SCARCE and tree.at(start - 1) != "a"):
            return None
        if tree.hyphenated(start) and not (counted and word in UNITS):
            break
        if counted and (word in UNITS or word in ("/", "day")):
            qualifiers = (tree.text(range(opening, start + 1)),) if word != "%" else ()
        elif tree.tag[start] == "CD":
            counted = True
        elif word in _FILLERS or tree.tag[start] in ("DT", "PRP$", ",", "CC", "$", "``"):
            if word in ("most", "common") and _belongs_to_name(tree, start):
                break
            hedged = hedged or word in HEDGING_ADJECTIVES or word in ("possibly", "perhaps")
        elif word not in ("possibly", "perhaps", "potentially", "probably"):
            break
        else:
            hedged = True
        start += 1
    if counted and tree.lemma(head) in TIMES:
        return None
    tokens = tuple(token for token in range(start, end) if low[token] not in (",", '"', "“", "”", "``", "''"))
    return Phrase(tokens, head, hedged=hedged, qualifiers=qualifiers)


def _belongs_to_name(tree: Tree, i: int) -> bool:
    return tree.at(i + 1) in ("cold", "bile", "law", "sense") or (i > 0 and tree.words[i].istitle())


def is_clean(tree: Tree, phrase: Phrase) -> bool:
    """Whether a phrase reads as a name, and not as a clause, a number or the debris of a table."""
    if phrase.name:
        return True
    text = tree.text(phrase.tokens)
    return (
        text.count(" ") < MAX_WORDS
        and _DEBRIS.isdisjoint(text)
        and text[0].isalnum()
        and sum(map(str.isalpha, text)) >= max(2, len(text) // 3)
        and not any(
            tree.tag[i] in ("PRP", "WDT", "WP", "WRB", "MD") and not tree.words[i].isupper() for i in phrase.tokens
        )
    )
