import pytest

from forge_core.plugin import SandboxError
from forge_kit.contracts.sandboxes import MB, SandboxFixtures, python, run


class Limits(SandboxFixtures):
    async def test_memory_is_limited(self, make_sandbox):
        sandbox = await make_sandbox(memory_mb=200)
        await python(sandbox, f"bytearray({20 * MB})")
        outcome = await run(sandbox, "python3", "-c", f"bytearray({300 * MB})")
        assert b"MemoryError" in outcome.stderr or outcome.status == 137

    async def test_file_size_is_limited(self, make_sandbox):
        sandbox = await make_sandbox(file_mb=1)
        assert (await run(sandbox, "bash", "-c", f"head -c {2 * MB} /dev/zero > big")).status != 0
        assert len(await sandbox.read("big", limit=2 * MB)) == MB
        with pytest.raises(SandboxError, match="1 MB") as caught:
            await sandbox.write("big", bytes(MB + 1))
        assert caught.value.reason == "too_large"
