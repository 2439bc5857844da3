"""English function words."""


def word_set(text: str) -> frozenset[str]:
    """The words of a text that lists them."""
    return frozenset(text.split())


ARTICLES = word_set("a an the")
PREPOSITIONS = word_set(
    """about above across after against along among around as at before behind below beneath between beyond by despite
    during for from in inside into like near of on onto outside over per than through throughout to toward towards
    under until upon versus via with within without"""
)
PARTICLES = word_set("up down out off away back on about over apart together")
BE = word_set("be am is are was were been being")
HAVE = word_set("have has had having")
DO = word_set("do does did")
MODALS = word_set("can could may might must shall should will would")
AUXILIARIES = BE | HAVE | DO | MODALS
NEGATIONS = word_set("not never no")
