"""Purposes, fallbacks, the provider catalog and costs."""

from contextlib import nullcontext

import pytest
from attrs import evolve, frozen

from forge_core import Agent, ConfigError, ModelError, Reply, Runtime, ToolContext, Usage, events
from forge_core.plugin import ContextManager, Preset, ProviderType
from forge_core.testing import ScriptedModel, call
from support import SPEC, of_type, plugin, runtime_for

OPERATOR = {"generic": "test/all-round", "fast": "test/quick"}


async def summarize(context: ToolContext, purpose: str):
    return (await context.consult(purpose, "Sum it up.", system="Be brief.", params={"max_tokens": 9})).text


async def play(model, spec, tools=(), **options):
    async with runtime_for(model, **options) as runtime:
        session = await runtime.session("s", spec, tools=tools)
        return await (await session.send("Go.")), session


@pytest.mark.parametrize(
    ("models", "mapping", "purpose", "expected"),
    [
        ({}, {}, "fast", "model"),
        (OPERATOR, {}, "fast", "quick"),
        (OPERATOR, {}, "coding", "all-round"),
        (OPERATOR, {"fast": "test:mine"}, "fast", "mine"),
        (OPERATOR, {"coding": "fast"}, "coding", "quick"),
        (OPERATOR, {"fast": "coding", "coding": "fast"}, "fast", "all-round"),
        (OPERATOR, {"generic": "test/mine"}, "coding", "mine"),
        (OPERATOR, {"generic": "test/mine"}, "fast", "quick"),
    ],
)
async def test_an_implicit_call_uses_its_purpose(models, mapping, purpose, expected):
    model = ScriptedModel(call("summarize", purpose=purpose), Reply("Short.", usage=Usage(7, 2)), "Done.")
    result, session = await play(
        model, SPEC | {"model_mapping": mapping}, [summarize], resources={"models": models}
    )
    asked = model.requests[1]
    assert (asked.model, asked.system, asked.params, asked.tools) == (
        expected,
        "Be brief.",
        {"max_tokens": 9},
        (),
    )
    assert result.usage == session.usage == Usage(7, 2)
    assert len(of_type(session, events.ModelReplied)) == 2


def test_a_spec_can_name_a_purpose_and_pins_the_model():
    runtime = runtime_for(None, resources={"models": OPERATOR})
    spec = runtime.spec({"model": "coding", "fallback_models": ["Fast"]})
    assert spec.data == {"model": {"name": "test/all-round"}, "fallback_models": [{"name": "test/quick"}]}
    assert runtime.spec({"model": "default"}).model.name == "test/all-round"


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"fallback_models": ["tset/a"]}, r"fallback_models\[0\]: there is no provider 'tset'"),
        ({"fallback_models": ["spare"]}, r"fallback_models\[0\]: 'spare' is not a model name"),
        ({"model_mapping": {"fast": "tset/a"}}, r"model_mapping\.fast: there is no provider"),
        ({"model_mapping": {"fats": "test/a"}}, "Did you mean 'fast'"),
        (
            {"config": {"cost_budget": 1}},
            "cost_budget: the price of test/model is unknown. Install the prices",
        ),
    ],
)
def test_a_model_that_could_not_serve_is_refused_up_front(fields, complaint):
    runtime = runtime_for(None)
    with pytest.raises(ConfigError, match=complaint):
        runtime.check(runtime.spec(SPEC | fields))


async def test_a_fallback_takes_the_rest_of_the_turn_and_the_next_turn_starts_afresh():
    class HalfThenDown:
        asked = 0

        async def reply(self, request, stream):
            self.asked += 1
            stream.text("Half")
            raise ModelError("Overloaded.")

    first, spare = HalfThenDown(), ScriptedModel(call("nothing"), "One.", ModelError("Also down."))
    spec = {"model": "first/a", "fallback_models": [{"name": "spare/b", "params": {"temperature": 1}}]}
    async with Runtime(discover=False, providers={"first": first, "spare": spare}) as runtime:
        session = await runtime.session("s", spec)
        seen = [event.type async for event in await session.send("Go.") if not event.seq]
        assert (first.asked, seen) == (1, ["model.text_delta", "model.reply_restarted", "model.text_delta"])
        assert (await (await session.send("Again."))).error == "Also down."
    assert (first.asked, spare.requests[0].params) == (2, {"temperature": 1})
    assert of_type(session, events.Warned)[0].text == "Falling back to spare/b. Overloaded."
    assert {event.reply.model for event in of_type(session, events.ModelReplied)} == {"spare/b"}


