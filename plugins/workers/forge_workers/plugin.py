"""The `workers` plugin's hooks."""
