"""Saved agents as MCP tools. Only `command` and `route` are light: the rest imports `mcp`."""
