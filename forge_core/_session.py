"""One conversation, and everything that can be done with it."""

import asyncio
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from attrs import asdict, evolve

from forge_core import events
from forge_core._data.json import Json
from forge_core._data.text import suggest
from forge_core._engine.closing import abandon, close_calls, close_live_requests, start_turn
from forge_core._engine.desk import Desk
from forge_core._engine.pausing import new_answers
from forge_core._engine.supervisor import Supervisor
from forge_core._engine.turn import Turn, last_result
from forge_core._errors import InputError, SessionNotFound
from forge_core._history.store import SessionInfo, session_busy
from forge_core._history.writer import Writer
from forge_core._values.attachments import Attachable
from forge_core._values.descriptions import description
from forge_core._values.messages import Usage, user_message
from forge_core._values.requests import Answer, Request
from forge_core._values.spec import AgentSpec
from forge_core._wiring.contract import Contract, ToolLike
from forge_core.events import Event

if TYPE_CHECKING:
    from forge_core._runtime import Runtime

LOCAL_USER = "local"


class Session:
    """A handle that `Runtime.session` gives. A new session is stored with its first message or `update`."""

    def __init__(
        self,
        runtime: "Runtime",
        desk: Desk,
        spec: AgentSpec | None,
        scope: dict[str, str],
        tools: Sequence[ToolLike],
        output_type: Any,
        answerer: str,
    ) -> None:
        self.id, self._answerer = desk.log.session, answerer
        self._runtime, self._desk, self._log = runtime, desk, desk.log
        self._spec, self._scope, self._tools, self._output_type = spec, scope, tools, output_type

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
        pinned = self._log.state.spec
        if self._spec and (not pinned or pinned == self._spec.data):
            return self._spec
        self._require_stored()
        return self._runtime._read_spec(pinned, f"session {self.id!r}")

    def branch(self, turn: str | None = None) -> Sequence[Event]:
        """The events that lead to the end of a turn, by default the last, and the session's own."""
        self._check_turn(turn)
        return self._log.lineage(self._log.state.turn if turn is None else turn)

    async def send(
        self,
        message: str,
        *,
        attachments: Iterable[Attachable] = (),
        model: Any = None,
        branch_from: str | None = None,
        interrupt: bool = False,
        labels: Mapping[str, str] | None = None,
    ) -> Turn:
        """Store a message and start its turn. Requests that are still open are closed as declined.

        `model`, written as in a spec, replaces the session's from here on. `branch_from` continues
        from an earlier turn rather than the last, or from the very start if it is "". `interrupt` cancels
        a turn that this runtime is running, once the message is known to be good. `labels` go in the log.
        """
        said = events.UserSaid(user_message(message, attachments))
        async with self._desk.lock:
            if interrupt and (running := self._desk.running):
                self._next_contract(model, branch_from)
                running.cancel("replaced")
                await asyncio.wait([running.task])
            async with self._desk.claimed() as writer:
                contract = self._next_contract(model, branch_from)
                self._pin(writer, contract.spec.data)
                if self._log.state.unfinished:
                    abandon(writer, "the process stopped", reason="interrupted")
                start_turn(writer, branch_from, labels)
                elsewhere = () if branch_from is None else self._log.calls_that_may_have_run()
                close_calls(writer, "the user sent a new message instead", elsewhere)
                writer.add(said)
                turn = self._start(writer, contract)
            return await _once_stored(turn, writer)

    async def resume(self, *answers: Answer, labels: Mapping[str, str] | None = None) -> Turn:
        """Answer some or all of the open requests, or go on after a crash or a failure.

        Repeating an answer changes nothing: it gives the turn that is running, or the last one.
        """
        while True:
            async with self._desk.lock:
                if not (running := self._desk.running):
                    return await self._resume(answers, labels)
                if await running.take_answers(new_answers(self._log.state, answers), self._answerer):
                    return running.turn._joined()
            await asyncio.wait([running.task])

    async def answer_live(self, answer: Answer) -> None:
        """Answer a request that a running tool waits for, in whichever process that tool runs."""
        async with self._desk.lock:
            await self._desk.refresh()
            for new in new_answers(self._log.state, [answer]):
                if not self._log.state.requests[new.request].live:
                    raise InputError(
                        f"No running tool waits for {new.request!r}. Resume the session with it."
                    )
                if self._desk.running:
                    await self._desk.running.take_answers([new], self._answerer)
                else:
                    clean = self._runtime.resources.secrets.clean_data(asdict(new))
                    await self._desk.tell_holder(answer=clean, by=self._answerer)

    async def cancel(self, *, reason: str = "") -> bool:
        """Cancel the turn that is running, paused or interrupted, in any process; False if there is none.

        `reason` is logged if no process was running it.
        """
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
        described = events.SessionDescribed(*description(title, metadata, shared))
        async with self._desk.lock:
            if (running := self._desk.running) and spec is None:
                if await running.store(described):
                    return
                await asyncio.wait([running.task])
            async with self._desk.claimed() as writer:
                self._check_scope()
                if not self._spec:  # It was opened, not begun, and may have been deleted since.
                    self._require_stored()
                if spec and self._log.state.unfinished:
                    raise session_busy(self.id)
                if spec or not self._log.events:
                    self._pin(writer, self._bind(spec or self.spec).spec.data, reopens=True)
                writer.add(described)

    async def fork(self, id: str | None = None, *, at: str | None = None) -> "Session":
        """Copy the conversation, up to the turn `at` or the last, into a new session with no approvals."""
        async with self._desk.lock:
            await self._desk.refresh()
            self._require_stored()
            started, *rest = self.branch(at)
        desk = await self._runtime._desk(id)
        async with desk.lock, desk.claimed() as writer:
            if desk.log.events:
                raise InputError(f"There is already a session {id!r}. Choose another name.")
            assert isinstance(started, events.SessionStarted)
            await writer.copy([evolve(started, session=desk.log.session), *rest])
            writer.add(events.SessionForked(self.id))
            abandon(writer, "the session was forked", elsewhere=set(desk.log.state.open_calls))
        return Session(
            self._runtime, desk, self._spec, self._scope, self._tools, self._output_type, self._answerer
        )

    async def archive(self) -> None:
        """Free what plugins hold for the session, and leave it out of lists until its next turn."""
        async with self._desk.lock, self._desk.claimed() as writer:
            self._require_stored()
            writer.add(events.SessionArchived())
            await writer.commit()
            await self._runtime._clean_up(self.id)

    async def delete(self) -> None:
        await self._runtime.delete_session(self.id)

    async def _resume(self, answers: Sequence[Answer], labels: Mapping[str, str] | None) -> Turn:
        async with self._desk.claimed() as writer:
            self._require_stored()
            state, contract = self._log.state, self._bind(self.spec)
            new = new_answers(state, answers)
            if state.unfinished:
                writer.add(events.TurnResumed())
            elif new or (not answers and state.ending and state.ending.status == "failed"):
                start_turn(writer, labels=labels)
            elif state.ending:
                return Turn._ended(last_result(self._log, contract))
            else:
                raise InputError(f"The session {self.id!r} has no turn to resume. Send it a message.")
            for answer in new:
                writer.add(events.Answered(answer, self._answerer))
            close_live_requests(writer)
            turn = self._start(writer, contract)
        return await _once_stored(turn, writer)

    def _start(self, writer: Writer, contract: Contract) -> Turn:
        supervisor = Supervisor(self._runtime, writer, contract)
        self._desk.watch(supervisor)
        return supervisor.turn

    def _next_contract(self, model: Any, branch_from: str | None) -> Contract:
        """Raises if a message cannot start a turn."""
        self._check_scope()
        contract = self._bind(self.spec if model is None else self._runtime.spec(self.spec, model=model))
        self._check_turn(branch_from)
        return contract

    def _bind(self, spec: AgentSpec) -> Contract:
        if self._output_type and self._spec and self._spec.response_format != spec.response_format:
            raise InputError(f"The session {self.id!r} has another response_format. Start a new session.")
        return self._runtime._bind(spec, self._tools, self._output_type)

    def _pin(self, writer: Writer, spec: Json, reopens: bool = False) -> None:
        if not self._log.events:
            scope: Json = {"user": LOCAL_USER} | self._scope
            writer.add(events.SessionStarted(self.id, spec, **scope))
        elif spec != self._log.state.spec:
            writer.add(events.SpecChanged(spec, reopens))

    def _require_stored(self) -> None:
        if not self._log.events:
            raise SessionNotFound(f"There is no session {self.id!r}.")
        self._check_scope()

    def _check_scope(self) -> None:
        """Not only on opening: someone else may have stored a session under this name since."""
        for key, name in self._scope.items():
            if self._log.events and getattr(self._log.info, key) != name:
                raise InputError(f"The session {self.id!r} has another {key}. Start a new session.")

    def _check_turn(self, turn: str | None) -> None:
        if turn and turn not in self._log.parents:
            raise InputError(
                f"The session {self.id!r} has no turn {turn[:80]!r}. {suggest(turn, self._log.parents)}"
            )


async def _once_stored(turn: Turn, writer: Writer) -> Turn:
    try:
        await writer.commit()
    except BaseException:  # The input was never acknowledged.
        await turn.cancel()  # Frees the session before the caller can try again.
        raise
    return turn
