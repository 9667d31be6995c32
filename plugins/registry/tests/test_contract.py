import pytest

from forge_core.testing import ScriptedModel
from forge_kit.contracts import ContextManagerContract, SkillLoaderContract, ToolSourceContract
from forge_registry import Registry


class TestPrompts(ContextManagerContract):
    plugin_name = "registry"

    @pytest.fixture
    def spec(self):
        return {"prompts": ["tone"]}

    @pytest.fixture
    def prepare(self):
        return lambda runtime: Registry(runtime).prompts.apply({"name": "tone", "text": "Help {{ user }}."})


class TestGuards(ToolSourceContract):
    """They watch every agent's turns, and have no tools for these tests to try."""

    plugin_name = "registry"
    test_each_tool_is_described_and_has_a_schema_that_providers_accept = None
    test_each_tool_refuses_a_call_that_lacks_what_it_requires = None
    test_the_tools_are_the_same_after_a_restart = None
    test_the_calls_succeed_even_across_restarts = None
    test_a_rerunnable_call_succeeds_when_it_is_run_again = None

    @pytest.fixture
    def calls(self):
        return []

    async def test_it_gives_nothing_to_an_agent_that_does_not_name_it(self, start):
        async with start(model := ScriptedModel("Hello.")) as runtime:
            await (await (await runtime.session(spec={"model": "test/model"})).send("Hi."))
        assert [request.tools for request in model.requests] == [()]


class TestPublishedSkills(SkillLoaderContract):
    @pytest.fixture
    def forge_options(self):
        return {"resources": {"tenant": "acme"}}

    @pytest.fixture
    def publish(self, forge_runtime):
        async def publish(files, executable):
            published = await Registry(forge_runtime).skills.publish(
                "playbooks", files, executable=executable
            )
            return {"fqn": published.skill.fqn}

        return publish

    @pytest.fixture
    def absent(self):
        return {"fqn": "agent-skill:acme/playbooks/absent:1"}
