"""Markdown text as lines for the terminal."""

from collections.abc import Iterable
from typing import ClassVar

from markdown_it import MarkdownIt
from markdown_it.token import Token
from rich.console import Console, ConsoleOptions, RenderResult
from rich.markdown import Markdown, MarkdownElement, TableElement
from rich.table import Table
from rich.text import Text

from forge_cli._display.text import printable

# rich would hide HTML, as in List<String>, and link definitions. Off, they stay text.
_PARSER = MarkdownIt("commonmark", {"html": False}).enable(["strikethrough", "table"]).disable("reference")


def render(console: Console, source: str) -> list[Text]:
    """Without blank lines around them, or padding that would be copied along with them."""
    markdown = _Markdown("", code_theme="ansi_dark", hyperlinks=False)
    markdown.parsed = _PARSER.parse(printable(source))
    _tidy(markdown.parsed)
    lines = [
        Text.assemble(*((segment.text, segment.style or "") for segment in segments))
        for segments in console.render_lines(markdown, pad=False)
    ]
    for line in lines:
        line.rstrip()
    filled = [number for number, line in enumerate(lines) if line]
    return lines[filled[0] : filled[-1] + 1] if filled else []


def _tidy(tokens: Iterable[Token]) -> None:
    for token in tokens:
        token.content = printable(token.content)  # Again, as an entity can spell a control character.
        if token.type == "softbreak":  # Models mean the lines that they break.
            token.type = "hardbreak"
        _tidy(token.children or ())


class _UncutTable(TableElement):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for table in super().__rich_console__(console, options):
            for column in table.columns if isinstance(table, Table) else ():
                column.overflow = "fold"
            yield table


class _Markdown(Markdown):
    elements: ClassVar[dict[str, type[MarkdownElement]]] = Markdown.elements | {"table_open": _UncutTable}
