"""Where a list of nouns ends, and which of its members share a modifier, a complement or a name."""

from entailstore.extract.lexicon import (
    DIRECTION_OF_MODIFIER,
    DIRECTION_OF_NOUN,
    LIGHT_NOUNS,
    PEOPLE,
    words,
)
from entailstore.extract.naming import FILLERS
from entailstore.extract.topics import is_abstract, is_body_part, is_illness, share_sort
from entailstore.extract.tree import PLURAL, Tree
from entailstore.words.lemmas import is_adjective

_OF_EACH = words("deficiency level intake supplement concentration content risk symptom prevention relief")
_FACULTIES = words("learning hearing vision speech memory behavior language balance sleep feeding breathing mood")
_TROUBLES = words("problem issue difficulty disorder disability impairment disturbance change loss")
_CARE = words("treatment prevention management relief prophylaxis")


def listed(tree: Tree, i: int) -> list[int]:
    """The members of a list. The parser often takes the second of several for an apposition."""
    members = [i]
    for member in members:
        for kid in tree.kids[member]:
            if tree.dep[kid] == "conj":
                gerunds = tree.tag[i] == tree.tag[kid] == "VBG" and tree.child(i, "dobj") is not None
                if tree.child(kid, "nsubj", "nsubjpass", "aux") is None and (
                    gerunds or tree.child(kid, "dobj") is None
                ):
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


def is_closed(tree: Tree, first: int, member: int) -> bool:
    """Whether a list ended before a conjunct, as it does in "such as A and B, and C"."""
    start = tree.first(member)
    pair = tree.at(first + 1) == "and" and tree.low[first:start].count(",") == 1
    return pair and tree.low[start - 2 : start] == [",", "and"]


def is_stranded_modifier(tree: Tree, i: int) -> bool:
    """As "bowel" is in "bowel and bladder control", and "BRCA1" in "BRCA1 or BRCA2 mutations"."""
    if tree.at(i + 1) in ("and", "or") and i + 3 < tree.size and tree.dep[i + 2] == "compound" and tree.tag[i] == "NN":
        organs = is_body_part(tree.low[i]) and is_body_part(tree.low[i + 2])
        if organs and not is_body_part(tree.lemma(i + 3)):
            return True
    if _modifies_trouble(tree, i):
        return True
    last = listed(tree, i)[-1] if tree.kids[i] and tree.tag[i] not in PLURAL else i
    if last == i or tree.dep[modifier := tree.first(last)] not in ("compound", "amod", "nmod") or modifier == last:
        return False
    if tree.words[i].isupper():
        return tree.words[modifier].isupper() and tree.words[last].islower()
    if tree.words[i].istitle() and tree.tag[modifier] == "JJ" and tree.words[modifier].istitle():
        return is_adjective(tree.low[i]) and tree.words[last].islower()  # "Dutch and Swedish traders"
    if tree.lemma(last) in PEOPLE and tree.first(i) == i and tree.tag[i] == "NN" and tree.tag[last] == "NNS":
        return not share_sort(tree.low[i], "person") and tree.low[i] not in PEOPLE | {"staff", "family"}
    if tree.dep[modifier] != "amod" and tree.lemma(last) in _OF_EACH:
        return share_sort(tree.low[tree.first(i)], tree.low[modifier]) or share_sort(tree.low[i], tree.low[last - 1])
    return i + 3 <= last <= i + 4 and is_body_part(tree.low[i]) and not is_body_part(tree.lemma(last))


def _modifies_trouble(tree: Tree, i: int) -> bool:
    """As in "head or acoustic trauma" and "learning and behavioral problems"."""
    if i + 3 >= tree.size or tree.low[i + 1] not in ("and", "or") or tree.head[i + 2] != i + 3 or tree.tag[i] != "NN":
        return False
    word, last = tree.low[i], tree.lemma(i + 3)
    if tree.first(i) != i or tree.tag[i + 2][0] not in "NJ":
        return False
    return (is_body_part(word) and is_illness(last)) or (word in _FACULTIES and last in _TROUBLES)


