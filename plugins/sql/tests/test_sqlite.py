import asyncio
import re
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from forge_core import Agent, ConfigError, SessionBusy, SessionInfo, StoreError
from forge_core.plugin import LogEntry, LogQuery
from forge_core.testing import ScriptedModel, call
from forge_sql._database import REVISION, VERSION_TABLE
from forge_sql._schema import metadata
from forge_sql._store import open_store
from forge_sql._upgrade import alembic_config, upgrade

TURN = """
import sys
from forge_core import Agent
from forge_core.testing import ScriptedModel

Agent(ScriptedModel("Hi."), store=sys.argv[1]).run_sync("Hi.")
print("sqlalchemy" in sys.modules)
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "new folder" / "100% log?.db"


@pytest.fixture
def url(path):
    return f"sqlite:///{path}"


def entry(seq, data="{}"):
    return LogEntry(seq, "x", 1, data)


def query(path, sql):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(sql).fetchall()


async def test_the_migrations_make_todays_schema(url, path):
    async with open_store(url):
        pass
    assert ScriptDirectory.from_config(alembic_config()).get_current_head() == REVISION
    with sa.create_engine(sa.URL.create("sqlite", database=str(path)), poolclass=sa.NullPool).connect() as db:
        assert (
            compare_metadata(MigrationContext.configure(db, opts={"version_table": VERSION_TABLE}), metadata)
            == []
        )
    assert path.stat().st_mode & 0o777 == 0o600


async def test_a_new_database_is_what_the_migrations_would_make(url, path, tmp_path):
    async with open_store(url):
        pass
    upgrade(migrated := tmp_path / "migrated.db", VERSION_TABLE)

    def dump(file):
        with closing(sqlite3.connect(file)) as db:
            return sorted("".join(statement.split()) for statement in db.iterdump())

    assert dump(path) == dump(migrated)


async def test_an_older_database_is_migrated(url, path, monkeypatch):
    async with open_store(url):
        pass
    upgraded = []
    monkeypatch.setattr("forge_sql._database.REVISION", "9999")
    monkeypatch.setattr("forge_sql._upgrade.upgrade", lambda *arguments: upgraded.append(arguments))
    async with open_store(url):
        assert upgraded == [(path, VERSION_TABLE)]


def test_processes_can_set_up_together_and_none_loads_sqlalchemy(url, path):
    processes = [subprocess.Popen([sys.executable, "-c", TURN, url], stdout=-1, text=True) for _ in range(4)]
    assert sorted(process.communicate()[0].strip() for process in processes) == ["False"] * 4
    assert query(path, "SELECT count(*) FROM forge_sessions") == [(4,)]


async def test_commits_are_synced(url):
    async with open_store(url) as store:
        settings = await store.database.read(
            lambda db: [
                db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("journal_mode", "synchronous")
            ]
        )
    assert settings == ["wal", 2]


async def test_every_route_to_a_file_meets_the_same_claims(url, path):
    async with (
        open_store(url) as store,
        open_store(f"sqlite:///{path.parent}/../{path.parent.name}/{path.name}") as other,
    ):
        claim = await store.claim("s", print)
        with pytest.raises(SessionBusy):
            await other.claim("s", print)
        await claim.release()


async def test_appends_that_wait_together_share_a_commit_even_if_a_caller_gives_up(url):
    async with open_store(url) as store:
        claims = [await store.claim(str(n), print) for n in range(20)]
        statements, busy, free = [], threading.Event(), threading.Event()

        def hold(db):
            db.set_trace_callback(statements.append)
            busy.set()
            free.wait()

        holding = asyncio.create_task(store.database.read(hold))
        await asyncio.to_thread(busy.wait)
        appends = [asyncio.create_task(c.append([entry(1)], SessionInfo(id=c.session))) for c in claims]
        await asyncio.sleep(0)
        appends.pop(0).cancel()
        free.set()
        await asyncio.gather(holding, *appends)
        assert statements.count("COMMIT") == 1
        assert [await store.read(claim.session, LogQuery()) for claim in claims] == [[entry(1)]] * 20


async def test_a_full_disk_is_explained_and_loses_nothing(url):
    async with open_store(url) as store:
        claim = await store.claim("s", print)
        await claim.append([entry(1)], SessionInfo(id="s"))
        await store.database.read(lambda db: db.execute("PRAGMA max_page_count=50").fetchall())
        with pytest.raises(StoreError, match="Free some disk space"):
            await claim.append([entry(2), entry(3, "x" * 10**6)], None)
        assert await store.read("s", LogQuery()) == [entry(1)]
        await claim.append([entry(2)], None)


async def test_a_newer_or_foreign_file_is_refused_untouched(url, path):
    async with open_store(url):
        pass
    query(path, f"UPDATE {VERSION_TABLE} SET version_num = '9999'")
    for content, complaint in [
        (path.read_bytes(), "newer release"),
        (b"a shopping list\n" * 99, "not a database"),
    ]:
        path.write_bytes(content)
        with pytest.raises(StoreError, match=f"{re.escape(str(path))}.*{complaint}"):
            await open_store(url).__aenter__()
        assert path.read_bytes() == content


async def test_a_failed_creation_or_migration_leaves_nothing_half_made(url, path):
    path.parent.mkdir()
    query(path, "CREATE TABLE forge_inbox (theirs)")
    with pytest.raises(StoreError, match="already exists"):
        await open_store(url).__aenter__()
    with pytest.raises(sqlite3.Error, match="already exists"):
        upgrade(path, VERSION_TABLE)
    assert query(path, "SELECT name FROM sqlite_master") == [("forge_inbox",)]


@pytest.mark.parametrize("url", ["sqlite://", "sqlite://agent.db", "sqlite:///", "sqlite:///:memory:"])
def test_a_url_must_name_a_file(url):
    with pytest.raises(ConfigError, match="name a file"):
        Agent(ScriptedModel(), store=url).run_sync("Hi.")


async def test_storage_grows_with_the_conversation_and_deleting_leaves_nothing(url, path):
    def lookup():
        return "r" * 1000

    sizes, whole_history = [], {"context_management": {"compaction": {"enabled": False}}}
    for _ in range(2):
        model = ScriptedModel(*[call("lookup"), "Done."] * 200)
        async with Agent(model, tools=[lookup], store=url, config=whole_history) as agent:
            for _ in range(200):
                await agent.run("private " * 125, session="s")
        sizes.append(path.stat().st_size)
    assert sizes[1] < 2.1 * sizes[0]
    assert query(path, "SELECT count(*) FROM forge_events WHERE data LIKE '%private%'") == [(400,)]

    async with Agent(ScriptedModel("Done."), store=url) as agent:
        await agent.run("private", session="s")
        session = await agent.runtime.session("s")
        await session.delete()
        assert not any(b"private" in file.read_bytes() for file in path.parent.glob("*wal"))
    assert query(path, "SELECT count(*) FROM forge_events") == [(0,)]
    assert b"private" not in path.read_bytes()
    assert sorted(file.name for file in path.parent.rglob("*")) == [path.name, f"{path.name}-locks", "set-up"]
    with pytest.raises(StoreError, match="runtime was closed"):
        await session.fork()
