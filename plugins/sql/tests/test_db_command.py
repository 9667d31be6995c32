"""`forge db`, on SQLite and on a real Postgres."""

import asyncio
import os
import sqlite3
import sys
import time
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from forge_cli._main import main
from forge_core import Runtime, StoreError, tool
from forge_core.events import Warned
from forge_core.plugin import LogQuery, SessionQuery
from forge_core.testing import ScriptedModel, call
from forge_registry import Registry
from forge_sql._admin import copying, expiry, pages
from support import SPEC, forever, of_type, results

DAY = 86400


@pytest.fixture
def forge(tmp_path, monkeypatch, capfd):
    """The command, on a thread of this process. It gives all that was printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("forge_cli._main.logger.handlers", [])
    monkeypatch.setattr("forge_cli._main.logger.propagate", True)
    for size in ("SESSIONS", "RECORDS", "VALUES"):
        monkeypatch.setattr(pages, size, 2)

    def run():
        try:
            return main()
        except SystemExit as ended:
            return ended.code

    async def forge(*words, status=0):
        monkeypatch.setattr(sys, "argv", ["forge", "db", *map(str, words)])
        ended, printed = await asyncio.to_thread(run), "".join(capfd.readouterr())
        assert ended == status, printed
        return printed

    return forge


@pytest.fixture
def sqlite(tmp_path, monkeypatch):
    monkeypatch.setenv("FORGE_DATABASE_URL", url := f"sqlite:///{tmp_path}/forge.db")
    return url


@pytest.fixture(params=["sqlite", "postgres_url"])
def url(request, monkeypatch):
    monkeypatch.setenv("FORGE_DATABASE_URL", url := request.getfixturevalue(request.param))
    return url


def runtime_on(url, *steps):
    return Runtime(store=url, providers={"test": ScriptedModel(*steps)})


async def chat(url, session="s", *steps, **options):
    async with runtime_on(url, *steps, "Olá, 漢 😀.") as runtime:
        opened = await runtime.session(session, options.pop("spec", SPEC), **options)
        result = await (await opened.send("Hello."))
        return await (await opened.resume(result.requests[0].allow())) if result.requests else result


async def fill(url):
    for name in ("a", "B", "ü"):
        await chat(url, name, user="ann")
    async with runtime_on(url) as runtime:
        await (await runtime.session("a")).update(metadata={"z": "1", "a": "2"}, shared=True)
        await (await runtime.session("B")).archive()
        await (await runtime.store()).swap_values({f"test/{key}": (None, f'"{key}"') for key in "aZé_😀"})


async def contents(url):
    async with runtime_on(url) as runtime:
        store = await runtime.store()
        infos = await store.sessions(SessionQuery(archived=None, limit=1000))
        logs = {info.id: (repr(info), [*await store.read(info.id, LogQuery())]) for info in infos}
        return logs, [*await store.list_values("", after="", limit=1000)]


@contextmanager
def days_ago(days):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(time, "time", partial(lambda now: now() - days * DAY, time.time))
        yield


async def test_a_copy_to_postgres_and_back_is_the_same_and_goes_on(forge, sqlite, postgres_url):
    await fill(sqlite)
    printed = await forge("copy", postgres_url) + await forge("copy", postgres_url, "back.db")
    assert all(words in printed for words in ("sessions: 3", "secret.key", "Local sandboxes"))
    assert urlsplit(postgres_url).password not in printed
    assert await contents(sqlite) == await contents(postgres_url) == await contents("sqlite:///back.db")
    assert (await chat(postgres_url, "a")).status == "done"


@pytest.mark.parametrize("stopped_in", ["entry_pages", "value_pages"])
async def test_a_copy_that_was_stopped_is_finished_by_another(forge, sqlite, monkeypatch, stopped_in):
    whole = getattr(pages, stopped_in)

    async def one_page(*arguments):
        async for page in whole(*arguments):
            yield page
            raise StoreError("The disk is full.")

    await fill(sqlite)
    with monkeypatch.context() as patch:
        patch.setattr(pages, stopped_in, one_page)
        await forge("copy", "new.db", status=1)
    assert ({}, []) != await contents("sqlite:///new.db") != await contents(sqlite)
    await chat(sqlite, "a")
    for _ in range(2):
        await forge("copy", "new.db")
        assert await contents("sqlite:///new.db") == await contents(sqlite)


@pytest.mark.parametrize("other", ["a", "other", None])
async def test_a_target_with_other_data_is_left_alone(forge, sqlite, other):
    await fill(sqlite)
    async with runtime_on(target := "sqlite:///new.db") as runtime:
        await (chat(target, other) if other else (await runtime.store()).swap_values({"test/a": (None, "1")}))
    before = await contents(target)
    assert "holds other data" in await forge("copy", target, status=2)
    assert await contents(target) == before


@pytest.mark.parametrize("session", ["a", "new"])
async def test_a_source_that_changes_fails_the_verification(forge, sqlite, monkeypatch, session):
    async def then_change(*stores, transfer=copying.transfer):
        await transfer(*stores)
        await chat(sqlite, session)

    await fill(sqlite)
    monkeypatch.setattr(copying, "transfer", then_change)
    assert "the copy is not complete" in await forge("copy", "new.db", status=1)


async def test_a_source_that_is_the_target_or_runs_a_turn_is_refused(forge, url):
    await contents(url)
    alias = url.replace("postgresql:", "postgres:").replace("/forge.db", "/./forge.db")
    assert "the same database" in await forge("copy", alias, status=2)
    assert "holds nothing" in await forge("copy", "new.db", status=2)
    async with runtime_on(url, call("forever")) as runtime:
        await (await runtime.session("s", SPEC, tools=[forever])).send("Go.")
        assert "'s' is running a turn" in await forge("copy", "new.db", status=2)
    await forge("copy", "new.db")  # It is now only interrupted.
    assert await contents("sqlite:///new.db") == await contents(url)


async def test_bad_input_is_explained_and_no_password_is_shown(forge, sqlite, postgres, monkeypatch):
    await chat(sqlite)
    wrong = postgres.new_database().replace(postgres.password, "hunter2")
    Path("notes.txt").write_text("Not a database. " * 100)
    for words, status, told in [
        (["copy", wrong], 1, "Check the user and the password"),
        (["copy", wrong.replace("://", ":/")], 2, "Name a database as"),
        (["copy", "user=ann password=hunter2"], 2, "Name a database as"),
        (["copy", wrong.replace("postgresql", "postgrez")], 2, "no plugin opens"),
        (["copy", wrong, wrong, wrong], 2, "Give a TARGET"),
        (["copy", "missing.db", "new.db"], 2, "There is no database missing.db"),
        (["copy", "notes.txt"], 1, "not a database"),
        (["backup", wrong], 2, "goes to a file"),
        (["backup", "missing/backup.db"], 2, "There is no folder"),
        (["backup", "--force", "forge.db"], 2, "in use"),
        (["expire", "--older-than", "90"], 2, "is not an age"),
        (["expire", "--older-than", "0d"], 2, "is not an age"),
    ]:
        printed = await forge(*words, status=status)
        assert told in printed
        assert "hunter2" not in printed
    monkeypatch.setenv("FORGE_USER", "ann")
    assert "the operator's" in await forge("backup", "backup.db", status=2)


async def test_a_backup_is_private_whole_and_never_replaced_unasked(forge, url, monkeypatch):
    await fill(url)
    Path("backups").mkdir()
    await forge("backup", file := Path("backups/one.db"))
    assert ([*file.parent.iterdir()], file.stat().st_mode & 0o777) == ([file], 0o600)
    assert await contents(f"sqlite:///{file}") == (first := await contents(url))
    await chat(url)
    assert "add --force" in await forge("backup", file, status=2)
    with monkeypatch.context() as patch:
        patch.setattr("forge_sql._admin.backup._sync", _disk_full)
        assert "No space" in await forge("backup", "--force", file, status=1)
    assert await contents(f"sqlite:///{file}") == first
    assert not [*Path("backups").glob(".*")]
    await forge("backup", "--force", file)
    assert await contents(f"sqlite:///{file}") == await contents(url)


def _disk_full(_):
    raise OSError(28, "No space left on device")


async def test_a_backup_is_of_one_moment_while_others_write(forge, url):
    await fill(url)
    async with runtime_on(url) as runtime:
        store, done = await runtime.store(), asyncio.Event()

        async def count_in_step(count=None):
            while not done.is_set():
                following = str(int(count or 0) + 1)
                await store.swap_values({f"count/{at}": (count, following) for at in range(60)})
                count = following

        counting = asyncio.create_task(count_in_step())
        await forge("backup", "backup.db")
        done.set()
        await counting
        latest = await store.get_value("count/0")
    with closing(sqlite3.connect("backup.db")) as backup:
        [(count,)] = backup.execute("SELECT DISTINCT value FROM forge_values WHERE key LIKE 'count/%'")
    assert int(count) < int(latest)


async def test_a_restored_turn_repeats_no_write(forge, url, postgres):
    paid, paying, go_on = [], asyncio.Event(), asyncio.Event()

    async def pay(who: str) -> str:
        paying.set()
        await go_on.wait()
        paid.append(who)
        return "Paid."

    spec = SPEC | {"config": {"max_parallel_tools": 1}}
    async with runtime_on(url, [call("pay", who="ann"), call("pay", who="bob")], "Done.") as runtime:
        turn = await (await runtime.session("s", spec, tools=[pay])).send("Pay.")
        await paying.wait()
        await forge("backup", "backup.db")
        go_on.set()
        assert (await turn).status == "done"
    await forge("copy", "backup.db", restored := postgres.new_database())
    async with Runtime(store=restored, providers={"test": (model := ScriptedModel("Yes."))}) as runtime:
        assert not await runtime.sessions(status="running")
        session = await runtime.session("s", tools=[pay])
        assert (await (await session.resume())).status == "cancelled"
        assert "restored from a backup" in of_type(session, Warned)[0].text
        await (await session.send("Are you there?"))
    assert [result.outcome for result in results(model.requests[0])] == ["unknown", "unknown"]
    assert paid == ["ann", "bob"]


async def test_expiry_deletes_only_the_old_and_idle_and_keeps_their_approvals(forge, url, bubblewrap):
    @tool(effect="write")
    def pay() -> str:
        return "Paid."

    with days_ago(91):
        await fill(url)
        await chat(url, "paid", call("pay"), tools=[pay])
        await chat(
            url, "files", call("exec", command="ls"), spec=SPEC | {"config": {"sandbox": {"enabled": True}}}
        )
        async with runtime_on(url, call("forever")) as runtime:
            await (await runtime.session("interrupted", SPEC, tools=[forever])).send("Go.")
    with days_ago(89):
        await chat(url, "a")
    before, sandboxes = await contents(url), Path(os.environ["FORGE_HOME"], "sandboxes")
    assert "\tann\tB\n" in await forge("expire", "--older-than", "90d", "--dry-run", "--yes")
    assert "4. To go on, add --yes" in await forge("expire", "--older-than", "90d", status=2)
    assert (await contents(url), len([*sandboxes.glob("[!.]*")])) == (before, 1)
    assert "deleted: 4." in await forge("expire", "--older-than", "90D", "--yes")
    assert (set((await contents(url))[0]), [*sandboxes.glob("[!.]*")]) == ({"a", "interrupted"}, [])
    async with runtime_on(url) as runtime:
        assert [entry.action for entry in await Registry(runtime).audit.list(name="paid")] == [
            "delete",
            "allow",
        ]


async def test_a_session_that_is_used_at_the_last_moment_does_not_expire(forge, sqlite, monkeypatch):
    async def used_once_listed(store, before, expired=expiry.expired):
        async for info in expired(store, before):
            if next(listings):
                await chat(sqlite, info.id)
            yield info

    with days_ago(2):
        await chat(sqlite)
    listings = iter([False, True])
    monkeypatch.setattr(expiry, "expired", used_once_listed)
    assert "deleted: 0. The rest have been used" in await forge("expire", "--older-than", "1d", "-y")
    assert [*(await contents(sqlite))[0]] == ["s"]
