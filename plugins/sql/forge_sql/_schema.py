"""The tables as they are today. A test holds the migrations to this."""

import sqlalchemy as sa

metadata = sa.MetaData()
Key = sa.Integer  # Only INTEGER counts up by itself in SQLite, and it has 64 bits.

sa.Table(
    "forge_sessions",
    metadata,
    sa.Column("key", Key, primary_key=True),
    sa.Column("id", sa.Text, nullable=False, unique=True),
    sa.Column("user_id", sa.Text, nullable=False),
    sa.Column("department", sa.Text, nullable=False),
    sa.Column("project", sa.Text, nullable=False),
    sa.Column("agent", sa.Text, nullable=False),
    sa.Column("model", sa.Text, nullable=False),
    sa.Column("title", sa.Text, nullable=False),
    sa.Column("status", sa.Text, nullable=False),
    sa.Column("archived", sa.Boolean, nullable=False),
    sa.Column("created", sa.Double, nullable=False),
    sa.Column("updated", sa.Double, nullable=False),
    sa.Column("shared", sa.Boolean, nullable=False),
    sa.Column("metadata", sa.Text, nullable=False),
    sa.Index("forge_sessions_recent", "archived", "updated"),
    sa.Index("forge_sessions_of_user", "user_id", "archived", "updated"),
)

sa.Table(
    "forge_events",
    metadata,
    sa.Column("session_key", Key, sa.ForeignKey("forge_sessions.key", ondelete="CASCADE"), primary_key=True),
    sa.Column("seq", sa.Integer, primary_key=True),
    sa.Column("type", sa.Text, nullable=False),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("data", sa.Text, nullable=False),
)

sa.Table(
    "forge_inbox",
    metadata,
    sa.Column("key", Key, primary_key=True),
    sa.Column("session_key", Key, sa.ForeignKey("forge_sessions.key", ondelete="CASCADE"), nullable=False),
    sa.Column("note", sa.Text, nullable=False),
)

sa.Table(
    "forge_values",
    metadata,
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("value", sa.Text, nullable=False),
)
