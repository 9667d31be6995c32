"""Where sandboxes are kept on the host."""

import atexit
import os
import re
import secrets
import subprocess
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

from attrs import frozen

from forge_core.plugin import SandboxError, SandboxGone, data_directory, user_path

from ._settings import Settings

# Not `shutil.rmtree`, which gives up on deep trees, and is not there once this process has been killed.
_REMOVE = 'for try in 1 2; do rm -rf "$0" 2>/dev/null && exit; chmod -R u+rwX "$0"; done; rm -rf "$0"'

# A temporary sandbox belongs to the process, whichever provider made it.
_temporary: dict[str, "Folder"] = {}


@frozen
class Folder:
    """Commands get its two subfolders and never the folder itself, so they cannot replace either."""

    path: Path

    @property
    def workspace(self) -> Path:
        return self.path / "workspace"

    @property
    def home(self) -> Path:
        return self.path / "home"

    def unlock(self) -> None:
        """Undo a `chmod 0 .`, which would shut out every later command. Raises `SandboxGone`."""
        try:
            self.workspace.chmod(0o700)
            self.home.mkdir(exist_ok=True)
        except FileNotFoundError:
            raise SandboxGone(f"The sandbox {self.path.name} no longer exists, nor do its files.") from None
        except OSError as error:
            raise _unusable(self.path, error) from error

    def remove(self) -> None:
        done = subprocess.run(_shell(_REMOVE, self.path), env={"PATH": os.defpath}, capture_output=True)
        if done.returncode:
            cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise SandboxError(f"Cannot delete all of {self.path}: {cause}. Delete it by hand.")


def create(id: str, settings: Settings, *, temporary: bool) -> None:
    try:
        if temporary:
            _temporary[id] = Folder(_temporary_directory() / _checked(id))
        folder = find(id, settings)
        # For its owner alone, since a command can leave a setuid program there.
        folder.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.workspace.mkdir(exist_ok=True)
    except OSError as error:
        raise _unusable(error.filename, error) from error


def find(id: str, settings: Settings) -> Folder:
    """Where that sandbox is, or would be."""
    if folder := _temporary.get(_checked(id)):
        return folder
    return Folder(_directory(settings) / id)


def storage(settings: Settings) -> str:
    """A name that is kept in the directory, since neither a path nor a host's name shows who shares it."""
    label = _directory(settings) / ".storage"
    try:
        label.parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError):  # A link appears whole and only once, on NFS too.
            label.symlink_to(secrets.token_hex(16))
        return str(label.readlink())
    except OSError as error:
        raise _unusable(label.parent, error) from error


def _directory(settings: Settings) -> Path:
    return (user_path(settings.directory) if settings.directory else data_directory() / "sandboxes").resolve()


@cache
def _temporary_directory() -> Path:
    """A shell removes it when its input ends, which it does however this process dies."""
    directory = Path(tempfile.mkdtemp(prefix="forge-sandboxes-")).resolve()
    janitor = subprocess.Popen(
        _shell(f"read line; {_REMOVE}", directory),
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        cwd="/",
        env={"PATH": os.defpath},
        start_new_session=True,
    )
    owner = os.getpid()
    atexit.register(lambda: os.getpid() == owner and janitor.communicate(b"\n"))
    return directory


def _shell(script: str, path: Path) -> list[str]:
    return ["/bin/sh", "-c", script, str(path)]


def _checked(id: str) -> str:
    if not re.fullmatch(r"[0-9a-f]{32}", id):
        raise SandboxError(f"{id!r} is not a sandbox's id, which is 32 hex digits.")
    return id


def _unusable(path: object, error: OSError) -> SandboxError:
    return SandboxError(
        f"Cannot keep a sandbox in {path}: {error.strerror}. "
        "Set the sandbox provider's `directory` to a folder that this user can write."
    )