def test_an_agent_switches_model_with_a_message():
    model = ScriptedModel("a", "b")
    agent = Agent(model)
    agent.run_sync("1", session="s")
    agent.run_sync("2", session="s", model="python/other")
    assert [request.model for request in model.requests] == ["model", "other"]


def priced(*costs):
    return plugin("list", prices=[lambda model, vendor, usage: dict(costs).get(model)])


async def test_the_cost_budget_stops_a_turn_cleanly_and_costs_add_up():
    step = Reply(calls=(call("nothing"),), usage=Usage(10, 1))
    model = ScriptedModel(step, step, Reply("Done.", usage=Usage(1, 1, cost=4.0)))
    async with runtime_for(model, plugins=[priced(("test/model", 0.25))]) as runtime:
        session = await runtime.session("s", SPEC | {"config": {"cost_budget": 0.5}})
        stopped = await (await session.send("Go."))
        assert (stopped.reason, stopped.usage, len(model.requests)) == (
            "cost_budget",
            Usage(20, 2, cost=0.5),
            2,
        )
        assert (await (await session.resume())).usage.cost == 4.0
        assert (session.usage, (await session.fork()).usage) == (Usage(21, 3, cost=4.5), Usage())
    assert [event.usage.cost for event in of_type(session, events.TurnEnded)] == [0.5, 4.0]


def test_a_total_with_unpriced_tokens_has_no_cost():
    assert (Usage() + Usage(1, cost=0.0)).cost == 0.0
    assert (Usage(1, cost=1.0) + Usage(1) + Usage(1, cost=1.0)).cost is None


@frozen
class Settings:
    url: str


@pytest.mark.parametrize(
    ("sources", "expected"),
    [
        (None, {"cloud": "built in"}),
        (["ours.toml"], {"cloud": "ours", "lab": "lab"}),
        (["built-in", "ours.toml"], {"cloud": "built in", "lab": "lab"}),
        ([], {}),
    ],
)
def test_an_operator_extends_or_replaces_the_catalog(tmp_path, sources, expected):
    entries = [("lab", "unused", '["NEVER_SET"]'), ("cloud", "ours", "[]"), ("lab", "lab", "[]")]
    entry = '[[providers]]\nname = "{}"\ntype = "kind"\nsettings.url = "{}"\nwhen = {}\n'
    (tmp_path / "ours.toml").write_text("".join(entry.format(*fields) for fields in entries))
    (tmp_path / "forge.toml").write_text("" if sources is None else f"catalogs.providers = {sources}")
    presets = [Preset(name="cloud", settings={"url": "built in"})]
    kind = ProviderType(name="kind", settings=Settings, open=nullcontext, presets=presets)
    runtime = runtime_for(None, plugins=[plugin("p", providers=[kind])], resources=tmp_path / "forge.toml")
    assert {name: preset.settings["url"] for name, preset in runtime.providers.presets.items()} == expected


def test_a_wrong_catalog_names_its_file_and_field(tmp_path):
    (tmp_path / "ours.toml").write_text('[[providers]]\nname = "a"\nsetings = {}')
    with pytest.raises(ConfigError, match=r"ours\.toml: providers\[0\]\.setings: unknown key"):
        runtime_for(None, resources={"catalogs": {"providers": [str(tmp_path / "ours.toml")]}})


async def test_a_context_manager_can_surround_what_plugins_ask():
    class Signing(ContextManager):
        async def consult(self, context, request, proceed):
            return await proceed(evolve(request, system=f"{request.system} Sign it."))

    model = ScriptedModel(call("summarize", purpose="fast"), "Short.", "Done.")
    await play(model, SPEC, [summarize], plugins=[plugin("signing", context_managers=[Signing()])])
    assert [request.system for request in model.requests] == ["", "Be brief. Sign it.", ""]
