"""`${NAME}` in the resources."""

import os
import re
import sys
from typing import Any

from forge_core._data.json import map_text

_VARIABLE = re.compile(r"\$(?P<escaped>\$)?\{(?P<name>[A-Za-z_]\w*)(?::-(?P<default>[^}]*))?\}")


class UnsetVariable(Exception):
    def __str__(self) -> str:
        return f"the environment variable {self.args[0]} is not set. Set it, and try again."


def expand(value: Any, unset: str | None = None) -> Any:
    """Replace each `${NAME}` and `${NAME:-default}`. `$${NAME}` stands for itself."""

    def replacement(match: re.Match[str]) -> str:
        if match["escaped"]:
            return match[0][1:]
        for text in (read_variable(match["name"]) or None, match["default"], unset):
            if text is not None:
                return text
        raise UnsetVariable(match["name"])

    return map_text(value, lambda text: _VARIABLE.sub(replacement, text))


def literal(value: Any) -> Any:
    """What `expand` turns back into `value`, reading no variable."""
    return map_text(value, lambda text: _VARIABLE.sub(r"$\g<0>", text))


def variables_in(value: Any) -> dict[str, str]:
    """Those that are set, with their values."""
    names = [match["name"] for match in _VARIABLE.finditer(str(value)) if not match["escaped"]]
    return {name: text for name in names if (text := read_variable(name))}


def read_variable(name: str) -> str:
    # Stripped, because a key read from a file often ends in a newline.
    return os.environ.get(name, sys.executable if name == "FORGE_PYTHON" else "").strip()
