"""Where a request may have a browser sent."""

import re

# Browsers read a backslash as a slash and drop tabs, so either could lead to another site.
_OWN_PATH = re.compile(r"/(?!/)[!-\[\]-~]{0,1000}")


def own_path(path: str) -> str:
    """The path if it stays on this server, else `/`."""
    return path if _OWN_PATH.fullmatch(path) else "/"
