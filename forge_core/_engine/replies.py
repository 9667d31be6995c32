"""Getting one reply from the model, through the context managers, into the log."""

import re
import secrets
from functools import partial

from attrs import evolve

from forge_core._data.json import digest
from forge_core._engine.context import Context
from forge_core._engine.frame import Frame
from forge_core._engine.spending import call_provider
from forge_core._errors import ModelError
from forge_core._values.messages import Message, Reply, ToolCall, check_pairing, without_secrets
from forge_core._values.spec import Model
from forge_core._values.tools import safe_name
from forge_core._wiring.extensions import CallModel, surround
from forge_core._wiring.models import ModelRequest, ReplyStream
from forge_core._wiring.providers import split_model
from forge_core.events import Event, ModelReplied, ReplyRestarted, Warned

_PORTABLE_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,39}")


class ModelCaller:
    """Serves one thread for one turn. Once a model has failed, its fallback has the rest of the turn."""

    def __init__(self, frame: Frame) -> None:
        self._frame, self._context = frame, Context(frame)
        self._models = [frame.contract.spec.model, *frame.contract.spec.fallback_models]
        self._paired: tuple[Message, ...] = ()
        self._shown = False
        self._chain = self._around(self._call_provider)

    async def preview(self) -> ModelRequest:
        """The request as the context managers would send it."""
        requests = [self._request(self._models[0])]

        async def keep(request: ModelRequest) -> Reply:
            requests.append(request)
            return Reply()

        await self._around(keep)(requests[0])
        return requests[-1]

    async def get_reply(self) -> None:
        self._shown = False
        reply = await self._first_that_answers()
        reply = evolve(reply, id=self._reply_id(), calls=self._storable(reply.calls))
        self._frame.add(ModelReplied(reply))
        if remark := _remark(reply):
            self._frame.add(Warned(remark))

    def _around(self, chain: CallModel) -> CallModel:
        for _, manager in reversed(self._frame.contract.managers):
            chain = partial(surround, manager.call_model, Context(self._frame), chain)
        return chain

    async def _first_that_answers(self) -> Reply:
        while True:
            try:
                return await self._chain(self._request(self._models[0]))
            except ModelError as error:
                if len(self._models) == 1:
                    raise
                self._models.pop(0)
                self._frame.add(Warned(f"Falling back to {self._models[0].name}. {error}"))

    def _request(self, model: Model) -> ModelRequest:
        thread = self._frame.thread
        provider, name = split_model(model.name)
        return ModelRequest(
            provider=provider,
            model=name,
            system=thread.system or "",
            messages=tuple(thread.messages),
            tools=thread.tools,
            params=model.params,
            response_format=self._frame.contract.spec.response_format,
        )

    async def _call_provider(self, request: ModelRequest) -> Reply:
        frame = self._frame
        self._check(request.messages)
        stream = ReplyStream(
            self._publish, reply=self._reply_id(), turn=frame.state.turn, thread=frame.thread.id
        )
        if self._shown:
            stream.restart(f"Asking {request.full_model}.")
        return await call_provider(self._context, request, stream)

    def _publish(self, event: Event) -> None:
        writer = self._frame.turn.writer
        if isinstance(event, Warned):
            return self._frame.warn(event.text)
        self._shown = True
        if isinstance(event, ReplyRestarted):  # Its reason may quote a server that echoed the key.
            self._shown, event = False, evolve(event, reason=self._frame.secrets.clean(event.reason))
        return writer.show(event)

    def _reply_id(self) -> str:
        """The same after a crash, so that the whole reply replaces a reader's partial one."""
        return f"{self._frame.state.turn}.{self._frame.thread.id}.{self._frame.thread.replies + 1}"

    def _check(self, messages: tuple[Message, ...]) -> None:
        known = len(self._paired)
        check_pairing(messages[known:] if messages[:known] == self._paired else messages)
        self._paired = messages

    def _storable(self, calls: tuple[ToolCall, ...]) -> tuple[ToolCall, ...]:
        """Without exact repeats, and with names and session-unique ids that any provider will take back."""
        log = self._frame.turn.writer.log
        distinct: dict[str, ToolCall] = {}
        for call in calls:
            distinct.setdefault(digest(call.id, call.name, call.arguments, call.problem), call)
        by_id: dict[str, ToolCall] = {}
        for call in distinct.values():
            taken = call.id in by_id or call.id in log.call_ids or call.id in log.state.calls
            id = call.id if _PORTABLE_ID.fullmatch(call.id) and not taken else f"call_{secrets.token_hex(8)}"
            by_id[id] = evolve(without_secrets(call, self._frame.secrets), id=id, name=safe_name(call.name))
        return tuple(by_id.values())


def _remark(reply: Reply) -> str:
    if reply.finish == "filtered":
        return "The provider's content filter stopped the reply."
    if reply.finish == "length":
        return "The reply was cut off at the output limit. Raise model.params.max_tokens."
    return "" if reply.calls or reply.text.strip() else "The model gave an empty reply."
