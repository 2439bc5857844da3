"""The Cypher under `cypher/`: a file for each named query, and files of named statements under `internal/`."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).parent.parent
# A wheel holds the folder inside the package, a checkout beside it.
FOLDER = _PACKAGE / "cypher" if (_PACKAGE / "cypher").is_dir() else _PACKAGE.parent / "cypher"


@dataclass(frozen=True)
class NamedQuery:
    """A query that users can print, paste and run by name."""

    name: str
    text: str

    @property
    def summary(self) -> str:
        return self.text.partition("\n")[0].removeprefix("// ")

    @property
    def parameters(self) -> list[str]:
        return list(dict.fromkeys(re.findall(r"\$(\w+)", self.text)))

    @property
    def example(self) -> dict[str, Any]:
        return self._header("Example")

    @property
    def defaults(self) -> dict[str, Any]:
        return self._header("Defaults")

    def script(self, parameters: Mapping[str, Any]) -> str:
        """The query under a `:param` line, for Neo4j Browser or cypher-shell. The example fills in the rest."""
        values = self.example | self.defaults | dict(parameters)
        # A JSON value is a Cypher literal too, if it holds no map.
        pairs = ", ".join(f"{name}: {json.dumps(values.get(name))}" for name in self.parameters)
        return (f":param {{{pairs}}};\n" if pairs else "") + self.text.rstrip().removesuffix(";") + ";"

    def _header(self, name: str) -> dict[str, Any]:
        line = re.search(rf"^// {name}: (.*)$", self.text, re.MULTILINE)
        return json.loads(line[1]) if line else {}


@cache
def named_queries() -> dict[str, NamedQuery]:
    files = sorted(file for file in FOLDER.glob("*.cypher") if file.stem != "schema")
    return {file.stem: NamedQuery(file.stem, file.read_text(encoding="utf-8")) for file in files}


@cache
def statements(file: str) -> dict[str, str]:
    """The statements of one file, each of which follows a `// name: ...` line."""
    parts = re.split(r"^// name: (\w+)\n", (FOLDER / f"{file}.cypher").read_text(encoding="utf-8"), flags=re.MULTILINE)
    return {name: text.strip().removesuffix(";") for name, text in zip(parts[1::2], parts[2::2], strict=True)}


@cache
def gathered(name: str) -> tuple[str, list[str]]:
    """A query rewritten to return its rows in order as one list, and its columns, of which each needs a plain name."""
    body, _, ending = cypher(name).rpartition("\nRETURN ")
    items = re.sub(r"\([^()]*\)", "", ending.partition("\nORDER BY")[0]).split(",")
    columns = [item.split()[-1] for item in items]
    return f"{body}\nWITH {ending}\nRETURN collect([{', '.join(columns)}])", columns


def cypher(name: str) -> str:
    """The text of a named query ("inferred"), or of an internal statement ("facts.create_concepts")."""
    file, dot, statement = name.partition(".")
    return statements(f"internal/{file}")[statement] if dot else named_queries()[name].text
