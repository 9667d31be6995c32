"""What a worker is told: by `[workers]` in the resources, and by other plugins."""

from typing import Protocol

from attrs import field, frozen, validators

from forge_core import Runtime, Session
from forge_core.plugin import Section


@frozen(kw_only=True)
class Settings:
    concurrency: int = field(default=100, validator=validators.ge(1))
    reserve: int = field(default=25, validator=validators.ge(0))
    """Further places, for users who have no turn running."""
    drain_seconds: float = field(default=20, validator=validators.ge(0))
    group: str = field(default="default", validator=validators.matches_re(r"[\w-]{1,40}"))


class Employer(Protocol):
    name: str
    """Turns go only to workers whose employers have the same names as the sender's."""

    async def prepare(self) -> None:
        """Called as a worker starts."""

    async def admit(self, session: Session) -> bool:
        """Called before each turn. To refuse one, end it and give False."""


WORKERS = Section("resources", "workers", Settings, "How `forge worker` takes turns.")


def settings_of(runtime: Runtime) -> Settings:
    return runtime.resources.get(WORKERS) or Settings()


def employers_of(runtime: Runtime) -> list[Employer]:
    return list(runtime.plugins.collect("forge_employers", runtime=runtime))