def lacks_shared_words(tree: Tree, members: list[int], member: int) -> bool:
    """Whether a conjunct is cut off from words that it shares with the others."""
    first, last = members[0], members[-1]
    if len(members) == 1 or tree.is_name(member):
        return False
    if member != last and _awaits_complement(tree, first, member, last):
        return True
    if len(members) == 2 and _shares_modifier(tree, first, member):
        return True
    if member != last and tree.tag[member] == "NN" and tree.child(member, "det", "poss") is None:
        titled = proper_name(tree, last) is not None and share_sort(tree.low[member], "person")
        if titled and tree.child(last, "det") is None and member + 2 == tree.first(last):
            return True  # "singer and dancer Josephine Baker"
    if member == first and last == first + 2 and tree.at(last + 1) == "of" and complement_of(tree, first) is None:
        definite = tree.child_word(first, "det") == "the"  # "the economic health and longevity of the empire"
        return definite and is_abstract(tree.lemma(first)) and is_abstract(tree.lemma(last))
    if member == first or tree.first(member) != member or tree.at(member + 1) == "of":
        return False
    before = members[members.index(member) - 1]
    inner = tree.child(before + 1, "pobj") if tree.head[before + 1] == before else None
    if inner is None or is_illness(tree.lemma(member)):
        return False
    items = listed(tree, inner)  # "instability in work, friendship, and mood"
    return len(items) > 1 and {"and", "or"}.isdisjoint(tree.low[inner : items[-1]])


def _awaits_complement(tree: Tree, first: int, member: int, last: int) -> bool:
    """The "location" of "the location, type and extent of the blockage"."""
    shared = tree.at(last + 1) == "of" and tree.first(last) == last and tree.child_word(first, "det") == "the"
    lone = tree.child(member, "amod", "compound", "prep") is None and complement_of(tree, member) is None
    return shared and lone and not is_illness(tree.lemma(member)) and not is_body_part(tree.lemma(member))


def is_doubtful(tree: Tree, members: list[int], member: int) -> bool:
    """Whether a conjunct may as well belong with a noun in between: "rules for clinics and their role"."""
    place = members.index(member)
    if place == 0:
        return False
    before, start = members[place - 1], tree.first(member)
    if tree.at(start - 1) in ("plus", "versus"):
        return True
    if tree.low[before : before + 2] == ["combination", "of"] and "," not in tree.low[before:start]:
        return True
    if start - 2 > before and tree.at(start - 2) == "and" and tree.tag[start - 1] in ("NNS", "VBZ"):
        return True  # "controls heat and stores water"
    between = [i for i in range(before + 1, start) if tree.is_noun(i) and tree.dep[i] in ("pobj", "dobj")]
    if not between or tree.lemma(member) == tree.lemma(before) or share_sort(tree.lemma(before), tree.lemma(member)):
        return False
    if tree.tag[before] == tree.tag[member] and tree.tag[member] in ("VBG", "NNP"):
        return False
    if any(tree.is_verb(i) and tree.dep[i] != "amod" for i in range(before + 1, start)):
        return not is_illness(tree.lemma(member)) and ";" not in tree.low[before:start]
    parallel = member + 1 < tree.size and tree.dep[member + 1] == "prep" and tree.tag[start] != "PRP$"
    parallel = parallel or {tree.child_word(before, "det"), tree.child_word(member, "det")} <= {"a", "an"}
    return "," not in tree.low[before:start] and not parallel and not is_illness(tree.lemma(member))


def _shares_modifier(tree: Tree, first: int, second: int) -> bool:
    """Whether a noun says too little without the words before its partner: "religious beliefs and practices"."""
    if second != first + 2 or tree.tag[first] != tree.tag[second] or tree.at(second + 1) == "of":
        return False
    modified = any(tree.low[kid] not in FILLERS for kid in tree.children(first, "amod", "compound") if kid < first)
    pointed = tree.low[tree.first(first)] in ("this", "these", "those", "such")
    alike = tree.tag[first] == "NNS" or (
        tree.dep[first - 1] == "compound" and tree.low[first].endswith("ion") and tree.low[second].endswith("ion")
    )
    pointed = pointed or (tree.child_word(first, "poss") != "" and tree.at(first - 1) == "'s")
    return pointed or (modified and alike and (is_abstract(tree.lemma(second)) or _is_process(tree.low[second])))


def _is_process(noun: str) -> bool:
    return noun.endswith("ation") and not is_illness(noun)


