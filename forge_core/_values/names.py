"""The names that callers give to sessions, users, departments and projects."""

from forge_core._data.json import Json
from forge_core._errors import InputError

MAX_NAME_LENGTH = 200


def checked_name(kind: str, name: str) -> str:
    if not (isinstance(name, str) and name.strip() and name.isprintable() and len(name) <= MAX_NAME_LENGTH):
        raise InputError(f"A {kind}'s name must be 1 to {MAX_NAME_LENGTH} printable characters on one line.")
    return name


def checked_scope(**named: str | None) -> Json:
    """The user, department and project, as far as they are given."""
    return {key: checked_name(key, name) for key, name in named.items() if name is not None}
