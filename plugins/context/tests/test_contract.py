import pytest

from forge_kit.contracts import ContextManagerContract


class TestDefaults(ContextManagerContract):
    plugin_name = "context"
    # It is the one plugin that is on unless it is switched off.
    test_it_gives_nothing_to_an_agent_that_does_not_name_it = None


class TestCompacting(TestDefaults):
    @pytest.fixture
    def spec(self):
        compaction = {"trigger": {"type": "input_tokens", "value": 4000}}
        return {"config": {"context_management": {"compaction": compaction}}}

    @pytest.fixture
    def messages(self):
        return [f"Part {n}. " + "A long line. " * 150 for n in range(6)]

    async def test_the_conversation_is_long_enough_to_be_compacted(self, converse):
        last = (await converse(restarting=False)).requests[-1]
        assert "They talked." in last.messages[0].text
