"""`[server]` in the resources, and the one key that the server adds to specs."""

import re
from ipaddress import ip_network
from typing import Any

from attrs import Attribute, field, frozen, validators

from forge_core import Runtime
from forge_core.plugin import Section


def _is_origin(_: object, key: "Attribute[Any]", url: str) -> None:
    if not re.fullmatch(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d{1,5})?/?", url):
        raise ValueError(
            f"{key.name!r} is a scheme and a host in lower case, as in https://forge.example.com."
        )


def _are_networks(_: object, key: "Attribute[Any]", networks: tuple[str, ...]) -> None:
    for network in networks:
        try:
            ip_network(network)
        except ValueError as error:
            raise ValueError(f"{key.name!r}: {error}. Write it as 10.0.0.7 or 10.0.0.0/8.") from None


def _is_issuer(_: object, key: "Attribute[Any]", url: str) -> None:
    if not re.fullmatch(r"(https://[\w.-]+|http://(localhost|127\.0\.0\.1|\[::1\]))(:\d+)?(/[^\s?#]*)?", url):
        raise ValueError(f"{key.name!r} is an https address, as in https://id.example.com/realms/acme.")


@frozen(kw_only=True)
class Oidc:
    issuer: str = field(validator=_is_issuer)
    client_id: str = field(validator=validators.min_len(1))
    client_secret: str | None = field(default=None, repr=False)
    scopes: tuple[str, ...] = ("profile", "email")
    user_claim: str = "sub"
    roles_claim: str = "groups"
    admin_roles: tuple[str, ...] = ()
    member_roles: tuple[str, ...] = ()
    departments_claim: str | None = None
    projects_claim: str | None = None
    add_users: bool = True
    browser_hours: float = field(default=12, validator=[validators.gt(0), validators.le(24 * 365)])


@frozen(kw_only=True)
class Settings:
    max_turns: int = field(default=1000, validator=validators.ge(1))
    max_turns_per_user: int = field(default=250, validator=validators.ge(1))
    max_streams: int = field(default=4000, validator=validators.ge(1))
    max_streams_per_user: int = field(default=1500, validator=validators.ge(1))
    max_upload_mib: int = field(default=128, validator=validators.ge(1))
    max_upload_mib_per_user: int = field(default=96, validator=validators.ge(1))
    keep_alive_seconds: float = field(default=15, validator=validators.gt(0))
    stalled_reader_seconds: float = field(default=60, validator=validators.gt(0))
    drain_seconds: float = field(default=20, validator=validators.ge(0))
    sign_in: bool = False
    oidc: Oidc | None = None
    """Turns sign-in on too."""
    public_url: str | None = field(default=None, validator=validators.optional(_is_origin))
    trusted_proxies: tuple[str, ...] = field(default=(), validator=_are_networks)
    requests_per_minute: int = field(default=12_000, validator=validators.ge(1))
    failed_sign_ins_per_minute: int = field(default=60, validator=validators.ge(1))
    request_seconds: float = field(default=60, validator=validators.gt(0))
    allowed_models: tuple[str, ...] = ()
    allowed_model_params: tuple[str, ...] = ()


@frozen
class WebSearch:
    """Known, so that a spec written for TrueForge loads."""

    enabled: bool = False

    def __attrs_post_init__(self) -> None:
        if self.enabled:
            raise ValueError("Forge has no built-in web search. Mount an MCP server that searches.")


SERVER = Section("resources", "server", Settings)
WEB_SEARCH = Section("config", "web_search", WebSearch)


def settings_of(runtime: Runtime) -> Settings:
    return runtime.resources.get(SERVER) or Settings()
