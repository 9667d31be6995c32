"""`forge mcp login` and `logout`, and the same sign-in when a turn pauses for it."""

import asyncio
import os
import sys
import threading
import webbrowser

import click

from forge_cli import pass_runtime, say
from forge_core import Answer, Request, Runtime, Session
from forge_core.plugin import LOCAL_USER

from .._settings import is_http

_user_option = click.option("--user", default=LOCAL_USER, show_default=True, help="Whose sign-in it is.")


@click.command()
@click.argument("name")
@_user_option
@pass_runtime
async def login(runtime: Runtime, name: str, user: str) -> None:
    """Sign in to a server, in the browser."""
    await _sign_in(runtime, name, user)


@click.command()
@click.argument("name")
@_user_option
@pass_runtime
async def logout(runtime: Runtime, name: str, user: str) -> None:
    """Forget the sign-in to a server."""
    from .._api import sign_out

    was_signed_in = await sign_out(runtime, name, user)
    say(f"Signed out of {name}." if was_signed_in else f"You were not signed in to {name}.")


async def offer_sign_in(runtime: Runtime, session: Session, request: Request) -> Answer | None:
    name, user = request.details["server"], session.info.user
    who = "you" if user == LOCAL_USER else f"the session's user, {user!r},"  # The tokens will be theirs.
    say(f"\nMCP server {name!r} needs {who} to sign in.", fg="yellow", bold=True)
    while True:
        say("Sign in now, in the browser? [y] yes   [n] no   [l] later")
        match await _typed_line():
            case "y" | "yes":
                await _sign_in(runtime, name, user)
                return request.allow()
            case "n" | "no":
                return request.deny("The user chose not to sign in.")
            case "l" | "later" | None:
                return None


async def _sign_in(runtime: Runtime, name: str, user: str) -> None:
    from .._api import sign_in

    await sign_in(runtime, name, user, _show_url)
    say(f"Signed in to {name}.")


def _show_url(url: str) -> None:
    say(f"If no browser opens, visit this address. Ctrl-C gives up.\n{url}")
    if is_http(url):  # The server chose it, and other schemes start other programs.
        # A thread, because some browsers return only when they are closed.
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()


async def _typed_line() -> str | None:
    """None at Ctrl-D. Unlike `input`, it can be cancelled."""
    loop, ready = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(sys.stdin, ready.set)
    try:
        await ready.wait()
    finally:
        loop.remove_reader(sys.stdin)
    line = os.read(sys.stdin.fileno(), 1024)
    return line.decode(errors="replace").strip().lower() if line else None
