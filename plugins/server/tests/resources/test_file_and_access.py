"""What is shown of forge.toml, who may do what, and what Forge does not have."""

import pytest

from forge_registry import Forbidden, Registry, User
from forge_registry._users import USERS

LISTS = ["models", "mcp-servers", "skills", "sandbox-environments", "capabilities"]
LISTS += [f"catalogs/{kind}" for kind in ("model-providers", "mcp-servers", "skills", "sandbox-providers")]
SETTINGS = [f"settings/{kind}" for kind in ("model-providers", "mcp-servers", "skills")]


def test_the_files_resources_are_listed_bare_and_read_only(start, acme, talk, refused, tmp_path, monkeypatch):
    start().sdk.settings.model_providers.create(manifest=acme.manifest())
    monkeypatch.setenv("WHERE", "https://u:HUSH@mcp.example.com/s/HUSH1234/mcp?k=HUSH#HUSH")
    (folder := tmp_path / "HUSH").mkdir()
    (folder / "SKILL.md").write_text("---\nname: notes\ndescription: Keep notes.\n---\nWrite.")
    resources = {
        "providers": {
            "acme": {
                "type": "openai",
                "base_url": acme.url,
                "api_key": "HUSH",
                "model_ids": {"small": "s-1"},
            },
            "unset": {"type": "openai", "base_url": "${UNSET}", "headers": {"X-Key": "HUSH"}},
        },
        "mcp_servers": {
            "program": {"command": "HUSH", "args": ["HUSH"], "env": {"A": "HUSH"}, "cwd": str(folder)},
            "hosted": {"url": "${WHERE}", "headers": {"X-Key": "HUSH"}},
        },
        "skills": {
            "notes": {"directory": str(folder)},
            "near": {"git": folder.as_uri(), "ref": "HUSH"},
            "far": {"git": "https://example.com/far.git", "token": "HUSH", "description": "Far."},
        },
        "sandbox_providers": {"local": {"directory": str(folder)}},
        "sandbox_templates": {"data": {"files": str(folder), "setup": ["HUSH"], "variables": {"A": "HUSH"}}},
    }
    served = start(resources=resources)
    sdk, settings = served.sdk, served.sdk.settings
    for path in [*(f"/api/v1/{path}" for path in LISTS + SETTINGS), "/api/forge/v1/sandbox-providers"]:
        assert "HUSH" not in served.http.get(path).raise_for_status().text
    assert [(server.url, server.auth_status.status) for server in sdk.mcp_servers.list().data] == [
        ("", "not_required"),
        ("https://mcp.example.com/s/[redacted]/mcp?k=[redacted]", "authenticated"),
    ]
    assert [skill.description for skill in sdk.skills.list().data] == ["Keep notes.", "", "Far."]
    assert [model.name for model in sdk.models.list().data] == ["acme/small"]
    for listing in (settings.model_providers, settings.mcp_servers, settings.skills):
        assert {entry.read_only for entry in listing.list().data} == {True}
    assert "forge.toml" in refused(409, settings.model_providers.create_or_update, manifest=acme.manifest())
    assert "read-only" in refused(409, settings.skills.delete, name="notes")
    assert "read-only" in refused(409, sdk.sandbox_environments.delete, name="data")
    assert "HUSH" not in refused(424, sdk.mcp_servers.list_tools, name="program")
    talk(sdk, {"model": {"name": "acme/small"}})
    assert acme.calls == [("/v1/chat/completions", "HUSH", "s-1")]


def test_a_key_in_an_address_of_the_file_stays_out_of_errors(start, acme, caplog):
    table = {"type": "openai", "base_url": f"{acme.url}/HUSH0123456789abcdef"}
    start(resources={"providers": {"acme": table}}).http.post(
        "/api/forge/v1/resources/model-providers/acme/test"
    )
    assert f"{acme.url}/[redacted]/models" in caplog.text


def test_members_read_the_lists_and_only_admins_the_settings(start, acme):
    served = start(resources={"server": {"sign_in": True}})
    root, ada = (
        served.http_as(served.token_for("root", role="admin")),
        served.http_as(served.token_for("ada")),
    )
    manifests = {
        "v1/settings/model-providers": acme.manifest(),
        "v1/settings/mcp-servers": {"name": "acme", "url": acme.url},
        "v1/settings/skills": {"name": "acme", "url": acme.url},
        "v1/sandbox-environments": {"name": "acme", "image": {"build_script": "echo for admins"}},
        "forge/v1/sandbox-providers": {"type": "e2b", "auth": {"api_key": "e2b_0123456789"}},
    }
    for path, manifest in manifests.items():
        assert ada.put(f"/api/{path}", json={"manifest": manifest}).status_code == 403
        assert root.put(f"/api/{path}", json={"manifest": manifest}).status_code == 200
        assert ada.delete(f"/api/{path}/{manifest.get('name', 'e2b')}").status_code == 403
    for path in [*SETTINGS, "settings/mcp-servers/acme", "settings/sandbox-providers"]:
        assert ada.get(f"/api/v1/{path}").status_code == 403
    assert ada.post("/api/forge/v1/resources/skills/acme/test").status_code == 403
    for path in LISTS:
        assert "for admins" not in ada.get(f"/api/v1/{path}").raise_for_status().text
    assert "for admins" in root.get("/api/v1/sandbox-environments/acme").text
    able = [
        client.get("/api/v1/capabilities").json()["data"]["settings"]["enabled"] for client in (root, ada)
    ]
    assert able == [True, False]

    served.run(served.runtime.records.put(USERS, "boss", User(id="boss", tenant="other", role="admin")))
    with pytest.raises(Forbidden, match="the server's resources"):
        served.run(Registry(served.runtime, "boss").require("change", "resource"))


def test_catalogs_hold_only_what_the_api_can_add(start, refused):
    sdk = start().sdk
    servers = {server.name: server for server in sdk.catalogs.mcp_servers.list().data}
    assert "filesystem" not in servers
    assert sdk.settings.mcp_servers.create(manifest=servers["notion"].dict()).data.name == "notion"
    assert "real value" in refused(400, sdk.settings.mcp_servers.create, manifest=servers["github"].dict())
    for skill in sdk.catalogs.skills.list().data:
        sdk.settings.skills.create(manifest=skill.dict())
    assert "typer" in [skill.name for skill in sdk.skills.list().data]
    assert sdk.catalogs.sandbox_providers.list().data == []


def test_what_forge_lacks_is_a_404_that_says_so(start, refused):
    served = start()
    sdk, able = served.sdk, served.sdk.server.get_capabilities().data
    assert (able.web_search.enabled, able.schedules["enabled"]) == (False, False)
    assert "no schedules" in refused(404, sdk.schedules.list)
    assert "no schedules" in refused(404, sdk.schedules.delete, schedule_id="a")
    assert "no schedules" in served.http.post("/api/v1/schedules/runs", json={}).text
    assert "web search" in refused(404, sdk.catalogs.web_search_providers.list)
    assert "web search" in refused(404, sdk.settings.web_search_providers.get)
    assert "internal API" in refused(404, sdk.internal.sandbox_environments.list_pending)
