"""OAuth, against the SDK's authorization server on a loopback port."""

import asyncio

import httpx2
import pytest

import forge_mcp
from forge_core import ForgeError
from forge_core.testing import MemoryStore, call
from forge_mcp import _api
from oauth_bank import Bank, serving

BANK = {"name": "bank", "require_approval_for_tools": []}
WHO, PAY = call("bank__who"), call("bank__pay")


class SigningBank(Bank):
    async def sign_in(self, harness, person):
        async def browse(url):
            async with httpx2.AsyncClient(follow_redirects=True, trust_env=False) as browser:
                await browser.get(url)

        self.person = person
        await forge_mcp.sign_in(harness.runtime, "bank", person, browse)


class WatchedStore(MemoryStore):
    written = ""

    async def swap_values(self, changes):
        self.written += "".join(f"{key} {new}\n" for key, (_, new) in changes.items())
        return await super().swap_values(changes)


@pytest.fixture
async def bank(tmp_path, monkeypatch):
    monkeypatch.setenv("FORGE_HOME", str(tmp_path))
    monkeypatch.delenv("FORGE_SECRET_KEY", raising=False)
    async with serving(SigningBank) as bank:
        yield bank


async def test_a_turn_pauses_until_there_is_a_token(bank, forge, tmp_path):
    harness = forge(bank=bank.settings)
    chat = await harness.chat(BANK, user="ann")
    [request] = (await chat.turn(WHO)).requests
    assert (request.kind, request.details) == ("sign_in", {"server": "bank"})
    assert "`forge mcp login bank --user ann`" in request.text
    [again] = (await (await chat.session.resume(request.allow()))).requests
    assert not (tmp_path / "secret.key").exists()
    await bank.sign_in(harness, "ann")
    assert (await (await chat.session.resume(again.reply("done")))).status == "done"
    assert chat.results[0].text == "ann [redacted]"
    assert (tmp_path / "secret.key").stat().st_mode & 0o777 == 0o600


async def test_each_user_has_their_own_token_and_may_decline(bank, forge):
    harness = forge(bank=bank.settings)
    for person in ("ann", "bob"):
        await bank.sign_in(harness, person)
    for person in ("ann", "bob"):
        assert (await (await harness.chat(BANK, user=person)).result(WHO)).text.startswith(person)
    assert await _api.sign_out(harness.runtime, "bank", "bob")
    bob = await harness.chat(BANK, user="bob")
    [request] = (await bob.turn()).requests
    assert (await (await bob.session.resume(request.deny()))).status == "done"
    assert (bob.tools, "declined" in bob.warnings[0]) == ({}, True)


async def test_a_token_is_refreshed_and_a_write_steps_up_and_runs_once(bank, forge):
    harness = forge(bank=bank.settings)
    await bank.sign_in(harness, "ann")
    chat = await harness.chat(BANK, user="ann")
    bank.access.clear()
    assert (await chat.result(WHO)).outcome == "ok"
    [request] = (await chat.turn(PAY)).requests
    assert (request.kind, request.call.name, bank.payments) == ("sign_in", "bank__pay", [])
    await bank.sign_in(harness, "ann")
    assert (await (await chat.session.resume(request.allow()))).status == "done"
    assert bank.payments == ["ann"]


async def test_an_idle_users_connection_is_closed_and_opened_again(bank, forge, until):
    harness = forge(bank=bank.settings | {"idle_timeout": 0.01})
    await bank.sign_in(harness, "ann")
    chat = await harness.chat(BANK, user="ann")
    await chat.turn()
    await until(lambda: not [task for task in asyncio.all_tasks() if "Connection._own" in repr(task)])
    assert (await chat.result(WHO)).outcome == "ok"


async def test_tokens_are_encrypted_and_keys_rotate(bank, forge, monkeypatch):
    store, old, new = WatchedStore(), "o" * 32, "n" * 32

    def with_keys(keys):
        monkeypatch.setenv("FORGE_SECRET_KEY", keys)
        return forge(store=store, bank=bank.settings)

    await bank.sign_in(with_keys(old), "ann")
    assert not [token for token in (*bank.access, *bank.grants) if token in store.written]
    with pytest.raises(ForgeError, match=r"encrypted with another key\. Give every machine the same"):
        await forge_mcp.Account(with_keys(new).runtime, "bank", "ann").state()
    with pytest.raises(ForgeError, match="encrypted with another key"):
        await bank.sign_in(with_keys(new), "ann")
    for keys in (old, f"{new},{old}", new):
        assert await forge_mcp.Account(with_keys(keys).runtime, "bank", "ann").state() == "signed_in"
    with pytest.raises(ForgeError, match="FORGE_SECRET_KEY has a key of under 32"):
        await bank.sign_in(with_keys("short"), "ann")


async def test_a_refused_sign_in_says_what_to_do(bank, forge):
    with pytest.raises(ForgeError, match=r"Signing in to 'bank' failed.*forge mcp login bank --user nobody"):
        await bank.sign_in(forge(bank=bank.settings), "nobody")
