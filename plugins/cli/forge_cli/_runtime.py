"""The runtime that commands work on."""

import asyncio
import os
import shlex
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import Any

from forge_core import Runtime, StoreError, find_resources
from forge_core.plugin import LOCAL_USER, data_directory, user_path

CONFIG_KEY = "forge.config"
_DATABASE = "forge.db"


def open_runtime(*, dispatch: str | None = None) -> Runtime:
    """A runtime with the command line's resources and store. Close it with `async with`."""
    return Runtime(resources=config_path(), store=store_url(), dispatch=dispatch)


def pass_runtime(command: Callable[..., Awaitable[int | None]]) -> Callable[..., None]:
    """Make a click callback of an async function that takes a runtime first, and may return a status."""

    @wraps(command)
    async def prepared(runtime: Runtime, *arguments: Any, **options: Any) -> int | None:
        await prepare(runtime)
        return await command(runtime, *arguments, **options)

    return _passing(open_runtime, prepared)


async def prepare(runtime: Runtime) -> None:
    """It makes no database, and leaves a broken one to the commands that need it."""
    with suppress(StoreError):
        if has_database():
            for load in runtime.plugins.collect("forge_preparations", Callable):
                await load(runtime)


def has_database() -> bool:
    return bool(os.environ.get("FORGE_DATABASE_URL")) or (data_directory() / _DATABASE).exists()


def pass_bare_runtime(command: Callable[..., Awaitable[int | None]]) -> Callable[..., None]:
    """`pass_runtime` without the resources, so that stored sessions stay in reach when those are wrong."""
    return _passing(lambda: Runtime(store=store_url()), command)


def acting_user() -> str:
    """Whom the command acts as. This is no sign-in: whoever runs `forge` can open the database."""
    return os.environ.get("FORGE_USER") or LOCAL_USER


def config_path() -> Path | None:
    """The resources in use: those that `--config` or `FORGE_CONFIG` names, else any `./forge.toml`."""
    path = _given_config() or find_resources()
    return path and user_path(path)


def command_line(command: str, *arguments: str) -> str:
    """A `forge` command for the user to copy, with this one's `--config` and `FORGE_USER`."""
    config, user = _given_config(), acting_user()
    return ("" if user == LOCAL_USER else f"FORGE_USER={shlex.quote(user)} ") + shlex.join(
        ["forge", command, *(["--config", str(user_path(config).absolute())] if config else []), *arguments]
    )


def _given_config() -> Path | None:
    """The file that `--config` named."""
    import click

    context = click.get_current_context(silent=True)
    return context.meta.get(CONFIG_KEY) if context else None


def store_url() -> str:
    return os.environ.get("FORGE_DATABASE_URL") or f"sqlite:///{data_directory() / _DATABASE}"


def _passing(
    build: Callable[[], Runtime], command: Callable[..., Awaitable[int | None]]
) -> Callable[..., None]:
    async def run(*arguments: Any, **options: Any) -> int | None:
        async with build() as runtime:
            return await command(runtime, *arguments, **options)

    @wraps(command)
    def callback(*arguments: Any, **options: Any) -> None:
        if status := asyncio.run(run(*arguments, **options)):
            raise SystemExit(status)

    return callback
