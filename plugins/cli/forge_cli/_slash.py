"""A line of `chat`: a message, or a command such as `/attach`."""

import difflib
import shlex
from collections.abc import Awaitable
from contextlib import suppress
from pathlib import Path

from forge_cli._display.streams import say
from forge_cli._opening import Opened
from forge_core import InputError, Turn

_COMMANDS = {
    "/attach": ("FILE", "Send a file with the next message."),
    "/detach": ("", "Drop the files that wait to be sent."),
    "/model": ("[NAME]", "Show the model, or use another from the next message on."),
    "/resume": ("", "Retry a failed turn, or ask the open requests again."),
    "/help": ("", "Show this list."),
    "/exit": ("", "Leave."),
}


def obey(opened: Opened, line: str) -> Awaitable[Turn] | None:
    """The turn that the line starts, if any. `/exit` raises `EOFError`, as Ctrl-D does."""
    match line.strip().split(maxsplit=1):
        case ["/attach", files]:
            opened.attach(_paths(files))
        case ["/detach"]:
            opened.attachments.clear()
            say("No file will be sent.", dim=True)
        case ["/model", *names]:
            _choose_model(opened, *names)
        case ["/resume"]:
            return opened.session.resume()
        case ["/help"]:
            say("\n".join(f"{_usage(name):<15}{purpose}" for name, (_, purpose) in _COMMANDS.items()))
        case ["/exit"]:
            raise EOFError
        case [word, *_]:
            _refuse_slip(word)
            return opened.send(line.strip())
    return None


def _choose_model(opened: Opened, name: str | None = None) -> None:
    if name:
        opened.switch_model(name)
    say(f"The next message goes to {opened.model_name}.", dim=True)


def _paths(text: str) -> list[str]:
    """A name may have spaces, and a file that is dragged onto a terminal arrives quoted."""
    with suppress(ValueError, OSError, RuntimeError):
        if not Path(text).expanduser().exists():
            return shlex.split(text)
    return [text]


def _refuse_slip(word: str) -> None:
    """Other words with a slash, such as paths, begin ordinary messages."""
    if word.startswith("/") and (meant := difflib.get_close_matches(word, _COMMANDS, 1, cutoff=0.8)):
        raise InputError(f"Write {_usage(meant[0])}. /help lists the commands.")


def _usage(name: str) -> str:
    return f"{name} {_COMMANDS[name][0]}".strip()
