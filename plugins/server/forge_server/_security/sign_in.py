"""From a request's token or cookie to its user."""

from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import IPv6Address, ip_network
from typing import Any

from litestar.connection import ASGIConnection

from forge_core import Runtime
from forge_core.plugin import LOCAL_USER
from forge_registry import Registry
from forge_server._http.errors import Refusal
from forge_server._security.rates import Rate, Recent
from forge_server._security.tokens import Token, find_token
from forge_server._settings import Settings

Connection = ASGIConnection[Any, Any, Any, Any]


class NotSignedIn(Refusal):
    def __init__(self, message: str) -> None:
        super().__init__(401, message, {"WWW-Authenticate": "Bearer"})


class SignIn:
    def __init__(self, runtime: Runtime, settings: Settings, public_url: str) -> None:
        self._runtime = runtime
        self._failures = Rate(
            settings.failed_sign_ins_per_minute, "failed sign-ins", "failed_sign_ins_per_minute"
        )
        self._accepted = Recent[int, None]()

    async def caller(self, connection: Connection) -> tuple[str, Token | None]:
        scheme, _, secret = connection.headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer" or not (secret := secret.strip()):
            raise NotSignedIn("Send `Authorization: Bearer TOKEN`. `forge tokens create` makes a token.")
        with self.attempt(connection, secret):
            token = await find_token(self._runtime, secret)
            if not token:
                raise NotSignedIn("The token is wrong, has expired or was revoked. Get a new one.")
            person = await Registry(self._runtime, token.user).person()
            if person.role == "removed" or person.id == LOCAL_USER:
                raise Refusal(403, f"The user {person.id!r} was removed. Ask an admin.")
            return token.user, token

    @contextmanager
    def attempt(self, connection: Connection, secret: str) -> Iterator[None]:
        address = _address(connection)
        if hash(secret) not in self._accepted:
            self._failures.check(address)
        try:
            yield
        except Refusal:
            self._accepted.pop(hash(secret), None)
            self._failures.spend(address)
            raise
        self._accepted.note(hash(secret), None)


def _address(connection: Connection) -> str:
    """One IPv6 customer has a whole /64."""
    host = connection.client.host if connection.client else ""
    try:
        address = IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
