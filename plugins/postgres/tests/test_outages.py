"""When the connection, the server or its disk fails."""

import asyncio
import os
import signal
import sys
import tempfile
from pathlib import Path

import pytest

from forge_core import Runtime, SessionBusy, SessionInfo, StoreError, tool
from forge_core.plugin import LogQuery
from forge_core.testing import ScriptedModel, call
from support import ROOT, SPEC, run

RUNNING = SessionInfo(id="s", status="running")


@pytest.mark.parametrize("loss", ["loses_request", "loses_reply"])
async def test_a_change_whose_connection_breaks_happens_once_and_is_reported_truly(bench, loss):
    cable = await bench.cable()
    store = await bench.store(cable.url)
    bench.sql("CREATE TABLE jobs ()")

    async def broken_at(words, change):
        setattr(cable, loss, words)
        result = await change
        assert getattr(cable, loss) is None
        return result

    claim = await broken_at(b"forge_claim", store.claim("s", print))
    await broken_at(b"forge_append", claim.append([bench.entry(1), bench.entry(2)], RUNNING))
    queue = store.hand_over(
        claim, [bench.entry(3)], RUNNING, lambda db: db.execute("INSERT INTO jobs DEFAULT VALUES")
    )
    await broken_at(b"COMMIT", queue)
    assert [entry.seq for entry in await store.read("s", LogQuery())] == [1, 2, 3]
    assert (bench.sql("SELECT FROM jobs"), bench.abandoned()) == ([()], [("s",)])
    assert await broken_at(b"forge_swap", store.swap_values({"a": (None, "1")})) is True
    assert await broken_at(b"forge_swap", store.swap_values({"a": (None, "1")})) is False
    await broken_at(b"INTO forge_inbox", store.post("s", "note"))
    assert bench.sql("SELECT note FROM forge_inbox") == [("note",)]
    assert await broken_at(b"forge_delete", (await store.claim("s", print)).delete()) is True


@pytest.mark.parametrize("mode", ["fast", "immediate"])
async def test_a_restart_interrupts_no_turn_and_no_watcher(fragile, mode):
    charges, watching = [], asyncio.Event()

    @tool
    async def charge() -> str:
        """Charge the card."""
        charges.append(1)
        await watching.wait()
        await asyncio.to_thread(fragile.server.stop, mode)
        fragile.starting = asyncio.create_task(asyncio.to_thread(fragile.server.start))
        return "Charged."

    providers = {"test": ScriptedModel(call("charge"), "Done.")}
    async with Runtime(store=fragile.url, providers=providers) as here, Runtime(store=fragile.url) as there:
        turn = await (await here.session("s", SPEC, tools=[charge])).send("Charge it.")
        session, seen = await there.session("s"), []
        async for event in session.turn():
            watching.set()
            seen.append(event)
        assert ((await turn).text, charges) == ("Done.", [1])
        assert [event for event in seen if event.seq] == [event async for event in turn if event.seq > 1]
    await fragile.starting


async def test_a_crash_that_loses_a_new_claim_fences_nobody(fragile):
    claim = await (await fragile.store()).claim("s", print)
    await asyncio.to_thread(fragile.server.restart, "immediate")
    await claim.append([fragile.entry(1)], RUNNING)
    with pytest.raises(SessionBusy):
        await (await fragile.store()).claim("s", print)


@pytest.mark.parametrize("failure", ["restart", "crash of one backend"])
async def test_a_process_has_a_lease_to_come_back_after_postgres_has(fragile, failure):
    rival = await fragile.process("hold", f"{fragile.url}?lease_seconds=3600")
    rival.send_signal(signal.SIGSTOP)
    if failure == "restart":
        fragile.server.restart()
    else:  # The server starts all its other processes again, and keeps its start time.
        starts = lambda: fragile.server.log.read_text().count("ready to accept connections")  # noqa: E731
        before, [(backend,)] = starts(), fragile.sql("SELECT pid FROM pg_locks WHERE locktype = 'advisory'")
        os.kill(backend, signal.SIGKILL)
        await fragile.until(lambda: starts() > before)
    store = await fragile.store()
    assert fragile.abandoned() == []
    with pytest.raises(SessionBusy):
        await store.claim("s", print)
    fragile.sql("UPDATE forge_nodes SET lease = '0.1s' WHERE id IN (SELECT node FROM forge_claims)")
    await fragile.take_over(store)


async def test_a_long_outage_is_explained_and_leaves_no_session_claimed(fragile, caplog):
    store, other = await fragile.store(outage_seconds=3, lease_seconds=3600), await fragile.store()
    claim = await fragile.running(store)
    await asyncio.to_thread(fragile.server.stop)
    with pytest.raises(
        StoreError, match=f"127.0.0.1:{fragile.server.port}.* Check that it is running"
    ) as caught:
        await claim.append([fragile.entry(2)], None)
    with pytest.raises(StoreError, match="Check that it is running"):
        async with other.connection() as connection:
            await connection.execute("SELECT")
    await claim.release()
    await asyncio.to_thread(fragile.server.start)
    await (await fragile.take_over(other)).append([fragile.entry(2)], None)
    assert fragile.server.password not in f"{caught.value}{caplog.text}"
    assert "error connecting" not in caplog.text


async def test_a_frozen_server_hangs_neither_a_write_nor_closing(fragile):
    try:
        async with Runtime(store=f"{fragile.url}?outage_seconds=3") as runtime:
            claim = await fragile.running(await runtime.store())
            fragile.server.signal_all(signal.SIGSTOP)
            with pytest.raises(StoreError, match=r"gave no .* Check that it is running"):
                await claim.append([fragile.entry(2)], None)
    finally:
        fragile.server.signal_all(signal.SIGCONT)


async def test_a_plugin_that_waits_for_a_connection_can_always_be_cancelled(bench):
    store = await bench.store(pool_size=1)

    async def borrow():
        async with store.connection():
            await asyncio.Event().wait()

    for steps in range(6):
        async with store.connection():
            waiting = asyncio.create_task(borrow())
            await asyncio.sleep(0.01)
        for _ in range(steps):  # One of these is the moment at which it gets the connection.
            await asyncio.sleep(0)
        waiting.cancel()
        await asyncio.wait([waiting])
        assert waiting.cancelled()


@pytest.mark.parametrize("kind", ["postgres", "sqlite"])
def test_a_full_disk_is_explained_and_loses_nothing(postgres, bubblewrap, kind):
    with tempfile.TemporaryDirectory() as disk:
        whole = [bubblewrap, "--dev-bind", "/", "/", "--unshare-pid", "--proc", "/proc", "--die-with-parent"]
        script = [sys.executable, Path(__file__).with_name("full_disk.py"), kind, disk]
        env = os.environ | {"PYTHONPATH": str(ROOT / "tests")}
        done = run(*whole, "--size", str(96 << 20), "--tmpfs", disk, *script, env=env)
    assert "Free some disk space" in done.stdout
