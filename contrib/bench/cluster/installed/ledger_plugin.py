"""The tools of the servers and workers. Each write is a request to the ledger, which keeps repeats too."""

import os

import aiohttp

from forge_core import hookimpl, tool


async def _write(entry: str) -> str:
    async with aiohttp.request("POST", os.environ["LEDGER_URL"], data=entry, raise_for_status=True):
        return entry


@tool(effect="write")
async def pay(entry: str) -> str:
    """Write an entry, once the user has allowed it."""
    return await _write(entry)


async def note(entry: str) -> str:
    """Write an entry unasked."""
    return await _write(entry)


@tool(effect="read-only")
async def look_up(entry: str) -> str:
    """Give 1 KiB of text."""
    return os.urandom(512).hex()


@hookimpl
def forge_tool_sources() -> list[object]:
    return [pay, note, look_up]
