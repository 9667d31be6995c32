"""Messages are written for the operator, and quote paths that no caller may see."""

from pathlib import Path

import pytest

from forge_registry import Registry
from forge_server._http.host_paths import without_host_paths
from support import git


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (
            "/srv/my forge/forge.toml has none (looking in /srv/my forge).",
            "forge.toml has none (looking in ...).",
        ),
        ("/opt/skills/refunds: No such file", ".../refunds: No such file"),
        ("Cannot run '/opt/bin/tool' or file:///opt/git/x.git", "Cannot run '.../tool' or .../x.git"),
        ("See /api/v1/openapi.json, https://example.com/a/b and /workspace/out/a.txt", None),
        ("Write agent-skill:a/b/c:1, 'sales/*', */a/b, ../a/b or #/$defs/a/b", None),
    ],
)
def test_only_the_hosts_paths_are_cut(text, shown):
    assert without_host_paths(text, Path("/srv/my forge")) == (shown or text)


def test_no_reply_names_a_folder_of_the_host(start, tmp_path, bubblewrap):
    elsewhere, config = tmp_path / "elsewhere", tmp_path / "site/forge.toml"
    config.parent.mkdir()
    config.write_text(f"""
        skills.lost.directory = "{elsewhere}/lost"
        sandbox_templates.lost.files = "{elsewhere}/lost"
        mcp_servers.lost.command = "{elsewhere}/lost"
    """)
    served, spec = start(resources=config), {"model": "test/model", "config": {"sandbox": {"enabled": True}}}
    elsewhere.mkdir()
    (elsewhere / "SKILL.md").write_text("---\nname: refunds\ndescription: Refunds.\n---\nIn cents.\n")
    for command in ["init"], ["add", "."], ["commit", "-m", "Add"]:
        git(elsewhere, *command)
    served.run(Registry(served.runtime).skills.publish_from("playbooks", {"git": f"file://{elsewhere}"}))

    def explain(**keys):
        return served.http.post("/api/forge/v1/explain", json={"agent": spec | keys})

    for reply, words in [
        (explain(skills=["lost"]), ".../lost"),
        (explain(skills=["other"]), "forge.toml"),
        (explain(mcp_servers=["lost"]), ".../lost"),
        (served.http.post("/api/forge/v1/sandboxes", json={"name": "a", "template": "lost"}), ".../lost"),
        (served.http.get("/api/forge/v1/repositories/playbooks/skills"), ".../elsewhere"),
    ]:
        assert words in reply.text
        assert tmp_path.name not in reply.text
