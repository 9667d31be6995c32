"""What is kept of agents and prompts. All but `Applied` are stored formats."""

from typing import Any, Literal

from attrs import field, frozen

from forge_registry._access import Audience

SavedKind = Literal["agent", "prompt"]
Json = dict[str, Any]


@frozen(kw_only=True)
class Saved:
    """An agent or a prompt, as it is now."""

    id: str
    name: str
    """`handle` or `group/handle`."""
    version: int = 0
    brief: str = ""
    details: str = ""
    owner: str = ""
    """Empty once it is shared."""
    readers: Audience = Audience()
    prompts: tuple[str, ...] = ()
    """The ids of an agent's prompts, or of a prompt's children."""
    author: str = ""
    """Who made the newest version."""
    at: float = 0
    creator: str = ""

    @property
    def group(self) -> str:
        return self.name.rpartition("/")[0]

    @property
    def handle(self) -> str:
        return self.name.rpartition("/")[2]


@frozen(kw_only=True)
class Version:
    number: int
    author: str
    at: float
    restores: int | None = None
    """The version that it rolled back to."""


@frozen(kw_only=True)
class Content:
    """One version of what the author wrote, but for the name."""

    data: Json
    digest: str
    """The same for two ways to write the same `data`."""
    prompts: dict[str, str] = field(factory=dict)
    """By id, so that renaming breaks nothing, with the name that each had then."""
    skills: tuple[str, ...] = ()


@frozen
class Usage:
    """What uses a prompt, in one record, because a transaction cannot list."""

    agents: int = 0
    parents: tuple[str, ...] = ()


@frozen
class Applied:
    saved: Saved
    outcome: Literal["created", "updated", "unchanged"]
