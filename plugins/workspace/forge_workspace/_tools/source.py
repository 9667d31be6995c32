"""The built-in tools that a spec selects, gated as the thread's sandbox requires."""

from functools import cache

from attrs import evolve

from forge_core import AgentSpec, ConfigError
from forge_core.events import Warned
from forge_core.plugin import Context, Resources, Tool, misspelt, suggest
from forge_workspace._code_mode.tool import RUN_CODE
from forge_workspace._events import SandboxTransferred
from forge_workspace._keeper import Keeper
from forge_workspace._places import place_of
from forge_workspace._settings import TEMPLATES, Settings
from forge_workspace._templates import DEFAULT, read_template
from forge_workspace._tools.commands import EXEC
from forge_workspace._tools.managing import MANAGEMENT_TOOLS
from forge_workspace._tools.reading import READ_FILE
from forge_workspace._tools.writing import EDIT_FILE, WRITE_FILE

_BY_DEFAULT = [RUN_CODE, EXEC, READ_FILE, WRITE_FILE, EDIT_FILE]
_ALL = [*_BY_DEFAULT, *MANAGEMENT_TOOLS]


class SandboxTools:
    """Serves one thread for one turn. Building it checks the spec, and listing checks the backend."""

    def __init__(self, spec: AgentSpec, settings: Settings, resources: Resources) -> None:
        template, known = settings.environment_name, resources.names(TEMPLATES)
        if template is not None and template not in (*known, DEFAULT):
            raise spec.error(
                "config.sandbox.environment_name",
                f"there is no sandbox template {template!r}. {suggest(template, known)} "
                f"To add one, write [{TEMPLATES.name}.{template}] in {resources.origin}.",
            )
        read_template(resources, template or DEFAULT)
        if slips := misspelt(settings.tools or (), _ALL):
            raise spec.error("config.sandbox.tools", slips[0])
        self._selectors = settings.tools
        self._context: Context | None = None
        self._transfers = 0

    async def list_tools(self, context: Context) -> list[Tool]:
        self._context, self._transfers = context, len(context.events(SandboxTransferred))
        isolated = await _is_isolated(context)
        return [_as_offered(tool, self._selects(tool), isolated) for tool in _ALL]

    def tools_changed(self) -> bool:
        return bool(self._context and len(self._context.events(SandboxTransferred)) != self._transfers)

    def _selects(self, tool: Tool) -> bool:
        return tool in _BY_DEFAULT if self._selectors is None else tool.matches(self._selectors)


async def _is_isolated(context: Context) -> bool:
    """Raises `ConfigError` if the thread's provider cannot work. In a dry run, that is only a warning."""
    keeper, place = await Keeper.of(context.runtime, context.resources), place_of(context, context.thread)
    info = await keeper.find(place.owner)
    provider = keeper.provider_of(info) if info else keeper.provider_for(place.template or DEFAULT)
    backend = keeper.providers.backend(provider)
    try:
        keeper.providers.checked_settings(provider)
    except ConfigError as error:
        if not context.dry:
            raise
        await context.emit(Warned(str(error)))
    return backend.isolated


@cache  # A tool keeps its validator and its fingerprint.
def _as_offered(tool: Tool, selected: bool, isolated: bool) -> Tool:
    if not selected:
        return evolve(tool, enabled=False, why={"enabled": "config.sandbox.tools does not select it"})
    if tool in MANAGEMENT_TOOLS:
        return evolve(tool, why={"gated": "it acts outside the session"}) if tool.gated else tool
    if tool.gated and not isolated:
        return evolve(tool, why={"gated": "the sandbox is not isolated"})
    return evolve(tool, gated=False, why={"gated": "it acts only in the sandbox"})
