"""What a user says about a session: its title, its metadata, and whether it is shared."""

from collections.abc import Mapping

from forge_core._errors import InputError

MAX_TITLE_LENGTH = 200
MAX_ENTRIES, MAX_KEY_LENGTH, MAX_VALUE_LENGTH = 50, 64, 512


def description(
    title: str | None, metadata: Mapping[str, str] | None, shared: bool | None
) -> tuple[str | None, dict[str, str] | None, bool | None]:
    """As it is stored. Raises `InputError`."""
    if title is not None and not _is_text(title, MAX_TITLE_LENGTH):
        raise InputError(f"A title is text of at most {MAX_TITLE_LENGTH} characters. Shorten it.")
    if metadata is not None and not (
        isinstance(metadata, Mapping)
        and len(metadata) <= MAX_ENTRIES
        and all(
            _is_text(key, MAX_KEY_LENGTH) and _is_text(metadata[key], MAX_VALUE_LENGTH) for key in metadata
        )
    ):
        raise InputError(
            f"Metadata has at most {MAX_ENTRIES} keys of {MAX_KEY_LENGTH} characters, "
            f"each with text of at most {MAX_VALUE_LENGTH}. Give less."
        )
    if not isinstance(shared, bool | None):  # Or the text "false" would share it.
        raise InputError(f"`shared` is True or False, and not {shared!r:.80}.")
    return title and " ".join(title.split()), None if metadata is None else dict(metadata), shared


def _is_text(value: object, length: int) -> bool:
    return isinstance(value, str) and len(value) <= length
