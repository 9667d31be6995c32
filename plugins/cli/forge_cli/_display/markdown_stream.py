"""Markdown that arrives in pieces.

A terminal cannot redraw what has scrolled away. So once a reply outgrows the screen, its finished blocks
are printed for good, and no redraw ever handles more than a screenful.
"""

import re

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from forge_cli._display.markdown import render

_FENCE = re.compile(r"\s*(?:[-*+]\s+|\d+[.)]\s+)?(`{3,}(?!.*`)|~{3,})")


class MarkdownStream:
    def __init__(self, console: Console) -> None:
        self._console = console
        self._printed: list[str] = []
        self._lines: list[str] = []
        """The whole lines that are not printed yet."""
        self._fences: list[str] = []
        """For each of them, the line that opened the code block that it is in."""
        self._fence = self._fence_line = ""
        self._pieces: list[str] = []
        """Of the line that is arriving."""
        self._finished = self._rows = 0
        """How many lines belong to finished blocks, and about how many rows all the lines need."""

    @property
    def has_printed(self) -> bool:
        return bool(self._printed)

    def add(self, text: str) -> None:
        *endings, rest = text.split("\n")
        for ending in endings:
            line, self._pieces = "".join([*self._pieces, ending, "\n"]), []
            self._add_line(line)
        self._pieces.append(rest)

    def end(self, whole: str | None = None) -> None:
        printed = "".join(self._printed)
        self._print("".join(self._lines + self._pieces) if whole is None else whole.removeprefix(printed))

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        """The end of what is not printed yet."""
        height = max(console.height - 2, 1)
        screenful = height * console.width
        lines, fences = self._lines[-height:], self._fences[-height:]
        source = "".join([line[-screenful:] for line in lines] + self._pieces[-screenful:])[-screenful:]
        rows = render(console, (fences[0] if fences else "") + source)
        yield Text("\n").join(self._spaced(rows)[-height:])

    def _add_line(self, line: str) -> None:
        after_blank = bool(self._lines) and self._lines[-1].isspace()
        if after_blank and not self._fence and not line[0].isspace():
            self._finished = len(self._lines)
        self._lines.append(line)
        self._fences.append(self._fence_line)
        self._track_fence(line)
        self._rows += self._rows_of(line)
        if self._finished and self._rows > self._console.height // 2:
            self._print_finished()

    def _track_fence(self, line: str) -> None:
        if not self._fence:
            if opening := _FENCE.match(line):
                self._fence, self._fence_line = opening[1], line[opening.start(1) :]
        elif line.strip().startswith(self._fence) and not line.strip().strip(self._fence[0]):
            self._fence = self._fence_line = ""

    def _print_finished(self) -> None:
        source = "".join(self._lines[: self._finished])
        del self._lines[: self._finished], self._fences[: self._finished]
        self._finished, self._rows = 0, sum(map(self._rows_of, self._lines))
        self._print(source)

    def _print(self, source: str) -> None:
        rows = self._spaced(render(self._console, source))
        self._printed.append(source)
        if rows:
            self._console.print(Text("\n").join(rows), soft_wrap=True)

    def _spaced(self, rows: list[Text]) -> list[Text]:
        return [Text(), *rows] if rows and self._printed else rows

    def _rows_of(self, line: str) -> int:
        return len(line) // self._console.width + 1
