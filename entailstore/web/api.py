"""The HTTP API: a route for each of EntailStore's ways to read."""

from collections.abc import AsyncIterator
from dataclasses import asdict
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import PlainTextResponse

from entailstore.answers import BRANCHES, DEFAULT_LIMIT
from entailstore.errors import InputError, NotFoundError
from entailstore.model import MAX_NAME_LENGTH, Answer, Evidence, Stance
from entailstore.store.queries import NamedQuery, named_queries
from entailstore.verify.claims import ClaimCheck, flattened
from entailstore.verify.verdict import MAX_HYPOTHESIS_LENGTH
from entailstore.web.gate import Gate
from entailstore.web.parameters import MAX_LIMIT, read_parameters
from entailstore.web.replies import Style, download, next_page, paged, paging, remarks, reply
from entailstore.words.questions import MAX_QUESTION_LENGTH

QUERY_SECONDS = 10.0
PAGE_SIZE = 1_000
MAX_OFFSET = 1_000_000
MAX_CANDIDATES = 500
SEARCH_PARAMETER = "search"
"""It holds Lucene's syntax, and a time-out does not stop a costly pattern. Such a query is only printed."""

router = APIRouter(prefix="/api")


async def _gate(request: Request) -> Gate:
    return request.app.state.gate


async def _turn_to_judge(request: Request) -> AsyncIterator[None]:
    async with request.app.state.gate.judging:
        yield


def _text(description: str, example: str, length: int = MAX_QUESTION_LENGTH) -> Any:
    return Query(min_length=1, max_length=length, description=description, examples=[example])


Store = Annotated[Gate, Depends(_gate)]
Concept = Annotated[str, _text("A concept, or the CURIE of an ontology's term.", "nausea")]
Format = Annotated[Style, Query(description="JSON, or a CSV download.")]
Offset = Annotated[int, Query(ge=0, le=MAX_OFFSET, description="How many to skip.")]
Limit = Annotated[int, Query(ge=0, le=MAX_LIMIT, description="How many to return; 0 for all.")]
Count = Annotated[int, Query(ge=1, le=MAX_LIMIT, description="How many to return.")]
Generic = Annotated[bool, Query(description='Keep answers that name nothing, such as "the intervention".')]


@router.get("/ask", response_model=list[Answer])
def ask(
    request: Request,
    gate: Store,
    q: Annotated[str, _text('A question, or a pattern such as "X help with nausea".', "what affects nausea?")],
    limit: Limit = DEFAULT_LIMIT,
    offset: Offset = 0,
    min_confidence: Annotated[float, Query(ge=0, le=1, description="Leave out less certain inferences.")] = 0,
    min_support: Annotated[int, Query(ge=1, description="Leave out what fewer distinct sentences state.")] = 1,
    min_documents: Annotated[int, Query(ge=1, description="Leave out what fewer sources state.")] = 1,
    kind: Annotated[str | None, Query(max_length=MAX_NAME_LENGTH, description="Keep answers of one class.")] = None,
    generic: Generic = False,
    format: Format = "json",
) -> Response:
    """Answer a question: a row for each proposition, best first, with its evidence.

    `limit`, `offset` and `X-Total-Count` count distinct answers, each of which may have several rows.
    """
    with gate.reading() as store:
        answers = store.ask(
            q,
            limit=limit or None,
            offset=offset,
            min_confidence=min_confidence,
            min_support=min_support,
            min_documents=min_documents,
            kind=kind,
            generic=generic,
        )
    asked = answers.asked and answers.asked._asdict()
    headers = remarks(notes=answers.notes, asked=asked, suggestions=answers.suggestions)
    return reply(request, answers.rows(), format, headers | paging(request, offset, limit, answers.total))


@router.get("/tree")
def tree(
    request: Request,
    gate: Store,
    q: Concept,
    limit: Limit = 0,
    offset: Offset = 0,
    generic: Generic = False,
    format: Format = "json",
) -> Response:
    """All that is known of a concept: a row for each meaning, parents first."""
    with gate.reading() as store:
        found = store.tree(q, generic=generic)
    return paged(request, found.rows(), offset, limit, format)


@router.get("/concept")
def concept(request: Request, gate: Store, q: Concept, generic: Generic = False) -> Response:
    """A concept's name, label and narrower concepts, with the rows of its tree as `meanings`."""
    with gate.reading() as store:
        found = store.tree(q, generic=generic)
    return reply(
        request, {"focus": found.focus, "label": found.label, "narrower": found.narrower, "meanings": found.rows()}
    )


@router.get("/picture", response_class=Response)
def picture(
    request: Request,
    gate: Store,
    q: Concept,
    limit: Annotated[int, Query(ge=0, le=MAX_LIMIT, description="Per branch; 0 for all.")] = BRANCHES,
    format: Annotated[Literal["svg", "dot", "mermaid"], Query(description="The picture's language.")] = "svg",
) -> Response:
    """A concept's hierarchy as a picture to download."""
    with gate.reading() as store:
        found = store.tree(q)
    media_type = "image/svg+xml" if format == "svg" else "text/plain"
    return Response(found.picture(format, limit=limit), headers=download(request, format), media_type=media_type)


