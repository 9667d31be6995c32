"""The redrawn foot of the terminal: a spinner, or the end of the reply that is arriving."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, RLock, Thread
from typing import Any, TextIO

from rich.console import Console, RenderableType
from rich.live import Live
from rich.spinner import Spinner
from rich.text import Text

from forge_cli._display.markdown_stream import MarkdownStream
from forge_cli._display.streams import can_draw
from forge_cli._display.text import one_line

_REDRAW_SECONDS = 1 / 12


class LiveArea:
    """Until it is closed, it makes way for all that is written to `sys.stderr`, such as a progress bar."""

    def __init__(self) -> None:
        self._stderr = sys.stderr
        self._answers, self._progress = _Console(file=sys.stdout), _Console(file=sys.stderr)
        self._spinner = Spinner("dots" if can_draw() else "line", style="cyan")
        self._reply: MarkdownStream | None = None
        self._live: Live | None = None
        self._lock = RLock()  # Downloads report from other threads.
        self._line_is_taken = self._is_aside = False
        self._closed = Event()
        sys.stderr = _Intercepted(sys.stderr, self._write_above)
        Thread(target=self._redraw_until_closed, daemon=True).start()

    def spin(self, label: str) -> None:
        with self._lock:
            self._spinner.text = Text(one_line(label, max(self._progress.width - 3, 20)), style="dim")
            self._draw()

    def add_text(self, text: str) -> None:
        with self._lock:
            if self._reply is None:
                self._erase()
                self._reply, self._line_is_taken = MarkdownStream(self._answers), False
            self._reply.add(text)
            self._draw()

    def end_text(self, whole: str | None = None) -> None:
        """Print what is left of the reply, for good. `whole` replaces what was streamed."""
        with self._lock:
            self._erase()
            reply, self._reply = self._reply or MarkdownStream(self._answers), None
            reply.end(whole)

    def drop_text(self) -> bool:
        """Take the reply off the screen. False if some of it has already scrolled out of reach."""
        with self._lock:
            self._erase()
            reply, self._reply = self._reply, None
            return not (reply and reply.has_printed)

    @contextmanager
    def aside(self) -> Iterator[None]:
        """Draw nothing during the block, so that a prompt can."""
        with self._lock:
            self._erase()
            self._is_aside = True
        try:
            yield
        finally:
            self._is_aside = self._line_is_taken = False

    def close(self) -> None:
        with self._lock:
            self._closed.set()
            self.end_text()
            sys.stderr = self._stderr

    def _write_above(self, text: str) -> None:
        with self._lock:
            self._erase()
            self._stderr.write(text)
            self._stderr.flush()
            self._line_is_taken = not text.endswith(("\n", "\r"))
            self._draw()

    def _redraw_until_closed(self) -> None:
        """rich's own thread could redraw in the middle of a print, which then erases the wrong lines."""
        while not self._closed.wait(_REDRAW_SECONDS):
            with self._lock:
                if self._live:
                    self._live.refresh()

    def _draw(self) -> None:
        if self._live or self._closed.is_set() or self._is_aside or self._line_is_taken:
            return
        if self._reply:
            self._start(self._reply, self._answers)
        elif self._stderr.isatty():
            self._start(self._spinner, self._progress)

    def _start(self, content: RenderableType, console: Console) -> None:
        self._live = Live(
            content,
            console=console,
            transient=True,
            auto_refresh=False,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        self._live.start()

    def _erase(self) -> None:
        if self._live:
            self._live.update("")  # Stopping draws it once more.
            self._live.stop()
            self._live = None


class _Console(Console):
    def show_cursor(self, show: bool = True) -> bool:
        """Never hide the cursor: a killed process could not bring it back."""
        return False


class _Intercepted:
    """A stream whose writes go to a function."""

    def __init__(self, stream: TextIO, write: Callable[[str], None]) -> None:
        self._stream, self._write = stream, write

    def write(self, text: str) -> int:
        if text:
            self._write(text)
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
