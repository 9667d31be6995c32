"""`full_disk.py KIND FOLDER` fills the small disk at FOLDER under a store, and prints the error."""

import asyncio
import random
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from forge_core import Runtime, StoreError
from forge_core.events import UserSaid
from forge_core.testing import ScriptedModel
from postgres_server import Postgres


async def main(url, ballast, crash):
    providers, acknowledged, noise = {"test": ScriptedModel(*["Noted."] * 200)}, [], random.Random(0)

    async def talk(session, turns):
        for _ in range(turns):
            turn = await session.send(message := noise.randbytes(20_000).hex())
            acknowledged.append(message)
            assert (await turn).text == "Noted."

    async with Runtime(store=url, providers=providers) as runtime:
        session = await runtime.session("s", {"model": "test/model"})
        await talk(session, 2)
        with suppress(OSError), ballast.open("wb", buffering=0) as file:
            while file.write(bytes(1 << 16)):
                pass
        with pytest.raises(StoreError) as caught:
            await talk(session, 100)
        print(caught.value)
        ballast.unlink()
        await talk(session, 1)
    crash()
    async with Runtime(store=url) as runtime:
        assert [event.message.text for event in await runtime.events("s", UserSaid)] == acknowledged


if __name__ == "__main__":
    kind, disk = sys.argv[1], Path(sys.argv[2])
    if kind == "sqlite":
        asyncio.run(main(f"sqlite:///{disk}/forge.db", disk / "ballast", lambda: None))
    else:
        with Postgres(disk / "server") as server:
            asyncio.run(main(server.url(), disk / "ballast", lambda: server.restart("immediate")))
