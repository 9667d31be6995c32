"""What tools, policies and middleware can do."""

import asyncio
import secrets
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar, cast

from forge_core._data.json import Json, digest, plain
from forge_core._engine.frame import Frame
from forge_core._engine.nest import Nest
from forge_core._engine.pausing import can_pause, log_request, logged_reply
from forge_core._engine.spending import call_provider
from forge_core._engine.threads import Errand
from forge_core._errors import ConfigError, ForgeError, Paused, ToolError
from forge_core._history.state import Call
from forge_core._history.store import SessionInfo
from forge_core._values.messages import Reply, ToolCall, ToolResult, UserMessage, without_secrets
from forge_core._values.requests import APPROVAL, QUESTION
from forge_core._values.spec import AgentSpec, Purpose
from forge_core._values.tools import Tool, ToolSource
from forge_core._wiring.extensions import CallModel, surround
from forge_core._wiring.models import ModelRequest, ReplyStream
from forge_core._wiring.providers import split_model
from forge_core.events import Event, ModelConsulted, RequestClosed, ToolCalled, ToolProgressed

if TYPE_CHECKING:
    from forge_core._runtime import Runtime
    from forge_core._wiring.contract import ToolLike
    from forge_core._wiring.resources import Resources

T = TypeVar("T")
E = TypeVar("E", bound=Event)
MAX_NESTING = 8


class Context:
    """One thread of a running turn, as a plugin sees it."""

    def __init__(self, frame: Frame) -> None:
        self._frame = frame
        self._asker = frame.thread.caller
        self._occurrences: Counter[str] = Counter()
        self._nest = Nest(frame.contract.spec.limits.max_parallel_tools)

    @property
    def runtime(self) -> "Runtime":
        return self._frame.turn.runtime

    @property
    def resources(self) -> "Resources":
        """As they were when the turn began. The runtime's may have changed since."""
        return self._frame.contract.providers._resources

    @property
    def session(self) -> SessionInfo:
        return self._frame.turn.writer.log.info

    @property
    def turn(self) -> str:
        return self._frame.state.turn

    @property
    def thread(self) -> str:
        return self._frame.thread.id

    @property
    def parent(self) -> "Context | None":
        """That of the thread that waits for this one's answer. The main thread has none."""
        return Context(self._frame.parent) if self._frame.parent else None

    @property
    def department(self) -> str:
        """This thread's, or "". It is the session's, unless a caller gave another."""
        return self._frame.thread.department

    @property
    def project(self) -> str:
        """This thread's, or "". It is the session's, unless a caller gave another."""
        return self._frame.thread.project

    @property
    def spec(self) -> AgentSpec:
        return self._frame.contract.spec

    @property
    def tools(self) -> Mapping[str, Tool]:
        """This thread's tools by full name, deferred ones too."""
        return self._frame.tools

    @property
    def handed_tools(self) -> Sequence[Tool | ToolSource]:
        """What the program, or `run_thread`, gave this thread beside its spec."""
        return self._frame.contract.handed_tools

    @property
    def explaining(self) -> bool:
        """The thread is readied only for `explain`, and will never run. Start nothing that lasts."""
        return self._frame.turn.explaining

    @property
    def dry(self) -> bool:
        """The thread is only explained or rehearsed. Have no effect outside the session."""
        return self.explaining or self.runtime._rehearsal is not None

    async def emit(self, event: Event) -> None:
        """Store a `Warned`, or an event that a plugin has registered."""
        writer = self._frame.turn.writer
        if not writer.log.codec.may_emit(event):
            raise ForgeError(f"{type(event).__name__} cannot be emitted. Register it with forge_event_types.")
        self._frame.add(event)
        await writer.commit()

    def events(self, kind: type[E]) -> Sequence[E]:
        """The events of one type on this branch of the session, from all threads."""
        return cast(list[E], list(self._frame.state.by_type.get(kind, ())))

    async def get(self, open: Callable[["Context"], AbstractAsyncContextManager[T]]) -> T:
        """A service that is opened on first use, shared by all threads, and closed when the turn ends."""
        return await self._frame.turn.services.get(open, lambda: open(Context(self._frame)))

    async def ask(self, text: str, *, kind: str = QUESTION, details: Json | None = None) -> Any:
        """The user's reply; the turn pauses until there is one. Ask before having any effect.

        After the pause your code runs again, and the same question gets its logged reply.
        Raises `ToolError` if the user declines.
        """
        state, details = self._frame.state, plain(details or {})
        id = self._key("ask", _own(kind), text, details)
        if id in state.requests and id not in state.open_requests:
            return logged_reply(state, id)
        if self._nest.spent:
            raise ForgeError("the tool has already run, so it is too late to ask")
        if self._asker and not can_pause(self._asker):
            raise ToolError("This tool needs the user's answer, so it must be called directly.")
        log_request(self._frame, self._asker, id=id, kind=kind, text=text, details=details)
        self._nest.paused = True
        raise Paused

    def check(self, spec: AgentSpec) -> None:
        """`Runtime.check`, against this turn's resources: raise `ConfigError` unless a child could run it."""
        self.runtime._bind(spec, (), providers=self._frame.contract.providers)

    async def consult(
        self, purpose: Purpose, message: str, *, system: str = "", params: Json | None = None
    ) -> Reply:
        """Ask the model for a purpose one thing, such as a summary. Only its usage is logged."""
        spec = self.spec
        try:
            name = self._frame.contract.providers.resolve(purpose, spec)
        except ValueError as error:
            raise ConfigError(f"The model for the purpose {purpose!r}: {error}") from error
        provider, model = split_model(name)
        clean = self._frame.secrets.clean
        messages = (UserMessage(clean(message)),)
        request = ModelRequest(
            provider=provider, model=model, system=clean(system), messages=messages, params=params or {}
        )
        proceed: CallModel = partial(call_provider, self, stream=ReplyStream(lambda _: None), consulting=True)
        for _, manager in reversed(self._frame.contract.managers):
            proceed = partial(surround, manager.consult, Context(self._frame), proceed)
        reply = await proceed(request)
        self._frame.add(ModelConsulted(purpose, name, reply.usage))
        return reply

    def _key(self, *content: Any) -> str:
        """An id that is the same when the caller runs again, and differs for other content."""
        fingerprint = digest(self._asker and self._asker.id, *content)
        self._occurrences[fingerprint] += 1
        return digest(fingerprint, self._occurrences[fingerprint])[:16]


