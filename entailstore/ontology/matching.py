"""Which terms a name stands for: the links that are safe to make, and those that a person should look at."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from entailstore.ontology.iris import BROAD, EXACT, NARROW, folded, prefix_of
from entailstore.words.broader import NARROWING, NARROWING_AILMENTS, broader
from entailstore.words.names import canonical_name, is_generic

MIN_ABBREVIATION = 4
"""Shorter abbreviations mean too many things for a vocabulary's one sense to be trusted."""
MIN_LIKENESS = 85
"""Out of 100, for a name that is spelled almost like a term's."""

# Coding systems add these to a name, and text never does.
_CODING_MARKS = re.compile(
    r"(?:,? NOS| \((?:disorder|finding|morphologic abnormality|substance|procedure|organism|body structure)\))+$"
)
_WORDS = re.compile(r"[^\W_]+|\+")
_FILLERS = frozenset(("of", "the", "in", "to", "s"))
_INNER_MARKS = re.compile(r"(?<=\w)-(?=\w)|'s\b|(?<=s)'")
_SUBTYPE = re.compile(r",? (?:type )?(?:\d+[a-z]?|[iv]+)$")
_KINDS = NARROWING | NARROWING_AILMENTS | {"primary", "secondary", "familial", "infantile", "juvenile", "adult"}
_GROWTH = re.compile(r"\b(?:tumou?r|neoplasm)\b")
_GRADED = re.compile(r"\b(?:cancer|benign|malignan\w+|\w*carcinoma|\w*sarcoma)\b")
_MEANT = {"narrow": BROAD, "broad": NARROW, BROAD: BROAD, NARROW: NARROW}
"""A narrow synonym is narrower than its term, so the term is a broad match for it."""


class Candidate(NamedTuple):
    """One name of one term."""

    curie: str
    label: str
    scope: str
    text: str


@dataclass(frozen=True, slots=True)
class Link:
    """From a concept to a term."""

    concept: str
    curie: str
    label: str
    relation: str
    method: str
    confidence: float
    """A fixed prior for the method, not a measured probability."""
    doubt: str = ""
    """Why it is only proposed; empty for a link that is made."""


def term_name(text: str) -> str:
    """A label or synonym as a concept would be named."""
    return canonical_name(_CODING_MARKS.sub("", text))


def loose_form(name: str) -> str:
    """What a canonical name shares with its near matches, whatever their word order, marks and national spelling."""
    plain = name.replace("ae", "e").replace("oe", "e").replace("our", "or").replace("iz", "is")
    words = _WORDS.findall(plain)
    return (
        " ".join(sorted(word.removesuffix("s") if len(word) > 3 else word for word in words if word not in _FILLERS))
        or name
    )


def match(
    name: str,
    written: str | None,
    candidates: Iterable[Candidate],
    accepted: Iterable[tuple[str, str]] = (),
    rejected: Collection[str] = (),
) -> list[Link]:
    """The links and proposals for one concept, given the names that share its loose form.

    `written` is the concept's label; None for a name that a user typed. `accepted` has the CURIE and label of the terms
    that the user chose, and `rejected` the folded CURIEs of those refused.
    """
    candidates = sorted(candidates)
    named = [candidate for candidate in candidates if _same(name, candidate.text)]
    refused = {*rejected, *(folded(candidate.curie) for candidate in named if candidate.scope == "not")}
    best: dict[str, Link] = {}
    links = (_link(name, written, each, each in named) for each in candidates if each.scope not in ("not", "id"))
    for link in sorted(links, key=lambda link: -link.confidence):
        best.setdefault(link.curie, link)
    relations = {each.curie: _MEANT[each.scope] for each in named if each.scope in _MEANT}
    chosen = [Link(name, curie, label, relations.get(curie, EXACT), "curated", 1.0) for curie, label in accepted]

    # Refusing one sense of an ambiguous name does not choose the other, so refusals come last.
    found = [link for link in _unambiguous(list(best.values())) if folded(link.curie) not in refused]
    decided = {prefix_of(link.curie) for link in chosen if link.relation == EXACT}
    found = [link for link in found if prefix_of(link.curie) not in decided and link.curie not in dict(accepted)]
    linked = {prefix_of(link.curie) for link in found if not link.doubt and link.relation == EXACT}
    return chosen + [link for link in found if not (link.doubt and prefix_of(link.curie) in linked)]


