"""The `kit` plugin's hooks."""
