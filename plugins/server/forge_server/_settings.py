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
    """The OpenID provider, exactly as it writes its address."""
    client_id: str = field(validator=validators.min_len(1))
    """The audience that an ID token must have."""
    client_secret: str | None = field(default=None, repr=False)
    """Left out for a public client."""
    scopes: tuple[str, ...] = ("profile", "email")
    """Asked for with `openid`."""
    user_claim: str = "sub"
    """The claim with the user's id. Users must not be able to set it."""
    roles_claim: str = "groups"
    """The claim in which the roles are looked for."""
    admin_roles: tuple[str, ...] = ()
    """Any of these makes an admin."""
    member_roles: tuple[str, ...] = ()
    """If given, only users with one of these or an admin's role get in."""
    departments_claim: str | None = None
    """The claim with the user's departments."""
    projects_claim: str | None = None
    """The claim with the user's projects."""
    add_users: bool = True
    """Whether a first sign-in adds the user."""
    browser_hours: float = field(default=12, validator=[validators.gt(0), validators.le(24 * 365)])
    """How long a browser stays signed in."""


@frozen(kw_only=True)
class Settings:
    max_turns: int = field(default=1000, validator=validators.ge(1))
    """Turns running at once."""
    max_turns_per_user: int = field(default=250, validator=validators.ge(1))
    """The same for one user."""
    max_streams: int = field(default=4000, validator=validators.ge(1))
    """Streams open at once."""
    max_streams_per_user: int = field(default=1500, validator=validators.ge(1))
    """The same for one user."""
    max_upload_mib: int = field(default=128, validator=validators.ge(1))
    """MiB of turns' bodies and of files on their way in at once."""
    max_upload_mib_per_user: int = field(default=96, validator=validators.ge(1))
    """The same for one user."""
    max_download_mib: int = field(default=256, validator=validators.ge(1))
    """MiB of large replies on their way out at once."""
    max_download_mib_per_user: int = field(default=192, validator=validators.ge(1))
    """The same for one user."""
    keep_alive_seconds: float = field(default=15, validator=validators.gt(0))
    """How often a quiet stream gets a comment line."""
    stalled_reader_seconds: float = field(default=60, validator=validators.gt(0))
    """A client that reads nothing for so long is dropped."""
    drain_seconds: float = field(default=20, validator=validators.ge(0))
    """How long running turns have to end when the server is stopped."""
    sign_in: bool = False
    """Whether callers need an API token. Any host but loopback needs this or `oidc`."""
    oidc: Oidc | None = None
    """Turns sign-in on too."""
    public_url: str | None = field(default=None, validator=validators.optional(_is_origin))
    """Where browsers reach the server: a scheme, a host and any port."""
    trusted_proxies: tuple[str, ...] = field(default=(), validator=_are_networks)
    """The addresses or networks whose `X-Forwarded-For` is believed."""
    requests_per_minute: int = field(default=12_000, validator=validators.ge(1))
    """For each user."""
    failed_sign_ins_per_minute: int = field(default=60, validator=validators.ge(1))
    """For each address."""
    request_seconds: float = field(default=60, validator=validators.gt(0))
    """The time for a request to arrive, with its body."""
    allowed_models: tuple[str, ...] = ()
    """Local models and paths that a spec may name, as `provider/model` with wildcards."""
    allowed_model_params: tuple[str, ...] = ()
    """Further params that a spec may give."""


@frozen
class WebSearch:
    """Known, so that a spec written for TrueForge loads."""

    enabled: bool = False
    """Must be false."""

    def __attrs_post_init__(self) -> None:
        if self.enabled:
            raise ValueError("Forge has no built-in web search. Mount an MCP server that searches.")


SERVER = Section("resources", "server", Settings, "The limits and sign-in of `forge serve`.")
WEB_SEARCH = Section("config", "web_search", WebSearch, "Known only so that TrueForge's specs load.")


def settings_of(runtime: Runtime) -> Settings:
    return runtime.resources.get(SERVER) or Settings()
