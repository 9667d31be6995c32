"""What every plugin that gives tools must do."""

import asyncio
import json

import jsonschema_rs
import pytest

from forge_core import ToolContext
from forge_core.testing import ScriptedModel, call
from forge_kit.contracts._agents import BARE, AgentSuite, approving, results_of, warnings_of


async def _tools_of(start, spec):
    found = {}

    async def contract_probe(context: ToolContext) -> str:
        """See the agent's tools."""
        found.update(context.tools)
        return "Seen."

    async with start(ScriptedModel(call("contract_probe"), "Done.")) as runtime:
        session = await runtime.session(spec=BARE | spec, tools=[contract_probe])
        await approving(session, "Look.")
    assert warnings_of(session) == []
    return found


async def _own_tools(start, spec):
    others = await _tools_of(start, {})
    own = [tool for name, tool in (await _tools_of(start, spec)).items() if name not in others]
    assert own, "The spec adds no tool."
    return own


class ToolSourceContract(AgentSuite):
    """The hook `forge_tool_sources`.

    Set `plugin_name`, and give it the fixture `calls`: some calls that succeed if they
    are made in order. Override `spec` if naming the plugin in `config` is not enough.
    """

    hook = "forge_tool_sources"

    async def test_each_tool_is_described_and_has_a_schema_that_providers_accept(self, start, spec):
        for tool in await _own_tools(start, spec):
            assert tool.description.strip(), tool.full_name
            assert tool.parameters.get("type") == "object", tool.full_name
            jsonschema_rs.validator_for(json.loads(json.dumps(tool.parameters, allow_nan=False)))

    async def test_each_tool_refuses_a_call_that_lacks_what_it_requires(self, start, spec):
        for tool in await _own_tools(start, spec):
            if tool.parameters.get("required"):
                with pytest.raises(ValueError):  # noqa: PT011
                    tool.check({})

    async def test_the_tools_are_the_same_after_a_restart(self, start, spec):
        """Any change voids an approval that is waiting, and the provider's cache."""
        first, second = [
            [(tool.full_name, tool.description, json.dumps(tool.parameters), tool.effect) for tool in tools]
            for tools in (await _own_tools(start, spec), await _own_tools(start, spec))
        ]
        assert first == second

    async def test_the_calls_succeed_even_across_restarts(self, start, spec, calls):
        assert calls, "Give at least one call."
        for each in calls:
            async with start(ScriptedModel(each, "Done.")) as runtime:
                session = await runtime.session("s", BARE | spec)
                await approving(session, "Go.")
            result = results_of(session)[-1]
            assert result.outcome == "ok", f"{each.name}: {result.text}"
            if result.structured:
                json.loads(result.text)

    async def test_a_rerunnable_call_succeeds_when_it_is_run_again(self, start, spec, calls):
        """As it is after a crash."""
        rerunnable = {tool.full_name for tool in await _own_tools(start, spec) if tool.rerunnable}
        repeated = [each for each in calls for _ in range(2 if each.name in rerunnable else 1)]
        async with start(ScriptedModel(*repeated, "Done.")) as runtime:
            session = await runtime.session(spec=BARE | spec)
            await approving(session, "Go.")
        assert [result for result in results_of(session) if result.outcome != "ok"] == []

    async def test_nothing_is_left_running_when_the_runtime_closes(self, start, spec, calls):
        before = asyncio.all_tasks()
        async with start(ScriptedModel(*calls, "Done.")) as runtime:
            await approving(await runtime.session(spec=BARE | spec), "Go.")
        for _ in range(10):  # A cancelled task takes a few rounds of the loop to end.
            await asyncio.sleep(0)
        assert asyncio.all_tasks() - before == set()
