"""Working a session's turns in front of the user."""

import asyncio
import sys
from collections.abc import Awaitable
from contextlib import ExitStack, suppress
from typing import Any

from attrs import define, field

from forge_cli._advice import advise_request
from forge_cli._display.requests import say_request
from forge_cli._display.streams import say
from forge_cli._display.views import JsonView, TextView, View
from forge_cli._display.wording import usage_text
from forge_cli._keyboard import catching_ctrl_c, has_terminal
from forge_core import InputError, Request, Runtime, Session, Turn, TurnResult, Usage
from forge_core.events import Asked


async def work(
    runtime: Runtime, session: Session, starting: Awaitable[Turn], *, as_json: bool = False
) -> TurnResult[Any]:
    """Show a turn, and at a terminal, the turns that answering its requests starts."""
    follower = _Follower(runtime, session, as_json)
    result = await follower.follow(starting)
    postponed: set[str] = set()
    while result.status == "paused" and follower.may_prompt:
        from forge_cli._answering import next_answer

        if not (answer := await next_answer(runtime, session, postponed)):
            break
        result = await follower.follow(session.resume(answer))
    if follower.usage.total and sys.stderr.isatty() and not as_json:
        say(usage_text(follower.usage), dim=True)
    return result


@define
class _Follower:
    runtime: Runtime
    session: Session
    as_json: bool
    usage: Usage = field(factory=Usage, init=False)

    @property
    def may_prompt(self) -> bool:
        return has_terminal() and not self.as_json

    async def follow(self, starting: Awaitable[Turn]) -> TurnResult[Any]:
        with ExitStack() as stack:
            with catching_ctrl_c() as ctrl_c:
                turn = await starting
                view: View = JsonView(self.session) if self.as_json else TextView(self.runtime, self.session)
                stack.callback(view.close)
                stack.callback(asyncio.create_task(_cancel_on(ctrl_c, turn, view)).cancel)
                happened = False
                async for event in turn:
                    happened = True
                    await view.show(event)
                    if isinstance(event, Asked) and event.request.live and not ctrl_c.is_set():
                        await self._attend(event.request, turn, view, ctrl_c)
                result = await turn
            # Out here, so that a Ctrl-C that follows the answer is not spent on a turn that has ended.
            if happened:
                self.usage += result.usage
            else:
                if result.status != "paused" or not self.may_prompt:
                    say(f"Nothing new to do: the last turn ended as {result.status}.", dim=True)
                await view.recall(result)
            view.finish(result)
            return result

    async def _attend(self, request: Request, turn: Turn, view: View, ctrl_c: asyncio.Event) -> None:
        """The turn runs on meanwhile, and its events wait to be shown."""
        if request not in self.session.requests:
            return
        if self.may_prompt:
            from forge_cli._answering import answer_live

            with view.aside():
                if not await answer_live(self.runtime, self.session, request, turn):
                    ctrl_c.set()
        elif self.as_json or sys.stderr.isatty():  # A program or a person sees it, and can answer.
            advise_request(self.session.id, request)
        else:
            say_request(request)
            say("Declined, because nobody is here to answer. To answer, run at a terminal or with --json.")
            with suppress(InputError):  # The tool has just stopped waiting.
                await self.session.resume(request.deny("Nobody was there to ask."))


async def _cancel_on(ctrl_c: asyncio.Event, turn: Turn, view: View) -> None:
    await ctrl_c.wait()
    view.cancelling()
    await turn.cancel()
