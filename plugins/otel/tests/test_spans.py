import asyncio

import pytest
from opentelemetry.semconv._incubating.attributes import gen_ai_attributes
from opentelemetry.semconv._incubating.metrics import gen_ai_metrics
from opentelemetry.trace import SpanKind, StatusCode

from forge_core import Answer, ModelError, Reply, ToolContext, Usage, tool
from forge_core.plugin import Verdict
from forge_core.testing import MemoryStore, call
from support import SPEC, forever, plugin

USAGE = Usage(input=100, output=20, cached=60, cache_write=30, reasoning=5, cost=0.25)


def add(a: int, b: int) -> int:
    return a + b


@tool(effect="write")
def refund() -> str:
    return "Refunded."


def endings(spans):
    return [(s.attributes["forge.outcome"], s.attributes.get("error.type"), s.status.is_ok) for s in spans]


async def test_sub_agents_nested_calls_and_consultations_make_one_tree(program):
    @tool(rerunnable=True)
    async def delegate(context: ToolContext) -> str:
        await context.call_tool("add", {"a": 1, "b": 2})
        await context.consult("generic", "Sum up.")
        return await context.run_thread("Help.", spec=SPEC | {"name": "helper"})

    async with program.runtime(call("delegate"), "Summary.", "Helped.", "Done.") as runtime:
        session = await runtime.session("s", SPEC | {"name": "boss"}, tools=[add, delegate])
        await (await session.send("Go."))
    chat = ("chat model",)
    delegated = ("execute_tool delegate", ("execute_tool add",), chat, ("invoke_agent helper", chat))
    assert program.tree() == [("start_turn", ("invoke_agent boss", chat, delegated, chat))]
    assert program.points("forge.turn.ended", "forge.outcome") == {("done",): 1}


async def test_spans_and_metrics_follow_the_conventions(program):
    model = {"name": "test/model", "params": {"temperature": 0.2, "max_tokens": 50, "user": "ann"}}
    async with program.runtime(call("add", a=1, b=2), Reply("3", usage=USAGE)) as runtime:
        session = await runtime.session("s", {"model": model, "name": "boss"}, tools=[add])
        await (turn := await session.send("Go."))
    _, agent, first, run, chat = program.spans()
    assert [span.kind for span in (agent, run, chat)] == [SpanKind.INTERNAL] * 2 + [SpanKind.CLIENT]
    assert first.attributes["gen_ai.response.finish_reasons"] == ("tool_call",)
    assert run.attributes["gen_ai.tool.call.id"] == "call_1"
    assert dict(chat.attributes) == {
        "gen_ai.operation.name": "chat",
        "gen_ai.provider.name": "test",
        "gen_ai.conversation.id": "s",
        "gen_ai.request.model": "model",
        "gen_ai.request.temperature": 0.2,
        "gen_ai.request.max_tokens": 50,
        "gen_ai.response.finish_reasons": ("stop",),
        "gen_ai.usage.input_tokens": 100,
        "gen_ai.usage.output_tokens": 20,
        "gen_ai.usage.cache_read.input_tokens": 60,
        "gen_ai.usage.cache_creation.input_tokens": 30,
        "gen_ai.usage.reasoning.output_tokens": 5,
        "forge.turn.id": turn.id,
        "forge.thread.id": "main",
        "forge.cost": 0.25,
        "forge.outcome": "ok",
    }
    known = {name for name in vars(gen_ai_attributes).values() if isinstance(name, str)}
    assert {key for span in program.spans() for key in span.attributes if key.startswith("gen_ai")} <= known

    tokens = gen_ai_metrics.GEN_AI_CLIENT_TOKEN_USAGE
    assert program.points(tokens, "gen_ai.token.type") == {("input",): 100, ("output",): 20}
    assert program.points("forge.cost", "gen_ai.request.model") == {("model",): 0.25}
    points = {name: metric.data.data_points for name, metric in program.metrics().items()}
    assert points[tokens][0].explicit_bounds[::13] == (1, 67108864)
    (seconds,) = points[gen_ai_metrics.GEN_AI_CLIENT_OPERATION_DURATION]
    assert (seconds.count, seconds.explicit_bounds[::13]) == (2, (0.01, 81.92))
    values = {value for each in points.values() for point in each for value in point.attributes.values()}
    assert not values & {"s", turn.id, "call_1"}


