import pytest

from forge_core.testing import call
from forge_kit.contracts import ContextManagerContract, ToolSourceContract


class Memory:
    plugin_name = "memory"

    @pytest.fixture
    def spec(self):
        return {"config": {"memory": {"personal": True}}}


class TestPrompt(Memory, ContextManagerContract):
    pass


class TestTools(Memory, ToolSourceContract):
    @pytest.fixture
    def calls(self):
        return [call("remember", text="They prefer metric units.")]
