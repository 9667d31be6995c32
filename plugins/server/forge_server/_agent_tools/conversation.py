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
from forge_core.events import Asked, ModelReplied, ToolStarted, TurnEnded, TurnStarted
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
        """One that comes too late, or after someone else's, is dropped."""
        live = {request.id for request in self._session.requests if request.live}
        for answer in (answer for answer in answers if answer.request in live):
            self._own_turn = self._last_turn()
            with suppress(InputError):
                await self._session.resume(answer)
        if rest := [answer for answer in answers if answer.request not in live]:
            with suppress(InputError):
                await self._start(lambda labels: self._session.resume(*rest, labels=labels))

    async def settled(self, report: Report) -> TurnResult[Any]:
        """How the turn ends. It also counts as paused while a running tool waits for the user."""
        while not (turn := self._unread or self._session.running):
            await self._refresh()
            if self.waiting:
                return self._paused()
            if self._session.info.status in ("new", "failed", "cancelled"):
                return self._last_ending()
            try:
                await self._take_up()
            except SessionBusy:
                await asyncio.sleep(POLL_SECONDS)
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
        if self._own_turn and self._own_turn == self._last_turn() and not self.stopping:
            with suppress(ForgeError):
                await self._session.cancel()

    async def _take_up(self) -> None:
        """With no answer, `resume` goes on after a crash, or gives the turn that is done."""
        if self._session.info.status == "running":
            await self._start(lambda _: self._session.resume())
        else:
            self._unread = await self._session.resume()

    async def _start(self, begin: Begin) -> None:
        async def begin_and_keep(labels: Mapping[str, str]) -> Turn:
            turn = await begin({key: labels[key] for key in labels if self._served or key != SERVED})
            self._unread, self._own_turn = turn, turn.id
            return turn

        # A task, so that `cancel` can wait for a turn that is just being stored.
        self._starting = asyncio.create_task(self._turns.start(self._session, begin_and_keep))
        await asyncio.shield(self._starting)

    async def _follow(self, turn: Turn, report: Report) -> TurnResult[Any]:
        tools: dict[str, str] = {}
        async for event in turn:
            match event:
                case Asked(request=request) if request.live and request in self.waiting:
                    return self._paused()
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

    def _last_turn(self) -> str:
        started = (event.turn for event in reversed(self._session.events) if isinstance(event, TurnStarted))
        return next(started, "")

    def _paused(self) -> TurnResult[Any]:
        return TurnResult(
            session=self._session.id, turn=self._last_turn(), status="paused", requests=self.waiting
        )

    def _last_ending(self) -> TurnResult[Any]:
        for event in reversed(self._session.events):
            if isinstance(event, TurnEnded):
                return TurnResult(
                    session=self._session.id,
                    turn=event.turn,
                    status=event.status,
                    reason=event.reason,
                    error=event.error,
                )
        raise InputError("The session has no answer yet. Give a `message`.")
