"""One conversation, and everything that can be done with it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from attrs import evolve

from forge_core._engine import inputs, starting
from forge_core._engine.closing import abandon
from forge_core._engine.handle import Handle
from forge_core._engine.turn import Turn
from forge_core._errors import InputError
from forge_core._history.store import SessionInfo
from forge_core._values.attachments import Attachable
from forge_core._values.descriptions import description
from forge_core._values.messages import Usage, user_message
from forge_core._values.requests import Answer, Request
from forge_core._values.spec import AgentSpec
from forge_core.events import Event, SessionArchived, SessionDescribed, SessionForked, SessionStarted


class Session:
    """What `Runtime.session` gives. A new session is stored with its first message or `update`."""

    def __init__(self, handle: Handle) -> None:
        self.id = handle.id
        self._handle, self._desk, self._log = handle, handle.desk, handle.log

    @property
    def info(self) -> SessionInfo:
        return self._log.info

    @property
    def events(self) -> Sequence[Event]:
        """The stored log, with every branch, as this process last saw it."""
        return tuple(self._log.events[: self._log.stored])

    @property
    def requests(self) -> Sequence[Request]:
        """What waits for the user's answer."""
        return tuple(self._log.state.open_requests.values())

    @property
    def running(self) -> Turn | None:
        """The turn that this runtime is running, to read or to await."""
        return running.turn._joined() if (running := self._desk.running) else None

    @property
    def usage(self) -> Usage:
        """Of every turn and thread."""
        return self._log.usage

    @property
    def spec(self) -> AgentSpec:
        """The spec that the session pinned when it started."""
        return self._handle.spec

    def branch(self, turn: str | None = None) -> Sequence[Event]:
        """The stored events that lead to the end of a turn, by default the last, and the session's own."""
        self._handle.check_turn(turn)
        lineage = self._log.lineage(self._log.state.turn if turn is None else turn)
        return [event for event in lineage if event.seq <= self._log.stored]

    def turn(self, id: str | None = None) -> Turn:
        """A turn, by default the last, to read or to await in whichever process it runs."""
        self._handle.check_turn(id)
        if not (id := id or self._log.state.turn):
            raise InputError(f"The session {self.id!r} has no turn. Send it a message.")
        return self._handle.join(id)

    async def send(
        self,
        message: str,
        *,
        attachments: Iterable[Attachable] = (),
        model: Any = None,
        branch_from: str | None = None,
        interrupt: bool = False,
        labels: Mapping[str, str] | None = None,
        key: str = "",
    ) -> Turn:
        """Store a message and start its turn. Requests that are still open are closed as declined.

        `model`, written as in a spec, replaces the session's from here on. `branch_from` continues
        from an earlier turn rather than the last, or from the very start if it is "". `interrupt` cancels
        a running turn, once the message is known to be good. `labels` go in the log. If a message had
        this `key` before, nothing is stored, and that message's turn is given.
        """
        sending = starting.Sending(user_message(message, attachments), model, branch_from, labels, key)
        return await inputs.send(self._handle, sending, interrupt)

    async def resume(self, *answers: Answer, labels: Mapping[str, str] | None = None) -> Turn:
        """Answer some or all of the open requests, or go on after a crash or a failure.

        An answer to a live request reaches the tool that waits for it, in any process, and gives its turn.
        Repeating an answer changes nothing: it gives the turn that is running, or the last one.
        """
        return await inputs.answer(self._handle, answers, labels)

    async def take_up(self, turn: str) -> Turn | None:
        """Run here a turn that is queued, or was interrupted. None if it has ended.

        It ends as failed if this runtime cannot run it, or if it keeps stopping the processes that do.
        """
        async with self._desk.lock:
            return await starting.take_up(self._handle, turn)

    async def cancel(self, *, reason: str = "") -> bool:
        """Cancel the turn that is running, paused or interrupted, in any process; False if there is none."""
        async with self._desk.lock:
            return await self._desk.cancel(reason)

    async def update(
        self,
        *,
        title: str | None = None,
        metadata: Mapping[str, str] | None = None,
        shared: bool | None = None,
        spec: AgentSpec | None = None,
    ) -> None:
        """Replace what is given, and store the session if it is new.

        A `spec` holds from the next turn, with a new system prompt. It is refused until a turn has ended.
        """
        given = self._handle.runtime.resources.secrets.clean_data(description(title, metadata, shared))
        await inputs.describe(self._handle, SessionDescribed(*given), spec)

    async def fork(self, id: str | None = None, *, at: str | None = None) -> "Session":
        """Copy the conversation, up to the turn `at` or the last, into a new session with no approvals."""
        async with self._desk.lock:
            await self._desk.refresh()
            self._handle.require_stored()
            started, *rest = self.branch(at)
        desk = await self._handle.runtime._desk(id)
        async with desk.lock, desk.claimed() as writer:
            if desk.log.events:
                raise InputError(f"There is already a session {id!r}. Choose another name.")
            assert isinstance(started, SessionStarted)
            await writer.copy([evolve(started, session=desk.log.session), *rest])
            writer.add(SessionForked(self.id))
            abandon(writer, "the session was forked", elsewhere=set(desk.log.state.open_calls))
        return Session(evolve(self._handle, desk=desk))

    async def archive(self) -> None:
        """Free what plugins hold for the session, and leave it out of lists until its next turn."""
        async with self._desk.lock, self._desk.claimed() as writer:
            self._handle.require_stored()
            writer.add(SessionArchived())
            await writer.commit()
            await self._handle.runtime._clean_up(self.id)

    async def delete(self) -> None:
        await self._handle.runtime.delete_session(self.id)
