"""Carrying on the turns that a stop, a crash or a failing store left unfinished."""

import asyncio
import logging
from collections.abc import Sequence

from forge_core import ConfigError, InputError, Session, SessionBusy, StoreError
from forge_core.events import Event, ModelReplied, ToolFinished, TurnResumed, TurnStarted
from forge_registry import Registry
from forge_server._running.turns import SERVED, Turns
from forge_server._sessions import each_session

logger = logging.getLogger("forge")

MAX_FRUITLESS_RESUMES = 5
"""A turn that gets no further in so many starts may be what stops the server."""


async def resume_interrupted(turns: Turns) -> None:
    unfinished = [info.id async for info in each_session(turns.runtime.sessions, status="running")]
    await asyncio.gather(*(_resume(turns, id) for id in unfinished))


async def _resume(turns: Turns, id: str) -> None:
    try:
        session = await turns.runtime.session(id)
        # The command line's turns ran on resources that may not be ours.
        if session.info.status == "running" and not session.running and _is_served(session.events):
            await _resume_or_give_up(turns, session)
    except (SessionBusy, InputError):
        pass  # Another process runs it, or has deleted it.
    except StoreError as error:
        logger.error("The session %r cannot be resumed: %s", id, error)
    except Exception:  # One session must not keep the server from starting, or the others from resuming.
        logger.exception("The session %r cannot be resumed.", id)


async def _resume_or_give_up(turns: Turns, session: Session) -> None:
    person = await Registry(turns.runtime, session.info.user).person()
    if person.tenant != (await Registry(turns.runtime).person()).tenant:
        return  # It is for that tenant's server, which has its resources.
    if person.role == "removed":
        cause = "Its user was removed."
    elif _fruitless_resumes(session.events) >= MAX_FRUITLESS_RESUMES:
        cause = f"It got no further in {MAX_FRUITLESS_RESUMES} tries."
    else:
        try:
            await turns.run(session, session.resume)
            return
        except ConfigError as error:
            cause = str(error)
    logger.warning("The turn of the session %r is cancelled, not resumed. %s", session.id, cause)
    await session.cancel(reason="interrupted")


def _is_served(events: Sequence[Event]) -> bool:
    return SERVED in next(event for event in reversed(events) if isinstance(event, TurnStarted)).labels


def _fruitless_resumes(events: Sequence[Event]) -> int:
    count = 0
    for event in reversed(events):
        if isinstance(event, TurnStarted | ModelReplied | ToolFinished):
            break
        count += isinstance(event, TurnResumed)
    return count
