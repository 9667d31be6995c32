"""Who may write, when processes die, freeze and wake."""

import asyncio
import signal

import pytest

from forge_core import SessionBusy, SessionInfo, StoreError
from forge_core.plugin import LogQuery
from forge_postgres import _inbox

RUNNING = SessionInfo(id="s", status="running")


async def test_a_killed_process_loses_its_claims_without_waiting_for_its_lease(bench):
    store, rival = await bench.store(), await bench.process("hold", f"{bench.url}?lease_seconds=3600")
    assert bench.abandoned() == []
    with pytest.raises(SessionBusy):
        await store.claim("s", print)
    rival.kill()
    await (await bench.take_over(store)).release()
    assert bench.abandoned() == [("s",)]


async def test_a_frozen_process_is_fenced_and_rejoins_when_it_wakes(bench):
    store, rival = await bench.store(), await bench.process("hold", f"{bench.url}?lease_seconds=1")
    rival.send_signal(signal.SIGSTOP)
    await (await bench.take_over(store)).release()  # The log is as it was, so only the fence can refuse.
    rival.send_signal(signal.SIGCONT)
    rival.stdin.write(b"\n")
    assert b"Another writer has taken over the session 's'" in await rival.stdout.readline()
    assert await store.read("s", LogQuery()) == [bench.entry(1)]
    assert await rival.stdout.readline() == b"ready\n"
    await bench.until(lambda: bench.sql("SELECT FROM forge_claims WHERE forge_is_alive(node)"))


async def test_a_process_that_freezes_in_a_hand_over_blocks_nobody_for_long(bench):
    store, rival = await bench.store(), await bench.process("hand_over", f"{bench.url}?lease_seconds=1")
    rival.send_signal(signal.SIGSTOP)
    await (await bench.take_over(store)).append([bench.entry(2)], None)
    rival.send_signal(signal.SIGCONT)
    assert b"Another writer has taken over" in (await rival.communicate(b"\n"))[0]
    assert await store.read("s", LogQuery()) == [bench.entry(1), bench.entry(2)]


async def test_a_fenced_claim_can_neither_delete_nor_show_nor_release(bench):
    store, other = await bench.store(), await bench.store()
    claim = await bench.running(store)
    bench.sql("DELETE FROM forge_claims")
    successor = await other.claim("s", print)
    store.show("s", bench.entry(0))
    with pytest.raises(StoreError, match="taken over"):
        await claim.delete()
    await claim.release()
    await successor.append([bench.entry(2)], None)
    assert bench.sql("SELECT FROM forge_live") == []


async def test_a_hand_over_is_all_or_nothing(bench):
    store, other = await bench.store(), await bench.store()
    async with store.connection() as connection:
        await connection.execute("CREATE TABLE jobs (id int CHECK (id > 0))")
    claim = await bench.running(store)
    with pytest.raises(StoreError, match="check constraint"):
        await store.hand_over(
            claim, [bench.entry(2)], RUNNING, lambda db: db.execute("INSERT INTO jobs VALUES (0)")
        )
    assert (len(await other.read("s", LogQuery())), bench.abandoned()) == (1, [])
    await store.hand_over(
        claim, [bench.entry(2)], RUNNING, lambda db: db.execute("INSERT INTO jobs VALUES (1)")
    )
    successor = await other.claim("s", print)
    await claim.release()
    await successor.append([bench.entry(3)], None)
    assert bench.sql("SELECT * FROM jobs") == [(1,)]


async def test_a_busy_pool_stops_no_heartbeat_and_the_heartbeat_makes_up_for_a_release(bench):
    store, other = await bench.store(pool_size=1), await bench.store()
    released, kept = await bench.running(store), await bench.running(store, "kept")
    async with store.connection():
        await released.release()
        await bench.take_over(other)
        assert bench.sql("SELECT node FROM forge_claims WHERE session = 'kept' AND forge_is_alive(node)")
    await kept.append([bench.entry(2)], None)


async def test_a_claim_whose_caller_gave_up_is_freed(bench):
    store, other = await bench.store(), await bench.store()
    for pause in range(20):
        claiming = asyncio.create_task(store.claim(str(pause), print))
        await asyncio.sleep(pause / 10_000)
        if not claiming.cancel():
            await claiming.result().release()
    for pause in range(20):
        await bench.take_over(other, str(pause))
    assert bench.sql("SELECT count(*), count(DISTINCT node) FROM forge_claims") == [(20, 1)]


async def test_notes_come_by_notify_and_wait_for_a_holder(bench, monkeypatch):
    store, other, heard = await bench.store(), await bench.store(), asyncio.Queue()
    await (await bench.running(other)).release()
    await other.post("s", "early")
    await store.claim("s", heard.put_nowait)
    assert await heard.get() == "early"
    monkeypatch.setattr(_inbox, "POLL_SECONDS", 3600)
    for note in "abc":
        await other.post("s", note)
        assert await heard.get() == note
    await bench.until(lambda: not bench.sql("SELECT FROM forge_inbox"))


async def test_what_dead_processes_left_is_swept_away(bench):
    store, rival = await bench.store(), await bench.process("hold", bench.url)
    rival.kill()
    await rival.wait()
    await (await bench.running(store, "idle")).release()
    for note in ("old", "new"):
        await store.post("idle", note)
    bench.sql("UPDATE forge_inbox SET posted = now() - interval '1 day' WHERE note = 'old'")
    bench.sql("UPDATE forge_receipts SET issued = now() - interval '1 day'")
    # As if the lease had run out long ago: the server has not been up for long enough.
    bench.sql("UPDATE forge_nodes SET lease = '-1 day' WHERE id IN (SELECT node FROM forge_claims)")
    await bench.until(lambda: bench.sql("SELECT forge_sweep()") and not bench.sql("SELECT FROM forge_claims"))
    counts = "SELECT (SELECT count(*) FROM forge_nodes), (SELECT count(*) FROM forge_receipts)"
    assert (bench.sql(counts), bench.sql("SELECT note FROM forge_inbox")) == ([(1, 0)], [("new",)])
