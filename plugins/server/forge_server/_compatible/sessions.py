"""`/sessions`."""

import asyncio
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, Literal

from attrs import frozen
from litestar import Request, Router, delete, get, patch, post
from litestar.params import FromPath, FromQuery

from forge_core import (
    AgentSpec,
    ConfigError,
    InputError,
    Runtime,
    SessionInfo,
    SessionNotFound,
    StoreError,
    events,
)
from forge_core.plugin import LOCAL_USER, Table
from forge_server._compatible import specs
from forge_server._compatible.shown_sessions import SUMMARY, InlineAgent, NamedAgent, Session, pinned, shown
from forge_server._http.bodies import Body
from forge_server._http.callers import Caller
from forge_server._http.replies import Data, Limit, Page, PageToken
from forge_server._sessions import each_session, new_id

Json = dict[str, Any]
_DELETED = Table("server.deleted_sessions", str)
"""By id: who deleted it. To anyone else, a session that is gone looks like one that is not theirs."""


@frozen
class NewSession:
    agent: NamedAgent | InlineAgent
    metadata: dict[str, str] | None = None
    department: str | None = None
    project: str | None = None


@frozen
class SessionChange:
    agent: InlineAgent | None = None
    title: str | None = None
    metadata: dict[str, str] | None = None
    shared: bool | None = None


@post()
async def create_session(registry: Caller, data: Body[NewSession]) -> Data[Session]:
    """Begin a session with a saved agent or a spec, which it pins."""
    agent = data.agent.name if isinstance(data.agent, NamedAgent) else _spec(registry.runtime, data.agent)
    session = await registry.sessions.start(agent, new_id(), department=data.department, project=data.project)
    await session.update(metadata=data.metadata)
    return Data(shown(session.info, session.events))


@get()
async def list_sessions(
    request: Request[Any, Any, Any],
    registry: Caller,
    order: FromQuery[Literal["asc", "desc"]] = "desc",
    start_timestamp: FromQuery[datetime | None] = None,
    end_timestamp: FromQuery[datetime | None] = None,
    agent_id: FromQuery[str] = "",
    created_by_me: FromQuery[bool] = False,
    source_type: FromQuery[Literal["schedule"] | None] = None,
    source_id: FromQuery[str] = "",
    limit: Limit = 25,
    page_token: PageToken = "",
) -> Page[Session]:
    """The sessions that are not archived, by when they were updated. `metadata[KEY]=VALUE` filters too."""
    if source_id and not source_type:
        raise InputError("source_id: give source_type too.")
    runtime, query = registry.runtime, request.query_params
    pairs = {key[9:-1]: query[key] for key in query if key.startswith("metadata[") and key.endswith("]")}
    start, end = _seconds(start_timestamp, float("-inf")), _seconds(end_timestamp, float("inf"))
    found: list[SessionInfo] = []
    async for info in each_session(
        registry.sessions.list,
        after=Page.place(page_token, tuple[float, str]),
        expected=limit + 2,
        only_own=created_by_me,
        oldest_first=order == "asc",
    ):
        if source_type or len(found) > limit:  # No session comes from a schedule.
            break
        fits = start <= info.created <= end and pairs.items() <= info.metadata.items()
        if fits and (not agent_id or await _is_of_agent(runtime, info, agent_id)):
            found.append(info)
    page = Page.of(found, limit, place=lambda info: (info.updated, info.id), show=lambda info: info)
    logs = await asyncio.gather(*(runtime.events(info.id, *SUMMARY) for info in page.data))
    kept = [shown(info, log) for info, log in zip(page.data, logs, strict=True) if log]  # Or just deleted.
    return Page(kept, page.pagination)


@get("/{session_id:str}")
async def get_session(registry: Caller, session_id: FromPath[str]) -> Data[Session]:
    """A session of the caller's, or one that is shared."""
    info = await registry.sessions.info(session_id)
    return Data(shown(info, await registry.runtime.events(session_id, *SUMMARY)))


@patch("/{session_id:str}")
async def update_session(
    registry: Caller, session_id: FromPath[str], data: Body[SessionChange]
) -> Data[Session]:
    """Replace what is given. Only a session that began with a spec can be given another."""
    if data.agent and "saved" in pinned((await registry.sessions.open(session_id)).events):
        raise ConfigError("This session is a saved agent's, so its spec stays. Begin another.")
    spec = _spec(registry.runtime, data.agent) if data.agent else None
    session = await registry.sessions.update(
        session_id, agent=spec, title=data.title, metadata=data.metadata, shared=data.shared
    )
    return Data(shown(session.info, session.events))


@delete("/{session_id:str}")
async def delete_session(registry: Caller, session_id: FromPath[str]) -> None:
    """Delete a session with its log and its sandboxes. A turn that is running is cancelled."""
    records = registry.runtime.records
    try:
        info = await registry.sessions.info(session_id, action="change")
        if registry.user != LOCAL_USER:  # First, so that a repeat finds it however soon it comes.
            await records.put(_DELETED, session_id, registry.user)
        if info.status == "running":
            with suppress(StoreError):  # A damaged log can be deleted, and runs no turn.
                await (await registry.sessions.open(session_id)).cancel()
        await registry.sessions.delete(session_id)
    except SessionNotFound:
        if registry.user not in (LOCAL_USER, await records.get(_DELETED, session_id)):
            raise


@post("/{session_id:str}/cancel", status_code=200)
async def cancel_session(registry: Caller, session_id: FromPath[str]) -> Json:
    """Cancel the last turn, if it is running or waits for an answer."""
    await (await registry.sessions.open(session_id)).cancel()
    return {}


def _spec(runtime: Runtime, agent: InlineAgent) -> AgentSpec:
    try:
        return runtime.spec(specs.received(agent.spec))
    except ConfigError as error:
        raise InputError(str(error)) from error


def _seconds(moment: datetime | None, default: float) -> float:
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() if moment else default


async def _is_of_agent(runtime: Runtime, info: SessionInfo, id: str) -> bool:
    started = await runtime.events(info.id, events.SessionStarted) if info.agent else ()
    return bool(started) and pinned(started).get("saved", {}).get("id") == id


router = Router(
    "/sessions",
    tags=["sessions"],
    route_handlers=[
        create_session,
        list_sessions,
        get_session,
        update_session,
        delete_session,
        cancel_session,
    ],
)
