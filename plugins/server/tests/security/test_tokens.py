"""API tokens: who makes, sees and revokes them, and what they let in."""

import json
import os
import sys
from pathlib import Path

import pytest

from forge_core import InputError, Runtime
from forge_registry import Forbidden, Registry
from forge_server._security import tokens
from forge_server._security.tokens import Tokens
from support import forever, run

ME, TOKENS = "/api/v1/auth/me", "/api/forge/v1/tokens"


@pytest.fixture
def served(start):
    return start(resources={"server": {"sign_in": True}})


def test_a_token_works_until_it_is_revoked_and_only_its_hash_is_stored(served, tmp_path):
    ada = served.http_as(served.token_for("ada"))
    made = ada.post(TOKENS, json={"name": "ci"}).json()["data"]
    id, secret = made["token"]["id"], made["secret"]
    me = served.sdk_as(secret).auth.me().data
    assert (me.type, me.tenant_id, me.subject.id, me.roles) == ("default", "default", "ada", ["member"])
    assert ada.get(TOKENS).json()["data"][1] == made["token"]
    stored = b"".join(file.read_bytes() for file in tmp_path.glob("forge.db*") if file.is_file())
    assert id.encode() in stored
    assert secret[-64:].encode() not in stored

    assert ada.delete(f"{TOKENS}/{id}").status_code == 204
    assert served.http_as(secret).get(ME).status_code == 401
    trail = served.run(Registry(served.runtime).audit.list(kind="token", name=id))
    assert [(entry.user, entry.action) for entry in trail] == [("ada", "revoke"), ("ada", "create")]


def test_nothing_but_the_whole_secret_in_a_bearer_header_lets_in(served):
    secret = served.token_for("ada")
    wrong = [b"", b"Bearer", b"Bearer local", b"Bearer \xff\xfe", f"Basic {secret}", f"Bearer {secret[:-1]}"]
    for header in [*wrong, f"Bearer {secret[:-64]}{'0' * 64}"]:
        reply = served.http.get(ME, headers={"Authorization": header})
        assert (reply.status_code, reply.headers["www-authenticate"]) == (401, "Bearer")
    assert served.http.get(ME, headers={"Cookie": f"forge_token={secret}"}).status_code == 401
    assert served.http.get("/api/v1/openapi.json").status_code == 401
    assert served.http.get(ME, headers={"Authorization": f"bearer  {secret}"}).status_code == 200
    assert "only API tokens" in served.http.get("/api/v1/auth/login").text


def test_a_token_expires_and_cannot_make_one_that_outlasts_it(served):
    ada = served.http_as(served.token_for("ada"))
    brief = ada.post(TOKENS, json={"days": 1}).json()["data"]
    for body in ({}, {"days": 30}):
        heir = served.http_as(brief["secret"]).post(TOKENS, json=body).json()["data"]
        assert heir["token"]["expires_at"] == brief["token"]["expires_at"]
    old, secret = served.run(Tokens(Registry(served.runtime)).create("ada", expires_at=1))
    assert served.http_as(secret).get(ME).status_code == 401
    assert old.id not in ada.get(TOKENS).text
    for body in ({"days": 0}, {"days": 1e300}, {"name": "a\n"}, {"name": "a" * 201}, {"user": "bob"}):
        assert ada.post(TOKENS, json=body).status_code == 400


def test_an_admin_sees_and_revokes_the_tokens_of_others_but_cannot_make_one(served):
    ada, bob = (served.http_as(served.token_for(user)) for user in ("ada", "bob"))
    root = served.http_as(served.token_for("root", "admin"))
    [token] = root.get(TOKENS, params={"user": "ada"}).json()["data"]
    assert bob.get(TOKENS, params={"user": "ada"}).status_code == 404
    assert bob.delete(f"{TOKENS}/{token['id']}").status_code == 404
    for user in ("\0", "a" * 10_000):
        assert root.get(TOKENS, params={"user": user}).status_code == 400
    with pytest.raises(Forbidden, match="Only the operator"):
        served.run(Tokens(Registry(served.runtime, "root")).create("ada"))
    assert root.delete(f"{TOKENS}/{token['id']}").status_code == 204
    assert ada.get(ME).status_code == 401


def test_a_removed_users_tokens_never_work_again(served):
    old = served.http_as(served.token_for("ada"))
    for _ in range(2):
        served.run(Registry(served.runtime).users.remove("ada"))
        assert old.get(ME).status_code == 403
        served.run(Registry(served.runtime).users.add("ada"))
        assert old.get(ME).status_code == 401
        assert served.run(Tokens(Registry(served.runtime)).list(None)) == []
        new = served.http_as(served.token_for("ada"))
        assert (len(new.get(TOKENS).json()["data"]), old.get(ME).status_code) == (1, 401)
        old = new


def test_a_token_reaches_no_other_tenants_server_or_tokens(served, start):
    served.token_for("ada")
    other = start(resources={"tenant": "other", "server": {"sign_in": True}})
    eve = other.token_for("eve", "admin")
    assert served.http_as(eve).get("/api/v1/models").status_code == 403
    assert other.http_as(eve).get(TOKENS, params={"user": "ada"}).json() == {"data": []}
    [token] = served.run(Tokens(Registry(served.runtime)).list("ada"))
    assert other.http_as(eve).delete(f"{TOKENS}/{token.id}").status_code == 404


def test_only_its_tenants_server_resumes_a_turn(start):
    def start_for(tenant):
        return start(lambda _: forever(), resources={"tenant": tenant, "server": {"sign_in": True}})

    first = start_for("other")
    sessions = first.sdk_as(first.token_for("eve")).sessions
    id = sessions.create(agent={"spec": {"model": {"name": "test/model"}}}).data.id
    sessions.create_turn(session_id=id, input=[{"type": "user.message", "content": "Go."}])
    first.stop()
    for tenant in ("default", "other"):
        served = start_for(tenant)
        assert bool(served.run(served.runtime.session(id)).running) == (tenant == "other")


async def test_a_user_holds_only_so_many_and_the_oldest_browser_gives_way(monkeypatch):
    monkeypatch.setattr(tokens, "MAX_HELD", 2)
    async with Runtime(discover=False) as runtime:
        await Registry(runtime).users.add("ada")
        own = Tokens(Registry(runtime, "ada"))
        await own.create("ada", expires_at=1)
        made = [
            await own.create("ada", kind=kind) for kind in ("browser", "api", "browser", "api", "browser")
        ]
        assert await own.list("ada") == [token for token, _ in made[1:]]
        assert not await tokens.find_token(runtime, made[0][1])
        with pytest.raises(InputError, match="Revoke one"):
            await own.create("ada")


def test_the_first_admin_gets_in_from_the_command_line(served, tmp_path):
    def forge(*arguments, status=0):
        variables = os.environ | {"FORGE_DATABASE_URL": f"sqlite:///{tmp_path / 'forge.db'}"}
        program = Path(sys.executable).with_name("forge")
        return run(program, "tokens", *arguments, status=status, env=variables)

    assert "has no token" in forge("create", "local", status=2).stderr
    served.run(Registry(served.runtime).users.add("root", role="admin"))
    secret = forge("create", "root", "--days", "7").stdout.strip()
    assert served.sdk_as(secret).auth.me().data.roles == ["admin"]
    [token] = json.loads(forge("list", "--json").stdout)
    forge("revoke", token["id"])
    assert served.http_as(secret).get(ME).status_code == 401
