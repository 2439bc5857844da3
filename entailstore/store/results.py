"""Users' own queries, and their results as plain data or as py2neo objects."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from neo4j import Record, graph, spatial, time

from entailstore.errors import AssetError, EmptyStoreError, InputError
from entailstore.store.database import Database, Row
from entailstore.store.queries import named_queries


def run_query(database: Database, query: str, parameters: Mapping[str, Any], timeout: float) -> list[Record]:
    """Run a named query or any Cypher, read-only."""
    if not 0 < timeout < 10**9:
        raise InputError(f"The time-out must be a positive number of seconds, not {timeout}.")
    if database.unborn:
        raise EmptyStoreError
    if named := named_queries().get(query.strip()):
        query, parameters = named.text, named.defaults | dict(parameters)
        if missing := [name for name in named.parameters if name not in parameters]:
            raise InputError(f"The query {named.name!r} needs {', '.join(missing)}. For example: {named.example}")
    elif not query.strip() or query.strip().isidentifier():
        raise InputError(f"There is no query named {query!r}. Give Cypher, or one of: {', '.join(named_queries())}.")
    return database.consistent(lambda: database.records(query, parameters, timeout))


def plain_rows(records: list[Record]) -> list[Row]:
    """Rows that JSON can hold. A node or relationship becomes its properties, a path a list of those."""

    def entity(value: Any) -> Any:
        if isinstance(value, graph.Path):
            steps = zip(value.relationships, value.nodes[1:], strict=True)
            return [entity(value.start_node), *(entity(part) for step in steps for part in step)]
        marks = {"_labels": sorted(value.labels)} if isinstance(value, graph.Node) else {"_type": value.type}
        return _converted(dict(value), entity) | marks

    return [_converted(dict(record.items()), entity) for record in records]


def py2neo_rows(records: list[Record]) -> tuple[list[Row], Any]:
    """Rows with py2neo's nodes, relationships and paths, and the Subgraph of them all (None if there are none)."""
    try:
        import py2neo
    except ImportError as error:
        raise AssetError('This needs the py2neo extra. In the checkout, run: pip install ".[py2neo]"') from error

    made: list[Any] = []

    @cache
    def entity(value: Any) -> Any:
        if isinstance(value, graph.Path):
            return py2neo.Path(entity(value.start_node), *map(entity, value.relationships))
        if isinstance(value, graph.Node):
            made.append(py2neo.Node(*value.labels))
        else:
            made.append(py2neo.Relationship(entity(value.start_node), value.type, entity(value.end_node)))
        made[-1].update(dict(value))
        return made[-1]

    rows = [_converted(dict(record.items()), entity) for record in records]
    nodes = [each for each in made if isinstance(each, py2neo.Node)]
    links = [each for each in made if isinstance(each, py2neo.Relationship)]
    return rows, py2neo.Subgraph(nodes, links) if nodes else None


def _converted(value: Any, entity: Callable[[Any], Any]) -> Any:
    if isinstance(value, graph.Entity | graph.Path):
        return entity(value)
    if isinstance(value, dict):
        return {key: _converted(item, entity) for key, item in value.items()}
    if isinstance(value, list | spatial.Point):
        return [_converted(item, entity) for item in value]
    if isinstance(value, time.Date | time.Time | time.DateTime | time.Duration):
        return value.iso_format()
    return value
