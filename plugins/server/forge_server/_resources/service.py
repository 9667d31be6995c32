"""One kind of resource, as one user may see and change it."""

import builtins
import logging
import secrets
import time
from collections.abc import Set
from contextlib import suppress
from typing import Generic, TypeVar

from attrs import evolve, frozen

from forge_core import ConfigError, ForgeError
from forge_core.plugin import Transaction, suggest
from forge_registry import Conflict, Forbidden, NotFound, Registry
from forge_server._resources.live import Entry, live_resources
from forge_server._resources.manifests import Manifest
from forge_server._resources.records import DELETED, RESOURCES, REVISIONS, Stored

M = TypeVar("M", bound=Manifest)
MAX_OF_A_KIND = 200


@frozen
class Configured(Generic[M]):
    registry: Registry
    kind: type[M]

    async def is_admin(self) -> bool:
        try:
            await self.require_admin()
        except Forbidden:
            return False
        return True

    async def require_admin(self) -> None:
        await self.registry.require("change", "resource")

    async def list(self) -> builtins.list[Entry[M]]:
        """Those of the file, and then those of the API. Their manifests hold no secret."""
        await self.registry.require("read", "resource")
        runtime = self.registry.runtime
        live = await live_resources(runtime)
        await live.refresh()
        own = [
            Entry(name, self.kind.from_file(runtime, name, table))
            for name, table in runtime.resources.written(self.kind.section).items()
            if self._is_fixed(name)
        ]
        return own + [entry for entry in live.entries(self.kind) if not self._is_fixed(entry.name)]

    async def usable(self) -> builtins.list[Entry[M]]:
        return [entry for entry in await self.list() if not entry.problem]

    async def get(self, name: str, *, usable: bool = False) -> Entry[M]:
        entries = {entry.name: entry for entry in await (self.usable() if usable else self.list())}
        if name not in entries:
            raise NotFound(f"There is no {self.kind.noun} {name[:80]!r}. {suggest(name, entries)}")
        return entries[name]

    async def put(self, given: M, *, replace: bool = True, force: bool = False) -> Entry[M]:
        """`force` drops even a model that a saved agent uses."""
        await self.require_admin()
        runtime, given, name = self.registry.runtime, given.filled(), given.key
        self._require_changeable(name)
        given.require_name()
        live, entries = await live_resources(runtime), {entry.name: entry for entry in await self.list()}
        if name not in entries and len(live.entries(self.kind)) >= MAX_OF_A_KIND:
            raise ConfigError(f"The API keeps at most {MAX_OF_A_KIND} of each kind of resource. Delete one.")

        async def work(transaction: Transaction) -> Entry[M]:
            before, old = await transaction.get(RESOURCES, live.key(self.kind, name)), None
            if before and not replace:
                raise Conflict(f"There is already a {self.kind.noun} {name!r}. Replace it with PUT.")
            with suppress(ForgeError, ValueError):  # One that no longer loads can still be replaced.
                old = live.open(self.kind, name, before) if before else None
            whole = given.keeping(old)
            whole.checked_table(runtime)
            if whole == old:
                return Entry(name, whole.redacted(), before)
            if old and not force:
                await self._require_unused(old.offers - whole.offers)
            now, shown = time.time(), whole.redacted()
            first = before or Stored(
                id=secrets.token_hex(12), manifest={}, author=self.registry.user, created=now, updated=now
            )
            after = evolve(first, manifest=shown.as_data(), sealed=live.seal(whole), updated=now)
            known = old.secrets() if old else {}
            changed = [path for path, value in whole.secrets().items() if known.get(path) != value]
            action = "change" if before else "add"
            await self._store(transaction, action, name, after, address=shown.address, replaced=changed)
            return Entry(name, shown, after)

        entry = await runtime.records.change(work)
        await live.try_refresh()  # It is stored, so the reply must not be an error.
        return entry

    async def with_stored_secrets(self, given: M) -> M:
        """What `put` would store, for trying it out first."""
        await self.require_admin()
        given, old = given.filled(), None
        given.require_name()
        live = await live_resources(self.registry.runtime)
        stored = await self.registry.runtime.records.get(RESOURCES, live.key(self.kind, given.key))
        with suppress(ForgeError, ValueError):
            old = live.open(self.kind, given.key, stored) if stored else None
        return given.keeping(old)

    async def delete(self, name: str, *, force: bool = False) -> None:
        """`force` deletes even what a saved agent uses."""
        await self.require_admin()
        self._require_changeable(name)
        entry, runtime = await self.get(name), self.registry.runtime
        if not force:
            await self._require_unused(entry.manifest.offers)
        await runtime.records.change(lambda transaction: self._store(transaction, "delete", name, None))
        await (await live_resources(runtime)).try_refresh()

    async def told(self, entry: Entry[M], failure: ForgeError) -> str:
        """Why it failed, if the user can mend it. A cause may quote the file's commands and paths."""
        cause = self.registry.runtime.resources.secrets.clean(str(failure))
        if entry.stored and await self.is_admin():
            return cause
        logging.getLogger("forge").warning(cause)
        return f"The {self.kind.noun} {entry.name!r} does not work. The server's log says why."

    async def _store(
        self, transaction: Transaction, action: str, name: str, stored: Stored | None, **details: object
    ) -> None:
        live = await live_resources(self.registry.runtime)
        stays_out = not stored and self.kind.replaces_known(self.registry.runtime, name)
        await transaction.put(RESOURCES, live.key(self.kind, name), stored)
        await transaction.put(DELETED, live.key(self.kind, name), time.time() if stays_out else None)
        await transaction.put(REVISIONS, live.tenant, secrets.token_hex(8))
        await self.registry.record(
            transaction, action, "resource", f"{self.kind.section.name}.{name}", **details
        )

    def _is_fixed(self, name: str) -> bool:
        runtime, section = self.registry.runtime, self.kind.section
        if section.name == "providers" and name in runtime.providers.handed:
            return True
        return name in runtime.resources.names(section) and not runtime.resources.is_live(section, name)

    def _require_changeable(self, name: str) -> None:
        if self._is_fixed(name):
            raise Conflict(
                f"The {self.kind.noun} {name!r} is set in forge.toml, so it is read-only here. "
                "Change that file and restart the server, or use another name."
            )

    async def _require_unused(self, names: Set[str]) -> None:
        if not names:
            return
        specs = self.registry.agents.every_spec()
        if uses := [used async for spec in specs if (used := names & set(self.kind.named_by(spec)))]:
            raise Conflict(
                f"{len(uses)} saved agent(s) still use {', '.join(sorted(set().union(*uses)))}. "
                "Change them first, or add ?force=true, and they will fail until they are changed."
            )
