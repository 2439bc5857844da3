import itertools

import pytest

from entailstore.verify.pairs import LabelledPair


@pytest.fixture(scope="session")
def voice_pairs():
    """Pairs that share all their words, so that only who does what to whom tells the label."""
    people = ("farmer", "doctor", "teacher", "pilot", "lawyer")
    verbs = itertools.cycle(("visited", "praised", "blamed"))
    return [
        LabelledPair(f"The {one} was {verb} by the {other}.", f"The {first} {verb} the {second}.", first == other)
        for (one, other), verb in zip(itertools.combinations(people, 2), verbs, strict=False)
        for first, second in ((one, other), (other, one))
    ]
