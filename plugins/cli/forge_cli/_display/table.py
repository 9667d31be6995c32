"""Tables on standard output."""

import sys
from collections.abc import Iterable, Sequence

from forge_cli._display.text import one_line

_UNLIMITED = 10_000


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Nothing is cut, so ids can be copied; in a pipe, each row stays on one line."""
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    columns = [Column(heading, overflow="fold") for heading in headings]
    table = Table(*columns, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(one_line(cell)) for cell in row))
    Console(width=None if sys.stdout.isatty() else _UNLIMITED).print(table)
