"""The hook that gives Forge the `local` provider."""

from contextlib import AbstractAsyncContextManager, aclosing

from forge_core import hookimpl
from forge_core.plugin import Preset, Provider, ProviderType
from forge_local_model._settings import LocalSettings

_NOTICE = (
    "Using local/starter, a small model that manages one tool call per message; for a better one, "
    "set OPENAI_API_KEY or name a model, such as local/OWNER/REPO for a GGUF on Hugging Face."
)


@hookimpl
def forge_providers() -> list[ProviderType[LocalSettings]]:
    preset = Preset(name="local", default_model="starter", notice=_NOTICE, rank=1000, vendor="free")
    return [
        ProviderType(
            name="local", settings=LocalSettings, open=_open, presets=[preset], check=_check, locates=_locates
        )
    ]


def _open(settings: LocalSettings) -> AbstractAsyncContextManager[Provider]:
    from forge_local_model._provider import LocalProvider

    return aclosing(LocalProvider(settings))


def _check(settings: LocalSettings, name: str) -> None:
    from forge_local_model._model import resolve_model

    resolve_model(settings, name)


def _locates(name: str) -> bool:
    """A profile's weights are pinned. Any other name is a path, or a repository on Hugging Face."""
    from forge_local_model._model import profile_names

    return name not in profile_names()
