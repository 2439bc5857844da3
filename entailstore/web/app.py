"""The application: the API, the explorer's files, and the one place where errors become replies."""

import logging
import mimetypes
from pathlib import Path

from fastapi import FastAPI, Request, Response, Security
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles
from starlette.middleware.gzip import GZipMiddleware

from entailstore import __version__
from entailstore.errors import EmptyStoreError, EntailstoreError, InputError, NotFoundError, UnavailableError
from entailstore.service import EntailStore
from entailstore.verify.judges import JudgeChoice
from entailstore.web import api
from entailstore.web.gate import Gate
from entailstore.web.guard import Access, Guard, problem

log = logging.getLogger(__name__)

STATIC = Path(__file__).parent / "static"
PAGES = ("/", "/ask", "/concept", "/graph", "/explain", "/verify", "/docs")
"""The explorer's views. One page serves them all, and draws the one that its URL names."""

DESCRIPTION = """\
Read-only access to a store. Lists are plain JSON arrays, as the command line prints them.

A list that was cut has a `Link` header to its next page, and `X-Total-Count` where the total is known. \
`X-Notes` holds a JSON list of what a reader should know, such as why there is no answer.

An error is `{"detail": "the cause and the way out"}`."""

_ERRORS = {
    400: "The request can't be used as given.",
    404: "The store has no such concept or query.",
    409: "The store is empty.",
    422: "A parameter is missing or out of range.",
    503: "The database is down, or the server is too busy. Try again after `Retry-After` seconds.",
}


def create_app(store: EntailStore, access: Access | None = None, *, judge: JudgeChoice = None) -> FastAPI:
    """An ASGI application for `store`, by default for this machine's users only. `judge` checks claims."""
    access = access or Access()
    # FastAPI's own documentation pages load from a CDN, so the explorer draws /docs itself.
    app = FastAPI(
        title="entailstore",
        version=__version__,
        description=DESCRIPTION,
        docs_url=None,
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.gate, app.state.access, app.state.judge = Gate(store), access, judge
    app.include_router(
        api.router,
        responses={status: {"description": text} for status, text in _ERRORS.items()},
        # Guard checks the token. This only declares it in the OpenAPI document.
        dependencies=[Security(HTTPBearer(auto_error=False))] if access.token else [],
    )
    mimetypes.add_type("text/javascript", ".js")  # some Windows registries say text/plain, which browsers won't run
    app.mount("/static", StaticFiles(directory=STATIC))
    for path in PAGES:
        app.add_api_route(path, _page, include_in_schema=False)
    for kind in (EntailstoreError, RequestValidationError, Exception):
        app.add_exception_handler(kind, _failure)
    if access.shared:
        app.add_middleware(GZipMiddleware, compresslevel=3)
    app.add_middleware(Guard, access=access)
    return app


async def _page() -> FileResponse:
    return FileResponse(STATIC / "index.html")


async def _failure(request: Request, error: Exception) -> Response:
    match error:
        case RequestValidationError():
            faults = " ".join(f"{fault['loc'][-1]}: {fault['msg']}." for fault in error.errors())
            return problem(422, f"{faults} /docs lists the parameters.")
        case NotFoundError():
            return problem(404, str(error))
        case InputError():
            return problem(400, str(error))
        case EmptyStoreError():
            return problem(409, str(error))
        case UnavailableError():
            return problem(503, str(error), {"Retry-After": "2"})
    log.error("%s failed: %s", request.url.path, error)  # these messages name addresses, users and folders
    return problem(500, "The store could not answer. The server's log has the cause.")
