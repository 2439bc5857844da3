import pytest

from entailstore.words.broader import broader
from entailstore.words.lexicon import select
from entailstore.words.names import canonical_name


def chain(name):
    names = [name]
    while parents := broader(names[-1]):
        [(parent, _)] = parents
        assert parent not in names
        names.append(parent)
    return names[1:]


@pytest.mark.parametrize(
    ("name", "parent", "reason"),
    [
        ("severe nausea", "nausea", "modifier"),
        ("delayed nausea", "nausea", "modifier"),
        ("moderate to severe postoperative pain", "postoperative pain", "modifier"),
        ("chemotherapy-induced nausea", "nausea", "modifier"),
        ("grade 3 neutropenia", "neutropenia", "modifier"),
        ("skin cancer", "cancer", "modifier"),
        ("non-small cell lung cancer", "lung cancer", "modifier"),
        ("cancer of lung", "cancer", "modifier"),
        ("abdominal pain", "pain", "modifier"),
        ("low back pain", "back pain", "modifier"),
        ("migraine", "headache", "wordnet"),
        ("penicillin", "antibiotic", "wordnet"),
        ("ibuprofen", "nsaid", "wordnet"),
    ],
)
def test_sound_steps(name, parent, reason):
    assert broader(name) == [(parent, reason)]


@pytest.mark.parametrize(
    ("name", "never"),
    [
        ("respiratory depression", "depression"),
        ("cancer mortality", "mortality"),
        ("cancer-related mortality", "mortality"),
        ("low blood pressure", "blood pressure"),
        ("lack of sleep", "sleep"),
        ("severe lack of sleep", "sleep"),
        ("heart attack", "attack"),
        ("heart attack", "heart failure"),
        ("delayed healing", "healing"),
        ("reduced back pain", "pain"),
        ("prevention of drug-induced nausea", "nausea"),
        ("cold", "disease"),
    ],
)
def test_unsound_steps(name, never):
    assert never not in chain(name)


def test_chains_end_before_the_abstractions():
    assert [chain(name)[-1] for name in ("lorazepam", "migraine", "melanoma")] == ["drug", "pain", "cancer"]


def test_no_ailment_in_wordnet_starts_a_circle():
    rows = select("SELECT DISTINCT lemma FROM senses JOIN synsets ON id = synset WHERE line LIKE '________ 26 n%'")
    parents = {parent for (lemma,) in rows for parent in chain(canonical_name(lemma))}
    assert len(parents) > 100
    assert all(parent == canonical_name(parent) for parent in parents)
