"""The plugin's sections of a spec."""

import re
from typing import Any, Literal

from attrs import field, frozen

from forge_core import AgentSpec
from forge_core.plugin import Section
from forge_interaction._schemas import require_object_schema


@frozen
class Switch:
    enabled: bool = True
    """Whether the agent has the tool."""


@frozen(kw_only=True)
class ClientTool:
    name: str
    """Up to 64 letters, digits, dashes and single underscores."""
    description: str = ""
    """What it does, for the model."""
    parameters: dict[str, Any] = field(factory=lambda: {"type": "object", "properties": {}})
    """A JSON Schema of `type: object`."""
    effect: Literal["read-only", "write", "destructive"] | None = None
    """`write` and `destructive` need approval first."""

    def __attrs_post_init__(self) -> None:
        # With `__`, it could pass for a server's tool, and get the approvals that are meant for that.
        if not re.fullmatch(r"[A-Za-z0-9_-]{1,64}", self.name) or "__" in self.name:
            raise ValueError(
                f"a tool cannot be named {self.name[:80]!r}. "
                "Use up to 64 letters, digits, dashes and single underscores."
            )
        require_object_schema(self.parameters)


QUESTIONS = Section("config", "ask_user_questions", Switch, "Questions for the user.")
GENERATIVE_UI = Section("config", "generative_ui", Switch, "Tables, charts and forms in replies.")
ARTIFACTS = Section("config", "artifacts", Switch, "Documents with versions.")
CLIENT_TOOLS = Section("spec", "client_tools", tuple[ClientTool, ...], "Tools that your own program runs.")


def is_on(spec: AgentSpec, section: Section[Switch]) -> bool:
    switch = spec.get(section)
    return bool(switch and switch.enabled)
