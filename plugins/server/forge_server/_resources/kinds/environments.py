"""A sandbox environment's manifest. Forge calls it a template."""

import math
from collections.abc import Iterable
from typing import Any, Literal, Self

from attrs import evolve, field, frozen, validators

from forge_core import ConfigError, Runtime
from forge_core.plugin import Section
from forge_server._resources.manifests import Json, Manifest, require_fit, table_type

_UNASKED = {"cpu": 1, "disk": 3}
"""What TrueForge's client fills in by itself."""


@frozen(kw_only=True)
class Image:
    type: Literal["build"] = "build"
    build_script: str | None = None


@frozen(kw_only=True)
class Networking:
    network_block_all: bool | None = None
    domain_allow_list: str | None = None
    secrets: list[dict[str, Any]] | None = field(default=None, repr=False)


@frozen(kw_only=True)
class Allocation:
    cpu: float | None = None
    disk: float | None = None
    memory: float | None = field(
        default=None, validator=validators.optional([validators.gt(0), validators.le(4096)])
    )
    """In GiB."""


@frozen(kw_only=True)
class Environment(Manifest):
    noun, section = "sandbox environment", Section("resources", "sandbox_templates", dict[str, Any])

    name: str
    description: str | None = None
    environment_variables: dict[str, str] | None = None
    image: Image | None = None
    networking: Networking | None = None
    resources: Allocation | None = None

    @property
    def key(self) -> str:
        return self.name

    @staticmethod
    def named_by(spec: Json) -> Iterable[str]:
        sandbox = (spec.get("config") or {}).get("sandbox") or {}
        return [sandbox.get("environment_name") or ""]

    @classmethod
    def from_file(cls, runtime: Runtime, name: str, table: Json) -> Self:
        description = runtime.resources.secrets.clean(table.get("description", ""))
        networking = Networking(network_block_all=not table.get("network"))
        return cls(name=name, description=description, networking=networking)

    def filled(self) -> Self:
        """The network is off unless it is asked for, and the reply says what is not limited."""
        networking, allocation = self.networking or Networking(), self.resources
        if allocation:
            unasked = {key: None for key, value in _UNASKED.items() if getattr(allocation, key) == value}
            allocation = evolve(allocation, **unasked)
        blocked = networking.network_block_all is not False
        return evolve(self, networking=evolve(networking, network_block_all=blocked), resources=allocation)

    def table(self, runtime: Runtime) -> Json:
        networking, allocation = self.networking or Networking(), self.resources or Allocation()
        _refuse_the_unsupported(networking, allocation)
        script, variables = self.image and self.image.build_script, self.environment_variables or {}
        table = {
            "description": self.description or "",
            "variables": variables,
            "setup": [script] if script else [],
            "network": networking.network_block_all is False,
            **({"memory_mb": math.ceil(allocation.memory * 1024)} if allocation.memory else {}),
        }
        require_fit(runtime, table_type(runtime, self.section), table, "sandboxes")
        # Once in the resources, a value under a name such as API_KEY is a secret too.
        secrets = runtime.resources.with_live({self.section.name: {self.name: table}}).secrets
        texts = {f"environment_variables.{name}": value for name, value in variables.items()}
        for path, text in (texts | {"image.build_script": script or ""}).items():
            if secrets.clean(text) != text:
                raise ConfigError(f"{path}: this holds a secret, and none may reach a sandbox. Remove it.")
        return table


def _refuse_the_unsupported(networking: Networking, allocation: Allocation) -> None:
    if networking.domain_allow_list:
        raise ConfigError(
            "networking.domain_allow_list: a sandbox has the whole network or none of it. "
            "Remove this, and set network_block_all."
        )
    if networking.secrets:
        raise ConfigError(
            "networking.secrets: no secret may reach a sandbox. "
            "Give it to an MCP server, which a script can call through Code Mode."
        )
    for key in _UNASKED:
        if getattr(allocation, key) is not None:
            raise ConfigError(f"resources.{key}: Forge cannot set a sandbox's {key}. Remove it.")
