"""The sandbox backend `e2b`."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module

from forge_core import Runtime, hookimpl
from forge_core.plugin import SandboxBackend, SandboxProvider

from ._settings import E2BSettings


@hookimpl
def forge_sandbox_backends() -> list[SandboxBackend[E2BSettings]]:
    return [SandboxBackend(name="e2b", settings=E2BSettings, open=_open, check=_check)]


def _check(_: Runtime, settings: E2BSettings) -> None:
    settings.require_key()


@asynccontextmanager
async def _open(_: Runtime, settings: E2BSettings) -> AsyncIterator[SandboxProvider]:
    await asyncio.to_thread(import_module, "e2b_code_interpreter")  # It would stall other turns for a second.
    from ._provider import E2BProvider

    yield E2BProvider(settings)
