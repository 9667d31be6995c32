import pytest

from forge_core.testing import call
from forge_kit.contracts import ToolSourceContract


class TestTools(ToolSourceContract):
    plugin_name = "interaction"

    @pytest.fixture
    def spec(self):
        return {
            "config": {"ask_user_questions": {}, "generative_ui": {}, "artifacts": {}},
            "client_tools": [{"name": "locate", "description": "Says where the user is."}],
        }

    @pytest.fixture
    def calls(self):
        """Not those that wait for the user's reply, which the suite cannot give."""
        return [
            call("show_ui"),
            call("artifacts", identifier="a", title="A", type="text/markdown", content="# A"),
        ]
