import asyncio
import sys
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import pytest

from forge_core import Runtime, SessionBusy, SessionInfo
from forge_core.plugin import LogEntry
from postgres_server import Postgres


class Bench:
    """Opens stores as separate processes would, and closes them after the test."""

    def __init__(self, closing, url=None):
        self.closing, self.url = closing, url

    async def store(self, url=None, **settings):
        query = "&".join(f"{name}={value}" for name, value in settings.items())
        runtime = await self.closing.enter_async_context(Runtime(store=f"{url or self.url}?{query}"))
        return await runtime.store()

    async def running(self, store, session="s", deliver=print):
        """The claim on a new session, which has one entry."""
        claim = await store.claim(session, deliver)
        await claim.append([self.entry(1)], SessionInfo(id=session, status="running"))
        return claim

    async def take_over(self, store, session="s"):
        while True:
            with suppress(SessionBusy):
                return await store.claim(session, print)
            await asyncio.sleep(0.02)

    async def process(self, *arguments):
        """`rival.py`, once it has said that it is ready."""
        pipes = dict.fromkeys(("stdin", "stdout"), asyncio.subprocess.PIPE)
        script = Path(__file__).with_name("rival.py")
        process = await asyncio.create_subprocess_exec(sys.executable, script, *arguments, **pipes)
        self.closing.push_async_callback(process.wait)
        self.closing.callback(lambda: process.returncode is None and process.kill())
        assert await process.stdout.readline() == b"ready\n"
        return process

    async def cable(self):
        cable = Cable(urlsplit(self.url).port)
        server = await asyncio.start_server(cable.connect, "127.0.0.1", 0)
        self.closing.callback(cable.unplug)
        self.closing.callback(server.close)
        cable.url = self.url.replace(f":{cable.port}/", f":{server.sockets[0].getsockname()[1]}/")
        return cable

    def sql(self, statement, *values):
        with psycopg.connect(self.url, autocommit=True) as connection:
            cursor = connection.execute(statement, values or None)
            return cursor.fetchall() if cursor.rownumber is not None else None

    def abandoned(self):
        return self.sql("SELECT id FROM forge_sessions WHERE status = 'running' AND NOT forge_is_claimed(id)")

    @staticmethod
    def entry(seq, data="{}"):
        return LogEntry(seq, "x", 1, data)

    @staticmethod
    async def until(condition):
        while not condition():  # noqa: ASYNC110 - it is in the database
            await asyncio.sleep(0.02)


class Cable:
    """Between a store and the server. It breaks once, at the request that holds `loses_request` or
    at the reply to the one that holds `loses_reply`."""

    def __init__(self, port):
        self.port, self._ends = port, []
        self.loses_request = self.loses_reply = None

    async def connect(self, from_client, to_client):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self.port)
        self._ends += [to_client, to_server]
        doomed = False

        async def up():
            nonlocal doomed
            while data := await from_client.read(1 << 16):
                if self.loses_request and self.loses_request in data:
                    self.loses_request = None
                    return
                if self.loses_reply and self.loses_reply in data:
                    self.loses_reply, doomed = None, True
                to_server.write(data)

        async def down():
            while (data := await from_server.read(1 << 16)) and not doomed:
                to_client.write(data)

        async def carry(direction):
            with suppress(OSError):
                await direction
            to_client.close()
            to_server.close()

        with suppress(asyncio.CancelledError):  # The test is over.
            await asyncio.gather(carry(up()), carry(down()))

    def unplug(self):
        for end in self._ends:
            end.close()


@pytest.fixture
async def bench(postgres_url):
    async with AsyncExitStack() as closing:
        yield Bench(closing, postgres_url)


@pytest.fixture(scope="module")
def _expendable(tmp_path_factory, postgres):
    # The log is synced only by commits that ask for it, so a crash loses the others.
    with Postgres(tmp_path_factory.mktemp("expendable"), wal_writer_delay="10s") as server:
        yield server


@pytest.fixture
async def fragile(_expendable):
    """A bench whose `server` the test may stop."""
    async with AsyncExitStack() as closing:
        bench = Bench(closing, _expendable.start().new_database())
        bench.server = _expendable
        yield bench
