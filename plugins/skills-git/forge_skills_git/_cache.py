"""What has been fetched for one folder of one repository. Files appear whole, and a damaged one is a miss."""

import json
import tempfile
import zlib
from base64 import b64decode, b64encode
from contextlib import suppress
from datetime import UTC, datetime
from gzip import compress, decompress
from hashlib import sha256
from pathlib import Path
from typing import Any

from forge_core.plugin import SkillFiles, data_directory


class Cache:
    def __init__(self, source: str) -> None:
        self._folder = data_directory() / "git" / "skills" / _digest(source)

    def files(self, commit: str) -> SkillFiles | None:
        if not (kept := self._read(commit)):
            return None
        files = {name: b64decode(content) for name, content in kept["files"].items()}
        return SkillFiles(
            commit, files, executable=frozenset(kept["executable"]), warnings=tuple(kept["warnings"])
        )

    def keep(self, skill: SkillFiles) -> None:
        files = {name: b64encode(content).decode() for name, content in skill.files.items()}
        self._write(skill.pin, files=files, executable=sorted(skill.executable), warnings=skill.warnings)

    def last_seen(self, ref: str) -> tuple[SkillFiles, str] | None:
        """The files that a ref had when the remote last answered, and when that was."""
        seen = self._read(f"ref-{_digest(ref)}")
        skill = self.files(seen["commit"]) if seen else None
        return (skill, seen["at"]) if skill else None

    def note_seen(self, ref: str, commit: str) -> None:
        self._write(f"ref-{_digest(ref)}", commit=commit, at=f"{datetime.now(UTC):%Y-%m-%d %H:%M} UTC")

    def _read(self, name: str) -> Any:
        with suppress(OSError, EOFError, ValueError, zlib.error):
            return json.loads(decompress((self._folder / f"{name}.json.gz").read_bytes()))
        return None

    def _write(self, name: str, /, **data: Any) -> None:
        with suppress(OSError):  # A full disk costs only the next fetch.
            self._folder.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=self._folder) as drafts:
                Path(drafts, name).write_bytes(compress(json.dumps(data).encode(), compresslevel=1))
                Path(drafts, name).replace(self._folder / f"{name}.json.gz")


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:32]
