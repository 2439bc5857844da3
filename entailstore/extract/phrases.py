"""Noun phrases to the concepts in them: lists, examples, parts and complements."""

from dataclasses import replace

from entailstore.extract.care import is_known_illness
from entailstore.extract.conjuncts import (
    INSTITUTIONS,
    complement_of,
    is_apart,
    is_closed,
    is_doubtful,
    is_stranded_modifier,
    lacks_shared_words,
    listed,
    proper_name,
)
from entailstore.extract.lexicon import (
    KINDS,
    LIGHT_NOUNS,
    PEOPLE,
    UNITS,
    words,
)
from entailstore.extract.naming import ARTICLES, EMPTY_GERUNDS, FILLERS, SCARCE, Phrase, bare, trimmed
from entailstore.extract.quantities import amount
from entailstore.extract.topics import is_abstract, is_body_part, is_illness, is_remedy, may_be_member
from entailstore.extract.tree import PLURAL, Tree
from entailstore.words import wordnet

MAX_CONJUNCTS = 24

_PARTITIVES = words(
    """some many most all both each one two three several any much majority variety range lot host series plenty half
    handful dozen couple deal array case total quarter third"""
)
_UNDIVIDED = words("combination mixture mix blend ratio balance union interaction fusion")
_ASIDES = words("i.e. — -- whereas")
_SIZES = FILLERS | words("wide broad large great vast small rare severe first last few")
_EXCLUDING = words("not rather instead except unlike without")


def phrases(tree: Tree, i: int, depth: int = 0) -> list[Phrase]:
    """One phrase for each concept in a noun phrase: its conjuncts, and the examples that it gives."""
    found: list[Phrase] = []
    negated = False
    members = listed(tree, i)
    if (institution := _institution(tree, i)) is not None:
        return [institution]
    for member in members[:MAX_CONJUNCTS]:
        before = tree.low[max(0, tree.first(member) - 2) : tree.first(member) + 1]
        if member != i and not (_EXCLUDING.isdisjoint(before) and _ASIDES.isdisjoint(tree.low[i:member])):
            break
        if (
            member != i
            and tree.dep[i] == "pobj"
            and ";" in tree.low[i:member]
            and tree.dep[_governor(tree, i)] == "acl"
        ):
            break
        if member != i and _is_example(tree, i) and is_closed(tree, i, member):
            break
        if is_doubtful(tree, members, member):
            break
        if is_stranded_modifier(tree, member) or lacks_shared_words(tree, members, member):
            continue
        if "but" in before:
            negated = False
        negated = negated or _is_denied(tree, member)
        own = _with_examples(tree, member, depth)
        found += [replace(phrase, negated=True) for phrase in own] if negated else own
    return found


def _governor(tree: Tree, noun: int) -> int:
    return tree.head[tree.head[noun]]


def _is_example(tree: Tree, noun: int) -> bool:
    return tree.dep[noun] == "pobj" and tree.low[tree.head[noun]] in ("as", "including", "like")


def _institution(tree: Tree, i: int) -> Phrase | None:
    """A name with a list in it: "the Department of Health, Education, and Welfare"."""
    if tree.at(i + 1) not in ("of", "for", "on") or tree.low[i] not in INSTITUTIONS or not tree.words[i].istitle():
        return None
    end = i + 2
    while end < tree.size and (tree.words[end].istitle() or tree.low[end] in ("and", ",")):
        end += 1
        if "and" in tree.low[i : end - 1] and not (end < tree.size and tree.words[end].istitle()):
            break
    base = bare(tree, i)
    if base is None or "and" not in tree.low[i:end] or not tree.words[end - 1].istitle():
        return None
    return replace(base, tokens=(*base.tokens, *(j for j in range(i + 1, end) if tree.low[j] != ",")))


def examples(tree: Tree, i: int) -> list[int]:
    """The heads of the lists in "drugs such as A and B" and "drugs, including A"."""
    found = []
    for prep in tree.children(i, "prep"):
        word = tree.low[prep]
        if (word in ("including", "like") and _may_have_examples(tree, i)) or (
            word == "as" and "such" in (tree.at(prep - 1), tree.low[tree.first(i)])
        ):
            found += tree.children(prep, "pobj") if tree.child(i, "relcl") is None or tree.tag[i] in PLURAL else []
    return found


