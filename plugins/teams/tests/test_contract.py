import pytest

from forge_core.testing import call
from forge_kit.contracts import ContextManagerContract, PolicyContract


class TestBudget(ContextManagerContract):
    plugin_name = "teams"


class TestReprompting(PolicyContract):
    """It asks only in a child whose prompt was changed, which test_saved_agents.py covers."""

    plugin_name = "teams"

    @pytest.fixture
    def cases(self):
        return [(call("look"), None), (call("change"), None), (call("destroy"), None)]
