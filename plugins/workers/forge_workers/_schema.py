"""procrastinate's tables. It ships migrations, but keeps no record of which have been applied."""

from pathlib import Path

from procrastinate.schema import SchemaManager
from psycopg.rows import scalar_row

from forge_core import StoreError
from forge_postgres import PostgresStore

_OURS = """
CREATE TABLE forge_workers_schema (migration text NOT NULL);
INSERT INTO forge_workers_schema VALUES ('');
CREATE INDEX forge_jobs_by_user ON procrastinate_jobs ((args->>'user'), status, priority);
CREATE INDEX forge_jobs_by_session ON procrastinate_jobs ((args->>'session'));
CREATE INDEX forge_jobs_in_order ON procrastinate_jobs (queue_name, priority DESC, id) WHERE status = 'todo';
CREATE UNLOGGED TABLE forge_rescues (queue text PRIMARY KEY, began timestamptz NOT NULL);
"""
# The first number is "forg", as in the store's locks. Its holder reads files, and so has longer to idle.
_LOCK = "SET LOCAL idle_in_transaction_session_timeout = '30s'; SELECT pg_advisory_xact_lock(1718579815, 3)"
_FOREIGN = "Another program keeps procrastinate's tables in this database. Give Forge a database of its own."
_NEWER = "A newer version of Forge has upgraded the workers' queue in this database. Upgrade Forge here too."


async def install(store: PostgresStore) -> None:
    migrations = sorted(Path(SchemaManager.get_migrations_path()).glob("*.sql"))
    names = [migration.stem for migration in migrations]
    async with (
        store.connection(pooled=False) as connection,
        connection.transaction(),
        connection.cursor(row_factory=scalar_row) as cursor,
    ):
        await cursor.execute(_LOCK)

        async def value(query: str) -> str | None:
            return await (await cursor.execute(query)).fetchone()

        if await value("SELECT to_regclass('forge_workers_schema')"):
            applied = await value("SELECT migration FROM forge_workers_schema")
            if applied not in names:
                raise StoreError(_NEWER)
            scripts = [migration.read_text() for migration in migrations[names.index(applied) + 1 :]]
        elif await value("SELECT to_regclass('procrastinate_jobs')"):
            raise StoreError(_FOREIGN)
        else:
            scripts = [SchemaManager.get_schema(), _OURS]
        for script in scripts:
            await cursor.execute(script)
        if scripts:
            await cursor.execute("UPDATE forge_workers_schema SET migration = %s", [names[-1]])
