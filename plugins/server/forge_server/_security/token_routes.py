"""`/api/forge/v1/tokens`."""

from typing import Any

from attrs import frozen
from litestar import Request, Router, delete, get, post
from litestar.params import FromPath, FromQuery

from forge_server._http.bodies import Body
from forge_server._http.callers import Caller
from forge_server._http.replies import Data, timestamp
from forge_server._security.tokens import Kind, Token, Tokens, expiry_after


@frozen
class NewToken:
    name: str = ""
    days: float | None = None


@frozen
class ShownToken:
    id: str
    user: str
    kind: Kind
    name: str
    created_at: str
    expires_at: str | None


@frozen
class CreatedToken:
    token: ShownToken
    secret: str


@post()
async def create_token(
    request: Request[Any, Token | None, Any], registry: Caller, data: Body[NewToken]
) -> Data[CreatedToken]:
    """Make an API token for the caller. Its secret is shown this once."""
    ends = [expiry_after(data.days)]
    if request.auth:  # Or a token could escape its own expiry.
        ends.append(await Tokens(registry).latest_expiry(request.auth))
    expires_at = min(filter(None, ends), default=None)
    token, secret = await Tokens(registry).create(registry.user, name=data.name, expires_at=expires_at)
    return Data(CreatedToken(_shown(token), secret))


@get()
async def list_tokens(registry: Caller, user: FromQuery[str] = "") -> Data[list[ShownToken]]:
    """The caller's tokens and signed-in browsers; for an admin, any user's."""
    return Data([_shown(token) for token in await Tokens(registry).list(user or registry.user)])


@delete("/{token_id:str}")
async def revoke_token(registry: Caller, token_id: FromPath[str]) -> None:
    """Revoke a token of the caller's; for an admin, any user's."""
    await Tokens(registry).revoke(token_id)


def _shown(token: Token) -> ShownToken:
    expires_at = timestamp(token.expires_at) if token.expires_at else None
    return ShownToken(token.id, token.user, token.kind, token.name, timestamp(token.created_at), expires_at)


ROUTER = Router("/tokens", route_handlers=[create_token, list_tokens, revoke_token], tags=["Tokens"])
