"""Providers that are set through the API, and with them what all resources share."""

import os
import sys
import time
from importlib import import_module
from pathlib import Path

import pytest

from forge_core import ConfigError
from forge_registry import Registry
from forge_server._resources import live
from support import ROOT, code_blocks, run

SPEC = {"model": {"name": "acme/large"}}
NEW_KEY = "sk-second-0123456789"


def test_a_provider_serves_at_once_and_its_key_is_never_seen(start, acme, talk, refused, database_text):
    served = start()
    providers = served.sdk.settings.model_providers
    made = providers.create(manifest=acme.manifest()).data
    assert (made.name, made.manifest.auth.api_key, made.read_only) == ("acme", "[redacted]", False)
    [model] = served.sdk.models.list().data
    assert (model.name, model.model_id) == ("acme/large", "acme-large-2026")
    assert model.properties.context_length == 8000
    events = talk(served.sdk, {"model": {"name": "default"}}, f"My key is {acme.key}")
    assert events[-1].state.status == "done"
    assert acme.calls == [("/v1/chat/completions", acme.key, "acme-large-2026")]
    assert "Did you mean 'large'?" in refused(422, talk, served.sdk, {"model": {"name": "acme/larg"}})
    assert "already" in refused(409, providers.create, manifest=acme.manifest())
    providers.create_or_update(manifest=acme.manifest(NEW_KEY))
    providers.delete(name="acme")
    assert providers.list().data == []
    assert "no provider 'acme'" in refused(422, talk, served.sdk, SPEC)
    trail = served.run(Registry(served.runtime).audit.list(kind="resource"))
    assert [(entry.action, entry.name) for entry in trail] == [
        (action, "providers.acme") for action in ("delete", "change", "add")
    ]
    assert trail[1].details == {"address": acme.url, "replaced": ["auth.api_key"]}
    assert "My key is [redacted]" in database_text()
    assert "0123456789" not in database_text()


def test_a_redacted_secret_is_kept_but_not_for_another_address(start, acme, talk, refused):
    sdk = start().sdk
    put = sdk.settings.model_providers.create_or_update
    assert "no stored secret" in refused(400, put, manifest=acme.manifest("[redacted]"))
    shown = put(manifest=acme.manifest(base_url=f"{acme.url}?key=in-the-query-0123")).data.manifest
    assert shown.base_url == f"{acme.url}?key=[redacted]"
    put(manifest=shown)
    assert "new address" in refused(400, put, manifest=acme.manifest("sk-***REDACTED***"))
    moved = acme.manifest(base_url=f"{acme.url}/other?key=[redacted]")
    assert "Give it whole" in refused(400, put, manifest=moved)
    talk(sdk, SPEC)
    assert acme.calls == [("/v1/chat/completions?key=in-the-query-0123", acme.key, "acme-large-2026")]


def test_a_running_turn_and_its_helpers_keep_what_they_began_with(start, acme, talk):
    sdk = start().sdk
    providers = sdk.settings.model_providers
    providers.create(manifest=acme.manifest())

    def change_and_delegate():
        providers.delete(name="acme")
        return [("create_sub_agent", {"task": "Help."})]

    acme.script = [change_and_delegate]
    session = sdk.sessions.create(agent={"spec": SPEC}).data.id
    assert talk(sdk, session)[-1].state.status == "done"
    providers.create(manifest=acme.manifest(NEW_KEY))
    talk(sdk, session)
    assert [key for _, key, _ in acme.calls] == [acme.key] * 3 + [NEW_KEY]


