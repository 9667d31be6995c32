"""The `interaction` plugin's hooks. Every runtime loads this module, so the rest waits for first use."""

from typing import Any

from forge_core import AgentSpec, hookimpl
from forge_core.plugin import Section, Tool
from forge_interaction._questions import ASK_USER_QUESTION
from forge_interaction._settings import GENERATIVE_UI, QUESTIONS, is_on


@hookimpl
def forge_spec_sections() -> list[Section[Any]]:
    return [QUESTIONS, GENERATIVE_UI]


@hookimpl
def forge_tool_sources(spec: AgentSpec) -> list[Tool]:
    return [ASK_USER_QUESTION] if is_on(spec, QUESTIONS) else []
