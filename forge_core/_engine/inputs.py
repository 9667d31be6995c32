"""Getting an input into a session, although a turn may be running, here or in another process."""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import suppress
from math import inf

from attrs import asdict, evolve

from forge_core._engine import starting
from forge_core._engine.desk import HOLDER_SECONDS, attempts, holder_is_deaf
from forge_core._engine.handle import Handle
from forge_core._engine.pausing import new_answers
from forge_core._engine.turn import Turn
from forge_core._errors import SessionBusy
from forge_core._history.store import session_busy
from forge_core._values.requests import Answer
from forge_core._values.spec import AgentSpec
from forge_core.events import SessionDescribed

_TRIES_TO_INTERRUPT = 3


async def send(handle: Handle, sending: starting.Sending, interrupt: bool) -> Turn:
    desk, log = handle.desk, handle.log
    async with desk.lock:
        for tries_left in reversed(range(_TRIES_TO_INTERRUPT if interrupt else 1)):
            with suppress(SessionBusy):
                return await starting.send(handle, sending)
            await desk.refresh()
            handle.check_scope()
            if sending.key in log.turns_by_key:
                return handle.join(log.turns_by_key[sending.key])
            if tries_left:
                sending.contract(handle)  # A bad message must disturb nothing.
                await desk.cancel("replaced", only=log.state.turn)
        raise session_busy(handle.id)


async def answer(handle: Handle, answers: Sequence[Answer], labels: Mapping[str, str] | None) -> Turn:
    """A running tool gets its answers at once. The others wait for the turn to pause."""
    desk, passed_on = handle.desk, set[str]()
    async for _ in attempts(inf if handle.runtime.dispatch else HOLDER_SECONDS):
        async with desk.lock:
            if running := desk.running:
                if await running.take_answers(new_answers(handle.log.state, answers), handle.answerer):
                    return running.turn._joined()
            else:
                with suppress(SessionBusy):
                    return await starting.resume(handle, answers, labels)
                if await _holder_has_taken(handle, answers, passed_on):
                    return handle.join(handle.log.state.turn)
        if running:
            await asyncio.wait([running.task])
    raise holder_is_deaf(handle.id)


async def describe(handle: Handle, described: SessionDescribed, spec: AgentSpec | None) -> None:
    desk, log = handle.desk, handle.log
    async with desk.lock:
        if spec:
            return await _describe_at_rest(handle, described, spec)
        if running := desk.running:
            if await running.store(described):
                return None
            await asyncio.wait([running.task])
        told, seen = "", log.stored
        async for _ in attempts(HOLDER_SECONDS):
            with suppress(SessionBusy):
                return await _describe_at_rest(handle, described, None)
            await desk.refresh()
            handle.check_scope()
            if told and described in (evolve(event, seq=0, at=0) for event in log.events[seen:]):
                return None
            if told != log.state.turn:
                told, seen = log.state.turn, log.stored
                await desk.tell_holder(describe=told, description=asdict(described))
        raise holder_is_deaf(handle.id)


async def _holder_has_taken(handle: Handle, answers: Sequence[Answer], passed_on: set[str]) -> bool:
    """Pass on what another process's tools wait for. Only a worker's turn is worth waiting out."""
    await handle.desk.refresh()
    handle.require_stored()
    state = handle.log.state
    new = new_answers(state, answers)
    all_live = answers and all(state.requests[answer.request].live for answer in answers)
    if not (all_live or handle.runtime.dispatch):
        raise session_busy(handle.id)
    for each in new:
        if state.requests[each.request].live and each.request not in passed_on:
            passed_on.add(each.request)
            clean = handle.runtime.resources.secrets.clean_data(asdict(each))
            await handle.desk.tell_holder(answer=clean, by=handle.answerer)
    return state.unfinished and not new


async def _describe_at_rest(handle: Handle, described: SessionDescribed, spec: AgentSpec | None) -> None:
    async with handle.desk.claimed() as writer:
        handle.check_scope()
        if not handle.given_spec:  # It was opened, not begun, and may have been deleted since.
            handle.require_stored()
        if spec and handle.log.state.unfinished:
            raise session_busy(handle.id)
        if spec or not handle.log.events:
            handle.pin(writer, handle.bind(spec or handle.spec).spec.data, reopens=True)
        writer.add(described)
