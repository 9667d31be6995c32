"""Skills, sandbox environments and sandbox providers that are set through the API."""

import asyncio

import pytest
from trueforge_sdk.types import SandboxEnvironmentResources

from forge_core import ConfigError
from forge_core.testing import call
from forge_registry import Audience, Registry
from forge_workspace import Sandboxes
from stand_ins import Git
from support import git, results

SKILL_MD = "---\nname: refunds\ndescription: How to refund.\n---\nQuote prices in cents.\n"
PROVIDERS = "/api/forge/v1/sandbox-providers"


def spec(environment=None, **more):
    sandbox = {"enabled": True} | ({"environment_name": environment} if environment else {})
    return {"model": {"name": "test/model"}, "config": {"sandbox": sandbox}, **more}


@pytest.fixture
def refunds(tmp_path, serve_http, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    (folder := tmp_path / "playbooks" / "refunds").mkdir(parents=True)
    (folder / "SKILL.md").write_text(SKILL_MD)
    for command in (["init", "--initial-branch=main"], ["add", "."], ["commit", "-m", "Start"]):
        git(folder.parent, *command)
    server = serve_http(Git)
    server.root, url = tmp_path, f"{server.origin}/playbooks"
    return {"type": "git", "name": "refunds", "url": url, "ref": "main", "path": "refunds"}


def test_a_skill_is_mounted_with_its_description_and_outlasts_its_deletion(start, refunds, talk, bubblewrap):
    async def delete_and_load(_):
        await asyncio.to_thread(sdk.settings.skills.delete, name="refunds")
        return call("load_skill", name="refunds")

    served = start(delete_and_load, "Done.")
    sdk, trial = served.sdk, "/api/forge/v1/resources/skills/refunds/test"
    sdk.settings.skills.create(manifest=refunds | {"description": "Wrong.", "path": "nowhere"})
    assert served.http.post(trial).json()["data"]["ok"] is False
    sdk.settings.skills.create_or_update(manifest=refunds | {"description": "For ${HOME} refunds."})
    assert served.http.post(trial).json()["data"] == {"ok": True, "message": "It loads."}
    assert [skill.description for skill in sdk.skills.list().data] == ["For ${HOME} refunds."]
    assert sdk.skills.list_versions(name="refunds").data == []
    assert sdk.server.get_capabilities().data.skill.enabled
    talk(sdk, spec(skills=[{"name": "refunds"}]))
    assert "- refunds: For ${HOME} refunds." in served.model.requests[0].system
    assert "Quote prices in cents." in results(served.model.requests[1])[0].text
    assert sdk.settings.skills.list().data == []


def test_a_skill_comes_only_from_an_http_address(start, refused, tmp_path):
    create, good = start().sdk.settings.skills.create, {"name": "refunds", "ref": "main", "description": "R."}
    good |= {"type": "git", "url": "http://127.0.0.1:1/playbooks"}
    for url in (tmp_path.as_uri(), str(tmp_path), ".", "ext::true", "ssh://127.0.0.1/x", "git@127.0.0.1:x"):
        assert "https://" in refused(422, create, manifest=good | {"url": url})
    assert "under `auth`" in refused(422, create, manifest=good | {"url": f"{good['url']}?token=1"})
    assert "'ref' cannot be" in refused(422, create, manifest=good | {"ref": "--upload-pack=true"})
    assert "'path' cannot be" in refused(422, create, manifest=good | {"path": "../x"})
    assert "directory" in refused(400, create, manifest=good | {"directory": "."})
    theirs = {"type": "truefoundry", "name": "a", "description": "", "display_name": "a"}
    assert "own registry" in refused(422, create, manifest=theirs | {"repository_name": "r", "version": 1})
    made = create(manifest=good | {"auth": {"token": "ghp_0123456789"}})
    assert made.data.manifest.auth == {"token": "[redacted]"}


def test_published_skills_are_listed_to_those_who_may_read_them(start, refused):
    served = start(resources={"server": {"sign_in": True}})
    ada, bob = (served.sdk_as(served.token_for(user)).skills for user in ("ada", "bob"))
    skills, fqn = Registry(served.runtime).skills, "agent-skill:default/playbooks/refunds"
    for text in (SKILL_MD, f"{SKILL_MD}Be kind."):
        served.run(skills.publish("playbooks", {"SKILL.md": text.encode()}))
    served.run(skills.grant("playbooks", "read", Audience(users=("ada",))))
    assert [(skill.name, skill.description) for skill in ada.list().data] == [(f"{fqn}:2", "How to refund.")]
    for name in (fqn, f"{fqn}:1"):
        assert [each.name for each in ada.list_versions(name=name).data] == [f"{fqn}:2", f"{fqn}:1"]
    assert bob.list().data == []
    refused(404, bob.list_versions, name=fqn)
    refused(404, ada.list_versions, name=fqn.replace("default", "other"))
    refused(404, ada.list_versions, name="refunds")


def test_an_environment_shapes_a_sandbox_as_it_was_when_the_turn_began(start, talk, bubblewrap, monkeypatch):
    monkeypatch.setenv("PLACE", "the host")

    async def break_and_look(_):
        broken = {"name": "data", "image": {"build_script": "exit 3"}}
        await asyncio.to_thread(environments.create_or_update, manifest=broken)
        return call("exec", command='cat built; echo "$RAW"; ulimit -d')

    served = start(break_and_look, "Done.")
    environments = served.sdk.sandbox_environments
    manifest = {
        "name": "data",
        "environment_variables": {"PLACE": "the sandbox", "RAW": "${PLACE}"},
        "image": {"type": "build", "build_script": 'set -e\necho "in ${PLACE}" > built'},
        "resources": SandboxEnvironmentResources(memory=0.5),
    }
    made = environments.create(manifest=manifest).data
    assert (made.status, made.manifest.networking.network_block_all) == ("ready", True)
    assert (made.manifest.resources.cpu, made.manifest.resources.memory) == (None, 0.5)
    talk(served.sdk, spec("data"))
    assert results(served.model.requests[1])[0].text.startswith("in the sandbox\n${PLACE}\n524288")

    changed = environments.get(name="data").data
    assert (changed.id, changed.created_at) == (made.id, made.created_at)
    tried = [
        served.http.post(f"/api/forge/v1/resources/sandbox-environments/{name}/test").json()["data"]
        for name in ("data", "default")
    ]
    assert ([each["ok"] for each in tried], "Exit status 3" in tried[0]["message"]) == ([False, True], True)
    for name in ("cc", "bb", "aa"):
        environments.create(manifest={"name": name})
    environments.delete(name="bb")
    assert [each.name for each in environments.list(limit=2)] == ["aa", "cc", "data"]
    assert environments.get(name="aa").data.created_by_subject.subject_id == "local"


def test_what_a_sandbox_cannot_honour_is_refused(start, refused, acme):
    sdk = start().sdk
    sdk.settings.model_providers.create(manifest=acme.manifest())
    for changes, words in [
        ({"networking": {"domain_allow_list": "example.com"}}, "whole network or none"),
        ({"networking": {"secrets": [{"env": "A", "hosts": ["a"], "value": "b"}]}}, "no secret may reach"),
        ({"resources": {"cpu": 4}}, "resources.cpu"),
        ({"resources": {"disk": 20}}, "resources.disk"),
        ({"environment_variables": {"A B": "c"}}, "cannot be set"),
        ({"environment_variables": {"DB_PASSWORD": "hunter2-hunter2"}}, "DB_PASSWORD: this holds a secret"),
        ({"image": {"build_script": f"echo {acme.key}"}}, "build_script: this holds a secret"),
    ]:
        assert words in refused(422, sdk.sandbox_environments.create, manifest={"name": "data"} | changes)
    assert "provider" in refused(
        400, sdk.sandbox_environments.create, manifest={"name": "aa", "provider": "x"}
    )


def test_no_environment_of_the_api_runs_without_isolation(start, talk, refused, tmp_path):
    manifest = {"name": "data", "image": {"build_script": f"touch {tmp_path / 'ran'}"}}
    start().sdk.sandbox_environments.create(manifest=manifest)
    served = start(resources={"sandbox_providers": {"unisolated": {}}})
    assert "isolates nothing" in refused(
        422, served.sdk.sandbox_environments.create_or_update, manifest=manifest
    )
    tried = served.http.post("/api/forge/v1/resources/sandbox-environments/data/test").json()["data"]
    assert "isolates nothing" in tried["message"]
    assert "isolates nothing" in talk(served.sdk, spec("data"))[-1].state.message
    assert not (tmp_path / "ran").exists()


def test_a_local_sandbox_has_the_network_only_behind_sign_in(start, talk, refused, bubblewrap):
    online = {"name": "data", "networking": {"network_block_all": False}}
    guarded = start(resources={"server": {"sign_in": True}})
    guarded.sdk_as(guarded.token_for("root", "admin")).sandbox_environments.create(manifest=online)
    guarded.run(Sandboxes(guarded.runtime).create("earlier", "data"))

    served = start(resources={"sandbox_templates": {"own": {"network": True}}})
    assert "sign_in = true" in refused(422, served.sdk.sandbox_environments.create_or_update, manifest=online)
    for template in ("own", "data"):
        assert "sign_in = true" in talk(served.sdk, spec(template))[-1].state.message
    with pytest.raises(ConfigError, match="sign_in = true"):
        served.run(served.run(Sandboxes(served.runtime).named("earlier")).files())


def test_e2b_is_the_one_provider_that_the_api_sets(start, refused):
    def default():
        return next(each for each in served.http.get(PROVIDERS).json()["data"] if each["default"])

    def put(**manifest):
        return served.http.put(PROVIDERS, json={"manifest": manifest}).status_code

    served, key = start(), {"api_key": "e2b_0123456789"}
    daytona = {"type": "daytona", "auth": key, "exec_timeout_ms": 1}
    daytona |= {f"auto_{what}_interval_in_minutes": 1 for what in ("archive", "delete", "stop")}
    assert PROVIDERS in refused(422, served.sdk.settings.sandbox_providers.create_or_update, manifest=daytona)
    assert PROVIDERS in refused(404, served.sdk.settings.sandbox_providers.get)
    assert [put(type="unisolated"), put(type="local"), put(type="e2b", domain="example.com")] == [422] * 3
    assert put(type="e2b", auth=key) == 200
    assert (default()["name"], default()["usable"]) == ("e2b", True)
    assert put(**default()["manifest"] | {"idle_timeout": 60}) == 200
    assert put(**default()["manifest"] | {"domain": "example.com"}) == 400
    assert served.http.delete(f"{PROVIDERS}/e2b").status_code == 204
    assert default()["name"] == "local"


def test_this_machine_does_not_take_the_place_of_a_broken_provider(start, talk, monkeypatch):
    start().http.put(PROVIDERS, json={"manifest": {"type": "e2b", "auth": {"api_key": "e2b_0123456789"}}})
    monkeypatch.setenv("FORGE_SECRET_KEY", "c" * 32)
    sdk = start().sdk
    assert not sdk.server.get_capabilities().data.sandbox.enabled
    assert "'e2b' cannot be used. It no longer loads" in talk(sdk, spec())[-1].state.message
