"""The server's own API, called within the process as the visitor. So a page can do just what they can."""

import re
from typing import Any, TypeAlias, cast
from urllib.parse import quote

import httpx2
from litestar import Request
from litestar.di import NamedDependency
from litestar.params import SkipValidation
from litestar.types import Receive, Scope, Send

from forge_server import Refusal

_PASSED_ON = ("authorization", "cookie", "host", "origin", "sec-fetch-site")
MAX_PAGES = 20


class Client:
    """A `path` has `{}` for each of `names`. Queries leave out None. A failure is raised as its `Refusal`."""

    def __init__(self, request: Request[Any, Any, Any]) -> None:
        self._request = request

    async def get(self, path: str, *names: object, **query: Any) -> Any:
        """The reply's `data`."""
        return (await self.request("GET", path, *names, params=query)).json()["data"]

    async def page(self, path: str, *names: object, **query: Any) -> tuple[list[Any], str | None]:
        """With the token of the next page."""
        reply = (await self.request("GET", path, *names, params=query)).json()
        return reply["data"], reply.get("pagination", {}).get("next_page_token")

    async def all(self, path: str, *names: object, **query: Any) -> list[Any]:
        """Every page of a list that is expected to be short, up to 2,000 entries."""
        found, token = list[Any](), None
        for _ in range(MAX_PAGES):
            entries, token = await self.page(path, *names, **query, limit=100, page_token=token)
            found += entries
            if not token:
                break
        return found

    async def send(self, method: str, path: str, *names: object, json: Any = None, **query: Any) -> Any:
        """The reply's `data`, if it has any."""
        reply = await self.request(method, path, *names, json=json, params=query)
        return reply.json().get("data") if reply.content else None

    async def request(self, method: str, path: str, *names: object, **options: Any) -> httpx2.Response:
        """`options` are those of an `httpx2.Request`."""
        given = self._request.headers
        headers = {name: given[name].encode("latin-1") for name in _PASSED_ON if name in given}
        request = httpx2.Request(
            method,
            f"http://forge{path.format(*map(_segment, names))}",
            headers=headers | options.pop("headers", {}),
            params={key: value for key, value in options.pop("params", {}).items() if value is not None},
            **options,
        )
        client = self._request.client or ("", 0)
        reply = await httpx2.ASGITransport(cast(Any, self._app), client=client).handle_async_request(request)
        await reply.aread()
        if reply.is_error:
            raise Refusal(reply.status_code, reply.json()["error"]["message"])
        return reply

    async def _app(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope["state"] = {}
        await self._request.app(scope, receive, send)


def _segment(name: object) -> str:
    """A name must never lead to another route."""
    if re.fullmatch(r"\.*|.*/.*", str(name), re.DOTALL):
        raise Refusal(404, f"Nothing is named {str(name)[:80]!r}.")
    return quote(str(name), safe="")


Api: TypeAlias = NamedDependency[SkipValidation[Client]]


async def provide_api(request: Request[Any, Any, Any]) -> Client:
    return Client(request)
