"""`/api/forge/v1/sign-in`: what a page for signing in needs of the server."""

import time
from typing import Any, Literal
from urllib.parse import quote, unquote, urlencode

from attrs import frozen
from litestar import Request, Response, Router, get, post
from litestar.response import Redirect

from forge_server._http.callers import PUBLIC, Caller
from forge_server._http.errors import Refusal, error_reply, explain_error
from forge_server._http.redirects import own_path
from forge_server._http.replies import Data
from forge_server._security.cookies import Login
from forge_server._security.gate import gate_of
from forge_server._security.tokens import DAY, Token, Tokens

_PAGE = "sign_in_page"
"""The name of a plugin's route."""
_BROWSER_SECONDS = 30 * DAY
_FAILURE_SECONDS = 60


@frozen
class WayIn:
    method: Literal["none", "token", "oidc"]
    failure: str | None = None
    """Why this browser's sign-in has just failed. It is given once."""


@get(opt=PUBLIC)
async def get_way_in(request: Request[Any, Any, Any]) -> Response[Data[WayIn]]:
    """How a browser signs in here."""
    sign_in = gate_of(request).sign_in
    if not (sign_in and sign_in.openid):
        return Response(Data(WayIn("token" if sign_in else "none")))
    jar = sign_in.openid.failure_jar
    failure = unquote(request.cookies.get(jar.key, ""))
    return Response(Data(WayIn("oidc", failure or None)), cookies=[jar.emptied()] if failure else [])


@post(status_code=204)
async def sign_browser_in(request: Request[Any, Token | None, Any], registry: Caller) -> Response[None]:
    """Exchange the caller's API token for a cookie, which ends no later than the token does."""
    sign_in, given, now = gate_of(request).sign_in, request.auth, time.time()
    if not sign_in or sign_in.openid:
        raise Refusal(404, "Browsers do not sign in with a token here. Open /api/v1/auth/login.")
    if not (given and given.kind == "api"):  # Or a cookie could renew itself for ever.
        raise Refusal(400, "Send the token as `Authorization: Bearer TOKEN`.")
    expires_at = min(filter(None, (now + _BROWSER_SECONDS, given.expires_at)))
    tokens = Tokens(registry)
    _, secret = await tokens.create(registry.user, kind="browser", expires_at=expires_at, made_from=given.id)
    return Response(None, cookies=[sign_in.token_jar.holding(secret, expires_at - now)])


def failed_sign_in(request: Request[Any, Any, Any], error: Exception) -> Response[Any]:
    """Back to any page for signing in. A reason in its address would let any link put words there."""
    sign_in, page = gate_of(request).sign_in, request.app.get_handler_index_by_name(_PAGE)
    if not (sign_in and sign_in.openid and page and "text/html" in request.headers.get("accept", "")):
        return error_reply(request, error)
    login = Login.from_cookie(request.cookies.get(sign_in.openid.login_jar.key, ""))
    return_to = own_path(request.query_params.get("return_to") or (login.return_to if login else "/"))
    reason = quote(explain_error(request, error)[1][:300], errors="replace")
    cookie = sign_in.openid.failure_jar.holding(reason, _FAILURE_SECONDS)
    return Redirect(f"{page['paths'][0]}?{urlencode({'return_to': return_to})}", cookies=[cookie])


ROUTER = Router("/sign-in", route_handlers=[get_way_in, sign_browser_in], tags=["Auth"])
