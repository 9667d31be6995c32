"""What the form shows of a spec. The spec is only known to be YAML, so any key may hold anything."""

import re
from typing import Any, TypeVar

from attrs import frozen

from forge_core import ConfigError

T = TypeVar("T")
Json = dict[str, Any]
_FQN = re.compile(r"(?P<skill>agent-skill:[^/]+/[^/]+/(?P<name>[^/:]+)):(?P<version>[^/:]+)")
_WORDS = {str: "text", list: "a list", dict: "keys with values", bool: "true or false"}


@frozen
class Switch:
    label: str
    hint: str
    section: str
    key: str = "enabled"
    implied: bool = True
    """Whether a section without the key is on."""

    def is_on(self, spec: Json) -> bool:
        if value_at(spec, dict, "config", self.section) is None:
            return False
        given = value_at(spec, bool, "config", self.section, self.key)
        return self.implied if given is None else given


SANDBOX = Switch("Sandbox", "Runs code and keeps files, apart from your computer.", "sandbox", implied=False)
CAPABILITIES = {
    "questions": Switch("Questions", "Stops to ask you when it is unsure.", "ask_user_questions"),
    "artifacts": Switch("Artifacts", "Writes documents, pages and diagrams beside the chat.", "artifacts"),
    "generative_ui": Switch("Generative UI", "Answers with charts, tables and forms.", "generative_ui"),
    "personal_memory": Switch(
        "Personal memory", "Remembers what you ask it to.", "memory", "personal", False
    ),
    "team_memory": Switch("Team memory", "Keeps notes that a project shares.", "memory", "team", False),
    "helpers": Switch("Helpers", "Splits big jobs among copies of itself.", "dynamic_sub_agents"),
}


@frozen
class Mount:
    """A connector or a skill that the spec names."""

    key: str
    """Its name, or for a published skill its fqn without the version."""
    name: str
    version: str
    preload: bool

    @classmethod
    def of(cls, entry: Any) -> "Mount":
        table = entry if isinstance(entry, dict) else {"name": entry}
        name, preload = str(table.get("fqn") or table.get("name") or ""), table.get("preload")
        preloaded = bool(preload or table.get("preload_skill_md"))
        if match := _FQN.fullmatch(name):
            return cls(match["skill"], match["name"], match["version"], preloaded)
        return cls(name, name, "", preloaded)

    @property
    def label(self) -> str:
        return f"{self.name}, version {self.version}" if self.version else self.name


@frozen(kw_only=True)
class Choices:
    name: str
    brief: str
    model: str
    instructions: str
    prompts: list[str]
    team: list[str]
    connectors: dict[str, Mount]
    skills: dict[str, Mount]
    sandbox: bool
    environment: str
    capabilities: list[tuple[str, Switch, bool]]

    @classmethod
    def of(cls, spec: Json) -> "Choices":
        """Raises `ConfigError` if the form could not show a value, since an edit would then destroy it."""
        return cls(
            name=value_at(spec, str, "name") or "",
            brief=value_at(spec, str, *brief_path(spec)) or "",
            model=value_at(spec, str, *model_path(spec)) or "",
            instructions=value_at(spec, str, "instructions") or "",
            prompts=[*map(str, value_at(spec, list, "prompts") or ())],
            team=[*map(str, value_at(spec, list, "sub_agents") or ())],
            connectors=_mounts(spec, "mcp_servers"),
            skills=_mounts(spec, "skills"),
            sandbox=SANDBOX.is_on(spec),
            environment=value_at(spec, str, "config", "sandbox", "environment_name") or "default",
            capabilities=[(key, switch, switch.is_on(spec)) for key, switch in CAPABILITIES.items()],
        )


def model_path(spec: Json) -> tuple[str, ...]:
    return ("model", "name") if isinstance(spec.get("model"), dict) else ("model",)


def brief_path(spec: Json) -> tuple[str, ...]:
    return ("description",) if "description" in spec and spec.get("brief") is None else ("brief",)


def value_at(spec: Json, kind: type[T], *path: str) -> T | None:
    parent = value_at(spec, dict, *path[:-1]) or {} if len(path) > 1 else spec
    if (value := parent.get(path[-1])) is None or isinstance(value, kind):
        return value
    raise ConfigError(f"spec: {'.'.join(path)}: this must be {_WORDS[kind]}.")


def _mounts(spec: Json, key: str) -> dict[str, Mount]:
    return {mount.key: mount for mount in map(Mount.of, value_at(spec, list, key) or ())}
