"""A turn as its caller sees it."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Generator
from contextlib import suppress
from copy import copy
from typing import Any, Generic, TypeVar

from attrs import frozen

from forge_core._engine.output import read_output
from forge_core._errors import ForgeError
from forge_core._history.state import State
from forge_core._history.writer import Feed
from forge_core._values.messages import Usage
from forge_core._values.requests import Request
from forge_core._values.spec import ResponseFormat
from forge_core.events import MAIN, Ending, Event

T_co = TypeVar("T_co", covariant=True)


@frozen(kw_only=True)
class TurnResult(Generic[T_co]):
    """How a turn ended."""

    session: str
    turn: str
    status: Ending
    text: str = ""
    """The answer, if the turn is done."""
    output: T_co | None = None
    """The answer as its `response_format`: text, JSON data, or an instance of the type that was given."""
    requests: tuple[Request, ...] = ()
    """What waits for the user's answer."""
    reason: str = ""
    """Why it failed: `model`, `config`, `error`, `crashes`, or the name of the limit that was reached.
    Why it was cancelled, if nobody asked for that: it was `replaced` by a message, or `interrupted`."""
    error: str = ""
    usage: Usage = Usage()


def result_of(
    session: str, state: State, response_format: ResponseFormat, output_type: Any
) -> TurnResult[Any]:
    assert state.ending
    done = state.ending.status == "done"
    text = (state.threads[MAIN].answer or "") if done else ""
    output = None
    with suppress(ValueError):  # The session may have been given another response_format since.
        output = read_output(text, response_format, output_type) if done else None
    return TurnResult(
        session=session,
        turn=state.turn,
        status=state.ending.status,
        text=text,
        output=output,
        requests=tuple(state.open_requests.values()),
        reason=state.ending.reason,
        error=state.ending.error,
        usage=state.usage,
    )


def runtime_closed(session: str) -> ForgeError:
    return ForgeError(f"The runtime closed during the turn. Resume {session!r} to finish it.")


class Turn(ABC):
    """Iterate for its events, from its start; await it for its result.

    The runtime owns the work, so a reader that stops or is cancelled changes nothing.
    """

    def __init__(self, id: str) -> None:
        self.id = id
        self.joined = False
        """It was started by an earlier copy of the same input."""

    @abstractmethod
    async def cancel(self) -> None:
        """Stop this turn, unless it has ended, and wait until it has. The conversation is kept."""

    @abstractmethod
    def __aiter__(self) -> AsyncIterator[Event]: ...

    @abstractmethod
    def __await__(self) -> Generator[Any, None, TurnResult[Any]]: ...

    def _joined(self) -> "Turn":
        turn = copy(self)
        turn.joined = True
        return turn


class OwnTurn(Turn):
    """One that this process runs."""

    def __init__(
        self, id: str, feed: Feed, result: asyncio.Future[TurnResult[Any]], cancel: Callable[[], None]
    ) -> None:
        super().__init__(id)
        self._feed, self._result, self._cancel = feed, result, cancel

    @classmethod
    def ended(cls, result: TurnResult[Any]) -> Turn:
        feed, future = Feed(), asyncio.get_running_loop().create_future()
        feed.close()
        future.set_result(result)
        return cls(result.turn, feed, future, lambda: None)

    async def cancel(self) -> None:
        self._cancel()
        await asyncio.wait([self._result])

    def __aiter__(self) -> AsyncIterator[Event]:
        return aiter(self._feed)

    def __await__(self) -> Generator[Any, None, TurnResult[Any]]:
        return asyncio.shield(self._result).__await__()
