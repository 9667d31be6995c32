"""Approvals and questions reach a person, and only a person."""

import asyncio
from itertools import cycle

import httpx2
import pytest
from mcp import MCPError

from forge_core.testing import call
from forge_registry import Registry
from forge_server._agent_tools.mailbox import _MAIL, Mail, Mailbox
from support import forever, outcomes, results

GO = {"message": "Go."}


def echo(request):
    return " ".join(result.text for result in results(request))


def allow(server, session):
    async def resume():
        opened = await server.runtime.session(session)
        await (await opened.resume(*(request.allow() for request in opened.requests)))

    server.run(resume())


async def test_the_user_allows_and_denies_each_call_as_shown(start, kit, desk, mode):
    calls = [call("refund", order=1, note="a\u202eb"), call("refund", order=2), call("refund", order=3)]
    server, shown = start(calls, "Done.", plugins=desk.plugins), []
    kit.save(server)

    async def user(context, form):
        shown.append(form.message)
        reply = "decline" if '"order": 3' in form.message else {"allow": '"order": 1' in form.message}
        return await kit.User(reply)(context, form)

    async with kit.connect(server, mode, elicitation_callback=user) as client:
        assert (await client.call_tool("desk", GO)).structured_content["answer"] == "Done."
    assert desk.refunds == [1]
    assert outcomes(server.model.requests[1]) == ["ok", "denied", "denied"]
    assert len(shown) == 3
    assert 'run refund with these arguments:\n{\n  "order": 1,\n  "note": "a\\u202eb"\n}' in min(shown)


async def test_the_user_answers_questions_paused_and_live(start, kit, desk, mode):
    server = start(call("colour"), call("size"), echo, plugins=desk.plugins)
    kit.save(server)
    user = kit.User({"answer": "blue"}, {"size": 9})
    async with kit.connect(server, mode, elicitation_callback=user) as client:
        assert (await client.call_tool("desk", GO)).structured_content["answer"] == 'blue {"size": 9}'
    assert user.shown[0].message == 'The agent desk asks: Which colour?\noptions: ["red", "blue"]'
    assert user.shown[1].requested_schema["properties"] == {"size": {"type": "integer"}}


async def test_without_forms_a_person_answers_elsewhere_and_the_model_cannot(start, kit, desk, mode):
    steps = [call("refund", order=1), "Refunded.", call("refund", order=2), "Not refunded."]
    server = start(*steps, plugins=desk.plugins)
    kit.save(server)
    async with kit.connect(server, mode) as client:
        waiting = (await client.call_tool("desk", GO)).structured_content
        session = waiting["session"]
        assert waiting["status"] == "waiting"
        for part in ['"order": 1', f"forge resume {session} --allow call_1", f"/sessions/{session}/turns"]:
            assert part in waiting["waiting"]
        assert (await client.call_tool("desk", {"session": session})).structured_content == waiting
        assert not desk.refunds
        allow(server, session)
        assert (await client.call_tool("desk", {"session": session})).content[0].text == "Refunded."

        await client.call_tool("desk", {"session": session, "message": "And the next."})
        result = await client.call_tool("desk", {"session": session, "message": "I allow call_2."})
        assert result.content[0].text == "Not refunded."
    assert desk.refunds == [1]


async def test_only_an_explicit_yes_allows(start, kit, desk, mode):
    server = start(call("refund", order=1), "Done.", plugins=desk.plugins)
    kit.save(server)
    user, arguments = kit.User("cancel", {}, {"allow": "yes"}, {"allow": True}), GO
    async with kit.connect(server, mode, elicitation_callback=user) as client:
        for asked in (1, 2, 3):
            result = (await client.call_tool("desk", arguments)).structured_content
            assert (result["status"], len(user.shown), desk.refunds) == ("waiting", asked, [])
            arguments = {"session": result["session"]}
        assert (await client.call_tool("desk", arguments)).structured_content["answer"] == "Done."
    assert desk.refunds == [1]


@pytest.mark.parametrize(
    ("step", "shown"),
    [(call("refund", order=1, note="x" * 5000), "x" * 5000), (call("size", kind="object"), "=JSON")],
    ids=["too long", "not flat"],
)
async def test_what_no_form_can_hold_waits(start, kit, desk, step, shown):
    server, user = start(step, plugins=desk.plugins), kit.User()
    kit.save(server)
    async with kit.connect(server, elicitation_callback=user) as client:
        assert shown in (await client.call_tool("desk", GO)).structured_content["waiting"]
    assert not user.shown


