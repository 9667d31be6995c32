"""`load_skill` and `record_lesson`."""

from collections.abc import Collection
from functools import partial
from typing import Any

from attrs import evolve

from forge_core import ForgeError, InputError, ToolContext, ToolError, ToolResult
from forge_core.plugin import Tool, suggest

from ._lessons import record
from ._pinning import pinned_skill
from ._presenting import lessons_text, present, pruning_request
from ._settings import mounts_of
from ._skill import Skill

_TEXT = {"type": "string"}


def skill_tools(names: Collection[str]) -> list[Tool]:
    return [evolve(tool, validate=partial(_check, tool, names)) for tool in (_LOAD_SKILL, _RECORD_LESSON)]


def _check(tool: Tool, names: Collection[str], arguments: dict[str, Any]) -> None:
    """Nobody should be asked to approve a call that cannot work."""
    tool.check(arguments)
    if (name := arguments["name"]) not in names:
        raise ValueError(f"There is no skill {name!r}. {suggest(name, names)}")
    if tool is _RECORD_LESSON and not (arguments.get("lesson", "").strip() or arguments.get("remove")):
        raise ValueError("Give a `lesson`, or lessons to `remove`.")


async def _named(context: ToolContext, name: str) -> Skill:
    try:
        return await pinned_skill(context, mounts_of(context.spec)[name])
    except ForgeError as error:
        raise ToolError(f"Skill {name!r} could not be loaded. {error}") from error


async def _load_skill(context: ToolContext, arguments: dict[str, Any]) -> ToolResult:
    return ToolResult(await present(context, await _named(context, arguments["name"])), essential=True)


async def _record_lesson(context: ToolContext, arguments: dict[str, Any]) -> ToolResult:
    skill = await _named(context, arguments["name"])
    try:
        lessons = await record(
            context.runtime, skill, arguments.get("lesson", ""), arguments.get("remove", ())
        )
    except InputError as error:
        raise ToolError(f"{error} load_skill shows the current lessons.") from error
    if request := pruning_request(lessons):
        return ToolResult(f"Recorded. {request}\n\n{lessons_text(skill, lessons)}")
    return ToolResult("Recorded.")


def _parameters(**optional: Any) -> dict[str, Any]:
    properties = {"name": _TEXT} | optional
    return {"type": "object", "properties": properties, "required": ["name"], "additionalProperties": False}


_LOAD_SKILL = Tool(
    name="load_skill",
    description="Get a skill's instructions, and put its files in your sandbox.",
    parameters=_parameters(),
    run=_load_skill,
    effect="read-only",
    contained=True,
)
_RECORD_LESSON = Tool(
    name="record_lesson",
    description="Add a short lesson to the named skill, for all its later users. Include nothing private.",
    parameters=_parameters(
        lesson=_TEXT, remove={"type": "array", "items": _TEXT, "description": "Lessons to drop, quoted"}
    ),
    run=_record_lesson,
    effect="write",
    why={"gated": "a lesson reaches every later user"},
)
