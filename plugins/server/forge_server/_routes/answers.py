"""Answering what a session waits for, in Forge's own terms."""

from typing import Any, Literal

from attrs import frozen
from litestar import post
from litestar.params import FromPath

from forge_core import Answer, SessionInfo
from forge_server._compatible.turns.inputs import check_count
from forge_server._http.bodies import Body
from forge_server._http.callers import Caller
from forge_server._http.replies import Data
from forge_server._running.turns import Turns


@frozen
class GivenAnswer:
    request: str
    kind: Literal["allow", "allow_session", "deny", "reply"]
    value: Any = None


@frozen
class Resumption:
    answers: tuple[GivenAnswer, ...] = ()


@post("/sessions/{session_id:str}/resume", status_code=200, tags=["sessions"])
async def resume_session(
    registry: Caller, session_id: FromPath[str], data: Body[Resumption]
) -> Data[SessionInfo]:
    """Answer or decline open requests; with no answers, go on after a failure. A repeat changes nothing."""
    check_count(data.answers)
    session, turns = await registry.sessions.open(session_id), await Turns.of(registry.runtime)
    answers = [Answer(given.request, given.kind, given.value) for given in data.answers]
    await turns.start(session, lambda labels: session.resume(*answers, labels=labels), answers=bool(answers))
    return Data(session.info)
