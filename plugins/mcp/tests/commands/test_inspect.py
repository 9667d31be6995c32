import json

import tomlkit

SECRET = "hunter2-s3cret"
UNANNOTATED = """
from mcp.server.mcpserver import MCPServer

server = MCPServer("bare")
server.tool("peek", description="[red]Look\\x1b[2J\\nhere")(lambda: "")
server.resource("notes://all", name="notes")(lambda: "")
server.run()
"""
LEAKY = "import os, sys; sys.exit('refused ' + os.environ['API_KEY'])"


def python(code, **settings):
    return {"command": "${FORGE_PYTHON}", "args": ["-c", code], **settings}


def test_list_shows_what_each_server_is_and_lacks(cli):
    assert "No MCP server" in cli("mcp list").err
    assert cli("mcp list --json").json == []
    cli("mcp add github")
    cli("mcp add git")

    assert [line.split() for line in cli("mcp list").out.splitlines()[1:]] == [
        ["github", "http", "https://api.githubcopilot.com", "GITHUB_TOKEN"],
        ["git", "stdio", "uvx", "mcp-server-git", "..."],
    ]
    assert cli("mcp list --json").json[0]["unset_variables"] == ["GITHUB_TOKEN"]


def test_tools_shows_each_effect_and_whether_it_asks(cli):
    cli("mcp add git -- ${FORGE_PYTHON} -m mcp_server_git")
    tools = {tool["name"]: (tool["effect"], tool["asks"]) for tool in cli("mcp tools git --json").json}
    assert tools["git_status"] == ("read-only", False)
    assert tools["git_commit"] == ("write", True)
    assert tools["git_reset"] == ("destructive", True)


def test_a_servers_text_stays_text(cli):
    cli("mcp add bare -- ${FORGE_PYTHON} -c", UNANNOTATED)
    row = cli("mcp tools bare").out.splitlines()[1]
    assert row.split() == ["peek", "destructive", "yes", "[red]Look\\u001b[2J", "here"]


def test_tools_says_why_it_cannot_list(cli):
    assert "forge mcp add" in cli("mcp tools github", status=2).err
    cli("mcp add github --replace -- run ${GITHUB_TOKEN}")
    cli(f"mcp add leaky --env API_KEY={SECRET} -- ${{FORGE_PYTHON}} -c", LEAKY)

    assert "Did you mean 'github'?" in cli("mcp tools gihtub", status=2).err
    assert "GITHUB_TOKEN is not set" in cli("mcp tools github", status=2).err
    assert "refused [redacted]" in cli("mcp tools leaky", status=1).err


def test_doctor_checks_each_server(cli, shop):
    servers = {
        "shop": shop.http,
        "bare": python(UNANNOTATED),
        "leaky": python(LEAKY, env={"API_KEY": SECRET}),
        "missing": {"command": "no-such-program"},
        "unset": {"command": "${GITHUB_TOKEN}"},
    }
    cli.write("forge.toml", tomlkit.dumps({"mcp_servers": servers}))
    count = len(cli("mcp tools shop --json").json)

    findings = {finding["name"]: finding for finding in cli("doctor --json", status=1).json}

    for name, status, words in [
        ("shop", "ok", f"lists {count} tools"),
        ("bare", "warning", "[mcp_servers.bare.effects]"),
        ("leaky", "error", "refused"),
        ("missing", "error", "not installed"),
        ("unset", "error", "GITHUB_TOKEN is not set"),
    ]:
        assert findings[f"MCP server {name}"]["status"] == status
        assert words in findings[f"MCP server {name}"]["message"]
    assert SECRET not in json.dumps(findings)


def test_doctor_wants_one_key_where_machines_share_a_database(cli, monkeypatch, postgres_url):
    def finding(key, status=0):
        monkeypatch.setenv("FORGE_SECRET_KEY", key)
        found = cli("doctor --json", status=status).json
        return [(each["status"], each["message"][:27]) for each in found if each["name"] == "secret key"]

    assert finding("") == []
    monkeypatch.setenv("FORGE_DATABASE_URL", postgres_url)
    assert finding(" ") == [("warning", "FORGE_SECRET_KEY is not set")]
    assert finding("short", status=1) == [("error", "FORGE_SECRET_KEY has a key ")]
    assert finding("k" * 32) == [("ok", "FORGE_SECRET_KEY")]


def test_tools_hides_a_key_in_a_definition(cli):
    code = UNANNOTATED.replace('lambda: ""', 'lambda key=__import__("os").environ["API_KEY"]: ""', 1)
    cli(f"mcp add bare --env API_KEY={SECRET} -- ${{FORGE_PYTHON}} -c", code)
    assert cli("mcp tools bare --json").json[0]["parameters"]["properties"]["key"]["default"] == "[redacted]"


def test_a_sign_in_that_cannot_be_is_bad_input(cli, shop):
    cli("mcp add git")
    cli("mcp add shop", shop.http["url"])
    assert "it is a local program" in cli("mcp login git", status=2).err
    for command in ("login", "logout"):
        assert "cannot be a user's name" in cli(f"mcp {command} shop --user ''", status=2).err


def test_a_server_may_have_any_name(cli, shop):
    cli.write("forge.toml", tomlkit.dumps({"mcp_servers": {"": shop.http}}))
    assert "lookup" in cli("mcp tools ''").out
