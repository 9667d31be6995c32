"""What every approval policy must do."""

from inspect import isawaitable
from types import SimpleNamespace

import pytest

from forge_core import ToolCall, ToolResult, hookimpl
from forge_core.plugin import Tool, Verdict
from forge_core.testing import ScriptedModel
from forge_kit.contracts._agents import BARE, AgentSuite, approving, ended, results_of

STRICTNESS = [None, "allow", "ask", "deny"]
ODD_VALUES: list[object] = [None, True, -1.5, "", "é 漢 🙂\n", "x" * 1000, [], [{"a": [None]}], {"": {}}]


class PolicyContract(AgentSuite):
    """The hook `forge_approval_policies`.

    Set `plugin_name`, and give it the fixture `cases`: pairs of a call and the decision
    on it, which is None to abstain. They are made in order, in one session. Override `spec` if naming
    the plugin in `config` is not enough, and `effects` for other tools.
    """

    hook = "forge_approval_policies"

    @pytest.fixture
    def effects(self):
        """The effect of each tool, by name. They take any arguments, and do nothing."""
        return {"look": "read-only", "change": "write", "destroy": "destructive"}

    @pytest.fixture
    def ran(self):
        return []

    @pytest.fixture
    def tools(self, effects, ran):
        async def run(context, arguments):
            ran.append(context.call_id)
            return ToolResult("Ran.")

        return [Tool(name=name, run=run, effect=effect, gated=False) for name, effect in effects.items()]

    @pytest.fixture
    def judge(self, start, spec, tools):
        """For each call, the policies' strictest verdict on every occasion that it was judged."""

        async def judge(calls):
            judged, errors = {}, []

            async def observe(context):
                try:
                    policies = self.given(context.runtime, context.spec)
                    verdicts = [await _verdict(policy, context) for policy in policies]
                except Exception as error:
                    errors.append(error)
                    raise
                strictest = max(verdicts, key=lambda verdict: STRICTNESS.index(_decision(verdict)))
                judged.setdefault(context.call_id, []).append(strictest)
                return Verdict("ask", "To be judged again, after a restart.")

            probe = SimpleNamespace(name="probe", forge_approval_policies=hookimpl(lambda: [observe]))
            model, result = ScriptedModel(*calls, "Done."), None
            while not result or result.status == "paused":
                async with start(model, probe=probe) as runtime:
                    session = await runtime.session("s", BARE | spec, tools=tools)
                    answers = [request.allow() for request in session.requests]
                    result = await ended(session.resume(*answers) if result else session.send("Go."))
            if errors:
                raise errors[0]
            assert (result.status, result.error) == ("done", "")
            assert len(judged) == len(calls), results_of(session)
            return list(judged.values())

        return judge

    async def test_it_decides_each_case_and_says_why_it_objects(self, judge, cases):
        assert cases, "Give at least one case."
        first = [verdicts[0] for verdicts in await judge([call for call, _ in cases])]
        assert list(map(_decision, first)) == [decision for _, decision in cases]
        assert all(verdict.reason.strip() for verdict in first if _decision(verdict) in ("ask", "deny"))

    async def test_it_decides_the_same_after_a_pause_and_a_restart(self, judge, cases):
        for verdicts in await judge([call for call, _ in cases]):
            assert len(set(map(_decision, verdicts))) == 1, verdicts

    async def test_no_arguments_make_it_raise(self, judge, cases, effects):
        """A policy that raises denies, so one that expects a key would block other plugins' tools."""
        keys = ["other", *{key: None for call, _ in cases for key in call.arguments}]
        odd = [{}, *(dict.fromkeys(keys, value) for value in ODD_VALUES)]
        assert await judge([ToolCall("", name, each) for name in effects for each in odd])

    async def test_its_decisions_take_effect(self, start, spec, tools, cases, ran):
        async with start(ScriptedModel(*(call for call, _ in cases), "Done.")) as runtime:
            session = await runtime.session(spec=BARE | spec, tools=tools)
            await approving(session, "Go.")
        asked = {event.request.id for event in session.events if event.type == "request.asked"}
        found = [(result.call_id in asked, ran.count(result.call_id)) for result in results_of(session)]
        assert found == [(decision == "ask", int(decision != "deny")) for _, decision in cases]


async def _verdict(policy, context):
    given = policy(context)
    verdict = await given if isawaitable(given) else given
    assert verdict is None or isinstance(verdict, Verdict)
    return verdict


def _decision(verdict):
    return verdict and verdict.decision
