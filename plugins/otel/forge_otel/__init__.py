"""OpenTelemetry spans and metrics, and structured logs."""