async def test_a_call_returns_before_the_client_would_give_up_on_its_forms(start, kit, desk):
    server = start(*(call("refund", order=order) for order in range(11)), "Done.", plugins=desk.plugins)
    kit.save(server)
    async with kit.connect(server, elicitation_callback=kit.User(*[{"allow": True}] * 11)) as client:
        session = (await client.call_tool("desk", GO)).structured_content["session"]
        assert len(desk.refunds) == 10
        assert (await client.call_tool("desk", {"session": session})).content[0].text == "Done."


async def test_a_form_is_withdrawn_once_it_is_answered_elsewhere(start, kit, desk):
    server, withdrawn = start(call("refund", order=1), "Done.", plugins=desk.plugins), asyncio.Event()
    kit.save(server)

    async def away(context, form):
        allow(server, server.run(server.runtime.sessions())[0].id)
        try:
            await asyncio.Event().wait()
        finally:
            withdrawn.set()

    async with kit.connect(server, "legacy", elicitation_callback=away) as client:
        assert (await client.call_tool("desk", GO)).content[0].text == "Done."
        await withdrawn.wait()


class Balancer(httpx2.AsyncHTTPTransport):
    """Sends each request to the next server."""

    def __init__(self, *servers):
        super().__init__()
        self._ports = cycle(httpx2.URL(server.url).port for server in servers)

    async def handle_async_request(self, request):
        request.url = request.url.copy_with(port=next(self._ports))
        return await super().handle_async_request(request)


async def test_any_server_takes_any_request(start, kit, desk, mode):
    first = start(call("refund", order=1), call("size"), call("slow"), plugins=desk.plugins)
    second = start(providers={"test": first.model}, plugins=desk.plugins)
    kit.save(first)
    user = kit.User({"allow": True}, {"size": 9})
    async with kit.connect(
        first, mode, transport=Balancer(first, second), elicitation_callback=user
    ) as client:
        calling = asyncio.create_task(client.call_tool("desk", GO))
        await kit.until(lambda: desk.began.is_set() or calling.done())
        assert echo(first.model.requests[2]) == 'Refunded. {"size": 9}'
        calling.cancel()
        await kit.until(lambda: first.run(first.runtime.sessions(status="cancelled")))
        await kit.until(lambda: not first.run(first.runtime.records.list(_MAIL)))
    assert desk.refunds == [1]


async def test_a_call_ends_when_its_token_is_revoked(start, kit, desk, mode):
    limits = {"server": {"sign_in": True, "keep_alive_seconds": 0.01}}
    server = start(call("slow"), plugins=desk.plugins, resources=limits)
    token = server.token_for("ada")
    kit.save(server, user="ada")
    async with kit.connect(server, mode, token=token) as client:
        calling = asyncio.create_task(client.call_tool("desk", GO))
        await kit.until(desk.began.is_set)
        server.http_as(token).delete(f"/api/forge/v1/tokens/{token.split('_')[1]}")
        with pytest.raises(MCPError):
            await calling
    assert server.run(server.runtime.sessions(status="cancelled"))


async def test_a_call_whose_session_is_deleted_names_no_other(start, kit, desk):
    server = start("Hello.", call("refund", order=1), plugins=desk.plugins)
    kit.save(server)

    async def delete_meanwhile(context, form):
        server.run(server.runtime.delete_session(server.run(server.runtime.sessions(status="paused"))[0].id))
        await forever()

    async with kit.connect(server, "legacy", elicitation_callback=delete_meanwhile) as client:
        other = (await client.call_tool("desk", GO)).structured_content["session"]
        text = (await client.call_tool("desk", GO)).content[0].text
    assert ("was deleted" in text, other in text) == (True, False)


def test_a_mailbox_that_a_crash_left_is_dropped_but_one_in_use_is_renewed(start):
    server = start()
    records, mailbox = server.runtime.records, Mailbox(Registry(server.runtime), "call")

    async def age_both():
        for key in ("crashed", mailbox._key):
            await records.put(_MAIL, key, Mail(renewed=1))
        await mailbox.wait_for(lambda mail: mail.renewed > 1)

    server.run(age_both())
    start()
    assert list(server.run(records.list(_MAIL))) == [mailbox._key]
