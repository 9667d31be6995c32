"""The `workers` plugin's hooks. Every runtime loads this module, so the rest waits for first use."""

from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager
from typing import TYPE_CHECKING, Any

from forge_core import Runtime, hookimpl
from forge_core.plugin import Dispatcher, DispatcherType, Section, hookspec
from forge_workers._settings import WORKERS, Employer

if TYPE_CHECKING:
    import click


class WorkerHooks:
    @hookspec
    def forge_employers(self, runtime: Runtime) -> Sequence[Employer] | None:
        """Those whose rules a worker must keep, because it runs turns in their place."""


@hookimpl
def forge_hookspecs() -> Sequence[object]:
    return [WorkerHooks]


@hookimpl
def forge_spec_sections() -> list[Section[Any]]:
    return [WORKERS]


@hookimpl
def forge_dispatchers() -> list[DispatcherType]:
    return [DispatcherType("workers", _open)]


@hookimpl(optionalhook=True)
def forge_commands() -> "list[click.Command]":
    from forge_workers._command import worker

    return [worker]


def _open(runtime: Runtime) -> AbstractAsyncContextManager[Dispatcher]:
    from forge_workers._queue import open_queue

    return open_queue(runtime)
