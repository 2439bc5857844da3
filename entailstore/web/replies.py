"""Rows as JSON or CSV, with what there is to say about them in headers."""

import io
import json
import re
from collections.abc import Mapping, Sequence
from pathlib import PurePath
from typing import Any, Literal

from fastapi import Request, Response

from entailstore.tabular import write_csv

Style = Literal["json", "csv"]
Rows = Sequence[Mapping[str, Any]]


def reply(request: Request, data: Any, style: Style = "json", headers: Mapping[str, str] = {}) -> Response:
    if request.app.state.access.shared:
        data = _without_folders(data)
    if style == "json":
        text = json.dumps(data, ensure_ascii=False, separators=(",", ":"), default=str)
        return Response(text.encode(errors="replace"), headers=headers, media_type="application/json")
    file = io.StringIO(newline="")
    write_csv([data] if isinstance(data, Mapping) else data, file)
    return Response(file.getvalue(), headers={**headers, **download(request, "csv")}, media_type="text/csv")


def paged(
    request: Request, rows: Rows, offset: int, limit: int, style: Style, headers: Mapping[str, str] = {}
) -> Response:
    """One page of `rows`; all from `offset` on if `limit` is 0."""
    page = rows[offset:][: limit or None]
    return reply(request, page, style, {**headers, **paging(request, offset, limit, len(rows))})


def paging(request: Request, offset: int, limit: int, total: int) -> dict[str, str]:
    more = 0 < limit < total - offset
    return {"X-Total-Count": str(total)} | (next_page(request, offset + limit) if more else {})


def next_page(request: Request, offset: int) -> dict[str, str]:
    following = request.url.include_query_params(offset=offset)
    return {"Link": f'<{following.path}?{following.query}>; rel="next"'}


def remarks(**values: object) -> dict[str, str]:
    """A header for each value that is not empty. JSON keeps any text to one line of ASCII."""
    return {f"X-{name.title()}": json.dumps(value) for name, value in values.items() if value}


def download(request: Request, suffix: str) -> dict[str, str]:
    words = re.findall(r"[a-z0-9]+", f"{PurePath(request.url.path).name} {request.query_params.get('q', '')}".lower())
    return {"Content-Disposition": f'attachment; filename="{"-".join(words)[:80]}.{suffix}"'}


def _without_folders(data: Any) -> Any:
    """Readers on other machines learn each source's file name, and nothing of this machine's folders."""
    if isinstance(data, Mapping):
        return {
            name: PurePath(value).name if name in ("source", "spacy_model") and value else _without_folders(value)
            for name, value in data.items()
        }
    return [_without_folders(each) for each in data] if isinstance(data, list | tuple) else data
