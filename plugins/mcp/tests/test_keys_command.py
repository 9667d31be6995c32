"""`forge keys`."""

import asyncio
import os
import sys
from pathlib import Path

import pytest

from forge_core import Runtime
from forge_core.plugin import Table
from forge_mcp import Keyring
from support import run

NEW, OTHER = "n" * 32, "x" * 32
TOKEN, RESOURCES = "mcp/oauth/token", Table("test.resources", dict[str, str])


@pytest.fixture
async def runtime(tmp_path, monkeypatch):
    """Its secrets were sealed with the key file."""
    monkeypatch.setenv("FORGE_DATABASE_URL", url := f"sqlite:///{tmp_path}/forge.db")
    async with Runtime(store=url) as runtime:
        await (await runtime.store()).swap_values({TOKEN: (None, Keyring().seal(TOKEN, "token"))})
        await runtime.records.put(
            RESOURCES, "a", {"sealed": Keyring().seal("a", "key"), "text": "gAAAA" * 40}
        )
        yield runtime


@pytest.fixture
def forge_keys(tmp_path, monkeypatch):
    async def forge_keys(keys, *words, status=0):
        monkeypatch.setenv("FORGE_SECRET_KEY", keys)
        command = Path(sys.executable).with_name("forge"), "keys", *words
        return (await asyncio.to_thread(run, *command, status=status, cwd=tmp_path)).stderr

    return forge_keys


async def test_a_rotation_ends_with_no_need_of_the_old_key(runtime, forge_keys, monkeypatch):
    both = f"{NEW},{Path(os.environ['FORGE_HOME'], 'secret.key').read_text()}"
    assert "need an older key: 2" in await forge_keys(both, "check", status=1)
    assert "opens every stored secret (2)" in await forge_keys(both, "rotate")
    monkeypatch.setenv("FORGE_SECRET_KEY", NEW)
    assert Keyring().open(TOKEN, await (await runtime.store()).get_value(TOKEN)) == "token"
    resource = await runtime.records.get(RESOURCES, "a")
    assert (Keyring().open("a", resource["sealed"]), resource["text"]) == ("key", "gAAAA" * 40)


async def test_another_key_destroys_nothing_until_it_is_told_to_forget(runtime, forge_keys):
    async def values():
        return dict(await (await runtime.store()).list_values("", after="", limit=10))

    before = await values()
    assert "no key here opens: 2" in await forge_keys(f"{NEW},{OTHER}", "rotate", status=1)
    await forge_keys(OTHER, "forget", status=1)
    assert await values() == before
    await forge_keys("", "forget", "--yes")
    assert await values() == before
    assert "deleted: 1" in await forge_keys(OTHER, "forget", "--yes")
    assert before.keys() - await values() == {TOKEN}
