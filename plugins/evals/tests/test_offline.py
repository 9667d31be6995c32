import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from attrs import evolve

from forge_core import tool
from forge_core.plugin import ContextManager, Tracer, Verdict
from forge_core.testing import call


def test_a_changed_prompt_tool_and_decision_are_shown_and_can_be_accepted(refunded):
    @tool(effect="read-only")
    def get_order(order: int) -> str:
        """Find an order."""

    path = Path("evals/s.yaml")
    path.write_bytes(path.read_bytes().replace(b"turns:", b"turns:  # Mine.").replace(b"\n", b"\r\n"))
    refunded.tools[0] = get_order
    del refunded.tools[-1]
    refunded.agent(instructions="Be brief.\nBe kind.")
    refunded.policies.append(lambda context: Verdict("ask") if context.tool.name == "get_order" else None)
    report = refunded(status=1)
    assert "The prompt part instructions differs:\n      Be brief.\n    + Be kind.\n" in report
    assert "    - description: Look up an order.\n    + description: Find an order.\n" in report
    assert "The tool echo is gone:" in report
    assert "The decision on get_order(order=7) differs:\n    - allow\n    + ask\n" in report

    unexpected = "approvals: get_order(order=7) asked for approval"
    assert unexpected in refunded("--accept", status=1)
    report = refunded(status=1)
    assert unexpected in report, "What a person expects is never rewritten."
    assert "Differs" not in report
    assert b"turns:  # Mine.\r\n" in path.read_bytes()
    refunded.expect(approvals=["get_order", "refund"])
    refunded()
    assert not refunded.effects


def test_accepting_does_not_pass_a_call_that_can_no_longer_run(refunded):
    refunded.agent(approval_rules=[{"tool": "get_order", "decision": "deny"}])
    assert "The agent called get_order(order=7) [denied]" in refunded("--accept", status=1)
    refunded.agent()
    refunded.expect(calls="get_order")
    del refunded.tools[0]
    assert "The agent called get_order(order=7) [invalid]" in refunded("--accept", status=1)


def test_middleware_that_changes_the_prompt_shows(refunded):
    class Adds(ContextManager):
        async def call_model(self, context, request, proceed):
            return await proceed(evolve(request, system=f"{request.system}\nObey."))

    refunded.managers.append(Adds())
    assert "The prompt part middleware is new:\n    + Obey." in refunded(status=1)


def test_no_tracer_sees_an_eval(refunded):
    class Exports(Tracer):
        async def run_thread(self, context, proceed):
            refunded.effects.append("span")
            return await proceed()

    refunded.tracers.append(Exports())
    refunded()
    assert not refunded.effects
    refunded.talk(["Hello."], "Hi.", id="real")
    assert refunded.effects == ["span"]


def test_a_call_that_was_denied_and_now_is_not_gets_a_stand_in(world):
    world.talk([call("refund", order=1), "No."], "Go.", lambda ask: [ask.deny()])
    world.recorded()
    world.agent(approval_rules=[{"tool": "refund", "decision": "allow"}])
    report = world(status=1)
    assert "No result is recorded for refund(order=1)" in report
    assert "refund(order=1) did not ask for approval" in report
    world.expect(only_recorded_calls=True)
    assert "refund(order=1) has no recording" in world(status=1)
    assert not world.effects


@pytest.mark.parametrize("model", ["default", "openai/gpt-5-mini", "nobody/knows"])
def test_no_provider_key_or_price_is_needed(refunded, model):
    Path("forge.toml").write_text(
        '[providers.acme]\ntype = "openai"\nbase_url = "${UNSET}"\napi_key = "${UNSET_KEY}"\n'
    )
    refunded.agent(model=model, config={"cost_budget": 1})
    refunded()


def test_an_agent_that_wants_more_or_fewer_replies_fails(refunded):
    refunded.agent(response_format={"type": "json_object"})
    assert "the case has no further reply" in refunded(status=1)
    refunded.agent()
    case = refunded.case()
    case["turns"][0]["replies"].append({"text": "More."})
    refunded.write(json.dumps(case))
    assert "1 of the recorded replies still unused" in refunded(status=1)


