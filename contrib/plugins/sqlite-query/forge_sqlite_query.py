"""A read-only SQL tool for each of the resources' `[sqlite_databases.NAME]` that a spec names."""

import asyncio
import json
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from attrs import frozen

from forge_core import AgentSpec, ToolContext, ToolError, ToolResult, hookimpl
from forge_core.plugin import Context, Resources, Section, Tool, ToolSource, suggest, user_path

MAX_ROWS = 200
MAX_VALUE_BYTES = 100_000
_READING = (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION, sqlite3.SQLITE_RECURSIVE)
_PARAMETERS = {"type": "object", "properties": {"sql": {"type": "string"}}, "required": ["sql"]}


@frozen
class Database:
    path: str


DATABASES = Section("resources", "sqlite_databases", dict[str, Database])
MOUNTS = Section("spec", "sqlite_databases", tuple[str, ...])


@hookimpl
def forge_spec_sections() -> list[Section[Any]]:
    return [DATABASES, MOUNTS]


@hookimpl
def forge_tool_sources(spec: AgentSpec, resources: Resources) -> list[ToolSource]:
    sources: list[ToolSource] = []
    for name in spec.get(MOUNTS) or ():
        if name not in (known := resources.names(DATABASES)):
            raise spec.error(MOUNTS.name, f"the resources have no database {name!r}. {suggest(name, known)}")
        sources.append(Reader(name, resources.directory / user_path(resources.entry(DATABASES, name).path)))
    return sources


@frozen
class Reader:
    """A source, not a plain function, because the description takes I/O: it has the database's tables."""

    name: str
    path: Path

    async def list_tools(self, context: Context) -> list[Tool]:
        _, rows = await self._query(
            "SELECT sql FROM sqlite_master WHERE type IN ('table', 'view') ORDER BY name"
        )
        tables = "\n".join(statement for (statement,) in rows)
        description = f"Run one SELECT on this SQLite database, for at most {MAX_ROWS} rows.\n{tables}"
        return [
            Tool(
                name="query",
                server=self.name,
                description=description,
                parameters=_PARAMETERS,
                effect="read-only",
                run=self._run,
            )
        ]

    async def _run(self, context: ToolContext, arguments: dict[str, Any]) -> ToolResult:
        columns, rows = await self._query(arguments["sql"])
        table = {"columns": columns, "rows": rows[:MAX_ROWS], "more": len(rows) > MAX_ROWS}
        return ToolResult(json.dumps(table, ensure_ascii=False, default=bytes.hex), structured=True)

    async def _query(self, sql: str) -> tuple[list[str], list[Any]]:
        abandoned = False

        def run() -> tuple[list[str], list[Any]]:
            with closing(sqlite3.connect(f"{self.path.as_uri()}?mode=ro", uri=True)) as db:
                # `mode=ro` alone would allow ATTACH and VACUUM INTO, which reach other files.
                db.set_authorizer(
                    lambda act, *_: sqlite3.SQLITE_OK if act in _READING else sqlite3.SQLITE_DENY
                )
                db.set_progress_handler(lambda: abandoned, 10_000)
                db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, MAX_VALUE_BYTES)
                cursor = db.execute(sql)
                return [column[0] for column in cursor.description or ()], cursor.fetchmany(MAX_ROWS + 1)

        try:
            return await asyncio.to_thread(run)
        except sqlite3.Error as error:
            raise ToolError(f"The database {self.name!r}, which can only be read: {error}.") from error
        finally:
            abandoned = True  # A timeout or a cancel ends this task, but would not end the thread.
