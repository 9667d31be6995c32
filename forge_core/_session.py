"""One conversation, and everything that can be done with it."""

import asyncio
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from math import inf
from typing import TYPE_CHECKING, Any

from attrs import asdict, evolve

from forge_core._data.json import Json
from forge_core._data.text import suggest
from forge_core._engine.closing import abandon, close_calls, close_live_requests, give_up, start_turn
from forge_core._engine.desk import HOLDER_SECONDS, Desk, attempts, holder_is_deaf
from forge_core._engine.pausing import new_answers
from forge_core._engine.supervisor import Supervisor
from forge_core._engine.turn import OwnTurn, Turn, TurnResult, result_of
from forge_core._engine.watching import WatchedTurn
from forge_core._errors import ConfigError, InputError, SessionBusy, SessionNotFound
from forge_core._history.state import State
from forge_core._history.store import SessionInfo, session_busy
from forge_core._history.writer import Writer
from forge_core._values.attachments import Attachable
from forge_core._values.descriptions import description
from forge_core._values.messages import Usage, user_message
from forge_core._values.requests import Answer, Request
from forge_core._values.spec import AgentSpec
from forge_core._wiring.contract import Contract, ToolLike
from forge_core._wiring.dispatch import Dispatcher
from forge_core.events import (
    Answered,
    Event,
    SessionArchived,
    SessionDescribed,
    SessionForked,
    SessionStarted,
    SpecChanged,
    TurnResumed,
    TurnTaken,
    UserSaid,
)

if TYPE_CHECKING:
    from forge_core._runtime import Runtime

