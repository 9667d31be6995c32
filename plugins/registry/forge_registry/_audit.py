"""The audit trail: who did what, to what, and when."""

import secrets
import time
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from attrs import field, frozen

from forge_core import Runtime
from forge_core.plugin import Table, Transaction
from forge_registry._access import Thing, User, enforce
from forge_registry._names import checked_limit

if TYPE_CHECKING:
    from forge_registry._registry import Registry

_END_OF_TIME = 10**19 - 1
_SCAN = 500


@frozen(kw_only=True)
class AuditEntry:
    id: str
    """Sorts the newest first."""
    at: float
    user: str
    action: str
    kind: str
    name: str
    details: dict[str, Any] = field(factory=dict)


ENTRIES = Table("registry.audit", AuditEntry)


def entry_id(nanoseconds: int, tag: str) -> str:
    """From the clock, because every change would contend for a counter."""
    return f"{_END_OF_TIME - nanoseconds:019d}-{tag}"


async def append(
    runtime: Runtime,
    transaction: Transaction,
    asker: User,
    action: str,
    kind: str,
    name: str,
    details: Mapping[str, Any],
) -> None:
    now, clean = time.time_ns(), runtime.resources.secrets.clean
    id = entry_id(now, secrets.token_hex(4))
    entry = AuditEntry(
        id=id,
        at=now / 1e9,
        user=asker.id,
        action=action,
        kind=kind,
        name=clean(name),
        details=_cleaned(details, clean),
    )
    await transaction.put(ENTRIES, f"{asker.tenant}/{id}", entry)


def _cleaned(data: Any, clean: Callable[[str], str]) -> Any:
    """Not the log's `clean_data`, which spares what is under the keys `name` and `model`."""
    if isinstance(data, Mapping):
        return {key: _cleaned(item, clean) for key, item in data.items()}
    if isinstance(data, list | tuple):
        return [_cleaned(item, clean) for item in data]
    return clean(data) if isinstance(data, str) else data


class Audit:
    def __init__(self, registry: "Registry") -> None:
        self._registry = registry

    async def list(
        self,
        *,
        user: str = "",
        action: str = "",
        kind: str = "",
        name: str = "",
        since: float = 0,
        after: str = "",
        limit: int = 50,
    ) -> list[AuditEntry]:
        """The newest entries that fit every filter. For the next page, give the last one's id as `after`."""
        asker = await self._registry.me()
        enforce(asker, "read", Thing("audit", asker.tenant))
        checked_limit(limit)
        filters = {"user": user, "action": action, "kind": kind, "name": name}
        wanted = {key: value for key, value in filters.items() if value}
        records, prefix, found = self._registry.runtime.records, f"{asker.tenant}/", list[AuditEntry]()
        while page := await records.list(
            ENTRIES, prefix, after=prefix + after, limit=_SCAN if wanted else limit
        ):
            for entry in page.values():
                if entry.at < since:
                    return found
                if all(getattr(entry, key) == value for key, value in wanted.items()):
                    found.append(entry)
                if len(found) == limit:
                    return found
                after = entry.id
        return found
