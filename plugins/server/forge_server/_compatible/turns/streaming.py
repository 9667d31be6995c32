"""A turn's stream: its stored events, and between them the deltas of replies on their way.

Each reader works the stream out from the turn's start, so equal numbers mean equal events. Deltas last only
while the turn runs; after that, a whole message replaces a reader's part of it.
"""

import asyncio
from collections.abc import AsyncGenerator, Iterator
from contextlib import aclosing

from attrs import define, field

from forge_core.events import Event, ModelReplied, ReasoningDelta, ReplyRestarted, TextDelta, TurnResumed
from forge_server._compatible.turns import messages
from forge_server._compatible.turns.events import STEP, Translator
from forge_server._compatible.turns.messages import Json
from forge_server._compatible.turns.transcript import ShownTurn
from forge_server._running.following import follow
from forge_server._running.turns import Turns

_EVENTS_WITHOUT_A_BREAK = 200


async def stream(
    turns: Turns, translator: Translator, turn: ShownTurn, after: int = 0
) -> AsyncGenerator[tuple[int, Json]]:
    transcript, numbering, count = translator.transcript, _Numbering(translator), 0
    async with aclosing(_events_from(turns, transcript.session, turn)) as source:
        async for event in source:
            transcript.add(event)
            if transcript.owner(event) is turn:
                is_last = turn.ending and turn.ending.seq == event.seq  # An answer may soon carry it on.
                for number, shown in [*numbering.take(event)]:
                    if number > after:
                        yield number, shown
                if is_last:
                    return
            if (count := count + 1) % _EVENTS_WITHOUT_A_BREAK == 0:
                await asyncio.sleep(0)  # Catching up never waits, and would hold up everyone else.


async def _events_from(turns: Turns, session: str, turn: ShownTurn) -> AsyncGenerator[Event]:
    ended = [*turn.log] if turn.ending else []
    for event in ended:
        yield event
    async with aclosing(follow(turns, session, ended[-1].seq if ended else turn.started.seq - 1)) as rest:
        async for event in rest:
            yield event


@define
class _Partial:
    model: str
    content: list[str] = field(factory=list)
    reasoning_content: list[str] = field(factory=list)


@define
class _Numbering:
    _translator: Translator
    _number: int = 0
    _partials: dict[str, _Partial] = field(factory=dict)

    def take(self, event: Event) -> Iterator[tuple[int, Json]]:
        if event.seq:
            shown = self._translator.numbered(event)
            self._number = event.seq * STEP + len(shown)
            if isinstance(event, TurnResumed):
                self._partials.clear()
            if isinstance(event, ModelReplied) and (rest := self._rest_of(event)):
                shown = [(event.seq * STEP, rest)]
            yield from shown
        elif self._number % STEP < STEP - 2:  # Past that, what is left of the text comes with its end.
            for live in self._live(event):
                self._number += 1
                yield self._number, live

    def _live(self, event: Event) -> Iterator[Json]:
        if isinstance(event, ReplyRestarted) and event.reply in self._partials:
            yield self._open(event.reply, event.thread)
        elif isinstance(event, TextDelta | ReasoningDelta):
            if event.reply not in self._partials:
                yield self._open(event.reply, event.thread)
            key = "content" if isinstance(event, TextDelta) else "reasoning_content"
            getattr(self._partials[event.reply], key).append(event.text)
            yield _delta(event.reply, event.thread) | {key: event.text}

    def _open(self, reply: str, thread: str) -> Json:
        transcript = self._translator.transcript
        partial = self._partials[reply] = _Partial(transcript.models[thread])
        return messages.empty_message(reply, thread, transcript.begun(reply, thread), partial.model)

    def _rest_of(self, replied: ModelReplied) -> Json | None:
        """The delta that completes what was shown; None if no delta can."""
        reply = replied.reply
        if not (partial := self._partials.pop(reply.id, None)) or partial.model != reply.model:
            return None
        rest = _delta(reply.id, replied.thread) | messages.ending_of(reply)
        for key, whole in (("content", reply.text), ("reasoning_content", reply.reasoning)):
            if not whole.startswith(shown := "".join(getattr(partial, key))):
                return None
            rest[key] = whole[len(shown) :] or None
        for index, call in enumerate(rest["tool_calls"] or ()):
            call["index"] = index
        return rest


def _delta(reply: str, thread: str) -> Json:
    return {"type": "model.message.delta", "id": reply, "thread_id": thread}
