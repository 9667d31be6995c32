"""Another process: `rival.py ROLE URL`. It says "ready", and goes on at a line of input."""

import asyncio
import sys

from forge_core import Runtime, SessionInfo, StoreError
from forge_core.plugin import LogEntry


async def wait_for_the_test(*_):
    print("ready", flush=True)
    await asyncio.to_thread(sys.stdin.readline)


async def claimed(runtime):
    claim = await (await runtime.store()).claim("s", print)
    await claim.append([LogEntry(1, "x", 1, "{}")], SessionInfo(id="s", status="running"))
    return claim


async def hold(runtime):
    claim = await claimed(runtime)
    await wait_for_the_test()
    await report(claim.append([LogEntry(2, "x", 1, '"late"')], None))
    await (await runtime.store()).claim("next", print)
    await wait_for_the_test()


async def hand_over(runtime):
    claim, info = await claimed(runtime), SessionInfo(id="s", status="running")
    await report(
        (await runtime.store()).hand_over(claim, [LogEntry(2, "x", 1, '"late"')], info, wait_for_the_test)
    )


async def count(runtime):
    await wait_for_the_test()
    store = await runtime.store()

    async def add_one(keys):
        while True:
            old = {key: await store.get_value(key) for key in keys}
            if await store.swap_values({key: (text, str(int(text or 0) + 1)) for key, text in old.items()}):
                return

    for _ in range(10):
        await asyncio.gather(add_one("abc"), add_one("cba"))
    print("alembic" in sys.modules or "sqlalchemy" in sys.modules)


async def report(write):
    try:
        await write
        print("stored", flush=True)
    except StoreError as error:
        print(error, flush=True)


async def main(role, url):
    async with Runtime(store=url) as runtime:
        await globals()[role](runtime)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
