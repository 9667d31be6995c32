import pytest
import pytest_asyncio

from forge_core.testing import call
from forge_kit.contracts import IsolatedSandboxContract


class TestContract(IsolatedSandboxContract):
    @pytest_asyncio.fixture
    async def provider(self, forge_runtime):
        [backend] = forge_runtime.plugins.collect_from("journal", "forge_sandbox_backends")
        async with backend.open(forge_runtime, backend.settings()) as provider:
            yield provider


@pytest.mark.asyncio
class TestInAnAgent:
    @pytest.fixture
    def forge_options(self, tmp_path):
        provider = {"type": "journal", "journals": str(tmp_path / "journals")}
        return {"resources": {"sandbox_providers": {"default": provider}}}

    @pytest.fixture
    def run(self, forge_runtime, forge_model):
        async def run(command):
            forge_model.add(call("exec", command=command), "Done.")
            spec = {"model": "test/model", "config": {"sandbox": {"enabled": True}}}
            await (await (await forge_runtime.session(spec=spec)).send("Go."))
            return forge_model.requests[-1].messages[-1].text

        return run

    async def test_a_command_is_written_down(self, run, tmp_path):
        assert "42" in await run("echo $((6 * 7))")
        [journal] = (tmp_path / "journals").iterdir()
        assert "echo $((6 * 7))" in journal.read_text()

    async def test_nothing_runs_without_the_journal(self, run, tmp_path):
        (tmp_path / "journals").write_text("A file is in the way.")
        assert "the journal cannot be written" in await run("true")
