"""The little Markdown that the pages need."""

import re
from collections.abc import Iterable, Sequence

_NOTE = "<!-- Generated from the code by `uv run noxfile.py -s reference`. Do not edit. -->"


def page(title: str, *parts: str) -> str:
    return "\n\n".join([_NOTE, f"# {title}", *filter(None, parts)]) + "\n"


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Without its empty columns. Nothing if there are no rows."""
    columns = [column for column in zip(headings, *rows, strict=True) if any(column[1:])]
    lines = ["| " + " | ".join(map(_cell, row)) + " |" for row in zip(*columns, strict=True)]
    return "\n".join([lines[0], "|" + "---|" * len(columns), *lines[1:]]) if lines else ""


def code(text: str) -> str:
    """Renderers disagree on a bar within a table's code span, so it stands between two."""
    return r" \| ".join(f"`{part.strip()}`" for part in text.split("|")) if text else ""


def prose(text: str) -> str:
    """Keeps `<name>` and `*` as text, outside code spans."""
    return re.sub(r"(`[^`]*`)|[<*]", lambda found: found[1] or {"<": "&lt;", "*": r"\*"}[found[0]], text)


def _cell(text: str) -> str:
    return re.sub(r"(?<!\\)\|", r"\\|", " ".join(text.split()))
