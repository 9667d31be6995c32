"""What is stored about sandboxes.

Each sandbox is in one of three tables from before it is made until after it is destroyed,
so no crash can leave one that nobody knows of, or a half-made one in use.
"""

import hashlib
import json

from attrs import frozen

from forge_core.plugin import Table


@frozen(kw_only=True)
class Owner:
    """Whose a sandbox is: a user's under a `name`, or else that of a `thread` of a `session`."""

    user: str
    name: str = ""
    session: str = ""
    thread: str = ""
    since: float = 0.0
    """When the session began, since its name can be used again."""

    @property
    def _key(self) -> str:
        if self.name:
            return named_prefix(self.user) + self.name
        return session_prefix(self.session) + digest(self.since, self.thread)


@frozen(kw_only=True)
class SandboxInfo:
    id: str
    owner: Owner
    template: str
    provider: str
    backend: str
    configured: bool
    """Its provider had a table in the resources, without which it may not be found."""
    created: float
    storage: str = ""
    """The disk that has its files, if its backend's are not within every machine's reach."""
    host: str = ""
    """The machine that made it on that disk."""

    @property
    def _parked_key(self) -> str:
        return f"{self.owner._key}/{self.id}"


@frozen
class Loose:
    """A sandbox that is being made or destroyed. Past `deadline` it is an orphan."""

    info: SandboxInfo
    deadline: float = 0.0


IN_USE = Table("workspace.sandboxes", SandboxInfo)
"""By owner's key."""
PARKED = Table("workspace.parked", SandboxInfo)
"""By `_parked_key`: a thread's sandboxes on other disks than the one that it last worked on."""
LOOSE = Table("workspace.loose", Loose)
"""By id."""


def named_prefix(user: str) -> str:
    return f"named/{digest(user)}/"


def session_prefix(session: str) -> str:
    return f"session/{digest(session)}/"


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]
