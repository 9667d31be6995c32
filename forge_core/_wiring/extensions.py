"""What policies, middleware, cleaners and skill loaders implement."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Generic, TypeAlias, TypeVar

from attrs import field, frozen

from forge_core._values.messages import Reply, ToolCall, ToolResult
from forge_core._values.rules import Verdict
from forge_core._wiring.models import ModelRequest
from forge_core.events import PromptPart, TurnEnded, TurnStarted

if TYPE_CHECKING:
    from forge_core._engine.context import Context, ToolContext
    from forge_core._runtime import Runtime

S = TypeVar("S")
T = TypeVar("T")

Policy: TypeAlias = Callable[["ToolContext"], Awaitable[Verdict | None] | Verdict | None]
"""Judges a call, or abstains with None. One that raises or times out denies."""

ToolWrapper: TypeAlias = Callable[["ToolContext", Callable[[], Awaitable[ToolResult]]], Awaitable[ToolResult]]
"""Surrounds an approved call. It can change the result, but not the call, and can run it only once."""

SessionCleaner: TypeAlias = Callable[["Runtime", str], Awaitable[None]]
"""Frees what a plugin holds for a session, as it is archived or deleted. A failure is only logged."""

CallModel: TypeAlias = Callable[[ModelRequest], Awaitable[Reply]]


class ContextManager:
    """Shapes what the model sees. Override any method."""

    reveals_tools = False
    """It gives the model a way to find deferred tools. Without such a manager, they are all eager."""

    async def prompt(self, context: "Context") -> str | Sequence[PromptPart]:
        """Text for the system prompt, or parts that name their sources. Stored once for each thread."""
        return ""

    async def call_model(self, context: "Context", request: ModelRequest, proceed: CallModel) -> Reply:
        """Surround a model call. The reply that is returned is the one stored."""
        return await proceed(request)

    async def consult(self, context: "Context", request: ModelRequest, proceed: CallModel) -> Reply:
        """Surround what any plugin asks with `Context.consult`, which is no part of the conversation."""
        return await proceed(request)


def surround(
    method: Callable[["Context", ModelRequest, CallModel], Awaitable[Reply]],
    context: "Context",
    proceed: CallModel,
    request: ModelRequest,
) -> Awaitable[Reply]:
    """For `partial`, so that a manager may name its arguments as it likes."""
    return method(context, request, proceed)


class Tracer:
    """Observes turns, and changes nothing. A `proceed` that must wait for the user raises `Paused`."""

    def labels(self) -> Mapping[str, str]:
        """Stored with a turn as it starts, in the caller's context. Another process may run it."""
        return {}

    async def run_thread(self, context: "Context", proceed: Callable[[], Awaitable[T]]) -> T:
        """Surround one process's work on a thread: the main one, or a sub-agent's."""
        return await proceed()

    async def call_provider(
        self, context: "Context", request: ModelRequest, proceed: Callable[[], Awaitable[Reply]]
    ) -> Reply:
        """Surround each request as a provider gets it, a plugin's own too."""
        return await proceed()

    async def run_call(
        self, context: "Context", call: ToolCall, proceed: Callable[[], Awaitable[ToolResult]]
    ) -> ToolResult:
        """Surround a call's way through the pipeline, even if it is refused or names no tool."""
        return await proceed()

    def turn_ended(self, session: str, started: TurnStarted, ended: TurnEnded) -> None:
        """This process has stored a turn's end. It need not have run the turn, to cancel or give it up."""


@frozen
class SkillFiles:
    pin: str
    """Loading with this gives the same files again; a commit, for instance."""
    files: Mapping[str, bytes]
    executable: frozenset[str] = field(default=frozenset(), kw_only=True)
    source: str = field(default="", kw_only=True)
    """Where the skill lives: the same for all its versions, with no secret. Lessons are kept under it."""
    path: str = field(default="", kw_only=True)
    """Its folder within its repository, for patches."""
    warnings: tuple[str, ...] = field(default=(), kw_only=True)
    """For the user: what was left out, or that this is a cached copy."""


@frozen(kw_only=True)
class SkillLoader(Generic[S]):
    """Loads the skill references that have the key `name`, such as `git`. Their keys make up a `settings`."""

    name: str
    settings: type[S]
    load: Callable[["Runtime", S, str | None], Awaitable[SkillFiles]]
    """Also takes the pin, if the session has one. Raises `ForgeError`."""
