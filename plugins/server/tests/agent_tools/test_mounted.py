"""Forge as its own client."""

from forge_core import Runtime
from forge_core.events import Asked
from forge_core.testing import ScriptedModel, call
from support import results

MOUNT = {"mcp_servers": [{"name": "forge", "preload": True, "require_approval_for_tools": []}]}


async def test_an_inner_approval_goes_to_the_outer_user(start, kit, desk):
    server = start(call("refund", order=1), "Refunded.", plugins=desk.plugins)
    kit.save(server, "support/desk")
    outer = ScriptedModel(call("forge__support__desk", message="Refund 1."), "It is done.")
    resources = {"mcp_servers": {"forge": {"url": server.url + kit.PATH}}}
    async with Runtime(resources=resources, providers={"test": outer}) as runtime:
        session = await runtime.session(spec={"model": "test/model", **MOUNT})
        async for event in (turn := await session.send("Go.")):
            if isinstance(event, Asked):
                assert '"order": 1' in event.request.text
                assert not desk.refunds
                await session.resume(event.request.reply("yes"))
        assert (await turn).text == "It is done."
    assert results(outer.requests[1])[0].text.startswith("Refunded.\nsession: ")
    assert desk.refunds == [1]


async def test_an_agent_that_calls_itself_is_stopped(start, kit):
    def again(request):
        return results(request)[0].text if results(request) else call("forge__desk", message="Again.")

    server = start(*[again] * 6)

    async def mount_itself():
        server.runtime.set_live_resources({"mcp_servers": {"forge": {"url": server.url + kit.PATH}}})

    server.run(mount_itself())
    kit.save(server, **MOUNT)
    async with kit.connect(server) as client:
        assert (
            "3 deep, which is the limit"
            in (await client.call_tool("desk", {"message": "Go."})).content[0].text
        )
    server.model.assert_finished()
