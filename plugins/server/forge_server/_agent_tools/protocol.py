"""The MCP server for one caller, on any transport."""

import asyncio
from importlib.metadata import version
from typing import Any

import anyio
from mcp import MCPError, types
from mcp.server import Server, ServerRequestContext

from forge_core import ForgeError, InputError
from forge_server._agent_tools.call import Ask, Call, Result
from forge_server._agent_tools.offer import INPUT_SCHEMA, Offer
from forge_server._agent_tools.results import Directions, explained

_VERSION = version("forge-agent-runtime-server")


def server_for(offer: Offer, directions: Directions, ask: Ask | None = None) -> Server[Any]:
    def refusal(error: ForgeError) -> MCPError:
        code = types.INVALID_PARAMS if isinstance(error, InputError) else types.INTERNAL_ERROR
        return MCPError(code, explained(offer.registry.runtime, error))

    async def list_tools(_: object, params: types.PaginatedRequestParams | None) -> types.ListToolsResult:
        try:
            return await offer.page((params and params.cursor) or "")
        except ForgeError as error:
            raise refusal(error) from error

    async def call_tool(context: ServerRequestContext[Any], params: types.CallToolRequestParams) -> Result:
        try:
            agent = await offer.agent(params.name)
        except ForgeError as error:
            raise refusal(error) from error
        # In a task of its own, which is cancelled once. AnyIO would cancel its cleaning up too.
        call = asyncio.create_task(Call(offer.registry, agent, context, directions, ask).run(params))
        try:
            return await asyncio.shield(call)
        finally:
            call.cancel()
            with anyio.CancelScope(shield=True):
                await asyncio.wait([call])

    return Server(
        "forge",
        title="Forge",
        version=_VERSION,
        instructions="Each tool is an agent that works on a message by itself, and gives its answer.",
        on_list_tools=list_tools,
        on_call_tool=call_tool,
        get_tool_input_schema=lambda _: INPUT_SCHEMA,  # Or the SDK lists every agent for each call.
    )
