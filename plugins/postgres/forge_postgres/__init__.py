"""A store on Postgres, which many machines can share. Use it by URL: `postgresql://user@host/database`."""

from typing import TYPE_CHECKING

from forge_core.plugin import lazy_exports

if TYPE_CHECKING:
    from forge_postgres._store import PostgresStore
else:
    __getattr__ = lazy_exports(__name__, {"_store": ["PostgresStore"]})

__all__ = ["PostgresStore"]
