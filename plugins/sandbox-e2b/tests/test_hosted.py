"""E2B itself, which charges for it. Collected only when E2B_API_KEY is set."""

import os
import random
import secrets

import pytest
from e2b import AsyncSandbox, SandboxQuery

from forge_core.plugin import SandboxOptions
from forge_kit.contracts import SandboxContract

KEY = os.environ.get("E2B_API_KEY", "")  # Now, because the root conftest clears it for each test.

pytestmark = pytest.mark.live


@pytest.fixture
def stand_in(_own_environment, monkeypatch):
    """None here."""
    monkeypatch.setenv("E2B_API_KEY", KEY)


class TestHosted(SandboxContract):
    pass


async def test_another_process_finds_and_resumes_a_paused_sandbox(provider, open_provider, bash):
    id, options, content = secrets.token_hex(16), SandboxOptions(), random.Random(0).randbytes(1 << 20)
    await provider.create(id, options)
    try:
        async with provider.attach(id, options) as sandbox:
            await sandbox.write("data", content)
            assert KEY not in await bash(sandbox, "env")
        [listed] = await AsyncSandbox.list(SandboxQuery(metadata={"forge_sandbox": id})).next_items()
        await AsyncSandbox.pause(listed.sandbox_id)
        async with open_provider() as other, other.attach(id, options) as sandbox:
            assert await sandbox.read("data", limit=len(content)) == content
    finally:
        await provider.destroy(id)
