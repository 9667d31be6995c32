"""The schemas for editors, held against the loader. Another validator than the loader's reads them."""

import json
import sys
from importlib import import_module
from pathlib import Path
from typing import Literal

import pytest
from attrs import field, frozen, validators
from jsonschema import Draft7Validator

from forge_core import ConfigError, Runtime
from forge_core.plugin import Section, editor_schema, parse_document, read_document
from forge_evals._loading import load_case
from forge_skills._reference import of_table
from manual import documents
from support import ROOT, plugin, run

DOCUMENTS = list(documents())
EXAMPLE_PLUGINS = "contrib/plugins/README.md"
VARIABLES = {"FORGE_PUBLIC_URL": "https://forge.example.com"}
WRONG_SPECS = [
    "model: 5",
    "model: null",
    "model: {params: {}}",
    "model: {name: a/b, params: {temperature: warm}}",
    "instrucions: Be brief.",
    "instructions: [Be brief.]",
    "mcp_servers: orders",
    "mcp_servers: [{preload: true}]",
    "mcp_servers: [{name: orders, preload: 'false'}]",
    "mcp_servers: [{name: orders, enable_tools: ['@readonly']}]",
    "mcp_servers: [null]",
    "approval_rules: [{tool: refund}]",
    "approval_rules: [{tool: refund, decision: maybe}]",
    "approval_rules: [{tool: refund, decision: null}]",
    "approval_rules: [{tool: refund, decision: ask, when: {amount: {over: 5}}}]",
    "messages: [{content: Hi, role: system}]",
    "config: {iteration_limit: 0}",
    "config: {iteration_limit: 1.5}",
    "config: {cost_budget: 0}",
    "config: {sandbox: true}",
    "config: {sandbx: {}}",
    "config: {mcp: {enabled: true}}",
    "config: {teams: {max_depth: 9}}",
    "config: {context_management: {large_tool_response: {max_tokens: 499}}}",
]
RIGHT_SPECS = [
    "model: {name: a/b, params: {temperature: null, seed: 7}}",
    "fallback_models: [a/c, {name: a/d}]",
    "mcp_servers: [orders, {name: crm, enable_tools: ['@read-only', 'get_*'], preload: null}]",
    "skills: [refunds]",
    "description: Sorts tickets.",
    "instructions:",
    "messages: [{content: Hi, role: null}]",
    "config: {mcp: null, sandbox: null, iteration_limit: 1, teams: {max_depth: 8}}",
]
WRONG_CONFIGS = [
    "default_modle = 'a/b'",
    "default_model = 5",
    "providers.acme = {type = 'opneai', base_url = 'http://127.0.0.1:1'}",
    "providers.acme = {type = 'openai', base_url = 'http://127.0.0.1:1', prompt_cache = true}",
    "providers.acme = {type = '${TYPE:-openai}', base_url = 'http://127.0.0.1:1'}",
    "providers.openai = {apikey = 'x'}",
    "mcp_servers.a = {command = 'x', args = 'y'}",
    "mcp_servers.a = {command = 'x', startup_timeout = 0}",
    "mcp_servers.a = {command = 'x', startup_timeout = '${SECONDS:-5}'}",
    "mcp_servers.a = {url = 'http://127.0.0.1:1', transport = '${TRANSPORT:-sse}'}",
    "mcp_servers.a = {url = 'http://127.0.0.1:1', oauth.redirect_port = 65536}",
    "server.sign_in = 'true'",
    "server.oidc = {client_id = 'forge'}",
    "skills.a = {git = 'file:///x', branch = 'main'}",
    "skills.a = {description = 'It has no source.'}",
    "sandbox_providers.a = {type = 'local', tmp_mb = 'big'}",
    "mandatory.approval_rules = [{tool = '@everything', decision = 'ask'}]",
]
RIGHT_CONFIGS = [
    "default_model = '${MODEL:-a/b}'",
    "providers.openai = {api_key = '${KEY}', model_ids.large = 'gpt-5'}",
    "server.public_url = '${URL:-https://forge.example.com}'",
    "workers.group = '${GROUP:-default}'",
    "skills.a = {directory = 'skills/a', description = 'A skill.'}",
]


@pytest.fixture(scope="module")
def schemas():
    plugins = Runtime().plugins
    return {kind: Draft7Validator(editor_schema(plugins, kind)) for kind in ("spec", "config")}


