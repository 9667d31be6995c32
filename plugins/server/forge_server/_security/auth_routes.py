"""`/api/v1/auth`: who the caller is, and a browser's way in and out."""

import secrets
from contextlib import suppress
from typing import Any, Literal

from attrs import frozen
from litestar import Request, Response, Router, get, post
from litestar.params import FromQuery
from litestar.response import Redirect

from forge_registry import NotFound, Registry
from forge_server._http.callers import PUBLIC, Caller
from forge_server._http.errors import Refusal
from forge_server._http.redirects import own_path
from forge_server._http.replies import Data
from forge_server._security.browser_routes import failed_sign_in
from forge_server._security.claims import display_name
from forge_server._security.cookies import LOGIN_SECONDS, Login
from forge_server._security.gate import gate_of
from forge_server._security.refusals import NotSignedIn
from forge_server._security.sign_in import OpenId, SignIn
from forge_server._security.tokens import Tokens, find_token


@frozen
class MeSubject:
    id: str
    display_name: str
    type: str = "user"


@frozen
class Me:
    type: Literal["default", "oidc-connected"]
    tenant_id: str
    subject: MeSubject
    roles: list[str]


@get("/me")
async def me(request: Request[Any, Any, Any], registry: Caller) -> Data[Me]:
    """Who the caller is."""
    user, sign_in = await registry.me(), gate_of(request).sign_in
    subject = MeSubject(user.id, await display_name(registry.runtime, user.id))
    return Data(
        Me(
            "oidc-connected" if sign_in and sign_in.openid else "default",
            user.tenant,
            subject,
            [user.role],
        )
    )


@get("/login", opt=PUBLIC, status_code=302, exception_handlers={Exception: failed_sign_in})
async def log_in(request: Request[Any, Any, Any], return_to: FromQuery[str] = "/") -> Redirect:
    """Send a browser to the sign-in provider, and afterwards to a path on this server."""
    if not (sign_in := gate_of(request).sign_in):
        return Redirect(own_path(return_to))
    openid, login = _openid(sign_in), Login.begin(return_to)
    cookie = openid.login_jar.holding(login.as_cookie(), LOGIN_SECONDS)
    return Redirect(await openid.issuer.login_url(login), cookies=[cookie])


@get("/callback", opt=PUBLIC, status_code=302, exception_handlers={Exception: failed_sign_in})
async def finish_login(request: Request[Any, Any, Any]) -> Redirect:
    """Where the sign-in provider sends a browser back, with `state` and a `code` or an `error`."""
    gate, query = gate_of(request), request.query_params
    if not gate.sign_in:
        return Redirect("/")
    openid = _openid(gate.sign_in)
    with gate.sign_in.attempt(request):
        login = Login.from_cookie(request.cookies.get(openid.login_jar.key, ""))
        state = query.get("state", "").encode(errors="replace")
        if not (login and secrets.compare_digest(login.state.encode(), state)):
            raise NotSignedIn(
                "This browser began no such sign-in, or took too long. "
                f"Begin at {gate.public_url}/api/v1/auth/login."
            )
        if not (code := query.get("code")):
            raise NotSignedIn(f"The sign-in provider refused: {query.get('error', '')!r:.80}. Sign in again.")
        secret = await openid.finish(login, code)
    cookies = [gate.sign_in.token_jar.holding(secret, openid.browser_seconds), openid.login_jar.emptied()]
    return Redirect(login.return_to, cookies=cookies)


@post("/logout", opt=PUBLIC, status_code=204)
async def log_out(request: Request[Any, Any, Any]) -> Response[None]:
    """End this browser's sign-in here, but not at the sign-in provider."""
    sign_in, runtime = gate_of(request).sign_in, request.app.state.runtime
    if not sign_in:
        return Response(None)
    if token := await find_token(runtime, sign_in.cookie(request) or ""):
        with suppress(NotFound):  # Another tab was first.
            await Tokens(Registry(runtime, token.user)).revoke(token.id)
    return Response(None, cookies=[sign_in.token_jar.emptied()])


def _openid(sign_in: SignIn) -> OpenId:
    if not sign_in.openid:
        raise Refusal(404, "This server takes only API tokens. [server.oidc] lets browsers sign in.")
    return sign_in.openid


ROUTER = Router("/auth", route_handlers=[me, log_in, finish_login, log_out], tags=["Auth"])
