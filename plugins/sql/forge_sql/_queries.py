"""The store's SQL. It is plain text, so that neither start-up nor an append loads SQLAlchemy."""

import json
from collections.abc import Mapping, Sequence
from itertools import chain
from sqlite3 import Connection
from typing import Any

import attrs

from forge_core import SessionInfo, StoreError
from forge_core.plugin import LogEntry, LogQuery, SessionQuery

_MOST = 2**62
_FIELDS = [field.name for field in attrs.fields(SessionInfo)]
_COLUMNS = ["user_id" if name == "user" else name for name in _FIELDS]  # Postgres reserves `user`.
_KEY = "(SELECT key FROM forge_sessions WHERE id = ?)"
_UPSERT = (
    f"INSERT INTO forge_sessions ({', '.join(_COLUMNS)}) VALUES ({', '.join('?' * len(_COLUMNS))}) "
    f"ON CONFLICT (id) DO UPDATE SET {', '.join(f'{name} = excluded.{name}' for name in _COLUMNS[1:])}"
)


def append(db: Connection, session: str, entries: Sequence[LogEntry], info: SessionInfo | None) -> None:
    [(last,)] = db.execute(f"SELECT max(seq) FROM forge_events WHERE session_key = {_KEY}", [session])
    if entries[0].seq != (last or 0) + 1:
        raise StoreError(f"Another writer has taken over the session {session!r}.")
    if info:
        row = attrs.asdict(info, recurse=False) | {"metadata": json.dumps(info.metadata)}
        db.execute(_UPSERT, [*row.values()])
    db.executemany(
        f"INSERT INTO forge_events (session_key, seq, type, version, data) VALUES ({_KEY}, ?, ?, ?, ?)",
        [(session, *entry) for entry in entries],
    )


def read(db: Connection, session: str, query: LogQuery) -> list[LogEntry]:
    of_types = f"AND type IN ({', '.join('?' * len(query.types))})" if query.types else ""
    after, before, last = (
        _MOST if number is None else max(0, min(number, _MOST))
        for number in (query.after, query.before, query.last)
    )
    rows = db.execute(
        f"SELECT seq, type, version, data FROM forge_events WHERE session_key = {_KEY} "
        f"AND seq > ? AND seq < ? {of_types} ORDER BY seq DESC LIMIT ?",
        [session, after, before, *query.types, last],
    )
    return list(map(LogEntry._make, rows))[::-1]


def sessions(db: Connection, query: SessionQuery) -> list[SessionInfo]:
    follows, direction = (">", "ASC") if query.oldest_first else ("<", "DESC")
    tests: dict[str, Sequence[object]] = {
        "id = ?": [query.id],
        "archived = ?": [query.archived],
        "user_id = ?": [query.user],
        "status = ?": [query.status],
        f"(updated, id) {follows} (?, ?)": query.after or [None],
    }
    given = {test: values for test, values in tests.items() if None not in values}
    rows = db.execute(
        f"SELECT {', '.join(_COLUMNS)} FROM forge_sessions WHERE {' AND '.join(given) or 'TRUE'} "
        f"ORDER BY updated {direction}, id {direction} LIMIT ?",
        [*chain(*given.values()), min(query.limit, _MOST)],
    )
    return [_info(dict(zip(_FIELDS, row, strict=True))) for row in rows]


def _info(row: dict[str, Any]) -> SessionInfo:
    row |= {name: bool(row[name]) for name in ("archived", "shared")}  # SQLite gives 0 or 1.
    row["metadata"] = json.loads(row["metadata"])
    return SessionInfo(**row)


def delete(db: Connection, session: str) -> bool:
    return db.execute("DELETE FROM forge_sessions WHERE id = ?", [session]).rowcount > 0


def empty_journal(db: Connection) -> None:
    """Deleted text would linger in the write-ahead log."""
    db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()


def post(db: Connection, session: str, note: str) -> None:
    sql = "INSERT INTO forge_inbox (session_key, note) SELECT key, ? FROM forge_sessions WHERE id = ?"
    db.execute(sql, [note, session])


def notes(db: Connection) -> list[tuple[int, str, str]]:
    """The key, session and text of each note."""
    return db.execute(
        "SELECT i.key, s.id, i.note FROM forge_inbox i "
        "JOIN forge_sessions s ON s.key = i.session_key ORDER BY i.key"
    ).fetchall()


def drop_note(db: Connection, key: int) -> None:
    db.execute("DELETE FROM forge_inbox WHERE key = ?", [key])


def get_value(db: Connection, key: str) -> str | None:
    rows = db.execute("SELECT value FROM forge_values WHERE key = ?", [key]).fetchall()
    return str(rows[0][0]) if rows else None


def list_values(db: Connection, prefix: str, after: str, limit: int) -> list[tuple[str, str]]:
    sql = "SELECT key, value FROM forge_values WHERE key >= ? AND key < ? AND key != ? ORDER BY key LIMIT ?"
    return db.execute(sql, [max(prefix, after), f"{prefix}\U0010ffff", after, limit]).fetchall()


def swap_values(db: Connection, changes: Mapping[str, tuple[str | None, str | None]]) -> bool:
    if any(get_value(db, key) != expected for key, (expected, _) in changes.items()):
        return False
    for key, (old, new) in changes.items():
        if new is None:
            db.execute("DELETE FROM forge_values WHERE key = ?", [key])
        elif new != old:
            db.execute("INSERT OR REPLACE INTO forge_values (key, value) VALUES (?, ?)", [key, new])
    return True
