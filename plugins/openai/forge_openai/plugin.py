"""The provider types, and the catalog of providers that use them."""

from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import Any

from forge_core import hookimpl
from forge_core.plugin import Provider, ProviderType
from forge_model_http._settings import require_key

from . import open_chat
from ._responses import open_responses
from ._settings import ChatSettings, ResponsesSettings, is_openai

_CATALOG = Path(__file__).with_name("catalog.toml")


@hookimpl
def forge_providers() -> list[ProviderType[Any]]:
    return [
        ProviderType(
            name="openai", settings=ChatSettings, open=open_chat, presets=[_CATALOG], check=_require_key
        ),
        ProviderType(
            name="openai-responses", settings=ResponsesSettings, open=open_responses, check=_require_key
        ),
        ProviderType(name="openai-auto", settings=ChatSettings, open=_open_by_host, check=_require_key),
    ]


def _open_by_host(settings: ChatSettings) -> AbstractAsyncContextManager[Provider]:
    return open_responses(settings) if is_openai(settings) else open_chat(settings)


def _require_key(settings: ResponsesSettings, model: str) -> None:
    """Someone else's server may need no key, but OpenAI's does."""
    if is_openai(settings):
        require_key(settings)
