"""Specs and resources, as people write them and get them wrong."""

import json
import re
import traceback
from contextlib import nullcontext

import pytest
from attrs import frozen
from hypothesis import given
from hypothesis import strategies as st
from trueforge_sdk import AgentSpec as TrueForgeSpec

from forge_core import Agent, ConfigError, Runtime
from forge_core.plugin import Preset, ProviderType
from forge_core.testing import ScriptedModel
from support import SPEC, plugin, runtime_for

YAML = """\
model: {name: test/m, params: {temperature: 1e-1}}
instructions: |
  No.
  Café
config:
  iteration_limit: 5
"""
DATA = {
    "model": {"name": "test/m", "params": {"temperature": 0.1}},
    "instructions": "No.\nCafé\n",
    "config": {"iteration_limit": 5},
}
TOML = '''\
model = {name = "test/m", params = {temperature = 0.1}}
instructions = """
No.
Café
"""
[config]
iteration_limit = 5
'''


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.yaml", YAML), ("a.YML", YAML), ("a.json", json.dumps(DATA, indent=1)), ("a.TOML", TOML)],
)
@pytest.mark.parametrize(
    "saved", [str, "\ufeff{}".format, lambda text: text.replace("\n", "\r\n"), "\n\n{}\n\n".format]
)
def test_each_format_gives_the_same_spec_however_it_was_saved(tmp_path, name, text, saved):
    (tmp_path / name).write_bytes(saved(text).encode())
    spec = runtime_for(None).spec(tmp_path / name)
    assert (spec.data, spec.limits.iteration_limit) == (DATA, 5)


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(50))
M = "model: test/m\n"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (M + "instrucions: Hi", "instrucions: unknown key. Did you mean 'instructions'?"),
        ("Model: test/m", "Model: unknown key. Did you mean 'model'?"),
        ("instructions: Hi", "model: this key is required"),
        ("model: gpt-5", "model: 'gpt-5' is not a model name. Write 'provider/model'"),
        ("model: tset/m", "model: there is no provider 'tset'. Did you mean 'test'?"),
        ("model: [a]", "model: expected text or a mapping"),
        ("model: {name: test/m, params: {temprature: 1}}", "Did you mean 'temperature'?"),
        ("model: {name: test/m, params: {temperature: hot}}", "temperature: expected a number"),
        ("model: {name: test/m, params: {api_key: x}}", "a spec holds no secret"),
        (M + "config: {iteration_limit: '5'}", 'config.iteration_limit: expected a whole number, not "5"'),
        (M + "config: {iteration_limit: 0}", "config: 'iteration_limit' must be >= 1"),
        (M + "config: {tool_timeout: .nan}", "tool_timeout is nan, not a finite number"),
        (M + "iteration_limit: 5", "iteration_limit: unknown key"),
        (M + "messages: [{content: ' '}]", "messages[0]: a seed message needs some content"),
        (M + "response_format: {type: json}", 'response_format.type: "json" is not allowed'),
        (M + "response_format: {type: json_schema}", "response_format: 'type: json_schema' and the key"),
        (
            M + "response_format: {type: json_schema, json_schema: {schema: {type: strin}}}",
            "not a valid JSON Schema",
        ),
        (
            M + "response_format: {type: json_schema, json_schema: {schema: {$ref: 'file:///x'}}}",
            "not a valid JSON Schema",
        ),
        (
            M + "approval_rules: [{tool: '@writes', decision: ask}]",
            "approval_rules[0].tool: '@writes' is not a selector. Did you mean '@write'?",
        ),
        (M + "approval_rules: [{tool: a, decision: Deny}]", "Did you mean 'deny'?"),
        (M + "approval_rules: [{tool: a, decision: ask, when: {n: {abov: 1}}}]", "when.n.abov: unknown key"),
        (M + "approval_rules: [{tool: a, decision: allow, when: {n: {above: }}}]", "give a test"),
        (M + "approval_rules: [{tool: @write}]", "line 2, column 25"),
        (M + "approval_rules:\n- tool: a\n  decision: allow\n  when:", "'when' is empty"),
        (M + M, 'duplicate key "model"'),
        (M + "config:\n\titeration_limit: 1", "Indent with spaces"),
        (M + "instructions: !!python/name:os.system", "line 2"),
        (M + "instructions: !!binary aGk=", "holds a bytes"),
        (M + "a: !!int ''", "not valid YAML"),
        (M + 'a: "\\UFFFFFFFF"', "not valid YAML"),
        ("%YAML 1.9\n---\n" + M, "not valid YAML"),
        pytest.param(M + "a: 0x" + "f" * 4000, "too many digits", id="hex"),
        (M + "a: &a [*a]", "nested more than 64"),
        ("", "the file is empty"),
        ("- a", "holds a single value or a list"),
        pytest.param(M + "a: " + "[" * 1000, "nested more than 64", id="deep"),
        pytest.param(BOMB, "larger than 4,000,000", id="bomb"),
        pytest.param("#" * 2**21, "larger than 1 MiB", id="huge"),
    ],
)
def test_a_wrong_spec_names_the_file_the_field_and_the_fix(tmp_path, text, complaint):
    (path := tmp_path / "agent.yaml").write_text(text)
    runtime = runtime_for(None)
    with pytest.raises(ConfigError, match=f"(?s)^{re.escape(str(path))}: .*{re.escape(complaint)}"):
        runtime.check(runtime.spec(path))