def is_apart(tree: Tree, outer: int, inner: int, member: int) -> bool:
    """Whether a conjunct is too unlike the complement to share its noun: "defects of the heart or lung disease"."""
    start = tree.first(member)
    if tree.low[start] == "other" or any(
        tree.low[i] == "and" and tree.low[i - 1] != "," and "," in tree.low[i:start] for i in range(inner, start)
    ):
        return True  # "parts of Spain and Italy, Malta and ..."
    if start == member:
        return "," in tree.low[inner:member] and tree.child_word(member, "prep") == "to"
    if tree.lemma(member) == tree.lemma(outer):
        return True
    if tree.low[start] in ("abnormal", "impaired", "poor", "marked", "excessive", *DIRECTION_OF_MODIFIER):
        return tree.low[tree.first(inner)] not in DIRECTION_OF_MODIFIER
    if tree.low[start] in ("various", "several", "many", "numerous") and tree.tag[outer] == "NNS":
        return True
    definite = tree.child_word(inner, "det") == "the" and tree.child(member, "det") is None
    if definite and is_illness(tree.lemma(member)) and not is_illness(tree.lemma(inner)):
        return True
    return definite and is_body_part(tree.lemma(inner)) and not is_body_part(tree.lemma(member))


def proper_name(tree: Tree, i: int) -> int | None:
    """The name that follows a description, as in "his rival Jefferson" and "the capital, Rome,"."""
    name = tree.child(i, "appos")
    if name is None or tree.tag[name] != "NNP" or not tree.words[name].istitle():
        return None
    if tree.tag[i] != "NN" and not (tree.tag[i] == "NNP" and tree.low[tree.first(i)] in ("a", "an", "one", "another")):
        return None
    start = tree.first(name)
    adjacent = start == i + 1 or (start == i + 2 and tree.low[i + 1] == ",")
    alone = all(tree.low[kid].rstrip(".") in ("jr", "sr", "inc") for kid in tree.children(name, "conj", "appos"))
    return name if adjacent and alone and len(tree.words[name]) > 2 else None


_COMPLEMENTS = {
    "in": frozenset(DIRECTION_OF_NOUN)
    | words("mutation change variant defect deficiency abnormality alteration variation difference delay deletion"),
    "to": words("exposure damage injury resistance response sensitivity access adherence allergy reaction threat"),
    "with": PEOPLE | words("treatment therapy infection supplementation pretreatment contact problem interaction"),
    "for": words("risk need demand treatment therapy test screening surgery support"),
    "from": words("death mortality relief recovery withdrawal"),
    "on": words("dependence tax tariff attack war ban restriction"),
}


_SELF_CONTAINED = words("loss shortness lack quality")


INSTITUTIONS = words("institute institutes department ministry office bureau committee center centers commission")


def complement_of(tree: Tree, i: int) -> int | None:
    """The preposition right after a noun, if the noun means something else without it."""
    after = i + 1 + (i + 2 < tree.size and tree.tag[i + 1] == "''" and tree.low[i + 2] == "of")
    if after < tree.size and tree.head[after] == i and tree.dep[after] in ("nummod", "appos") and not tree.kids[after]:
        after += 1
    word = tree.at(after)
    if word == "of" and tree.dep[after] == "prep":
        return after
    if word in ("for", "on") and tree.low[i] in INSTITUTIONS and tree.words[i].istitle() and tree.head[after] == i:
        return after
    if word in _COMPLEMENTS and tree.dep[after] == "prep" and tree.lemma(i) in _COMPLEMENTS[word]:
        return after if tree.head[after] == i or word in ("in", "to") or tree.lemma(i) == "death" else None
    if word in ("and", "or") and tree.at(i + 3) == "of" and tree.head[i + 2] == i and tree.dep[i + 2] == "conj":
        first, second = tree.lemma(i), tree.lemma(i + 2)
        if first in _CARE and second in _CARE:
            return i + 3
        shares = first in LIGHT_NOUNS or (is_abstract(first) and tree.child(i, "amod", "compound") is None)
        shares = shares and not (tree.at(i - 1) == "of" and tree.first(i) == i and first not in LIGHT_NOUNS)
        if shares and (second in LIGHT_NOUNS or is_abstract(second)) and second not in _SELF_CONTAINED:
            return i + 3  # "the frequency and severity of migraines"
    return None
