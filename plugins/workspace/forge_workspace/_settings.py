"""`config.sandbox` in a spec, and the sandboxes' tables in the resources."""

import re
from typing import Any

from attrs import field, frozen, validators

from forge_core import AgentSpec, InputError
from forge_core.plugin import SandboxOptions, Section, Selector

_OPTIONS = SandboxOptions()


def checked_name(name: str) -> str:
    """A named sandbox's."""
    if not re.fullmatch(r"[a-z0-9][a-z0-9._-]{0,63}", name):
        raise InputError(
            f"A sandbox cannot be named {name[:80]!r}. Use up to 64 lower-case letters, digits, "
            "dots, dashes and underscores, and begin with a letter or a digit."
        )
    return name


@frozen(kw_only=True)
class Settings:
    enabled: bool = False
    """Whether the agent has a sandbox."""
    environment_name: str | None = None
    """A template, as TrueForge calls it."""
    file_downloads: bool = True
    """Whether people may take files out of it through this session."""
    tools: tuple[Selector, ...] | None = None
    """Names, wildcards, `@all` or `@read-only`, in place of the default tools."""
    name: str | None = None
    """A named sandbox to work in, rather than the session's own."""

    def __attrs_post_init__(self) -> None:
        if self.name is not None:
            checked_name(self.name)


@frozen(kw_only=True)
class Template:
    """A `[sandbox_templates.NAME]` table."""

    description: str = ""
    """Shown in lists."""
    provider: str = ""
    """The sandbox provider, if not the default one."""
    image: str | None = None
    """The backend's own starting point, such as an E2B template."""
    files: str = ""
    """A folder to copy in, from that of `forge.toml`."""
    git: str = ""
    """In place of `files`, a repository to check out."""
    ref: str = ""
    """Its branch, tag or commit."""
    token: str = field(default="", repr=False)
    """Its access token."""
    setup: tuple[str, ...] = ()
    """Lines of bash, run in order as the sandbox is made."""
    variables: dict[str, str] = field(factory=dict)
    """The environment of every command."""
    network: bool = False
    """Whether commands can reach the network."""
    memory_mb: int = field(default=_OPTIONS.memory_mb, validator=validators.gt(0))
    """The memory of a process."""
    file_mb: int = field(default=_OPTIONS.file_mb, validator=validators.gt(0))
    """The largest file."""
    command_timeout: float | None = field(default=None, validator=validators.optional(validators.gt(0)))
    """Seconds for a command."""
    setup_timeout: float = field(default=600, validator=validators.gt(0))
    """Seconds for making the sandbox, with its files and `setup`."""

    def __attrs_post_init__(self) -> None:
        if self.files and self.git:
            raise ValueError("give 'files' or 'git', not both.")
        if (self.ref or self.token) and not self.git:
            raise ValueError("'ref' and 'token' are for a repository. Give its address as 'git'.")
        for name, value in self.variables.items():
            if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", name) or "\0" in value:
                raise ValueError(
                    f"the variable {name!r} cannot be set. "
                    "Name it with letters, digits and underscores, and put no NUL in it."
                )


SANDBOX = Section("config", "sandbox", Settings, "Commands, files and Code Mode.")
PROVIDERS = Section(
    "resources", "sandbox_providers", dict[str, dict[str, Any]], "Where sandboxes run, by name."
)
TEMPLATES = Section(
    "resources", "sandbox_templates", dict[str, Template], "What sandboxes start from, by name."
)


def enabled_settings(spec: AgentSpec) -> Settings | None:
    settings = spec.get(SANDBOX)
    return settings if settings and settings.enabled else None


def require_sandbox(spec: AgentSpec, field: str) -> None:
    """Refuse a spec whose `field` needs the sandbox, unless that is on."""
    if not enabled_settings(spec):
        raise spec.error(field, "this needs the sandbox. Add `sandbox: {enabled: true}` under `config`.")
