"""The sandbox backends `local` and `unisolated`."""

from contextlib import AbstractAsyncContextManager, nullcontext
from functools import partial
from typing import TYPE_CHECKING, Any

from forge_core import Runtime, hookimpl
from forge_core.plugin import SandboxBackend, SandboxProvider

if TYPE_CHECKING:
    from ._settings import LocalSettings, Settings


@hookimpl
def forge_sandbox_backends() -> list[SandboxBackend[Any]]:
    from ._settings import LocalSettings, Settings

    return [
        SandboxBackend(
            name="local",
            settings=LocalSettings,
            open=_open_local,
            check=_check_local,
            shares_network=True,
            storage=_storage,
        ),
        SandboxBackend(
            name="unisolated", settings=Settings, open=_open_unisolated, isolated=False, storage=_storage
        ),
    ]


def _storage(_: Runtime, settings: "Settings") -> str:
    from ._folders import storage

    return storage(settings)


def _check_local(_: Runtime, settings: "LocalSettings") -> None:
    from ._bubblewrap import check

    check(settings)


def _open_local(_: Runtime, settings: "LocalSettings") -> AbstractAsyncContextManager[SandboxProvider]:
    from ._bubblewrap import Bubblewrap
    from ._provider import Provider

    return nullcontext(Provider(settings, partial(Bubblewrap, settings)))


def _open_unisolated(_: Runtime, settings: "Settings") -> AbstractAsyncContextManager[SandboxProvider]:
    from ._provider import Provider
    from ._unisolated import Unisolated

    return nullcontext(Provider(settings, Unisolated))
