"""The Messages provider."""

from functools import partial
from typing import Any
from urllib.parse import urlsplit

from attrs import evolve

from forge_core import Reply
from forge_core.plugin import ModelRequest, ReplyStream
from forge_model_http._attachments import AttachmentFitter
from forge_model_http._client import Client
from forge_model_http._endpoint import Endpoint
from forge_model_http._failures import Refused

from ._decoder import MessagesDecoder
from ._mending import Mender
from ._settings import MessagesSettings

# Not 2026-10-21: it refuses `temperature` and `top_p`, and not every compatible platform has it.
_VERSION = "2023-06-01"
# Both count Base64. The second leaves room for text within the API's 32 MB.
_MAX_IMAGE_BYTES = 10 * 2**20
_MAX_MEDIA_BYTES = 28 * 2**20
_FIXES = {
    "credit balance": "Add credit to the account of {key}.",
    "cache_control": "Check model.params.cache_control, or set {table}.prompt_cache = false.",
    "max_tokens": "Check model.params.max_tokens, which is {table}.max_tokens by default.",
}


class MessagesProvider:
    def __init__(self, client: Client, settings: MessagesSettings) -> None:
        headers = {"anthropic-version": _VERSION}
        if settings.api_key:  # Anthropic's SDK once sent the first, and now the second.
            headers |= {"x-api-key": settings.api_key, "authorization": f"Bearer {settings.api_key}"}
        self._root = "" if urlsplit(settings.base_url).path.rstrip("/").endswith("/v1") else "/v1"
        self._endpoint = Endpoint(client, settings, f"{self._root}/messages", headers, _FIXES)
        self._settings = settings
        self._attachments = AttachmentFitter(settings.accepts, _MAX_IMAGE_BYTES, _MAX_MEDIA_BYTES)

    async def reply(self, request: ModelRequest, stream: ReplyStream) -> Reply:
        return await self._attachments.reply(request, stream, self._send)

    async def _send(self, request: ModelRequest, stream: ReplyStream) -> Reply:
        mender = Mender(request)
        while True:
            body = mender.encode(self._settings)
            new_decoder = partial(MessagesDecoder, stream, request, body.parts)
            try:
                reply = await self._endpoint.reply(request, stream, body.parts, new_decoder)
            except Refused as refusal:
                if not mender.mend(refusal.detail, body):
                    refusal.attachments = body.files_at(refusal.detail)
                    raise
                stream.restart(f"The provider {request.provider!r} refused the request: {refusal.detail}")
                continue
            for warning in mender.warnings:
                stream.warn(warning)
            return evolve(reply, opaque=reply.opaque | mender.record())

    async def list_models(self, provider: str) -> list[str]:
        return await self._endpoint.list_models(provider, f"{self._root}/models?limit=1000", _model_names)


def _model_names(page: Any) -> list[str]:
    return [str(model["id"]) for model in page["data"]]
