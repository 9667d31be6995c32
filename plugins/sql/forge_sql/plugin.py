"""The `sql` plugin's hooks."""

from contextlib import AbstractAsyncContextManager
from typing import TYPE_CHECKING

from forge_core import hookimpl
from forge_core.plugin import Store, StoreType

if TYPE_CHECKING:
    import click


@hookimpl
def forge_stores() -> list[StoreType]:
    return [StoreType("sqlite", _open_sqlite)]


@hookimpl(optionalhook=True)
def forge_commands() -> "list[click.Command]":
    from forge_sql._admin.commands import db

    return [db]


def _open_sqlite(url: str) -> AbstractAsyncContextManager[Store]:
    from forge_sql._store import open_store

    return open_store(url)
