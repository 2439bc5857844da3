"""Objects with the words that they need. One whose point lies in words that no name can hold is dropped."""

from dataclasses import replace

from entailstore.extract.conjuncts import is_stranded_modifier
from entailstore.extract.lexicon import ADVERBIAL_NOUNS, EFFECTS, KINDS, PEOPLE, words
from entailstore.extract.naming import Phrase
from entailstore.extract.phrases import named
from entailstore.extract.qualifiers import MAX_TOKENS
from entailstore.extract.topics import is_abstract, is_ailment, is_body_part, is_illness
from entailstore.extract.tree import Tree
from entailstore.words import wordnet

MAX_WORDS = 6

_COMPLETING = words("in with for to on about against from")
_BINDING = words("with about against over between")
"""These complete any bare noun, and not only an abstract one: "ties with Germany"."""
_AWAITING = words("ability inability capacity right tendency willingness failure attempt effort decision time")
_CLAUSES = ("acl", "relcl", "ccomp")


def whole_object(tree: Tree, phrase: Phrase, verb: str) -> Phrase | None:
    if not phrase.tokens or phrase.name:
        return phrase
    if _is_cut(tree, phrase):
        return None
    if verb == "become" and len(phrase.tokens) == 1 and tree.at(phrase.head + 1) in ("to", "for"):
        return None
    whole = _with_name(tree, phrase) if verb in EFFECTS else _completed(tree, phrase)
    return None if whole is None else qualified(tree, whole)


def _is_cut(tree: Tree, phrase: Phrase) -> bool:
    """Whether the point lies in what the name leaves out: "areas other than the brain", "its ability to heal"."""
    end, before = phrase.tokens[-1] + 1, tree.at(phrase.tokens[0] - 1)
    alone, abstract = len(phrase.tokens) == 1, is_abstract(tree.lemma(phrase.head))
    if before in ("different", "various", "specific") and (alone or abstract):
        return True
    if before in ("multiple", "many", "several") and ((alone and abstract) or tree.lemma(phrase.head) in KINDS):
        return True
    if alone and tree.low[phrase.head].endswith("er") and _is_comparative(tree.low[phrase.head]):
        return True  # "is getting purer"
    if tree.at(end) == "to" and any(tree.low[i] in _AWAITING for i in phrase.tokens):
        return True
    if tree.low[end : end + 3] == ["not", "only", "of"]:
        return True
    if tree.tag[phrase.head] == "VBG" and tree.low[phrase.head] in ("preventing", "keeping", "stopping"):
        return tree.at(end) == "from"
    return tree.low[end : end + 2] == ["other", "than"] or (tree.low[end - 1] == "time" and tree.at(end) == "you")


def _is_comparative(word: str) -> bool:
    return not wordnet.has(word, "n") and (wordnet.has(word[:-1], "a") or wordnet.has(word[:-2], "a"))


def is_possession(tree: Tree, phrase: Phrase, owners: list[Phrase]) -> bool:
    """ "Has asthma" and "has flat feet" say something; "has two peaks" and "has a tool" don't."""
    if phrase.name or phrase.negated:
        return True
    before = tree.at(phrase.tokens[0] - 1)
    if len(phrase.tokens) > 1:
        return before != "multiple"
    lemma = tree.lemma(phrase.head)
    if lemma in ("symptom", "sign", "difficulty", "trouble") or is_body_part(lemma):
        return False
    patients = any(owner.head >= 0 and tree.lemma(owner.head) in PEOPLE for owner in owners)
    return is_illness(lemma) or (patients and phrase.head == tree.first(phrase.head))


def _with_name(tree: Tree, phrase: Phrase) -> Phrase:
    """What is acted on keeps its plain name, but for a partner: "increased ties with Germany"."""
    prep = phrase.head + 1
    if len(phrase.tokens) == 1 and tree.at(prep) in _BINDING and tree.head[prep] == phrase.head:
        inner = tree.child(prep, "pobj")
        if inner is not None and tree.is_name(inner) and not is_illness(tree.lemma(phrase.head)):
            return _with_preposition(tree, phrase) or phrase
    return phrase


def _completed(tree: Tree, phrase: Phrase) -> Phrase | None:
    """An abstract noun with what gives it content, as in "difficulty with balance"; None if that is a clause."""
    noun, after = phrase.head, phrase.head + 1
    if phrase.tokens[-1] != noun or tree.last(noun) == noun or tree.is_name(noun):
        return phrase
    lemma, alone = tree.lemma(noun), len(phrase.tokens) == 1
    abstract, follows = is_abstract(lemma), tree.low[after] if tree.head[after] == noun else ""
    needed = (abstract and follows in _COMPLETING) or (alone and follows in _BINDING and not is_illness(lemma))
    if needed and (whole := _with_preposition(tree, phrase)) is not None:
        return whole
    if (abstract or alone) and (short := _short_participle(tree, noun)) is not None:
        return replace(phrase, tokens=(*phrase.tokens, *short))
    if not alone or is_illness(lemma) or (is_ailment(lemma) and tree.first(noun) == noun):
        return phrase
    if needed and abstract and follows not in ("in", "from"):
        return None
    return None if _restriction(tree, phrase) is not None and (abstract or tree.tag[noun] == "NNS") else phrase


def _with_preposition(tree: Tree, phrase: Phrase) -> Phrase | None:
    prep = phrase.head + 1
    inner = tree.child(prep, "pobj")
    if inner is None or tree.lemma(inner) in ADVERBIAL_NOUNS or tree.low[prep + 1] in ("this", "these"):
        return None
    if tree.lemma(inner) in PEOPLE and tree.low[prep] in ("in", "for", "with"):
        return None
    parts = [] if is_stranded_modifier(tree, inner) else named(tree, inner, 1)
    if not parts or len(phrase.tokens) + len(parts[0].tokens) > MAX_WORDS:
        return None
    tokens = (*phrase.tokens, prep, *parts[0].tokens)
    if tree.low[prep] == "between" and (other := tree.child(inner, "conj")) is not None:
        second = named(tree, other, 1)
        tokens += (tree.first(other) - 1, *second[0].tokens) if second else ()
    return replace(phrase, tokens=tokens)


def _short_participle(tree: Tree, noun: int) -> tuple[int, ...] | None:
    """The "written by Madison" of "the draft written by Madison"."""
    verb, prep = noun + 1, noun + 2
    if tree.tag[verb] != "VBN" or tree.head[verb] != noun or prep >= tree.size:
        return None
    inner = tree.child(prep, "pobj")
    parts = named(tree, inner, 1) if inner is not None and tree.is_name(inner) else []
    return (verb, prep, *parts[0].tokens) if len(parts) == 1 and len(parts[0].tokens) <= 3 else None


def _restriction(tree: Tree, phrase: Phrase) -> int | None:
    """The clause that follows a name with no comma between: "donors who have died"."""
    end = phrase.tokens[-1] + 1
    if tree.at(end) in (",", ""):
        return None
    clauses = (kid for owner in (phrase.head, end - 1) for kid in tree.children(owner, *_CLAUSES))
    return next((kid for kid in clauses if tree.first(kid) == end), None)


def qualified(tree: Tree, phrase: Phrase) -> Phrase:
    """What restricts an object, and is too long for its name, stays with the evidence."""
    clause = _restriction(tree, phrase)
    if clause is None or tree.last(clause) - tree.first(clause) >= MAX_TOKENS or tree.lemma(phrase.head) in PEOPLE:
        return phrase
    return replace(phrase, qualifiers=(*phrase.qualifiers, tree.subtree_text(clause)))
