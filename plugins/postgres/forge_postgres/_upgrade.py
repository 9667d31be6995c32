"""Migrating with Alembic. It is slow to import, so this module loads only for a database that is behind."""

import threading
from pathlib import Path

import psycopg
import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext

from forge_postgres._schema import LOCK_FOR_SET_UP, VERSION_TABLE, is_behind
from forge_postgres._settings import Settings

_alembic_in_use = threading.Lock()  # It keeps its context in a global.


def upgrade(settings: Settings) -> None:
    """All migrations, or none. Of nodes that start together, one migrates and the others wait."""
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).with_name("_migrations")).replace("%", "%%"))
    engine = sa.create_engine(
        "postgresql+psycopg://",
        creator=lambda: psycopg.connect(settings.conninfo),
        poolclass=sa.NullPool,
        isolation_level="READ COMMITTED",
    )
    try:
        with _alembic_in_use, engine.begin() as connection:
            connection.exec_driver_sql(LOCK_FOR_SET_UP)
            context = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE})
            if is_behind(context.get_current_revision(), settings):
                config.attributes.update(connection=connection, version_table=VERSION_TABLE)
                command.upgrade(config, "head")
    except sa.exc.DBAPIError as error:
        raise error.orig or error from None
