"""`forge sessions`."""

from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager, nullcontext
from datetime import datetime

import attrs
import click

from forge_cli._acting import actor_for
from forge_cli._completion import complete_session
from forge_cli._display.streams import emit, emit_event, emit_json, say
from forge_cli._display.table import print_table
from forge_cli._display.transcript import print_transcript
from forge_cli._runtime import acting_user, open_runtime, pass_bare_runtime, prepare
from forge_core import ConfigError, Runtime, SessionInfo


@click.group()
def sessions() -> None:
    """List, read, copy, archive and delete stored sessions."""


@sessions.command("list")
@click.option(
    "--limit", type=click.IntRange(1, 10**9), default=50, metavar="N", help="At most so many. [default: 50]"
)
@click.option("--archived", is_flag=True, help="List the archived sessions instead.")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON array.")
@pass_bare_runtime
async def list_sessions(runtime: Runtime, limit: int, archived: bool, as_json: bool) -> None:
    """List sessions, the last updated first."""
    found = await actor_for(runtime).list_sessions(archived=archived, limit=limit)
    if as_json:
        emit_json([attrs.asdict(info) for info in found])
    elif not found:
        say(
            "There are no archived sessions."
            if archived
            else "There are no sessions. `forge run` starts one."
        )
    else:
        _print(found)


def _print(found: Sequence[SessionInfo]) -> None:
    columns: dict[str, list[str]] = {
        "SESSION": [info.id for info in found],
        "USER": [info.user for info in found],
        "STATUS": [info.status for info in found],
        "UPDATED": [f"{datetime.fromtimestamp(info.updated):%F %R}" for info in found],
        "MODEL": [info.model for info in found],
        "TITLE": [info.title for info in found],
    }
    if set(columns["USER"]) == {acting_user()}:
        del columns["USER"]
    print_table([*columns], zip(*columns.values(), strict=True))


@sessions.command()
@click.argument("id", metavar="SESSION", shell_complete=complete_session)
@pass_bare_runtime
async def show(runtime: Runtime, id: str) -> None:
    """Print a session's transcript."""
    print_transcript(runtime, await actor_for(runtime).open_session(id))


@sessions.command()
@click.argument("id", metavar="SESSION", shell_complete=complete_session)
@pass_bare_runtime
async def export(runtime: Runtime, id: str) -> None:
    """Print a session's events as JSON lines."""
    for event in (await actor_for(runtime).open_session(id)).events:
        emit_event(id, event)


@sessions.command()
@click.argument("id", metavar="SESSION", shell_complete=complete_session)
@click.argument("new", required=False)
@click.option("--at", metavar="TURN", help="The last turn to copy, as `show` names it.")
@pass_bare_runtime
async def fork(runtime: Runtime, id: str, new: str | None, at: str | None) -> None:
    """Copy a session, and print the copy's id."""
    session = await actor_for(runtime).open_session(id)
    emit((await session.fork(new, at=at)).id)


@sessions.command()
@click.argument("id", metavar="SESSION", shell_complete=complete_session)
@pass_bare_runtime
async def archive(bare: Runtime, id: str) -> None:
    """Hide a session until its next turn, and delete its sandbox."""
    async with _with_resources(bare) as runtime:
        await prepare(runtime)
        await (await actor_for(runtime).open_session(id)).archive()
    say(f"Archived the session {id!r}.")


@sessions.command()
@click.argument("id", metavar="SESSION", shell_complete=complete_session)
@pass_bare_runtime
async def delete(bare: Runtime, id: str) -> None:
    """Delete a session and its sandbox for good, even a damaged one."""
    async with _with_resources(bare) as runtime:
        await prepare(runtime)
        await actor_for(runtime).delete_session(id)
    say(f"Deleted the session {id!r}.")


def _with_resources(bare: Runtime) -> AbstractAsyncContextManager[Runtime]:
    """Plugins need them to free what they hold for a session, but wrong ones must not stand in the way."""
    try:
        return open_runtime()
    except ConfigError:
        return nullcontext(bare)
