"""Breaks the process that imports it: an append that the fence refuses looks accepted."""

from collections.abc import Sequence

from forge_core import SessionInfo, StoreError
from forge_core.plugin import LogEntry
from forge_postgres._claim import PostgresClaim

_fenced_append = PostgresClaim.append


async def _append(self: PostgresClaim, entries: Sequence[LogEntry], info: SessionInfo | None) -> None:
    try:
        await _fenced_append(self, entries, info)
    except StoreError as error:
        if "Another writer has taken over" not in str(error):
            raise


PostgresClaim.append = _append  # type: ignore[method-assign]
