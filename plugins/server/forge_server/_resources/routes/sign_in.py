"""The two addresses that a browser visits to sign a user in to an MCP server."""

import hashlib
from contextlib import suppress
from html import escape
from typing import Any
from urllib.parse import urlencode, urlsplit

from litestar import MediaType, Request, Response, Router, get
from litestar.params import FromQuery
from litestar.response import Redirect

from forge_core import ForgeError, InputError
from forge_server._http.callers import PUBLIC
from forge_server._http.errors import Refusal, fit_to_show
from forge_server._resources.browser_sign_in import BROWSER_SECONDS, BrowserSignIn
from forge_server._resources.sign_in_links import Ticket, read_ticket
from forge_server._security.cookies import Jar
from forge_server._security.gate import Gate

AnyRequest = Request[Any, Any, Any]
_CONFIRMATION = """<!doctype html>
<meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Sign in to {server}</title>
<h1>Sign in to {server}</h1>
<p>The agents of the Forge user <strong>{user}</strong> will be able to act as you there.
If you are not {user}, close this page.</p>
<p><a href="{url}" rel="noreferrer">I am {user}: continue to {host}</a></p>
"""


@get("/start", opt=PUBLIC)
async def start_server_sign_in(request: AnyRequest, ticket: FromQuery[str]) -> Response[Any]:
    """Where a sign-in link leads. It sends the browser on to the MCP server's own sign-in."""
    runtime, gate = request.app.state.runtime, request.app.state.gate
    wanted = read_ticket(runtime, ticket)
    gate.requests.spend(wanted.user)  # Each visit asks the MCP server, and stores a sign-in.
    is_known = await _is_the_user(request, gate, wanted)
    try:
        url, state, kept = await BrowserSignIn(runtime, gate.public_url).start(wanted)
    except ForgeError as error:
        return _failure(request, wanted, error)
    response = Redirect(url) if is_known else _confirmation(wanted, url)
    response.set_cookie(_jar(gate, state).holding(kept, BROWSER_SECONDS))
    return response


@get(["/callback", "/callback/{issuer:str}"], opt=PUBLIC)
async def finish_server_sign_in(request: AnyRequest) -> Response[Any]:
    """Where the MCP server's sign-in sends the browser back, with `state` and a `code` or an `error`."""
    gate, state = request.app.state.gate, request.query_params.get("state", "")
    sign_in, jar = BrowserSignIn(request.app.state.runtime, gate.public_url), _jar(gate, state)
    attempt = sign_in.attempt(state, request.cookies.get(jar.key, ""))
    try:
        query = request.scope["query_string"].decode("latin-1")
        await sign_in.finish(attempt, f"{request.scope['path']}?{query}")
    except ForgeError as error:
        return _failure(request, attempt.ticket, error)
    response = _success(request, attempt.ticket)
    response.set_cookie(jar.emptied())
    return response


async def _is_the_user(request: AnyRequest, gate: Gate, ticket: Ticket) -> bool:
    """Whoever finishes lends their account to the link's user, so a link must not work unseen on others."""
    if not gate.sign_in:
        return True
    visitor = None
    if "authorization" in request.headers or gate.sign_in.cookie(request):
        with suppress(Refusal):
            visitor = (await gate.sign_in.caller(request))[0].user
    if visitor not in (None, ticket.user):
        raise Refusal(403, "This sign-in link was made for another user. Ask for one of your own.")
    return visitor is not None


def _confirmation(ticket: Ticket, url: str) -> Response[Any]:
    texts = {"server": ticket.server, "user": ticket.user, "url": url, "host": urlsplit(url).netloc}
    page = _CONFIRMATION.format_map({key: escape(text) for key, text in texts.items()})
    return Response(page, media_type=MediaType.HTML)


def _success(request: AnyRequest, ticket: Ticket) -> Response[Any]:
    if ticket.return_to:
        return _back(request, ticket, isSuccess="true")
    if "text/html" in request.headers.get("accept", ""):
        return Response("You are signed in. You can close this tab.", media_type=MediaType.TEXT)
    return Response({"success": True})


def _failure(request: AnyRequest, ticket: Ticket, error: ForgeError) -> Response[Any]:
    if ticket.return_to:
        reason = fit_to_show(request.app.state.runtime, str(error))[:300]
        return _back(request, ticket, isSuccess="false", reason=reason)
    raise InputError(str(error)) if type(error) is ForgeError else error


def _back(request: AnyRequest, ticket: Ticket, **outcome: str) -> Response[Any]:
    path, mark, fragment = ticket.return_to.partition("#")
    query = ("&" if "?" in path else "?") + urlencode(outcome)
    return Redirect(request.app.state.gate.public_url + path + query + mark + fragment)


def _jar(gate: Gate, state: str) -> Jar:
    """A cookie for each sign-in, since a turn may ask for several at once."""
    digest = hashlib.sha256(state.encode(errors="replace")).hexdigest()[:12]
    return Jar(f"forge_mcp_{digest}", secure=gate.public_url.startswith("https:"))


router = Router(
    "/mcp-servers/oauth", tags=["MCP servers"], route_handlers=[start_server_sign_in, finish_server_sign_in]
)
