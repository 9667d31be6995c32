"""Getting a request answered at the terminal, by a plugin's handler or the default prompt."""

import asyncio
from collections.abc import Coroutine
from typing import Any

from forge_cli import _prompts
from forge_cli._advice import advise_answer
from forge_cli._display.streams import say, say_error
from forge_cli._extensions import RequestHandler
from forge_cli._keyboard import catching_ctrl_c
from forge_core import Answer, InputError, Request, Runtime, Session, Turn
from forge_core.plugin import describe_error


async def next_answer(runtime: Runtime, session: Session, postponed: set[str]) -> Answer | None:
    """For a paused turn. One answer at a time, so that each is stored before the next is asked for."""
    for request in session.requests:
        if request.id not in postponed:
            try:
                with catching_ctrl_c(echo=True) as ctrl_c:
                    answer = await _unless(ctrl_c.wait(), _ask(runtime, session, request))
            except (_prompts.Dismissed, EOFError, _Overtaken):
                return None
            if answer:
                return answer
            postponed.add(request.id)
    return None


async def answer_live(runtime: Runtime, session: Session, request: Request, turn: Turn) -> bool:
    """Ask for as long as the tool waits. False if the user pressed Ctrl-C instead."""
    try:
        answer = await _unless(_closed(session, request, turn), _ask(runtime, session, request))
    except _prompts.Dismissed:
        return False
    except EOFError:
        answer = request.deny()
    except _Overtaken:
        say("The tool no longer waits for this answer.", fg="yellow")
        return True
    if answer is None:
        advise_answer(session.id, request)
        return True
    try:
        await session.resume(answer)
    except InputError as error:
        say_error(str(error))
    return True


class _Overtaken(Exception):
    """Something else happened before there was an answer."""


async def _unless(
    other: Coroutine[Any, Any, object], asking: Coroutine[Any, Any, Answer | None]
) -> Answer | None:
    answer = asyncio.create_task(asking)
    tasks = [answer, asyncio.create_task(other)]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)  # The prompt must give the terminal back before anything is drawn.
    if answer.cancelled():
        raise _Overtaken
    return answer.result()


async def _closed(session: Session, request: Request, turn: Turn) -> None:
    async for _ in turn:
        if request not in session.requests:
            return


async def _ask(runtime: Runtime, session: Session, request: Request) -> Answer | None:
    handlers = runtime.plugins.collect("forge_request_handlers", RequestHandler)
    handler: RequestHandler | None = next(
        (each for each in handlers if each.kind == request.kind and each.accepts(request)), None
    )
    if handler is None:
        return await _prompts.ask(request)
    _prompts.drop_typed_ahead()
    try:
        return await handler.handle(runtime, session, request)
    except Exception as error:
        say_error(describe_error(error))
        return None
