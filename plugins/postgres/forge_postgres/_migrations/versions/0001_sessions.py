"""The tables that SQLite has too, those that let machines share them, and the functions that change them."""

from pathlib import Path

from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    for part in ("tables", "nodes", "logs", "values"):
        op.get_bind().exec_driver_sql(Path(__file__).with_name(f"0001_{part}.sql").read_text())
