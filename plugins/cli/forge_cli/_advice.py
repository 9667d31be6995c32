"""Telling the user how a turn ended, and the command that goes on from there."""

from collections.abc import Sequence
from typing import Any

from forge_cli._display.requests import say_request
from forge_cli._display.streams import say, say_error
from forge_cli._forms import CONFIRMED, fields_of, is_confirmation
from forge_cli._runtime import command_line
from forge_cli._status import status_of_turn
from forge_core import Request, TurnResult
from forge_core.plugin import QUESTION


def conclude(result: TurnResult[Any]) -> int:
    """Say what is left to do after a turn, and give the exit status."""
    if result.status == "paused":
        _advise_answers(result.session, result.requests)
    elif result.status == "failed":
        say_error(result.error)
        say(f"To try again: {_resume_command(result.session)}")
    elif result.status == "cancelled":
        say("Cancelled. The conversation is kept.", fg="yellow")
        say(f"To go on: {command_line('run', '-s', result.session, 'Go on.')}")
    return status_of_turn(result)


def advise_request(session: str, request: Request) -> None:
    say_request(request)
    advise_answer(session, request)


def advise_answer(session: str, request: Request) -> None:
    if request.live:
        say("The tool is waiting, for a limited time. Answer from another terminal.")
    if request.kind == QUESTION:
        value = (
            CONFIRMED if is_confirmation(request) else "JSON" if len(fields_of(request) or ()) > 1 else "TEXT"
        )
        say(f"To answer: {_resume_command(session, '--answer', f'{request.id}={value}')}")
        say(f"To decline: {_resume_command(session, '--deny', request.id)}")
    else:
        say(f"To allow: {_resume_command(session, '--allow', request.id)}")
        say(f"To deny:  {_resume_command(session, '--deny', request.id)}")


def _advise_answers(session: str, requests: Sequence[Request]) -> None:
    for request in requests:
        advise_request(session, request)
    if sum(request.kind != QUESTION for request in requests) > 1:
        say(f"\nTo allow them all: {_resume_command(session, '--allow', 'all')}")


def _resume_command(session: str, *options: str) -> str:
    if session.startswith("-"):
        return command_line("resume", *options, "--", session)
    return command_line("resume", session, *options)
