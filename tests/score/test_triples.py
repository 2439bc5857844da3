import pytest

from entailstore.errors import InputError


def pair(text):
    return tuple(tuple(part.strip() for part in side.split(",")) for side in text.split(">"))


@pytest.mark.parametrize(
    "text",
    [
        "aspirin, eases, migraine > aspirin, helps with, headache",
        "Aspirin, relieves, severe headaches > the aspirin, reduced, headache",
        "scurvy, is caused by, malnutrition > malnutrition, leads to, scurvy",
        "salt, often causes, gout > salt, may cause, gout",
        "the firm, bought, a truck > the firm, acquired, a vehicle",
        "tea, does not affect, cancer > tea, does not cause, skin cancer",
        "scurvy, cause by, malnutrition > malnutrition, cause, scurvy",
        "gout, treat with, colchicine > colchicine, treat, gout",
        "gout, respond to, colchicine > gout, responds to, colchicine",
        "Melville, is the author of, Moby Dick > Moby Dick, was written by, Melville",
    ],
)
def test_entails(scorer, text):
    assert scorer.score([pair(text)])[0] > 0.5


@pytest.mark.parametrize(
    "text",
    [
        "aspirin, helps with, headache > aspirin, eases, migraine",
        "aspirin, eases, migraine > aspirin, worsens, headache",
        "aspirin, eases, migraine > ibuprofen, eases, migraine",
        "aspirin, eases, migraine > aspirin, does not ease, migraine",
        "tea, does not cause, skin cancer > tea, does not cause, cancer",
        "salt, causes, skin cancer > salt, causes, bone cancer",
        "morphine, causes, respiratory depression > morphine, causes, depression",
        "salt, might cause, gout > salt, causes, gout",
        "tin, is used in, cans > tin, is widely used in, cans",
        "salt, affects, gout > salt, reduces, gout",
        "salt, is associated with, gout > salt, causes, gout",
        "gout, cause by, salt > gout, cause, salt",
        "prices, increase by, 5% > 5%, increases, prices",
        "Ann, stand by, Bob > Bob, stands, Ann",
        "dogs, chase, cats > cats, chase, dogs",
        "Ann, visited, Paris > Ann, visited, London",
        "zorin, reduces, pain > brelin, reduces, pain",
        "the shop, sells, fake gold > the shop, sells, gold",
    ],
)
def test_does_not_entail(scorer, text):
    assert scorer.score([pair(text)])[0] < 0.4


def test_a_batch_keeps_its_order(scorer):
    batch = [pair("a, cuts, b > a, reduces, b"), pair("a, cuts, b > c, cuts, d"), pair("a, cuts, b > a, cut, b")]
    assert scorer.score(iter(batch)) == pytest.approx([scorer.score([each])[0] for each in batch], abs=1e-4)
    assert scorer.score(batch)[2] == 1
    assert scorer.score([]).shape == (0,)


def test_a_higher_prior_is_more_lenient(scorer):
    loose = [pair("aspirin, is used for, pain > aspirin, helps with, pain")]
    assert scorer.score(loose)[0] < 0.5 < scorer.score(loose, prior=0.85)[0]
    with pytest.raises(InputError, match="between 0 and 1"):
        scorer.score(loose, prior=1)


@pytest.mark.parametrize(
    "bad", [("abc", "abc"), (("a", "b"), ("a", "b")), 3, (("a", "b", None),) * 2, (("a", "b", "c" * 999),) * 2]
)
def test_bad_pairs_are_refused(scorer, bad):
    with pytest.raises(InputError):
        scorer.score([bad])


@pytest.mark.parametrize(
    ("premise", "hypothesis"), [("displeases", "pleases"), ("disobeys", "obeys"), ("loses", "wins")]
)
def test_antonyms_stay_unlikely_even_with_a_high_prior(scorer, premise, hypothesis):
    assert scorer.score([(("Ann", premise, "the court"), ("Ann", hypothesis, "the court"))], prior=0.85)[0] < 0.5
