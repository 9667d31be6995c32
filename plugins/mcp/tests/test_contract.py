import sys

import pytest

from forge_core.testing import call
from forge_kit.contracts import ToolSourceContract
from support import ROOT


class TestMcp(ToolSourceContract):
    plugin_name = "mcp"

    @pytest.fixture
    def forge_options(self, tmp_path):
        server = {"command": sys.executable, "args": [str(ROOT / "contrib/support/orders.py")]}
        ledger = {"REFUNDS_FILE": str(tmp_path / "refunds.jsonl")}
        return {"resources": {"mcp_servers": {"orders": server | {"env": ledger}}}}

    @pytest.fixture
    def spec(self):
        return {"mcp_servers": ["orders"]}

    @pytest.fixture
    def calls(self):
        return [call("orders__get_order", order_id=1042), call("orders__refund_order", order_id=1042)]
