"""The store that keeps nothing beyond its process."""

import heapq
import operator
import threading
from collections.abc import Callable, Mapping, Sequence

from attrs import frozen

from forge_core._errors import StoreError
from forge_core._history.store import Claim, LogEntry, LogQuery, SessionInfo, SessionQuery, session_busy


class MemoryStore:
    """The default store. Give one to several runtimes to test what a restart does."""

    def __init__(self) -> None:
        self._records: dict[str, list[LogEntry]] = {}
        self._infos: dict[str, SessionInfo] = {}
        self._claims: dict[str, _MemoryClaim] = {}
        self._values: dict[str, str] = {}
        self._swapping = threading.Lock()

    async def claim(self, session: str, deliver: Callable[[str], None]) -> Claim:
        claim = _MemoryClaim(self, session, deliver)
        if self._claims.setdefault(session, claim) is not claim:
            raise session_busy(session)
        return claim

    async def post(self, session: str, note: str) -> None:
        if claim := self._claims.get(session):
            claim.deliver(note)

    async def read(self, session: str, query: LogQuery) -> Sequence[LogEntry]:
        end = None if query.before is None else max(query.before - 1, 0)
        between = self._records.get(session, [])[query.after : end]
        found = [entry for entry in between if not query.types or entry.type in query.types]
        return found if query.last is None else found[max(len(found) - query.last, 0) :]

    async def sessions(self, query: SessionQuery) -> Sequence[SessionInfo]:
        follows = operator.gt if query.oldest_first else operator.lt
        place = operator.attrgetter("updated", "id")
        found = [
            info
            for info in self._infos.values()
            if query.id in (None, info.id)
            and query.archived in (None, info.archived)
            and query.user in (None, info.user)
            and query.status in (None, info.status)
            and (query.after is None or follows(place(info), query.after))
        ]
        return sorted(found, key=place, reverse=not query.oldest_first)[: query.limit]

    async def get_value(self, key: str) -> str | None:
        return self._values.get(key)

    async def list_values(self, prefix: str, *, after: str, limit: int) -> Sequence[tuple[str, str]]:
        with self._swapping:
            found = [item for item in self._values.items() if item[0].startswith(prefix) and item[0] > after]
        return heapq.nsmallest(limit, found)

    async def swap_values(self, changes: Mapping[str, tuple[str | None, str | None]]) -> bool:
        with self._swapping:
            if any(self._values.get(key) != expected for key, (expected, _) in changes.items()):
                return False
            for key, (_, new) in changes.items():
                if new is None:
                    self._values.pop(key, None)
                else:
                    self._values[key] = new
        return True


@frozen(eq=False)
class _MemoryClaim:
    store: MemoryStore
    session: str
    deliver: Callable[[str], None]

    async def append(self, entries: Sequence[LogEntry], info: SessionInfo | None) -> None:
        stored = self.store._records.setdefault(self.session, [])
        if self.store._claims.get(self.session) is not self or entries[0].seq != len(stored) + 1:
            raise StoreError(f"Another writer has taken over the session {self.session!r}.")
        stored.extend(entries)
        if info:
            self.store._infos[self.session] = info

    async def delete(self) -> bool:
        self.store._records.pop(self.session, None)
        return self.store._infos.pop(self.session, None) is not None

    async def release(self) -> None:
        if self.store._claims.get(self.session) is self:
            del self.store._claims[self.session]
