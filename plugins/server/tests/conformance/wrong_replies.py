"""Run by test_sdk.py, which expects all but the right ones to fail, though they assert nothing."""

import json

import httpx
import pytest
from trueforge_sdk import TrueForge

pytestmark = pytest.mark.usefixtures("_strict_client")
ME = {
    "type": "default",
    "tenant_id": "t",
    "roles": [],
    "subject": {"id": "a", "type": "user", "display_name": "A"},
}
DELTA = {"type": "model.message.delta", "id": "1", "thread_id": "main", "content": "Hi."}


def answering(**reply):
    transport = httpx.MockTransport(lambda _: httpx.Response(200, **reply))
    return TrueForge(
        base_url="http://127.0.0.1",
        httpx_client=httpx.Client(transport=transport),
        stream_reconnection_enabled=False,
    )


@pytest.mark.parametrize("me", [ME, ME | {"roles": 7}], ids=["right", "wrong"])
def test_reply(me):
    answering(json={"data": me}).auth.me()


@pytest.mark.parametrize(
    "event", [DELTA, DELTA | {"thread_id": []}, DELTA | {"type": "novel"}], ids=["right", "wrong", "unknown"]
)
def test_event(event):
    sdk = answering(
        text=f"id: 1\ndata: {json.dumps(event)}\n\n", headers={"Content-Type": "text/event-stream"}
    )
    list(sdk.sessions.subscribe_to_turn(session_id="s", turn_id="t"))
