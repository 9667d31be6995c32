"""`forge db copy`, `backup` and `expire`. They print no URL, since one may hold a password."""

import asyncio
import re
import sys
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import cast

import click

from forge_cli import acting_user, actor_for, config_path, printable, say, store_url
from forge_core import InputError, Runtime, SessionBusy, SessionNotFound
from forge_core.plugin import LOCAL_USER, Store, user_path

_SECONDS = {"h": 3600, "d": 86400, "w": 7 * 86400}
_LEFT_OUT = """\
These are not in the database:
  The key to stored secrets: FORGE_SECRET_KEY, else secret.key in the data folder. Every machine needs it.
  Local sandboxes: `sandboxes` in the data folder, or their `directory`. Keep or share that folder.
  forge.toml, and the files that it names."""


@click.group()
def db() -> None:
    """Copy and back up the database, and expire old sessions."""
    if acting_user() != LOCAL_USER:
        raise InputError("`forge db` reaches every user's data, so it is the operator's. Unset FORGE_USER.")


@db.command()
@click.argument("databases", nargs=-1, metavar="[SOURCE] TARGET")
def copy(databases: tuple[str, ...]) -> None:
    """Copy everything to an empty database. Each is a URL or a SQLite file; SOURCE is by default yours."""
    from forge_sql._admin.copying import copy_installation

    async def run(source: str, target: str) -> None:
        async with _opened(source) as old, _opened(target, new=True) as new:
            say(f"Copied and verified ({await copy_installation(old, new)}).")

    if len(databases) not in (1, 2):
        raise click.UsageError("Give a TARGET, or a SOURCE and a TARGET.")
    asyncio.run(run(_url(databases[0]) if databases[1:] else store_url(), _url(databases[-1])))
    say(f"Set FORGE_DATABASE_URL to the target, and run nothing more on the source.\n{_LEFT_OUT}")


@db.command()
@click.argument("file", type=click.Path(dir_okay=False))
@click.option("-f", "--force", is_flag=True, help="Replace FILE if it exists.")
def backup(file: str, force: bool) -> None:
    """Write the database to a SQLite file, while it is in use. `forge db copy` restores it."""
    from forge_sql._admin.backup import back_up

    async def run(path: Path) -> None:
        async with _opened(store_url()) as store:
            say(f"Wrote {path} ({await back_up(store, path, replace=force)}).\n{_LEFT_OUT}")

    if "://" in file or file in ("", "-"):
        raise InputError("A backup goes to a file. Give its path, such as forge-backup.db.")
    asyncio.run(run(user_path(file).absolute()))


@db.command()
@click.option("--older-than", "age", required=True, metavar="AGE", help="Unused for so long: 12h, 90d or 8w.")
@click.option("--dry-run", is_flag=True, help="Only list them.")
@click.option("-y", "--yes", is_flag=True, help="Do not ask first.")
def expire(age: str, dry_run: bool, yes: bool) -> None:
    """Delete old sessions and their sandboxes for good, archived and paused ones too."""
    if not (match := re.fullmatch(r"([1-9][0-9]{0,5}) *([hdw])", age.strip().lower())):
        raise InputError(f"{age!r} is not an age. Give whole hours, days or weeks, as in 12h, 90d or 8w.")
    before = time.time() - int(match[1]) * _SECONDS[match[2]]
    if not (found := asyncio.run(_count_expired(before, show=dry_run))):
        say(f"No session has been unused for {match[0]}.")
    elif dry_run:
        say(f"Sessions that would be deleted: {found:,}.")
    else:
        if not (yes or sys.stdin.isatty()):
            raise InputError(f"Sessions that would be deleted for good: {found:,}. To go on, add --yes.")
        if not yes:
            click.confirm(f"Sessions to delete for good: {found:,}. Go on?", abort=True, err=True)
        deleted = asyncio.run(_delete_expired(before))
        say(f"Sessions deleted: {deleted:,}." + " The rest have been used since." * (deleted < found))


async def _count_expired(before: float, *, show: bool) -> int:
    from forge_sql._admin.expiry import expired

    found = 0
    async with _opened(store_url()) as store:
        async for info in expired(store, before):
            found += 1
            if show:
                click.echo(printable(f"{datetime.fromtimestamp(info.updated):%F}\t{info.user}\t{info.id}"))
    return found


async def _delete_expired(before: float) -> int:
    from forge_sql._admin.expiry import OnlyExpired, expired

    deleted = 0
    async with (
        _opened(store_url()) as store,
        Runtime(resources=config_path(), store=cast(Store, OnlyExpired(store, before))) as runtime,
    ):
        for prepare in runtime.plugins.collect("forge_preparations", Callable):
            await prepare(runtime)
        actor = actor_for(runtime)
        async for info in expired(store, before):
            with suppress(SessionBusy, SessionNotFound):
                await actor.delete_session(info.id)
                deleted += 1
    return deleted


def _url(given: str) -> str:
    if "://" in given:
        return given.strip()
    if not given.strip() or re.search(r"[=@]|^\w\w+:", given):  # Or a password would name a new file.
        raise InputError("Name a database as postgresql://USER@HOST/NAME, sqlite:///FILE or a plain path.")
    return f"sqlite:///{given}"


@asynccontextmanager
async def _opened(url: str, *, new: bool = False) -> AsyncIterator[Store]:
    path = url.removeprefix("sqlite:///")
    if path != url and not new and not user_path(path).exists():
        raise InputError(f"There is no database {path}. Check the path, FORGE_HOME and FORGE_DATABASE_URL.")
    async with Runtime(store=url) as runtime:
        yield await runtime.store()
