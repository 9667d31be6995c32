"""Today's code opens whatever each release stored, and there is a way to change each format."""

import json
import shutil
from types import SimpleNamespace

import psycopg
import pytest
from attrs import evolve, frozen
from psycopg.types.json import Jsonb

from forge_core import Runtime, StoreError, ToolContext
from forge_core.events import Event, TurnTaken
from forge_core.plugin import Table
from forge_core.testing import MemoryStore, ScriptedModel, call
from forge_registry import Registry
from forge_workers import work
from releases import reading
from releases.reading import differences
from releases.shop import API_KEY, FORGE, SECRET_KEY, SPEC, Listener, Shop
from serving import Served
from support import ROOT, outcomes, plugin, run, runtime_for

RELEASES = ROOT / "tests" / "releases"


def read_release(folder):
    expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    log = [json.loads(line) for line in (folder / "log.jsonl").read_bytes().splitlines()]
    return SimpleNamespace(folder=folder, log=log, **expected)


ALL = [read_release(folder) for folder in sorted(RELEASES.glob("[0-9]*"))]


@pytest.fixture(params=ALL, ids=lambda release: release.folder.name)
def release(request, monkeypatch):
    monkeypatch.setenv("FORGE_SECRET_KEY", SECRET_KEY)
    return request.param


@pytest.fixture
def restored(release, postgres_url):
    with psycopg.connect(postgres_url) as connection:
        connection.execute((release.folder / "postgres.sql").read_bytes())
    return postgres_url


@pytest.fixture(params=["sqlite", "postgres"])
def store(request, release, tmp_path):
    """A copy of one of the release's databases."""
    if request.param == "postgres":
        return request.getfixturevalue("restored")
    return f"sqlite:///{shutil.copyfile(release.folder / 'forge.db', tmp_path / 'forge.db')}"


def test_some_release_holds_each_event_type_and_table():
    """Name a new one in unreleased.txt, and store it in scenes.py for the next release."""
    missing = set.intersection(*(reading.not_held(release.log, release.records) for release in ALL))
    assert missing == set((RELEASES / "unreleased.txt").read_text().split())


def test_no_default_has_changed(release):
    """Defaults are not stored, so another one would change what was."""
    assert not [*differences(release.defaults, reading.defaults())]


async def test_every_event_and_record_reads_as_it_did(release, store):
    async with Runtime(store=store) as runtime:
        log = [event for id in release.sessions for event in await reading.log(runtime, id)]
        assert not [*differences(unversioned(release.log), log)]
        for part in (reading.sessions, reading.records, reading.sign_ins):
            assert (expected := getattr(release, part.__name__))
            assert not [*differences(expected, await part(runtime))]


def unversioned(log):
    """An event loads as today's version of its class."""
    return [{key: value for key, value in event.items() if key != "version"} for event in log]


async def test_each_session_gives_the_model_what_it_did(release, store, bubblewrap):
    assert {"plain", "forked", "compacted", "archived", "plugins"} <= release.requests.keys()
    assert not [*differences(release.requests, await reading.next_requests(store, release.requests))]


async def test_a_paused_call_is_approved_and_runs_once(store):
    shop, model = Shop(), Listener()
    async with shop.runtime(store, model) as runtime:
        session = await runtime.session("paused")
        [request] = session.requests
        for _ in range(2):
            assert (await (await session.resume(request.allow()))).status == "done"
    assert shop.done == ["refund 7"]


async def test_interrupted_and_failed_turns_go_on_and_repeat_no_write(store):
    shop, model = Shop(), Listener()
    async with shop.runtime(store, model) as runtime:
        for id in ("interrupted", "failed"):
            assert (await (await (await runtime.session(id)).resume())).text == "Noted."
    assert outcomes(model.requests[0]) == ["unknown"]
    assert shop.done == []


