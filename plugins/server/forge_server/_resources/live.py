"""Keeping a runtime's resources in step with the records."""

import asyncio
import json
import logging
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Generic, TypeVar

from attrs import evolve, field, frozen

from forge_core import ConfigError, ForgeError, Runtime
from forge_core.plugin import Transaction, describe_error, parse_as
from forge_mcp import Keyring
from forge_server._resources.kinds import KINDS, McpServer, ModelProvider
from forge_server._resources.manifests import Json, Manifest
from forge_server._resources.records import DELETED, RESOURCES, REVISIONS, Stored, home_tenant
from forge_server._resources.redaction import hide_url_keys

M = TypeVar("M", bound=Manifest)
CHECK_SECONDS = 2.0
_BROKEN = "It was set through the API, and no longer loads. Its settings show an admin why."
_OTHER_KEY = (
    "Its secrets were encrypted with another key. "
    "Give every server and worker that key as FORGE_SECRET_KEY, or give the secrets again."
)
_WAS_DELETED = (
    "It was deleted through the API. Add it again, or write [{}] in forge.toml to use the catalog's."
)
logger = logging.getLogger("forge")


@frozen
class Entry(Generic[M]):
    """A resource, fit to show."""

    name: str
    manifest: M
    stored: Stored | None = None
    """None if it is in the file."""
    problem: str | None = None
    """Why it is not in use."""
    table: Json = field(factory=dict, repr=False)


class LiveResources:
    def __init__(self, runtime: Runtime, tenant: str) -> None:
        self.tenant = tenant
        self._runtime, self._keyring = runtime, Keyring()
        self._entries: dict[str, Entry[Manifest]] = {}
        self._revision: str | None = None
        self._lock = asyncio.Lock()

    def key(self, kind: type[Manifest], name: str) -> str:
        return f"{self.tenant}/{kind.section.name}/{name}"

    def entries(self, kind: type[M]) -> list[Entry[M]]:
        """The oldest first."""
        return [each for each in self._entries.values() if isinstance(each.manifest, kind)]  # type: ignore[misc]

    def seal(self, manifest: Manifest) -> str:
        if manifest.redacted() == manifest:
            return ""
        return self._keyring.seal(self.key(type(manifest), manifest.key), json.dumps(manifest.as_data()))

    def open(self, kind: type[M], name: str, stored: Stored) -> M:
        """With its secrets. Raises `ConfigError`."""
        if not stored.sealed:
            return parse_as(kind, stored.manifest)
        if (text := self._keyring.open(self.key(kind, name), stored.sealed)) is None:
            raise ConfigError(_OTHER_KEY)
        return parse_as(kind, json.loads(text))

    async def refresh(self) -> None:
        """One read, if nothing has changed."""
        records, prefix = self._runtime.records, f"{self.tenant}/"
        async with self._lock:
            if (revision := await records.get(REVISIONS, self.tenant)) == self._revision:
                return
            found = await records.list(RESOURCES, prefix)
            entries, tables = {}, defaultdict[str, dict[str, Json | str]](dict)
            for key in await records.list(DELETED, prefix):
                section, _, name = key.removeprefix(prefix).partition("/")
                tables[section][name] = _WAS_DELETED.format(f"{section}.{name}")
            for key, stored in sorted(found.items(), key=lambda item: item[1].created):
                section, _, name = key.removeprefix(prefix).partition("/")
                tables[section][name] = _BROKEN
                if section in KINDS and (entry := await self._entry(KINDS[section], name, stored)):
                    entries[key] = entry
                    if not entry.problem:
                        tables[section][name] = entry.table
                    elif entry.problem == _OTHER_KEY:  # The settings show nothing, if only a worker lacks it.
                        tables[section][name] = f"It no longer loads. {_OTHER_KEY}"
            self._runtime.set_live_resources(tables)
            self._entries, self._revision = entries, revision

    async def try_refresh(self) -> str | None:
        """Gives what went wrong. The resources then stay as they were."""
        try:
            await self.refresh()
        except Exception as error:
            problem = f"The resources that were set through the API cannot be read: {describe_error(error)}"
            return self._runtime.resources.secrets.clean(problem)
        return None

    async def _entry(self, kind: type[Manifest], name: str, stored: Stored) -> Entry[Manifest] | None:
        known = self._entries.get(self.key(kind, name))
        if known and known.stored == stored:
            return known
        await asyncio.sleep(0)  # Hundreds of them would hold up the running turns.
        entry = None
        try:
            entry = Entry(name, parse_as(kind, stored.manifest), stored)
            entry = evolve(entry, table=self.open(kind, name, stored).checked_table(self._runtime))
        except (ForgeError, ValueError) as error:
            problem = self._runtime.resources.secrets.clean(str(error))
            logger.warning(f"The {kind.noun} {name!r}, which was set through the API, is left out. {problem}")
            return entry and evolve(entry, problem=problem)
        if stored.sealed and (rotated := self._keyring.rotated(stored.sealed)):
            await self._replace(self.key(kind, name), stored, evolve(stored, sealed=rotated))
        return entry

    async def _replace(self, key: str, before: Stored, after: Stored) -> None:
        async def work(transaction: Transaction) -> None:
            if await transaction.get(RESOURCES, key) == before:
                await transaction.put(RESOURCES, key, after)

        await self._runtime.records.change(work)


async def live_resources(runtime: Runtime) -> LiveResources:
    return await runtime.get(_open)


async def follow_resources(runtime: Runtime) -> None:
    """Load them now, and whenever another process changes them, until the runtime closes."""
    await runtime.get(_following)


@asynccontextmanager
async def _open(runtime: Runtime) -> AsyncIterator[LiveResources]:
    yield LiveResources(runtime, home_tenant(runtime))


@asynccontextmanager
async def _following(runtime: Runtime) -> AsyncIterator[None]:
    live = await live_resources(runtime)
    Keyring().check()
    _hide_keys_in_addresses(runtime)

    async def check(reported: str | None) -> str | None:
        if (problem := await live.try_refresh()) and problem != reported:
            logger.warning(problem)
        return problem

    async def follow(problem: str | None) -> None:
        while True:
            await asyncio.sleep(CHECK_SECONDS)
            problem = await check(problem)

    task = asyncio.create_task(follow(await check(None)))
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task])


def _hide_keys_in_addresses(runtime: Runtime) -> None:
    """Those of the file. Errors quote addresses, and on a server their readers did not write it."""
    for kind, key in ((ModelProvider, "base_url"), (McpServer, "url")):
        for table in runtime.resources.written(kind.section).values():
            with suppress(ConfigError):  # It reads a variable that is not set.
                hide_url_keys(runtime, runtime.resources.parse(str, table.get(key, "")))
