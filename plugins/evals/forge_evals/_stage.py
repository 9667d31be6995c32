"""The runtime that trials run in."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

from attrs import frozen

from forge_cli import config_path
from forge_core import AgentSpec, Reply, Runtime, ToolContext, ToolError, ToolResult, hookimpl
from forge_core.plugin import Context, ModelRequest, Section, Tool, ToolSource
from forge_evals._case import Json
from forge_evals._masking import masked
from forge_evals._setups import MCP_SERVERS, as_tool, mounts_of
from forge_evals._stand_in import StandIn
from forge_evals._store import ScratchStore


class Stage:
    """The rehearsal of one runtime, which passes each session's calls to its own stand-in."""

    def __init__(self, store: ScratchStore, *, offline: bool, servers: bool) -> None:
        self.offline = offline
        self.stand_ins: dict[str, StandIn] = {}
        plugins = {} if servers else {"mcp": _RecordedServers(self)}
        self.runtime = Runtime(plugins=plugins, resources=config_path(), store=store, rehearsal=self)

    async def reply(self, context: Context, request: ModelRequest, *, consulting: bool) -> Reply | None:
        return await self.stand_ins[context.session.id].reply(context, request, consulting=consulting)

    async def run_tool(self, context: ToolContext) -> ToolResult:
        return await self.stand_ins[context.session.id].run_tool(context)

    def mask(self, data: Any) -> Any:
        return masked(data, self.runtime.resources.secrets.clean)


@asynccontextmanager
async def open_stage(real: Runtime, *, offline: bool, servers: bool) -> AsyncIterator[Stage]:
    stage = Stage(ScratchStore(await real.store()), offline=offline, servers=servers)
    async with stage.runtime as runtime:
        for load in runtime.plugins.collect("forge_preparations", Callable):
            await load(runtime)
        yield stage


@frozen
class _RecordedServers:
    """Takes the `mcp` plugin's place, so that no server starts, and none needs its credentials."""

    stage: Stage

    @hookimpl
    def forge_spec_sections(self) -> list[Section[Any]]:
        return [
            Section("resources", MCP_SERVERS, dict[str, Json]),
            Section("spec", MCP_SERVERS, list[str | Json]),
        ]

    @hookimpl
    def forge_tool_sources(self, spec: AgentSpec) -> list[ToolSource]:
        return [_RecordedServer(self.stage, server) for server in mounts_of(spec)]


@frozen
class _RecordedServer:
    stage: Stage
    name: str

    async def list_tools(self, context: Context) -> list[Tool]:
        stand_in = self.stage.stand_ins[context.session.id]
        baseline, own = stand_in.case.baseline, stand_in.name_of(context.thread)
        for setup in [baseline[own]] if own in baseline else baseline.values():
            if self.name in setup.mounts:
                return [as_tool(name, tool) for name, tool in setup.tools.items() if tool.server == self.name]
        raise ToolError(f"The case has no tools of the MCP server {self.name!r}. Run without --no-servers.")
