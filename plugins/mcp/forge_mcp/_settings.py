"""A server, as the resources define it, and a mount, as a spec narrows it."""

import re
from typing import ClassVar, Literal
from urllib.parse import urlsplit

from attrs import field, frozen, validators

from forge_core.plugin import Resources, Section, Selector, suggest

_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_EXCLUSIVE_IN_OAUTH = [
    ("client_secret", "private_key"),
    ("client_id", "client_metadata_url"),
    ("redirect_port", "redirect_uri"),
]

Effect = Literal["read-only", "write", "destructive"]


@frozen(kw_only=True)
class OAuthSettings:
    grant: Literal["authorization_code", "client_credentials"] = "authorization_code"
    """With `client_credentials`, Forge signs in as itself and asks nobody."""
    issuer: str = ""
    """The authorization server. `client_id` needs it."""
    client_id: str = ""
    """A client that you registered. Without one, Forge registers itself."""
    client_secret: str = field(default="", repr=False)
    """The client's secret."""
    private_key: str = field(default="", repr=False)
    """The PEM text of the client's key, in place of a secret."""
    client_metadata_url: str = ""
    """The HTTPS address of a client ID metadata document."""
    scopes: tuple[str, ...] | None = None
    """Requested instead of those that the server suggests."""
    redirect_port: int = field(default=0, validator=[validators.ge(0), validators.le(65535)])
    """The loopback port. 0 is any free one."""
    redirect_uri: str = ""
    """The whole loopback address, in place of a port."""

    def __attrs_post_init__(self) -> None:
        for one, other in _EXCLUSIVE_IN_OAUTH:
            if getattr(self, one) and getattr(self, other):
                raise ValueError(f"{one!r} does not go with {other!r}. Remove one.")
        has_secret = self.client_secret or self.private_key
        if self.grant == "client_credentials" and not has_secret:
            raise ValueError("the grant 'client_credentials' needs a 'client_secret' or a 'private_key'.")
        if has_secret and not self.client_id:
            raise ValueError("a 'client_secret' or 'private_key' needs its 'client_id'.")
        if self.client_id and not self.issuer:
            raise ValueError(
                "'client_id' needs 'issuer', the address of the authorization server that registered it."
            )
        for key in ("issuer", "client_metadata_url", "redirect_uri"):
            address = getattr(self, key).replace(":0/", "/")  # In a redirect, port 0 is any free one.
            if address and not is_http(address):
                raise ValueError(f"{key!r} is not an HTTP address. Write it in full, with its scheme.")


@frozen(kw_only=True)
class ServerSettings:
    command: str = ""
    """The program to start. Give this or `url`."""
    args: tuple[str, ...] = field(default=(), repr=False)
    """The program's arguments."""
    env: dict[str, str] = field(factory=dict, repr=False)
    """The program's environment. It inherits little of Forge's."""
    cwd: str = ""
    """The program's working directory, from that of `forge.toml`."""
    url: str = field(default="", repr=False)
    """The endpoint of an HTTP server."""
    headers: dict[str, str] = field(factory=dict, repr=False)
    """Sent with every request."""
    transport: Literal["http", "sse"] | None = None
    """None: streamable HTTP, and SSE if the server refuses that."""
    oauth: OAuthSettings | None = None
    """How to sign in, if the server's own advice will not do."""
    startup_timeout: float = field(default=30, validator=validators.gt(0))
    """Seconds for connecting, and again for listing tools."""
    call_timeout: float | None = field(default=None, validator=validators.optional(validators.gt(0)))
    """Seconds for a call. By default, the spec's `config.tool_timeout`."""
    elicitation_timeout: float = field(default=300, validator=validators.gt(0))
    """Seconds that the server's question waits for the user."""
    idle_timeout: float = field(default=600, validator=validators.gt(0))
    """Seconds after which a signed-in user's unused connection is closed."""
    effects: dict[str, Effect] = field(factory=dict)
    """By a tool's name or a wildcard, its effect, in place of the server's annotations."""
    trust_annotations: bool = True
    """Whether to believe what the server says of its tools' effects."""

    def __attrs_post_init__(self) -> None:
        if bool(self.command) == bool(self.url):
            raise ValueError("give exactly one of 'command' (a program to start) and 'url' (an HTTP server).")
        kind = "command" if self.command else "url"
        for key in ("headers", "transport", "oauth") if self.command else ("args", "env", "cwd"):
            if getattr(self, key):
                raise ValueError(f"{key!r} does not go with {kind!r}. Remove it.")
        if self.url and not is_http(self.url):
            raise ValueError("'url' is not an HTTP address. Write it as in https://example.com/mcp.")
        for name, value in self.headers.items():
            if not (_HEADER_NAME.fullmatch(name) and value.isascii() and value.isprintable()):
                raise ValueError(f"the header {name!r} cannot be sent. Give a plain name and one ASCII line.")
        if self.oauth and not self.may_use_oauth:
            raise ValueError(
                "'oauth' does not go with an Authorization header, or a user in 'url'. Remove one."
            )
        for pattern in self.effects:
            if pattern.startswith("@"):
                raise ValueError(f"'effects' cannot use {pattern!r}. Give a tool's name or a wildcard.")

    @property
    def may_use_oauth(self) -> bool:
        authorized = "authorization" in map(str.lower, self.headers) or "@" in urlsplit(self.url).netloc
        return bool(self.url) and not authorized


def is_http(url: str) -> bool:
    if " " in url or not url.isprintable():  # `urlsplit` overlooks them.
        return False
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


@frozen
class Mount:
    bare_name: ClassVar[bool] = True

    name: str
    """A server in the resources."""
    enable_tools: tuple[Selector, ...] = (Selector("@all"),)
    """The tools that the agent has: names, wildcards, `@all` or `@read-only`."""
    disable_tools: tuple[Selector, ...] = ()
    """Taken out of those."""
    require_approval_for_tools: tuple[Selector, ...] | None = None
    """The tools that ask first. By default, all but the read-only ones."""
    preload: bool = False
    """Whether each request offers every tool. If not, the model searches for them."""
    preload_tools: tuple[Selector, ...] = ()
    """The tools that each request offers anyway."""
    required: bool = False
    """Whether a turn fails, rather than warns, if the server cannot be reached."""


SERVERS = Section("resources", "mcp_servers", dict[str, ServerSettings], "MCP servers, by name.")
MOUNTS = Section("spec", "mcp_servers", list[Mount], "The MCP servers whose tools the agent has.")


def no_such_server(name: str, resources: Resources) -> str:
    if known := resources.names(SERVERS):
        return f"there is no MCP server {name!r}. {suggest(name, known)}"
    return (
        f"there is no MCP server {name!r}. "
        f"Forge found none in {resources.origin} (looking in {resources.directory}). "
        f"Add [mcp_servers.{name}] there, by hand or with `forge mcp add`, "
        "or name another file with --config or FORGE_CONFIG."
    )
