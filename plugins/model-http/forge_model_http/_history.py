"""Reading each message of a history once, so that a step costs no more late in a session than early."""

from collections.abc import Callable, Hashable
from typing import Protocol, TypeVar

from forge_core.plugin import Message


class Reader(Protocol):
    def add(self, position: int, message: Message) -> None: ...


R = TypeVar("R", bound=Reader)


def read_history(messages: tuple[Message, ...], new_reader: Callable[..., R], *arguments: Hashable) -> R:
    """A `new_reader(*arguments)` that has been given each message.

    It is the reader of an earlier request if these messages continue that one's. So take what you need
    from it before you await anything.
    """
    key = (new_reader, *arguments)
    reader: R | None = None
    start = len(messages)
    # The last message that a reader was given holds it, so it lives only as long as its history.
    while start and key not in messages[start - 1].memo:
        start -= 1
    if start:
        before, reader = messages[start - 1].memo.pop(key)
        if before != messages[: start - 1]:
            reader, start = None, 0
    if reader is None:
        reader = new_reader(*arguments)
    for position in range(start, len(messages)):
        reader.add(position, messages[position])
    if messages:
        messages[-1].memo[key] = messages[:-1], reader
    return reader
