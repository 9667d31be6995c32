"""A unified diff, by file. It may have been cut short, so no line is an error."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise, takewhile

from attrs import Factory, define

MAX_LINES = 4000
_HUNK = re.compile(r"@@ -(\d{1,12})(?:,(\d{1,12}))? \+(\d{1,12})(?:,(\d{1,12}))? @@ ?(.*)", re.DOTALL)
_HEADERS = {"new file": "New", "deleted file": "Deleted", "rename from": "Renamed", "old mode": "Permissions"}


@define
class Line:
    sign: str
    """`+`, `-` or a space; and nothing for a note, such as the start of a hunk."""
    text: str
    old: int | None = None
    new: int | None = None
    changed: tuple[int, int] = (0, 0)
    """The part that differs from the line that it replaces, or that replaces it."""


@define
class File:
    name: str = ""
    old_name: str = ""
    status: str = ""
    binary: bool = False
    added: int = 0
    removed: int = 0
    lines: list[Line] = Factory(list)
    left_out: int = 0
    """How many lines came after the first `MAX_LINES` of the diff."""


def files_of(diff: str) -> list[File]:
    files: list[File] = []
    lines = iter(diff.removesuffix("\n").split("\n"))
    for text in lines:
        if text.startswith("diff --git ") or not files:
            files.append(File())
        if hunk := _HUNK.match(text):
            files[-1].lines += _hunk(hunk, lines)
        else:
            _read_header(files[-1], text)
    room = MAX_LINES
    for file in files:
        file.added, file.removed = (sum(line.sign == sign for line in file.lines) for sign in "+-")
        file.left_out, file.lines = len(file.lines[room:]), file.lines[:room]
        room -= len(file.lines)
        _mark_changes(file.lines)
    return files if diff else []


def _read_header(file: File, text: str) -> None:
    if text.startswith("diff --git "):
        names = text.removeprefix("diff --git ")  # But for a rename, it has the same name twice.
        file.name = names[len(names) // 2 + 1 :].strip('"').removeprefix("b/")
    elif text.startswith("+++ "):
        file.name = file.name or text.removeprefix("+++ ")
    elif text.startswith("rename to "):
        file.name = text.removeprefix("rename to ")
    elif text.startswith("rename from "):
        file.old_name = text.removeprefix("rename from ")
    elif text.startswith("\\"):
        file.lines.append(Line("", text[2:]))
    file.binary |= text.startswith("Binary files ")
    file.status = next((status for start, status in _HEADERS.items() if text.startswith(start)), file.status)


def _hunk(header: re.Match[str], rest: Iterator[str]) -> Iterator[Line]:
    """Lines are counted, since a removed `-- note` looks like a header."""
    old, new = int(header[1]), int(header[3])
    old_end, new_end = old + int(header[2] or 1), new + int(header[4] or 1)
    if max(old, new) > 1:
        yield Line("", f"⋯ {header[5]}")
    while (old < old_end or new < new_end) and (text := next(rest, None)) is not None:
        if (sign := text[:1] or " ") == "\\":
            yield Line("", text[2:])
            continue
        yield Line(
            sign, text[1:].removesuffix("\r"), None if sign == "+" else old, None if sign == "-" else new
        )
        old, new = old + (sign != "+"), new + (sign != "-")


def _mark_changes(lines: list[Line]) -> None:
    runs = [[*run] for _, run in groupby(lines, lambda line: line.sign)]
    for removed, added in pairwise(runs):
        if (removed[0].sign, added[0].sign) == ("-", "+") and len(removed) == len(added):
            for old, new in zip(removed, added, strict=True):
                _mark_words(old, new)


def _mark_words(old: Line, new: Line) -> None:
    """Those between what both lines begin and end with, unless that is no word at all."""
    before, after = (re.findall(r"\w+|\W", line.text) for line in (old, new))
    head = _shared(before, after)
    tail = _shared(before[len(head) :][::-1], after[len(head) :][::-1])
    if any(word.isalnum() for word in head + tail):
        for line in (old, new):
            line.changed = (len("".join(head)), len(line.text) - len("".join(tail)))


def _shared(one: list[str], other: list[str]) -> list[str]:
    return [word for word, _ in takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))]
