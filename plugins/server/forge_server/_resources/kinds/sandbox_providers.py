"""A hosted sandbox provider's manifest. Those on this machine are the operator's to set."""

from typing import Any, Self

from attrs import evolve, frozen

from forge_core import ConfigError, Runtime
from forge_core.plugin import SandboxBackend, Section
from forge_server._resources.kinds.model_providers import KeyAuth
from forge_server._resources.manifests import Change, Json, Manifest, require_fit
from forge_server._resources.redaction import REDACTED

_HOSTED = "e2b"


@frozen(kw_only=True)
class SandboxProvider(Manifest):
    noun, section = "sandbox provider", Section("resources", "sandbox_providers", dict[str, Any])

    type: str
    auth: KeyAuth | None = None
    domain: str | None = None
    idle_timeout: int | None = None

    @property
    def key(self) -> str:
        return self.type

    @property
    def address(self) -> str:
        return self.domain or ""

    @classmethod
    def from_file(cls, runtime: Runtime, name: str, table: Json) -> Self:
        return cls(type=str(table.get("type", name)), auth=KeyAuth(REDACTED) if "api_key" in table else None)

    def with_secrets(self, change: Change) -> Self:
        return evolve(self, auth=self.auth and KeyAuth(change("auth.api_key", self.auth.api_key)))

    def table(self, runtime: Runtime) -> Json:
        if self.type != _HOSTED:
            raise ConfigError(f"type: the API sets only {_HOSTED!r}. Other providers go in forge.toml.")
        if not self.auth:  # Or the environment's key would go to `domain`.
            raise ConfigError("auth: this key is required.")
        given = {"api_key": self.auth.api_key, "domain": self.domain, "idle_timeout": self.idle_timeout}
        settings = {key: value for key, value in given.items() if value is not None}
        backends = runtime.plugins.collect("forge_sandbox_backends", SandboxBackend)
        known = next((backend.settings for backend in backends if backend.name == self.type), None)
        require_fit(runtime, known, settings, f"sandboxes of type {self.type!r}")
        return {"type": self.type, **settings}
