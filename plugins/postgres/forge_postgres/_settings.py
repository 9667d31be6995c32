"""What a store's URL says. No error here repeats any of it, since a mistake can put the password anywhere."""

import re
from typing import Any

import psycopg
from attrs import field, frozen
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from forge_core import ConfigError

# As libpq reads it: a password may hold a `?`.
_URL = re.compile(r"(\w+://(?:[^@/]*@)?[^?]*)\??(.*)", re.DOTALL)
_OURS = {
    "lease_seconds": (float, 0.1, 3600),
    "outage_seconds": (float, 0.1, 3600),
    "pool_size": (int, 1, 1000),
}
# Without these, the system takes a quarter of an hour or more to notice that a server has vanished.
_LIBPQ_DEFAULTS: dict[str, Any] = {
    "connect_timeout": 5,
    "fallback_application_name": "forge",
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "tcp_user_timeout": 10_000,
}


@frozen
class Settings:
    conninfo: str = field(repr=False)
    place: str
    """The server and the database, for messages."""
    lease_seconds: float = 8
    outage_seconds: float = 30
    pool_size: int = 10


def read_url(url: str) -> Settings:
    if not (parts := _URL.fullmatch(url.strip())) or "\0" in url:
        raise _malformed()
    pairs = [pair.partition("=") for pair in parts[2].split("&") if pair]
    ours = {name: _number(name, text) for name, _, text in pairs if name in _OURS}
    query = "&".join("".join(pair) for pair in pairs if pair[0] not in _OURS)
    try:
        given = conninfo_to_dict(f"{parts[1]}?{query}")
    except (psycopg.Error, UnicodeError):
        raise _malformed() from None
    host, port, name = (str(given.get(key, "")) for key in ("host", "port", "dbname"))
    if "@" in host + name or not re.fullmatch(r"[\d,]*", port):
        raise _malformed()
    conninfo = make_conninfo("", **_LIBPQ_DEFAULTS | given | {"client_encoding": "UTF8"})
    return Settings(conninfo, f"{host or 'localhost'}:{port or 5432}/{name}".removesuffix("/"), **ours)


def _number(name: str, text: str) -> Any:
    kind, least, most = _OURS[name]
    if not (re.fullmatch(r"\d{1,9}" if kind is int else r"\d*\.?\d+", text) and least <= float(text) <= most):
        raise ConfigError(f"store: {name} must be a {'whole ' * (kind is int)}number from {least} to {most}.")
    return kind(text)


def _malformed() -> ConfigError:
    return ConfigError(
        "store: the Postgres URL is malformed. Write postgresql://USER:PASSWORD@HOST:PORT/DATABASE, with any "
        f"@, / or % in the password as %40, %2F or %25. Its parameters are libpq's, and {', '.join(_OURS)}."
    )
