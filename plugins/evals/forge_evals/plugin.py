"""The `evals` plugin's hooks."""
