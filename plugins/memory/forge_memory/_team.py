"""A project's files. Each change is worked out inside its transaction, so none overwrites another."""

import builtins
import hashlib
import json
import re
import time
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Literal, TypeAlias

from attrs import frozen

from forge_core import InputError, Runtime
from forge_core.plugin import LOCAL_USER, Table, Transaction, suggest
from forge_memory._text import check_storable, tidied
from forge_registry import Conflict, NotFound, Registry

MAX_FILES = 100
MAX_FILE_BYTES = 32_000
_MAX_PROJECT_LENGTH = 200


@frozen(kw_only=True)
class FileInfo:
    name: str
    version: str
    """It follows from the text, so it means the same in every project and installation."""
    size: int
    """In bytes."""
    author: str
    """The user who changed it last, or for whom an agent did."""
    by_agent: bool
    updated: float


@frozen
class TeamFile:
    info: FileInfo
    text: str


@frozen
class _Index:
    """Lists a project without loading its texts, and holds the limit on files against rival writers."""

    files: tuple[FileInfo, ...] = ()


_INDEXES = Table("memory.projects", _Index)
_FILES = Table("memory.files", TeamFile)
_Edit: TypeAlias = Callable[[str], str]
"""From a file's text to its new text. A file that does not exist has none."""


class TeamMemory:
    """Acts for `user`, on one project's files. A project that they are not in is `NotFound`.

    A name ignores case, and may lack its `.md`. A change that leaves a file blank deletes it, and gives None.
    """

    def __init__(self, runtime: Runtime, project: str, *, user: str = LOCAL_USER, by_agent: bool = False):
        if not (project.strip() and project.isprintable() and len(project) <= _MAX_PROJECT_LENGTH):
            raise InputError(f"A project's name must be 1 to {_MAX_PROJECT_LENGTH} printable characters.")
        self._runtime, self._project, self._user, self._by_agent = runtime, project, user, by_agent
        self._registry = Registry(runtime, user=user)

    async def list(self) -> builtins.list[FileInfo]:
        """By name."""
        return [*(await self._runtime.records.get(_INDEXES, await self._key("read")) or _Index()).files]

    async def read(self, name: str) -> TeamFile:
        name = checked_name(name)
        if file := await self._runtime.records.get(_FILES, await self._key("read") + name):
            return file
        hint = suggest(name, (info.name for info in await self.list()))
        raise NotFound(f"The project {self._project!r} has no file {name!r}. {hint}")

    async def append(self, name: str, text: str) -> FileInfo | None:
        """Add lines at the end of a file, which is made if need be."""
        if not (text := tidied(text)).strip():
            raise InputError("There is nothing to add. Give some text.")
        return await self._change_one("append", name, lambda old: _ended(old) + _ended(text))

    async def replace(self, name: str, old: str, new: str) -> FileInfo | None:
        """Raises `Conflict` unless `old` is in the file exactly once."""
        await self.read(name)
        return await self._change_one("edit", name, partial(_replaced, tidied(old), tidied(new)))

    async def write(self, name: str, text: str, *, version: str | None = None) -> FileInfo | None:
        """Make a file, or replace that `version` of it. Raises `Conflict` if it has another."""
        return await self._change_one("write", name, partial(_swapped, name, tidied(text), version))

    async def delete(self, name: str, *, version: str | None = None) -> None:
        """Without a `version`, whatever it holds."""
        await self.read(name)
        edit = (lambda _: "") if version is None else partial(_swapped, name, "", version)
        await self._change_one("delete", name, edit)

    async def merge(self, texts: Mapping[str, str], versions: Mapping[str, str]) -> builtins.list[str]:
        """Write all of these files or none, and name those that changed. `versions` are what each began as.

        A text that is still that version leaves the stored file alone, however that has changed since.
        """

        def merged(name: str, text: str, old: str) -> str:
            unedited = old and version_of(text) == versions.get(name)
            return old if unedited else _swapped(name, text, versions.get(name), old)

        if len(texts) > MAX_FILES:
            raise InputError(f"A project has at most {MAX_FILES} files, and these are {len(texts):,}.")
        edits = {checked_name(name): partial(merged, name, tidied(text)) for name, text in texts.items()}
        if len(edits) < len(texts):
            raise InputError("Two of the names differ only in case, or by `.md`. Rename one.")
        return (await self._change("import", edits))[0]

    async def _change_one(self, action: str, name: str, edit: _Edit) -> FileInfo | None:
        _, infos = await self._change(action, {checked_name(name): edit})
        return infos.get(checked_name(name))

    async def _change(
        self, action: str, edits: Mapping[str, _Edit]
    ) -> tuple[builtins.list[str], dict[str, FileInfo]]:
        """The names of the files that changed, and all that there are afterwards."""
        key = await self._key("change")

        async def work(transaction: Transaction) -> tuple[builtins.list[str], dict[str, FileInfo]]:
            infos = {info.name: info for info in (await transaction.get(_INDEXES, key) or _Index()).files}
            changed = []
            for name, edit in edits.items():
                old = await transaction.get(_FILES, key + name)
                if (new := self._file(name, edit(old.text if old else ""), old)) is not old:
                    changed.append(name)
                    infos.pop(name, None)
                    infos |= {name: new.info} if new else {}
                    await transaction.put(_FILES, key + name, new)
                    await self._audit(transaction, action, name, new)
            await transaction.put(_INDEXES, key, _index_of(infos.values()))
            return changed, infos

        return await self._runtime.records.change(work)

    def _file(self, name: str, text: str, old: TeamFile | None) -> TeamFile | None:
        if not text.strip():
            return None
        if old and old.text == text:
            return old
        if (size := len(text.encode(errors="replace"))) > MAX_FILE_BYTES:
            raise InputError(
                f"{name} would pass {MAX_FILE_BYTES:,} bytes, so nothing was stored. "
                "Remove what is stale, or begin another file."
            )
        check_storable(self._runtime, name, "The file's name")
        check_storable(self._runtime, text, name)
        info = FileInfo(
            name=name,
            version=version_of(text),
            size=size,
            author=self._user,
            by_agent=self._by_agent,
            updated=time.time(),
        )
        return TeamFile(info, text)

    async def _audit(self, transaction: Transaction, action: str, name: str, new: TeamFile | None) -> None:
        details = {"file": name, "by": "agent" if self._by_agent else "user"}
        details |= {"version": new.info.version} if new else {}
        action = action if new else "delete"
        await self._registry.record(transaction, action, "project", self._project, **details)

    async def _key(self, action: Literal["read", "change"]) -> str:
        """Of the index, and the start of each file's. Getting it is what checks access."""
        await self._registry.require(action, "project", self._project)
        tenant = (await self._registry.me()).tenant
        return f"{tenant}/{json.dumps(self._project, ensure_ascii=False)}/"  # Quoted, as it may hold a slash.


