"""The keyboard while a turn runs: Ctrl-C cancels it, and a second Ctrl-C exits at once."""

import asyncio
import os
import signal
import sys
import termios
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from forge_cli._status import CANCELLED

_LOCAL_MODES = 3  # Their place in the list of terminal attributes.


def has_terminal() -> bool:
    """Whether there is somebody to ask."""
    return sys.stdin.isatty() and sys.stderr.isatty()


@contextmanager
def catching_ctrl_c(*, echo: bool = False) -> Iterator[asyncio.Event]:
    """Set an event at the first Ctrl-C. The second exits even after the block, when closing may hang."""
    loop, pressed = asyncio.get_running_loop(), asyncio.Event()
    restore_echo = _stop_echo(unless=echo)

    def first(*_: object) -> None:
        signal.signal(signal.SIGINT, second)
        loop.call_soon_threadsafe(pressed.set)

    def second(*_: object) -> None:
        restore_echo()
        os._exit(CANCELLED)

    try:
        with _handling_ctrl_c(first):
            yield pressed
    finally:
        restore_echo()


def raising_at_ctrl_c() -> AbstractContextManager[None]:
    """For code that blocks on standard input. asyncio's own Ctrl-C handler would not end the wait."""
    return _handling_ctrl_c(signal.default_int_handler)


@contextmanager
def _handling_ctrl_c(handler: Callable[..., object]) -> Iterator[None]:
    previous = signal.signal(signal.SIGINT, handler)
    try:
        yield
    finally:
        if signal.getsignal(signal.SIGINT) is handler:
            signal.signal(signal.SIGINT, previous)


def _stop_echo(*, unless: bool) -> Callable[[], None]:
    """An echoed key would move the cursor from under the text that is being redrawn."""
    if unless or not _in_foreground():
        return lambda: None
    saved, quiet = termios.tcgetattr(sys.stdout), termios.tcgetattr(sys.stdout)
    quiet[_LOCAL_MODES] &= ~termios.ECHO
    termios.tcsetattr(sys.stdout, termios.TCSANOW, quiet)

    def restore() -> None:
        if _in_foreground():
            termios.tcsetattr(sys.stdout, termios.TCSANOW, saved)

    return restore


def _in_foreground() -> bool:
    try:
        return os.tcgetpgrp(sys.stdout.fileno()) == os.getpgrp()
    except OSError:  # It is not our terminal, or not one at all.
        return False
