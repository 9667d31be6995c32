"""URLs, migrations, and text that Postgres cannot hold."""

import asyncio
import socket
import traceback

import pytest
import sqlalchemy as sa

from forge_core import ConfigError, Runtime, SessionInfo, StoreError
from forge_core.plugin import LogQuery, SessionQuery
from forge_core.testing import ScriptedModel
from support import SPEC

PASSWORD = "hunter2-secret"


async def refusal(url, kind=StoreError):
    async with Runtime(store=url) as runtime:
        with pytest.raises(kind) as caught:
            await runtime.store()
    assert "secret" not in "".join(traceback.format_exception(caught.value))
    return str(caught.value)


@pytest.mark.parametrize(
    ("rest", "complaint"),
    [
        ("@secret@127.0.0.1:1/db", "%40"),
        ("/secret@127.0.0.1:1/db", "%2F"),
        ("%zz@127.0.0.1:1/db", "%25"),
        ("\0@127.0.0.1:1/db", "malformed"),
        ("@127.0.0.1:port/db", "malformed"),
        ("@127.0.0.1:1/db?lease=3", "lease_seconds"),
        ("@127.0.0.1:1/db?lease_seconds=soon", "lease_seconds must be a number"),
        ("@127.0.0.1:1/db?lease_seconds=0", "from 0.1"),
        ("@127.0.0.1:1/db?pool_size=1.5", "pool_size must be a whole number"),
    ],
)
async def test_a_malformed_url_is_refused_without_being_repeated(rest, complaint):
    assert complaint in await refusal(f"postgres://me:{PASSWORD}{rest}", ConfigError)


async def test_a_failure_to_connect_names_the_place_the_cause_and_the_fix(postgres):
    place = f"127.0.0.1:{postgres.port}"
    wrong = await refusal(f"postgres://forge:{PASSWORD}@{place}/postgres")
    assert wrong == (
        f'Postgres at {place}/postgres cannot be used: password authentication failed for user "forge". '
        "Check the user and the password in the URL."
    )
    assert "does not exist. Create it with `createdb`" in await refusal(postgres.url("absent"))
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        url = f"postgres://me:{PASSWORD}@127.0.0.1:{silent.getsockname()[1]}/db?connect_timeout=2"
        assert "refused. Check that it is running" in await refusal(url)
        silent.listen()
        assert "timeout expired. Check that it is running" in await refusal(url)


async def test_a_database_must_be_utf8_and_open_to_its_user(postgres, postgres_url):
    assert "encoded in LATIN1" in await refusal(postgres.new_database("TEMPLATE template0 ENCODING LATIN1"))
    postgres.execute("CREATE ROLE guest LOGIN PASSWORD 'a?b&c'")
    as_guest = postgres_url.replace(f"forge:{postgres.password}", "guest:a?b&c")
    assert "the right to create" in await refusal(f"{as_guest}?pool_size=2")


async def test_the_stores_settings_are_taken_off_the_url(bench):
    store = await bench.store(lease_seconds=2.5, application_name="shop%20floor", pool_size=3)
    assert (store.lease_seconds, store._database.pool.max_size) == (2.5, 3)
    assert bench.sql("SELECT FROM pg_stat_activity WHERE application_name = 'shop floor'")


async def test_the_password_reaches_no_event(postgres, bench):
    async with Runtime(store=bench.url, providers={"test": ScriptedModel(f"It is {bench.url}.")}) as runtime:
        result = await (await (await runtime.session("s", SPEC)).send("What is the database?"))
    assert result.text == f"It is {bench.url.replace(postgres.password, '[redacted]')}."


async def test_commits_are_synced_even_where_the_database_says_otherwise(bench):
    bench.sql(f"ALTER DATABASE {bench.url.rpartition('/')[2]} SET synchronous_commit = off")
    store = await bench.store(pool_size=1)
    await (await bench.running(store)).release()
    async with store.connection() as connection:
        assert await (await connection.execute("SHOW synchronous_commit")).fetchall() == [("on",)]


async def test_processes_can_set_up_together_and_their_swaps_lose_nothing(bench):
    async def count(processes):
        rivals = await asyncio.gather(*(bench.process("count", bench.url) for _ in range(processes)))
        ended = await asyncio.gather(*(rival.communicate(b"\n") for rival in rivals))
        return [output for output, _ in ended]

    assert b"True\n" in await count(3)
    assert await count(1) == [b"False\n"]  # Nothing to migrate, so neither Alembic nor SQLAlchemy was loaded.
    assert bench.sql("SELECT * FROM forge_values ORDER BY key") == [(key, "80") for key in "abc"]
    assert bench.sql("SELECT deadlocks FROM pg_stat_database WHERE datname = current_database()") == [(0,)]


async def test_a_newer_database_is_refused_untouched(bench):
    bench.sql("CREATE TABLE forge_version AS SELECT '9999' AS version_num")
    assert "newer release" in await refusal(bench.url)
    assert bench.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'") == [("forge_version",)]


async def test_a_failed_migration_leaves_nothing_half_made(bench):
    bench.sql("CREATE TABLE forge_live ()")
    assert '"forge_live" already exists' in await refusal(bench.url)
    assert bench.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'") == [("forge_live",)]


async def test_it_has_every_column_that_sqlite_has(bench, tmp_path):
    await bench.store()
    async with Runtime(store=f"sqlite:///{tmp_path}/db") as runtime:
        await runtime.store()
    sqlite = sa.inspect(sa.create_engine(f"sqlite:///{tmp_path}/db", poolclass=sa.NullPool))
    theirs = {
        (table, column["name"]) for table in sqlite.get_table_names() for column in sqlite.get_columns(table)
    }
    assert ("forge_events", "data") in theirs
    assert theirs <= set(bench.sql("SELECT table_name, column_name FROM information_schema.columns"))


@pytest.mark.parametrize("bad", ["a\0b", "a\ud83d"])
async def test_text_that_postgres_cannot_hold_is_never_found_and_clearly_refused(bench, bad):
    store = await bench.store()
    claim = await bench.running(store)
    assert await store.swap_values({"a": (None, "1"), "b": (None, "2")})
    assert await store.get_value(bad) is None
    assert await store.list_values(bad, after="", limit=9) == []
    assert await store.list_values("", after=bad, limit=9) == [("b", "2")]
    assert await store.read(bad, LogQuery()) == await store.read("s", LogQuery(types=[bad])) == []
    assert await store.sessions(SessionQuery(user=bad)) == []
    assert len(await store.sessions(SessionQuery(after=(1, bad)))) == 1
    for write in (
        lambda: store.claim(bad, print),
        lambda: store.post("s", bad),
        lambda: store.post(bad, "{}"),
        lambda: store.swap_values({bad: (None, "1")}),
        lambda: store.swap_values({"a": ("1", bad)}),
        lambda: claim.append([bench.entry(2, bad)], None),
        lambda: claim.append([bench.entry(2)], SessionInfo(id="s", title=bad)),
        lambda: store.show("s", bench.entry(0, bad)),
        lambda: store.watch(bad, 0),
    ):
        with pytest.raises(StoreError, match="NUL character or a lone surrogate"):
            await write()
    await claim.append([bench.entry(2)], SessionInfo(id="s", metadata={bad: bad}))
    assert [info.metadata for info in await store.sessions(SessionQuery())] == [{bad: bad}]


async def test_a_swap_may_have_more_keys_than_postgres_has_locks(bench):
    store = await bench.store()
    assert await store.swap_values({f"key {n}": (None, "1") for n in range(30_000)})
    assert bench.sql("SELECT count(*) FROM forge_values") == [(30_000,)]
