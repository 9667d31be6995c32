"""A refusal of a spec, as a list of problems, each at its line where that can be known."""

import re

from attrs import frozen

from forge_web._messages import plainly
from forge_web._playground.document import Document

MAX_SHOWN = 20


@frozen
class Problem:
    text: str
    line: int | None = None


def problems_in(document: Document | None, message: str) -> list[Problem]:
    """`document` is None if the text could not be read."""
    found = [_placed(document, text) for text in plainly(message).splitlines()[:MAX_SHOWN]]
    return sorted(found, key=lambda problem: problem.line or 0)


def _placed(document: Document | None, text: str) -> Problem:
    if syntax := re.fullmatch(r"line (\d+), column \d+: (.*)", text):
        return Problem(syntax[2], int(syntax[1]))
    if document is None:
        return Problem(text)
    if (skill := re.search(r"agent-skill:\S*\d", text)) and (at := document.text.find(skill[0])) >= 0:
        return Problem(text, document.text.count("\n", 0, at) + 1)
    return Problem(text, document.line_of(text.partition(": ")[0]))
