"""A server on loopback that gives whatever bytes it is told to."""

import asyncio
import re
from collections.abc import Sequence
from contextlib import asynccontextmanager, suppress

from attrs import frozen


@frozen
class Response:
    chunks: Sequence[bytes]
    status: int = 200
    hangs: bool = False
    """After its chunks, it waits for the client to leave."""


class ModelServer:
    """Gives its `responses` in order, and then the last again and again."""

    def __init__(self, content_type):
        self.responses, self.bodies, self.left = [], [], 0
        self._content_type, self._serving = content_type, set()

    @asynccontextmanager
    async def listening(self):
        self.listener = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self.listener.sockets[0].getsockname()[1]}"
        try:
            yield self
        finally:
            self.listener.close()
            for task in self._serving:
                task.cancel()
            await asyncio.gather(*self._serving, return_exceptions=True)

    def _accept(self, reader, writer):
        self._serving.add(asyncio.create_task(self._serve(reader, writer)))

    async def _serve(self, reader, writer):
        try:
            with suppress(ConnectionError, asyncio.IncompleteReadError):
                length = re.search(rb"(?im)^content-length: *(\d+)", await reader.readuntil(b"\r\n\r\n"))
                self.bodies.append(await reader.readexactly(int(length[1]) if length else 0))
                response = self.responses[min(len(self.bodies), len(self.responses)) - 1]
                kind = self._content_type if response.status == 200 else "text/plain"
                head = f"HTTP/1.1 {response.status} -\r\nContent-Type: {kind}\r\nConnection: close\r\n\r\n"
                for chunk in (head.encode(), *response.chunks):
                    writer.write(chunk)
                    await writer.drain()
                    await asyncio.sleep(0)  # The client reads each chunk apart.
                if response.hangs:
                    await reader.read()
        finally:
            self.left += 1
            writer.close()
