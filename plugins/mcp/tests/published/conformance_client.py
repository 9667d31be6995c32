"""Forge as the conformance suite's client: `conformance_client.py URL`.

It plays everybody around the plugin: the operator, the model, the user and their browser.
"""

import asyncio
import json
import os
import sys
import tempfile

import httpx2
from mcp.client.oauth import InMemoryOAuthStore, OAuthApp

import forge_mcp
from forge_core import Runtime
from forge_core.events import Asked, ToolFinished, Warned
from forge_core.testing import ScriptedModel, call
from forge_mcp import plugin

URL = sys.argv[-1]
GIVEN = json.loads(os.environ.get("MCP_CONFORMANCE_CONTEXT", "{}"))
METADATA_DOCUMENT = {
    "client_metadata_url": "https://conformance-test.local/client-metadata.json",
    "redirect_uri": "http://127.0.0.1:0/callback",
}


async def server_settings():
    scenario = os.environ["MCP_CONFORMANCE_SCENARIO"]
    if scenario == "auth/basic-cimd":
        return {"url": URL, "oauth": METADATA_DOCUMENT}
    if "client_id" not in GIVEN:
        return {"url": URL}
    # An operator knows where a client is registered. The suite does not say, so it is looked up.
    found = await OAuthApp("operator", store=InMemoryOAuthStore()).auth(URL, user_id="operator").discover()
    oauth = {
        "issuer": found.authorization_server.issuer,
        "client_id": GIVEN["client_id"],
        "client_secret": GIVEN.get("client_secret", ""),
        "private_key": GIVEN.get("private_key_pem", ""),
        "grant": "client_credentials" if "client-credentials" in scenario else "authorization_code",
    }
    return {"url": URL, "oauth": oauth}


def call_every_tool(request):
    calls = [
        call(tool.name, **dict.fromkeys(tool.parameters.get("required", ()), 1)) for tool in request.tools
    ]
    return calls or "There are no tools."


async def browse(url):
    async with httpx2.AsyncClient(follow_redirects=True, trust_env=False) as browser:
        await browser.get(url)


async def main():
    async with Runtime(
        plugins={"mcp": plugin},
        discover=False,
        resources={"mcp_servers": {"suite": await server_settings()}},
        providers={"test": ScriptedModel(call_every_tool, "Done.")},
    ) as runtime:
        mount = {"name": "suite", "require_approval_for_tools": []}
        session = await runtime.session(spec={"model": "test/model", "mcp_servers": [mount]})
        turn = await session.send("Call every tool.")
        while True:
            async for event in turn:
                if isinstance(event, Asked) and event.request.live:
                    await session.resume(event.request.reply({}))
                elif isinstance(event, Warned | ToolFinished):
                    print(event)
            if not session.requests:
                return
            await forge_mcp.sign_in(runtime, "suite", "local", browse)
            turn = await session.resume(*(request.allow() for request in session.requests))


with tempfile.TemporaryDirectory() as home:
    os.environ["FORGE_HOME"] = home
    asyncio.run(main())
