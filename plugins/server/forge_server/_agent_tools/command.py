"""`forge mcp serve`."""

import signal
import sys
from contextlib import redirect_stdout

import click

from forge_cli import acting_user, command_line, pass_runtime, say
from forge_core import Runtime
from forge_registry import Registry


@click.group()
def mcp() -> None:
    """Add, import, inspect and sign in to MCP servers, or be one."""


@mcp.command(short_help="Offer saved agents as MCP tools, over stdio.")
@click.argument("patterns", metavar="[PATTERN]...", nargs=-1)
@pass_runtime
async def serve(runtime: Runtime, patterns: tuple[str, ...]) -> None:
    """Offer the saved agents that fit a PATTERN, or all, as MCP tools on standard input and output."""
    from mcp.server.stdio import stdio_server

    from forge_server._agent_tools.offer import Offer
    from forge_server._agent_tools.protocol import server_for
    from forge_server._agent_tools.results import Directions

    offer = Offer(Registry(runtime, acting_user()), patterns or ("*",))
    if not (await offer.page("")).tools:
        say("There is no saved agent to offer yet. `forge agents list` shows their names.", fg="yellow")
    server = server_for(offer, Directions(command_line))
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Or Ctrl-C would wait for the next line of input.
    async with stdio_server() as (incoming, outgoing):
        with redirect_stdout(sys.stderr):  # What stayed in its buffer would reach the client at exit.
            await server.run(incoming, outgoing, server.create_initialization_options())
