"""Real processes, real SIGKILL, a real database."""

import asyncio
import itertools
import multiprocessing
import signal
import sys

import killable
import pytest

from forge_core import Agent, SessionBusy, events
from forge_core.testing import ScriptedModel
from support import SPEC, of_type, outcomes, results, runtime_for

HOLDER = """
import asyncio, sys
from forge_core import Agent
from forge_core.testing import ScriptedModel, call

async def charge_card():
    print("charged", flush=True)
    await asyncio.Event().wait()

agent = Agent(ScriptedModel(call("charge_card")), tools=[charge_card], store=sys.argv[1])
print(agent.run_sync("Pay.", session="s").status)
"""


def run_process(*arguments):
    context = multiprocessing.get_context("forkserver")  # Imports once, for a hundred processes.
    context.set_forkserver_preload(["forge_core", "forge_sql._store", "forge_sql._upgrade"])
    process = context.Process(target=killable.main, args=arguments)
    process.start()
    process.join()
    return process.exitcode


@pytest.mark.timeout(600)
async def test_a_kill_before_and_after_every_append_loses_and_repeats_nothing(tmp_path):
    unknown = set()
    for point in itertools.count():
        folder = tmp_path / str(point)
        folder.mkdir()
        if (status := run_process(folder, point)) == 0:
            break
        assert status == -signal.SIGKILL
        assert run_process(folder) == 0

        async with runtime_for(None, discover=True, store=f"sqlite:///{folder}/log.db") as runtime:
            session = await runtime.session("s")
        ended = {event.result.name: event.result.outcome for event in of_type(session, events.ToolFinished)}
        ledger = (folder / "ledger").read_text().split()
        assert (ended["look"], ended["delegate"], ended["erase"]) == ("ok", "ok", "denied")
        assert "erase" not in ledger
        for name in ("mail", "refund", "child_mail", "child_refund"):
            assert (ended[name], ledger.count(name)) in [("ok", 1), ("unknown", 1), ("unknown", 0)]
            unknown |= {(name, ledger.count(name))} if ended[name] == "unknown" else set()
        for name in {"refund", "child_refund"} & set(ledger):
            assert f"answered:{name}" in ledger[: ledger.index(name)]
        assert len(of_type(session, events.UserSaid)) == 1
    assert point > 70
    assert len(unknown) == 8  # Each write was caught both before and after its effect.


@pytest.fixture
async def holder(tmp_path):
    """Another process, in the middle of a write."""
    url = f"sqlite:///{tmp_path}/log.db"
    process = await asyncio.create_subprocess_exec(sys.executable, "-c", HOLDER, url, stdout=-1)
    assert await process.stdout.readline() == b"charged\n"
    yield process, url
    if process.returncode is None:
        process.kill()
    await process.wait()


async def test_two_processes_cannot_both_run_one_session_until_one_is_killed(holder):
    process, url = holder
    model = ScriptedModel("I will check.")
    async with Agent(model, store=url) as agent:
        for message in ("Go on.", None):
            with pytest.raises(SessionBusy, match="'s' is running a turn"):
                await agent.run(message, session="s")
        assert not model.requests

        process.kill()
        await process.wait()
        assert (await agent.run("Go on.", session="s")).text == "I will check."
    assert outcomes(model.requests[0]) == ["unknown"]
    assert "Check before repeating" in results(model.requests[0])[0].text


async def test_a_cancel_reaches_a_turn_in_another_process(holder):
    process, url = holder
    async with runtime_for(None, discover=True, store=url) as runtime:
        assert await (await runtime.session("s", SPEC)).cancel()
        assert await process.stdout.read() == b"cancelled\n"
        assert (await runtime.session("s")).info.status == "cancelled"
