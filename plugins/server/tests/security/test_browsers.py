"""Signing a browser in with an API token."""

import time
from datetime import datetime

import pytest

ME, SIGN_IN, TOKENS = "/api/v1/auth/me", "/api/forge/v1/sign-in", "/api/forge/v1/tokens"


@pytest.fixture
def served(start):
    return start(resources={"server": {"sign_in": True, "failed_sign_ins_per_minute": 3}})


def signed_in(served, secret):
    browser = served.http_as(None)
    reply = browser.post(SIGN_IN, headers={"Authorization": f"Bearer {secret}"})
    assert reply.status_code == 204
    assert "HttpOnly" in reply.headers["set-cookie"]
    assert secret not in reply.headers["set-cookie"]
    return browser


def test_a_cookie_and_what_it_makes_end_with_its_token(served):
    ada, origin = served.http_as(served.token_for("ada")), {"Origin": served.url}
    made = ada.post(TOKENS, json={"days": 2}).json()["data"]
    browser, other = signed_in(served, made["secret"]), signed_in(served, served.token_for("ada"))
    assert browser.post(TOKENS, json={}).status_code == 403
    assert browser.post(SIGN_IN, headers=origin).status_code == 400
    child = browser.post(TOKENS, json={}, headers=origin).json()["data"]["token"]
    short, long = (it for it in browser.get(TOKENS).json()["data"] if it["kind"] == "browser")
    assert short["expires_at"] == child["expires_at"] == made["token"]["expires_at"]
    assert round((datetime.fromisoformat(long["expires_at"]).timestamp() - time.time()) / 86_400) == 30

    ada.delete(f"{TOKENS}/{made['token']['id']}").raise_for_status()
    assert (browser.get(ME).status_code, other.get(ME).status_code) == (401, 200)
    assert short not in ada.get(TOKENS).json()["data"]


def test_signing_out_ends_the_cookie_and_not_its_token(served):
    secret = served.token_for("ada")
    browser = signed_in(served, secret)
    copied = {"Cookie": f"forge_token={browser.cookies['forge_token']}"}
    browser.post("/api/v1/auth/logout", headers={"Origin": served.url}).raise_for_status()
    assert browser.get(ME, headers=copied).status_code == 401
    assert served.http_as(secret).get(ME).status_code == 200


def test_wrong_tokens_are_limited(served):
    assert [served.http_as(f"forge_{at}").post(SIGN_IN).status_code for at in range(4)] == [
        401,
        401,
        401,
        429,
    ]


@pytest.mark.parametrize(("settings", "method"), [({}, "none"), ({"sign_in": True}, "token")])
def test_anyone_may_ask_how_to_sign_in(start, settings, method):
    http = start(resources={"server": settings}).http
    assert http.get(SIGN_IN).json()["data"]["method"] == method
    assert http.post(SIGN_IN).status_code == (404 if method == "none" else 401)
