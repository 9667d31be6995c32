"""The route of MCP's streamable HTTP."""

import asyncio
from importlib import import_module
from typing import Annotated, Any

from litestar import Request, Router, post
from litestar.params import QueryParameter
from litestar.types import ASGIApp

from forge_server._http.callers import Caller
from forge_server._http.errors import Refusal
from forge_server._http.operations import SpeaksMcp


@post(status_code=200, operation_class=SpeaksMcp)
async def serve_mcp(
    request: Request[Any, Any, Any],
    registry: Caller,
    agents: Annotated[list[str] | None, QueryParameter(max_items=100)] = None,
) -> ASGIApp:
    """Saved agents as MCP tools: those that fit a pattern in `agents`, or all that the caller may read."""
    if request.content_type[0] != "application/json":  # The SDK's own refusal is not JSON.
        raise Refusal(415, "Send MCP's messages with `Content-Type: application/json`.")
    body = await request.body()
    # `mcp` takes a second and tens of MiB, which a server that is never asked should not pay.
    await asyncio.to_thread(import_module, "forge_server._agent_tools.exchange")
    from forge_server._agent_tools.exchange import exchange

    return await exchange(registry, agents or ["*"], request.headers, body)


router = Router("/mcp", tags=["mcp"], route_handlers=[serve_mcp])
