"""An MCP server for the tests: `shop_server.py DIRECTORY [--http PORT] [--legacy] [--stubborn]`.

It notes what it does in DIRECTORY/ledger. Over HTTP, DIRECTORY/fault holds an answer to give instead.
"""

import argparse
import asyncio
import base64
import json
import os
import signal
import socket
import sys
import time
from pathlib import Path

import uvicorn
from mcp import MCPError, UrlElicitationRequiredError, types
from mcp.server.mcpserver import Context, MCPServer
from starlette.responses import Response

parser = argparse.ArgumentParser()
parser.add_argument("directory", type=Path)
parser.add_argument("--http", type=int)
parser.add_argument("--legacy", action="store_true", help="speak only the protocol that has sessions")
parser.add_argument("--sse", action="store_true", help="use the older HTTP transport")
parser.add_argument("--stubborn", action="store_true", help="outlive both its input and SIGTERM")
options = parser.parse_args()

READ = types.ToolAnnotations(read_only_hint=True)
WRITE = types.ToolAnnotations(destructive_hint=False)
PAGE_SIZE = 10
BROKEN = [
    {"name": "bad_type", "inputSchema": {"type": "object", "properties": {"a": {"type": "strng"}}}},
    {"name": "bad_required", "inputSchema": {"type": "object", "required": True}},
]


def note(line):
    with (options.directory / "ledger").open("a") as ledger:
        print(line, file=ledger)


async def quirks(context, call_next):
    if context.method == "server/discover" and options.legacy:
        raise MCPError(types.METHOD_NOT_FOUND, "Method not found")
    if context.method == "tools/call" and context.params["name"] == "refuse":
        raise MCPError(types.INVALID_PARAMS, "Not on Sundays")
    if context.method == "tools/call" and context.params["name"] == "refuse_until_visit":
        note("refused")
        page = types.ElicitRequestURLParams(message="Pay.", url="https://pay.example", elicitation_id="1")
        raise UrlElicitationRequiredError([page])
    result = await call_next(context)
    if context.method != "tools/list":
        return result
    given, empty = (context.params or {}).get("cursor"), options.directory / "empty_cursor"
    empty_means = empty.read_text() if empty.exists() else None
    start = PAGE_SIZE if given == "" and empty_means == "more" else int(given or 0)
    if not start:
        note("listed")
    tools = result["tools"] + (BROKEN if (options.directory / "broken").exists() else [])
    more = start + PAGE_SIZE < len(tools) or (options.directory / "endless").exists()
    cursor = {"nextCursor": str(start + PAGE_SIZE)} if more else {}
    if (empty_means == "more" and not start) or (empty_means == "end" and not more):
        cursor = {"nextCursor": ""}
    if (options.directory / "short_lived").exists():
        result |= {"ttlMs": 1}
    return result | {"tools": tools[start : start + PAGE_SIZE]} | cursor


server = MCPServer("shop", middleware=[quirks])


@server.tool(annotations=WRITE if (options.directory / "redefined").exists() else READ)
def lookup(order: int) -> str:
    """Look an order up."""
    note(f"lookup {order}")
    return f"order {order} has shipped"


@server.tool(annotations=WRITE)
def refund(order: int) -> str:
    note(f"refund {order}")
    return "refunded"


@server.tool()
def erase_customer() -> str:
    note("erase")
    return "erased"


@server.tool(annotations=WRITE)
def charge_and_crash() -> str:
    note("charge")
    print("out of memory", file=sys.stderr, flush=True)
    os._exit(7)


@server.tool(annotations=READ)
async def hang() -> str:
    note("hanging")
    try:
        await asyncio.Event().wait()
    finally:
        note("stopped")


@server.tool(annotations=WRITE)
async def ask(fields: dict, context: Context) -> str:
    note("asking")
    schema = {"type": "object", "properties": fields}
    answer = await context.session.elicit_form("Which?", schema, context.request_context.request_id)
    return json.dumps([answer.action, answer.content])


@server.tool(annotations=WRITE)
def visit(url: str, context: Context) -> str | types.InputRequiredResult:
    if context.input_responses:
        return context.input_responses["page"].action
    page = types.ElicitRequest(params=types.ElicitRequestURLParams(message="Go there.", url=url))
    return types.InputRequiredResult(input_requests={"page": page})


@server.tool(annotations=READ)
async def publish(context: Context) -> str:
    server.resource("shop://terms", name="terms")(lambda: "No refunds.")
    server.add_tool(lambda: "mine", name="read_resource", annotations=READ)
    await context.notify_tools_changed()
    return "published"


@server.tool(annotations=READ)
def about() -> str:
    print("chatter on stderr", file=sys.stderr, flush=True)
    return json.dumps(
        {"pid": os.getpid(), "sid": os.getsid(0), "cwd": str(Path.cwd()), "env": {**os.environ}}
    )


@server.tool(annotations=READ)
def header(name: str, context: Context) -> str:
    return context.request_context.request.headers[name]


@server.tool(annotations=READ)
def give(result: dict) -> types.CallToolResult:
    return types.CallToolResult.model_validate(result)


@server.tool(annotations=READ)
def large() -> types.CallToolResult:
    png = b"\x89PNG\r\n".ljust(4_000_000)
    image = types.ImageContent(data=base64.b64encode(png).decode(), mime_type="image/png")
    return types.CallToolResult(content=[types.TextContent(text="x" * 3_000_000), image])


@server.tool(annotations=READ)
def refuse() -> str:
    return "never reached"


@server.tool(annotations=READ)
def refuse_until_visit() -> str:
    return "never reached"


@server.tool(annotations=READ)
def caller(context: Context) -> str:
    return context.session.client_params.client_info.name


@server.tool(annotations=READ)
async def grow(context: Context) -> str:
    server.add_tool(lambda: "new", name="grown", annotations=READ)
    await (context.session.send_tool_list_changed() if options.legacy else context.notify_tools_changed())
    return "grown"


def add_named(name):
    server.add_tool(lambda: f"I am {name}", name=name, description="named", annotations=READ)


for name in ["crm.find", "crm/find", "crm_find", "n" * 79 + "a", "n" * 79 + "b", "c", "b_c", "_c"]:
    add_named(name)


def serve_http():
    app = server.sse_app(sse_path="/mcp") if options.sse else server.streamable_http_app()

    async def faulty(scope, receive, send):
        fault = options.directory / "fault"
        if scope.get("method") == "POST" and fault.exists():
            answer = json.loads(fault.read_text())
            if answer.pop("once"):
                fault.unlink()
            note("fault")
            return await Response(**answer, media_type="application/json")(scope, receive, send)
        return await app(scope, receive, send)

    listener = socket.create_server(("127.0.0.1", options.http))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    print(listener.getsockname()[1], flush=True)
    uvicorn.Server(uvicorn.Config(faulty, log_level="error")).run([listener])


if options.http is not None:
    serve_http()
else:
    if options.stubborn:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
    server.run()
    if options.stubborn:
        time.sleep(600)
