"""Keeping other sites' pages from driving the server through a visitor's browser."""

import re
from collections.abc import Iterable, Mapping

Headers = Mapping[bytes, bytes]

_OWN_SITE = (None, b"same-origin", b"none")
_PORT = re.compile(rb":\d+$")
_PROTECTIONS = (
    (b"cache-control", b"no-store"),
    (b"content-security-policy", b"default-src 'none'; frame-ancestors 'none'; sandbox"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"referrer-policy", b"same-origin"),  # With `no-referrer`, our own forms would have no Origin.
    (b"x-content-type-options", b"nosniff"),
)


def protected(headers: Iterable[tuple[bytes, bytes]]) -> list[tuple[bytes, bytes]]:
    """A reply's headers, and each protection that its route did not set for itself."""
    given = list(headers)
    names = {name.lower() for name, _ in given}
    return given + [header for header in _PROTECTIONS if header[0] not in names]


def host_name(headers: Headers) -> bytes:
    """Without the port, which a tunnel may change."""
    return _PORT.sub(b"", headers.get(b"host", b"")).lower()


def is_foreign(headers: Headers, public_origin: bytes) -> bool:
    """Whether a browser says that another origin's page caused the request. Programs say nothing."""
    if headers.get(b"sec-fetch-site") not in _OWN_SITE:
        return True
    origin = headers.get(b"origin")
    return origin is not None and origin not in (public_origin, b"http://" + headers.get(b"host", b""))


def is_visit(method: str, headers: Headers) -> bool:
    """Whether it follows a link or a redirect in a window of its own, as the end of a sign-in does."""
    return method == "GET" and headers.get(b"sec-fetch-dest") == b"document"
