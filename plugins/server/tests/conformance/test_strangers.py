"""Every route in the table refuses a stranger. A new route fails here until `asks.py` has it."""

import re
import sqlite3
from contextlib import closing

import pytest

from . import asks
from .world import API, OWN, SECRET, Ask

PUBLIC = {
    ("GET", "/healthz"),
    ("GET", "/readyz"),
    ("GET", f"{API}/auth/login"),
    ("GET", f"{API}/auth/callback"),
    ("POST", f"{API}/auth/logout"),
    ("GET", f"{OWN}/sign-in"),
    ("GET", f"{API}/mcp-servers/oauth/start"),
    ("GET", f"{API}/mcp-servers/oauth/callback"),
    ("GET", f"{API}/mcp-servers/oauth/callback/{{issuer}}"),
}
NOT_SERVED = re.compile(r"/api/(internal/.*|v1/schedules.*|v1/\w+/web-search-providers)")


@pytest.fixture
def rival(world, start):
    """Another tenant's server, on the same database."""
    return start(resources={"tenant": "rival", "server": {"sign_in": True}})


@pytest.fixture
def stored(tmp_path):
    """Gives every row of the database, and every file of the sandboxes."""

    def stored():
        with closing(sqlite3.connect(tmp_path / "forge.db")) as database:
            rows = [*database.iterdump()]
        paths = (tmp_path / "forge-home/sandboxes").rglob("*")
        return rows, {path: path.is_file() and path.read_bytes() for path in paths}

    return stored


def bare(route):
    return Ask(" ".join((route[0], re.sub(r"{\w+}", "1", route[1]))))


def absent(name):
    """Of the same form, but of nothing that exists."""
    if isinstance(name, int):
        return name + 7000
    return re.sub(r".(?=(/refunds.*)?$)", lambda last: "b" if last[0] == "a" else "a", name, count=1)


class Stranger:
    """No reply to one may hold the secret, or a name of ada's that the request did not."""

    def __init__(self, world, name, http):
        self.name, self.private, self.http = name, world.private, http
        self.public = world.public | {"fresh": name}

    def status(self, ask):
        return self._send(ask.naming(self.public | self.private)).status_code

    def status_as_if_absent(self, ask):
        real = self._send(ask.naming(self.public | self.private))
        unreal = self._send(ask.naming(self.public | {key: absent(it) for key, it in self.private.items()}))
        text = unreal.text
        for name in self.private.values():
            text = text.replace(str(absent(name)), str(name))
        assert (real.status_code, real.text) == (unreal.status_code, text), ask
        return real.status_code

    def _send(self, ask):
        reply, known = ask.send(self.http), f"{self.name} {ask} {ask.line.replace(':', '/')}"
        unknown = [name for name in self.private.values() if isinstance(name, str) and name not in known]
        assert not [word for word in (SECRET, *unknown) if re.search(rf"\b{word}\b", reply.text)], ask
        return reply


def expect(statuses, send, cases):
    found = {repr(ask): send(ask) for ask in cases}
    assert {ask: status for ask, status in found.items() if status not in statuses} == {}


def test_every_route_has_a_request_here_that_its_owner_can_make(world):
    world.fill()
    covered = {world.route_of(ask)[0] for ask in asks.VALID + asks.DAYTONA}
    assert {route for route in world.routes() - covered if not NOT_SERVED.fullmatch(route[1])} == PUBLIC
    for ask in asks.in_order():
        reply = ask.naming(world.names).send(world.http)
        assert reply.is_success, (ask, reply.text)
        assert not re.search(r'"isError":true|"error":{"code"', reply.text), (ask, reply.text)


def test_no_route_serves_a_caller_with_no_token_or_of_another_tenant_or_who_was_removed(world, rival, stored):
    served, eve = world.fill().served, rival.token_for("eve", role="admin")
    cases = [*asks.VALID, *asks.DAYTONA, *map(bare, world.routes() - PUBLIC)]
    served.http_as(served.token_for("root")).delete(f"{OWN}/user?id=ada").raise_for_status()
    before = stored()
    for token in None, absent(eve):
        expect({401}, Stranger(world, "nobody", served.http_as(token)).status, cases)
    expect({401, 403}, Stranger(world, "ada", world.http).status, cases)
    expect({403}, Stranger(world, "eve", served.http_as(eve)).status, cases)
    expect({200, 204, 400, 404}, Stranger(world, "nobody", served.http).status, map(bare, PUBLIC))
    assert stored() == before


def test_no_route_gives_a_member_what_is_not_theirs(world, stored):
    served = world.fill().served
    bob, before = Stranger(world, "bob", served.http_as(served.token_for("bob"))), stored()
    expect({404}, bob.status_as_if_absent, asks.HIDDEN)
    expect({200, 404, 422}, bob.status_as_if_absent, asks.UNUSABLE)
    expect({403, 404}, bob.status_as_if_absent, asks.OF_THE_TENANT)
    expect({403}, bob.status, asks.OF_THE_SERVER + asks.DAYTONA)
    expect({404}, bob.status, [bare(route) for route in world.routes() if NOT_SERVED.fullmatch(route[1])])
    assert stored() == before
    expect({200, 201, 204}, bob.status, asks.OPEN)


def test_another_tenants_admin_reaches_nothing_through_their_own_server(world, rival, stored):
    def as_ada_sees_it():
        reads = [ask for ask in asks.VALID if ask.line.startswith("GET") and "/authorize" not in ask.line]
        return [ask.naming(world.names).send(world.http).text for ask in reads]

    eve = Stranger(world.fill(), "eve", rival.http_as(rival.token_for("eve", role="admin")))
    seen, before = as_ada_sees_it(), stored()
    expect({404}, eve.status_as_if_absent, asks.HIDDEN)
    expect({200, 404, 422}, eve.status_as_if_absent, asks.UNUSABLE)
    assert stored() == before
    settings = [ask for ask in asks.OF_THE_SERVER if ask.body is None]
    expect({200, 201, 204, 404}, eve.status, asks.OPEN + asks.OF_THE_TENANT + settings)
    assert as_ada_sees_it() == seen
