"""The sidebar's list of chats."""

from typing import Self

from attrs import frozen

from forge_core import SessionInfo
from forge_registry import Forbidden, Registry
from forge_server import Page
from forge_web._chat.chat import address_of

PAGE = 30
_SCAN, _MAX_SCANS = 500, 20


@frozen
class Listing:
    chats: list[tuple[str, SessionInfo]]
    """Each with its address."""
    more: str | None
    """The next page's token."""
    search: str
    archived: bool
    is_first: bool

    @classmethod
    async def read(
        cls, registry: Registry, search: str = "", archived: bool = False, token: str = ""
    ) -> Self:
        """The visitor's own, whose title and agent have every word of `search`."""
        words, after = search.casefold().split(), Page.place(token, tuple[float, str])
        found, size = list[SessionInfo](), _SCAN if words else 2 * PAGE
        for _ in range(_MAX_SCANS):
            try:
                scanned = await registry.sessions.list(
                    only_own=True, archived=archived, after=after, limit=size
                )
            except Forbidden:  # A guest has none.
                scanned = []
            found += [info for info in scanned if _fits(info, words)]
            if len(found) > PAGE or len(scanned) < size:
                more = _token_after(found[PAGE - 1]) if len(found) > PAGE else None
                break
            after, more = _place(scanned[-1]), _token_after(scanned[-1])
        return cls([(address_of(info.id), info) for info in found[:PAGE]], more, search, archived, not token)


def _fits(info: SessionInfo, words: list[str]) -> bool:
    """One in which nothing was ever said has no title."""
    return bool(info.title) and all(word in f"{info.title} {info.agent}".casefold() for word in words)


def _place(info: SessionInfo) -> tuple[float, str]:
    return info.updated, info.id


def _token_after(info: SessionInfo) -> str | None:
    return Page.of([info, info], 1, place=_place, show=_place).pagination.next_page_token
