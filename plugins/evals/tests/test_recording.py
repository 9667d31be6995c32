"""A fresh case passes against the unchanged agent, and has no effect, whatever its session used."""

import asyncio
from pathlib import Path

import pytest

from forge_core import Attachment, ModelError, ToolContext, ToolResult, tool
from forge_core.events import ToolStarted
from forge_core.plugin import Tool
from forge_core.testing import ScriptedModel, call
from forge_registry import Registry


def allow(*requests):
    return [request.allow() for request in requests]


def test_a_case_reads_as_its_conversation(refunded):
    Path("evals/s.yaml").unlink()
    case = refunded.recorded()
    [turn] = case["turns"]
    assert (case["version"], case["agent"], turn["user"]) == (1, "../agent.yaml", "Refund order 7.")
    refund = {"tool": "refund", "arguments": {"order": 7}}
    assert turn["expect"] == {
        "answer": {"contains": ["59.90"]},
        "calls": [
            {"tool": "get_order", "arguments": {"order": 7}, "outcome": "ok"},
            refund | {"outcome": "ok"},
        ],
        "approvals": [refund],
        "budget": {"model_calls": 6, "tokens": 240},
    }
    recorded = {"id": "call_2", "decision": "ask", "answer": "allow", "result": "Refunded 7."}
    assert turn["replies"][1] == {"calls": [refund | recorded]}
    assert case["baseline"]["main"]["prompt"] == {"instructions": "Be brief."}
    assert case["baseline"]["main"]["tools"]["refund"]["effect"] == "write"


def test_every_kind_of_answer_and_refusal(world):
    rule = {"tool": "refund", "decision": "deny", "when": {"order": {"above": 100}}}
    world.agent(approval_rules=[rule], config={"ask_user_questions": {"enabled": True}})
    world.talk(
        [
            [call("refund", order=1), call("refund", order=2), call("refund", order=101), call("nope")],
            [call("refund", order=3), call("refund", order=4)],
            call("ask_user_question", question="Which?"),
            call("refund", order=5),
            call("refund", order=6),
            "Done.",
            call("ask_user_question", question="More?"),
        ],
        "Go.",
        lambda one, two: [one.allow()],
        lambda two: [two.deny("Not that one.")],
        lambda three, four: [three.allow()],
        "Forget the other.",
        lambda question: [question.reply({"orders": [5, 6]})],
        lambda five: [five.allow(for_session=True)],
        "And now?",
    )
    turns = world.recorded()["turns"]
    assert [turn["expect"].get("status") for turn in turns] == ["paused", None, "paused"]
    first = turns[0]["replies"][0]["calls"]
    assert [each["decision"] for each in first] == ["ask", "ask", "deny", "invalid"]
    assert first[1]["reason"] == "Not that one."


def test_only_the_current_branch_is_recorded_and_a_fork_asks_again(world):
    async def branch(session):
        first = next(event.turn for event in session.events if event.turn)
        await (await session.send("Instead.", branch_from=first))

    async def fork(session):
        await (await (await session.fork("copy")).send("Again."))

    script = ["One.", "Two.", call("refund", order=1), "Three.", call("refund", order=2)]
    world.talk(script, "First.", "Dropped.", branch, lambda ask: [ask.allow(for_session=True)], fork)
    assert [turn["user"] for turn in world.recorded("copy")["turns"]] == ["First.", "Instead.", "Again."]


def test_turns_that_failed_were_cancelled_or_went_on_past_a_limit(world):
    @tool(effect="read-only")
    async def hang() -> str:
        await asyncio.Event().wait()

    async def cancelled(session):
        async for event in await session.send("Hang."):
            if isinstance(event, ToolStarted):
                await session.cancel()

    world.tools.append(hang)
    world.agent(config={"iteration_limit": 2})
    script = [ModelError("Down."), call("hang"), *(call("get_order", order=n) for n in (1, 2)), "Done."]
    world.talk(script, "Fail.", cancelled, "Look.", list)
    turns = world.recorded()["turns"]
    assert [(turn.get("cut_short"), turn.get("resumes")) for turn in turns] == [
        (True, None),
        (True, None),
        (None, 1),
    ]


def test_a_write_that_a_crash_interrupted(world):
    async def wire() -> str:
        world.effects.append("wire")
        await asyncio.Event().wait()

    async def crash(runtime):
        world.model = ScriptedModel(call("wire"))
        await (await runtime.session("s", "agent.yaml")).send("Pay.")
        while not world.effects:  # noqa: ASYNC110 - the tool shares no event
            await asyncio.sleep(0.01)

    world.tools.append(wire)
    world.using(crash)
    world.talk(["It may have been paid."], list)
    assert world.recorded()["turns"][0]["replies"][0]["calls"][0]["outcome"] == "unknown"


