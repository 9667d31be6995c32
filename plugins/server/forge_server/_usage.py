"""What turns have used, added up from the logs."""

from collections import defaultdict
from collections.abc import AsyncIterator
from datetime import UTC, date, datetime

from attrs import frozen

from forge_core import SessionInfo, Usage
from forge_core.events import SessionForked, TurnEnded
from forge_registry import Registry
from forge_server._sessions import each_session


@frozen
class UsageRow:
    day: date
    user: str
    agent: str
    """Empty for a spec with no name."""
    turns: int
    usage: Usage


async def usage_by_day(registry: Registry, first: date, last: date, *, everyone: bool) -> list[UsageRow]:
    """A turn counts on the day, in UTC, that it ended. `everyone` is the tenant, and is for admins."""
    spent: defaultdict[tuple[date, str, str], list[Usage]] = defaultdict(list)
    async for info in _sessions(registry, first, everyone):
        for event in reversed(await registry.runtime.events(info.id, TurnEnded, SessionForked)):
            if not isinstance(event, TurnEnded):
                break  # The earlier ones are the original's.
            if first <= (day := _day(event.at)) <= last:
                spent[day, info.user, info.agent].append(event.usage)
    return [UsageRow(*key, len(spent[key]), sum(spent[key], Usage())) for key in sorted(spent)]


async def _sessions(registry: Registry, since: date, everyone: bool) -> AsyncIterator[SessionInfo]:
    runtime, tenant = registry.runtime, (await registry.me()).tenant
    await (registry.require("read", "audit") if everyone else registry.sessions.list(limit=1))
    tenants: dict[str, str] = {}
    for archived in (False, True):
        async for info in each_session(
            runtime.sessions, user=None if everyone else registry.user, archived=archived
        ):
            if _day(info.updated) < since:
                break
            if info.user not in tenants:
                tenants[info.user] = (await Registry(runtime, info.user).me()).tenant
            if tenants[info.user] == tenant:
                yield info


def _day(seconds: float) -> date:
    return datetime.fromtimestamp(seconds, UTC).date()
