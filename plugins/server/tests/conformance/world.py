"""A server on which ada, an admin, has one of everything. All that is not for others says SECRET."""

import json
from string import Template

from attrs import frozen
from mcp.server.mcpserver import MCPServer

from forge_core import Reply
from forge_core.testing import ScriptedModel, call

SECRET = "classified"
API, OWN = "/api/v1", "/api/forge/v1"
SPEC = {
    "model": {"name": "test/model"},
    "instructions": SECRET,
    "mcp_servers": [{"name": "till", "preload": True, "require_approval_for_tools": ["@all"]}],
    "config": {"sandbox": {"enabled": True}, "artifacts": {}},
}


def skill_files(description):
    text = f"---\nname: refunds\ndescription: {description}\n---\nPay.\n"
    return {"files": [{"path": "SKILL.md", "text": text}]}


def say(text):
    return [{"type": "user.message", "content": text}]


def allow(call_id):
    ids = {"thread_id": "main", "tool_call_id": call_id}
    return {"type": "user.tool_approval", **ids, "approval": {"status": "allow"}}


class Clerk:
    """A model whose script never ends."""

    async def reply(self, request, stream):
        step = {
            "Write.": [
                call("write_file", path="note.txt", content=SECRET),
                call("artifacts", identifier="plan", title=SECRET, type="text/markdown", content=SECRET),
            ],
            "Ring.": call("till__ring"),
        }.get(request.messages[-1].text, Reply(f"That is {SECRET}."))
        return await ScriptedModel(step).reply(request, stream)


class Till:
    def __init__(self, origin):
        self.origin, server = origin, MCPServer("till")
        server.add_tool(lambda: "Rung.", name="ring")
        self._app = server.streamable_http_app(json_response=True)

    async def __call__(self, scope, receive, send):
        await self._app(scope, receive, send)


@frozen
class Ask:
    """A request, with `$name` wherever it names one of the world's things."""

    line: str
    body: object = None

    def naming(self, names):
        body = json.loads(Template(json.dumps(self.body)).substitute(names))
        return Ask(Template(self.line).substitute(names), body)

    def send(self, http):
        accepted = {"Accept": "application/json, text/event-stream"}
        return http.request(*self.line.split(" "), json=self.body, headers=accepted)


def manifests(name):
    """By the route that sets each. Every address is one of the world's own servers."""
    key, model = f"sk-{SECRET}-0123456789", {"name": "large", "model_id": "large-1", "properties": {}}
    return {
        "settings/model-providers": {
            "type": "custom",
            "name": name,
            "base_url": "$origin/v1",
            "auth": {"api_key": key},
            "models": [model],
        },
        "settings/mcp-servers": {
            "type": "remote",
            "name": name,
            "url": "$origin/mcp",
            "description": "Sales.",
            "auth": {"type": "header", "headers": {"X-Till": key}},
        },
        "settings/skills": {
            "type": "git",
            "name": name,
            "url": "$origin/skills.git",
            "ref": "main",
            "description": "Sales.",
        },
        "sandbox-environments": {"name": name, "environment_variables": {"PLAN": SECRET}},
    }


class World:
    def __init__(self, served, app, till, bank):
        self.served, self.app, self.bank = served, app, bank
        self.token = served.token_for("ada", role="admin", projects=["apollo"], departments=["launches"])
        self.http, self.sdk = served.http_as(self.token), served.sdk_as(self.token)
        self.public = {"origin": till.origin, "fresh": "fresh"}
        self.private = {}

    @property
    def names(self):
        return self.public | self.private

    def routes(self):
        """Each method and path of the route table, but for the pages, which the web plugin's tests walk.

        Litestar itself answers OPTIONS, with only `Allow`.
        """
        return {
            (method, route.path_format)
            for route in self.app.routes
            for method in route.methods
            if method != "OPTIONS" and not route.route_handler_map[method][0].opt.get("linkable")
        }

    def route_of(self, ask):
        """The route that it reaches, and its path's parameters."""
        method, url = ask.naming(self.names).line.split(" ")
        *_, parameters, path = self.app.asgi_router.handle_routing(url.partition("?")[0], method)
        return (method, path), parameters

    def fill(self):
        self._add_resources()
        self._add_library()
        self._add_sessions()
        self._do(f"POST {OWN}/sandboxes", {"name": "workshop"})
        self._do(f"PUT {OWN}/sandbox/file?name=workshop&path=note.txt", SECRET)
        self._do(f"PUT {OWN}/memory/team/plan.md?project=apollo", {"text": SECRET})
        self._do(f"POST {OWN}/users", {"id": "grace"})
        self.private |= {"sandbox": "workshop", "project": "apollo", "department": "launches"}
        self.private |= {
            "user": "grace",
            "owner": "ada",
            "memory": self._do(f"POST {OWN}/memory/personal", {"text": SECRET})["id"],
            "token": self._do(f"POST {OWN}/tokens", {"name": SECRET})["token"]["id"],
        }
        return self

    def _add_resources(self):
        root = self.served.http_as(self.served.token_for("root", role="admin"))
        bank = {"type": "remote", "name": "bank", "auth": {"type": "dcr"}} | self.bank.settings
        self._do(f"POST {API}/settings/mcp-servers", {"manifest": bank}, root)
        for route, manifest in manifests("till").items():
            self._do(f"POST {API}/{route}", {"manifest": manifest}, root)

    def _add_library(self):
        prompt = self._do(f"POST {OWN}/prompts", {"content": {"name": "moon/rules", "text": SECRET}})
        agent = self._do(f"POST {API}/agents", {"name": "lander", "description": SECRET, "manifest": SPEC})
        other = self._do(f"POST {API}/agents", {"name": "orbiter", "description": SECRET, "manifest": SPEC})
        self._do(
            f"POST {OWN}/repositories/playbooks/grant", {"right": "read", "audience": {"users": ["ada"]}}
        )
        skill = self._do(f"POST {OWN}/repositories/playbooks/skills", skill_files(SECRET))["skill"]
        self.private |= {"prompt_id": prompt["id"], "prompt": "moon/rules", "prompt_path": "moon:rules"}
        self.private |= {"agent_id": agent["id"], "agent": "lander", "other_agent_id": other["id"]}
        spare = self._do(f"POST {OWN}/prompts", {"content": {"name": "moon/spare", "text": SECRET}})
        self.private |= {"other_prompt_id": spare["id"], "repository": "playbooks", "skill": skill["fqn"]}

    def _add_sessions(self):
        for prefix, text in ("", "Write."), ("paused_", "Ring."):
            session = self._do(f"POST {API}/sessions", {"agent": {"spec": SPEC}, "metadata": {"a": SECRET}})
            created, *_, done = self.sdk.sessions.create_turn_stream(
                session_id=session["id"], input=say(text)
            )
            self.private |= {f"{prefix}session": session["id"], f"{prefix}turn": created.turn_id}
        waiting = self.served.run(self.served.runtime.session(session["id"])).requests
        self.public["request"] = waiting[0].id
        self.public["call"] = done.state.required_actions[0].tool_calls[0].id

    def _do(self, line, body, http=None):
        reply = Ask(line, body).naming(self.names).send(http or self.http)
        assert reply.is_success, reply.text
        return reply.content and reply.json()["data"]
