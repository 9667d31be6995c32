"""Agents on the stand-in."""

import asyncio
import sys

import pytest

from forge_core import Agent, ConfigError, events, tool
from forge_core.plugin import SandboxOptions
from forge_core.testing import ScriptedModel, call
from support import of_type, results, run

RESOURCES = {
    "sandbox_providers": {"hosted": {"type": "e2b", "idle_timeout": 120}},
    "sandbox_templates": {
        "default": {"image": "analytics", "setup": ["echo north > region"], "variables": {"UNIT": "€"}}
    },
}
TOTAL = """
import os
from mcp_client import call_tool
rows = await call_tool(None, "orders", {"region": open("region").read().strip()})
print(open("title").read().strip(), sum(row["amount"] for row in rows), os.environ["UNIT"], rows[-1]["note"])
"""
IN_MEMORY = """
from forge_core import Agent
from forge_core.testing import ScriptedModel, call

model = ScriptedModel(call("exec", command="echo kept > a"), "Done.", call("exec", command="cat a"), "Done.")
agent = Agent(model, resources={"sandbox_providers": {"e2b": {}}}, config={"sandbox": {"enabled": True}})
agent.run_sync("Write.", session="s")
agent.run_sync("Read.", session="s")
print(model.requests[-1].messages[-1].text)
"""
ELSEWHERE = """
import sys
from forge_core import Agent
from forge_core.testing import ScriptedModel, call

model = ScriptedModel(call("exec", command="cat notes.txt; echo there > reply"), "Done.")
resources = {"sandbox_providers": {"hosted": {"type": "e2b"}}}
agent = Agent(model, resources=resources, store=sys.argv[1], config={"sandbox": {"enabled": True}})
agent.run_sync("Read.", session="s")
print(model.requests[-1].messages[-1].text)
"""


@tool(effect="read-only")
def orders(region: str) -> list[dict]:
    return [{"amount": amount, "note": f"{region} 漢"} for amount in range(5000)]


@pytest.fixture
def agent_for(tmp_path):
    def agent_for(model, resources=RESOURCES):
        store, config = f"sqlite:///{tmp_path}/agent.db", {"sandbox": {"enabled": True}}
        return Agent(model, tools=[orders], resources=resources, store=store, config=config)

    return agent_for


@pytest.fixture
def turn(agent_for):
    """Makes one call in a runtime of its own, and gives what the model is told."""

    async def turn(name, **arguments):
        async with agent_for(model := ScriptedModel(call(name, **arguments), "Done.")) as agent:
            assert (await agent.run("Go.", session="s")).status == "done"
        return results(model.requests[-1])[-1].text

    return turn


async def test_a_second_runtime_resumes_the_sandbox_and_its_script_calls_a_tool(stand_in, turn, agent_for):
    assert await turn("exec", command="echo Total | tee title") == "Total"
    [machine] = stand_in.machines
    assert (machine.request.template_id, machine.request.timeout) == ("analytics", 120)
    await machine.time_out()
    assert await turn("run_code", code=TOTAL) == f"Total {sum(range(5000))} € north 漢"
    async with agent_for(ScriptedModel()) as agent:
        session = await agent.runtime.session("s")
        assert [event.call.name for event in of_type(session, events.ToolCalled)] == ["orders"]
        assert stand_in.alive == {machine.id: machine}
        await session.delete()
    assert not stand_in.alive


async def test_a_process_on_another_machine_works_in_the_same_sandbox(stand_in, turn, tmp_path, monkeypatch):
    await turn("write_file", path="notes.txt", content="here")
    monkeypatch.setenv("FORGE_HOME", str(tmp_path / "another-machine"))
    done = await asyncio.to_thread(run, sys.executable, "-c", ELSEWHERE, f"sqlite:///{tmp_path}/agent.db")
    assert (done.stdout, await turn("exec", command="cat reply")) == ("here\n", "there")
    assert len(stand_in.machines) == 1


async def test_a_sandbox_whose_id_is_no_longer_remembered_is_found(stand_in, provider, monkeypatch):
    monkeypatch.setattr("forge_sandbox_e2b._provider._REMEMBERED_IDS", 1)
    for digit in "01":
        await provider.create(digit * 32, SandboxOptions())
    await provider.destroy("0" * 32)
    assert ([machine.state == "killed" for machine in stand_in.machines], provider._e2b_ids) == (
        [True, False],
        {},
    )


async def test_a_sandbox_that_e2b_lost_is_replaced_and_the_model_is_told(stand_in, turn):
    await turn("write_file", path="notes.txt", content="lost")
    await stand_in.machines[0].kill()
    told = await turn("exec", command="ls")
    assert "The sandbox was gone" in told
    assert told.endswith("]\nregion")


async def test_without_a_key_the_turn_fails_before_any_model_call(agent_for, monkeypatch):
    monkeypatch.delenv("E2B_API_KEY")
    async with agent_for(model := ScriptedModel("Hello.")) as agent:
        with pytest.raises(ConfigError, match="Set E2B_API_KEY"):
            await agent.run("Go.")
    assert not model.requests


async def test_an_agent_in_memory_keeps_its_sandbox_until_its_process_exits(stand_in):
    done = await asyncio.to_thread(run, sys.executable, "-c", IN_MEMORY)
    assert (done.stdout, done.stderr) == ("kept\n", "")
    assert [machine.state for machine in stand_in.machines] == ["killed"]
