import pytest

from forge_kit.contracts import IsolatedSandboxContract, SandboxContract


class TestLocal(IsolatedSandboxContract):
    @pytest.fixture
    def swap_attempts(self):
        return 500


class TestUnisolated(SandboxContract):
    # It can kill only the process group, as its docs say.
    test_leaving_the_block_kills_a_detached_child = None

    @pytest.fixture
    def backend(self, backends):
        return backends["unisolated"]
