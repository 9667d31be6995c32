"""Writing to standard output and standard error."""

import io
import json
import logging
import os
import sys
from typing import Any, TextIO

from forge_cli._display.text import printable
from forge_core import event_json
from forge_core.events import Event

_formatter: logging.Formatter | None = None


def prepare_streams() -> None:
    """Keep a closed stream, or a character that the locale lacks, from being an error."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if (stream := getattr(sys, name)) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115 - lasts as long as the process
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace" if mode == "r" else "backslashreplace")


def say_as_records(formatter: logging.Formatter) -> None:
    """From now on, each line on standard error is a log record, so that a program can read them all."""
    global _formatter
    _formatter = formatter


def say(text: str = "", **style: Any) -> None:
    """A line of progress, on standard error. `style` is as for `click.style`."""
    _say(logging.INFO, text, style)


def say_error(message: str) -> None:
    _say(logging.ERROR, f"Error: {message}", {"fg": "red"})


def emit(text: str = "", **style: Any) -> None:
    """A line of the result, on standard output. A pipe gets it unchanged."""
    _write_line(sys.stdout, printable(text) if sys.stdout.isatty() else text, style)


def emit_json(value: Any) -> None:
    emit(json.dumps(value))


def emit_event(session: str, event: Event) -> None:
    emit_json(event_json(event) | {"session": session})


def can_draw() -> bool:
    """Whether the locale has more than letters."""
    return sys.stderr.encoding.lower().startswith("utf")


class SayHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        try:
            if _formatter:
                _write_line(sys.stderr, _formatter.format(record), {})
            else:
                say(self.format(record), dim=record.levelno < logging.WARNING)
        except Exception:  # A faulty call of a logger must not fail its caller.
            self.handleError(record)


def _say(level: int, text: str, style: dict[str, Any]) -> None:
    if not _formatter:
        _write_line(sys.stderr, printable(text), style)
    elif text.strip():
        SayHandler().emit(logging.LogRecord("forge", level, "", 0, text, None, None))


def _write_line(stream: TextIO, text: str, style: dict[str, Any]) -> None:
    if style and stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb":
        import click

        text = click.style(text, **style)
    try:
        stream.write(f"{text}\n")
        stream.flush()
    except BrokenPipeError:  # A reader that leaves must not stop a turn in the middle of a write.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
