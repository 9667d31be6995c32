"""A store that reads the user's saved agents, prompts and skills, and changes none of it."""

from collections.abc import Mapping, Sequence

from forge_core import SessionInfo
from forge_core.plugin import SessionQuery, Store
from forge_core.testing import MemoryStore

# Listing a server's tools may spend a refresh token, and losing its successor would sign the user out.
_SIGN_INS = "mcp/oauth/"


class ScratchStore(MemoryStore):
    """Sessions, and whatever plugins write, stay in memory."""

    def __init__(self, real: Store) -> None:
        super().__init__()
        self._real = real
        self._written: dict[str, str | None] = {}

    async def sessions(self, query: SessionQuery) -> Sequence[SessionInfo]:
        """No trial learns of another, as a prompt of recent work otherwise would."""
        return await super().sessions(query) if query.id else []

    async def get_value(self, key: str) -> str | None:
        return self._written[key] if key in self._written else await self._real.get_value(key)

    async def list_values(self, prefix: str, *, after: str, limit: int) -> Sequence[tuple[str, str]]:
        written = {
            key: value for key, value in self._written.items() if key.startswith(prefix) and key > after
        }
        real = await self._real.list_values(prefix, after=after, limit=limit + len(written))
        return sorted((key, value) for key, value in {**dict(real), **written}.items() if value is not None)[
            :limit
        ]

    async def swap_values(self, changes: Mapping[str, tuple[str | None, str | None]]) -> bool:
        if all(key.startswith(_SIGN_INS) for key in changes):
            return await self._real.swap_values(changes)
        real = {key: await self._real.get_value(key) for key in changes}
        if any(self._written.get(key, real[key]) != expected for key, (expected, _) in changes.items()):
            return False
        self._written |= {key: new for key, (_, new) in changes.items()}
        return True
