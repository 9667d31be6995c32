"""`forge run`."""

import sys
from collections.abc import Sequence
from typing import Any

import click

from forge_cli._advice import conclude
from forge_cli._conversation import work
from forge_cli._opening import open_session, session_options
from forge_cli._runtime import pass_runtime
from forge_core import Runtime


def _read_dash(context: click.Context, _: click.Parameter, text: str) -> str:
    """Completion parses the line too, and must not wait for input."""
    return sys.stdin.read() if text == "-" and not context.resilient_parsing else text


@click.command(short_help="Send one message and print the answer.")
@session_options
@click.option("--attach", multiple=True, metavar="FILE", help="Send a file too. Can be repeated.")
@click.option("--json", "as_json", is_flag=True, help="Print the events, one a line. Never prompts.")
@click.argument("message", callback=_read_dash)
@pass_runtime
async def run(runtime: Runtime, message: str, attach: Sequence[str], as_json: bool, **options: Any) -> int:
    """Send MESSAGE to an agent and print its answer. A MESSAGE of - is read from standard input."""
    opened = await open_session(runtime, **options)
    opened.attach(attach)
    return conclude(await work(runtime, opened.session, opened.send(message), as_json=as_json))
