"""Keeping this machine's folders out of replies. Forge's messages are written for its operator."""

import re
from pathlib import Path

_FOLDERS = re.compile(
    r"(?:file://|(?<![\w/.~*#}\]-]))"  # Not the tail of a URL, a pattern or a relative path,
    r"/(?!(?:api|auth|v1|workspace)/)"  # nor a route or a sandbox's file.
    r"(?:[^\s/'\"`]+/)+"
)


def without_host_paths(text: str, base: Path) -> str:
    """A path below `base` becomes relative to it, and any other keeps only its last name."""
    if base.name:
        below = rf"(?<![\w/]){re.escape(str(base))}(/|(?![\w-]))"
        text = re.sub(below, lambda found: "" if found[1] else "...", text)
    return _FOLDERS.sub(".../", text)
