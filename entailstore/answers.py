"""What a store answers with."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field, fields
from typing import TYPE_CHECKING, Any

from entailstore.errors import AssetError
from entailstore.model import Answer, Evidence, Template

if TYPE_CHECKING:
    import pandas

DEFAULT_LIMIT = 30
"""How many distinct answers the command line and HTTP show, unless told otherwise."""

BRANCHES = 8
"""How many meanings a printed or drawn tree shows in each branch, unless told otherwise."""


class Answers(list[Answer]):
    """A row for each proposition, best first, with the rows of one answer together."""

    def __init__(
        self,
        rows: Iterable[Answer] = (),
        *,
        asked: Template | None = None,
        total: int = 0,
        notes: Iterable[str] = (),
        suggestions: Iterable[str] = (),
    ) -> None:
        super().__init__(rows)
        self.asked = asked
        """The template that the question was read as; None if it names no predicate, or no known concept."""
        self.total = total
        """How many distinct answers there are before any limit."""
        self.notes = list(notes)
        """What the reader should know: that the list was cut, or why it is empty."""
        self.suggestions = list(suggestions)
        """Concepts whose name is near to an unknown one."""

    def rows(self) -> list[dict[str, Any]]:
        """As `ask --format json` prints them."""
        return [_row(answer) for answer in self]

    def to_dataframe(self) -> "pandas.DataFrame":
        """`rows` as a pandas DataFrame."""
        return _dataframe(self.rows(), _ANSWER_FIELDS)

    def _repr_html_(self) -> str:
        from entailstore.pictures import answers_html

        return answers_html(self)


def best_of_each_stance(rows: Iterable[Answer]) -> list[Answer]:
    """The first of one answer's rows in each stance, so that a summary never hides what is against it."""
    firsts: dict[str, Answer] = {}
    for row in rows:
        firsts.setdefault(row.stance, row)
    return list(firsts.values())


@dataclass(frozen=True)
class Node:
    """One Meaning of a hierarchy. It is listed once, under the surest of its parents."""

    label: str
    synonyms: list[str]
    parents: dict[str, float]
    """The label of each direct parent, and the edge's confidence."""
    answers: list[Answer]
    """What is stated in these very words, best first, with the answers of one kind together."""
    children: list["Node"] = field(default_factory=list)

    @property
    def count(self) -> int:
        """The propositions here and below."""
        return len(self.answers) + sum(child.count for child in self.children)


@dataclass(frozen=True)
class Tree:
    """All that is known of a concept, general to specific."""

    focus: str
    label: str
    roots: list[Node]
    narrower: list[str]

    def walk(self) -> Iterator[tuple[int, Node]]:
        """Each node with its depth, parents first."""
        stack = [(0, root) for root in reversed(self.roots)]
        while stack:
            depth, node = stack.pop()
            yield depth, node
            stack += [(depth + 1, child) for child in reversed(node.children)]

    def rows(self) -> list[dict[str, Any]]:
        """A row for each Meaning, parents first, as `tree --format json` prints them."""
        return [
            {
                "meaning": node.label,
                "depth": depth,
                "parents": list(node.parents),
                "synonyms": node.synonyms,
                "count": node.count,
                "answers": [{name: getattr(answer, name) for name in _TREE_FIELDS} for answer in node.answers],
            }
            for depth, node in self.walk()
        ]

    def to_dataframe(self) -> "pandas.DataFrame":
        """A pandas DataFrame with a row for each proposition. A Meaning with none has one row, with no answer."""
        rows = [meaning | answer for meaning in self.rows() for answer in meaning.pop("answers") or [{}]]
        return _dataframe(rows, ("meaning", "depth", "parents", "synonyms", "count", *_TREE_FIELDS))

    def picture(self, language: str = "svg", *, limit: int = BRANCHES) -> str:
        """The hierarchy in "svg", "dot" or "mermaid", with at most `limit` meanings in each branch; all for 0."""
        from entailstore.pictures import draw

        return draw(self, language, limit)

    def _repr_html_(self) -> str:
        from entailstore.pictures import tree_html

        return tree_html(self)


_ANSWER_FIELDS = tuple(each.name for each in fields(Answer))
_EVIDENCE_FIELDS = tuple(each.name for each in fields(Evidence))
_TREE_FIELDS = ("answer", "label", "kind", "subject", "predicate", "object", "stance", "support", "documents")


@dataclass(frozen=True)
class Step:
    """One link between a proposition and a conclusion."""

    premise: str
    relation: str
    """One of: means, entails, is the same as, is narrower than (with its reasons)."""
    hypothesis: str
    confidence: float


@dataclass(frozen=True)
class Chain:
    """From the sentences of one proposition to a statement, or, for a negated one, to its denial."""

    answer: Answer
    steps: list[Step]
    conclusion: str


@dataclass(frozen=True)
class Explanation:
    statement: str
    chains: list[Chain]
    notes: list[str]

    def rows(self) -> list[dict[str, Any]]:
        return [
            _row(chain.answer) | {"steps": [asdict(step) for step in chain.steps], "conclusion": chain.conclusion}
            for chain in self.chains
        ]

    def to_dataframe(self) -> "pandas.DataFrame":
        """`rows` as a pandas DataFrame."""
        return _dataframe(self.rows(), (*_ANSWER_FIELDS, "steps", "conclusion"))


def _row(answer: Answer) -> dict[str, Any]:
    """As `asdict`, without its deep copy of every value, which takes longer than the query."""
    evidence = [{name: getattr(found, name) for name in _EVIDENCE_FIELDS} for found in answer.evidence]
    return {name: getattr(answer, name) for name in _ANSWER_FIELDS} | {"evidence": evidence}


def _dataframe(rows: list[dict[str, Any]], columns: Iterable[str]) -> "pandas.DataFrame":
    try:
        import pandas
    except ImportError as error:
        raise AssetError("A DataFrame needs pandas. Run `pip install pandas`, or use `rows()`.") from error
    plain = [row | {"stance": row["stance"].value} if "stance" in row else row for row in rows]
    return pandas.DataFrame(plain, columns=list(columns))
