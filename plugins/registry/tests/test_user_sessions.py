import json
import sqlite3
from contextlib import closing

import pytest

from forge_core import InputError, SessionNotFound
from forge_registry import Conflict, NotFound

SPEC = {"model": "test/m"}


async def talk(registry, id, **scope):
    session = await registry.sessions.start(SPEC, id, **scope)
    await (await session.send(f"I am {registry.user}."))
    return session


async def test_a_session_has_its_user_department_and_project(org):
    org.restart("Hello.")
    info = (await talk(org("ada"), "s", department="support", project="apollo")).info
    assert (info.user, info.department, info.project) == ("ada", "support", "apollo")
    with pytest.raises(InputError, match="another project"):
        await org("ada").sessions.open("s", project="zeus")


async def test_anothers_session_looks_like_none_and_is_never_suggested(org):
    org.restart("Hello.", "Hello.")
    await talk(org("bob"), "mine")

    async def refusals():
        said = []
        for attempt in (
            org("bob").sessions.open("merger"),
            org("bob").sessions.open("merger", project="apollo"),
            org("bob").sessions.open("mergers"),
            org("bob").sessions.delete("merger"),
        ):
            with pytest.raises(NotFound) as caught:
                await attempt
            assert isinstance(caught.value, SessionNotFound)
            said.append(str(caught.value))
        return said

    before = await refusals()
    await talk(org("ada"), "merger")
    assert await refusals() == before
    assert [info.id for info in await org("bob").sessions.list()] == ["mine"]
    assert [info.id for info in await org("root").sessions.list()] == []
    assert [info.id for info in await org().sessions.list()] == ["merger", "mine"]


async def test_a_taken_name_cannot_be_started(org):
    org.restart("Hello.")
    await talk(org("ada"), "s")
    with pytest.raises(Conflict, match="is taken"):
        await org("bob").sessions.start(SPEC, "s")


async def test_a_name_that_another_takes_meanwhile_is_not_joined(org):
    org.restart("Hello.", "Hello.")
    late = await org("bob").sessions.start(SPEC, "s")
    await talk(org("ada"), "s")
    with pytest.raises(InputError, match="another user"):
        await late.send("What did she say?")
    assert len(org.model.requests) == 1


async def test_an_agent_is_never_read_as_a_path(org):
    path = org.folder / "agent.json"
    path.write_text(json.dumps(SPEC))
    for agent in (path, str(path)):
        with pytest.raises(InputError):
            await org("ada").sessions.start(agent)


async def test_the_bare_runtime_needs_no_users(org):
    org.restart("Hello.")
    session = await org.runtime.session(spec=SPEC, user="u42", project="x")
    assert (await (await session.send("Hi."))).text == "Hello."


async def test_the_operator_deletes_a_damaged_session(org):
    org.restart("Hello.")
    await talk(org("ada"), "s")
    with closing(sqlite3.connect(org.folder / "home/forge.db")) as database, database:
        database.execute("UPDATE forge_events SET data = 'x'")
    org.restart()
    await org().sessions.delete("s")
    assert await org("ada").sessions.list() == []


def script(folder, *steps):
    (folder / "script.json").write_text(json.dumps(steps))


async def test_every_session_command_acts_as_forge_user(org, forge):
    script(org.folder, "Hello.")
    forge("run -m shop/m -s plan --project apollo Hi", user="ada")
    for line in ("resume", "sessions show", "sessions export", "sessions fork", "sessions archive"):
        assert "There is no session 'plan'." in forge(f"{line} plan", user="bob", status=2).stderr
    forge("sessions delete plan", user="root", status=2)
    assert "is taken" in forge("chat -m shop/m -s plan", user="bob", status=2, input="Hi").stderr
    assert forge("sessions list --json", user="bob").stdout.strip() == "[]"
    assert "USER" not in forge("sessions list", user="ada").stdout
    assert forge("sessions list").stdout.splitlines()[1].split()[:2] == ["plan", "ada"]
    forge("sessions delete plan", user="ada")


async def test_a_project_is_for_its_members(org, forge):
    (org.folder / "a.yaml").write_text("model: shop/m")
    for line in ("run -a a.yaml Hi", "explain -a a.yaml"):
        assert "no project 'apollo'" in forge(f"{line} --project apollo", user="bob", status=2).stderr


async def test_a_missing_prompt_is_refused_before_a_session_is_stored(org, forge):
    (org.folder / "a.yaml").write_text("{model: shop/m, prompts: [nope]}")
    assert "no prompt 'nope'" in forge("run -a a.yaml Hi", status=2).stderr
    assert "no prompt 'nope'" in forge("doctor -a a.yaml", status=1).stdout
    assert await org().sessions.list() == []


async def test_the_agent_option_takes_a_saved_name_or_id(org, forge):
    script(org.folder, "One.", "Two.", "Three.")
    (org.folder / "a.yaml").write_text(
        "{name: support/triage, brief: B, model: shop/m, instructions: Be brief.}"
    )
    forge("agents apply a.yaml", user="ada")
    id = (await org("ada").agents.get("support/triage")).id
    assert forge("run -a support/triage -s s Hi", user="ada").stdout == "One.\n"
    assert forge(f"chat -a {id}", user="ada", input="Hi").stdout == "Two.\n"
    assert "Be brief." in forge("explain -a support/triage", user="ada").stdout
    assert "agent support/triage: uses shop/m" in forge("doctor -a support/triage", user="ada").stdout
    said = forge("run -a support/triage Hi", user="bob", status=2).stderr
    assert "There is no spec file 'support/triage'. There is no agent" in said
    assert "Check the path" in forge("run -a b.yaml Hi", status=2).stderr
    await org("ada").agents.delete("support/triage")
    assert forge("run -a support/triage -s s Again", user="ada").stdout == "Three.\n"


async def test_named_sandboxes_belong_to_their_user(bubblewrap, org, forge):
    (org.folder / "a.yaml").write_text("{model: shop/m, config: {sandbox: {enabled: true}}}")
    script(org.folder, "Hello.")
    forge("sandboxes create box", user="ada")
    forge("run -a a.yaml -s s Hi", user="ada")
    assert json.loads(forge("sandboxes list --json", user="ada").stdout)[0]["owner"]["user"] == "ada"
    assert forge("sandboxes list --json", user="root").stdout.strip() == "[]"
    for line, said in {
        "files -n box": "no sandbox 'box'",
        "delete box --user ada": "no sandbox 'box'",
        "create more --user ada": "no sandbox 'more'",
        "exec -s s --user ada true": "no session 's'",
        "list --user ada": "only their own sandboxes",
        "clean": "only their own sandboxes",
    }.items():
        assert said in forge(f"sandboxes {line}", user="root", status=2).stderr
    forge("sandboxes delete box --user ada")
