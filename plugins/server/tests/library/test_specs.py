"""Any valid spec, however it is spelt, can be shown to TrueForge's client and taken back."""

import json
from contextlib import suppress
from copy import deepcopy

import pytest
import trueforge_sdk
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st
from trueforge_sdk.core.jsonable_encoder import jsonable_encoder
from trueforge_sdk.core.serialization import convert_and_respect_annotation_metadata

from forge_core import ConfigError, Runtime
from forge_core.testing import ScriptedModel
from forge_server import Refusal
from forge_server._compatible.specs import received, shown, updated

FQN = "agent-skill:default/playbooks/refunds:1"
MODEL = {"model": "test/model"}


def one_of(*choices):
    return st.one_of(each if isinstance(each, st.SearchStrategy) else st.just(each) for each in choices)


def table(required=None, /, **optional):
    """A key that is not required may be left out, or null."""
    return st.fixed_dictionaries(
        {key: one_of(value) for key, value in (required or {}).items()},
        optional={key: one_of(value, None) for key, value in optional.items()},
    )


def some(*entries):
    return st.tuples(*(st.none() | entry for entry in entries)).map(lambda drawn: [*filter(None, drawn)])


flag = st.booleans()
selectors = one_of([], ["@all"], ["@read-only", "get_*"])
seed = one_of(
    table({"content": "Hi."}, role="user", type="user.message"), {"content": "Hello.", "role": "assistant"}
)
json_schema = table(name="answer", schema={"const": True, "default": None}, description="It.", strict=flag)
specs = table(
    {
        "model": one_of(
            "test/model", table({"name": "test:model"}, params=table(max_tokens=9, top_p=1, seed=7))
        )
    },
    fallback_models=["test/other"],
    description="Works.",
    details="Ask it.",
    instructions=one_of("", "Be brief."),
    messages=st.lists(seed, max_size=2),
    response_format=one_of(
        table(type=one_of("text", "json_object")), table({"type": "json_schema", "json_schema": json_schema})
    ),
    approval_rules=[{"tool": "refund", "when": {"amount": {"at_most": 100}}, "decision": "allow"}],
    sub_agents=["support/*"],
    prompts=["tone"],
    mcp_servers=some(
        st.just("notes"),
        table(
            {"name": "orders"}, enable_tools=selectors, require_approval_for_tools=selectors, required=flag
        ),
    ),
    skills=some(
        one_of("plain", table({"name": "plain"}, fqn="", preload=flag)),
        table({"fqn": FQN}, name="", preload=flag, preload_skill_md=flag),
    ),
    config=table(
        iteration_limit=7,
        cost_budget=0.5,
        prices={},
        memory=table(team=flag),
        sandbox=table(enabled=flag, file_downloads=flag, name="mine", environment_name="default"),
        dynamic_sub_agents=table(enabled=flag),
        ask_user_questions=table(enabled=flag),
        generative_ui=table(enabled=flag),
        context_management=table(
            compaction=table(enabled=flag, trigger=table({"value": 900}, type="input_tokens")),
            large_tool_response=table(enabled=flag, max_tokens=600),
            deferred_tools=table(mode="load_tool"),
        ),
    ),
)


@pytest.fixture(scope="module")
def runtime():
    return Runtime(providers={"test": ScriptedModel()})


def through_the_client(manifest):
    model = trueforge_sdk.AgentSpec.model_validate(manifest)
    sent = convert_and_respect_annotation_metadata(
        object_=model, annotation=trueforge_sdk.AgentSpec, direction="write"
    )
    return json.loads(json.dumps(jsonable_encoder(sent)))


def meaning(spec):
    config = spec.config
    switches = ("sandbox", "dynamic_sub_agents", "ask_user_questions", "generative_ui")
    return {
        "core": evolve(spec, messages=(), config={}, sections={}, data={}),
        "messages": [(message.role, message.content) for message in spec.messages],
        "skills": [(mount.key, mount.preloaded) for mount in spec.sections.get("skills", ())],
        "servers": [(mount.name, mount.enable_tools) for mount in spec.sections.get("mcp_servers", ())],
        "on": {name: config[name] for name in switches if name in config and config[name].enabled},
        "others": [config.get("memory"), "prices" in config, spec.sections.get("prompts")],
    }


@settings(max_examples=150)
@given(specs)
def test_a_spec_comes_back_from_the_client_as_it_was(runtime, spec):
    original, checked = deepcopy(spec), runtime.spec(spec)
    assert updated(spec, through_the_client(shown(spec))) == original
    assert spec == original

    # A session pins the checked form, and its client may start another session from that.
    assert meaning(runtime.spec(received(through_the_client(shown(checked.data))))) == meaning(checked)


@settings(max_examples=100)
@given(specs, specs)
def test_an_update_gives_what_the_manifest_says(runtime, stored, other):
    manifest = through_the_client(shown(other))
    after, wanted = (meaning(runtime.spec(spec)) for spec in (updated(stored, manifest), received(manifest)))
    for key in "skills", "servers":
        assert after[key] == wanted[key]
    assert after["on"].keys() == wanted["on"].keys()
    for key in "model", "instructions", "response_format":
        assert getattr(after["core"], key) == getattr(wanted["core"], key)


@given(
    specs,
    st.recursive(
        one_of(None, True, 1, "x"),
        lambda inner: (
            st.lists(inner, max_size=2)
            | st.dictionaries(
                one_of("name", "sandbox", "context_management", "compaction"), inner, max_size=2
            )
        ),
        max_leaves=4,
    ),
    one_of("model", "config", "mcp_servers", "skills", "messages", "seed_messages", "response_format"),
)
def test_an_ill_formed_manifest_is_left_for_the_specs_check(runtime, stored, junk, key):
    with suppress(ConfigError, Refusal):
        checked = runtime.spec(updated(stored, MODEL | {key: junk}))
        assert through_the_client(shown(checked.data))["model"]["name"] == "test/model"


def test_true_is_no_spelling_of_one():
    def answering(value):
        schema = {"name": "answer", "schema": {"const": value}}
        return MODEL | {"response_format": {"type": "json_schema", "json_schema": schema}}

    assert updated(answering(1), answering(True))["response_format"]["json_schema"]["schema"]["const"] is True


def test_the_older_spelling_of_compaction_is_taken():
    old = {"config": {"context_management": {"compaction": {"compaction_threshold_tokens": 900}}}}
    assert received(MODEL | old)["config"]["context_management"]["compaction"] == {
        "enabled": True,
        "trigger": {"type": "input_tokens", "value": 900},
    }


def test_two_lists_of_seed_messages_are_refused():
    seeds = [{"content": "Hi."}]
    with pytest.raises(Refusal, match="not both"):
        received(MODEL | {"messages": seeds, "seed_messages": seeds})
