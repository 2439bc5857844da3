"""New templates made from labelled ones by rules of English, with the labels that follow from those rules."""

import random
from collections.abc import Iterator
from functools import cache

import numpy as np
from labels import TrainingGraph, edges_of

from entailstore.model import Template
from entailstore.words import wordnet
from entailstore.words.predicates import read_predicate

QUANTITIES = ["amount of", "number of", "variety of", "lot of", "range of", "type of", "form of", "quantity of"]
MEASURES = ["level of", "rate of", "degree of", "extent of", "frequency of", "intensity of", "severity of", "size of"]
CHANGES = {"reduce", "increase", "affect"}
IMPLICATIVE = ["begin to", "start to", "manage to", "go on to", "come to", "be forced to", "be the first to"]
NOT_IMPLICATIVE = ["try to", "want to", "plan to", "hope to", "refuse to", "aim to", "seek to", "be designed to"]
NOT_IMPLICATIVE += ["need to", "intend to", "promise to", "attempt to", "be asked to", "be given to", "threaten to"]
OTHER_THINGS = ["cost of", "use of", "patient with", "study of", "history of", "need for", "access to", "source of"]
OTHER_THINGS += ["response to", "knowledge of", "child with", "resistance to", "demand for", "test for", "role of"]
OTHER_THINGS += ["information about", "fear of", "lack of", "absence of", "alternative to", "enemy of", "loss of"]


@cache
def agent_nouns(verb: str) -> list[str]:
    """Nouns for the doer, as "exporter" is to "export"."""
    nouns = wordnet.related(verb, "v", "derivation", 2)
    return sorted(noun for noun in nouns if noun.endswith(("er", "or")) and noun != verb and wordnet.has(noun, "n"))


def variants(predicate: str, is_change: bool, rng: random.Random) -> Iterator[tuple[str, str]]:
    """New wordings, each "same" as the predicate, "narrower", or "unrelated" to what it entails."""
    yield f"{rng.choice(IMPLICATIVE)} {predicate}", "narrower"
    yield f"{rng.choice(NOT_IMPLICATIVE)} {predicate}", "unrelated"
    if not predicate.endswith(" of"):
        yield f"{predicate} {rng.choice(MEASURES if is_change else QUANTITIES)}", "narrower"
        yield f"{predicate} {rng.choice(OTHER_THINGS)}", "unrelated"
    for noun in agent_nouns(predicate)[:1]:
        yield f"be a {noun} of", "same"


def augment(graph: TrainingGraph, rng: random.Random, share: float) -> TrainingGraph:
    """Add about `share` as many templates again."""
    if graph.hubs:
        return graph
    templates, origins, kinds = list(graph.templates), list(range(len(graph.templates))), []
    entails, counted = graph.targets()
    np.fill_diagonal(entails, True)
    np.fill_diagonal(counted, True)
    changes = [index for index, template in enumerate(templates) if template.predicate in CHANGES]
    effects = [
        index for index, template in enumerate(templates) if template.predicate in CHANGES | {"cause", "prevent"}
    ]
    for origin, template in enumerate(graph.templates):
        if rng.random() < share and len(template.predicate.split()) < 3:
            text, kind = rng.choice(list(variants(template.predicate, entails[origin, changes].any(), rng)))
            new = Template(graph.focus, read_predicate(text).predicate, template.slot)
            if new not in templates:
                templates.append(new)
                origins.append(origin)
                kinds.append(kind)
    entails, counted = entails[np.ix_(origins, origins)], counted[np.ix_(origins, origins)]
    for index, kind in enumerate(kinds, len(graph.templates)):
        if kind == "narrower":  # whether the plain wording entails it back is a matter of taste
            counted[entails[:, index], index] = False
            entails[:, index] = False
    for index, kind in enumerate(kinds, len(graph.templates)):
        if kind == "unrelated":  # sure only that it is no synonym of its origin, and brings about no change
            synonyms = entails[index] & entails[:, index]
            synonyms[len(graph.templates) :] = False
            counted[index], counted[:, index] = synonyms, synonyms
            counted[index, effects] = True
            entails[index] = entails[:, index] = False
    return TrainingGraph(graph.focus, tuple(templates), edges_of(entails), edges_of(~counted), graph.opposites)
