"""What a browser keeps: a sign-in that is under way, and then its token."""

import re
import secrets
from typing import Self

from attrs import frozen
from litestar.datastructures import Cookie

from forge_server._http.redirects import own_path

LOGIN_SECONDS = 600


@frozen
class Jar:
    """One cookie, which no script can read."""

    name: str
    secure: bool

    @property
    def key(self) -> str:
        """The prefix keeps a sibling domain from setting it."""
        return f"__Host-{self.name}" if self.secure else self.name

    def holding(self, value: str, seconds: float) -> Cookie:
        return Cookie(
            self.key, value=value, max_age=int(seconds), secure=self.secure, httponly=True, samesite="lax"
        )

    def emptied(self) -> Cookie:
        return self.holding("", 0)


@frozen
class Login:
    """Kept by the browser, so that any server can finish it and a stranger can make none store anything."""

    state: str
    nonce: str
    verifier: str
    return_to: str

    @classmethod
    def begin(cls, return_to: str) -> Self:
        return cls(secrets.token_hex(16), secrets.token_hex(16), secrets.token_hex(32), own_path(return_to))

    @classmethod
    def from_cookie(cls, text: str) -> Self | None:
        found = re.fullmatch(r"([0-9a-f]{32})\.([0-9a-f]{32})\.([0-9a-f]{64})\.((?:[2-7][0-9a-f])+)", text)
        return (
            cls(found[1], found[2], found[3], own_path(bytes.fromhex(found[4]).decode())) if found else None
        )

    def as_cookie(self) -> str:
        return f"{self.state}.{self.nonce}.{self.verifier}.{self.return_to.encode().hex()}"