class ToolContext(Context):
    """One call, as its tool, policies and wrappers see it.

    After a pause the tool runs again from its start. `ask`, `call_tool` and `run_thread` then give
    what the log holds for the same arguments, and repeat nothing.
    """

    def __init__(
        self, frame: Frame, call: Call, tool: Tool, run_call: Callable[[Frame, Call], Awaitable[ToolResult]]
    ) -> None:
        super().__init__(frame)
        self.tool = tool
        self._call, self._run_call = call, run_call
        self._asker = call

    @property
    def call_id(self) -> str:
        return self._call.id

    @property
    def nested(self) -> bool:
        """A program made the call, with `call_tool`, and no model will read its result."""
        return self._call.parent is not None and self._call.parent.thread is self._call.thread

    @property
    def arguments(self) -> Json:
        """A copy of the call's arguments."""
        return self._call.arguments

    def progress(self, text: str = "", *, done: float | None = None, total: float | None = None) -> None:
        """Show the turn's readers how the call is going. It is not stored."""
        writer, turn = self._frame.turn.writer, self._frame.state.turn
        text = self._frame.secrets.clean(text)
        writer.show(ToolProgressed(self.call_id, text, done, total, turn=turn, thread=self.thread))

    async def ask_live(
        self, text: str, *, timeout: float, kind: str = QUESTION, details: Json | None = None
    ) -> Any:
        """Like `ask`, but the tool keeps running while it waits. Raises `TimeoutError` if nobody answers."""
        frame, id = self._frame, secrets.token_hex(8)
        answered = frame.turn.live_waits[id] = asyncio.Event()
        log_request(
            frame, self._call, id=id, kind=_own(kind), text=text, details=plain(details or {}), live=True
        )
        try:
            async with asyncio.timeout(timeout):
                await answered.wait()
        finally:
            del frame.turn.live_waits[id]
            if id in frame.state.open_requests:
                frame.add(RequestClosed(id))
        await frame.turn.checkpoint()
        return logged_reply(frame.state, id)

    async def call_tool(self, name: str, arguments: Mapping[str, Any] | None = None) -> ToolResult:
        """Make a call through the whole pipeline.

        One that needs approval pauses the turn if this tool is rerunnable, and is denied otherwise.
        """
        checked = plain(arguments or {})
        key = self._nested_key("call", name, checked)
        if key not in self._frame.state.calls:
            self._frame.add(
                ToolCalled(without_secrets(ToolCall(key, name, checked), self._frame.secrets), self.call_id)
            )
        return await self._nest.run(lambda: self._run_call(self._frame, self._frame.state.calls[key]))

    async def run_thread(
        self,
        message: str,
        *,
        spec: AgentSpec | Mapping[str, Any] | None = None,
        thread: str | None = None,
        tools: "Iterable[ToolLike]" = (),
        department: str = "",
        project: str = "",
    ) -> str:
        """Give a child thread a message, and return its answer. Its failure is a `ToolError`.

        A new thread needs a `spec`, and has this thread's department and project unless you give others.
        To continue one later, name it with `thread`.
        """
        if not self.tool.rerunnable:
            raise ForgeError("A tool that runs threads must be marked rerunnable, so that they can pause.")
        key = self._nested_key("thread", thread, message)
        scope = department or self.department, project or self.project
        errand = Errand(self._frame, self._call, key, thread or key, message, spec, tools, *scope)
        return await self._nest.run(errand.answer)

    def _nested_key(self, *content: Any) -> str:
        if sum(1 for _ in self._call.ancestors()) >= MAX_NESTING:
            raise ToolError(f"Calls and threads are nested {MAX_NESTING} deep, which is the limit.")
        return self._key(*content)


def _own(kind: str) -> str:
    if kind == APPROVAL:
        raise ForgeError("To ask for approval, return Verdict('ask') from a policy.")
    return kind
