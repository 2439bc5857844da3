"""The many wordings of what a remedy is for, brought to the few that questions ask for."""

import re
from dataclasses import replace

from entailstore.extract.lexicon import PEOPLE, words
from entailstore.extract.naming import Phrase
from entailstore.extract.topics import is_ailment
from entailstore.extract.tree import Tree
from entailstore.words import wordnet
from entailstore.words.lemmas import noun_lemma

_FOR = re.compile("be (used|given|prescribed|approved|indicated|recommended|effective|efficacious|useful) (for|in|as)")
_PURPOSES = {
    "treatment": "treat", "prevention": "prevent", "relief": "relieve", "control": "control", "management": "manage",
    "treating": "treat",
}  # fmt: skip
_TREATING = words("used approved indicated prescribed")
_COURSES = words("acute chronic short long term - first second line initial symptomatic topical oral adjunctive")
_FILLING = words("a an the")


def purpose(tree: Tree, predicate: str, target: Phrase) -> tuple[str, Phrase] | None:
    """ "Is used in" + "the treatment of X" is "treat" + "X"."""
    if not (use := _FOR.fullmatch(predicate)):
        return None
    tokens = target.tokens
    while len(tokens) > 1 and tree.low[tokens[0]] in _COURSES:
        tokens = tokens[1:]
    noun = noun_lemma(tree.low[tokens[0]])
    if noun not in _PURPOSES or len(tokens) < 2:
        return None
    if noun == "treating":
        return ("treat", replace(target, tokens=tokens[1:])) if use[1] in _TREATING and use[2] != "as" else None
    if len(tokens) < 3 or tree.low[tokens[1]] not in ("of", "for") or (use[2] == "as" and noun != "treatment"):
        return None
    works = use[1] in ("effective", "efficacious") or (use[1] in _TREATING and noun == "treatment")
    return _PURPOSES[noun] if works else f"be {use[1]} for", replace(target, tokens=tokens[2:])


def illness_of(tree: Tree, patients: Phrase) -> Phrase:
    """To treat "adults with asthma" is to treat asthma, in adults. Any other phrase stays as it is."""
    tokens = patients.tokens
    for place, i in enumerate(tokens[:-2]):
        if tree.lemma(i) in PEOPLE and tree.low[tokens[place + 1]] == "with" and not patients.name:
            rest = tuple(j for j in tokens[place + 2 :] if tree.low[j] not in _FILLING)
            # Not "relatives of people with asthma", or "people with a history of asthma".
            plain = all(tree.tag[j] not in ("IN", "CC") and tree.low[j] != "few" for j in (*tokens[:place], *rest))
            if rest and plain and names_illness(tree, rest[-1]):
                whom = f"in {tree.text((*tokens[: place + 2], *rest))}"
                return replace(patients, tokens=rest, head=rest[-1], qualifiers=(whom, *patients.qualifiers))
            break
    return patients


def names_illness(tree: Tree, noun: int) -> bool:
    """After "patients with", an acronym is one too."""
    return (tree.words[noun].isupper() and len(tree.words[noun]) > 1) or is_known_illness(tree, noun)


def is_known_illness(tree: Tree, noun: int) -> bool:
    """Whether a noun names one, alone or with the word before it as in "heart failure"."""
    lemma = noun_lemma(tree.low[noun])
    pair = f"{tree.at(noun - 1)} {lemma}"
    return is_ailment(lemma) or (wordnet.has(pair, "n") and is_ailment(pair))