def checked_name(name: str) -> str:
    """As it is stored. It is safe as the name of a file on disk."""
    stem = name.strip().lower().removesuffix(".md")
    if not re.fullmatch(r"\w[\w.-]{0,59}", stem):
        raise InputError(
            f"A file cannot be named {name[:80]!r}. Use up to 60 letters, digits, dots, dashes and "
            "underscores, as in plan.md."
        )
    return f"{stem}.md"


def version_of(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]


def _index_of(infos: Iterable[FileInfo]) -> _Index | None:
    if len(files := sorted(infos, key=lambda info: info.name)) > MAX_FILES:
        raise InputError(f"A project has at most {MAX_FILES} files, so nothing was stored. Delete one first.")
    return _Index(tuple(files)) if files else None


def _ended(text: str) -> str:
    return text if not text or text.endswith("\n") else f"{text}\n"


def _replaced(old: str, new: str, text: str) -> str:
    if not old or (first := text.find(old)) < 0:
        raise Conflict("The text to replace is not in the file, which may have changed. Read it again.")
    if text.find(old, first + 1) >= 0:
        raise Conflict("The text to replace is in the file more than once. Quote more of it.")
    return text.replace(old, new)


def _swapped(name: str, text: str, version: str | None, old: str) -> str:
    if old and old != text and version_of(old) != version:
        problem = "exists already" if version is None else f"has changed since version {version[:40]}"
        raise Conflict(
            f"{checked_name(name)} {problem}, so nothing was stored. "
            f"Read it again, and make your change to its version {version_of(old)}."
        )
    return text