def given_names(tree: Tree, phrase: Phrase) -> list[Phrase]:
    """The name in "a people called the Aryans" and "drugs known as statins"."""
    noun, verb = phrase.head, phrase.head + 1
    if tree.at(verb) not in ("called", "named", "known") or tree.head[verb] != noun or phrase.negated:
        return []
    if phrase.tokens[-1] != noun or (tree.tag[noun] not in PLURAL and tree.child_word(noun, "det") not in ("a", "an")):
        return []
    name = tree.child(verb + 1, "pobj") if tree.at(verb + 1) == "as" else tree.child(verb, "oprd")
    if name is None or tree.first(name) > verb + 2 or is_stranded_modifier(tree, name):
        return []
    if tree.at(name + 1)[:1].isalpha() and tree.tag[name + 1][0] not in "ICWRVTM":
        return []  # the name goes on
    if tree.dep[noun] == "dobj" and tree.at(name + 1) in ("from", "to"):
        return []  # "prevents cells called platelets from clumping"
    return [replace(own, hedged=phrase.hedged) for own in named(tree, name, 1)[:1]]


def _may_have_examples(tree: Tree, i: int) -> bool:
    """After a singular, "including" often harks back: "drugs are used to treat cancer, including cisplatin"."""
    if tree.low[i] in ("variety", "range", "number") and tree.at(i + 1) == "of":
        return True
    return tree.tag[i] != "NN" or not any(tree.tag[j] == "NNS" for j in range(tree.first(i)))


def _with_examples(tree: Tree, i: int, depth: int) -> list[Phrase]:
    heads = [head for head in examples(tree, i) if _exemplifies(tree, head, i)]
    if (
        not heads or depth >= 3 or (complement_of(tree, i) is not None and not _is_partitive(tree, i))
    ):  # after "X of Y", examples may be of either
        return named(tree, i, depth)
    telling = is_illness(tree.lemma(i)) or is_remedy(tree.lemma(i))
    groups = [group for group in named(tree, i, depth) if len(group.tokens) > 1 or telling]
    return [phrase for head in heads for phrase in phrases(tree, head, depth + 1)] + groups


def _exemplifies(tree: Tree, example: int, i: int) -> bool:
    """After "foods that are rich in purines" and "foods with a high fat content", examples may be of the foods."""
    outer = tree.head[tree.head[i]]
    if tree.tag[i] == "NN" and tree.dep[i] == "pobj" and tree.tag[outer] == "NNS" and tree.lemma(outer) not in KINDS:
        return False
    if not may_be_member(tree.lemma(example), tree.lemma(i)):
        return False
    for _ in range(4):
        i = tree.head[i]
        if tree.dep[i] in ("relcl", "acl"):
            return tree.tag[tree.head[i]] not in PLURAL
    return True


def _is_denied(tree: Tree, i: int) -> bool:
    start = tree.first(i)
    if tree.low[start] in ("no", "neither") or tree.at(start - 1) in ("nor", "neither", "no"):
        return True
    return any(tree.low[kid] in ("no", "neither") for kid in tree.kids[i] if kid < i)


def named(tree: Tree, i: int, depth: int = 0) -> list[Phrase]:
    """The names of one head: several where its complement is a list, as in "lack of sleep or food"."""
    if depth and (institution := _institution(tree, i)) is not None:
        return [institution]
    tag = tree.tag[i]
    complement = complement_of(tree, i)
    inner = None if complement is None else _complement_head(tree, complement)
    if inner is not None and tree.at(i + 1) == "of" and _is_partitive(tree, i):
        return _parts(tree, i, inner, depth)
    if tag == "VBG" and (target := tree.child(i, "dobj")) is not None:
        return _gerund(tree, i, target) if depth < 2 else []
    if tree.dep[i] in ("csubj", "nsubj") and (state := _state(tree, i)) is not None:
        return state
    modifies = tree.at(i + 1) == "and" or (depth and i + 1 < tree.size and tree.tag[i + 1][0] in "NJ")
    if (
        (tree.at(i + 1) in (",", "or") or (modifies and not tree.low[i].endswith("ing")))
        and _is_mostly_adjective(tree.low[i])
        and not tree.is_name(i)
    ):
        return []  # "in frail, older people"
    if (measure := amount(tree, i)) is not None:
        return [measure]
    if (
        tree.low[i].endswith("ing")
        and tree.at(i + 1) in ("and", "or")
        and tree.first(i) == i
        and _heads_object(tree, i + 2)
    ):
        return []  # "in diagnosing and treating gout"
    if tree.lemma(i) in UNITS:
        return _dosed(tree, i)
    if not (tag.startswith("N") or tag == "FW" or (tag == "VBG" and not tree.kids[i])) or tree.hyphenated(i):
        return []
    base = bare(tree, proper_name(tree, i) or i)
    if base is None:
        return []
    if tree.lemma(i) in ("difficulty", "trouble") and i + 1 < tree.size and tree.tag[i + 1] == "VBG":
        target = tree.child(i + 1, "dobj")
        rest = None if target is None else bare(tree, target)
        return [replace(base, tokens=(*base.tokens, i + 1, *(rest.tokens if rest else ())))]
    if complement is None or base.head != i:
        return [base]
    found = [] if inner is None or depth >= 2 else _complemented(tree, base, complement, inner, depth)
    if not found and inner is not None and depth in (2, 3) and tree.low[complement] == "of":
        found = _complemented(tree, base, complement, inner, depth)[:1] if tree.child(inner, "conj") is None else []
    dated = inner is not None and tree.tag[inner] == "CD" and len(base.tokens) > 1
    whole = tree.low[complement] != "of" or dated or (depth >= 2 and not is_abstract(tree.lemma(i)))
    return found or ([replace(base, partial=True)] if whole else [])


