"""Documents to propositions."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, product, tee

from entailstore.extract.classes import noun_facts
from entailstore.extract.clauses import clause_facts
from entailstore.extract.comparisons import comparison_facts
from entailstore.extract.context import Context
from entailstore.extract.denials import asserts_nothing, is_insignificant
from entailstore.extract.facts import Fact
from entailstore.extract.lexicon import CHANGING, LIGHT_NOUNS, words
from entailstore.extract.lists import LeadIn, lead_in
from entailstore.extract.naming import Phrase, is_clean
from entailstore.extract.parser import Parser, Sentence
from entailstore.extract.reasons import passing_reasons
from entailstore.extract.repair import repaired_trees
from entailstore.extract.topics import DRUGS, may_be_member
from entailstore.extract.tree import Tree
from entailstore.model import IS_A, MAX_NAME_LENGTH, Document, Extraction, Proposition, Span, Stance
from entailstore.words.names import canonical_name, display_label, is_generic
from entailstore.words.predicates import canonical_predicate

# Asides in brackets are statistics, citations and glosses. Sentences parse better, and sooner, without them.
ASIDES = re.compile(
    r"(?<!\S)(?:\((?!such as |including )(?:[^()]|\([^()]{0,100}\)){0,300}\)|\[[^\[\]]{0,200}\](?!\())(?![\w-])"
    r"|(?<!\S)(?:-LRB-.{0,300}?-RRB-|''(?!\w))"
    r"|FDA(?<=[ a](?:is|re) FDA)[ -](?=approved (?:to|for) )"
)


_HOLLOW = LIGHT_NOUNS - {"symptom", "growth", "recurrence"} | words(
    """potential ability possibility importance role place aspect matter kind sort lot variety range list quality basis
    half opportunity tendency function phase act element detection evaluation assessment relation side end point
    purpose species circumstance portion situation goal top colleague outside
    choice anytime means mean hold close while course bottom coming going"""
)
"""Nouns that name nothing without the phrase that follows them."""


_OF_TRIAL = re.compile(
    r"^out of |^one (?:for|in|with) |^healthy control$|"
    r"\b(?:treatment|control|intervention|either|each|both) (?:group|arm)$"
)
_BARE_STAGE = re.compile(r"(?:^|(?:management|treatment) of )stage(?: (?:\d|[iv]{1,3})[a-c]?\d?)?$")
_FRACTION = re.compile(r"(?:one|two|three)-(?:half|third|quarter|\w+th)|(?:two|three|four|five|ten)-?fold")
_STUTTER = re.compile(r"\b(\w+) \1$")
_CLASSES = DRUGS - {"agent"}


class Extractor:
    """Finds the propositions of documents. `spacy_model` names any English pipeline with a tagger and a parser."""

    def __init__(self, spacy_model: str | None = None) -> None:
        self._parser = Parser(spacy_model, hide=ASIDES)

    def extract_many(self, documents: Iterable[Document]) -> Iterator[Extraction]:
        """One extraction for each document, in order. Each depends on its own document alone."""
        ahead, behind = tee(documents)
        parsed = self._parser.parse_many("" if document.ready else document.text for document in ahead)
        for document, sentences in zip(behind, parsed, strict=True):
            yield document.ready or read_trees(document, repaired_trees(self._parser, sentences))


def extract_text(text: str, *, title: str = "") -> list[Proposition]:
    """The propositions of one text. The title serves as the subject of sentences such as "Symptoms include ..."."""
    (extraction,) = _default_extractor().extract_many([Document("", "", text, title)])
    return list(extraction.propositions)


@cache
def _default_extractor() -> Extractor:
    return Extractor()


def read_trees(document: Document, parsed: Iterable[tuple[Sentence, Tree | None]]) -> Extraction:
    """Apply the rules to a document's sentences."""
    context = Context(document.title)
    spans: list[Span] = []
    propositions: list[Proposition] = []
    lead: LeadIn | None = None
    block = None
    for sentence, tree in parsed:
        span = (sentence.start, sentence.end)
        spans.append(span)
        opens_block, block = sentence.block != block, sentence.block
        context.abbreviations.define(sentence.text)
        if lead is not None and opens_block:
            if tree is not None and lead.takes(sentence, tree):
                evidence = lead.evidence(sentence)
                found = list(_propositions(document.text, evidence, lead.graft(tree), context))
                if found and evidence != span:
                    spans.append(evidence)
                propositions += found
                continue
            lead = lead if lead.goes_on(sentence) else None
        if tree is None:
            continue
        if opens_block:
            context.forget()
        if sentence.block.kind == "heading" or _is_unmarked_heading(sentence, tree):
            context.enter(sentence.text, sentence.block.level)
        elif sentence.last == "?" or asserts_nothing(sentence.text) or (lead is not None and lead.silences):
            context.forget()
        else:
            propositions += _propositions(document.text, span, tree, context)
            context.remember(tree)
        lead = lead_in(sentence, tree) or lead
    return Extraction(tuple(spans), tuple(propositions))


