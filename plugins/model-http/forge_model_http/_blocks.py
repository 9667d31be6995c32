"""A long history is sent in blocks: a new copy of it all, at every step, would cost more than the step."""

BLOCK_BYTES = 2**16


class Blocks:
    """Pieces with a `separator` between them. Small ones are joined once, and large ones never copied."""

    def __init__(self, separator: bytes = b"") -> None:
        self._separator = separator
        self._full: list[bytes] = []
        self._last = bytearray()

    def add(self, *pieces: bytes) -> None:
        for piece in pieces:
            if self._full or self._last:
                self._last += self._separator
            if len(piece) >= BLOCK_BYTES:
                self._full, self._last = [*self.parts(), piece], bytearray()
                continue
            self._last += piece
            if len(self._last) >= BLOCK_BYTES:
                self._full, self._last = self.parts(), bytearray()

    def parts(self) -> list[bytes]:
        return [*self._full, bytes(self._last)] if self._last else [*self._full]