def _state(tree: Tree, i: int) -> list[Phrase] | None:
    """ "Being overweight" and "being exposed to radon", as subjects."""
    if tree.low[i] == "being" and tree.children(i, "acomp") == [i + 1] and tree.last(i) == i + 1 and tree.first(i) == i:
        return [Phrase((i, i + 1), i, name=f"being {tree.low[i + 1]}")]
    if tree.low[max(0, i - 1) : i + 2] != ["being", "exposed", "to"] or tree.first(i) != i - 1:
        return None
    noun = tree.child(i + 1, "pobj")
    plain = noun is not None and all(tree.tag[j][0] in "NJC," for j in range(i + 2, tree.last(i) + 1))
    found = phrases(tree, noun, 1) if plain and noun is not None else []
    return [replace(phrase, name=f"exposure to {tree.text(phrase.tokens)}") for phrase in found]


def _heads_object(tree: Tree, i: int) -> bool:
    return i < tree.size and tree.tag[i] == "VBG" and tree.child(i, "dobj") is not None


def _is_mostly_adjective(word: str) -> bool:
    return sum(wordnet.tag_counts(word, "a")) > 0 == sum(wordnet.tag_counts(word, "n"))


def _complemented(tree: Tree, base: Phrase, prep: int, inner: int, depth: int) -> list[Phrase]:
    lemma, members = tree.lemma(base.head), listed(tree, inner)[:MAX_CONJUNCTS]
    unspecified = tree.lemma(inner) in KINDS and tree.at(inner + 1) != "of" and tree.child(inner, "compound") is None
    cut = tree.tag[inner] == "VBG" and tree.child(inner, "prep", "advmod", "xcomp", "ccomp", "acomp") is not None
    unspecified = unspecified or tree.low[inner] in ("half", "third", "%", "percent")
    if unspecified or (cut and tree.child(inner, "dobj") is None) or is_stranded_modifier(tree, inner):
        return []
    if any(_is_denied(tree, member) or tree.at(tree.first(member) - 1) in _EXCLUDING for member in members):
        members = [] if _is_denied(tree, inner) else [inner]
    if any(tree.dep[member] == "appos" and tree.is_name(member) != tree.is_name(inner) for member in members):
        members = [inner]  # "the countries of the region, Japan, China and Russia"
    undivided = lemma in _UNDIVIDED or tree.tag[base.head] == "NNP" or tree.at(prep + 1) == "both"
    both = lemma in PEOPLE and tree.child_word(inner, "cc") == "and"
    if len(members) == 2 and ((tree.low[prep] == "of" and undivided) or (tree.low[prep] == "with" and both)):
        whole = [token for token in range(prep, members[-1] + 1) if tree.low[token] not in ARTICLES]
        return [replace(base, tokens=(*base.tokens, *whole))]
    found = []
    if lemma in _UNDIVIDED and len(members) == 1 and tree.tag[inner] not in PLURAL:
        return []
    in_list = tree.dep[base.head] in ("conj", "appos") or lemma in ("loss", "shortness")
    for member in members:
        apart = "," in tree.low[inner:member] or lemma == "shortness"
        apart = apart or (lemma == "loss" and is_illness(tree.low[member]))
        if member != inner and lemma in _UNDIVIDED:
            return []
        if member != inner and "IN" in tree.tag[inner:member] and tree.child(member, "det") is not None:
            break  # "the movement of a drug through the body or the way ..."
        if member != inner and tree.child_word(member, "det") in ("a", "an") and tree.child(inner, "det") is None:
            found += named(tree, member, 1) if depth == 0 and in_list else []  # "fever, loss of hair and a rash"
            continue
        own_list = (in_list or lemma in LIGHT_NOUNS) and tree.lemma(member) != lemma
        in_organ = depth == 0 and lemma not in LIGHT_NOUNS and is_body_part(tree.lemma(inner))
        if member != inner and in_organ and is_known_illness(tree, member):
            if "VBN" in tree.tag[inner:member]:
                break
            found += named(tree, member, 1)  # "scarring of the liver, jaundice and fever"
            continue
        if member != inner and not own_list and is_apart(tree, base.head, inner, member):
            break
        if member != inner and in_list and apart and lemma not in LIGHT_NOUNS:  # "fever, loss of appetite and rash"
            found += named(tree, member, 1) if depth == 0 else []
        elif member == inner or complement_of(tree, member) is None or lemma in LIGHT_NOUNS:
            parts = _with_examples(tree, member, depth + 1) if lemma in LIGHT_NOUNS else named(tree, member, depth + 1)
            found += [
                replace(
                    base,
                    tokens=(*base.tokens, prep, *(part.tokens if lemma in LIGHT_NOUNS else _counted(tree, part))),
                    qualifiers=part.qualifiers,
                    measured=part.measured,
                )
                for part in parts
            ]
    return found


