"""Holds the logs, the ledger and what the clients saw against each other."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from cluster.clients import Exchange
from cluster.world import Json, is_garbled
from forge_core.events import Answered, Event, ModelReplied, ToolFinished, TurnEnded, TurnStarted, UserSaid

E = TypeVar("E", bound=Event)
Logs = Mapping[str, Sequence[Event]]
_FAIR_ENDINGS = {("done", ""), ("paused", ""), ("failed", "model"), ("failed", "crashes")}


@dataclass(frozen=True)
class Evidence:
    logs: Logs
    ledger: Counter[str]
    exchanges: Sequence[Exchange]

    def events(self, kind: type[E]) -> Iterator[E]:
        return (event for log in self.logs.values() for event in log if isinstance(event, kind))


def check(evidence: Evidence) -> list[str]:
    """Each finding begins with its kind, and a colon."""
    return [*_inputs(evidence), *_writes(evidence), *_turns(evidence), *_streams(evidence)]


def _inputs(evidence: Evidence) -> Iterator[str]:
    stored = defaultdict[str, list[str]](list)
    for said in evidence.events(UserSaid):
        stored[said.message.text].append(said.turn)
    for answered in evidence.events(Answered):
        stored[f"{answered.answer.kind} {answered.answer.request}"].append(answered.turn)
    for exchange in evidence.exchanges:
        for given in map(_name_of, exchange.input):
            turns = stored.pop(given, [])
            if len(turns) > 1:
                yield f"input stored twice: {given}"
            elif exchange.turns and not turns:
                yield f"lost input: {given}"
            elif exchange.turns - set(turns):
                yield f"wrong acknowledgement: {given} is in {turns}, and not in {exchange.turns}"
    for given in stored:
        yield f"invented input: {given}"


def _name_of(item: Json) -> str:
    return item.get("content") or f"{item['approval']['status']} {item['tool_call_id']}"


def _writes(evidence: Evidence) -> Iterator[str]:
    given = {_name_of(item) for exchange in evidence.exchanges for item in exchange.input}
    calls = [call for replied in evidence.events(ModelReplied) for call in replied.reply.calls]
    tools = {call.arguments["entry"]: call.name for call in calls}
    outcomes = {event.result.call_id: event.result.outcome for event in evidence.events(ToolFinished)}
    for entry, times in evidence.ledger.items():
        if times > 1:
            yield f"repeated write: {entry}, {times} times"
        if tools.get(entry) == "pay" and f"allow {entry}" not in given:
            yield f"unapproved write: {entry}"
        if outcomes.get(entry) not in ("ok", "unknown"):
            yield f"unlogged write: {entry}, whose outcome is {outcomes.get(entry)}"
    for entry, outcome in outcomes.items():
        if outcome == "ok" and tools.get(entry) != "look_up" and entry not in evidence.ledger:
            yield f"lost write: {entry}"


def _turns(evidence: Evidence) -> Iterator[str]:
    endings = Counter(ended.turn for ended in evidence.events(TurnEnded))
    for started in evidence.events(TurnStarted):
        if endings[started.turn] != 1:
            yield f"{'turn ended twice' if endings[started.turn] else 'stuck turn'}: {started.turn}"
    for ended in evidence.events(TurnEnded):
        if (ended.status, ended.reason) not in _FAIR_ENDINGS:
            yield f"wrong ending: {ended.turn} is {ended.status} ({ended.reason}) {ended.error}"


def _streams(evidence: Evidence) -> Iterator[str]:
    for replied in evidence.events(ModelReplied):
        if is_garbled(replied.reply.text) or replied.reply.finish != "stop":
            yield f"garbled reply: {replied.reply.id} is {replied.reply.text!r}"
    for exchange in evidence.exchanges:
        where = f"{exchange.session} {exchange.turns}"
        for flaw in exchange.flaws:
            yield f"garbled stream: {where}: {flaw}"
        if exchange.ending is None:
            yield f"stuck client: {where} gave {exchange.input}, and is at {exchange.number}"
            continue
        merged: Iterable[Json] = exchange.merged.values()
        if exchange.ending["status"] == "error":  # A reply that a failure cut short is never stored.
            merged = [it for it in merged if it["type"] != "model.message" or it.get("finish_reason")]
        seen, stored = _plain(list(merged)), _plain(exchange.stored)
        if seen != stored:
            odd = [event for event in seen + stored if event not in seen or event not in stored]
            yield f"gap in a stream: {where}: {odd or 'the order differs'}"


def _plain(value: Any) -> Any:
    """Without nulls, and the index that a delta gives each call."""
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items() if item is not None and key != "index"}
    return list(map(_plain, value)) if isinstance(value, list) else value
