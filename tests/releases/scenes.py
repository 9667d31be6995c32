"""Using the product until it has stored every kind of event and record. A new kind needs a line here."""

import asyncio
import os
from unittest.mock import patch
from urllib.parse import parse_qsl, urlsplit

import httpx
import oidc_provider_mock

from forge_core import Attachment, ModelError, Reply, ToolCall, Usage
from forge_core.events import ToolFinished
from forge_core.testing import ScriptedModel, call
from forge_memory import PersonalMemory, TeamMemory
from forge_registry import Audience, Registry
from forge_workers import work
from forge_workspace import Sandboxes
from oauth_bank import Bank, serving
from releases.shop import API_KEY, SPEC, Shop
from serving import Served

SKILL = b"---\nname: refunds\ndescription: How to refund an order.\n---\nQuote prices in cents.\n"
ADA = {"user": "ada", "department": "support", "project": "apollo"}


class Stage:
    def __init__(self, store, **options):
        self.shop, self.model = Shop(), ScriptedModel()
        self.runtime = self.shop.runtime(store, self.model, **options)

    async def say(self, session, message, *steps, **options):
        """Play a turn, allowing or answering all that it asks."""
        self.model.add(*steps)
        result = await (await session.send(message, **options))
        while result.requests:
            answers = [
                each.reply("Blue") if each.kind == "question" else each.allow() for each in result.requests
            ]
            result = await (await session.resume(*answers))
        assert result.status == "done", result
        self.model.assert_finished()
        results = [event.result for event in session.events if isinstance(event, ToolFinished)]
        assert not [each for each in results if each.outcome != "ok"], results

    async def stall(self, id):
        """Stop in the middle of a write."""
        session = await self.runtime.session(id, SPEC)
        self.shop.stalled = True
        self.model.add(call("mail", to=id))
        await session.send("Send the receipt.")
        while f"mail {id}" not in self.shop.done:  # noqa: ASYNC110 - the turn makes it true
            await asyncio.sleep(0.01)
        await self.runtime.interrupt()
        return session


async def fill_registry(store):
    async with Stage(store).runtime as runtime:
        operator = Registry(runtime)
        await operator.users.add("ada", role="admin", departments=["support"], projects=["apollo"])
        await operator.users.add("bob")
        await operator.users.remove("bob")
        await operator.users.add("bob")
        ada = Registry(runtime, "ada")
        await ada.prompts.apply({"name": "tone", "text": "Be brief with {{ user }}."})
        agent = {"name": "support/triage", "brief": "Sorts tickets.", "prompts": ["tone"], **SPEC}
        await ada.agents.apply(agent)
        await ada.agents.apply(agent | {"instructions": "Name the team."}, expected_version=1)
        await ada.skills.publish("playbooks", {"SKILL.md": SKILL, "logo.bin": b"\xff\x00"})
        await ada.skills.grant("playbooks", "read", Audience(departments=("support",)))
        await PersonalMemory(runtime, user="ada").remember("I use metric units.")
        await TeamMemory(runtime, "apollo", user="ada").append("plan.md", "- [ ] Launch")


async def use_the_server(store):
    """Gives an API token of Ada's."""
    async with serving(Bank) as bank:
        bank.person = "ada-at-the-bank"
        return await asyncio.to_thread(_use_the_server, store, bank.settings["url"])


def _use_the_server(store, bank):
    with oidc_provider_mock.run_server_in_thread() as provider:
        issuer = f"http://localhost:{provider.server_port}"
        oidc = {"issuer": issuer, "client_id": "forge", "client_secret": "not-a-secret"}
        stage = Stage(store, resources={"server": {"oidc": oidc, "drain_seconds": 0}})
        served = Served(stage.runtime, stage.model)
        try:
            served.sdk_as(_id_token(issuer, "cy")).auth.me()
            sdk = served.sdk_as(token := served.token_for("ada"))
            models = [{"name": "large", "model_id": "acme-large", "properties": {}}]
            manifest = {"base_url": bank, "auth": {"api_key": API_KEY}, "models": models}
            for kind in ({"type": "custom", "name": "acme"}, {"type": "openai"}):
                sdk.settings.model_providers.create_or_update(manifest=manifest | kind)
            served.http_as(token).delete("/api/v1/settings/model-providers/openai").raise_for_status()
            remote = {"type": "remote", "name": "bank", "description": "Money.", "url": bank}
            sdk.settings.mcp_servers.create(manifest=remote | {"auth": {"type": "dcr"}})
            link = sdk.mcp_servers.authorize(name="bank").authorization_url
            served.http_as(token).get(link, follow_redirects=True).raise_for_status()
            sdk.sessions.delete(
                session_id=sdk.sessions.create(agent={"spec": {"model": {"name": "test/model"}}}).data.id
            )
            return token
        finally:
            served.stop()


