"""The keys that encrypt secrets at rest."""

import base64
import hashlib
import hmac
import json
import os
import re
import secrets
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from cryptography.fernet import Fernet, InvalidToken, MultiFernet

from forge_core import ConfigError
from forge_core.plugin import data_directory

VARIABLE = "FORGE_SECRET_KEY"
MIN_LENGTH = 32
OTHER_KEY = (
    f"Give every machine the same {VARIABLE}; without it, each has a secret.key of its own. "
    "If the key is lost, run `forge keys forget`."
)
_MARK = "forge-sealed."
SEALED = re.compile(rf"{re.escape(_MARK)}gAAAA[A-Za-z0-9_-]{{90,}}=*")
"""Finds what was sealed, in any stored value."""


class Keyring:
    """`FORGE_SECRET_KEY`, else a key file that is made on first need. Raises `ConfigError`.

    The first key seals and signs. The others still open and verify, so that keys can be rotated.
    """

    def __init__(self) -> None:
        self._loaded: list[bytes] = []

    def check(self) -> None:
        """Raise now what the first use would. It makes no key."""
        self._keys()

    def seal(self, name: str, text: str, seconds: float | None = None) -> str:
        """Encrypt a text. It opens only under the same `name`, so a copy in another place is worthless."""
        expires = None if seconds is None else time.time() + seconds
        envelope = json.dumps({"name": name, "value": text, "expires": expires})
        return _MARK + _fernet(self._keys(create=True)).encrypt(envelope.encode()).decode()

    def open(self, name: str, sealed: str) -> str | None:
        """None if it has expired, or no key fits."""
        envelope = _decrypt(self._keys(), sealed)
        if not envelope or envelope["name"] != name or time.time() >= (envelope["expires"] or float("inf")):
            return None
        return str(envelope["value"])

    def fits(self, sealed: str) -> bool:
        """Whether it was sealed with one of these keys, even if it has expired."""
        return bool(_decrypt(self._keys(), sealed))

    def rotated(self, sealed: str) -> str | None:
        """The same under the first key, if only an older one opens it."""
        keys = self._keys()
        if len(keys) < 2 or _decrypt(keys[:1], sealed) or not _decrypt(keys, sealed):
            return None
        return _MARK + _fernet(keys).rotate(sealed.removeprefix(_MARK)).decode()

    def sign(self, text: str) -> str:
        """The same text always gets the same signature."""
        return _signature(self._keys(create=True)[0], text)

    def verifies(self, text: str, signature: str) -> bool:
        expected = (_signature(key, text) for key in self._keys())
        return signature.isascii() and any(hmac.compare_digest(each, signature) for each in expected)

    def _keys(self, *, create: bool = False) -> list[bytes]:
        self._loaded = self._loaded or _load(create)
        return self._loaded


def _fernet(keys: list[bytes]) -> MultiFernet:
    return MultiFernet(Fernet(base64.urlsafe_b64encode(key)) for key in keys)


def _decrypt(keys: list[bytes], sealed: str) -> Any:
    try:
        return json.loads(_fernet(keys).decrypt(sealed.removeprefix(_MARK))) if keys else None
    except (InvalidToken, ValueError):
        return None


def _signature(key: bytes, text: str) -> str:
    for_signing = hmac.digest(key, b"signing", "sha256")
    return hmac.digest(for_signing, text.encode(errors="surrogatepass"), "sha256").hex()


def _load(create: bool) -> list[bytes]:
    if listed := os.environ.get(VARIABLE, "").strip():
        return [_key(text, VARIABLE) for text in listed.split(",")]
    path = data_directory() / "secret.key"
    try:
        if not path.exists():
            if not create:
                return []
            _create(path)
        return [_key(path.read_text(errors="replace"), str(path))]
    except OSError as error:
        raise ConfigError(
            f"the key file {path} cannot be used ({error.strerror}). Set FORGE_HOME or {VARIABLE}."
        ) from error


def _create(path: Path) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:  # Its mode is 0600.
        print(secrets.token_urlsafe(32), file=draft, flush=True)
        os.fsync(draft.fileno())
        with suppress(FileExistsError):  # A link appears whole, and never replaces another process's key.
            os.link(draft.name, path)


def _key(text: str, origin: str) -> bytes:
    if len(text := text.strip()) < MIN_LENGTH:
        raise ConfigError(
            f"{origin} has a key of under {MIN_LENGTH} characters. Make one with `openssl rand -hex 32`."
        )
    return hashlib.sha256(text.encode(errors="replace")).digest()
