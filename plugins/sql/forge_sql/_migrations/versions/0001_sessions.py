"""Sessions, their events and their inbox; and plugins' values."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

Key = sa.Integer


def upgrade() -> None:
    texts = ("user_id", "department", "project", "agent", "model", "title", "status")
    op.create_table(
        "forge_sessions",
        sa.Column("key", Key, primary_key=True),
        sa.Column("id", sa.Text, nullable=False, unique=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in texts),
        sa.Column("archived", sa.Boolean, nullable=False),
        sa.Column("created", sa.Double, nullable=False),
        sa.Column("updated", sa.Double, nullable=False),
        sa.Column("shared", sa.Boolean, nullable=False),
        sa.Column("metadata", sa.Text, nullable=False),
    )
    op.create_index("forge_sessions_recent", "forge_sessions", ["archived", "updated"])
    op.create_index("forge_sessions_of_user", "forge_sessions", ["user_id", "archived", "updated"])
    op.create_table(
        "forge_events",
        sa.Column("session_key", Key, _of_session(), primary_key=True),
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("type", sa.Text, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("data", sa.Text, nullable=False),
    )
    op.create_table(
        "forge_inbox",
        sa.Column("key", Key, primary_key=True),
        sa.Column("session_key", Key, _of_session(), nullable=False),
        sa.Column("note", sa.Text, nullable=False),
    )
    op.create_table(
        "forge_values",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )


def _of_session() -> sa.ForeignKey:
    return sa.ForeignKey("forge_sessions.key", ondelete="CASCADE")
