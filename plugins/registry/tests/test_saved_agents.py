import asyncio
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from forge_core import ConfigError, InputError, Runtime
from forge_registry import Audience, Conflict, Forbidden, NotFound, Registry, plugin

YAML = """\
name: support/triage
brief: Sorts tickets.
model: default
instructions: |
  Sort the ticket.
  Say why.
config: {iteration_limit: 5}
"""
DATA = {
    "name": "support/triage",
    "brief": "Sorts tickets.",
    "model": "default",
    "instructions": "Sort the ticket.\nSay why.\n",
    "config": {"iteration_limit": 5},
}
TOML = '''name = "support/triage"
description = "Sorts tickets."
instructions = """
Sort the ticket.
Say why.
"""
model.name = "default"
config.iteration_limit = 5
'''


def agent(instructions="One.", name="triage", **more):
    return {"name": name, "brief": "Sorts.", "model": "test/m", "instructions": instructions} | more


def write(path, data):
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(data))
    return path


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))
    return path


def names(page):
    return [saved.name for saved in page]


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("a.yaml", YAML),
        ("a.YML", "\ufeff# A comment.\n\n" + YAML.replace("\n", "\r\n")),
        ("a.json", json.dumps(dict(reversed(DATA.items())))),
        ("a.toml", TOML.replace("\n", "\r\n")),
    ],
)
async def test_the_same_spec_written_another_way_is_no_change(org, tmp_path, file, text):
    first = await org().agents.apply(DATA)
    (tmp_path / file).write_bytes(text.encode())
    [applied] = await org().agents.apply_all([tmp_path / file])
    assert (applied.outcome, applied.saved) == ("unchanged", first)
    assert (first.group, first.handle, first.version) == ("support", "triage", 1)
    assert [entry.action for entry in await org().audit.list(kind="agent")] == ["create"]


async def test_the_default_model_is_chosen_when_a_session_starts(org):
    org.restart(
        providers={"acme": {"type": "openai", "base_url": "http://127.0.0.1:1", "api_key": "${UNSET}"}}
    )
    await org().agents.apply(DATA | {"fallback_models": ["fast", "acme/large", "anthropic/any"]})
    with pytest.raises(ConfigError, match="support/triage: model: there is no default model"):
        await org().agents.spec("support/triage")
    org.restart(default_model="test/new")
    assert (await org().agents.spec("support/triage")).model.name == "test/new"
    assert (await org().agents.content("support/triage"))["model"] == "default"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"name": None}, "name: this key is required"),
        ({"name": "Support/Triage"}, "lower-case"),
        ({"name": "a/b/c"}, "'group/handle'"),
        ({"name": "../up"}, "'group/handle'"),
        ({"name": "agent_0123456789abcdef"}, "is an id"),
        ({"name": "lint.json"}, "taken for a file's"),
        ({"brief": " "}, "brief: this key is required"),
        ({"brief": "x" * 1025}, "1,024 characters"),
        ({"instructions": "x" * 600_000}, "512 KiB"),
        ({"instructons": "x"}, "Did you mean 'instructions'"),
        ({"model": "opnai/gpt"}, "Did you mean 'openai'"),
        ({"model": {"name": "test/m", "params": {"api_key": "x"}}}, "holds no secret"),
        ({"mcp_servers": ["nowhere"]}, r"mcp_servers\[0\]"),
        ({"prompts": ["nowhere"]}, "no prompt 'nowhere'"),
        ({"prompts": ["p"] * 51}, "more than 50"),
    ],
)
async def test_a_bad_file_is_named_and_keeps_the_good_ones_from_being_saved(org, tmp_path, change, message):
    files = [
        write(tmp_path / "good.json", agent(name="good")),
        write(tmp_path / "bad.json", agent() | change),
    ]
    with pytest.raises((ConfigError, InputError), match=rf"bad\.json: .*{message}"):
        await org().agents.apply_all(files)
    assert await org().agents.list() == []
    assert await org().audit.list(kind="agent") == []


