"""Adding tables to the resources file, which is replaced whole or not at all."""

import os
import stat
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, Literal

from forge_cli._display.streams import say
from forge_cli._runtime import config_path
from forge_core import ConfigError, InputError, Runtime
from forge_core.plugin import Section


class ConfigFile:
    """One section of named tables, such as `[mcp_servers.NAME]`."""

    def __init__(
        self, path: Path, section: Section[dict[str, Any]], noun: str, keys: Collection[str]
    ) -> None:
        self.path = path
        self.resources = Runtime(resources=path if path.exists() else None).resources
        self._section, self._noun, self._keys = section, noun, set(keys)
        self._changes: dict[str, dict[str, Any]] = {}
        self._private = False

    def put(
        self, name: str, table: dict[str, Any], *, replace: bool, secret: bool
    ) -> Literal["added", "replaced", "unchanged"]:
        """Hold a table for `save`, or raise `InputError`. One with a `secret` makes the file private."""
        existing = self.resources.written(self._section).get(name)
        tuning = (existing or {}).keys() - self._keys - table.keys()
        if existing and {key: existing[key] for key in existing.keys() - tuning} == table:
            return "unchanged"
        if existing is not None and not replace:
            raise InputError(
                f"{self.path} already has another {self._noun} named {name!r}. "
                "Give --replace to overwrite it."
            )
        if tuning:
            say(f"Warning: replacing {name!r} drops its {', '.join(sorted(tuning))}.", fg="yellow")
        self._changes[name] = table
        self._private |= secret
        return "added" if existing is None else "replaced"

    def save(self) -> None:
        from forge_cli._editing.toml_text import with_tables

        if not self._changes:
            return
        try:
            text = self.path.read_bytes().decode() if self.path.exists() else ""
            changed = with_tables(text, self._section.name, self._changes)
            _replace(self.path.resolve(), changed.encode(), self._private)
        except OSError as error:
            raise _unwritable(self.path, error) from error
        if self._private:
            say(
                f"{self.path} seems to hold a secret now, so only you can read it. "
                "Keep it out of version control, or write ${VARIABLE} in place of the secret."
            )


@contextmanager
def edit_config(section: Section[dict[str, Any]], noun: str, keys: Collection[str]) -> Iterator[ConfigFile]:
    """The file in use, which need not exist yet. Other commands that edit it wait until the block ends.

    `keys` are those that the command can set. Any others in a table are the operator's own tuning.
    """
    import fcntl

    path = config_path() or Path("forge.toml")
    if path.suffix.lower() != ".toml":
        raise ConfigError(f"{path}: only TOML can be edited. Add the {noun} by hand, or name a .toml file.")
    with ExitStack() as stack:
        try:
            with suppress(FileNotFoundError):
                path.stat()  # `resolve` has no `OSError` for a loop of links.
            folder = os.open(path.resolve().parent, os.O_RDONLY)
        except OSError as error:
            raise _unwritable(path, error) from error
        stack.callback(os.close, folder)
        with suppress(OSError):  # Some network file systems cannot lock a folder.
            fcntl.flock(folder, fcntl.LOCK_EX)
        yield ConfigFile(path, section, noun, keys)


def _replace(path: Path, content: bytes, private: bool) -> None:
    import tempfile

    with tempfile.TemporaryDirectory(prefix=f".{path.name}.", dir=path.parent) as folder:
        draft = Path(folder, path.name)
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            path.open("r+b").close()  # Renaming would get round a read-only file.
            old = path.stat()
            draft.chmod(stat.S_IMODE(old.st_mode))
            with suppress(PermissionError):
                os.chown(draft, old.st_uid, old.st_gid)
        if private:
            draft.chmod(0o600)
        draft.replace(path)


def _unwritable(path: Path, error: OSError) -> ConfigError:
    return ConfigError(f"{path} cannot be written: {error.strerror}. Check its folder and its permissions.")
