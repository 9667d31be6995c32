"""Tool sources with no tools. Sources are listed as a turn starts, before any prompt is made or call runs."""

from forge_core import ConfigError, InputError
from forge_core.events import MAIN, Answered, ThreadOpened
from forge_core.plugin import Context, Tool
from forge_skills import SkillPinned


class ApprovalRecorder:
    """If the audit trail cannot be written, the turn fails before what was approved can run."""

    async def list_tools(self, context: Context) -> list[Tool]:
        if context.thread == MAIN and context.events(Answered):
            from forge_registry._approvals import record_approvals

            await record_approvals(context)
        return []


class SkillGuard:
    """Checks a thread's versioned skills as it first opens. What the session already has, it keeps."""

    async def list_tools(self, context: Context) -> list[Tool]:
        if all(event.thread != context.thread for event in context.events(ThreadOpened)):
            from forge_registry._registry import Registry

            skills = Registry(context.runtime, context.session.user).skills
            try:
                await skills._require_mounts(
                    context.spec, known=[pin.name for pin in context.events(SkillPinned)]
                )
            except InputError as error:
                raise ConfigError(str(error)) from error
        return []