def _is_unmarked_heading(sentence: Sentence, tree: Tree) -> bool:
    alone = (
        sentence.block.kind == "paragraph"
        and sentence.end - sentence.start >= sentence.block.end - sentence.block.start - 1
    )
    return alone and tree.size <= 8 and sentence.text[-1].isalnum() and not any(map(tree.is_verb, range(tree.size)))


def _pairs_lists(tree: Tree) -> bool:
    """Whether "respectively" pairs the members of two lists, which the rules would join each with each."""
    if "respectively" not in tree.low:
        return False
    place = tree.low.index("respectively")
    return "CD" not in tree.tag[max(0, place - 3) : place]


def _propositions(text: str, span: Span, tree: Tree | None, context: Context) -> Iterator[Proposition]:
    if tree is None or _pairs_lists(tree):
        return
    compared = list(comparison_facts(tree, context))
    taken = {i for fact in compared for i in fact.cue}
    item = tree.openings[-1]
    stated = (fact for fact in clause_facts(tree, context) if fact.cue[0] not in taken)
    seen = set()
    for fact in chain(compared, stated, noun_facts(tree, context), passing_reasons(tree, context)):
        if item and max(*fact.cue, *fact.subject.tokens, *fact.object.tokens, 0) < item:
            continue  # the lead-in said this itself
        if not (is_clean(tree, fact.subject) and is_clean(tree, fact.object)):
            continue
        for labels in product(_labels(tree, context, fact.subject), _labels(tree, context, fact.object)):
            proposition = _proposition(text, span, tree, fact, labels)
            if proposition and (key := (proposition.subject, proposition.predicate, proposition.object)) not in seen:
                seen.add(key)
                yield proposition


def _proposition(text: str, span: Span, tree: Tree, fact: Fact, labels: tuple[str, str]) -> Proposition | None:
    predicate, swapped = canonical_predicate(fact.predicate)
    first, second = (fact.object, fact.subject) if swapped else (fact.subject, fact.object)
    labels = (labels[1], labels[0]) if swapped else labels
    subject, target = map(canonical_name, labels)
    if subject == target or not all(0 < len(name) <= MAX_NAME_LENGTH for name in (subject, predicate, target)):
        return None
    if (
        subject in _HOLLOW
        or target in _HOLLOW
        or (is_generic(target) and not (predicate == IS_A and target in _CLASSES))
    ):
        return None
    if is_generic(subject) and not (subject in DRUGS and tree.dep[fact.cue[0]] == "relcl"):
        return None
    if _FRACTION.fullmatch(target) or _STUTTER.search(predicate):
        return None
    if predicate == "be a treatment for" and target.endswith(("therapy", "treatment")):
        return None
    if _BARE_STAGE.search(target) or (" of " in subject and _BARE_STAGE.search(subject)):
        return None
    if (predicate == IS_A and not may_be_member(subject, target)) or _OF_TRIAL.search(subject):
        return None
    start, end = span
    stance = fact.stance
    if stance is Stance.AFFIRMED and (predicate.partition(" ")[0] in CHANGING or predicate.startswith("be associated")):
        stated = max(tree.spans[i][1] for i in (*fact.cue, *second.tokens))
        stance = Stance.NULL_RESULT if is_insignificant(text[start:end], stated - start) else stance
    subject_span, object_span = (tree.span(phrase.tokens) if phrase.tokens else (0, 0) for phrase in (first, second))
    return Proposition(
        subject,
        predicate,
        target,
        stance,
        text[start:end],
        start,
        end,
        (subject_span, tree.span(fact.cue), object_span),
        tuple(dict.fromkeys(fact.qualifiers)),
        "" if labels[0] == subject else labels[0],
        "" if labels[1] == target else labels[1],
    )


def _labels(tree: Tree, context: Context, phrase: Phrase) -> list[str]:
    return [display_label(name) for name in context.abbreviations.spell_out(phrase.name or tree.name(phrase.tokens))]
