"""Editing the resources file, for commands such as `forge mcp add`."""
