"""What an abbreviation in a question stands for. Extraction has spelled it out wherever its document defines it."""

import re
from collections import Counter

from entailstore.store.database import Database
from entailstore.words.names import canonical_name, is_abbreviation

SHAPE = re.compile(r"[a-z0-9][a-z0-9&-]{1,7}")
SENTENCES = 400
DOMINANT = 0.8
"""The share of an abbreviation's uses that makes one long form its meaning."""


def long_forms(database: Database, name: str) -> Counter[str]:
    """The concepts that sentences write as `name`, or define it as, with how often they do."""
    found: Counter[str] = Counter()
    if not SHAPE.fullmatch(name) or not database.value("claim_index"):
        return found
    for text, start, end, concept in database.value("lookup.mentions", search=f'"{name}"', limit=SENTENCES):
        defined = re.match(r" ?\(([^ ()]+)\)", text[end:]) if concept[0] == name[0] else None
        written = defined[1] if defined else text[start:end]
        if concept != name and is_abbreviation(written) and canonical_name(written) == name:
            found[concept] += 1
    return found


def long_form(database: Database, name: str) -> str | None:
    """The one concept that an abbreviation stands for in this store, if there is one."""
    found = long_forms(database, name)
    return next((concept for concept, uses in found.items() if uses >= DOMINANT * found.total()), None)
