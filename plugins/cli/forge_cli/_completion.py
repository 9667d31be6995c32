"""What Tab offers for a session or an agent. click completes commands, options and paths."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable

import click
from click.shell_completion import CompletionItem

from forge_cli._acting import Actor, actor_for
from forge_cli._runtime import has_database, store_url
from forge_core import ForgeError, Runtime

_OFFERED = 100
_SECONDS = 3


def complete_session(_: click.Context, __: click.Parameter, typed: str) -> list[CompletionItem]:
    async def latest(actor: Actor) -> Iterable[str]:
        return [info.id for info in await actor.list_sessions(archived=False, limit=_OFFERED)]

    return _offer(latest, typed)


def complete_agent(_: click.Context, __: click.Parameter, typed: str) -> list[CompletionItem]:
    """Saved agents, or else files: a shell takes one or the other."""
    saved = _offer(lambda actor: actor.saved_names(typed, limit=_OFFERED), typed) if typed else []
    return saved or [CompletionItem(typed, type="file")]


def _offer(names: Callable[[Actor], Awaitable[Iterable[str]]], typed: str) -> list[CompletionItem]:
    async def read() -> Iterable[str]:
        async with asyncio.timeout(_SECONDS), Runtime(store=store_url()) as runtime:
            return await names(actor_for(runtime))

    try:
        found = asyncio.run(read()) if has_database() else ()
    except (ForgeError, OSError):  # A message would land in the middle of the user's line.
        return []
    return [CompletionItem(name) for name in found if name.startswith(typed) and _is_one_word(name)]


def _is_one_word(name: str) -> bool:
    """bash puts a name on the line unquoted, and anyone who starts a session chooses its name."""
    return all(letter.isalnum() or letter in "_-./@" for letter in name) and not name.startswith("-")
