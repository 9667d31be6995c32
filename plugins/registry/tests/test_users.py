import asyncio
import json

import pytest

from forge_core import ConfigError, InputError
from forge_registry import Conflict, Forbidden, NotFound, User


async def test_a_change_replaces_only_what_is_given_and_holds_at_once(org):
    ada = org("ada")
    await ada.require("change", "project", "apollo")
    await org("root").users.change("ada", projects=["zeus", "hera", "zeus"])
    assert await ada.me() == User(
        id="ada", tenant="acme", role="member", departments=("support",), projects=("hera", "zeus")
    )
    with pytest.raises(NotFound, match="'ada' belongs to no project 'apollo'"):
        await ada.require("change", "project", "apollo")


async def test_a_change_that_changes_nothing_is_not_recorded(org):
    await org().users.change("ada", role="member", departments=["support"])
    assert await org().audit.list(action="change") == []


async def test_a_removed_user_is_no_guest_and_gets_their_things_back_when_added(org):
    org.restart("Hello.")
    await (await (await org("ada").sessions.start({"model": "test/m"}, "s")).send("Hi."))
    await org("root").users.remove("ada")
    assert [user.id for user in await org().users.list()] == ["bob", "root"]
    with pytest.raises(Forbidden, match="forge users add"):
        await org("ada").sessions.open("s")
    assert (await org("root").users.add("ada")).departments == ()
    assert (await org("ada").sessions.open("s")).info.title == "Hi."


async def test_an_id_belongs_to_one_tenant_for_good(org):
    await org().users.remove("bob")
    org.restart(tenant="globex")
    for id in ("ada", "bob"):
        with pytest.raises(Conflict, match="is taken"):
            await org().users.add(id)
        with pytest.raises(NotFound):
            await org().users.change(id, role="admin")
    assert await org().users.list() == await org().audit.list() == []
    assert (await org("root").users.add("eve")).tenant == "acme"


async def test_of_two_admins_who_remove_each_other_one_stays(org):
    await org().users.change("ada", role="admin")
    both = org("ada").users.remove("root"), org("root").users.remove("ada")
    outcomes = await asyncio.gather(*both, return_exceptions=True)
    assert sorted(type(outcome).__name__ for outcome in outcomes) == ["Forbidden", "NoneType"]


@pytest.mark.parametrize(
    ("id", "fields", "said"),
    [
        ("ada", {}, "already a user"),
        ("local", {}, "the operator"),
        ("", {}, "1 to 200 printable"),
        ("a\nb", {}, "1 to 200 printable"),
        ("x" * 201, {}, "1 to 200 printable"),
        ("eve ", {}, "ends with a space"),
        ("eve", {"role": "removed"}, "no role 'removed'"),
        ("eve", {"projects": "apollo"}, "as a list"),
        ("eve", {"departments": [""]}, "department's name"),
        ("eve", {"projects": map(str, range(1001))}, "more than 1000"),
    ],
)
async def test_a_wrong_user_is_refused(org, id, fields, said):
    with pytest.raises(InputError, match=said):
        await org().users.add(id, **fields)
    assert len(await org().users.list()) == 3


async def test_users_come_in_pages(org):
    await org().users.add("oidc|Zoë/1")
    assert [user.id for user in await org().users.list(after="ada", limit=2)] == ["bob", "oidc|Zoë/1"]
    with pytest.raises(InputError, match="1 to 1000"):
        await org().users.list(limit=0)


async def test_a_wrong_tenant_names_the_file_and_the_rule(org):
    org.restart(tenant="Acme/EU")
    with pytest.raises(ConfigError, match=r"resources: tenant: .* lower-case"):
        await org().me()


def test_forge_users_and_forge_audit(forge):
    forge("users add ada --role admin --department support --project a --project b")
    assert "'ada': admin, department support." in forge("users change ada --project ''").stderr
    forge("users add bob", user="ada")
    assert "may not change users" in forge("users remove ada", user="bob", status=2).stderr
    listed = forge("users list --limit 1")
    assert listed.stdout.splitlines()[1].split() == ["ada", "admin", "support"]
    assert "--after ada" in listed.stderr
    forge("users remove bob")
    trail = json.loads(forge("audit --name bob --since 2020-01-01 --json").stdout)
    assert [(entry["user"], entry["action"]) for entry in trail] == [("local", "remove"), ("ada", "add")]
    assert 'role=admin departments=["support"]' in forge("audit --action change").stdout