def test_a_repeated_key_is_named_without_its_values(tmp_path):
    (path := tmp_path / "forge.yaml").write_text("providers: {a: {api_key: hunter2}}\nproviders: {}")
    with pytest.raises(ConfigError, match='line 2, column 1: found duplicate key "providers"') as raised:
        Runtime(resources=path, discover=False)
    assert "hunter2" not in "".join(traceback.format_exception(raised.value))


@pytest.mark.parametrize(
    ("name", "content", "complaint"),
    [
        ("a.yaml", M.encode("utf-16"), "not UTF-8"),
        ("a.json", b'{"model": "a/b", "model": "c/d"}', "appears twice"),
        ("a.json", b'{"model": "a/b",}', "line 1"),
        ("a.toml", b"model = a/b", "line 1"),
        ("a.yaml", None, "No such file"),
    ],
)
def test_an_unreadable_file_says_why(tmp_path, name, content, complaint):
    if content:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(ConfigError, match=f"{name}: .*{complaint}"):
        runtime_for(None).spec(tmp_path / name)


KEYS = [
    "model",
    "name",
    "params",
    "config",
    "messages",
    "content",
    "response_format",
    "type",
    "json_schema",
    "schema",
]
KEYS += [
    "approval_rules",
    "tool",
    "decision",
    "when",
    "above",
    "mcp_servers",
    "enable_tools",
    "iteration_limit",
]
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.sampled_from(["", "a/b", "ask", "@all", "\ud800"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=3),
)
EVERYTHING = Runtime(providers={"test": None})


@given(st.dictionaries(st.sampled_from(KEYS), VALUES, max_size=2))
def test_any_data_is_refused_clearly_or_pins_to_the_same_spec(data):
    try:
        spec = EVERYTHING.spec(SPEC | data)
    except ConfigError as error:
        assert str(error).startswith("spec: ")  # noqa: PT017
    else:
        assert EVERYTHING.spec(json.loads(json.dumps(spec.data))) == spec


def test_a_spec_from_trueforges_sdk_loads_nulls_and_all():
    theirs = TrueForgeSpec.model_validate(
        {
            "model": {"name": "test/m", "params": {"max_tokens": 100, "custom": 1}},
            "messages": [{"content": "Hi."}],
            "mcp_servers": [{"name": "orders"}],
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "n", "schema": {"const": None}},
            },
        }
    )
    data = json.loads(theirs.model_dump_json(by_alias=True))
    spec = EVERYTHING.spec(data)
    assert json.dumps(spec.model.params, sort_keys=True) == '{"custom": 1, "max_tokens": 100}'
    assert spec.response_format.json_schema.schema == {"const": None}


@frozen
class Settings:
    api_key: str = ""
    base_url: str = ""


