"""Stored events as TrueForge's. Those that it has no type for are left out: its client would drop them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from attrs import frozen

from forge_core import ToolCall, Usage, events
from forge_core.events import Event
from forge_core.plugin import APPROVAL
from forge_server._compatible.turns import messages
from forge_server._compatible.turns.messages import Json
from forge_server._compatible.turns.transcript import ShownTurn, Transcript, is_sign_in
from forge_server._http.replies import timestamp
from forge_workspace import SandboxOpened

STEP = 1_000_000
"""What a stored event adds to a sequence number. Deltas are numbered in between, so a restart moves none."""
_RUNNING = {"status": "running"}
_CANCELLED_FOR = {"replaced": "cancelled-for-next-turn", "interrupted": "abandoned"}


@frozen
class Translator:
    transcript: Transcript
    sign_in_link: Callable[[str, float], str]
    """From a server's name, and when the sign-in was asked for."""
    clean: Callable[[str], str]
    """For an error's text."""

    def numbered(self, event: Event) -> list[tuple[int, Json]]:
        shown = [*self._translate(event)]
        if (live := self.transcript.live_after.get(event.seq)) is not None:
            shown.append(_event(event, "turn.update", state=self._waiting_for(live)))
        return list(enumerate(shown, event.seq * STEP))

    def input_of(self, turn: ShownTurn) -> list[Json]:
        items = (
            messages.user_message(event.message)
            if isinstance(event, events.UserSaid)
            else self._answer(event)
            for event in turn.input
        )
        return [item for item in items if item["type"] != "user.mcp_auth_continue"]

    def state_of(self, turn: ShownTurn) -> Json:
        if not (ending := turn.ending):
            return self._waiting_for(self.transcript.live(turn))
        state: Json = {"completed_at": timestamp(ending.at), "metrics": _metrics(turn.usage)}
        match ending.status:
            case "failed":
                return state | {"status": "error", "message": self.clean(ending.error)}
            case "cancelled":
                reason = _CANCELLED_FOR.get(ending.reason, "client-cancelled")
                return state | {"status": "cancelled", "reason": reason}
            case "paused":
                return state | {"status": "done", "output": None, "required_actions": self._awaited(ending)}
        output = turn.answer and messages.model_message(self.transcript, turn.answer)
        return state | {"status": "done", "output": output, "required_actions": []}

    def _waiting_for(self, live: Sequence[events.Asked]) -> Json:
        return _paused(self._required(asked, [asked])[0] for asked in live) if live else _RUNNING

    def _answer_event(self, answered: events.Answered) -> Json:
        call = self.transcript.asked[answered.answer.request].request.call
        if not (call and answered.answer.kind == "allow_session"):
            return stamp(answered, "answer") | self._answer(answered)
        tool = messages.tool_info(call)
        policy = {"server_name": tool.get("server_name", ""), "name": tool["name"]}
        policies = [policy | {"action": {"type": "allow_session"}}]
        return stamp(answered, "answer") | {"type": "user.tool_approval_policy", "policies": policies}

    def _translate(self, event: Event) -> Iterator[Json]:  # noqa: C901 - one arm for each event reads best
        transcript = self.transcript
        if not (turn := transcript.owner(event)):
            return
        match event:
            case events.ModelReplied():
                yield messages.model_message(transcript, event)
            case events.ToolFinished(result) if transcript.shows(result.call_id):
                response = {"thread_id": event.thread, "tool_call_id": result.call_id, "content": result.text}
                yield _event(event, "tool.response", **response)
            case events.TurnStarted() if event.turn == turn.id:
                ids = {"turn_id": turn.id, "previous_turn_id": turn.previous and turn.previous.id}
                yield _event(event, "turn.created", **ids, input=self.input_of(turn), state=_RUNNING)
            case events.TurnStarted():
                yield _event(event, "turn.update", state=_RUNNING)
            case events.Asked():
                yield from self._asked(event)
            case events.Answered() if event not in turn.input:
                yield self._answer_event(event)
            case events.TurnEnded():
                yield from self._ended(turn, event)
            case events.ThreadCalled() | events.ThreadAnswered():
                yield self._thread_event(event)
            case SandboxOpened(id):
                yield _event(event, "sandbox.created", sandbox_id=id)

    def _asked(self, asked: events.Asked) -> Iterator[Json]:
        """A client shows what it is asked about from a message, so a script's call is given one."""
        call = self.transcript.shown_call(asked.request)
        if call.id not in self.transcript.callers and not is_sign_in(asked.request):
            message = messages.empty_message(self._source_of(call), asked.thread, asked.at)
            yield message | {"tool_calls": [messages.tool_call(call)], "finish_reason": "tool_calls"}
        if asked.request.live:
            yield from self._required(asked, [asked])

    def _ended(self, turn: ShownTurn, ending: events.TurnEnded) -> Iterator[Json]:
        if ending.status == "paused":
            yield from (required := self._awaited(ending))
            yield _event(ending, "turn.update", state=_paused(required))
        if turn.ending and turn.ending.seq == ending.seq:
            yield _event(ending, "turn.done", state=self.state_of(turn))

    def _awaited(self, ending: events.TurnEnded) -> list[Json]:
        return self._required(ending, self.transcript.open[ending.turn].values())

    def _required(self, event: Event, waiting: Iterable[events.Asked]) -> list[Json]:
        """One event for all sign-ins, and for each thread one for its approvals and one for its questions."""
        servers: dict[str, Json] = {}
        calls: defaultdict[tuple[str, str], list[Json]] = defaultdict(list)
        for asked in waiting:
            request, call = asked.request, self.transcript.shown_call(asked.request)
            if is_sign_in(request):
                name = request.details["server"]
                servers[name] = {"id": name, "name": name, "auth_url": self.sign_in_link(name, asked.at)}
                continue
            kind = "tool.approval_required" if request.kind == APPROVAL else "tool.response_required"
            ours = {"text": request.text, "details": request.details}
            calls[kind, asked.thread].append({"id": call.id, "source_event_id": self._source_of(call)} | ours)
        required = [
            _event(event, kind, thread_id=thread, tool_calls=listed) | stamp(event, f"{kind}.{thread}")
            for (kind, thread), listed in calls.items()
        ]
        if servers:
            required.append(_event(event, "mcp.auth_required", mcp_servers=[*servers.values()]))
        return required

    def _source_of(self, call: ToolCall) -> str:
        replied = self.transcript.callers.get(call.id)
        return replied.reply.id if replied else f"call.{call.id}"

    def _answer(self, answered: events.Answered) -> Json:
        answer, asked = answered.answer, self.transcript.asked[answered.answer.request]
        if is_sign_in(asked.request):
            return {"type": "user.mcp_auth_continue"}
        place = {"thread_id": asked.thread, "tool_call_id": self.transcript.shown_call(asked.request).id}
        if asked.request.kind != APPROVAL:
            return {"type": "user.tool_response", **place, "content": messages.as_text(answer.value)}
        reason = messages.as_text(answer.value) or None
        decision = {"status": "allow" if answer.allows else "deny", "reason": reason}
        return {"type": "user.tool_approval", **place, "approval": decision}

    def _thread_event(self, event: events.ThreadCalled | events.ThreadAnswered) -> Json:
        errand, thread = self.transcript.errands[event.key], event.thread
        caller = self.transcript.callers.get(call := errand.called.call_id)
        parent = {"thread_id": caller.thread if caller else events.MAIN, "tool_call_id": call}
        about = {"thread_id": thread, "title": thread, "parent": parent}
        if isinstance(event, events.ThreadCalled):
            model = self.transcript.models.get(thread)
            agent = {"type": "dynamic", "name": thread, "input": event.message.text, "model": model}
            return _event(event, "thread.created", **about, agent_info=agent)
        output = errand.reply and messages.model_message(self.transcript, errand.reply)
        failure = {"status": "error", "error": self.clean(event.error)}
        state = {"status": "done"} if output and not event.error else failure
        return _event(event, "thread.done", **about, state=state | {"output": output})


def _event(source: Event, type: str, **fields: object) -> Json:
    return {"type": type, **stamp(source, type), "thread_id": None, **fields}


def stamp(source: Event, label: str) -> Json:
    return {"id": f"{source.seq:010d}.{label}", "created_at": timestamp(source.at)}


def _paused(required: Iterable[Json]) -> Json:
    return {"status": "paused", "action_required_on_events": [{"id": event["id"]} for event in required]}


def _metrics(usage: Usage) -> Json:
    return {
        "total_input_tokens": usage.input,
        "total_output_tokens": usage.output,
        "total_tokens": usage.total,
        "total_cache_read_tokens": usage.cached,
        "total_cache_write_tokens": usage.cache_write,
        "total_reasoning_tokens": usage.reasoning,
        "total_cost_in_usd": usage.cost,
    }
