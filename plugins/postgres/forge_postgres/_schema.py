"""Making sure that a database suits this release."""

import asyncio

from psycopg import AsyncConnection

from forge_core import StoreError
from forge_postgres._database import cut_off, fetch
from forge_postgres._settings import Settings

REVISION = "0001"
VERSION_TABLE = "forge_version"
# The first number is "forg". Whoever holds this may be loading code, and so has longer to idle.
LOCK_FOR_SET_UP = """
    SELECT set_config('idle_in_transaction_session_timeout', '30s', true),
        pg_advisory_xact_lock(1718579815, 1)
"""


async def prepare(connection: AsyncConnection, settings: Settings) -> None:
    encoding = connection.info.parameter_status("server_encoding")
    if encoding != "UTF8":
        raise StoreError(
            f"The database at {settings.place} is encoded in {encoding}, and Forge needs UTF8. "
            "Make one with `createdb --encoding=UTF8 --template=template0`."
        )
    with cut_off(connection, settings.outage_seconds):
        [(is_set_up,)] = await fetch(connection, "SELECT to_regclass(%s) IS NOT NULL", [VERSION_TABLE])
        rows = await fetch(connection, f"SELECT version_num FROM {VERSION_TABLE}") if is_set_up else []
    if is_behind(rows[0][0] if rows else None, settings):
        await asyncio.to_thread(_upgrade, settings)


def is_behind(revision: str | None, settings: Settings) -> bool:
    if revision and revision > REVISION:
        raise StoreError(f"The database at {settings.place} is from a newer release. Upgrade to open it.")
    return revision != REVISION


def _upgrade(settings: Settings) -> None:
    from forge_postgres._upgrade import upgrade

    upgrade(settings)
