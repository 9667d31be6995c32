"""A valid request for every route, aimed at ada's things, by what a stranger must get.

Ada can make them all in the order of `in_order`, which proves that they are valid.
"""

from .world import API, OWN, SPEC, Ask, allow, manifests, say, skill_files

SESSION, TURN = f"{API}/sessions/$session", f"{API}/sessions/$session/turns/$turn"
PLAN = f"{OWN}/memory/team/plan.md"
GRANT = {"right": "publish", "audience": {"everyone": True}}
BARE = {"model": {"name": "test/model"}}
PLAIN = {"model": "test/model", "brief": "Mine."}


def _saved(path, id, content, new_name):
    return [
        Ask(f"GET {path}"),
        Ask(f"GET {path}/versions"),
        Ask(f"GET {path}/diff"),
        Ask(f"PUT {path}", {"content": content, "expected_version": 1, "expected_id": id}),
        Ask(f"POST {path}/rollback", {"version": 1}),
        Ask(f"POST {path}/share", {"readers": {"everyone": True}}),
        Ask(f"POST {path}/rename", {"name": new_name}),
    ]


def _sandbox(which):
    return [
        Ask(f"GET {OWN}/sandbox?{which}"),
        Ask(f"GET {OWN}/sandbox/files?{which}"),
        Ask(f"GET {OWN}/sandbox/file?{which}&path=note.txt"),
        Ask(f"PUT {OWN}/sandbox/file?{which}&path=new.txt", "Mine."),
        Ask(f"DELETE {OWN}/sandbox?{which}"),
    ]


def _mcp(method, **params):
    return Ask(f"POST {OWN}/mcp", {"jsonrpc": "2.0", "id": 1, "method": method, "params": params})


HIDDEN = [
    Ask(f"GET {SESSION}"),
    Ask(f"GET {SESSION}/events"),
    Ask(f"GET {SESSION}/turns"),
    Ask(f"GET {TURN}"),
    Ask(f"GET {TURN}/events"),
    Ask(f"GET {TURN}/subscribe"),
    Ask(f"GET {TURN}/download-sandbox-file?path=note.txt"),
    Ask(f"GET {OWN}/sessions/$session/log"),
    Ask(f"GET {OWN}/sessions/$session/artifacts"),
    Ask(f"GET {OWN}/sessions/$session/artifacts/plan"),
    Ask(f"PATCH {SESSION}", {"title": "Mine", "shared": True}),
    Ask(f"POST {OWN}/sessions/$session/fork", {"turn_id": "$turn"}),
    Ask(f"POST {SESSION}/turns", {"input": say("Hi."), "stream": True}),
    Ask(f"POST {SESSION}/cancel"),
    Ask(f"POST {OWN}/sessions/$paused_session/archive"),
    Ask(f"POST {API}/sessions/$paused_session/turns/$paused_turn/events", {"events": [allow("$call")]}),
    Ask(
        f"POST {OWN}/sessions/$paused_session/resume", {"answers": [{"request": "$request", "kind": "allow"}]}
    ),
    *_sandbox("name=$sandbox"),
    *_sandbox("session_id=$session"),
    Ask(f"DELETE {SESSION}"),
    Ask(f"POST {API}/sessions", {"agent": {"name": "$agent"}}),
    Ask(f"POST {OWN}/explain", {"agent": "$agent_id"}),
    Ask(f"GET {API}/agents/$agent_id"),
    Ask(f"GET {API}/agents/$agent_id/code-snippets"),
    Ask(f"PUT {API}/agents/$other_agent_id", {"manifest": BARE, "description": "Mine."}),
    Ask(f"DELETE {API}/agents/$other_agent_id"),
    *_saved(f"{OWN}/agents/$agent_id", "$agent_id", PLAIN, "renamed"),
    Ask(f"DELETE {OWN}/agents/$agent_id"),
    Ask(f"GET {OWN}/prompts/$prompt_path"),
    *(Ask(f"GET {OWN}/prompts/$prompt_id/{view}") for view in ("tree", "render", "used-by")),
    *_saved(f"{OWN}/prompts/$prompt_id", "$prompt_id", {"text": "Mine."}, "my/rules"),
    Ask(f"DELETE {OWN}/prompts/$other_prompt_id"),
    Ask(f"GET {OWN}/repositories/$repository/skills"),
    Ask(f"GET {OWN}/repositories/$repository/skills/refunds/versions"),
    Ask(f"GET {API}/skills/versions?name=$skill"),
    Ask(f"GET {OWN}/user?id=$user"),
    Ask(f"DELETE {OWN}/tokens/$token"),
    Ask(f"DELETE {OWN}/memory/personal/$memory"),
]
"""404, just as if the thing were not there."""

UNUSABLE = [
    Ask(f"POST {OWN}/explain", {"agent": PLAIN | {"prompts": ["$prompt"]}}),
    Ask(f"POST {OWN}/explain", {"agent": PLAIN | {"config": SPEC["config"], "skills": [{"fqn": "$skill"}]}}),
    Ask(f"POST {OWN}/prompts", {"content": {"name": "my/tree", "children": ["$prompt"]}}),
    Ask(f"GET {API}/sessions?agent_id=$agent_id"),
    _mcp("tools/call", name="$agent", arguments={"message": "Hi."}),
]
"""Just as if the thing were not there, whatever status that has."""

