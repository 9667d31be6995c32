"""Sessions, on a user's behalf."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from attrs import frozen

from forge_core import AgentSpec, Explanation, InputError, Session, SessionInfo, SessionNotFound
from forge_core.events import Event
from forge_core.plugin import suggest
from forge_registry._access import Action, Audience, Thing, User, allows, enforce
from forge_registry._errors import Conflict, NotFound
from forge_registry._settings import PROMPTS
from forge_registry._skills.mounts import fqns_of
from forge_registry._users import find_user

if TYPE_CHECKING:
    from forge_registry._registry import Registry

Agent: TypeAlias = str | AgentSpec | Mapping[str, Any]
"""A saved agent's name or id, or an inline spec. Never a path, since it may come from a request."""


class _NoSuchSession(NotFound, SessionNotFound):
    """Code that expects either catches it."""


@frozen
class SessionView:
    info: SessionInfo
    events: Sequence[Event]


class Sessions:
    """Rights are checked as a session is started or opened, so open it anew for each request."""

    def __init__(self, registry: "Registry") -> None:
        self._registry, self._runtime, self._user = registry, registry.runtime, registry.user

    async def start(
        self,
        agent: Agent,
        id: str | None = None,
        *,
        department: str | None = None,
        project: str | None = None,
        **objects: Any,
    ) -> Session:
        """A new session, stored with its first message. It takes `tools` and `output_type` too."""
        spec = await self._admitted(agent, department, project)
        if id is not None and (await self._runtime.session(id, spec)).events:
            raise Conflict(f"The session name {id!r} is taken. Choose another.")
        return await self._runtime.session(
            id, spec, user=self._user, department=department, project=project, **objects
        )

    async def explain(
        self, agent: Agent, *, department: str | None = None, project: str | None = None
    ) -> Explanation:
        """The prompt and tools that `start` would give."""
        spec = await self._admitted(agent, department, project)
        return await self._runtime.explain(spec, user=self._user, department=department, project=project)

    async def open(self, id: str, **options: Any) -> Session:
        """A stored session. The options are those of `Runtime.session`, but for `spec` and `user`."""
        owner = (await self.info(id, action="change")).user
        answerer = "" if owner == self._user else self._user
        return await self._runtime.session(id, None, user=owner, answerer=answerer, **options)

    async def view(self, id: str) -> SessionView:
        """What can be read of a session: the user's own, or one that is shared with their tenant."""
        session = await self._runtime.session(id, user=(await self.info(id)).user)
        return SessionView(session.info, session.events)

    async def info(self, id: str, *, action: Action = "read") -> SessionInfo:
        """Its summary, if the user may `read` or `change` it. However long its log is, none is loaded."""
        asker, info = await self._registry.me(), await self._runtime.session_info(id)
        if not (info and await self._permits(asker, action, info)):
            raise await self._missing(id)
        return info

    async def update(self, id: str, *, agent: Agent | None = None, **described: Any) -> Session:
        """`Session.update`, with an agent that is checked as `start` checks it."""
        session = await self.open(id)
        info, owner = session.info, Sessions(type(self._registry)(self._runtime, session.info.user))
        spec = None if agent is None else await owner._admitted(agent, info.department, info.project)
        await session.update(spec=spec, **described)
        return session

    async def list(self, *, only_own: bool = False, **query: Any) -> Sequence[SessionInfo]:
        """As `Runtime.sessions`: the user's own, or everyone's for the operator."""
        asker = await self._registry.me()
        enforce(asker, "read", Thing("session", asker.tenant, owner=asker.id))
        user = None if _reaches_all(asker, "read") and not only_own else asker.id
        return await self._runtime.sessions(user=user, **query)

    async def delete(self, id: str) -> None:
        """Its approvals stay in the audit trail. Only the operator can delete one whose log is damaged."""
        asker = await self._registry.me()
        if not _reaches_all(asker, "change"):
            await self.open(id)
        try:
            await self._runtime.delete_session(id)
        except SessionNotFound as error:
            raise _NoSuchSession(str(error)) from None
        await self._runtime.records.change(
            lambda transaction: self._registry.record(transaction, "delete", "session", id)
        )

    async def _admitted(self, agent: Agent, department: str | None, project: str | None) -> AgentSpec:
        """The spec, if the user may start it there."""
        asker = await self._registry.me()
        enforce(asker, "change", Thing("session", asker.tenant, owner=asker.id))
        if department:
            enforce(asker, "read", Thing("department", asker.tenant, department))
        if project:
            enforce(asker, "read", Thing("project", asker.tenant, project))
        if isinstance(agent, str):
            spec = await self._registry.agents.spec(agent)
        elif isinstance(agent, AgentSpec | Mapping):
            spec = self._runtime.spec(agent)
        else:
            raise InputError(f"{agent!r} is not an agent. Give a saved name, or `runtime.spec(path)`.")
        if fqns_of(spec):  # Its first turn checks too, but by then a session is stored.
            await self._registry.skills._require_mounts(spec)
        if spec.get(PROMPTS):
            from forge_registry._prompts.composing import templates_of

            await templates_of(self._registry, spec)
        return spec

    async def _permits(self, asker: User, action: Action, info: SessionInfo) -> bool:
        """False if it is hidden from them. Raises `Forbidden` if they may only read it."""
        tenant = (await find_user(self._runtime, info.user) if info.shared else asker).tenant
        thing = Thing("session", tenant, info.id, info.user, readers=Audience(everyone=info.shared))
        if visible := allows(asker, "read", thing):
            enforce(asker, action, thing)
        return visible

    async def _missing(self, id: str) -> NotFound:
        known = [info.id for info in await self.list()]
        return _NoSuchSession(f"There is no session {id!r}. {suggest(id, known)}")


def _reaches_all(asker: User, action: Action) -> bool:
    return allows(asker, action, Thing("session", asker.tenant))
