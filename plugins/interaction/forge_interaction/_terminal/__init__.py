"""What the plugin adds to the `forge` command."""