LOCAL_USER = "local"
MAX_FRUITLESS_RESUMES = 5
"""A turn that gets no further in so many processes may be what stops them."""
_TRIES_TO_INTERRUPT = 3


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

    def turn(self, id: str | None = None) -> Turn:
        """A turn, by default the last, to read or to await in whichever process it runs."""
        self._check_turn(id)
        if not (id := id or self._log.state.turn):
            raise InputError(f"The session {self.id!r} has no turn. Send it a message.")
        running = self.running
        return running if running and running.id == id else self._watched(id)._joined()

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
        said = UserSaid(user_message(message, attachments))
        async with self._desk.lock:
            for tries_left in reversed(range(_TRIES_TO_INTERRUPT if interrupt else 1)):
                with suppress(SessionBusy):
                    return await self._send(said, model, branch_from, labels, key)
                await self._desk.refresh()
                self._check_scope()
                if key in self._log.turns_by_key:
                    return self.turn(self._log.turns_by_key[key])
                if tries_left:
                    self._next_contract(model, branch_from)
                    await self._desk.cancel("replaced", only=self._log.state.turn)
            raise session_busy(self.id)

    async def resume(self, *answers: Answer, labels: Mapping[str, str] | None = None) -> Turn:
        """Answer some or all of the open requests, or go on after a crash or a failure.

        Repeating an answer changes nothing: it gives the turn that is running, or the last one.
        """
        passed_on: set[str] = set()
        async for _ in attempts(inf if self._runtime.dispatch else HOLDER_SECONDS):
            async with self._desk.lock:
                if running := self._desk.running:
                    if await running.take_answers(new_answers(self._log.state, answers), self._answerer):
                        return running.turn._joined()
                else:
                    try:
                        return await self._resume(answers, labels)
                    except SessionBusy:
                        if await self._holder_has_taken(answers, passed_on):
                            return self.turn()
            if running:
                await asyncio.wait([running.task])
        raise holder_is_deaf(self.id)

    async def take_up(self, turn: str) -> Turn | None:
        """Run here a turn that is queued, or was interrupted. None if it has ended.

        It ends as failed if this runtime cannot run it, or if it keeps stopping the processes that do.
        """
        async with self._desk.lock, self._desk.claimed() as writer:
            state = self._log.state
            if not state.is_unfinished(turn):
                return None
            if state.fruitless_resumes >= MAX_FRUITLESS_RESUMES:
                cause = f"Its process stopped {MAX_FRUITLESS_RESUMES + 1} times, and it got no further."
                give_up(writer, "crashes", f"{cause} See that process's log, then resume the session.")
                return None
            try:
                contract = self._bind(self.spec)
            except ConfigError as error:
                give_up(writer, "config", str(error))
                return None
            writer.add(TurnTaken() if state.dispatch == "queued" else TurnResumed())
            close_live_requests(writer)
            return self._start(writer, contract, None)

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
                    await self._pass_on(new)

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
        given = self._runtime.resources.secrets.clean_data([*description(title, metadata, shared)])
        described, told = SessionDescribed(*given), ""
        async with self._desk.lock:
            if spec:
                return await self._update(described, spec)
            if running := self._desk.running:
                if await running.store(described):
                    return None
                await asyncio.wait([running.task])
            seen = self._log.stored
            async for _ in attempts(HOLDER_SECONDS):
                with suppress(SessionBusy):
                    return await self._update(described, None)
                await self._desk.refresh()
                self._check_scope()
                if told and described in (evolve(event, seq=0, at=0) for event in self._log.events[seen:]):
                    return None
                if told != self._log.state.turn:
                    told, seen = self._log.state.turn, self._log.stored
                    await self._desk.tell_holder(describe=told, description=given)
            raise holder_is_deaf(self.id)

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
            assert isinstance(started, SessionStarted)
            await writer.copy([evolve(started, session=desk.log.session), *rest])
            writer.add(SessionForked(self.id))
            abandon(writer, "the session was forked", elsewhere=set(desk.log.state.open_calls))
        return Session(
            self._runtime, desk, self._spec, self._scope, self._tools, self._output_type, self._answerer
        )

    async def archive(self) -> None:
        """Free what plugins hold for the session, and leave it out of lists until its next turn."""
        async with self._desk.lock, self._desk.claimed() as writer:
            self._require_stored()
            writer.add(SessionArchived())
            await writer.commit()
            await self._runtime._clean_up(self.id)

    async def delete(self) -> None:
        await self._runtime.delete_session(self.id)

    async def _send(
        self,
        said: UserSaid,
        model: Any,
        branch_from: str | None,
        labels: Mapping[str, str] | None,
        key: str,
    ) -> Turn:
        dispatcher = await self._runtime.dispatcher()
        async with self._desk.claimed() as writer:
            state = self._log.state
            if key in self._log.turns_by_key or (dispatcher and state.unfinished and state.dispatch):
                raise session_busy(self.id)
            contract = self._next_contract(model, branch_from)
            self._pin(writer, contract.spec.data)
            if state.unfinished:
                abandon(writer, "the process stopped", reason="interrupted")
            start_turn(writer, branch_from, contract.labels(labels), key)
            elsewhere = () if branch_from is None else self._log.calls_that_may_have_run()
            close_calls(writer, "the user sent a new message instead", elsewhere)
            writer.add(said)
            turn = self._start(writer, contract, dispatcher)
        return await _once_stored(turn, writer)

    async def _resume(self, answers: Sequence[Answer], labels: Mapping[str, str] | None) -> Turn:
        dispatcher = await self._runtime.dispatcher()
        async with self._desk.claimed() as writer:
            self._require_stored()
            state, contract = self._log.state, self._bind(self.spec)
            new = new_answers(state, answers)
            awaits_a_worker = dispatcher and state.unfinished and state.dispatch
            if state.unfinished:
                if not awaits_a_worker:
                    writer.add(TurnResumed())
            elif new or (not answers and state.ending and state.ending.status == "failed"):
                start_turn(writer, labels=contract.labels(labels))
            elif state.ending:
                return OwnTurn.ended(self._result_of(state))
            else:
                raise InputError(f"The session {self.id!r} has no turn to resume. Send it a message.")
            for answer in new:
                writer.add(Answered(answer, self._answerer))
            if awaits_a_worker:
                return self.turn()
            close_live_requests(writer)
            turn = self._start(writer, contract, dispatcher)
        return await _once_stored(turn, writer)

    async def _holder_has_taken(self, answers: Sequence[Answer], passed_on: set[str]) -> bool:
        """Pass on what another process's tools wait for. Only a worker's turn is worth waiting out."""
        await self._desk.refresh()
        state = self._log.state
        new = new_answers(state, answers)
        all_live = answers and all(state.requests[answer.request].live for answer in answers)
        if not (all_live or self._runtime.dispatch):
            raise session_busy(self.id)
        for answer in new:
            if state.requests[answer.request].live and answer.request not in passed_on:
                passed_on.add(answer.request)
                await self._pass_on(answer)
        return state.unfinished and not new

    async def _pass_on(self, answer: Answer) -> None:
        clean = self._runtime.resources.secrets.clean_data(asdict(answer))
        await self._desk.tell_holder(answer=clean, by=self._answerer)

    async def _update(self, described: SessionDescribed, spec: AgentSpec | None) -> None:
        async with self._desk.claimed() as writer:
            self._check_scope()
            if not self._spec:  # It was opened, not begun, and may have been deleted since.
                self._require_stored()
            if spec and self._log.state.unfinished:
                raise session_busy(self.id)
            if spec or not self._log.events:
                self._pin(writer, self._bind(spec or self.spec).spec.data, reopens=True)
            writer.add(described)

    def _start(self, writer: Writer, contract: Contract, dispatcher: Dispatcher | None) -> Turn:
        if dispatcher:
            writer.queue_turn(dispatcher.queue, dispatcher.hand_over)
            return self._watched(self._log.state.turn)
        supervisor = Supervisor(self._runtime, writer, contract)
        self._desk.watch(supervisor)
        return supervisor.turn

    def _watched(self, turn: str) -> Turn:
        return WatchedTurn(turn, self._desk, self._result_of)

    def _result_of(self, state: State) -> TurnResult[Any]:
        return result_of(self.id, state, self.spec.response_format, self._output_type)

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
            writer.add(SessionStarted(self.id, spec, **scope))
        elif spec != self._log.state.spec:
            writer.add(SpecChanged(spec, reopens))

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
