"""Each role, object and action: as `allows` decides it, and as the services do."""

import pytest

from forge_core import Runtime
from forge_core.testing import MemoryStore, ScriptedModel
from forge_registry import Audience, Forbidden, NotFound, Registry, User
from forge_registry._access import Thing, allows

USERS = [
    User(id="local", tenant="acme", role="admin"),
    User(id="root", tenant="acme", role="admin"),
    User(id="ada", tenant="acme", role="member", departments=("support",), projects=("apollo",)),
    User(id="bob", tenant="acme", role="member", departments=("sales",)),
    User(id="guest", tenant="acme"),
    User(id="gone", tenant="acme", role="removed"),
    User(id="alien", tenant="globex", role="admin", departments=("support",), projects=("apollo",)),
]
# r: may read. c: may change. s: may share. "own" is that user's; all else is in acme.
TABLE = """
kind        which                  local  root  ada  bob  guest  gone  alien
agent       own                    rcs    rcs   rc   rc   -      -     rcs
agent       owner:ada              -      -     rc   -    -      -     -
agent       owner:root             -      rcs   -    -    -      -     -
agent       read:everyone          rcs    rcs   r    r    -      -     -
agent       read:departments       rcs    rcs   r    -    -      -     -
agent       read:projects          rcs    rcs   r    -    -      -     -
agent       read:users             rcs    rcs   -    r    -      -     -
agent       read:nobody            rcs    rcs   -    -    -      -     -
prompt      own                    rcs    rcs   rc   rc   -      -     rcs
prompt      owner:ada              -      -     rc   -    -      -     -
prompt      read:everyone          rcs    rcs   r    r    -      -     -
prompt      read:departments       rcs    rcs   r    -    -      -     -
prompt      read:nobody            rcs    rcs   -    -    -      -     -
repository  read:everyone          rcs    rcs   r    r    -      -     -
repository  read:departments       rcs    rcs   r    -    -      -     -
repository  read:users             rcs    rcs   -    r    -      -     -
repository  read:nobody            rcs    rcs   -    -    -      -     -
repository  publish:projects       rcs    rcs   rc   -    -      -     -
repository  publish:everyone       rcs    rcs   rc   rc   -      -     -
session     own                    rc     rc    rc   rc   rc     -     rc
session     owner:ada              rc     -     rc   -    -      -     -
sandbox     own                    rc     rc    rc   rc   rc     -     rc
sandbox     owner:ada              rc     -     rc   -    -      -     -
memory      own                    rc     rc    rc   rc   rc     -     rc
memory      owner:ada              -      -     rc   -    -      -     -
department  name:support           r      r     r    -    -      -     -
project     name:apollo            rc     rc    rc   -    -      -     -
user        name:ada               rc     rc    r    -    -      -     -
audit       name:                  r      r     -    -    -      -     -
"""
ACTIONS = {"r": "read", "c": "change", "s": "share"}
AUDIENCES = {
    "everyone": Audience(everyone=True),
    "departments": Audience(departments=("support",)),
    "projects": Audience(projects=("apollo",)),
    "users": Audience(users=("bob",)),
    "nobody": Audience(),
}
SPEC = {"model": "test/m"}


def cases():
    for kind, which, *cells in map(str.split, TABLE.strip().splitlines()[1:]):
        how, _, value = which.partition(":")
        for asker, cell in zip(USERS, cells, strict=True):
            if how == "own":
                thing = Thing(kind, asker.tenant, "it", asker.id)
            else:
                key = {"read": "readers", "publish": "writers"}.get(how, how)
                fields = {"name": "it"} | {key: AUDIENCES.get(value, value)}
                thing = Thing(kind, "acme", **fields)
            yield pytest.param(asker, thing, cell.strip("-"), id=f"{kind} {which} {asker.id}")


@pytest.mark.parametrize(("asker", "thing", "expected"), list(cases()))
def test_the_function(asker, thing, expected):
    assert "".join(key for key, action in ACTIONS.items() if allows(asker, action, thing)) == expected


def test_what_no_rule_knows_is_denied():
    admin = USERS[1]
    assert not allows(admin, "read", Thing("spaceship", "acme"))
    assert not allows(admin, "launch", Thing("agent", "acme"))
    assert not allows(User(id="root", tenant="acme", role="king"), "read", Thing("agent", "acme"))
    assert not allows(User(id="", tenant="acme"), "read", Thing("memory", "acme"))


