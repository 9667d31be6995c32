"""Puts the registry's rules behind `forge`'s own commands, and other plugins'."""

from collections.abc import Sequence
from typing import Any

from forge_cli import Actor
from forge_core import AgentSpec, Explanation, Runtime, Session, SessionInfo
from forge_registry._errors import NotFound
from forge_registry._registry import Registry


class RegistryActor(Actor):
    def __init__(self, runtime: Runtime, user: str) -> None:
        super().__init__(runtime)
        self._registry = Registry(runtime, user)

    async def saved_spec(self, reference: str, **overrides: Any) -> AgentSpec:
        try:
            return await self._registry.agents.spec(reference, **overrides)
        except NotFound as error:
            raise NotFound(f"{error} `forge agents list` shows the saved ones.") from error

    async def saved_names(self, prefix: str, *, limit: int) -> Sequence[str]:
        return [saved.name for saved in await self._registry.agents.list([f"{prefix}*"], limit=limit)]

    async def explain(self, spec: AgentSpec, **scope: Any) -> Explanation:
        return await self._registry.sessions.explain(spec, **scope)

    async def start_session(self, spec: AgentSpec, id: str | None, **scope: Any) -> Session:
        return await self._registry.sessions.start(spec, id, **scope)

    async def open_session(self, id: str, **scope: Any) -> Session:
        return await self._registry.sessions.open(id, **scope)

    async def list_sessions(self, *, archived: bool, limit: int) -> Sequence[SessionInfo]:
        return await self._registry.sessions.list(archived=archived, limit=limit)

    async def delete_session(self, id: str) -> None:
        await self._registry.sessions.delete(id)

    async def require(self, action: Any, kind: Any, name: str = "", owner: str = "") -> None:
        if kind == "skill":
            await self._registry.skills.require([name], action)
        else:
            await self._registry.require(action, kind, name, owner=owner)
