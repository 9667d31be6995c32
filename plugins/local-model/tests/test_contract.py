import pytest

from forge_kit.contracts import ProviderContract


class TestLocal(ProviderContract):
    @pytest.fixture
    def table(self):
        return {"type": "local"}

    @pytest.fixture
    def model(self, tiny_gguf):
        return str(tiny_gguf)
