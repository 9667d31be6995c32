"""Sessions in Forge's own terms: their logs, forks and archives."""

from typing import Annotated, Any, Literal

from attrs import frozen
from litestar import Router, get, post
from litestar.params import FromPath, FromQuery, QueryParameter

from forge_core import SessionInfo, event_json
from forge_server._compatible.turns.transcript import Transcript
from forge_server._http.bodies import Body
from forge_server._http.callers import Caller
from forge_server._http.replies import Data, Limit, Page, PageToken
from forge_server._sessions import new_id


@frozen
class Fork:
    turn_id: str | None = None


@get()
async def list_session_infos(
    registry: Caller,
    archived: FromQuery[bool] = False,
    status: FromQuery[Literal["new", "running", "done", "paused", "cancelled", "failed"] | None] = None,
    limit: Limit = 50,
    page_token: PageToken = "",
) -> Page[SessionInfo]:
    """Sessions with their status, the last updated first."""
    after = Page.place(page_token, tuple[float, str])
    found = await registry.sessions.list(archived=archived, status=status, after=after, limit=limit + 1)
    return Page.of(found, limit, place=lambda info: (info.updated, info.id), show=lambda info: info)


@get("/{session_id:str}/log")
async def read_log(
    registry: Caller,
    session_id: FromPath[str],
    after: Annotated[int, QueryParameter(ge=0)] = 0,
    limit: Limit = 100,
) -> Data[list[dict[str, Any]]]:
    """The stored events that follow the `seq` given as `after`, with warnings and plugins' own."""
    await registry.sessions.info(
        session_id, action="change"
    )  # Sharing does not show the prompt or the tools.
    found = await registry.runtime.events(session_id, after=after, before=after + limit + 1)
    return Data([event_json(event) for event in found])


@post("/{session_id:str}/fork")
async def fork_session(registry: Caller, session_id: FromPath[str], data: Body[Fork]) -> Data[SessionInfo]:
    """Copy the conversation, up to a turn or the last, into a new session."""
    session = await registry.sessions.open(session_id)
    at = Transcript.of(session.id, session.events).find(data.turn_id).last if data.turn_id else None
    return Data((await session.fork(new_id(), at=at)).info)


@post("/{session_id:str}/archive", status_code=200)
async def archive_session(registry: Caller, session_id: FromPath[str]) -> Data[SessionInfo]:
    """Free the session's sandboxes, and leave it out of lists until its next turn."""
    session = await registry.sessions.open(session_id)
    await session.archive()
    return Data(session.info)


router = Router(
    "/sessions",
    tags=["sessions"],
    route_handlers=[list_session_infos, read_log, fork_session, archive_session],
)
