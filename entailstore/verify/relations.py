"""Who does what to whom in a parse, the same for active and passive, relative clauses, lists and appositions."""

from collections.abc import Iterator, Sequence

from entailstore.model import Stance
from entailstore.verify.syntax import NOUN_MODIFIERS, Word

Relation = tuple[Word, str, Word]
"""A head, a role and a dependent. The role is subject, object, modifier, clause, is, or a preposition."""

ROLES = (
    dict.fromkeys(("nsubj", "csubj"), "subject")
    | dict.fromkeys(("nsubjpass", "csubjpass", "dobj", "attr", "acomp", "oprd"), "object")
    | dict.fromkeys((*NOUN_MODIFIERS, "advmod", "npadvmod", "det", "predet"), "modifier")
    | dict.fromkeys(("xcomp", "ccomp", "advcl"), "clause")
    | {"poss": "of", "appos": "is", "dative": "to"}
)
SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass")


def relations(words: Sequence[Word], *, unasserted: bool = True) -> set[Relation]:
    """What a text states between its words. A copula gives way to a relation between what it joins.

    Without `unasserted`, a copula that the text does not assert joins nothing.
    """
    stated = {
        (head, role, member)
        for word in words
        for head, role, dependent in _own(word)
        for member in _members(_antecedent(dependent))
    }
    found = {relation for relation in stated if relation[0].lemma != "be"}
    for verb, role, subject in stated:
        if verb.lemma == "be" and role == "subject" and (unasserted or verb.stance is Stance.AFFIRMED):
            found |= {
                (subject, "is" if kind == "object" else kind, other)
                for head, kind, other in stated
                if head is verb and kind != "subject"
            }
    return found


def _own(word: Word) -> Iterator[Relation]:
    head = word.head
    if head is None or word.is_mark:
        return
    if word.dep in ROLES and word.tag != "IN":
        mark = word.child("mark")
        yield head, mark.lemma if mark and word.dep == "advcl" else ROLES[word.dep], word
    elif word.dep in ("pobj", "pcomp") and word.tag != "IN":
        role, link = "subject" if head.dep == "agent" else head.lemma, head
        while link.head and link.head.tag in ("IN", "TO"):
            role = role if link.dep == "conj" else f"{link.head.lemma} {role}"
            link = link.head
        if link.head and not head.is_denied:
            yield link.head, role, word
    if word.pos == "v" and not word.child(*SUBJECTS) and word.dep not in ("aux", "auxpass", "amod"):
        passive = word.tag == "VBN" and not any(child.lemma == "have" for child in (*word.children, *head.children))
        if subject := _understood_subject(word):
            yield word, "object" if passive or word.child("auxpass") else "subject", subject


def _understood_subject(verb: Word) -> Word | None:
    while verb.head and not verb.child(*SUBJECTS):
        if verb.dep in ("acl", "relcl"):
            return verb.head
        if verb.dep == "xcomp" and (controller := verb.head.child("dobj")):
            return controller
        if verb.dep not in ("xcomp", "conj", "advcl"):
            return None
        verb = verb.head
    return verb.child(*SUBJECTS)


def _antecedent(word: Word) -> Word:
    if word.tag in ("WDT", "WP", "WP$"):
        return next((above.head for above in word.ancestors() if above.dep == "relcl" and above.head), word)
    return word


def _members(word: Word) -> list[Word]:
    """A word and those listed after it, but for "not X" and "either X or Y"."""
    members = [word]
    for member in members:
        members += [child for child in member.children if child.dep == "conj" and child.pos == word.pos]
    alternatives = any(child.lemma == "either" for child in word.children)
    return [] if alternatives else [member for member in members if member.pos == "v" or not member.is_denied]
