"""The `postgres` plugin's hooks."""
