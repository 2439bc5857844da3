"""Causes that a preposition brings: "fatigue due to anemia" and "anemia develops because of bleeding"."""

from collections.abc import Iterator

from entailstore.extract.care import is_known_illness
from entailstore.extract.clause import Clause
from entailstore.extract.context import Context
from entailstore.extract.facts import Fact, link
from entailstore.extract.lexicon import words
from entailstore.extract.naming import bare
from entailstore.extract.phrases import phrases
from entailstore.extract.stance import AFFIRMED, HEDGED, noun_stance, stance_of
from entailstore.extract.tree import Tree

_ARISING = words("occur develop arise happen")
_HAVING = words("have develop experience")
_NO_CAUSES = words("risk potential possibility fact concern nature")


def reason_facts(clause: Clause) -> Iterator[Fact]:
    """From "ILLNESS occurs due to X"."""
    tree, verb = clause.tree, clause.verb
    if clause.lemma not in _ARISING or clause.stance not in (AFFIRMED, HEDGED) or tree.child(verb, "dobj") is not None:
        return
    effects = [subject for subject in clause.subjects if subject.name or is_known_illness(tree, subject.head)]
    for start in tree.children(verb, "prep"):
        if start > verb and "not" not in tree.low[verb:start] and (head := _reason(tree, start)) is not None:
            yield from link(tree, clause.arguments(head), "cause", effects, clause.stance, (start,), clause.qualifiers)


def passing_reasons(tree: Tree, context: Context) -> Iterator[Fact]:
    """From "ILLNESS due to X", where the phrase can't tell why something else happens."""
    if "due" not in tree.low[1:]:
        return
    due = tree.low.index("due", 1)
    noun, head = due - 1, _reason(tree, due)
    if head is None or not tree.is_noun(noun) or not is_known_illness(tree, noun):
        return
    verb = tree.head[noun]
    had = tree.dep[noun] == "dobj" and tree.lemma(verb) in _HAVING
    if not (had or tree.dep[noun] in ("nsubj", "nsubjpass")) or noun_stance(tree, noun) is None:
        return
    if (effect := bare(tree, noun)) is not None:
        causes, effects = (context.objects(tree, found) for found in (phrases(tree, head), [effect]))
        yield from link(tree, causes, "cause", effects, stance_of(tree, verb), (due,))


def _reason(tree: Tree, start: int) -> int | None:
    """The noun after "due to", "because of" or "as a result of"."""
    if tree.low[start : start + 2] in (["due", "to"], ["because", "of"]):
        preps = [start, start + 1]
    elif tree.low[start : start + 4] in (["as", "a", "result", "of"], ["as", "a", "consequence", "of"]):
        preps = [start + 3]
    else:
        return None
    noun = next((kid for prep in preps for kid in tree.children(prep, "pobj")), None)
    return None if noun is None or tree.lemma(noun) in _NO_CAUSES else noun
