"""What stands for a secret in a reply, and which parts of an address may be secret."""

import re
from urllib.parse import urlsplit

from forge_core import ConfigError, InputError, Runtime

REDACTED = "[redacted]"
MAX_URL_LENGTH = 2048
_WORDS = re.compile(r".{0,7}|[a-z._-]{8,19}")
"""A step of a path that is too short or too plain to be a key."""


def is_stand_in(secret: str) -> bool:
    """Another server's spelling counts too, so that it is never stored as a key."""
    return "redacted" in secret.lower()


def shown_url(url: str) -> str:
    """Without a user or a fragment, and with its query's values and any key in its path redacted."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return ""
    path = "/".join(step if _WORDS.fullmatch(step) else REDACTED for step in parts.path.split("/"))
    names = (pair.partition("=") for pair in parts.query.split("&") if pair)
    query = "&".join(f"{name}={REDACTED}" if equals else REDACTED for name, equals, _ in names)
    origin = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"
    return origin + path + (query and f"?{query}") if parts.scheme in ("http", "https") else ""


def file_url(runtime: Runtime, written: object) -> str:
    """An address of the resources' file, fit to show. Empty if it reads a variable that is not set."""
    try:
        return runtime.resources.secrets.clean(shown_url(runtime.resources.parse(str, written)))
    except ConfigError:
        return ""


def check_url(field: str, url: str) -> None:
    try:
        parts = urlsplit(url)
    except ValueError:
        parts = urlsplit("")
    if len(url) > MAX_URL_LENGTH:
        raise InputError(f"{field}: give at most {MAX_URL_LENGTH} characters.")
    if not (url.startswith(("http://", "https://")) and parts.hostname):
        raise ConfigError(f"{field}: the API takes only an address that begins with https:// or http://.")
    if "@" in parts.netloc or "#" in url:
        raise ConfigError(f"{field}: remove the user, password or fragment. Give credentials under `auth`.")


def hide_secret(runtime: Runtime, secret: str) -> None:
    """With the token of "Bearer TOKEN". Hiding a placeholder, such as a word, would damage every text."""
    for text in (secret, *secret.split()[-1:]):
        if len(text) >= (20 if text.isalpha() else 8):
            runtime.hide(text)


def hide_url_keys(runtime: Runtime, url: str) -> None:
    shown = shown_url(url)
    for part in re.split(r"[/?&=]", url):
        if len(part) >= 16 and part not in shown:  # Shorter ones are as often versions and dates.
            hide_secret(runtime, part)
