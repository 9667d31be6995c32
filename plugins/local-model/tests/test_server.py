"""The child that serves a model: who can reach it, what it knows, and when it ends."""

import asyncio
import os
import select
import signal
import sys
from pathlib import Path

import httpx
import pytest

from forge_core import ModelError
from forge_local_model._model import Model
from forge_local_model._server import run_server

PARENT = """
import asyncio, pathlib, sys
from forge_local_model._model import Model
from forge_local_model._server import run_server

async def main(path):
    async with run_server(path, Model(source=path)):
        print("serving", flush=True)
        await asyncio.Event().wait()

asyncio.run(main(pathlib.Path(sys.argv[1])))
"""


async def test_the_server_is_private_and_holds_no_secrets(tiny_gguf, monkeypatch, logs, servers):
    monkeypatch.setenv("ACME_KEY", "a secret")
    async with run_server(tiny_gguf, Model(source=tiny_gguf)) as server:
        (pid,) = servers()
        visible = Path(f"/proc/{pid}/cmdline").read_text() + Path(f"/proc/{pid}/environ").read_text()
        assert server.address.startswith("http://127.0.0.1:")
        assert "a secret" not in visible
        assert server.api_key not in visible
        assert os.getsid(pid) != os.getsid(0), "the terminal's Ctrl-C would reach it"

        async with httpx.AsyncClient(base_url=server.address, trust_env=False) as client:
            question = {"messages": [{"role": "user", "content": "hi"}], "max_tokens": 1}
            refused = await client.post("/v1/chat/completions", json=question)
            headers = {"Authorization": f"Bearer {server.api_key}", "Origin": "https://site.example"}
            served = await client.post("/v1/chat/completions", json=question, headers=headers)
        assert (refused.status_code, served.status_code) == (401, 200)
        assert not served.headers.get("Access-Control-Allow-Origin")
    assert not servers()
    assert not list(logs.glob("*.log"))


async def test_the_server_ends_when_its_parent_is_killed(tiny_gguf, servers):
    parent = await asyncio.create_subprocess_exec(
        sys.executable, "-c", PARENT, tiny_gguf, stdout=asyncio.subprocess.PIPE
    )
    assert await parent.stdout.readline() == b"serving\n"
    (pid,) = servers(parent.pid)
    process = os.pidfd_open(pid)
    parent.send_signal(signal.SIGKILL)
    await parent.wait()
    ended, _, _ = select.select([process], [], [], 60)
    os.close(process)
    assert ended


async def test_a_damaged_file_is_reported_with_the_log(tiny_gguf, tmp_path, logs, servers):
    damaged = tmp_path / "damaged.gguf"
    damaged.write_bytes(tiny_gguf.read_bytes()[:-5000])
    with pytest.raises(ModelError, match=r"(?s)could not load .*damaged.gguf.*corrupted or incomplete"):
        async with run_server(damaged, Model(source=damaged)):
            pass
    assert len(list(logs.glob("*.log"))) == 1
    assert not servers()
