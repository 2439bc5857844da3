"""The parameters of a named query, as a URL gives them."""

import contextlib
import json
from collections.abc import Mapping
from typing import Any

from entailstore.errors import InputError
from entailstore.store.queries import NamedQuery

MAX_LIMIT = 10_000
MAX_TEXT_LENGTH = 1_000
MAX_ITEMS = 500


def read_parameters(query: NamedQuery, given: Mapping[str, str]) -> dict[str, Any]:
    """Each value is of the type that the query's example or defaults show, and bounded."""
    if unknown := [name for name in given if name not in query.parameters]:
        takes = ", ".join(query.parameters) or "none"
        raise InputError(f"The query {query.name!r} has no parameter {unknown[0][:40]!r}. It takes: {takes}.")
    models = query.defaults | query.example
    return {name: _read(name, text, models.get(name)) for name, text in given.items()}


def _read(name: str, text: str, model: object) -> Any:
    value: Any = text
    # Where text is expected, "1984" is a name.
    if not isinstance(model, str) or text.startswith("["):
        with contextlib.suppress(ValueError, RecursionError):
            value = json.loads(text)
    if isinstance(model, int):
        if type(value) is not int or not 0 <= value <= MAX_LIMIT:
            raise InputError(f"{name} is {text[:40]!r}. Give a whole number from 0 to {MAX_LIMIT:,}.")
    elif value is not None and not _is_text(value, depth=2):
        raise InputError(
            f"{name} is {text[:40]!r}. Give text of at most {MAX_TEXT_LENGTH:,} characters, "
            f"or a JSON list of at most {MAX_ITEMS} such texts or lists of them."
        )
    return value


def _is_text(value: object, depth: int) -> bool:
    if isinstance(value, list):
        return depth > 0 and len(value) <= MAX_ITEMS and all(_is_text(each, depth - 1) for each in value)
    return isinstance(value, str) and len(value) <= MAX_TEXT_LENGTH and value.isprintable()