def with_providers(resources, opened=None):
    def open_provider(settings):
        opened.append(settings)
        return nullcontext(ScriptedModel("Hi."))

    presets = [
        Preset(name="cloud", settings={"api_key": "${CLOUD_KEY}"}, default_model="big"),
        Preset(name="here", settings={}, default_model="tiny", notice="It is small."),
    ]
    kind = ProviderType(name="kind", settings=Settings, open=open_provider, presets=presets)
    return Runtime(plugins=[plugin("p", providers=[kind])], discover=False, resources=resources)


def test_the_default_model_is_the_operators_then_one_with_a_key_then_the_last_resort(monkeypatch):
    def default(resources):
        spec = with_providers(resources).spec({"model": "default"})
        return spec.data["model"]["name"], spec.notice

    assert default({}) == ("here/tiny", "It is small.")
    monkeypatch.setenv("CLOUD_KEY", "k")
    assert default({}) == ("cloud/big", "")
    assert default({"default_model": "here:other"}) == ("here/other", "")
    with pytest.raises(ConfigError, match='set default_model = "acme/MODEL"'):
        default({"providers": {"acme": {"type": "kind"}}})


async def test_variables_are_read_on_use_and_never_pinned(monkeypatch):
    opened, table = [], {"type": "kind", "api_key": "${ACME_KEY}", "base_url": "${UNSET:-here}/$${kept}"}
    async with with_providers({"providers": {"acme": table}}, opened) as runtime:
        session = await runtime.session("s", {"model": "acme/large"})
        with pytest.raises(
            ConfigError, match=r"providers\.acme: the environment variable ACME_KEY is not set"
        ):
            await session.send("Hi.")
        with pytest.raises(
            ConfigError, match=r"model: the provider 'cloud' cannot be used: .* CLOUD_KEY is not set"
        ):
            runtime.check(runtime.spec({"model": "cloud/big"}))
        assert not await runtime.sessions()
        monkeypatch.setenv("ACME_KEY", "the-key")
        await (await session.send("Hi."))
    assert opened == [Settings("the-key", "here/${kept}")]
    assert "the-key" not in repr(session.events)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("[provider.acme]", "provider: unknown key. Did you mean 'providers'?"),
        ("[providers.acme]", "providers.acme.type: this key is required"),
        (
            "[providers.acme]\ntype = 'kinds'",
            "providers.acme.type: no plugin gives the type 'kinds'. Did you mean 'kind'?",
        ),
        (
            "[providers.acme]\ntype = 'kind'\napikey = 'x'",
            "providers.acme.apikey: unknown key. Did you mean 'api_key'?",
        ),
        ("[providers.acme]\ntype = 'kind'\napi_key = ['sk-123456789']", 'expected text, not ["[redacted]"]'),
        (
            "[[mandatory.approval_rules]]\ntool = '@wrte'\ndecision = 'deny'",
            "mandatory.approval_rules[0].tool",
        ),
    ],
)
def test_wrong_resources_name_the_file_the_field_and_the_fix(tmp_path, text, complaint):
    (path := tmp_path / "forge.toml").write_text(text)
    with pytest.raises(ConfigError, match=f"^{re.escape(str(path))}: .*{re.escape(complaint)}"):
        with_providers(path)


def test_an_agent_finds_resources_by_variable_and_then_in_the_working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("forge", "other"):
        (tmp_path / f"{name}.toml").write_text(f"default_model = 'openai/{name}'")
    monkeypatch.setenv("OPENAI_API_KEY", "k")
    assert Agent().spec.model.name == "openai/forge"
    monkeypatch.setenv("FORGE_CONFIG", "other.toml")
    assert Agent().spec.model.name == "openai/other"


@pytest.mark.parametrize(
    ("store", "complaint"), [("agent.db", "give a URL"), ("sqlit://me:pw@x", "Did you mean 'sqlite'")]
)
def test_a_wrong_store_is_refused_without_echoing_it(store, complaint):
    with pytest.raises(ConfigError, match=complaint) as refusal:
        Runtime(store=store)
    assert "pw" not in str(refusal.value)
