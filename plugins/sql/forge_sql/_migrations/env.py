"""Run by Alembic, on the connection that `forge_sql._upgrade` gives it."""

from alembic import context

context.configure(**context.config.attributes)
context.run_migrations()
