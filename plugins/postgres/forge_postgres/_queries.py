"""Reading. Text that Postgres cannot store is in no row, so looking for it finds nothing."""

import json
from collections.abc import Sequence
from itertools import chain, takewhile

import attrs

from forge_core import SessionInfo
from forge_core.plugin import LogEntry, LogQuery, SessionQuery
from forge_postgres._database import Database, Row
from forge_postgres._errors import is_storable

MOST = 2**31 - 1
_FIELDS = [field.name for field in attrs.fields(SessionInfo)]
_SESSIONS = (
    f"SELECT {', '.join('user_id' if name == 'user' else name for name in _FIELDS)} FROM forge_sessions"
)


def clamped(number: int | None) -> int:
    return MOST if number is None else max(0, min(number, MOST))


def metadata_text(info: SessionInfo) -> str:
    return json.dumps(info.metadata)


async def read(database: Database, session: str, query: LogQuery) -> list[LogEntry]:
    if not is_storable(session):
        return []
    types = [list(filter(is_storable, query.types))] if query.types else []
    rows = await database.fetch(
        "SELECT seq, type, version, data FROM forge_events "
        "WHERE session_key = (SELECT key FROM forge_sessions WHERE id = %s) AND seq > %s AND seq < %s "
        f"{'AND type = ANY(%s)' if types else ''} ORDER BY seq DESC LIMIT %s",
        [session, clamped(query.after), clamped(query.before), *types, clamped(query.last)],
    )
    return list(map(LogEntry._make, reversed(rows)))


async def sessions(database: Database, query: SessionQuery) -> list[SessionInfo]:
    if not is_storable(f"{query.id}{query.user}{query.status}"):
        return []
    follows, direction = (">", "ASC") if query.oldest_first else ("<", "DESC")
    after = query.after and (query.after[0], _storable_start(query.after[1]))
    tests: dict[str, Sequence[object]] = {
        "id = %s": [query.id],
        "archived = %s": [query.archived],
        "user_id = %s": [query.user],
        f"(updated, id) {follows} (%s, %s)": after or [None],
        # A prepared statement can use the partial index only if the status is written out.
        **({"status = 'running'": []} if query.status == "running" else {"status = %s": [query.status]}),
    }
    given = {test: values for test, values in tests.items() if None not in values}
    rows = await database.fetch(
        f"{_SESSIONS} WHERE {' AND '.join(given) or 'TRUE'} "
        f"ORDER BY updated {direction}, id {direction} LIMIT %s",
        [*chain(*given.values()), clamped(query.limit)],
    )
    return list(map(_info, rows))


async def get_value(database: Database, key: str) -> str | None:
    rows = is_storable(key) and await database.fetch("SELECT value FROM forge_values WHERE key = %s", [key])
    return str(rows[0][0]) if rows else None


async def list_values(database: Database, prefix: str, after: str, limit: int) -> list[tuple[str, str]]:
    if not is_storable(prefix):
        return []
    after = _storable_start(after)
    return await database.fetch(
        "SELECT key, value FROM forge_values WHERE key >= %s AND key < %s AND key <> %s "
        "ORDER BY key LIMIT %s",
        [max(prefix, after), f"{prefix}\U0010ffff", after, clamped(limit)],
    )


def _storable_start(text: str) -> str:
    return text if is_storable(text) else "".join(takewhile(is_storable, text))


def _info(row: Row) -> SessionInfo:
    named = dict(zip(_FIELDS, row, strict=True))
    return SessionInfo(**named | {"metadata": json.loads(named["metadata"])})
