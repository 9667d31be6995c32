"""The `forge` script, which hands over to whichever plugin provides the command line."""

import sys
from importlib.metadata import entry_points


def main() -> None:
    for entry in entry_points(group="forge.launcher"):
        sys.exit(entry.load()())
    print("The forge command needs a plugin. In a clone: pip install . plugins/*", file=sys.stderr)
    sys.exit(2)
