"""What the providers of both formats do alike."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any

from forge_core import Reply
from forge_core.plugin import ModelRequest, ReplyStream
from forge_model_http._attachments import AttachmentFitter
from forge_model_http._client import Client
from forge_model_http._endpoint import Endpoint
from forge_model_http._settings import HttpSettings


class BaseProvider(ABC):
    def __init__(self, client: Client, settings: HttpSettings, path: str, fixes: Mapping[str, str]) -> None:
        headers = {"authorization": f"Bearer {settings.api_key}"} if settings.api_key else {}
        self._endpoint = Endpoint(client, settings, path, headers, fixes)
        self._attachments = AttachmentFitter(settings.accepts)

    async def reply(self, request: ModelRequest, stream: ReplyStream) -> Reply:
        return await self._attachments.reply(request, stream, self._send)

    async def list_models(self, provider: str) -> list[str]:
        return await self._endpoint.list_models(provider, "/models", _model_names)

    @abstractmethod
    async def _send(self, request: ModelRequest, stream: ReplyStream) -> Reply: ...


def _model_names(document: Any) -> list[str]:
    """Some servers give a bare list, Ollama has null for none, and Gemini adds a prefix."""
    models = document if isinstance(document, list) else document["data"] or ()
    return [
        model["id"].removeprefix("models/" if model.get("owned_by") == "google" else "") for model in models
    ]
