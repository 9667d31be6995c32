"""A session, as one tool call drives it. Its turns may run here or in another process."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from forge_core import (
    Answer,
    ForgeError,
    InputError,
    Request,
    Session,
    SessionBusy,
    SessionNotFound,
    Turn,
    TurnResult,
)
from forge_core.events import Asked, ModelReplied, ToolStarted
from forge_registry import Registry, Saved
from forge_server._running.turns import SERVED, Begin, Turns

POLL_SECONDS = 0.2
Report = Callable[[str], Awaitable[None]]


async def own_session(registry: Registry, agent: Saved, id: str) -> Session:
    """Not even the operator goes on with another user's conversation here, since a model chose the id."""
    with suppress(InputError):
        session = await registry.sessions.open(id)
        if session.info.user == registry.user and session.spec.data.get("saved", {}).get("id") == agent.id:
            return session
    raise InputError(
        f"You have no session {id[:80]!r} with {agent.name!r}. Leave `session` out to begin one."
    )


class Conversation:
    def __init__(self, turns: Turns, session: Session, *, served: bool) -> None:
        """Unless it is `served`, no server resumes its turns: they may need other resources."""
        self._turns, self._session, self._served = turns, session, served
        self._starting: asyncio.Task[str] | None = None
        self._unread: Turn | None = None
        self._own_turn = ""
        self._reported = len(session.events)

    @property
    def stopping(self) -> bool:
        return self._turns.draining

    @property
    def waiting(self) -> tuple[Request, ...]:
        """What the user can answer now. While a turn runs, that is only what a running tool asks."""
        runs = self._session.info.status == "running"
        return tuple(request for request in self._session.requests if request.live or not runs)

    async def send(self, message: str, labels: Mapping[str, str]) -> None:
        await self._start(lambda given: self._session.send(message, labels={**given, **labels}))

    async def answer(self, answers: Sequence[Answer]) -> None:
        """Those that come too late, or after someone else's, are dropped."""
        if answers:
            with suppress(InputError):
                await self._start(lambda labels: self._session.resume(*answers, labels=labels), answers=True)

    async def settled(self, report: Report) -> TurnResult[Any]:
        """How the turn ends. It also counts as paused while a running tool waits for the user."""
        turn = self._unread or await self._last_turn()
        try:
            return await self._follow(turn, report)
        except ForgeError as error:
            if not self.stopping:
                raise
            raise ForgeError(
                "The server stopped during the turn. Call again later, with only `session`, for the answer."
            ) from error

    async def moved_on(self) -> None:
        """Returns once something else waits, as when the user has answered elsewhere."""
        before = self.waiting
        while self.waiting == before and not self.stopping:
            await asyncio.sleep(POLL_SECONDS)
            await self._refresh()

    async def cancel(self) -> None:
        """Only a turn that this call set going. When the server stops, the next one resumes it."""
        with suppress(ForgeError):
            if self._starting:
                await self._starting
        if self._own_turn and not self.stopping:
            with suppress(ForgeError):
                if self._own_turn == self._session.turn().id:
                    await self._session.cancel()

    async def _last_turn(self) -> Turn:
        """Watching alone would not do: if the process that runs it dies, this call takes it up."""
        await self._refresh()
        while self._session.info.status == "running" and not (self._session.running or self.waiting):
            with suppress(SessionBusy):
                await self._start(lambda _: self._session.resume())
                break
            await asyncio.sleep(POLL_SECONDS)
            await self._refresh()
        if self._session.info.status == "new":
            raise InputError("The session has no answer yet. Give a `message`.")
        return self._session.turn()

    async def _start(self, begin: Begin, *, answers: bool = False) -> None:
        async def begin_and_keep(labels: Mapping[str, str]) -> Turn:
            turn = await begin({key: labels[key] for key in labels if self._served or key != SERVED})
            self._unread, self._own_turn = turn, turn.id
            return turn

        # A task, so that `cancel` can wait for a turn that is just being stored.
        self._starting = asyncio.create_task(
            self._turns.start(self._session, begin_and_keep, answers=answers)
        )
        await asyncio.shield(self._starting)

    async def _follow(self, turn: Turn, report: Report) -> TurnResult[Any]:
        tools: dict[str, str] = {}
        async for event in turn:
            match event:
                case Asked(request=request) if request.live and request in self.waiting:
                    return TurnResult(
                        session=self._session.id, turn=turn.id, status="paused", requests=self.waiting
                    )
                case ModelReplied(reply=reply):
                    tools |= {call.id: call.name for call in reply.calls}
                case ToolStarted(call_id=id) if id in tools and event.seq > self._reported:
                    self._reported = event.seq
                    await report(f"Calling {tools[id]}")
        self._unread = None
        return await turn

    async def _refresh(self) -> None:
        """Handles share one log."""
        try:
            await self._turns.runtime.session(self._session.id)
        except SessionNotFound:  # Its message offers the ids of others.
            raise SessionNotFound("The session was deleted. Leave `session` out to begin one.") from None
