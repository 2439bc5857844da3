"""One record of a table or a JSON file."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from unicodedata import normalize


@lru_cache(maxsize=4096)
def column_key(name: str) -> str:
    """A column's name without case, spaces and marks: "Full Text" and "full_text" are one column."""
    return re.sub(r"[\W_]+", "", name.casefold()) or name


@dataclass(frozen=True)
class Row:
    """`values` are by column name, as written. `place` is for messages: "notes.csv, line 7"."""

    place: str
    line: int
    values: Mapping[str, object]
    sheet: str = ""

    @cached_property
    def _names(self) -> dict[str, str]:
        return {column_key(name): name for name in reversed(list(self.values))}

    def column(self, *names: str) -> str | None:
        """The first of `names` that is a column here, as this row spells it."""
        for name in names:
            if name in self.values:
                return name
            if column_key(name) in self._names:
                return self._names[column_key(name)]
        return None

    def get(self, *names: str) -> str:
        """The text in the first of these columns that the row has, without padding; else ""."""
        name = self.column(*names)
        return "" if name is None else normalize("NFC", as_text(self.values[name])).replace("\0", "").strip()


def as_text(value: object) -> str:
    if isinstance(value, list):
        return "\n\n".join(map(as_text, value))
    if isinstance(value, dict):
        return as_text([item for item in value.values() if isinstance(item, str | list | dict)])
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)
