"""The plugin's sections of a spec."""

from attrs import frozen

from forge_core import AgentSpec
from forge_core.plugin import Section


@frozen
class Switch:
    enabled: bool = True


QUESTIONS = Section("config", "ask_user_questions", Switch)
GENERATIVE_UI = Section("config", "generative_ui", Switch)


def is_on(spec: AgentSpec, section: Section[Switch]) -> bool:
    switch = spec.get(section)
    return bool(switch and switch.enabled)
