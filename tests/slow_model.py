"""A model that a test can hold in mid-reply, on a server in another thread."""

import asyncio
import threading

from forge_core import Reply


class Latch(threading.Event):
    """Set by the test, and awaited on the server's loop."""

    async def opened(self):
        while not self.is_set():  # noqa: ASYNC110 - it is set from another thread
            await asyncio.sleep(0.005)


class Slow:
    """A provider. In each reply, text is streamed, a latch is waited for and None starts the reply again."""

    def __init__(self, *replies):
        self._replies = list(replies)

    async def reply(self, request, stream):
        text = ""
        for part in self._replies.pop(0):
            if isinstance(part, Reply):
                return part
            if isinstance(part, Latch):
                await part.opened()
            elif part is None:
                text = stream.restart("Overloaded.") or ""
            else:
                text += stream.text(part) or part
        return Reply(text)