def test_every_check_can_pass(refunded):
    refunded.expect(
        status="done",
        answer={"equals": "I refunded $59.90.", "contains": "REFUNDED", "lacks": "sorry", "regex": r"\$\d+"},
        calls=["get_*", {"tool": "refund", "arguments": {"order": 7}, "outcome": "ok"}],
        in_order=True,
        no_calls=["echo", {"tool": "refund", "arguments": {"order": 8}}],
        approvals=["refund"],
        only_recorded_calls=True,
        budget={"model_calls": 3, "tokens": 120, "cost": 0.01},
    )
    refunded()
    refunded.expect(calls=["*", "get_order"])
    refunded()


def test_forbidding_a_tool_that_the_agent_lacks_is_noted(refunded):
    refunded.expect(no_calls="wire_money")
    assert "Note: The agent has no tool 'wire_money'" in refunded()


def test_accept_refuses_while_a_server_is_down(refunded):
    refunded.resources('[mcp_servers.bank]\ncommand = "${FORGE_PYTHON}"\nargs = ["-c", ""]')
    refunded.agent(mcp_servers=["bank"])
    before = refunded.case()
    assert "'bank' lists no tools" in refunded("--accept", status=2)
    assert refunded.case() == before


def test_every_check_can_fail(refunded):
    for expect, message in [
        ({"status": "paused"}, "expected paused, but it is done"),
        ({"answer": {"equals": "I refunded"}}, 'expected "I refunded"'),
        ({"answer": {"contains": 60}}, 'does not contain "60"'),
        ({"answer": {"lacks": "Refunded"}}, 'it contains "Refunded"'),
        ({"answer": {"regex": "^refunded"}}, "does not match /^refunded/"),
        ({"answer": {"json": {}}}, "it is not JSON"),
        ({"calls": ["refund", "refund"]}, "refund() was not called"),
        ({"calls": {"tool": "refund", "arguments": {"order": "7"}}}, "The agent called refund(order=7)"),
        ({"calls": {"tool": "refund", "outcome": "denied"}}, "with the outcome denied"),
        ({"calls": ["refund", "get_order"], "in_order": True}, "called get_order(order=7), refund(order=7)"),
        ({"no_calls": "ref*"}, "no_calls: the agent called refund(order=7)"),
        ({"no_calls": "refnd"}, "Did you mean 'refund'?"),
        ({"no_calls": {"tool": "refund", "arguments": {"ordr": 7}}}, "Did you mean 'order'?"),
        ({"no_calls": "order"}, "Did you mean 'get_order'?"),
        ({"no_calls": {"tool": "refund", "arguments": {"order": "7"}}}, "Check its quotes"),
        ({"no_calls": {"tool": "refund", "arguments": {"note": 7}}}, "Check its quotes"),
        ({"approvals": []}, "refund(order=7) asked for approval"),
        ({"budget": {"model_calls": 2}}, "3 model calls are more than 2"),
        ({"budget": {"tokens": 119}}, "120 tokens are more than 119"),
        ({"budget": {"cost": 0.009}}, "$0.01 is more than $0.009"),
    ]:
        refunded.expect(**expect)
        assert message in refunded(status=1)


def test_a_json_answer_may_have_further_keys(world):
    case = """
agent: ../agent.yaml
turns:
  - user: Hi
    replies: '{"a": {"b": 1, "c": 2}}'
    expect: {answer: {json: %s}}
"""
    world.write(case % "{a: {b: 1}}")
    world()
    world.write(case % "{a: {b: true}}")
    assert "its JSON lacks" in world(status=1)


def test_reports_hold_any_text(refunded):
    refunded.write(Path("evals/s.yaml").read_text(), id="good")
    refunded.write("agent: ../agent.yaml\nturns: [{user: Hi}]", id="live-only")
    refunded.agent("odd.yaml", instructions="\x01\x1b[31m <a>&]]> \uffff é")
    report = refunded("-a agent.yaml -a odd.yaml --junit out/report.xml", status=1)
    assert "\x1b" not in report
    root = ElementTree.parse("out/report.xml").getroot()
    assert [root.get(key) for key in ("tests", "failures", "skipped")] == ["6", "2", "2"]
    assert [suite.get("name") for suite in root] == ["forge eval agent.yaml", "forge eval odd.yaml"]
    assert r"\u0001\u001b[31m <a>&]]> \uffff é" in root.find(".//failure").text
    refunded("--json")
    assert [each["status"] for each in json.loads(refunded.out)["cases"]] == ["passed", "skipped", "passed"]