async def test_a_fallback_has_its_own_span(program):
    async with program.runtime(ModelError("Down."), "Done.") as runtime:
        session = await runtime.session("s", SPEC | {"fallback_models": ["test/spare"]})
        await (await session.send("Go."))
    assert [span.name for span in program.spans("chat")] == ["chat model", "chat spare"]
    assert endings(program.spans()[1:]) == [
        ("ok", None, True),
        ("error", "ModelError", False),
        ("ok", None, True),
    ]


async def test_a_pause_and_a_denial_are_shown_and_are_no_errors(program):
    no_sums = plugin("p", approval_policies=[lambda c: Verdict("deny") if c.tool.name == "add" else None])
    async with program.runtime([call("refund"), call("add", a=1, b=2)], "No.", plugins=[no_sums]) as runtime:
        session = await runtime.session("s", SPEC, tools=[add, refund])
        await (await session.send("Go."))
        await (await session.resume(Answer(session.requests[0].id, "deny")))
    assert endings(program.spans("invoke_agent")) == [("paused", None, True), ("ok", None, True)]
    calls = program.points("gen_ai.execute_tool.duration", "gen_ai.tool.name", "forge.outcome")
    assert set(calls) == {("refund", "paused"), ("refund", "denied"), ("add", "denied")}
    assert {span.status.status_code for span in program.spans()} == {StatusCode.UNSET}
    assert program.points("forge.turn.ended", "forge.outcome") == {("paused",): 1, ("done",): 1}


async def test_a_made_up_tool_adds_no_name_and_a_limit_is_the_turns_error(program):
    async with program.runtime(call("my_pin_is_1234")) as runtime:
        session = await runtime.session("s", SPEC | {"config": {"iteration_limit": 1}})
        await (await session.send("Go."))
    assert endings(program.spans("execute_tool _OTHER")) == [("error", "tool_error", False)]
    assert endings(program.spans("invoke_agent")) == [("error", "iteration_limit", False)]
    assert program.points("forge.turn.ended", "forge.outcome", "error.type") == {
        ("failed", "iteration_limit"): 1
    }


@pytest.fixture
def hanging():
    async def step(_):
        step.reached.set()
        await forever()

    step.reached = asyncio.Event()
    return step


async def test_a_cancelled_turn_is_counted_once_and_not_again_in_a_fork(program, hanging):
    async with program.runtime(hanging) as runtime:
        session = await runtime.session("s", SPEC)
        await session.send("Go.")
        await hanging.reached.wait()
        assert program.points("forge.turn.running") == {(): 1}
        await session.cancel(reason="Any words.")
        await session.fork()
    assert endings(program.spans()[1:]) == [("stopped", None, True)] * 2
    assert program.points("forge.turn.running") == {(): 0}
    assert program.points("forge.turn.ended", "forge.outcome", "error.type") == {("cancelled", None): 1}


async def test_a_turn_that_ends_without_running_is_counted(program, hanging):
    store = MemoryStore()
    async with program.runtime(hanging, store=store) as runtime:
        turn = await (await runtime.session("s", SPEC)).send("Go.")
        await hanging.reached.wait()
    async with program.runtime(store=store, providers={}) as runtime:
        assert await (await runtime.session("s")).take_up(turn.id) is None
    assert program.points("forge.turn.ended", "forge.outcome", "error.type") == {("failed", "config"): 1}


async def test_a_resumed_turn_keeps_its_trace_wherever_it_is_resumed(program, hanging):
    store, tracer = MemoryStore(), program.tracers.get_tracer("app")
    async with program.runtime(hanging, store=store) as runtime:
        with tracer.start_as_current_span("request"):
            await (await runtime.session("s", SPEC)).send("Go.")
        await hanging.reached.wait()
    async with program.runtime("Done.", store=store) as runtime:
        with tracer.start_as_current_span("recovery"):
            await (await (await runtime.session("s")).resume())
    attempt = ("invoke_agent", ("chat model",))
    assert program.tree() == [("request", attempt, attempt), ("recovery",)]
    assert program.points("forge.turn.resumed") == {(): 1}


async def test_a_label_that_is_no_trace_context_is_ignored(program):
    async with program.runtime("Done.") as runtime:
        turn = await (await runtime.session("s", SPEC)).send("Go.", labels={"traceparent": "x"})
        assert (await turn).text == "Done."
    assert program.spans("invoke_agent")[0].parent is None