def test_nested_calls_are_judged_again_but_no_tool_or_wrapper_runs(world):
    async def wrapper(context, proceed):
        world.effects.append("wrapper")
        return await proceed()

    async def policy(context):
        if context.tool.name == "refund_all":
            await context.call_tool("get_order", {"order": 9})

    world.wrappers.append(wrapper)
    world.policies.append(policy)
    world.talk(
        [call("refund_all", orders=[1, 2]), "Done."], "Go.", lambda one, two: [one.allow(), two.deny()]
    )
    assert len(world.recorded()["turns"][0]["expect"]["approvals"]) == 2
    world.agent(approval_rules=[{"tool": "refund", "decision": "deny"}])
    assert "The decision on refund(order=2) differs" in world(status=1)


def test_sub_agents_with_pauses_follow_ups_and_failures(world):
    world.agent(config={"dynamic_sub_agents": {"enabled": True}}, sub_agents=["*"])
    clerk = {"name": "clerk", "brief": "Looks.", "model": "test/b", "config": {"shop": {}}}
    world.using(lambda runtime: Registry(runtime).agents.apply(clerk))
    script = [
        call("create_sub_agent", task="Refund 1."),
        *[call("refund", order=1), "Refunded."],
        call("list_agents"),
        [
            call("spawn_agent", agent="clerk", message="Look."),
            call("spawn_agent", agent="clerk", message="See."),
        ],
        *["Seen.", ModelError("Down.")],
        call("message_agent", name="helper-1", message="And 2?"),
        *[call("get_order", order=2), "Shipped."],
        "All done.",
    ]
    world.talk(script, "Go.", allow)
    assert [*world.recorded()["baseline"]] == ["main", "clerk-1", "clerk-2", "helper-1"]
    world.using(lambda runtime: Registry(runtime).agents.apply(clerk | {"instructions": "Be slow."}))
    assert "The prompt part instructions of clerk-1 is new:\n    + Be slow." in world(status=1)


def test_a_plugins_own_thread_is_stood_in_for_whole(world):
    @tool(rerunnable=True)
    async def consult(context: ToolContext) -> str:
        world.effects.append("consult")
        return await context.run_thread("Look.", spec=context.spec)

    world.tools.append(consult)
    world.talk([call("consult"), call("get_order", order=1), "Seen.", "Done."], "Go.")
    assert world.recorded()["turns"][0]["expect"]["calls"] == [{"tool": "consult", "outcome": "ok"}]


@pytest.mark.parametrize("mode", ["call_tool", "load_tool"])
def test_deferred_tools(world, mode):
    async def run(context, arguments):
        world.effects.append("weather")
        return ToolResult("Rain.")

    world.tools.append(
        Tool(name="weather", description="Forecast.", run=run, effect="read-only", deferred=True)
    )
    world.agent(config={"context_management": {"deferred_tools": {"mode": mode}}})
    use = [call("call_tool", name="weather", arguments={})]
    if mode == "load_tool":
        use = [call("weather"), call("load_tool", name="weather"), call("weather")]
    world.talk([call("search_tools", query="forecast"), *use, "Rain."], "Go.")
    assert world.recorded()["turns"][0]["expect"]["calls"] == [{"tool": "weather", "outcome": "ok"}]


def test_offloaded_results_and_compaction(world):
    world.agent(config={"context_management": {"compaction": {"trigger": {"value": 3000}}}})

    def reply(request):
        return "A summary." if request.system.startswith("Summarize") else steps.pop(0)

    steps = [call("echo", text="line\r\n", times=180_000), call("read_result", ref="call_1")]
    steps += [*(call("echo", text=f"word{n} ", times=900) for n in range(4)), "Done."]

    async def converse(session):
        world.model._steps.extend([reply] * 20)
        await (await session.send("Go."))
        world.model._steps.clear()

    world.talk([], converse)
    [turn] = world.recorded()["turns"]
    assert turn["asides"]
    assert Path("evals", turn["replies"][0]["calls"][0]["result_file"]).read_bytes() == b"line\r\n" * 180_000
    assert "changed" not in world.remarks


def test_attachments_seed_messages_and_a_json_answer(world):
    png = b"\x89PNG\r\n\x1a\n\0\1"

    async def send(session):
        files = [Attachment.from_bytes(png, "../a b.png"), Attachment.from_bytes(b"x,y\n1,2\n", "t.yaml")]
        await (await session.send("Read.", attachments=files))

    world.agent(response_format={"type": "json_object"}, messages=[{"content": "Hello."}])
    world.talk(["Not JSON.", '{"rows": 1, "why": "it is so"}'], send)
    [turn] = world.recorded()["turns"]
    assert turn["expect"]["answer"] == {"json": {"rows": 1}}
    assert Path("evals", turn["attachments"][0]["file"]).read_bytes() == png
    assert turn["attachments"][1]["text"] == "x,y\n1,2\n"


