"""Server-sent events, from bytes that may be split anywhere."""

from codecs import BOM_UTF8
from collections.abc import Iterator

from ._failures import unreadable

MAX_BYTES = 16 * 2**20


class EventParser:
    """Lines are cut before they are decoded, so only CR and LF end one: U+2028 is legal inside JSON."""

    def __init__(self) -> None:
        self._partial: list[bytes] = []
        self._data: list[bytes] = []
        self._name = ""
        self._size = 0
        self._after_cr = False

    def feed(self, chunk: bytes) -> Iterator[tuple[str, str]]:
        """The name and the data of each event that this chunk completes."""
        self._size += len(chunk)
        for line in self._lines(chunk):
            if line.startswith(b"data:"):
                self._data.append(line[5:])
            elif line:
                self._read_field(line)
            else:
                name, data = self._name, self._data
                self._name, self._data, self._size = "", [], 0
                if data or name:
                    yield name, b"\n".join(data).decode("utf-8", "replace").strip()
        if self._size > MAX_BYTES:
            raise unreadable(f"an event of more than {MAX_BYTES:,} bytes")

    def _lines(self, chunk: bytes) -> list[bytes]:
        if self._after_cr:
            chunk = chunk.removeprefix(b"\n")
        self._after_cr = chunk.endswith(b"\r")
        lines = chunk.splitlines()
        rest = lines.pop() if lines and not chunk.endswith((b"\n", b"\r")) else b""
        if lines and self._partial:
            lines[0] = b"".join([*self._partial, lines[0]])
            self._partial.clear()
        if rest:
            self._partial.append(rest)
        return lines

    def _read_field(self, line: bytes) -> None:
        field, _, value = line.removeprefix(BOM_UTF8).partition(b":")
        if field == b"event":
            self._name = value.decode("utf-8", "replace").strip()
        elif field == b"data":
            self._data.append(value)
