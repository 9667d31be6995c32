import pytest

from forge_core.testing import call
from forge_kit.contracts import ContextManagerContract, ToolSourceContract


@pytest.mark.usefixtures("bubblewrap")
class Workspace:
    plugin_name = "workspace"

    @pytest.fixture
    def spec(self):
        return {"config": {"sandbox": {"enabled": True}}}


class TestManager(Workspace, ContextManagerContract):
    pass


class TestTools(Workspace, ToolSourceContract):
    @pytest.fixture
    def calls(self):
        return [call("write_file", path="a.txt", content="Hello."), call("exec", command="cat a.txt")]
