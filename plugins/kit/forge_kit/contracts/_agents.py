"""What the suites share that run a plugin in an agent."""

import asyncio
from contextlib import asynccontextmanager
from typing import ClassVar

import pytest

from forge_core import Runtime
from forge_core.events import ToolFinished, Warned
from forge_core.testing import MemoryStore, ScriptedModel
from forge_kit.contracts._suite import PATIENCE, Suite

BARE = {"model": "test/model"}


async def ended(starting):
    async with asyncio.timeout(PATIENCE):
        return await (await starting)


async def approving(session, message):
    """Work a message to its answer, allowing every call."""
    result = await ended(session.send(message))
    while result.status == "paused":
        result = await ended(session.resume(*(request.allow() for request in result.requests)))
    assert (result.status, result.error) == ("done", "")
    return result


def results_of(session):
    return [event.result for event in session.events if isinstance(event, ToolFinished)]


def warnings_of(session):
    return [event.text for event in session.events if isinstance(event, Warned)]


class AgentSuite(Suite):
    hook: ClassVar[str]
    plugin_name: ClassVar[str]
    """As `forge plugins` lists it, or as `forge_options` hands it over."""

    @pytest.fixture
    def spec(self):
        """The keys of a spec, beside `model`, that switch the plugin on."""
        return {"config": {self.plugin_name: {}}}

    @pytest.fixture
    def prepare(self):
        """An async function of each new runtime, which stores any records that the plugin needs."""

    @pytest.fixture
    def start(self, forge_options, prepare):
        """Gives a new runtime on the same store each time, as after a restart."""
        shared = MemoryStore()

        @asynccontextmanager
        async def start(model, *, probe=None, **changes):
            options = {"store": shared} | forge_options | changes
            options["providers"] = {**options.get("providers", {}), "test": model}
            if probe:
                given = options.get("plugins", ())
                options["plugins"] = given | {"probe": probe} if isinstance(given, dict) else [*given, probe]
            async with Runtime(**options) as runtime:
                if prepare:
                    await prepare(runtime)
                yield runtime

        return start

    def given(self, runtime, spec):
        """What the plugin's hook gives for a spec."""
        plugins, name = runtime.plugins, self.plugin_name
        assert name in plugins.names, f"Install the plugin, or hand it over.{plugins.failures_note()}"
        return list(plugins.collect_from(name, self.hook, spec=spec, resources=runtime.resources))

    async def test_it_gives_something_to_an_agent_that_names_it(self, start, spec):
        async with start(ScriptedModel()) as runtime:
            assert self.given(runtime, runtime.spec(BARE | spec))

    async def test_it_gives_nothing_to_an_agent_that_does_not_name_it(self, start):
        async with start(ScriptedModel()) as runtime:
            assert self.given(runtime, runtime.spec(BARE)) == []

    async def test_it_can_be_explained_without_a_model_call(self, start, spec):
        async with start(model := ScriptedModel()) as runtime:
            assert (await runtime.explain(BARE | spec)).warnings == ()
        assert model.requests == []