async def saved(registry, maker, thing):
    def library(of):
        return getattr(of, f"{thing.kind}s")

    def document(text):
        return {"name": "a/it"} | (SPEC | {"brief": text} if thing.kind == "agent" else {"text": text})

    if thing.owner in ("guest", "gone"):  # They can have none, so making one is all there is to refuse.
        return {"c": lambda: library(registry).apply(document("First."))}
    id = (await library(maker).apply(document("First."))).id
    if not thing.owner:
        await library(maker).share(id, thing.readers)
    return {
        "r": lambda: library(registry).get(id),
        "c": lambda: library(registry).rename(id, "a/renamed"),
        "s": lambda: library(registry).share(id, Audience(everyone=True)),
    }


async def repository(registry, maker, thing):
    files = {"SKILL.md": b"---\nname: x\ndescription: X.\n---\n"}
    fqn = (await maker.skills.publish("it", files)).skill.fqn
    for right, audience in (("read", thing.readers), ("publish", thing.writers)):
        if audience != Audience():
            await maker.skills.grant("it", right, audience)
    if registry.user == "alien":  # Only an fqn can name another tenant's.
        return {
            "r": lambda: registry.skills.require([fqn]),
            "c": lambda: registry.skills.require([fqn], "change"),
        }
    return {
        "r": lambda: registry.skills.versions("it", "x"),
        "c": lambda: registry.skills.publish("it", files | {"more": b""}),
        "s": lambda: registry.skills.grant("it", "read", Audience(everyone=True)),
    }


async def session(registry, maker, thing):
    await (await (await maker.runtime.session("it", SPEC, user=thing.owner)).send("Hi."))
    return {"r": lambda: registry.sessions.open("it"), "c": lambda: registry.sessions.delete("it")}


async def kept_elsewhere(registry, maker, thing):
    return {
        key: lambda action=action: registry.require(action, thing.kind, thing.name, owner=thing.owner)
        for key, action in ACTIONS.items()
    }


async def scope(registry, maker, thing):
    start = {"r": lambda: registry.sessions.start(SPEC, **{thing.kind: thing.name})}
    return await kept_elsewhere(registry, maker, thing) | start


async def user(registry, maker, thing):
    return {"r": lambda: registry.users.get("ada"), "c": lambda: registry.users.change("ada", role="admin")}


async def audit(registry, maker, thing):
    async def read_acmes():
        if not await registry.audit.list(name="ada"):
            raise NotFound

    return {"r": read_acmes}


SERVICES = {
    "agent": saved,
    "prompt": saved,
    "repository": repository,
    "session": session,
    "sandbox": kept_elsewhere,
    "memory": kept_elsewhere,
    "department": scope,
    "project": scope,
    "user": user,
    "audit": audit,
}


@pytest.fixture(scope="module")
def runtimes():
    """Building one costs more than all the rest of a case, so they share a store that each case empties."""
    store, model = MemoryStore(), {"test": ScriptedModel(*["Hello."] * 100)}
    return store, {
        tenant: Runtime(resources={"tenant": tenant}, store=store, providers=model)
        for tenant in ("acme", "globex")
    }


@pytest.fixture
async def acme(runtimes):
    store, by_tenant = runtimes
    store.__init__()
    for asker in USERS[1:]:
        users = Registry(by_tenant[asker.tenant]).users
        if asker.role == "removed":
            await users.add(asker.id, role="admin", departments=["support"], projects=["apollo"])
            await users.remove(asker.id)
        elif asker.role != "guest":
            await users.add(asker.id, role=asker.role, departments=asker.departments, projects=asker.projects)
    async with by_tenant["acme"], by_tenant["globex"]:
        yield by_tenant["acme"]


@pytest.mark.parametrize(
    ("asker", "thing", "expected"),
    # No call can name another tenant's department or project: it would mean the caller's own.
    [case for case in cases() if (case.values[0].id, SERVICES[case.values[1].kind]) != ("alien", scope)],
)
async def test_the_services(acme, asker, thing, expected):
    registry = Registry(acme, asker.id)
    assert await registry.me() == asker
    attempts = await SERVICES[thing.kind](registry, Registry(acme, thing.owner or "root"), thing)
    granted = ""
    for key, attempt in attempts.items():
        try:
            await attempt()
        except NotFound:
            assert "r" not in expected, "What can be read is not said to be missing."
        except Forbidden:
            pass
        else:
            granted += key
    assert granted == expected
