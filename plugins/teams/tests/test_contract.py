import pytest

from forge_core.testing import call
from forge_kit.contracts import ContextManagerContract, PolicyContract, ToolSourceContract


class TestBudget(ContextManagerContract):
    plugin_name = "teams"


class TestHelpers(ToolSourceContract):
    plugin_name = "teams"

    @pytest.fixture
    def spec(self):
        return {"sub_agents": ["*"], "config": {"dynamic_sub_agents": {}}}

    @pytest.fixture
    def calls(self):
        return [call("list_agents")]


class TestReprompting(PolicyContract):
    """It asks only in a child whose prompt was changed, which test_saved_agents.py covers."""

    plugin_name = "teams"

    @pytest.fixture
    def cases(self):
        return [(call("look"), None), (call("change"), None), (call("destroy"), None)]