def _counted(tree: Tree, part: Phrase) -> tuple[int, ...]:
    """A lone noun keeps the word that makes it a complement: "beams of different intensities"."""
    first = part.tokens[0]
    counts = len(part.tokens) == 1 and tree.at(first - 1) in ("different", "multiple", "other", "one", "two")
    return (first - 1, first) if counts and tree.head[first - 1] == first else part.tokens


def _parts(tree: Tree, i: int, inner: int, depth: int) -> list[Phrase]:
    """ "Many of the drugs" and "10 mg of aspirin" name what follows "of"."""
    if depth >= 3 or not SCARCE.isdisjoint(tree.low[tree.first(i) : i]):
        return []
    if tree.low[tree.first(i)] in ("this", "that", "these", "those"):
        return []  # "this type of therapy" is not all therapy
    if tree.low[tree.first(inner)] == "the" and tree.tag[inner - 1] == "CD" and tree.first(inner) == inner - 2:
        return []  # "any of the three genes"
    if tree.tag[i] == "CD" and tree.lemma(inner) in PEOPLE:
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


def _is_partitive(tree: Tree, i: int) -> bool:
    lemma = tree.lemma(i)
    if lemma == "number":
        return tree.at(i - 1) == "a" or (tree.at(i - 2) == "a" and tree.at(i - 1) in ("large", "growing", "great"))
    if lemma in KINDS:
        if tree.at(i - 1) in ("the", "to", "on", "by", "and") and tree.tag[i] == "NN":
            return False  # "depends on the type of tumor"
        return all(tree.low[kid] in FILLERS or tree.tag[kid] == "CD" for kid in tree.kids[i] if kid < i)
    if tree.at(i - 1) in ("too", "excess") or (
        i and tree.tag[i - 1] in ("JJ", "VBN") and tree.head[i] != i - 1 and tree.low[i - 1] not in _SIZES
    ):
        return False
    return lemma in _PARTITIVES or lemma in UNITS or (tree.tag[i] == "CD" and lemma != "zero")


def _complement_head(tree: Tree, prep: int) -> int | None:
    head = tree.child(prep, "pobj", "pcomp")
    if head is not None and tree.low[head] in EMPTY_GERUNDS:
        return tree.child(head, "dobj")
    return head


def _gerund(tree: Tree, i: int, target: int) -> list[Phrase]:
    """ "Taking aspirin" names aspirin, and "quitting smoking" itself."""
    if tree.child(i, "neg", "ccomp", "xcomp", "prt") is not None or tree.at(i - 1) == "not":
        return []
    items = listed(tree, target)
    members = [noun for noun in items if noun == target or complement_of(tree, noun) is None]
    members = [noun for noun in members if noun == target or tree.tag[tree.first(noun)] != "VBG"]
    members = [noun for noun in members if not lacks_shared_words(tree, items, noun)]
    parts = [part for member in members for part in named(tree, member, 1) if not _is_denied(tree, member)]
    rest = tuple(tree.subtree_text(prep) for prep in tree.children(i, "prep"))
    if tree.low[i] in EMPTY_GERUNDS:
        return [replace(part, qualifiers=rest) for part in parts]
    return [replace(part, tokens=(i, *part.tokens), head=i, qualifiers=rest) for part in parts]
