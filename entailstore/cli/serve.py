"""The commands that keep running: `serve` and `mcp`."""

import contextlib
from importlib.util import find_spec
from typing import Annotated

from typer import Option, Typer

from entailstore.cli.options import Home, open_store
from entailstore.cli.output import note
from entailstore.cli.verify import JudgeName
from entailstore.errors import AssetError
from entailstore.verify.judges import get_judge

app = Typer()

SHORT_TOKEN = 16


@app.command()
def serve(
    port: Annotated[int, Option(min=0, max=65535, help="The port; 0 for any free one.")] = 8000,
    host: Annotated[str, Option(help="The address to listen on. Any but loopback needs a token.")] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None, Option(metavar="NAME", help="Answer to this host name, as behind a proxy. Needs a token.")
    ] = None,
    token: Annotated[str | None, Option(envvar="ENTAILSTORE_TOKEN", help="The secret that clients must send.")] = None,
    judge: JudgeName = None,
    home: Home = None,
) -> None:
    """Explore the store in a browser, and answer over HTTP, read-only.

    Example: entailstore serve --port 8080
    """
    from entailstore.web.guard import Access

    access = Access(host, allow_host or (), token)
    if token and len(token) < SHORT_TOKEN:
        note(f"The token is short enough to guess. Use {SHORT_TOKEN} random characters or more.")

    from entailstore.web.server import listen, make_server, warm_up

    with listen(access, port) as listener, open_store(home) as store, contextlib.suppress(KeyboardInterrupt):
        server = make_server(store, access, judge=get_judge(judge) if judge else None)
        warm_up(store)
        note(f"Serving on http://{access.url_host}:{listener.getsockname()[1]} (the API is at /docs). Ctrl+C stops it.")
        server.run([listener])


@app.command()
def mcp(judge: JudgeName = None, home: Home = None) -> None:
    """Offer ask, tree, explain and verify to an assistant, over stdio (the mcp extra).

    Example: entailstore mcp --home ~/stores/health
    """
    if not find_spec("mcp"):
        raise AssetError('This needs the mcp extra. In the checkout, run: pip install ".[mcp]"')
    from entailstore.web.assistant import create_server

    with open_store(home) as store, contextlib.suppress(KeyboardInterrupt):
        create_server(store, judge=get_judge(judge) if judge else None).run("stdio")
