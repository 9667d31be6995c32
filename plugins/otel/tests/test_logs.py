import asyncio
import io
import json
import logging

import pytest

import forge_otel.plugin
from forge_core import ToolContext, tool
from forge_core.testing import ScriptedModel, call
from forge_otel import JsonFormatter
from support import SPEC, runtime_for

logger = logging.getLogger("forge.shop")


@pytest.fixture
def logged(caplog, monkeypatch):
    handler = logging.StreamHandler(stream := io.StringIO())
    handler.setFormatter(JsonFormatter())
    caplog.set_level(logging.INFO, "forge")
    monkeypatch.setattr(logging.getLogger("forge"), "handlers", [handler])
    return lambda: [json.loads(line) for line in stream.getvalue().splitlines()]


def note() -> str:
    logger.warning("Two\nlines.")
    return "Noted."


def untraced(*steps):
    return runtime_for(ScriptedModel(*steps), plugins=[forge_otel.plugin])


async def test_records_of_a_turn_say_where_they_were_made(logged):
    @tool(rerunnable=True)
    async def delegate(context: ToolContext) -> str:
        return await context.run_thread("Help.", spec=SPEC, thread="child", tools=[note])

    async with untraced(call("delegate"), call("note"), "Helped.", "Done.") as runtime:
        await (turn := await (await runtime.session("s", SPEC, tools=[delegate])).send("Go."))
    started, noted, ended = logged()
    assert [(line["level"], line["session"], line["turn"], line["thread"]) for line in logged()] == [
        ("info", "s", turn.id, "main"),
        ("warning", "s", turn.id, "child"),
        ("info", "s", turn.id, "main"),
    ]
    assert (noted["message"], ended["outcome"], "trace_id" in started) == ("Two\nlines.", "done", False)


async def test_they_name_the_span_when_tracing(logged, program):
    async with program.runtime(call("note"), "Done.") as runtime:
        await (await (await runtime.session("s", SPEC, tools=[note])).send("Go."))
    span = program.spans("execute_tool")[0].context
    assert [line["trace_id"] for line in logged()] == [f"{span.trace_id:032x}"] * 3
    assert logged()[1]["span_id"] == f"{span.span_id:016x}"


async def test_a_task_that_outlives_its_turn_is_not_logged_as_part_of_it(logged, program):
    over, tasks = asyncio.Event(), []

    async def pool():
        await over.wait()
        logger.warning("Reconnected.")

    async def connect() -> None:
        tasks.append(asyncio.create_task(pool()))

    async with program.runtime(call("connect"), "Done.") as runtime:
        await (await (await runtime.session("s", SPEC, tools=[connect])).send("Go."))
        over.set()
        await tasks[0]
    assert set(logged()[-1]) == {"time", "level", "logger", "message"}


def test_extra_fields_are_kept_and_secrets_are_not(logged):
    runtime = untraced()
    runtime.hide("hunter2-hunter2")
    extra = {"session": "s", "count": 2, "ratio": float("nan"), "level": "x", "url": ["hunter2-hunter2"]}
    logger.error("Bad key %s.", "hunter2-hunter2", exc_info=ValueError("hunter2-hunter2"), extra=extra)
    (line,) = logged()
    assert line | {"time": ""} == {
        "time": "",
        "level": "error",
        "logger": "forge.shop",
        "message": "Bad key [redacted].",
        "session": "s",
        "count": 2,
        "ratio": "nan",
        "url": "['[redacted]']",
        "exception": "ValueError: [redacted]",
    }


def test_with_json_every_line_of_a_command_is_a_record(forge):
    lines = [*map(json.loads, forge("run", "-s", "s", "Hi.", FORGE_LOG_FORMAT=" JSON").splitlines())]
    assert [line.get("outcome") for line in lines if line.get("session") == "s"] == [None, "done"]
    (error,) = map(json.loads, forge("resume", "gone", status=2, FORGE_LOG_FORMAT="json").splitlines())
    assert (error["level"], "gone" in error["message"]) == ("error", True)


def test_the_level_holds_for_text_too(forge):
    assert "ended: done" in forge("run", "Hi.", FORGE_LOG_LEVEL="INFO")


@pytest.mark.parametrize(("variable", "fix"), [("FORGE_LOG_FORMAT", "json"), ("FORGE_LOG_LEVEL", "warning")])
def test_a_wrong_variable_is_named(forge, variable, fix):
    said = forge("plugins", status=2, **{variable: "loud"})
    assert f"{variable} is 'loud'" in said
    assert fix in said
