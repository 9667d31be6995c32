"""The history as the API wants it: turns that alternate, from the user's to the user's."""

from typing import NamedTuple

from forge_core import Reply
from forge_core.plugin import Message
from forge_model_http._blocks import Blocks

from ._blocks import Block, Form, blocks_of, text_block


class Turn(NamedTuple):
    role: bytes
    blocks: tuple[Block, ...]

    def pieces(self, breakpoint: bool = False) -> list[bytes]:
        """Its JSON, unjoined, so that no file is held twice."""
        pieces = [b'{"role":"%b","content":[' % self.role]
        for block in self.blocks:
            pieces += block.json, b","
        pieces[-2:] = marked(pieces[-2]) if breakpoint else pieces[-2], b"]},"
        return pieces


_START = Turn(b"user", (text_block("(The conversation starts.)"),))
_GO_ON = Turn(b"user", (text_block("(Go on.)"),))
# The API looks only 20 blocks back from a breakpoint, and one step can add more than that.
# So the end of the previous request is marked too. With tools and system, that is all four.
_MARKED = (-3, -1)


def marked(objects: bytes) -> bytes:
    """With a cache breakpoint on the last of them."""
    return objects[:-1] + b',"cache_control":{"type":"ephemeral"}}'


class Turns:
    """Reads a history. The replies before `thinking_before` go without their thinking."""

    def __init__(self, model: str, has_tools: bool, thinking_before: int) -> None:
        self._model, self._has_tools, self._thinking_before = model, has_tools, thinking_before
        self._turns: list[Turn] = []
        self._pieces = Blocks()
        self._settled = 0
        """How many turns are in the pieces: those that can neither grow nor get a breakpoint."""

    def add(self, position: int, message: Message) -> None:
        own = isinstance(message, Reply) and message.model == self._model
        form = Form(self._has_tools, own, own and position >= self._thinking_before)
        if not (blocks := blocks_of(message, form)):
            return
        role = b"assistant" if isinstance(message, Reply) else b"user"
        if not self._turns and role != b"user":
            self._turns.append(_START)
        if self._turns and self._turns[-1].role == role:
            blocks = [*self._turns.pop().blocks, *blocks]
        self._turns.append(Turn(role, tuple(sorted(blocks, key=lambda block: block.type != "tool_result"))))
        while self._settled < len(self._turns) + min(_MARKED):
            self._pieces.add(*self._turns[self._settled].pieces())
            self._settled += 1

    def finished(self) -> list[Turn]:
        turns = self._turns or [_START]
        return [*turns] if turns[-1].role == b"user" else [*turns, _GO_ON]

    def pieces(self, cache: bool) -> list[bytes]:
        """Of the finished turns."""
        pieces: list[bytes] = []
        last = self.finished()[self._settled :]
        for position, turn in enumerate(last, -len(last)):
            pieces += turn.pieces(cache and position in _MARKED)
        end = Blocks()
        end.add(*pieces[:-1], pieces[-1].removesuffix(b","))
        return self._pieces.parts() + end.parts()


def continues_without_thinking(turns: list[Turn]) -> bool:
    """Whether the history ends within a loop of tool calls that did not start with thinking."""
    start = len(turns) - 1
    while start and turns[start].blocks[0].type == "tool_result":
        start -= 2
    return start + 1 < len(turns) and not turns[start + 1].blocks[0].is_thinking
