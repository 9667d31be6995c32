"""Migrating with Alembic. It is slow to import, so this module loads only for a database that is behind."""

from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config


def alembic_config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).with_name("_migrations")).replace("%", "%%"))
    return config


def upgrade(path: Path, version_table: str) -> None:
    """All migrations, or none."""
    engine = sa.create_engine(sa.URL.create("sqlite", database=str(path)), poolclass=sa.NullPool)
    try:
        with engine.begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")  # The driver begins no transaction for DDL.
            config = alembic_config()
            config.attributes.update(connection=connection, version_table=version_table)
            command.upgrade(config, "head")
    except sa.exc.DBAPIError as error:
        raise error.orig or error from None
