import pytest

from forge_core import tool
from forge_core.testing import call
from forge_kit.contracts import PolicyContract


class TestContract(PolicyContract):
    plugin_name = "call-quota"

    @pytest.fixture(params=["ask", "deny"])
    def then(self, request):
        return request.param

    @pytest.fixture
    def spec(self, then):
        return {"config": {"call-quota": {"calls": 2, "then": then}}}

    @pytest.fixture
    def cases(self, then):
        within = ["change", "look", "look", "look", "destroy", "change"]
        return [*((call(name), None) for name in within), (call("change"), then)]


@pytest.mark.asyncio
class TestMandatory:
    @pytest.fixture
    def forge_options(self):
        return {"resources": {"mandatory": {"policies": ["call-quota"]}}}

    async def test_calls_made_at_once_cannot_slip_past(self, forge_runtime, forge_model):
        sent = []

        @tool(effect="write")
        def send(to: int) -> None:
            """Send a letter."""
            sent.append(to)

        forge_model.add([call("send", to=n) for n in range(22)])
        spec = {"model": "test/model", "approval_rules": [{"tool": "send", "decision": "allow"}]}
        result = await (await (await forge_runtime.session(spec=spec, tools=[send])).send("Go."))
        assert sorted(sent) == list(range(20))
        assert [request.call.arguments["to"] for request in result.requests] == [20, 21]
