"""Who may ask, and how much: checks that run before a request reaches a route."""

import ipaddress
import re
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from entailstore.errors import InputError

MAX_URL_BYTES = 16_384
LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")

SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


@dataclass(frozen=True)
class Access:
    """The address to listen on, the other names that it goes by, and the token that the API asks for."""

    host: str = "127.0.0.1"
    names: Sequence[str] = ()
    token: str | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        if self.shared and not self.token:
            raise InputError(
                f"Serving as {self.names[0] if self.names else self.host!r} lets other machines read the store, so it "
                "needs a token. Set ENTAILSTORE_TOKEN to a long random text, or give --token."
            )
        if self.token and not re.fullmatch(r"[!-~]+", self.token):
            raise InputError("The token must fit in an HTTP header. Use ASCII letters, digits and punctuation only.")
        for name in self.names:
            if not re.fullmatch(r"[\w.-]+|\[[\da-fA-F:]+\]", name):
                raise InputError(f"{name!r} is no host name. Write it like kb.example.org, with no scheme or port.")

    @property
    def shared(self) -> bool:
        """Whether other machines can reach the server, directly or through a proxy."""
        try:
            return bool(self.names) or not ipaddress.ip_address(self.host).is_loopback
        except ValueError:
            return self.host != "localhost"

    @property
    def url_host(self) -> str:
        return f"[{self.host}]" if ":" in self.host else self.host

    def answers_to(self, host_header: str) -> bool:
        """A page that rebinds its own name to this address lacks the token, so a shared server needs no list."""
        known = {name.lower() for name in (*LOOPBACK_NAMES, self.url_host, *self.names)}
        return (self.shared and not self.names) or re.sub(r":\d+$", "", host_header).lower() in known

    def admits(self, authorization: str) -> bool:
        scheme, _, token = authorization.partition(" ")
        return not self.token or (
            scheme.lower() == "bearer" and secrets.compare_digest(token.encode(), self.token.encode())
        )


def problem(status: int, detail: str, headers: dict[str, str] | None = None) -> JSONResponse:
    return JSONResponse({"detail": detail}, status, headers)


class Guard:
    """ASGI middleware that refuses what `access` or the limits rule out, and gives every reply its safety headers."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        holds_data = scope["path"].startswith("/api/")

        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                caching = {"Cache-Control": "no-store" if holds_data else "no-cache"}
                MutableHeaders(scope=message).update(SECURITY_HEADERS | caching)
            await send(message)

        refusal = self._refusal(scope, holds_data)
        # HEAD is answered as GET; the server leaves out the body.
        await (refusal or self._app)(dict(scope, method="GET"), receive, send_safely)

    def _refusal(self, scope: Scope, holds_data: bool) -> JSONResponse | None:
        headers, closing = Headers(scope=scope), {"Connection": "close"}
        if not self._access.answers_to(headers.get("host", "")):
            return problem(400, "This server does not go by that host name. Use localhost, or serve with --allow-host.")
        if (size := len(scope["path"]) + len(scope["query_string"])) > MAX_URL_BYTES:
            return problem(414, f"The URL has {size:,} bytes, and the limit is {MAX_URL_BYTES:,}. Shorten it.")
        if scope["method"] not in ("GET", "HEAD"):
            return problem(405, "This server only reads. Use GET.", closing | {"Allow": "GET, HEAD"})
        if headers.get("content-length", "0") != "0" or "transfer-encoding" in headers:
            return problem(413, "A request has no body. Put its parameters in the URL.", closing)
        if not holds_data:
            return None
        if headers.get("sec-fetch-site", "none") not in ("none", "same-origin") and "sec-fetch-user" not in headers:
            return problem(403, "Pages of other sites may not call this API. Call it from a program.")
        if not self._access.admits(headers.get("authorization", "")):
            detail = "This server needs its token. Send the header `Authorization: Bearer TOKEN`."
            return problem(401, detail, {"WWW-Authenticate": "Bearer"})
        return None
