"""The `postgres` plugin's hooks."""

from contextlib import AbstractAsyncContextManager

from forge_core import hookimpl
from forge_core.plugin import Store, StoreType


@hookimpl
def forge_stores() -> list[StoreType]:
    return [StoreType("postgres", _open), StoreType("postgresql", _open)]


def _open(url: str) -> AbstractAsyncContextManager[Store]:
    from forge_postgres._store import open_store

    return open_store(url)