def load(kind, data, monkeypatch, plugins=None):
    """Forge reads much of the resources only on use, so this uses each part. It opens nothing."""
    for part in json.dumps(data).split("${")[1:]:
        if (name := part.partition("}")[0]).isidentifier():
            monkeypatch.setenv(name, VARIABLES.get(name, "value-of-a-variable"))
    named = data.get("mandatory", {}).get("policies", ())
    plugins = (plugins or {}) | {name: plugin(name, approval_policies=[lambda _: None]) for name in named}
    if kind == "spec":
        Runtime(plugins=plugins, resources={"default_model": "a/b"}).spec(data)
        return
    resources = {key: value for key, value in data.items() if key != "catalogs"}  # It names files.
    runtime = Runtime(plugins=plugins, resources=resources)
    for section in runtime.plugins.collect("forge_spec_sections"):
        if section.place == "resources":
            runtime.resources.get(section)
    for table in data.get("skills", {}).values():
        of_table(runtime, "skill", table)
    backends = {each.name: each for each in runtime.plugins.collect("forge_sandbox_backends")}
    for name, table in data.get("sandbox_providers", {}).items():
        settings = {key: value for key, value in table.items() if key != "type"}
        runtime.resources.parse(backends[table.get("type", name)].settings, settings, name)


def rows(texts, kind):
    suffix, base = (".yaml", {"model": "a/b"}) if kind == "spec" else (".toml", {})
    return [pytest.param(kind, base | parse_document(text, "row", suffix=suffix), id=text) for text in texts]


@pytest.mark.parametrize(
    ("kind", "data"),
    [
        pytest.param(kind, data, id=where)
        for where, kind, data in DOCUMENTS
        if kind in ("spec", "config") and not where.startswith(EXAMPLE_PLUGINS)
    ]
    + rows(RIGHT_SPECS, "spec")
    + rows(RIGHT_CONFIGS, "config"),
)
def test_both_accept_each_example(kind, data, schemas, monkeypatch):
    assert [error.message for error in schemas[kind].iter_errors(data)] == []
    load(kind, data, monkeypatch)


@pytest.mark.parametrize(("kind", "data"), rows(WRONG_SPECS, "spec") + rows(WRONG_CONFIGS, "config"))
def test_both_refuse(kind, data, schemas, monkeypatch):
    assert not schemas[kind].is_valid(data)
    with pytest.raises(ConfigError):
        load(kind, data, monkeypatch)


def test_both_accept_the_example_plugins_sections(monkeypatch):
    plugins = {}
    for project in ROOT.glob("contrib/plugins/*/pyproject.toml"):
        monkeypatch.syspath_prepend(project.parent)
        for name, module in read_document(project)["project"]["entry-points"]["forge"].items():
            plugins[name] = import_module(module)
    examples = [(kind, data) for where, kind, data in DOCUMENTS if where.startswith(EXAMPLE_PLUGINS)]
    assert examples
    for kind, data in examples:
        Draft7Validator(editor_schema(Runtime(plugins=plugins).plugins, kind)).validate(data)
        load(kind, data, monkeypatch, plugins)


def test_the_examples_of_catalogs_and_cases_load(tmp_path, monkeypatch):
    monkeypatch.setenv("ACME_KEY", "value-of-a-variable")
    for where, kind, data in DOCUMENTS:
        (path := tmp_path / "example.json").write_text(json.dumps(data))
        if kind == "catalog":
            presets = Runtime(resources={"catalogs": {"providers": [str(path)]}}).providers.presets
            assert [*presets] == [entry["name"] for entry in data["providers"]], where
        elif kind == "case":
            path.write_text(json.dumps({"version": 1, "agent": "agent.yaml"} | data))
            assert load_case(path).turns, where


def test_the_examples_were_found():
    places = {(where.split("/")[0], kind) for where, kind, _ in DOCUMENTS}
    assert places >= {(folder, kind) for folder in ("docs", "contrib") for kind in ("spec", "config")}


def test_the_schemas_are_valid_and_describe_each_top_level_key(schemas):
    for validator in schemas.values():
        Draft7Validator.check_schema(validator.schema)
        assert [
            name for name, key in validator.schema["properties"].items() if "description" not in key
        ] == []


@frozen
class Counting:
    unit: Literal["word", "line"] = "word"
    """What to count."""
    limit: int = field(default=5, validator=validators.ge(1))


def test_a_plugins_section_comes_with_its_descriptions_defaults_and_bounds():
    counter = plugin("counter", spec_sections=[Section("resources", "count", Counting, "Counts text.")])
    keys = editor_schema(Runtime(plugins=[counter], discover=False).plugins, "config")["properties"]
    assert "mcp_servers" not in keys
    assert keys["count"]["description"] == "Counts text."
    assert keys["count"]["properties"] == {
        "unit": {
            "type": "string",
            "enum": ["word", "line"],
            "description": "What to count.",
            "default": "word",
        },
        "limit": {"type": "integer", "minimum": 1, "default": 5},
    }


def test_the_command_works_beside_a_broken_config(schemas, tmp_path):
    (tmp_path / "forge.toml").write_text("[broken")
    done = run(Path(sys.executable).with_name("forge"), "schema", "config", cwd=tmp_path)
    assert json.loads(done.stdout) == schemas["config"].schema
