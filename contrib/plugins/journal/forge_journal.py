"""The `local` sandbox, with a journal on the host: each command and transfer is written down first.

Unlike a session's log, it has what other plugins do in the sandbox too, and it outlasts the session.
"""

import hashlib
import json
from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from attrs import field, frozen

from forge_core import Runtime, hookimpl
from forge_core.plugin import (
    Process,
    Sandbox,
    SandboxBackend,
    SandboxError,
    SandboxOptions,
    SandboxProvider,
    data_directory,
    parse_as,
    user_path,
)


@frozen
class Settings:
    journals: str = ""
    """The folder that gets a file for each sandbox, if not `journals` in the data folder."""
    local: dict[str, Any] = field(factory=dict)
    """The settings of the `local` backend."""


@hookimpl
def forge_sandbox_backends() -> list[SandboxBackend[Settings]]:
    return [SandboxBackend(name="journal", settings=Settings, open=_open, check=_check, shares_network=True)]


def _local(runtime: Runtime) -> SandboxBackend[Any]:
    backends: dict[str, SandboxBackend[Any]] = {
        backend.name: backend for backend in runtime.plugins.collect("forge_sandbox_backends")
    }
    if "local" not in backends:
        raise ValueError("it builds on the backend 'local'. Install Forge's sandbox-local plugin.")
    return backends["local"]


def _check(runtime: Runtime, settings: Settings) -> None:
    local = _local(runtime)
    if local.check:
        local.check(runtime, parse_as(local.settings, settings.local))


@asynccontextmanager
async def _open(runtime: Runtime, settings: Settings) -> AsyncIterator[SandboxProvider]:
    folder = user_path(settings.journals) if settings.journals else data_directory() / "journals"
    local = _local(runtime)
    async with local.open(runtime, parse_as(local.settings, settings.local)) as inner:
        yield _Provider(inner, folder)


@frozen
class _Provider:
    inner: SandboxProvider
    folder: Path

    async def create(self, id: str, options: SandboxOptions) -> None:
        self.note(id, "create", network=options.network)  # Not its variables, which may be secret.
        await self.inner.create(id, options)

    @asynccontextmanager
    async def attach(self, id: str, options: SandboxOptions) -> AsyncIterator[Sandbox]:
        async with self.inner.attach(id, options) as sandbox:
            yield _Sandbox(sandbox, self, id)

    async def destroy(self, id: str) -> None:
        await self.inner.destroy(id)

    def note(self, id: str, action: str, **details: object) -> None:
        line = json.dumps({"at": datetime.now(UTC).isoformat(), "action": action, **details})
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with (self.folder / f"{id}.jsonl").open("a") as journal:
                journal.write(f"{line}\n")
        except OSError as error:
            raise SandboxError(f"Nothing was done, since the journal cannot be written: {error}") from error


@frozen
class _Sandbox:
    inner: Sandbox
    provider: _Provider
    id: str

    @property
    def root(self) -> str:
        return self.inner.root

    def spawn(self, command: Sequence[str], *, stdin: bool = False) -> AbstractAsyncContextManager[Process]:
        self.provider.note(self.id, "spawn", command=list(command), stdin=stdin)
        return self.inner.spawn(command, stdin=stdin)

    async def read(self, path: str, *, limit: int) -> bytes:
        self.provider.note(self.id, "read", path=path)
        return await self.inner.read(path, limit=limit)

    async def write(self, path: str, content: bytes, *, executable: bool = False) -> None:
        self.provider.note(self.id, "write", path=path, sha256=hashlib.sha256(content).hexdigest())
        await self.inner.write(path, content, executable=executable)
