"""What the user sees. The modules that import rich are loaded only for a terminal or a table."""