def _link(name: str, written: str | None, candidate: Candidate, same: bool) -> Link:
    curie, label, scope, text = candidate

    def link(method: str, confidence: float, doubt: str = "", relation: str = EXACT) -> Link:
        return Link(name, curie, label, relation, method, confidence, doubt)

    if not same:
        return link("near", 0.5, f"near to {text!r}")
    if scope in (EXACT, BROAD, NARROW):
        return link("mapping", 1.0, relation=scope)
    if scope not in ("label", "exact", "own"):
        return link("synonym", 0.6, f"a {scope} synonym", _MEANT.get(scope, EXACT))
    if _is_abbreviation(text) and scope != "label":
        if written is not None and written.islower():
            return link("abbreviation", 0.3, f"not written as {text}")
        is_short = scope == "exact" and written is not None and len(name) < MIN_ABBREVIATION
        return link("abbreviation", 0.6 if is_short else 0.85, "a short abbreviation" if is_short else "")
    if written and _is_abbreviation(written) and not _is_abbreviation(text) and len(name) < MIN_ABBREVIATION:
        return link("near", 0.3, f"{written} may be an abbreviation")
    if scope == "label":
        return link("label", 0.99)
    if scope == "own":
        return link("synonym", 0.9)
    if written is not None and is_generic(name):
        return link("synonym", 0.4, "a generic word")
    # Vocabularies call "exercise-induced asthma" an exact synonym of asthma. It is a kind of it.
    if any(_same(wider, label) for wider in _without_modifiers(name)):
        return link("synonym", 0.9, relation=BROAD)
    if written is not None and _says_less(name, term_name(label)):
        return link("synonym", 0.6, "a synonym that says less than the label")
    return link("synonym", 0.9)


def _unambiguous(links: list[Link]) -> Iterator[Link]:
    """Within one vocabulary a name has one sense, and a label beats a synonym. An abbreviation has one in all."""
    senses = defaultdict(list)
    for link in links:
        if link.method != "near" and (not link.doubt or link.method == "abbreviation"):
            senses[prefix_of(link.curie)].append(link)
    everywhere = [link for group in senses.values() for link in group]
    for link in links:
        rivals = senses[prefix_of(link.curie)] if link in everywhere and link.method != "mapping" else []
        if link.method == "abbreviation":
            rivals = rivals + [other for other in everywhere if not _same(term_name(other.label), link.label)]
        elif link.method == "label":
            rivals = [other for other in rivals if other.method != "synonym"]
        if others := sorted({other.curie for other in rivals} - {link.curie}):
            yield replace(link, confidence=0.5, doubt=f"ambiguous with {', '.join(others[:5])}")
        else:
            yield link


def misspelt(names: Sequence[str], candidates: Iterable[Candidate]) -> Iterator[Link]:
    """Proposals for the names that are a letter away from a term's. `candidates` are read once."""
    from rapidfuzz import fuzz, process
    from rapidfuzz.distance import OSA

    stream = iter(candidates)
    while names and (chunk := list(islice(stream, 5_000))):
        texts = [candidate.text.lower() for candidate in chunk]
        likeness = process.cdist(names, texts, scorer=fuzz.ratio, score_cutoff=MIN_LIKENESS, dtype="uint8")
        for row, column in zip(*likeness.nonzero(), strict=True):
            name, (curie, label, _, text) = names[row], chunk[column]
            ours, theirs = (_WORDS.findall(spelling) for spelling in (name, term_name(text)))
            differing = set(ours) ^ set(theirs)
            # "Hepatitis B" is no misspelling of "hepatitis C", nor "hypotension" of "hypertension".
            is_slip = len(differing) == 2 and len(ours) == len(theirs) and min(map(len, differing)) > 4
            if "".join(ours) == "".join(theirs) or (is_slip and OSA.distance(*differing) == 1):
                yield Link(name, curie, label, EXACT, "near", 0.4, f"near to {text!r}")


def _same(name: str, text: str) -> bool:
    other = term_name(text)
    return name == other or _INNER_MARKS.sub(" ", name).split() == _INNER_MARKS.sub(" ", other).split()


def _is_abbreviation(text: str) -> bool:
    return " " not in text and len(text) <= 6 and 2 * sum(map(str.isupper, text)) > max(sum(map(str.isalpha, text)), 2)


def _without_modifiers(name: str) -> Iterator[str]:
    first, _, rest = name.partition(" ")
    shorter = {wider for wider, reason in broader(name) if reason == "modifier"} | {_SUBTYPE.sub("", name)}
    for wider in (shorter | {rest} if first in _KINDS and rest else shorter) - {name}:
        yield wider
        yield from _without_modifiers(wider)


def _says_less(name: str, label: str) -> bool:
    """Not every "lobular carcinoma" is an "invasive lobular carcinoma", nor every "liver tumor" a "liver cancer"."""
    lacks_modifier = " " in name and label.endswith(f" {name}")
    is_ungraded = bool(_GROWTH.search(name) or label.startswith(f"{name} ")) and not _GRADED.search(name)
    return lacks_modifier or (is_ungraded and bool(_GRADED.search(label)))
