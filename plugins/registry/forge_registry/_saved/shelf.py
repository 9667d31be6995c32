"""One tenant's agents, or its prompts, in the records. Nothing here asks who may."""

import asyncio
import re
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from typing import Protocol, TypeVar

from attrs import frozen

from forge_core import Runtime
from forge_core.plugin import Table, Transaction
from forge_registry._access import Thing, User
from forge_registry._saved import names
from forge_registry._saved.values import Content, Saved, SavedKind, Version

T = TypeVar("T")
_LAST_VERSION = 10**9 - 1
_SCAN = 500
_ADMINS, _EVERYONE = "admins", "everyone"

# Keys begin with TENANT/KIND/, and go on as each says.
_CURRENT = Table("registry.saved", Saved)  # ID
_IDS = Table("registry.saved_names", str)  # NAME
_BY_AUDIENCE = Table("registry.saved_audiences", str)  # AUDIENCE/NAME
_VERSIONS = Table("registry.saved_versions", Version)  # ID/NUMBER, counted down
_CONTENTS = Table("registry.saved_contents", Content)  # ID/NUMBER, counted down
_UP_TO_DATE = Table("registry.saved_editors", list[str])  # ID


class Reader(Protocol):
    """The records, or a transaction on them."""

    async def get(self, table: Table[T], key: str) -> T | None: ...


@frozen
class Shelf:
    tenant: str
    kind: SavedKind

    def thing(self, saved: Saved) -> Thing:
        return Thing(self.kind, self.tenant, saved.name, saved.owner, saved.readers)

    async def find(self, reader: Reader, reference: str) -> Saved | None:
        """By id or by name."""
        id = await reader.get(_IDS, self._key(reference)) if names.is_name(reference) else reference
        return await reader.get(_CURRENT, self._key(str(id))) if names.is_id(id) else None

    async def find_all(self, reader: Reader, references: Iterable[str]) -> list[Saved]:
        found = await asyncio.gather(*(self.find(reader, reference) for reference in references))
        return [saved for saved in found if saved]

    async def everything(self, runtime: Runtime) -> list[Saved]:
        return [*(await runtime.records.list(_CURRENT, self._key(""))).values()]

    async def content(self, reader: Reader, id: str, number: int) -> Content | None:
        return await reader.get(_CONTENTS, self._version_key(id, number))

    async def versions(self, runtime: Runtime, id: str, before: int, limit: int) -> list[Version]:
        after = self._version_key(id, before)
        return [
            *(await runtime.records.list(_VERSIONS, self._key(id, ""), after=after, limit=limit)).values()
        ]

    async def replace(self, transaction: Transaction, before: Saved | None, after: Saved | None) -> None:
        """Store the current state, and keep its indexes true."""
        for saved, stays in ((before, False), (after, True)):
            if saved:
                id = saved.id if stays else None
                await transaction.put(_CURRENT, self._key(saved.id), saved if stays else None)
                await transaction.put(_IDS, self._key(saved.name), id)
                for audience in _audiences_of(saved):
                    await transaction.put(_BY_AUDIENCE, self._key(audience, saved.name), id)

    async def add_version(
        self, transaction: Transaction, id: str, version: Version, content: Content
    ) -> None:
        await transaction.put(_VERSIONS, self._version_key(id, version.number), version)
        await transaction.put(_CONTENTS, self._version_key(id, version.number), content)

    async def remove(self, transaction: Transaction, saved: Saved) -> None:
        await self.replace(transaction, saved, None)
        await transaction.put(_UP_TO_DATE, self._key(saved.id), None)
        for number in range(1, saved.version + 1):
            await transaction.put(_VERSIONS, self._version_key(saved.id, number), None)
            await transaction.put(_CONTENTS, self._version_key(saved.id, number), None)

    async def up_to_date(self, reader: Reader, id: str) -> list[str]:
        """The users and files that are known to have the newest version."""
        return await reader.get(_UP_TO_DATE, self._key(id)) or []

    async def set_up_to_date(self, transaction: Transaction, id: str, holders: list[str]) -> None:
        await transaction.put(_UP_TO_DATE, self._key(id), holders)

    async def candidates(
        self, runtime: Runtime, asker: User, patterns: Sequence[str], after: str, limit: int
    ) -> list[str]:
        """By name, the first ids that are filed under the user's audiences. `allows` has the last word."""
        scans = [
            self._scan(runtime, self._key(audience, ""), pattern, after, limit)
            for audience in _audiences_with(asker)
            for pattern in set(patterns)
        ]
        found = {name: id for matches in await asyncio.gather(*scans) for name, id in matches.items()}
        return [found[name] for name in sorted(found)[:limit]]

    async def _scan(
        self, runtime: Runtime, root: str, pattern: str, after: str, limit: int
    ) -> dict[str, str]:
        start, glob = re.split(r"[*?]", pattern)[0], pattern.replace("[", "[[]")
        if start == pattern:
            id = await runtime.records.get(_BY_AUDIENCE, root + pattern) if pattern > after else None
            return {pattern: id} if id else {}
        found, size = dict[str, str](), limit
        while True:
            page = await runtime.records.list(_BY_AUDIENCE, root + start, after=root + after, limit=size)
            for key, id in page.items():
                if fnmatchcase(after := key.removeprefix(root), glob):
                    found[after] = id
            if len(page) < size or len(found) >= limit:
                return found
            size = _SCAN

    def _key(self, *parts: str) -> str:
        return "/".join((self.tenant, self.kind, *parts))

    def _version_key(self, id: str, number: int) -> str:
        return self._key(id, f"{_LAST_VERSION - number:09d}")


def _audiences_of(saved: Saved) -> list[str]:
    if saved.owner:
        return _labels([saved.owner], (), ())
    readers = saved.readers
    groups = (
        [_EVERYONE] if readers.everyone else _labels(readers.users, readers.departments, readers.projects)
    )
    return [_ADMINS, *groups]


def _audiences_with(asker: User) -> list[str]:
    if asker.role == "admin":
        return [_ADMINS, *_labels([asker.id], (), ())]
    return [_EVERYONE, *_labels([asker.id], asker.departments, asker.projects)]


def _labels(users: Iterable[str], departments: Iterable[str], projects: Iterable[str]) -> list[str]:
    """Without a slash, so that the keys of `sales` do not take in those of `sales/emea`."""
    groups = {"user": users, "department": departments, "project": projects}
    return [
        f"{kind}:{name.replace('%', '%25').replace('/', '%2F')}" for kind in groups for name in groups[kind]
    ]
