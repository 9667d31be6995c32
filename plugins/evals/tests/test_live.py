import asyncio
import json
from itertools import count
from pathlib import Path
from types import SimpleNamespace

from attrs import evolve

from forge_core import ModelError, Reply, ToolResult, Usage
from forge_core.testing import ScriptedModel, call
from forge_registry import Registry


def results(request):
    return [message.text for message in request.messages if isinstance(message, ToolResult)]


def model_of(decide):
    async def reply(request, stream):
        step = await decide(request)
        made = Reply(step) if isinstance(step, str) else Reply(calls=(step,))
        return evolve(made, usage=Usage(10, 5))

    return SimpleNamespace(reply=reply)


def refunding(request, order=7):
    steps = [call("get_order", order=order), call("refund", order=order), "I refunded $59.90."]
    return steps[len(results(request))]


def test_two_models_are_compared_by_pass_rate_and_cost(refunded):
    finished = count()

    async def decide(request):
        step = refunding(request)
        return "No idea." if request.model == "b" and isinstance(step, str) and next(finished) % 2 else step

    prices = '[prices."test/a"]\ninput = 1000\noutput = 2000\n[prices."test/b"]\ninput = 100\noutput = 200'
    refunded.resources(prices)
    refunded.model = model_of(decide)
    line = "--live -m test/a -m test/b --trials 4"
    report = refunded(line, status=1)
    assert '[2 of 4] Failed: Turn 1, answer: it does not contain "59.90"' in report
    rows = [row.split() for row in report.splitlines() if row.startswith("test/")]
    assert rows == [
        ["test/a", "4/4", "(100%)", "45", "$0.06000"],
        ["test/b", "2/4", "(50%)", "45", "$0.00600"],
    ]
    refunded(f"{line} --pass-rate 0.5 --json")
    assert [each["pass_rate"] for each in json.loads(refunded.out)["variants"]] == [1, 0.5]
    refunded(f"{line} --pass-rate 0.51", status=1)
    assert not refunded.effects


def test_two_versions_of_a_saved_agent_are_compared(refunded):
    async def decide(request):
        return "No." if "Refuse" in request.system else refunding(request)

    for instructions in ("Help.", "Refuse."):
        spec = {"name": "desk", "brief": "Helps.", "model": "test/a", "config": {"shop": {}}}
        refunded.using(
            lambda runtime, given=spec | {"instructions": instructions}: Registry(runtime).agents.apply(given)
        )
    refunded.model = model_of(decide)
    refunded("--live -a desk@1 -a desk --json", status=1)
    variants = json.loads(refunded.out)["variants"]
    assert [(each["variant"], each["passed"]) for each in variants] == [("desk@1", 3), ("desk", 0)]


def test_trials_run_together_up_to_the_limit(refunded):
    running, most, full = set(), [], asyncio.Event()

    async def decide(request):
        running.add(token := object())
        most.append(len(running))
        if len(running) == 3:
            full.set()
        await full.wait()
        await asyncio.sleep(0)
        running.remove(token)
        return refunding(request)

    refunded.model = model_of(decide)
    refunded("--live --trials 8 --concurrency 3")
    assert max(most) == 3


def test_calls_with_no_recording_have_no_effect(refunded):
    refunded.model = ScriptedModel(
        call("get_order", order=8), call("refund", order=8), call("refund_all", orders=[8]), "Sorry."
    )
    report = refunded("--live --trials 1", status=1)
    looked, refund, nested = results(refunded.model.requests[-1])
    assert "no recorded result" in looked
    assert "no recorded result" in nested
    assert "denied" in refund
    assert "No result is recorded for get_order(order=8)" in report
    assert "No answer is recorded to the approval of refund(order=8)" in report
    assert not refunded.effects


def test_results_come_in_their_order_and_then_from_the_nearest_turn(world):
    look = call("get_order", order=1)
    world.talk(
        [look, call("refund", order=1), look, "Done.", "Yes."], "Go.", lambda ask: [ask.allow()], "Sure?"
    )
    world.recorded()
    world.model = ScriptedModel(look, call("refund", order=1), look, "Done.", look, "Yes.")
    world("--live --trials 1")
    seen = [text.split()[-1] for text in results(world.model.requests[-1])]
    assert seen == ["shipped.", "1.", "refunded.", "refunded."]


def test_a_written_case_with_loose_arguments_questions_and_a_sub_agent(world):
    world.agent(config={"ask_user_questions": {"enabled": True}, "dynamic_sub_agents": {"enabled": True}})
    world.write("""
agent: ../agent.yaml
turns:
  - user: Refund my order.
    expect: {approvals: refund, only_recorded_calls: true}
    results:
      - {tool: ask_user_question, questions: [{reply: Seven}]}
      - {tool: refund, arguments: {order: 7}, match: order, result: {paid: true}}
""")
    assert "Add --live" in world(status=2)
    world.model = ScriptedModel(
        call("ask_user_question", question="Which one?"),
        call("create_sub_agent", task="Refund it."),
        call("refund", order=7, note="In its own words."),
        "Paid.",
        "Done.",
    )
    world("--live --trials 1")
    assert results(world.model.requests[-2]) == ['{"paid": true}']
    assert results(world.model.requests[-1]) == ["Seven", "[helper-1] Paid."]


def test_an_agent_that_keeps_asking_is_stopped(refunded):
    async def decide(request):
        return call("refund", order=7)

    refunded.model = model_of(decide)
    assert "kept asking" in refunded("--live --trials 1", status=1)


def test_a_providers_error_fails_even_a_turn_that_may_fail(world):
    for turn in ("cut_short: true", "expect: {status: failed}"):
        world.write(f"agent: ../agent.yaml\nturns: [{{user: Hi, {turn}}}]")
        world.model = ScriptedModel(ModelError("Out of credit."))
        assert "Out of credit." in world("--live --trials 1", status=1)


def test_a_credential_in_a_live_reply_reaches_no_report(refunded):
    answer = f"Key:\nsk-{'hush3' * 5} {'x' * 105} postgres://app:hush!hush!hush!hush!hush@db"
    refunded.model = ScriptedModel(call("log_in", api_key="hush & hush"), answer)
    report = refunded("--live --trials 1 --junit report.xml", status=1)
    assert "log_in(" in report
    assert "hush" not in report + Path("report.xml").read_text()


def test_a_missing_key_is_bad_input_and_leaves_no_stale_report(refunded):
    Path("report.xml").write_text("<passed/>")
    assert "OPENAI_API_KEY" in refunded("--live -m test/a -m openai/gpt-5-mini --junit report.xml", status=2)
    assert not Path("report.xml").read_text()
