import pytest

from forge_core.plugin import SandboxError, SandboxGone, SandboxOptions
from forge_kit.contracts.sandboxes import MB, SandboxFixtures, bash, new_id, run


class Lifetimes(SandboxFixtures):
    @pytest.mark.parametrize("temporary", [False, True])
    async def test_files_outlast_an_attachment_until_the_sandbox_is_destroyed(self, provider, temporary):
        id, options = new_id(), SandboxOptions(temporary=temporary)
        await provider.create(id, options)
        try:
            async with provider.attach(id, options) as sandbox:
                await sandbox.write("notes.txt", b"kept")
                await bash(sandbox, "echo also > more.txt")
            async with provider.attach(id, options) as sandbox:
                assert await bash(sandbox, "cat notes.txt more.txt") == "keptalso\n"
        finally:
            await provider.destroy(id)
        with pytest.raises(SandboxGone):
            async with provider.attach(id, options):
                pass
        await provider.destroy(id)

    async def test_an_unknown_sandbox_is_gone_and_is_not_made(self, provider):
        id = new_id()
        for _ in range(2):
            with pytest.raises(SandboxGone):
                async with provider.attach(id, SandboxOptions()):
                    pass
            await provider.destroy(id)

    async def test_a_sandbox_destroyed_while_attached_is_gone_for_every_use(self, provider, make_sandbox):
        sandbox = await make_sandbox(id := new_id())
        await sandbox.write("notes.txt", b"lost")
        await provider.destroy(id)
        with pytest.raises(SandboxGone):
            await sandbox.write("notes.txt", b"again")
        with pytest.raises(SandboxGone):
            await sandbox.read("notes.txt", limit=MB)
        with pytest.raises(SandboxGone):
            await run(sandbox, "true")

    async def test_attachments_share_files_and_outlast_each_other(self, provider, make_sandbox):
        first = await make_sandbox(id := new_id())
        async with provider.attach(id, SandboxOptions()) as second:
            await second.write("shared", b"one")
            assert await first.read("shared", limit=MB) == b"one"
        assert await bash(first, "cat shared") == "one"

    async def test_sandboxes_have_their_own_files(self, make_sandbox):
        first, second = await make_sandbox(), await make_sandbox()
        await first.write("mine", b"one")
        with pytest.raises(SandboxError):
            await second.read("mine", limit=MB)

    async def test_read_only_folders_do_not_prevent_destruction(self, provider, make_sandbox):
        sandbox = await make_sandbox(id := new_id())
        await bash(sandbox, "mkdir -p a/b/c; touch a/b/c/file; chmod 0 a/b/c; chmod 500 a/b a .")
        await provider.destroy(id)
        with pytest.raises(SandboxGone):
            await run(sandbox, "true")
