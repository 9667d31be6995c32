"""An MCP server's manifest."""

from collections.abc import Iterable
from typing import Any, Literal, Self

from attrs import evolve, field, frozen

from forge_core import ConfigError, InputError, Runtime
from forge_core.plugin import Section
from forge_server._resources.manifests import URL, Change, Json, Manifest, mounted, require_fit, table_type
from forge_server._resources.redaction import REDACTED, check_url, file_url


@frozen
class DcrAuth:
    type: Literal["dcr"]


@frozen
class HeaderAuth:
    type: Literal["header"]
    headers: dict[str, str] = field(repr=False)


@frozen(kw_only=True)
class McpServer(Manifest):
    noun, section = "MCP server", Section("resources", "mcp_servers", dict[str, Any])

    type: Literal["remote", "truefoundry"] = "remote"
    name: str
    url: str
    description: str = ""
    auth: DcrAuth | HeaderAuth | None = None

    @property
    def key(self) -> str:
        return self.name

    @property
    def address(self) -> str:
        return self.url

    @staticmethod
    def named_by(spec: Json) -> Iterable[str]:
        return mounted(spec.get("mcp_servers"))

    @classmethod
    def from_file(cls, runtime: Runtime, name: str, table: Json) -> Self:
        """A program on this machine has an empty `url`."""
        server, oauth = cls(name=name, url=file_url(runtime, table.get("url", ""))), table.get("oauth")
        if oauth is not None and oauth.get("grant") != "client_credentials":
            return evolve(server, auth=DcrAuth("dcr"))
        headers = dict.fromkeys(table.get("headers", ()), REDACTED)
        return evolve(server, auth=HeaderAuth("header", headers)) if oauth or headers else server

    def with_secrets(self, change: Change) -> Self:
        auth = self.auth
        if isinstance(auth, HeaderAuth):
            headers = {name: change(f"auth.headers.{name}", value) for name, value in auth.headers.items()}
            auth = evolve(auth, headers=headers)
        return evolve(self, url=change(URL, self.url), auth=auth)

    def table(self, runtime: Runtime) -> Json:
        if self.type != "remote":
            raise ConfigError(f"Forge has no MCP server of type {self.type!r}. Add it as 'remote'.")
        if self.name == "oauth":
            raise InputError("name: 'oauth' is part of the sign-in's address. Choose another.")
        check_url("url", self.url)
        table: Json = {"url": self.url}
        if self.auth:
            table |= {"headers": self.auth.headers} if isinstance(self.auth, HeaderAuth) else {"oauth": {}}
        require_fit(runtime, table_type(runtime, self.section), table, "MCP servers")
        return table
