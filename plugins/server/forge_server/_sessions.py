"""What the routes about sessions share."""

import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from typing import Any

from forge_core import SessionInfo

_SCAN = 500


def new_id() -> str:
    """Too long to guess, since a shared session is open to whoever has its id."""
    return secrets.token_hex(12)


async def each_session(
    list_page: Callable[..., Awaitable[Sequence[SessionInfo]]],
    *,
    after: tuple[float, str] | None = None,
    expected: int = _SCAN,
    **query: Any,
) -> AsyncIterator[SessionInfo]:
    """Page after page. The first holds only as many as the caller expects to read."""
    size = expected
    while True:
        page = await list_page(after=after, limit=size, **query)
        for info in page:
            yield info
        if len(page) < size:
            return
        after, size = (page[-1].updated, page[-1].id), _SCAN
