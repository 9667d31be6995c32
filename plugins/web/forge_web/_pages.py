"""Replies that are HTML: whole pages, redirects and errors."""

from http import HTTPStatus
from typing import Any, TypeAlias
from urllib.parse import quote, unquote, urlencode

from litestar import Request, Response
from litestar.datastructures import Cookie
from litestar.di import NamedDependency
from litestar.params import SkipValidation

from forge_server import explain_error
from forge_web._api import Client
from forge_web._templates import off_the_loop, render

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
    "connect-src 'self'; frame-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_NOTICE = "forge_notice"

Html: TypeAlias = Response[str]


class Viewer:
    def __init__(self, request: Request[Any, Any, Any]) -> None:
        self._request = request

    async def page(self, template: str, /, **values: Any) -> Html:
        """A template that extends `base.html`. It is given `me`, as `/auth/me` has it, and `path`."""
        me = await Client(self._request).get("/api/v1/auth/me")
        return await off_the_loop(self.anonymous_page, template, me=me, **values)

    def anonymous_page(self, template: str, /, status: int = 200, **values: Any) -> Html:
        cookies, url = self._request.cookies, self._request.url
        notice = unquote(cookies.get(_NOTICE, ""))
        theme = cookies.get("forge_theme") if cookies.get("forge_theme") in ("light", "dark") else ""
        reply = fragment(template, **{"me": None} | values, path=url.path, notice=notice, theme=theme)
        reply.status_code = status
        if notice:
            reply.delete_cookie(_NOTICE)
        return reply


def fragment(template: str, /, **values: Any) -> Html:
    """A part of a page, for a script to put in place."""
    headers = {"Content-Security-Policy": POLICY}
    return Response(str(render(template, **values)), media_type="text/html", headers=headers)


def go_to(path: str, notice: str = "") -> Html:
    """What a form answers with once it has worked. The next page shows the notice."""
    cookie = Cookie(_NOTICE, value=quote(notice[:300]), max_age=30, httponly=True, samesite="strict")
    headers = {"Location": path}
    return Response(
        "", status_code=303, media_type="text/html", headers=headers, cookies=[cookie] * bool(notice)
    )


def error_page(request: Request[Any, Any, Any], error: Exception) -> Html:
    """A script gets only the message, as text."""
    status, message = explain_error(request, error)
    if "text/html" not in request.headers.get("accept", ""):
        return Response(message, status_code=status, media_type="text/plain")
    if status == 401:
        wanted = f"{quote(request.url.path)}?{request.url.query}".removesuffix("?")
        back = wanted if request.method == "GET" else "/"
        return go_to(f"/sign-in?{urlencode({'return_to': back})}")
    title = HTTPStatus(status).phrase.capitalize()
    return Viewer(request).anonymous_page("error.html", status, title=title, message=message)


View: TypeAlias = NamedDependency[SkipValidation[Viewer]]


async def provide_view(request: Request[Any, Any, Any]) -> Viewer:
    return Viewer(request)
