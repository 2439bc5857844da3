import pytest

from entailstore.score.shipped import shipped_scorer


@pytest.fixture(scope="session")
def scorer():
    return shipped_scorer()