OF_THE_TENANT = [
    Ask(f"GET {OWN}/users"),
    Ask(f"POST {OWN}/users", {"id": "newcomer"}),
    Ask(f"PATCH {OWN}/user?id=$user", {"role": "admin"}),
    Ask(f"DELETE {OWN}/user?id=$user"),
    Ask(f"GET {OWN}/tokens?user=$owner"),
    Ask(f"GET {OWN}/audit"),
    Ask(f"GET {OWN}/usage?everyone=true"),
    Ask(f"POST {OWN}/repositories/$repository/grant", GRANT),
    Ask(f"POST {OWN}/repositories/$repository/revoke", GRANT),
    Ask(f"POST {OWN}/repositories/$repository/skills", skill_files("Mine.")),
    Ask(f"POST {API}/sessions", {"agent": {"spec": BARE}, "project": "$project"}),
    Ask(f"POST {API}/sessions", {"agent": {"spec": BARE}, "department": "$department"}),
    Ask(f"GET {OWN}/memory/team?project=$project"),
    Ask(f"GET {PLAN}?project=$project"),
    Ask(f"PUT {OWN}/memory/team/new.md?project=$project", {"text": "Mine."}),
    Ask(f"POST {PLAN}/append?project=$project", {"text": "Mine."}),
    Ask(f"DELETE {PLAN}?project=$project"),
]
"""A member is refused. Another tenant's admin reaches only what has that name in their own tenant."""

OF_THE_SERVER = [
    *(Ask(f"GET {API}/settings/{kind}") for kind in ("model-providers", "mcp-servers", "skills")),
    Ask(f"GET {API}/settings/mcp-servers/till"),
    *(Ask(f"POST {API}/{route}", {"manifest": each}) for route, each in manifests("added").items()),
    *(Ask(f"PUT {API}/{route}", {"manifest": each}) for route, each in manifests("till").items()),
    *(Ask(f"POST {OWN}/resources/{route.split('/')[-1]}/till/test") for route in manifests("")),
    *(Ask(f"DELETE {API}/{route}/till?force=true") for route in manifests("")),
    Ask(f"POST {OWN}/provider-models", {"manifest": manifests("till")["settings/model-providers"]}),
    Ask(f"GET {OWN}/sandbox-providers"),
    Ask(
        f"PUT {OWN}/sandbox-providers",
        {"manifest": {"type": "e2b", "auth": {"api_key": "e2b_0123456789"}, "domain": "e2b.invalid"}},
    ),
    Ask(f"DELETE {OWN}/sandbox-providers/e2b"),
]
"""403, for all but the admins of the server's own tenant."""

DAYTONA = [
    Ask(f"GET {API}/settings/sandbox-providers"),
    Ask(f"PUT {API}/settings/sandbox-providers", {"manifest": {"type": "daytona"}}),
]
"""403 too, though admins are also refused."""

OPEN = [
    *(
        Ask(f"GET {API}/{path}")
        for path in (
            *("auth/me", "capabilities", "openapi.json", "agents", "sessions", "models", "skills"),
            *("mcp-servers", "mcp-servers/till", "mcp-servers/till/tools", "mcp-servers/bank/authorize"),
            *("sandbox-environments", "sandbox-environments/till", "catalogs/sandbox-providers"),
            *("catalogs/model-providers", "catalogs/mcp-servers", "catalogs/skills"),
        )
    ),
    *(
        Ask(f"GET {OWN}/{path}")
        for path in (
            *("agents", "prompts", "repositories", "sessions", "sandboxes", "tokens", "usage"),
            "memory/personal",
        )
    ),
    _mcp("tools/list"),
    Ask(f"DELETE {API}/mcp-servers/bank/authorize"),
    Ask(f"POST {API}/agents", {"name": "$fresh-a", "manifest": BARE}),
    Ask(f"POST {OWN}/agents", {"content": PLAIN | {"name": "$fresh-b"}}),
    Ask(f"POST {OWN}/prompts", {"content": {"name": "$fresh", "text": "Mine."}}),
    Ask(f"POST {OWN}/sandboxes", {"name": "$fresh"}),
    Ask(f"POST {OWN}/sign-in"),
    Ask(f"POST {OWN}/tokens", {"name": "$fresh", "days": 1}),
    Ask(f"POST {OWN}/memory/personal", {"text": "Mine."}),
]
"""For everyone, and about themselves or what the server offers to all."""

VALID = [*OPEN, *UNUSABLE, *OF_THE_TENANT, *HIDDEN, *OF_THE_SERVER]


def in_order():
    """What takes a thing away comes last. So does E2B, which must be gone before it is ever used."""
    return sorted(
        VALID,
        key=lambda ask: (
            "/sandbox-providers" in ask.line,
            ask.line.startswith("DELETE") or ask.line.endswith("/archive"),
        ),
    )