async def test_two_files_cannot_have_one_name(org, tmp_path):
    a, b = write(tmp_path / "a.json", agent("A.")), write(tmp_path / "b.json", agent("B."))
    with pytest.raises(ConfigError, match=r"b\.json: name: .*a\.json is named 'triage' too"):
        await org().agents.apply_all([a, b])
    assert len(await org().agents.apply_all([a, a])) == 1


async def test_a_secret_is_refused_and_not_repeated(org, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-live-0123456789")
    org.restart()
    for library, data in (
        ("agents", agent("Use sk-live-0123456789.")),
        ("prompts", {"name": "sk-live-0123456789"}),
    ):
        with pytest.raises(ConfigError, match="holds a secret") as refusal:
            await getattr(org(), library).apply(data)
        assert "sk-live" not in str(refusal.value)


async def test_history_diff_and_rollback(org):
    first = await org("root").agents.apply(agent("Keep.\nOne.\n"))
    await org("root").agents.share("triage", Audience(everyone=True))
    await org().agents.apply(agent("Keep.\nTwo.\n"), expected_version=1)
    last = await org("root").agents.rollback(first.id, 1)
    assert (last.id, last.version) == (first.id, 3)
    agents = org("ada").agents
    history = [(v.number, v.author, v.restores) for v in await agents.versions("triage")]
    assert history == [(3, "root", 1), (2, "local", None), (1, "root", None)]
    assert [v.number for v in await agents.versions("triage", after=3, limit=1)] == [2]
    changes = [line for line in (await agents.diff("triage", new=2)).splitlines() if line[0] in "+-"]
    assert changes == ["--- triage v1", "+++ triage v2", "-  One.", "+  Two."]
    assert await agents.diff("triage", new=3, old=1) == ""
    assert "+name: triage" in await agents.diff("triage", new=1)
    assert (await agents.spec("triage", version=2)).instructions == "Keep.\nTwo.\n"
    assert await org("root").agents.rollback("triage", 1) == last
    for number in (0, 4, -1):
        with pytest.raises(NotFound, match="The newest is 3"):
            await agents.spec("triage", version=number)
    with pytest.raises(Conflict):
        await org("root").agents.rollback("triage", 2, expected_version=2)


async def test_a_conversation_goes_on_as_it_began_after_an_edit_and_a_delete(org):
    runtime = org.restart("1", "2", "3")
    await org().prompts.apply({"name": "rules", "text": "Old rules."})
    await org().agents.apply(agent("Old.", details="For callers.", prompts=["rules"]))
    await (await (await runtime.session("old", await org().agents.spec("triage"))).send("Hi"))
    await org().prompts.apply({"name": "rules", "text": "New rules."})
    await org().agents.apply(agent("New.", prompts=["rules"]))
    await (await (await runtime.session("new", await org().agents.spec("triage"))).send("Hi"))
    await org().agents.delete("triage")
    await org().prompts.delete("rules")
    await (await (await runtime.session("old")).send("Again"))
    old, new = "Old.\n\nOld rules.", "New.\n\nNew rules."
    assert [request.system for request in org.model.requests] == [old, new, old]


async def test_rename_keeps_the_id_and_delete_leaves_nothing(org):
    saved = await org().agents.apply(agent())
    await org().agents.apply(agent("Two."))
    await org("ada").agents.apply(agent(name="taken"))
    with pytest.raises(Conflict, match="Another agent is named 'taken'"):
        await org().agents.rename("triage", "taken")
    await org("ada").agents.delete("taken")
    await org().agents.rename("triage", "support/triage")
    assert (await org().agents.spec(saved.id, version=1)).name == "support/triage"
    assert names(await org().agents.list()) == ["support/triage"]
    with pytest.raises(NotFound, match="Did you mean 'support/triage'"):
        await org().agents.get("triage")
    await org().agents.share(saved.id, Audience(projects=("apollo",)))
    await org().agents.delete(saved.id)
    assert await (await org.runtime.store()).list_values("registry.saved", after="", limit=9) == []


async def test_of_edits_that_race_from_one_version_one_wins(org):
    await org().agents.apply(agent(), expected_version=0)
    editors = [Registry(org.restart()).agents for _ in range(4)]
    edits = (agents.apply(agent(f"By {n}."), expected_version=1) for n, agents in enumerate(editors))
    results = await asyncio.gather(*edits, return_exceptions=True)
    [winner] = [n for n, result in enumerate(results) if not isinstance(result, Conflict)]
    assert (await org().agents.spec("triage")).instructions == f"By {winner}."
    with pytest.raises(Conflict, match="expected_version=2"):
        await org().agents.apply(agent(), expected_version=0)
    await org().agents.delete("triage")
    with pytest.raises(Conflict, match="renamed or deleted"):
        await org().agents.apply(agent(), expected_version=2)


async def test_an_export_can_be_edited_again_and_again_until_another_copy_is_applied(org, tmp_path):
    agents, mine, other = org().agents, tmp_path / "mine.yaml", tmp_path / "other.yaml"
    await agents.apply(agent("One."))
    for path in (mine, other):
        path.write_text(await agents.export("triage"))
    await agents.apply(edit(mine, "One.", "Two."))
    assert (await agents.apply(edit(mine, "Two.", "Three."))).version == 3
    with pytest.raises(Conflict, match=r"other\.yaml: this would overwrite version 3 .* --force"):
        await agents.apply(edit(other, "One.", "Other."))
    assert (await agents.apply(other, force=True)).version == 4
    with pytest.raises(Conflict):
        await agents.apply(edit(mine, "Three.", "Four."))
    assert (await agents.apply(edit(other, "Other.", "More."))).version == 5


async def test_files_in_git_need_no_version(org, tmp_path):
    ours, theirs = tmp_path / "ours/a.json", tmp_path / "theirs/a.json"
    await org().agents.apply(write(ours, agent("One.")))
    await org().agents.share("triage", Audience())
    with pytest.raises(Conflict, match="saved by local"):
        await org("root").agents.apply(write(theirs, agent("Unaware.")))
    await org("root").agents.apply(write(theirs, agent("One.")))  # After a pull.
    await org("root").agents.apply(write(theirs, agent("Two.")))
    with pytest.raises(Conflict, match="saved by root"):
        await org().agents.apply(write(ours, agent("Stale.")))
    assert (await org().agents.spec("triage")).instructions == "Two."


async def test_a_lone_user_may_move_a_file_and_roll_back_but_not_lose_an_editors_change(org, tmp_path):
    agents = org().agents
    await agents.apply(agent("One."))
    await agents.apply(write(tmp_path / "a.json", agent("Two.")))
    await agents.apply(write(tmp_path / "moved.json", agent("Three.")))
    await agents.rollback("triage", 1)
    assert (await agents.apply(write(tmp_path / "a.json", agent("Five.")))).version == 5
    await agents.apply(agent("In an editor."), expected_version=5)
    with pytest.raises(Conflict):
        await agents.apply(tmp_path / "a.json")


async def test_an_export_applies_to_another_installation_and_runs_as_a_file(org, tmp_path):
    await org().agents.apply(agent("One."))
    await org().agents.apply(agent("Two."))
    path = tmp_path / "triage.yaml"
    path.write_text(await org().agents.export("triage"))
    assert org.runtime.spec(path).instructions == "Two."
    async with Runtime(providers={"test": org.model}) as runtime:
        agents = Registry(runtime).agents
        assert (await agents.apply(path)).version == 1
        assert (await agents.apply(edit(path, "Two.", "Three."))).version == 2


TEXT = st.text(st.sampled_from(" \t\n\r-#:|'\"{%1é\x85\u2028\x1b\ufeff😀no"), max_size=12)


@settings(max_examples=150)
@given(text=TEXT, value=st.recursive(TEXT | st.floats(-1e30, 1e30) | st.none(), st.lists, max_leaves=3))
async def test_any_text_survives_an_export(tmp_path_factory, text, value):
    path = tmp_path_factory.getbasetemp() / "exported.yaml"
    async with Runtime(discover=False, plugins=[plugin]) as runtime:
        agents = Registry(runtime).agents
        await agents.apply(agent(text, model={"name": "default", "params": {"extra": {text: value}}}))
        path.write_bytes((await agents.export("triage")).encode())
        assert (await agents.apply(path)).version == 1


async def test_each_user_lists_only_their_audiences_by_name_in_pages(org):
    await org().users.add("eve", departments=["sales/emea"])
    audiences = {
        "a/all": Audience(everyone=True),
        "a/both": Audience(departments=("support",), projects=("apollo",)),
        "b/emea": Audience(departments=("sales/emea",)),
        "b/none": Audience(),
        "b/sales": Audience(departments=("sales",), users=("ada",)),
    }
    for name, audience in audiences.items():
        await org("root").agents.apply(agent(name=name))
        await org("root").agents.share(name, audience)
    own = await org("ada").agents.apply(agent(name="a/own"))
    ada = org("ada").agents
    assert names(await org("root").agents.list()) == [*audiences]
    assert names(await org("bob").agents.list()) == ["a/all", "b/sales"]
    assert await org("guest").agents.list() == []
    assert names(await ada.list(limit=2)) == ["a/all", "a/both"]
    assert names(await ada.list(after="a/both", limit=2)) == ["a/own", "b/sales"]
    assert names(await ada.list(["*/s????"], limit=1)) == ["b/sales"]
    assert names(await ada.list(["a/all", "b/none", "a", own.id, "a/[b]*"])) == ["a/all", "a/own"]
    assert await org("bob").agents.list([own.id]) == []
    await org("root").agents.share("b/sales", Audience(users=("eve",)))
    assert names(await org("bob").agents.list()) == ["a/all"]
    assert names(await org("eve").agents.list(["b/*"])) == ["b/emea", "b/sales"]


async def test_a_hidden_agent_is_never_suggested_and_a_shared_one_is_the_admins(org):
    await org("ada").agents.apply(agent(name="secret/plan"))
    with pytest.raises(NotFound, match=r"^There is no agent 'secret/plam'\.$"):
        await org("bob").agents.get("secret/plam")
    with pytest.raises(Conflict, match="Another agent"):
        await org("bob").agents.apply(agent(name="secret/plan"), force=True)
    assert "+name: secret/plan" in await org("bob").agents.preview(agent(name="secret/plan"))
    await org("root").agents.apply(agent())
    assert (await org("root").agents.share("triage", Audience(everyone=True))).owner == ""
    with pytest.raises(Forbidden):
        await org("bob").agents.apply(agent("Mine."), force=True)


@pytest.mark.parametrize(
    ("audience", "message"),
    [(Audience(users=("adda",)), "no user 'adda'"), (Audience(everyone="false"), "True or False")],
)
async def test_a_slip_in_the_audience_shares_nothing(org, audience, message):
    saved = await org("root").agents.apply(DATA)
    with pytest.raises(InputError, match=message):
        await org("root").agents.share(saved.id, audience)
    assert await org("root").agents.get(saved.id) == saved


async def test_a_member_lists_without_reading_the_agents_of_others(org, monkeypatch):
    await org("ada").agents.apply_all([agent(name=f"ada/{n}") for n in range(30)])
    await org("bob").agents.apply(agent(name="bob/own"))
    store, read = await org.runtime.store(), []
    list_values = store.list_values

    async def counted(*arguments, **options):
        read.extend(page := await list_values(*arguments, **options))
        return page

    monkeypatch.setattr(store, "list_values", counted)
    assert names(await org("bob").agents.list()) == ["bob/own"]
    assert len(read) == 1
