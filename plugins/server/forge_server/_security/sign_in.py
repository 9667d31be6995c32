"""From a request's token or cookie to its user."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ipaddress import IPv6Address, ip_network
from typing import TYPE_CHECKING, Any

from litestar.connection import ASGIConnection

from forge_core import Runtime
from forge_core.plugin import LOCAL_USER
from forge_registry import Registry
from forge_server._security import claims
from forge_server._security.cookies import Jar, Login
from forge_server._security.rates import Rate, Recent
from forge_server._security.refusals import NotAdmitted, NotSignedIn, no_access
from forge_server._security.tokens import PREFIX, Kind, Token, Tokens, find_token
from forge_server._settings import Oidc, Settings

if TYPE_CHECKING:
    from forge_server._security.issuer import Issuer

Connection = ASGIConnection[Any, Any, Any, Any]
_READS = ("GET", "HEAD")


class OpenId:
    """Sign-in through the issuer of `[server.oidc]`."""

    def __init__(self, runtime: Runtime, settings: Oidc, public_url: str) -> None:
        from forge_server._security import issuer  # Its libraries cost time and memory.

        self._runtime, self._settings = runtime, settings
        self.issuer: Issuer = issuer.Issuer(settings, f"{public_url}/api/v1/auth/callback")
        self.login_jar = Jar("forge_login", secure=public_url.startswith("https:"))
        self.failure_jar = Jar("forge_sign_in_failure", secure=public_url.startswith("https:"))
        self.browser_seconds = settings.browser_hours * 3600

    async def user_of(self, id_token: str) -> str:
        return await claims.admit(self._runtime, self._settings, await self.issuer.claims(id_token))

    async def require_role(self, user: str) -> None:
        """Forge's own tokens stop while the user's newest ID token has no role that lets them in."""
        if self._settings.member_roles:
            await claims.require_role(self._runtime, self._settings, user)

    async def finish(self, login: Login, code: str) -> str:
        """The secret for the browser's cookie: a token of Forge's own, so that signing out ends it."""
        user = await claims.admit(self._runtime, self._settings, await self.issuer.redeem(code, login))
        tokens = Tokens(await _admitted(self._runtime, user))
        _, secret = await tokens.create(user, kind="browser", expires_at=time.time() + self.browser_seconds)
        return secret


class SignIn:
    def __init__(self, runtime: Runtime, settings: Settings, public_url: str) -> None:
        self._runtime = runtime
        self.openid = OpenId(runtime, settings.oidc, public_url) if settings.oidc else None
        self.token_jar = Jar("forge_token", secure=public_url.startswith("https:"))
        self._failures = Rate(
            settings.failed_sign_ins_per_minute, "failed sign-ins", "failed_sign_ins_per_minute"
        )
        self._accepted = Recent[int, None]()

    async def caller(self, connection: Connection) -> tuple[Registry, Token | None]:
        """With the token, unless it is an ID token."""
        secret, kind = self._credential(connection)
        with self.attempt(connection, secret):
            if self.openid and kind == "api" and not secret.startswith(PREFIX):
                return await _admitted(self._runtime, await self.openid.user_of(secret)), None
            token = await find_token(self._runtime, secret)
            if not token or token.kind != kind:
                fix = "Get a new one" if kind == "api" else "Sign in again"
                raise NotSignedIn(f"The token is wrong, has expired or was revoked. {fix}.")
            if self.openid:
                await self.openid.require_role(token.user)
            return await _admitted(self._runtime, token.user), token

    async def still_admits(self, connection: Connection) -> bool:
        """For a reply that is on its way: whether its user, and any token of Forge's, still have access."""
        if connection.auth and not await find_token(self._runtime, self._credential(connection)[0]):
            return False
        with suppress(NotAdmitted):
            return bool(await _admitted(self._runtime, connection.user.user))
        return False

    def cookie(self, connection: Connection) -> str | None:
        """A browser sends it whoever asks, so a change must also show that it comes from our own page."""
        secret = connection.cookies.get(self.token_jar.key)
        # The gate has refused these headers already if they name another site.
        vouched = "origin" in connection.headers or connection.headers.get("sec-fetch-site") == "same-origin"
        if secret and not vouched and connection.scope.get("method") not in _READS:
            raise NotAdmitted("A change that is signed in by a cookie needs an Origin header. Use a token.")
        return secret

    @contextmanager
    def attempt(self, connection: Connection, secret: str | None = None) -> Iterator[None]:
        """Counts a failure against the address. A secret that last worked is tried even past the limit,
        so that one bad client does not lock out all who share its address."""
        if secret is None or hash(secret) not in self._accepted:
            self._failures.check(_address(connection))
        try:
            yield
        except (NotSignedIn, NotAdmitted):
            self._accepted.pop(hash(secret), None)
            self._failures.spend(_address(connection))
            raise
        self._accepted.note(hash(secret), None)

    def _credential(self, connection: Connection) -> tuple[str, Kind]:
        scheme, _, bearer = connection.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer" and bearer.strip():
            return bearer.strip(), "api"
        if cookie := self.cookie(connection):
            return cookie, "browser"
        other_way = ", or sign in at /api/v1/auth/login" if self.openid else ""
        raise NotSignedIn(
            f"Send `Authorization: Bearer TOKEN`{other_way}. `forge tokens create` makes a token."
        )


async def _admitted(runtime: Runtime, user: str) -> Registry:
    registry = Registry(runtime, user)
    known = await registry.me()
    # Another tenant's user would run on this one's keys and MCP servers.
    is_ours = known.tenant == (await Registry(runtime).me()).tenant
    if user == LOCAL_USER or not is_ours or known.role not in ("admin", "member"):
        raise no_access(user)
    return registry


def _address(connection: Connection) -> str:
    """One IPv6 customer has a whole /64."""
    host = connection.client.host if connection.client else ""
    try:
        address = IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
