"""The settings that every HTTP provider has."""

import re
from typing import Literal
from urllib.parse import urlsplit

from attrs import field, frozen, validators

_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_HEADER_VALUE = re.compile(r"([!-~]+([ \t]+[!-~]+)*)?")
_FRAMING_HEADERS = ("content-length", "transfer-encoding")
_NOT_HEADER_TEXT = (
    "cannot be sent in an HTTP header. Remove any line break, outer space or character that is not ASCII."
)
_AT_MOST_A_DAY = validators.le(86_400.0)


@frozen(kw_only=True)
class HttpSettings:
    """No error raised here quotes a value, because any of them may hold a secret."""

    base_url: str = field()
    """The API's root."""
    api_key: str | None = field(default=None, repr=False)
    """The key. Write it as `${NAME}`, to read it from the environment."""
    key_variable: str | None = None
    """The environment variable that usually holds the key, for errors to name."""
    headers: dict[str, str] = field(factory=dict, repr=False)
    """Further headers, which replace Forge's own of the same name."""
    accepts: tuple[Literal["image", "pdf"], ...] = ("image", "pdf")
    """The kinds of attachment that the server takes. The model gets a placeholder for any other."""
    idle_timeout: float = field(default=300.0, validator=[validators.gt(0.0), _AT_MOST_A_DAY])
    """Seconds without a byte from the server before an attempt fails."""
    max_retries: int = field(default=3, validator=validators.ge(0))
    """Attempts after the first."""
    retry_delay: float = field(default=0.5, validator=[validators.ge(0.0), _AT_MOST_A_DAY])
    """Seconds before the first retry. It doubles each time."""
    max_retry_delay: float = field(default=60.0, validator=[validators.ge(0.0), _AT_MOST_A_DAY])
    """The longest wait before a retry, in seconds."""

    @base_url.validator
    def _is_url(self, _: object, base_url: str) -> None:
        if not _is_http_url(base_url):
            raise ValueError("base_url is not an HTTP URL. Write it like 'http://127.0.0.1:8000/v1'.")

    @api_key.validator
    def _is_header_text(self, _: object, api_key: str | None) -> None:
        if not _HEADER_VALUE.fullmatch(api_key or ""):
            source = f" (by default, {self.key_variable})" if self.key_variable else ""
            raise ValueError(f"api_key{source} {_NOT_HEADER_TEXT}")

    @headers.validator
    def _are_headers(self, _: object, headers: dict[str, str]) -> None:
        for name, value in headers.items():
            if not _HEADER_NAME.fullmatch(name):
                raise ValueError("headers has a name that is not valid. Use letters, digits and hyphens.")
            if name.lower() in _FRAMING_HEADERS:
                raise ValueError(f"headers.{name} is set for each request. Remove it.")
            if not _HEADER_VALUE.fullmatch(value):
                raise ValueError(f"headers.{name} {_NOT_HEADER_TEXT}")


def host_of(settings: HttpSettings) -> str:
    return urlsplit(settings.base_url).hostname or ""


def require_key(settings: HttpSettings) -> None:
    """For a server that is known to need one. It may be among the headers."""
    if not (settings.api_key or settings.headers):
        source = f"the environment variable {settings.key_variable}" if settings.key_variable else "api_key"
        raise ValueError(f"{host_of(settings)} needs a key, and {source} is not set. Set it, and try again.")


def _is_http_url(text: str) -> bool:
    try:
        url = urlsplit(text)
        has_address = bool((url.hostname or "").encode("idna")) and url.port != 0
    except ValueError:
        return False
    return has_address and url.scheme in ("http", "https") and text.isprintable() and " " not in text
