"""`forge chat`."""

import sys
from collections.abc import Awaitable
from contextlib import suppress
from typing import Any

import click

from forge_cli._advice import conclude
from forge_cli._conversation import work
from forge_cli._display.streams import say, say_error
from forge_cli._keyboard import has_terminal, raising_at_ctrl_c
from forge_cli._opening import Opened, open_session, session_options
from forge_cli._runtime import command_line, pass_runtime
from forge_cli._slash import obey
from forge_cli._status import DONE
from forge_core import ForgeError, Runtime, Turn

_UNFINISHED = {"running": "The last turn did not finish.", "failed": "The last turn failed."}


@click.command(short_help="Talk with an agent.")
@session_options
@pass_runtime
async def chat(runtime: Runtime, **options: Any) -> int:
    """Talk with an agent. Without a terminal, each line of standard input is a message or a /command."""
    opened = await open_session(runtime, **options)
    return await (_chat_at_terminal(opened) if has_terminal() else _chat_by_lines(opened))


async def _chat_by_lines(opened: Opened) -> int:
    with suppress(EOFError), raising_at_ctrl_c():
        for line in sys.stdin:
            starting = obey(opened, line)
            # Reading on after a pause would decline its requests unseen.
            if starting and (status := conclude(await work(opened.runtime, opened.session, starting))):
                return status
    return DONE


async def _chat_at_terminal(opened: Opened) -> int:
    from forge_cli._prompts import Dismissed, MessagePrompt

    session, prompt = opened.session, MessagePrompt()
    say(f"Chatting with {opened.model_name}", bold=True)
    say("Ctrl-C cancels a turn, Ctrl-D leaves, Alt-Enter starts a new line, /help has more.", dim=True)
    with suppress(EOFError):
        with suppress(Dismissed):
            await _offer_to_carry_on(opened)
        while True:
            say()
            with suppress(Dismissed):
                await _take_line(opened, await prompt.read())
    if session.events:
        say(f"To go on: {command_line('chat', '-s', session.id)}", dim=True)
    return DONE


async def _offer_to_carry_on(opened: Opened) -> None:
    from forge_cli._prompts import confirm

    session = opened.session
    if session.events:
        say(f"Session {session.id}: {session.info.title}", dim=True)
    status = session.info.status
    if status == "paused" or (status in _UNFINISHED and await confirm(f"{_UNFINISHED[status]} Carry on?")):
        await _take_line(opened, "/resume")


async def _take_line(opened: Opened, line: str) -> None:
    try:
        if starting := obey(opened, line):
            await _take_turn(opened, starting)
    except ForgeError as error:
        say_error(str(error))


async def _take_turn(opened: Opened, starting: Awaitable[Turn]) -> None:
    result = await work(opened.runtime, opened.session, starting)
    if result.status == "paused":
        say("Paused. /resume asks again; a new message declines what is open.", fg="yellow")
    elif result.status == "failed":
        say_error(result.error)
        say("/resume tries again.", dim=True)
    elif result.status == "cancelled":
        say("Cancelled. The conversation is kept.", fg="yellow")