def test_nothing_comes_from_the_servers_environment(start, acme, talk, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-the-operators-key")
    sdk = start().sdk
    put = sdk.settings.model_providers.create_or_update
    assert [model.name for model in sdk.models.list().data] == ["openai/gpt-5.4-mini"]
    for key in ("${OPENAI_API_KEY}", "$${OPENAI_API_KEY}", "${UNSET:-${OPENAI_API_KEY}}"):
        put(manifest=acme.manifest(key))
        talk(sdk, SPEC)
        assert acme.calls[-1][1] == key
    put(manifest=acme.manifest(name="openai", auth=None))
    talk(sdk, {"model": {"name": "openai/large"}})
    assert acme.calls[-1][1] == ""


def test_each_well_known_type_is_spoken_to_in_its_format(start, acme, talk):
    sdk, paths = start().sdk, {}
    for known in sdk.catalogs.model_providers.list().data[:-1]:
        kind = str(known.type.value)
        manifest = {key: value for key, value in acme.manifest(type=kind).items() if key != "name"}
        sdk.settings.model_providers.create(manifest=manifest)
        assert talk(sdk, {"model": {"name": f"{kind}/large"}})[-1].state.status == "done"
        paths.setdefault(acme.calls[-1][0], []).append(kind)
    assert paths == {
        "/v1/chat/completions": ["openai", "fireworks", "zai", "moonshot", "alibaba", "together"],
        "/v1/messages": ["anthropic"],
        "/v1/openai/chat/completions": ["google-gemini"],
    }
    at_home = {"type": "zai", "auth": {"api_key": acme.key}, "models": acme.manifest()["models"]}
    reply = sdk.settings.model_providers.create_or_update(manifest=at_home)
    assert reply.data.manifest.base_url == "https://api.z.ai/api/paas/v4"


def test_what_cannot_work_is_refused_with_its_cause(start, acme):
    http, model = start().http, acme.manifest()["models"][0]
    for changes, status, words in [
        ({"type": "truefoundry", "name": None}, 422, "as 'custom'"),
        ({"type": "local"}, 400, "manifest.type"),
        ({"type": "openai"}, 400, "is named 'openai'"),
        ({"type": "openai", "name": None, "auth": None}, 400, "auth: this key is required"),
        ({"name": "../x"}, 400, "name: use"),
        ({"name": "test"}, 409, "read-only"),
        ({"base_url": "file:///etc/passwd"}, 422, "https://"),
        ({"base_url": "http://["}, 422, "https://"),
        ({"base_url": "http://me:hunter2@127.0.0.1/v1"}, 422, "remove the user"),
        ({"base_url": "http://127.0.0.1:99999"}, 422, "not an HTTP URL"),
        ({"auth": {"api_key": "two\nlines"}}, 422, "cannot be sent"),
        ({"auth": {"api_key": ""}}, 400, "empty"),
        ({"auth": {"api_key": "k" * 70_000}}, 422, "at most 64,000"),
        ({"models": []}, 400, "at least one"),
        ({"models": [model, model]}, 400, "a name of its own"),
        ({"models": [model | {"model_id": "a b"}]}, 400, "models[0]"),
        ({"headers": {"X": "y"}}, 400, "headers"),
    ]:
        reply = http.put("/api/v1/settings/model-providers", json={"manifest": acme.manifest(**changes)})
        assert (reply.status_code, words in reply.text) == (status, True), reply.text
    assert http.get("/api/v1/settings/model-providers").json() == {"data": []}


def test_what_a_saved_agent_uses_goes_only_by_force(start, acme, refused):
    served = start(resources={"server": {"sign_in": True}})
    token = served.token_for("root", role="admin")
    providers = served.sdk_as(token).settings.model_providers
    providers.create(manifest=acme.manifest())
    served.run(
        Registry(served.runtime, "local").agents.apply({"name": "a", "brief": "A.", "model": "acme:large"})
    )
    assert "1 saved agent(s) still use acme/large" in refused(409, providers.delete, name="acme")
    renamed = acme.manifest(models=[{"name": "big", "model_id": "big", "properties": {}}])
    refused(409, providers.create_or_update, manifest=renamed)
    assert served.http_as(token).delete("/api/v1/settings/model-providers/acme?force=true").json() == {}
    assert "There is no model provider 'acme'" in refused(404, providers.delete, name="acme")


def test_other_servers_and_commands_on_the_database_see_changes(start, acme, talk, tmp_path, monkeypatch):
    monkeypatch.setattr(live, "CHECK_SECONDS", 0.01)
    first, second = start(), start()
    first.sdk.settings.model_providers.create(manifest=acme.manifest())
    while "acme" not in second.runtime.providers.in_use():
        time.sleep(0.01)
    assert talk(second.sdk, SPEC)[-1].state.status == "done"
    variables = os.environ | {"FORGE_DATABASE_URL": f"sqlite:///{tmp_path / 'forge.db'}"}
    forge = Path(sys.executable).with_name("forge")
    assert run(forge, "run", "-m", "acme/large", "Hi", env=variables, cwd=tmp_path).stdout == "Done.\n"
    assert start(resources={"tenant": "other"}).sdk.settings.model_providers.list().data == []


def test_keys_rotate_and_a_lost_one_stops_only_what_it_sealed(
    start, acme, talk, refused, monkeypatch, caplog
):
    def with_keys(keys):
        monkeypatch.setenv("FORGE_SECRET_KEY", keys)
        return start().sdk

    providers = with_keys("a" * 32).settings.model_providers
    providers.create(manifest=acme.manifest())
    providers.create(manifest=acme.manifest(name="keyless", auth=None))
    with_keys(f"{'b' * 32},{'a' * 32}")
    assert talk(with_keys("b" * 32), SPEC)[-1].state.status == "done"

    sdk = with_keys("c" * 32)
    lost, keyless = sdk.settings.model_providers.list().data
    assert ("another key" in lost.problem, keyless.problem) == (True, None)
    assert "The model provider 'acme', which was set through the API, is left out" in caplog.text
    assert [model.name for model in sdk.models.list().data] == ["keyless/large"]
    refused(400, sdk.settings.model_providers.create_or_update, manifest=lost.manifest)
    sdk.settings.model_providers.create_or_update(manifest=acme.manifest())
    assert talk(sdk, SPEC)[-1].state.status == "done"


def test_a_key_that_is_too_short_stops_the_start(start, monkeypatch):
    monkeypatch.setenv("FORGE_SECRET_KEY", f"{'a' * 32},short")
    with pytest.raises(ConfigError, match="FORGE_SECRET_KEY has a key of under 32"):
        start()


def test_nothing_takes_the_place_of_a_broken_or_deleted_provider(start, acme, talk, refused, monkeypatch):
    def refusals(sdk):
        assert sdk.models.list().data == []
        return refused(422, talk, sdk, spec) + refused(400, talk, sdk, {"model": {"name": "default"}})

    monkeypatch.setenv("OPENAI_BASE_URL", acme.url)
    monkeypatch.setenv("OPENAI_API_KEY", NEW_KEY)
    spec, manifest = {"model": {"name": "openai/large"}}, acme.manifest(name="openai")
    start().sdk.settings.model_providers.create(manifest=manifest)
    monkeypatch.setenv("FORGE_SECRET_KEY", "c" * 32)
    sdk = start().sdk
    assert refusals(sdk).count("no longer loads") == 2
    sdk.settings.model_providers.delete(name="openai")
    assert refusals(start().sdk).count("was deleted") == 2
    talk(start(resources={"providers": {"openai": {}}}).sdk, spec)
    sdk.settings.model_providers.create(manifest=manifest)
    talk(sdk, spec)
    assert [key for _, key, _ in acme.calls] == [NEW_KEY, acme.key]


def test_a_listed_model_may_have_a_name_like_a_path(start, acme, talk):
    sdk, model = start().sdk, {"name": "v1..2", "model_id": "/srv/weights", "properties": {}}
    sdk.settings.model_providers.create(manifest=acme.manifest(models=[model]))
    assert talk(sdk, {"model": {"name": "acme/v1..2"}})[-1].state.status == "done"


def test_a_connection_is_tried_without_calling_a_model(start, acme):
    served = start()

    def tried(key):
        served.sdk.settings.model_providers.create_or_update(manifest=acme.manifest(key))
        return served.http.post("/api/forge/v1/resources/model-providers/acme/test").json()["data"]

    assert tried(acme.key) == {"ok": True, "message": "It answers, and lists 1 model(s)."}
    wrong = tried(NEW_KEY)
    assert (wrong["ok"], "Bad</b> Bearer [redacted]" in wrong["message"], acme.calls) == (False, True, [])


def test_the_manuals_example_runs(start, capsys):
    [example] = code_blocks(ROOT / "docs" / "server-resources.md", "python")
    client = 'TrueForge(base_url="http://127.0.0.1:8790")'
    assert client in example
    exec(example.replace(client, "sdk"), {"sdk": start().sdk})
    assert capsys.readouterr().out == "['acme/large']\n"


def test_a_resource_whose_plugin_is_gone_stops_nothing_else(start, acme):
    settings = start().sdk.settings
    settings.model_providers.create(manifest=acme.manifest())
    settings.mcp_servers.create(
        manifest={"type": "remote", "name": "till", "url": acme.url, "description": ""}
    )
    plugins = {name: import_module(f"forge_{name}.plugin") for name in ("registry", "server", "sql")}
    settings = start(discover=False, plugins=plugins).sdk.settings
    for kind in (settings.model_providers, settings.mcp_servers):
        [entry] = kind.list().data
        assert "No installed plugin serves" in entry.problem
        kind.delete(name=entry.name)


def test_models_are_found_before_anything_is_stored(start, acme):
    served = start()

    def find(**changes):
        asked = {"manifest": acme.manifest(models=[], **changes)}
        return served.http.post("/api/forge/v1/provider-models", json=asked)

    assert find().json() == {"data": ["acme-large-2026"]}
    wrong = find(key="sk-wrong-0123456789")
    assert (wrong.status_code, "401" in wrong.text, "sk-wrong" in wrong.text) == (424, True, False)
    assert find(key="[redacted]").status_code == 400
    assert served.sdk.settings.model_providers.list().data == []

    served.sdk.settings.model_providers.create(manifest=acme.manifest())
    assert find(key="[redacted]").json() == {"data": ["acme-large-2026"]}
    assert "new address" in find(key="[redacted]", base_url=f"{acme.url}/other").text