@pytest.mark.parametrize("added", [{}, {"added_later": 1}], ids=["as stored", "with a newer argument"])
async def test_a_worker_takes_the_queued_job(restored, added):
    with psycopg.connect(restored) as connection:
        sql = "UPDATE procrastinate_jobs SET args = args || %s WHERE args->>'session' = 'queued'"
        assert connection.execute(sql, [Jsonb(added)]).rowcount
    async with Shop().runtime(restored, Listener(), dispatch="workers") as runtime, work(runtime):
        turn = (await runtime.session("queued")).turn()
        assert (await turn).text == "Noted."
        assert (await runtime.events("queued", TurnTaken))[-1].turn == turn.id


def test_tokens_saved_agents_and_sealed_secrets_work(release, store):
    model, settings = Listener(), {"server": {"sign_in": True, "drain_seconds": 0}}
    served = Served(Shop().runtime(store, model, resources=settings), model)

    async def ask_the_saved_agent():
        ada = Registry(served.runtime, "ada")
        session = await ada.sessions.start(await ada.agents.spec("support/triage"))
        await (await session.send("Sort this."))

    try:
        assert served.http.get("/api/v1/auth/me").status_code == 401
        sdk = served.sdk_as(release.token)
        assert sdk.auth.me().data.subject.id == "ada"
        assert "acme/large" in [each.name for each in sdk.models.list().data]
        assert served.runtime.resources.secrets.clean(API_KEY) == "[redacted]"
        assert sdk.mcp_servers.get(name="bank").data.auth_status.status == "authenticated"
        served.run(ask_the_saved_agent())
    finally:
        served.stop()
    [request] = [request for request in model.requests if request.messages[0].text == "Sort this."]
    assert "Name the team." in request.system
    assert "Be brief with ada." in request.system


def test_the_recorded_case_passes(release, tmp_path):
    done = run(FORGE, "eval", release.folder / "case.yaml", cwd=tmp_path)
    assert "1 passed" in done.stdout + done.stderr


def test_only_an_added_field_is_tolerated():
    was = {"a": [{"b": 1}], "c": False}
    assert not [*differences(was, {"a": [{"b": 1, "new": 2}], "c": False})]
    for now in ({"a": [{"b": 2}]}, {"a": [{}]}, {"a": []}, {"c": 0}):
        assert len([*differences(was, was | now)]) == 1


async def test_an_event_of_an_earlier_version_is_upgraded_as_it_loads():
    @frozen
    class Paid(Event):
        type = "shop.paid"
        euros: int

    @frozen
    class PaidInCents(Event):
        type, version = "shop.paid", 2
        cents: int

        @classmethod
        def upgraded(cls, version, data):
            return data | {"cents": data["euros"] * 100}

    async def pay(context: ToolContext):
        await context.emit(Paid(3))

    store, model = MemoryStore(), ScriptedModel(call("pay"), "Paid.")
    async with runtime_for(model, store=store, plugins=[plugin("shop", event_types=[Paid])]) as old:
        await (await (await old.session("s", SPEC, tools=[pay])).send("Pay."))
    async with runtime_for(model, store=store, plugins=[plugin("shop", event_types=[PaidInCents])]) as new:
        fork = await (await new.session("s")).fork()
        for id in ("s", fork.id):
            assert [event.cents for event in await new.events(id, PaidInCents)] == [300]


async def test_an_older_release_reads_a_newer_record_but_never_drops_its_fields():
    @frozen
    class Line:
        item: str

    @frozen
    class GiftLine(Line):
        wrapped: bool = False

    old, new = Table("shop.orders", list[Line]), Table("shop.orders", list[GiftLine])
    async with runtime_for(Listener()) as runtime:
        await runtime.records.put(new, "1", [GiftLine("tea", wrapped=True)])
        [line] = await runtime.records.get(old, "1")
        with pytest.raises(StoreError, match="newer release, which added wrapped"):
            await runtime.records.put(old, "1", [evolve(line, item="coffee")])
        assert await runtime.records.get(new, "1") == [GiftLine("tea", wrapped=True)]
        await runtime.records.put(old, "1", None)
        assert await runtime.records.get(new, "1") is None
