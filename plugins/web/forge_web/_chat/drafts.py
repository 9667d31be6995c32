"""Text that is still arriving, at a cost in proportion to its length.

A finished block of Markdown is rendered once. The open one is rendered again as it grows; once it is long,
only each time that it has grown by a share of itself, and between those its new text is added as it is.
"""

import re
from collections.abc import Iterator

from attrs import define, field, frozen

_FENCE = re.compile(r"\s*(?:[-*+]\s+|\d+[.)]\s+)?(`{3,}(?!.*`)|~{3,})")
_SHORT, _GROWTH = 1500, 1.2


@frozen
class Block:
    number: int
    text: str
    is_addition: bool = False
    """The text follows what was shown of the block, and does not replace it."""


@define
class Draft:
    is_markdown: bool = True
    _new: list[str] = field(factory=list)
    _number: int = 0
    _open: str = ""
    _rendered: int = 0
    _scanned: int = 0
    """Where the open block's last, unfinished line begins."""
    _fence: str = ""
    _after_blank: bool = False

    def add(self, text: str) -> None:
        self._new.append(text)

    def changes(self) -> Iterator[Block]:
        """What to show of the text that came since the last time."""
        new, self._new = "".join(self._new), []
        if not new:
            return
        self._open += new
        if self.is_markdown and "\n" in new:
            yield from self._finished_blocks()
        length = len(self._open)
        if not self._rendered or (self.is_markdown and not _SHORT < length < self._rendered * _GROWTH):
            self._rendered = length
            yield Block(self._number, self._open)
        else:
            yield Block(self._number, new, is_addition=True)

    def _finished_blocks(self) -> Iterator[Block]:
        """All that have finished, as one. A block ends at a blank line that no indented line follows."""
        cut = 0
        for line in self._open[self._scanned :].split("\n")[:-1]:
            if self._after_blank and not self._fence and line[:1].strip():
                cut = self._scanned
            self._track_fence(line)
            self._after_blank, self._scanned = not line.strip(), self._scanned + len(line) + 1
        if cut:
            yield Block(self._number, self._open[:cut])
            self._open, self._scanned = self._open[cut:], self._scanned - cut
            self._number, self._rendered = self._number + 1, 0

    def _track_fence(self, line: str) -> None:
        if not self._fence:
            self._fence = opening[1] if (opening := _FENCE.match(line)) else ""
        elif line.strip().startswith(self._fence) and not line.strip().strip(self._fence[0]):
            self._fence = ""
