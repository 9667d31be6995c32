"""Carrying on the turns that a stop, a crash or a failing store left unfinished."""

import asyncio
import logging

from forge_core import InputError, Runtime, SessionBusy, SessionInfo, StoreError
from forge_core.events import TurnQueued, TurnStarted
from forge_registry import Registry
from forge_server._running.confinement import may_take_up
from forge_server._running.turns import SERVED, Turns
from forge_server._sessions import each_session

logger = logging.getLogger("forge")


async def resume_interrupted(turns: Turns) -> None:
    unfinished = [info async for info in each_session(turns.runtime.sessions, status="running")]
    await asyncio.gather(*(_resume(turns, info) for info in unfinished))


async def _resume(turns: Turns, info: SessionInfo) -> None:
    try:
        if turn := await _turn_to_resume(turns.runtime, info):
            await _resume_or_cancel(turns, info, turn)
    except (SessionBusy, InputError):
        pass  # Another process runs it, or has deleted it.
    except StoreError as error:
        logger.error("The session %r cannot be resumed: %s", info.id, error)
    except Exception:  # One session must not keep the server from starting, or the others from resuming.
        logger.exception("The session %r cannot be resumed.", info.id)


async def _turn_to_resume(runtime: Runtime, info: SessionInfo) -> str | None:
    for event in reversed(await runtime.events(info.id, TurnStarted, TurnQueued, last=3)):
        if isinstance(event, TurnStarted):
            # The command line's turns ran on resources that may not be ours.
            return event.turn if SERVED in event.labels else None
        if runtime.dispatch:
            break  # The workers see to it.
    return None


async def _resume_or_cancel(turns: Turns, info: SessionInfo, turn: str) -> None:
    user = await Registry(turns.runtime, info.user).me()
    if user.tenant != (await Registry(turns.runtime).me()).tenant:
        return  # It is for that tenant's server, which has its resources.
    session = await turns.runtime.session(info.id)
    if await may_take_up(turns.runtime, session) and (resumed := await session.take_up(turn)):
        turns.adopt(session, resumed)