def _id_token(issuer, user):
    client = {"client_id": "forge", "redirect_uri": issuer}
    with httpx.Client(base_url=issuer, trust_env=False, timeout=60) as http:
        asked = client | {"response_type": "code", "scope": "openid"}
        back = http.post("/oauth2/authorize", params=asked, data={"sub": user}).headers["location"]
        grant = dict(parse_qsl(urlsplit(back).query), grant_type="authorization_code", client_secret="any")
        return http.post("/oauth2/token", data=grant | client).json()["id_token"]


async def converse(store):
    stage = Stage(store)
    async with stage.runtime as runtime:
        spec = SPEC | {"instructions": "Help.", "messages": [{"role": "user", "content": "I am Ada."}]}
        plain = await runtime.session("plain", spec)
        look = ToolCall("look", "orders", {"count": 2}, opaque={"signature": "c2ln"})
        thought = Reply(
            "",
            (look,),
            reasoning="Look first.",
            usage=Usage(90, 20, cached=40, reasoning=5, cache_write=10, cost=0.001),
            opaque={"id": "r1"},
        )
        await stage.say(plain, "Refund order 1.", thought, call("refund", order=1), "Refunded.", key="first")

        forked = await plain.fork("forked")
        note = Attachment.from_bytes(b"Fragile.", "note.txt")
        await stage.say(
            forked, "Report.", call("report"), "One order.", attachments=[note], labels={"via": "mail"}
        )
        await stage.say(forked, "Start over.", "Very well.", branch_from="", model="test/other")
        await forked.update(title="A fork ☂", metadata={"ticket": "7"}, shared=True)

        slip = {"approval_rules": [{"tool": "refnud", "decision": "deny"}]}
        archived = await runtime.session(
            "archived", SPEC | slip | {"response_format": {"type": "json_object"}}
        )
        await stage.say(archived, "As JSON.", "No.", '{"ok": true}')
        await archived.archive()

        limits = {
            "compaction": {"trigger": {"value": 2000}},
            "large_tool_response": {"max_tokens": 500},
            "deferred_tools": {"mode": "load_tool"},
        }
        compacted = await runtime.session("compacted", SPEC | {"config": {"context_management": limits}})
        loading = [call("load_tool", name="stock"), call("stock"), call("unload_tool", name="stock")]
        await stage.say(compacted, "Count.", *loading, call("orders", count=80), "Many. " * 1200)
        await stage.say(compacted, "Be briefer.", "Ada had the orders counted.", "Eighty.")

        stage.model.add(ModelError("The model is away."), call("refund", order=7))
        assert (await (await (await runtime.session("failed", SPEC)).send("Hello."))).status == "failed"
        assert (await (await (await runtime.session("paused", SPEC)).send("Refund order 7."))).requests

        resumed = await stage.stall("resumed")
        stage.model.add("It may have been sent.")
        await (await resumed.resume())
        await (await stage.stall("cancelled")).cancel()
        await stage.stall("interrupted")


async def use_plugins(store, other_disk):
    switches = ["dynamic_sub_agents", "ask_user_questions", "generative_ui", "artifacts"]
    config = {name: {"enabled": True} for name in switches} | {"memory": {"team": True, "personal": True}}
    config["sandbox"] = {"enabled": True, "tools": ["exec", "transfer_to_workspace"]}
    skills = [{"fqn": "agent-skill:default/playbooks/refunds:1"}]
    stage = Stage(store)
    async with stage.runtime as runtime:
        session = await runtime.session(
            "plugins", SPEC | {"config": config, "skills": skills, "sub_agents": ["support/*"]}, **ADA
        )
        sandboxes = Sandboxes(runtime)
        await sandboxes.create("desk", user="ada")
        await stage.say(
            session,
            "Use everything.",
            call("load_skill", name="refunds"),
            call("record_lesson", name="refunds", lesson="Check the currency."),
            call("exec", command="echo hello"),
            call("transfer_to_workspace", name="desk"),
            call("transfer_to_workspace"),
            call("ask_user_question", question="Which colour?", options=["Red", "Blue"]),
            call("artifacts", identifier="plan", title="Plan", type="text/markdown", content="Walk."),
            call("show_ui", ui={"type": "text", "text": "Nearly done."}),
            call("spawn_agent", agent="support/triage", message="The checkout is down."),
            "For the web team.",
            "Done.",
        )
        # As on a machine that shares no disk, which parks one sandbox and cannot destroy the other.
        with patch.dict(os.environ, FORGE_HOME=str(other_disk)):
            await stage.say(session, "Once more.", call("exec", command="echo again"), "Done.")
            await (await sandboxes.named("desk", user="ada")).delete()


async def queue(store):
    stage = Stage(store, dispatch="workers")
    async with stage.runtime as runtime:
        session = await runtime.session("queued", SPEC)
        async with work(runtime):
            await stage.say(session, "Hello.", "Hello from a worker.")
        await session.send("Is anyone there?")
