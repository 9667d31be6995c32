"""The Responses provider."""

import re

from attrs import evolve

from forge_core import Reply
from forge_core.plugin import ModelRequest, ReplyStream
from forge_model_http._client import Client
from forge_model_http._failures import Refused

from .._provider import BaseProvider
from .._settings import ResponsesSettings
from .._usage import Meter
from .decoder import ResponsesDecoder
from .encoder import encode_request
from .replay import FRESH_START

_FIXES = {"strict": "Check {table}.strict_tools, and `strict` in the spec's response_format."}
_REASONING_UNSUPPORTED = re.compile(r"(?i)encrypted.content.{0,10} not supported|\Winclude['\"`]")
_REASONING_STALE = re.compile(r"(?i)encrypted.content|'rs_|type 'reasoning'|'reasoning' item")


class ResponsesProvider(BaseProvider):
    def __init__(self, client: Client, settings: ResponsesSettings) -> None:
        super().__init__(client, settings, "/responses", _FIXES)
        self._settings = settings
        self._without_reasoning: set[str] = set()

    async def _send(self, request: ModelRequest, stream: ReplyStream) -> Reply:
        if not self._settings.send_reasoning or request.model in self._without_reasoning:
            return await self._post(request, stream, include=False, replay=False)
        try:
            return await self._post(request, stream, include=True, replay=True)
        except Refused as refusal:
            unsupported = bool(_REASONING_UNSUPPORTED.search(refusal.detail))
            if not (unsupported or _REASONING_STALE.search(refusal.detail)):
                raise
        stream.restart(f"{request.full_model} refused stored reasoning, so it is asked without it.")
        reply = await self._post(request, stream, include=not unsupported, replay=False)
        if unsupported:
            self._without_reasoning.add(request.model)
        return evolve(reply, opaque=reply.opaque | {FRESH_START: True})

    async def _post(self, request: ModelRequest, stream: ReplyStream, include: bool, replay: bool) -> Reply:
        body = encode_request(request, self._settings, include, replay)
        meter = Meter(request, body, self._settings.reports_cost)
        return await self._endpoint.reply(request, stream, body, lambda: ResponsesDecoder(stream, meter))
