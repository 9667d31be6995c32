"""What a caller opened a session with, and the checks that follow from it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from attrs import frozen

from forge_core._data.json import Json
from forge_core._data.text import suggest
from forge_core._engine.desk import Desk
from forge_core._engine.turn import Turn, TurnResult, result_of
from forge_core._engine.watching import WatchedTurn
from forge_core._errors import InputError, SessionNotFound
from forge_core._history.log import Log
from forge_core._history.state import State
from forge_core._history.writer import Writer
from forge_core._values.spec import AgentSpec
from forge_core._wiring.contract import Contract, ToolLike
from forge_core.events import SessionStarted, SpecChanged

if TYPE_CHECKING:
    from forge_core._runtime import Runtime

LOCAL_USER = "local"


@frozen(eq=False)
class Handle:
    runtime: "Runtime"
    desk: Desk
    given_spec: AgentSpec | None
    scope: dict[str, str]
    """The user, department and project, as far as they were given."""
    tools: Sequence[ToolLike]
    output_type: Any
    answerer: str

    @property
    def log(self) -> Log:
        return self.desk.log

    @property
    def id(self) -> str:
        return self.desk.log.session

    @property
    def spec(self) -> AgentSpec:
        pinned, given = self.log.state.spec, self.given_spec
        if given and (not pinned or pinned == given.data):
            return given
        self.require_stored()
        return self.runtime._specs.read(pinned, f"session {self.id!r}", self.runtime.providers)

    def bind(self, spec: AgentSpec) -> Contract:
        if self.output_type and self.given_spec and self.given_spec.response_format != spec.response_format:
            raise InputError(f"The session {self.id!r} has another response_format. Start a new session.")
        return self.runtime._bind(spec, self.tools, self.output_type)

    def pin(self, writer: Writer, spec: Json, reopens: bool = False) -> None:
        if not self.log.events:
            scope: Json = {"user": LOCAL_USER} | self.scope
            writer.add(SessionStarted(self.id, spec, **scope))
        elif spec != self.log.state.spec:
            writer.add(SpecChanged(spec, reopens))

    def watch(self, turn: str) -> Turn:
        return WatchedTurn(turn, self.desk, self.result_of)

    def join(self, turn: str) -> Turn:
        """A turn that someone else started, here or elsewhere."""
        running = self.desk.running
        return (running.turn if running and running.turn.id == turn else self.watch(turn))._joined()

    def result_of(self, state: State) -> TurnResult[Any]:
        return result_of(self.id, state, self.spec.response_format, self.output_type)

    def require_stored(self) -> None:
        if not self.log.events:
            raise SessionNotFound(f"There is no session {self.id!r}.")
        self.check_scope()

    def check_scope(self) -> None:
        """Not only on opening: someone else may have stored a session under this name since."""
        for key, name in self.scope.items():
            if self.log.events and getattr(self.log.info, key) != name:
                raise InputError(f"The session {self.id!r} has another {key}. Start a new session.")

    def check_turn(self, turn: str | None) -> None:
        if turn and turn not in self.log.parents:
            raise InputError(
                f"The session {self.id!r} has no turn {turn[:80]!r}. {suggest(turn, self.log.parents)}"
            )
