"""What a sentence's own text rules out, whatever its parse: questions, myths, and effects that may be chance."""

import re

_DENIAL = re.compile(
    r"""\b(?: myths?\b | misconception | misbelief | fallac | hoax | rumou?r | debunk | disprov | refut | discredit
      | untrue | unfounded | baseless | falsely | wrongly | mistakenly | erroneously | incorrectly | old\ wives
      | or\ so\ (?:\w+\ ){1,3}(?:claim|say|said|th|believ)
      | (?:once|formerly|previously|originally|initially)\ (?:thought|believed)
      | (?:was|were)\ (?:long\ )?(?:thought|believed)\b[^;]*,\ but\b
      | (?:is|was|are|were|be|proved?|proven)\ (?:\w+ly\ )?(?:false|wrong|incorrect|mistaken|a\ lie|nonsense)\b
        (?![-\ ](?:pos|neg))
      | (?:not|\w+n['’]t|never)\ (?:been\ |be\ |yet\ )*(?:true|the\ case|so\b(?=\ ?[.;]))
      | (?:false|claim|aims?|objectives?|hypothes[ie]s|purpose|goals?|question)\ ?:
    )""",
    re.VERBOSE,
)
# A sentence without any of these can't match, and most sentences have none.
_CUES = (
    "myth", "miscon", "misbel", "fallac", "hoax", "rumo", "debunk", "disprov", "refut", "discredit", "true",
    "unfounded", "baseless", "false", "wrong", "mistaken", "erroneous", "incorrect", "wives", "or so", "thought",
    "believed", "a lie", "nonsense", "the case", " so.", " so;", ":",
)  # fmt: skip
_STATISTIC = re.compile(
    r"""\b[pP]\ ?(?P<sign>[=<>≤≥])\ ?(?P<value>[01]?\.\d+)
      | (?P<words> \((?:[pP]\ ?=\ ?)?(?:NS|n\.s\.)\) | non-?significant | insignificant
        | (?:not|n['’]t|failed\ to)\ (?:(?:reach|achieve|attain|quite|statistical(?:ly)?)\ )*
          significan(?:t\b|ce|tly(?:\ so)?[.,;]))""",
    re.VERBOSE,
)


def asserts_nothing(sentence: str) -> bool:
    """Whether a sentence is a question, or names a myth or an error."""
    if sentence.rstrip("\"'”’) ").endswith("?"):
        return True
    text = " ".join(sentence.lower().split())
    return any(cue in text for cue in _CUES) and _DENIAL.search(text) is not None


def is_insignificant(sentence: str, position: int) -> bool:
    """Whether the first statistic after a position says that the effect before it may be chance."""
    match = _STATISTIC.search(sentence, position)
    if match is None:
        return False
    return bool(match["words"]) or (float(match["value"]) > 0.05 if match["sign"] == "=" else match["sign"] in ">≥")
