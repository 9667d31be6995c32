"""The `otel` plugin's hooks."""
