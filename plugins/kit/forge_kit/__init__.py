"""For plugin authors: pytest fixtures, which need no import, and the suites in `forge_kit.contracts`."""
