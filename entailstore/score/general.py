"""The general templates that a graph holds whenever a stated template entails them."""

from entailstore.model import Slot

GENERAL: tuple[tuple[str, Slot], ...] = (
    ("affect", "subject"),
    ("affect", "object"),
    ("be associated with", "subject"),
    ("cause", "subject"),
    ("cause", "object"),
    ("reduce", "subject"),
    ("reduce", "object"),
    ("increase", "subject"),
)