@router.get("/explain")
def explain(
    request: Request,
    gate: Store,
    q: Annotated[str, _text("A statement with both ends named.", "ginger affects nausea")],
    limit: Limit = 0,
    offset: Offset = 0,
    format: Format = "json",
) -> Response:
    """The chains from sentences to a statement, or to its denial."""
    with gate.reading() as store:
        explanation = store.explain(q)
    return paged(request, explanation.rows(), offset, limit, format, remarks(notes=explanation.notes))


@router.get("/evidence", response_model=list[Evidence])
def evidence(
    request: Request,
    gate: Store,
    subject: Annotated[str, _text("As an answer gives it.", "ginger", MAX_NAME_LENGTH)],
    predicate: Annotated[str, _text("As an answer gives it.", "reduce", MAX_NAME_LENGTH)],
    object: Annotated[str, _text("As an answer gives it.", "nausea", MAX_NAME_LENGTH)],
    stance: Annotated[Stance, Query(description="As an answer gives it.")] = Stance.AFFIRMED,
    limit: Count = DEFAULT_LIMIT,
    offset: Offset = 0,
    format: Format = "json",
) -> Response:
    """The sentences that state one proposition."""
    with gate.reading() as store:
        found = store.evidence(subject, predicate, object, stance, limit=offset + limit + 1)
    return _open_ended(request, list(map(asdict, found[offset:])), offset, limit, format)


@router.get("/verify", response_model=ClaimCheck, dependencies=[Depends(_turn_to_judge, scope="function")])
def verify(
    request: Request,
    gate: Store,
    q: Annotated[str, _text("A sentence.", "Ginger reduces nausea.", MAX_HYPOTHESIS_LENGTH)],
    candidates: Annotated[int | None, Query(ge=1, le=MAX_CANDIDATES, description="Sentences to judge.")] = None,
    format: Format = "json",
) -> Response:
    """Check a claim: supported, contradicted, mixed or not found, with the sentences for and against."""
    with gate.reading() as store:
        check = store.verify(q, judge=request.app.state.judge, candidates=candidates)
    return reply(request, check.row() if format == "json" else flattened(check.row()), format)


@router.get("/foci")
def foci(
    request: Request, gate: Store, limit: Count = DEFAULT_LIMIT, offset: Offset = 0, format: Format = "json"
) -> Response:
    """The concepts with the most support."""
    with gate.reading() as store:
        rows = store.foci(limit=offset + limit + 1)
    return _open_ended(request, rows[offset:], offset, limit, format)


@router.get("/status")
def status(request: Request, gate: Store, format: Format = "json") -> Response:
    """Count what the store holds. It answers 503 while the database is down, so it serves as a health check."""
    with gate.reading() as store:
        return reply(request, store.status(), format)


@router.get("/queries")
def queries(request: Request, format: Format = "json") -> Response:
    """The named queries, with their parameters."""
    rows = [
        {name: getattr(query, name) for name in ("name", "summary", "parameters", "defaults", "example")}
        for query in named_queries().values()
        if SEARCH_PARAMETER not in query.parameters
    ]
    return reply(request, rows, format)


@router.get("/queries/{name}")
def run_query(
    request: Request, gate: Store, name: str, page_size: Count = PAGE_SIZE, offset: Offset = 0, format: Format = "json"
) -> Response:
    """Run a named query. Its own parameters go in the URL too, as text or JSON."""
    query = _named(name)
    if SEARCH_PARAMETER in query.parameters:
        raise InputError(f"The query {name!r} takes a raw search, so it is not run over HTTP. Use /api/verify.")
    given = {key: text for key, text in request.query_params.items() if key not in ("page_size", "offset", "format")}
    parameters = read_parameters(query, given)
    with gate.reading() as store:
        rows = store.query(query.name, parameters, timeout=QUERY_SECONDS)
    return paged(request, rows, offset, page_size, format)


@router.get("/queries/{name}/cypher", response_class=PlainTextResponse)
def print_query(request: Request, name: str) -> str:
    """A named query's Cypher with its parameters, to paste into Neo4j Browser or cypher-shell."""
    query = _named(name)
    return query.script(read_parameters(query, request.query_params))


def _named(name: str) -> NamedQuery:
    if name not in named_queries():
        raise NotFoundError(f"There is no query named {name[:40]!r}. /api/queries lists them; raw Cypher is not taken.")
    return named_queries()[name]


def _open_ended(request: Request, rows: list[Any], offset: int, limit: int, style: Style) -> Response:
    """A page of a list that was not counted: one row past the limit shows that there are more."""
    return reply(request, rows[:limit], style, next_page(request, offset + limit) if len(rows) > limit else {})