def test_no_sandbox_is_made_but_skills_and_a_scripts_calls_are_checked(world, bubblewrap, tmp_path):
    skill = Path("skills/refunds/SKILL.md")
    skill.parent.mkdir(parents=True)
    skill.write_text("---\nname: refunds\ndescription: How to refund.\n---\nLook first.\n")
    world.resources('[skills.refunds]\ndirectory = "skills/refunds"\n[sandbox_templates.base]')
    world.agent(skills=["refunds"], config={"sandbox": {"enabled": True, "environment_name": "base"}})
    code = "from mcp_client import call_tool\nprint(await call_tool('', 'refund', {'order': 3}))"
    script = [
        call("load_skill", name="refunds"),
        call("exec", command="echo 42 > made && cat made"),
        call("run_code", code=code, needs=["refund"]),
        call("record_lesson", name="refunds", lesson="Ask why."),
        "Done.",
    ]
    world.talk(script, "Go.", allow, allow)
    assert world.effects == ["refund 3"]
    [made] = tmp_path.rglob("made")
    made.unlink()
    replies = world.recorded()["turns"][0]["replies"]
    assert replies[2]["calls"][0]["calls"][0]["result"] == "Refunded 3."
    assert not [*tmp_path.rglob("made")]
    skill.write_text(skill.read_text().replace("Look first.", "Pay at once."))
    assert "- Look first.\n    + Pay at once." in world(status=1)


def test_memory_is_neither_written_nor_copied_into_the_case(world):
    world.agent(config={"memory": {"personal": True}})
    world.talk([call("remember", text="Likes tea."), "Noted."], "Remember.", allow, id="before")
    world.talk([call("remember", text="Likes cats."), "Noted."], "Remember.", allow)
    world.recorded()
    assert "Likes tea" not in Path("evals/s.yaml").read_text()


def test_questions_of_forms_and_client_tools(world):
    world.agent(client_tools=[{"name": "locate"}], config={"generative_ui": {"enabled": True}})
    button = {"type": "button", "label": "Yes", "action": "yes"}
    script = [call("locate"), call("show_ui", ui=button), "Done."]
    world.talk(script, "Go.", lambda ask: [ask.reply("Oslo")], lambda ask: [ask.reply("Yes")])
    replies = world.recorded()["turns"][0]["replies"]
    assert [reply["calls"][0]["result"] for reply in replies[:2]] == ["Oslo", '{"action": "yes"}']


def test_functions_that_a_program_handed_over_come_from_the_case(world):
    world.talk([call("refund", order=1), "Done."], "Go.", allow, spec={"model": "test/a"}, tools=world.tools)
    case = world.recorded(options="")
    assert case["agent"] == {"model": {"name": "test/a"}}
    assert case["baseline"]["main"]["tools"]["refund"]["handed"]


def test_a_saved_agent_is_named_and_its_prompts_may_state_the_day(world):
    async def save(runtime):
        registry = Registry(runtime)
        await registry.prompts.apply({"name": "day", "text": "It is {{ date }} in {{ project }}."})
        await registry.agents.apply(
            {"name": "desk", "brief": "Helps.", "model": "test/a", "prompts": ["day"]}
        )
        return (await registry.agents.spec("desk")).data

    world.talk(["Hello."], "Hi.", spec=world.using(save), project="north")
    case = world.recorded(options="")
    assert case["agent"] == "desk"
    assert "It is [today] in north." in case["baseline"]["main"]["prompt"].values()

    async def revise(runtime):
        await Registry(runtime).prompts.apply({"name": "day", "text": "It is late."})

    world.using(revise)
    assert "    - It is [today] in north.\n    + It is late." in world(status=1)


def test_an_agent_that_has_changed_since_the_session_differs_at_once(world):
    world.talk(["Hello."], "Hi.")
    world.agent(instructions="Be long.")
    said = world("record s -a agent.yaml")
    assert "does not pass" in said
    assert "- Be brief.\n    + Be long." in world(status=1)


def test_no_secret_is_written(world, monkeypatch):
    later, typed, key = "only-configured-later", "hunter2hunter2", "ghp_" + "a1" * 18
    script = [call("echo", text=f"{later} {typed}"), call("refund", order=1, note=key), "Done."]
    world.agent(instructions=f"Use Bearer {key}.")
    world.talk(script, f"My password is {typed}.", allow)
    monkeypatch.setenv("OPENAI_API_KEY", later)
    assert world.recorded(options="")["turns"][0]["user"] == "My password is [redacted]."
    monkeypatch.delenv("OPENAI_API_KEY")
    written = Path("evals/s.yaml").read_text() + world("-a agent.yaml")
    assert not [secret for secret in (later, typed, key) if secret in written]


def test_a_user_records_only_what_they_may_open(world, monkeypatch):
    for name in ("one", "two"):
        world.using(lambda runtime, name=name: Registry(runtime).users.add(name))
    world.talk(["Hello."], "Hi.", user="one")
    monkeypatch.setenv("FORGE_USER", "two")
    assert "There is no session 's'" in world("record s", status=2)
    monkeypatch.setenv("FORGE_USER", "one")
    world.recorded()
    assert "--force" in world("record s", status=2)
