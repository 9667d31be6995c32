"""What commands do on a user's behalf. The rules are another plugin's."""

from collections.abc import Sequence
from typing import Any

from forge_cli._runtime import acting_user
from forge_core import AgentSpec, ConfigError, Explanation, InputError, Runtime, Session, SessionInfo
from forge_core.plugin import LOCAL_USER


class Actor:
    """The lone local user, who may do anything. A plugin with users gives a subclass to `forge_actors`.

    `scope` is a `department` and a `project`, each of which may be None.
    """

    def __init__(self, runtime: Runtime) -> None:
        self.runtime = runtime

    async def saved_spec(self, reference: str, **overrides: Any) -> AgentSpec:
        """Raises `InputError` if the user has no such agent."""
        raise InputError(
            f"Saved agents need forge-agent-runtime-registry.{self.runtime.plugins.failures_note()}"
        )

    async def saved_names(self, prefix: str, *, limit: int) -> Sequence[str]:
        """The saved agents whose names begin so."""
        return []

    async def explain(self, spec: AgentSpec, **scope: Any) -> Explanation:
        return await self.runtime.explain(spec, **scope)

    async def start_session(self, spec: AgentSpec, id: str | None, **scope: Any) -> Session:
        return await self.runtime.session(id, spec, **scope)

    async def open_session(self, id: str, **scope: Any) -> Session:
        """Raises `SessionNotFound` if the user has no such session."""
        return await self.runtime.session(id, **scope)

    async def list_sessions(self, *, archived: bool, limit: int) -> Sequence[SessionInfo]:
        return await self.runtime.sessions(archived=archived, limit=limit)

    async def delete_session(self, id: str) -> None:
        await self.runtime.delete_session(id)

    async def require(self, action: str, kind: str, name: str = "", owner: str = "") -> None:
        """Raise `InputError` unless the user may `read` or `change` something, such as a `sandbox`."""


def actor_for(runtime: Runtime) -> Actor:
    user = acting_user()
    actor: Actor | None = next(
        runtime.plugins.collect("forge_actors", Actor, runtime=runtime, user=user), None
    )
    if actor is None and user != LOCAL_USER:
        raise ConfigError(
            "FORGE_USER is set, but no plugin knows of users. Unset it, or install "
            f"forge-agent-runtime-registry.{runtime.plugins.failures_note()}"
        )
    return actor or Actor(runtime)
