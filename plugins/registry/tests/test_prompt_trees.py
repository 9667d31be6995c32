import asyncio
from datetime import date

import pytest

from forge_core import ConfigError, InputError
from forge_registry import Audience, Conflict, NotFound, Registry

AGENT = {"name": "triage", "brief": "Sorts.", "model": "test/m"}


def prompt(name, *children, text=None):
    return {"name": name, "text": text or f"Text of {name}.", "children": children}


async def parts(org, spec, **scope):
    return [(part.source, part.text) for part in (await org.runtime.explain(spec, **scope)).prompt]


async def rendered(org, text, **scope):
    await org().prompts.apply(prompt("p", text=text))
    return (await parts(org, {"model": "test/m", "prompts": ["p"]}, **scope))[0][1]


async def test_a_tree_renders_in_order_with_each_prompt_once(org):
    tree = [prompt("top", "b", "a"), prompt("b", "leaf"), prompt("a", "leaf"), prompt("leaf")]
    await org().prompts.apply_all(tree)
    await org().prompts.apply(prompt("leaf", text="For {{ user }}."))
    await org().agents.apply(AGENT | {"instructions": "{{ user }}", "prompts": ["top", "a"]})
    assert await parts(org, await org().agents.spec("triage")) == [
        ("instructions", "{{ user }}"),
        ("prompt top v1", "Text of top."),
        ("prompt top v1 > b v1", "Text of b."),
        ("prompt top v1 > b v1 > leaf v2", "For local."),
        ("prompt top v1 > a v1", "Text of a."),
    ]
    assert "-Text of leaf.\n+For {{ user }}.\n" in await org().prompts.diff(
        (await org().prompts.get("leaf")).id, new=2
    )


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (prompt("c", "c"), "contain itself: c > c"),
        (prompt("c", "a"), "contain itself: c > a > b > c"),
        (prompt("c", "x"), "3 levels.*a > b > c > x"),
        (prompt("b", "c", "x"), "3 levels.*a > b > x > y"),
        (prompt("new", "x", "a"), "3 levels.*new > a > b > c"),
        (prompt("b", "c", "c"), "named twice"),
    ],
)
async def test_cycles_and_a_fourth_level_are_refused_wherever_the_edit_is(org, change, message):
    await org().prompts.apply_all(
        [prompt("a", "b"), prompt("b", "c"), prompt("c"), prompt("x", "y"), prompt("y")]
    )
    before = await org().prompts.list()
    with pytest.raises(InputError, match=message):
        await org().prompts.apply(change)
    assert await org().prompts.list() == before


async def test_a_tree_can_be_turned_over_in_one_go_but_not_rolled_back_into_a_cycle(org):
    await org().prompts.apply_all([prompt("a", "b"), prompt("b")])
    await org().prompts.apply_all([prompt("b", "a"), prompt("a")])
    with pytest.raises(InputError, match="contain itself"):
        await org().prompts.rollback("a", 1)


@pytest.mark.parametrize(
    "edits", [(prompt("a", "b"), prompt("c", "d")), (prompt("a", "d"), prompt("d", "a"))]
)
async def test_of_two_racing_edits_that_are_sound_only_apart_one_is_refused(org, edits):
    await org().prompts.apply_all([prompt("a"), prompt("b", "c"), prompt("c"), prompt("d")])
    results = await race(org, *(lambda registry, edit=edit: registry.prompts.apply(edit) for edit in edits))
    assert sum(isinstance(result, InputError) for result in results) == 1


async def test_a_prompt_cannot_be_deleted_while_an_agent_is_taking_it_up(org):
    await org().prompts.apply(prompt("p"))
    results = await race(
        org,
        lambda registry: registry.agents.apply(AGENT | {"prompts": ["p"]}),
        lambda registry: registry.prompts.delete("p"),
    )
    assert sum(isinstance(result, InputError) for result in results) == 1


async def race(org, *actions):
    """Each in its own runtime. All have passed their checks before any stores."""
    barrier = asyncio.Barrier(len(actions))

    async def run(action):
        runtime = org.restart()
        store = await runtime.store()

        async def held(changes):
            del store.swap_values
            await barrier.wait()
            return await store.swap_values(changes)

        store.swap_values = held
        return await action(Registry(runtime))

    return await asyncio.gather(*map(run, actions), return_exceptions=True)


async def test_a_prompt_in_use_can_be_renamed_but_not_deleted(org):
    prompts, agents = org().prompts, org().agents
    await prompts.apply_all([prompt("top", "mid"), prompt("mid", "leaf"), prompt("leaf")])
    await agents.apply(AGENT | {"prompts": ["top"]})
    reach = await prompts.used_by("leaf")
    assert [saved.name for saved in (*reach.agents, *reach.prompts)] == ["triage", "mid", "top"]
    for name in ("top", "leaf"):
        with pytest.raises(Conflict, match="in use"):
            await prompts.delete(name)
    await prompts.rename("top", "house/top")
    assert (await agents.content("triage"))["prompts"] == ["house/top"]
    assert (await agents.apply(AGENT | {"prompts": ["house/top"]})).version == 1
    await agents.apply(AGENT)
    for name in ("house/top", "mid", "leaf"):
        await prompts.delete(name)
    with pytest.raises(NotFound, match="no prompt 'top'"):
        await agents.rollback("triage", 1)
    assert await (await org.runtime.store()).list_values("registry.prompt", after="", limit=9) == []


async def test_what_is_shared_cannot_use_a_personal_prompt(org):
    root, everyone = org("root"), Audience(everyone=True)
    await root.prompts.apply_all([prompt("top", "leaf"), prompt("leaf"), prompt("own")])
    await root.agents.apply(AGENT | {"prompts": ["top"]})
    for library, name in ((root.prompts, "leaf"), (root.prompts, "top")):
        with pytest.raises(InputError, match="personal prompt"):
            await root.agents.share("triage", everyone)
        await library.share(name, everyone)
    await root.agents.share("triage", everyone)
    with pytest.raises(InputError, match="personal prompt"):
        await root.agents.apply(AGENT | {"prompts": ["own"]})
    with pytest.raises(InputError, match="personal prompt"):
        await root.prompts.apply(prompt("top", "own"))
    await org("ada").agents.apply(AGENT | {"name": "adas", "prompts": ["leaf"]})
    reach = await root.prompts.used_by("leaf")
    assert ([saved.name for saved in reach.agents], reach.hidden) == (["triage"], 1)


async def test_an_agent_lends_its_shared_prompts_and_no_others(org):
    root = org("root")
    await root.prompts.apply_all([prompt("own"), prompt("lent"), prompt("other")])
    for name in ("lent", "other"):
        await root.prompts.share(name, Audience())
    for name in ("own", "lent"):
        await root.agents.apply(AGENT | {"prompts": [name]})
    await root.agents.share("triage", Audience(users=("ada",)))
    spec = await org("ada").agents.spec("triage")
    assert await parts(org, spec, user="ada") == [("prompt lent v1", "Text of lent.")]
    refused = [
        (spec, "bob"),
        (spec.data | {"prompts": ["other"]}, "ada"),
        (await org("ada").agents.spec("triage", version=1), "ada"),
        ({"model": "test/m", "prompts": ["lent"]}, "ada"),
    ]
    for spec, user in refused:
        with pytest.raises(ConfigError, match="prompts: There is no prompt"):
            await parts(org, spec, user=user)
    with pytest.raises(NotFound):
        await org("ada").agents.apply(AGENT | {"name": "copy", "prompts": ["lent"]})
    (org.folder / "export.yaml").write_text(await org("ada").agents.export("triage"))
    assert await parts(org, org.folder / "export.yaml", user="ada") == [("prompt lent v1", "Text of lent.")]


async def test_what_is_personal_does_not_keep_a_prompt_that_its_owner_has_lost(org):
    root, ada = org("root"), org("ada")
    await root.prompts.apply(prompt("rules"))
    await root.prompts.share("rules", Audience(everyone=True))
    await ada.prompts.apply(prompt("mine", "rules"))
    await ada.agents.apply(AGENT | {"prompts": ["rules"]})
    specs = [await ada.agents.spec("triage"), {"model": "test/m", "prompts": ["mine"]}]
    for spec in specs:
        assert (await parts(org, spec, user="ada"))[-1][1] == "Text of rules."
    await root.prompts.share("rules", Audience())
    await root.prompts.apply(prompt("rules", text="For admins only."))
    await root.prompts.rename("rules", "layoffs")
    for spec in specs:
        with pytest.raises(ConfigError, match=r"no prompt 'prompt_\w+'. .*no longer read it"):
            await parts(org, spec, user="ada")
    assert (await ada.agents.content("triage"))["prompts"] == ["rules"]
    with pytest.raises(NotFound, match="no prompt 'layoffs'"):
        await ada.agents.apply(AGENT | {"prompts": ["layoffs"]})


async def test_an_old_version_does_not_lend_a_prompt_that_was_taken_out(org):
    root = org("root")
    await root.prompts.apply_all([prompt("top", "leaf"), prompt("leaf")])
    for name in ("leaf", "top"):
        await root.prompts.share(name, Audience())
    await root.agents.apply(AGENT | {"prompts": ["top"]})
    await root.agents.share("triage", Audience(everyone=True))
    old = await org("ada").agents.spec("triage")
    assert [text for _, text in await parts(org, old, user="ada")] == ["Text of top.", "Text of leaf."]
    await root.agents.apply(AGENT)
    with pytest.raises(ConfigError, match="no longer read it"):
        await parts(org, old, user="ada")
    assert len(await parts(org, old, user="root")) == 2


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{{ user }}, {{ department | upper }}, {{ project }}", "local, SALES, {{ 7 * 7 }} <b>"),
        ("{% if department == 'sales' %}Sell.{% else %}Help.{% endif %}{# Unseen. #}", "Sell."),
        ("{% for x in ['a', 'b'] if x %}{{ loop.index }}{{ x }}{% endfor %}", "1a2b"),
        ("{% for k, v in {'a': 1}.items() %}{{ k ~ v }}{% endfor %}{{ range(3) | join('-') }}", "a10-1-2"),
        ("{% set line = '-' * 3 %}{{ line }}{{ user[:2].title() }}{{ 7 % 4 }}{{ 'x' if false }}", "---Lo3"),
        ("{{ {'hr': 'Hire.'}[department] | default('Work.') }}", "Work."),
        ("{% raw %}{{ as_is }}{% endraw %}", "{{ as_is }}"),
        ('\r\n\r\n  JSON: {"a": {"b": 1}}\r\nEnd.\r\n', '  JSON: {"a": {"b": 1}}\nEnd.'),
    ],
)
async def test_templates(org, text, expected):
    assert await rendered(org, text, department="sales", project="{{ 7 * 7 }} <b>") == expected


async def test_the_date_is_todays(org):
    before = date.today()
    text = await rendered(org, "{{ date }} {{ date.strftime('%Y') }}")
    assert text in {f"{day} {day.year}" for day in (before, date.today())}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a\n{% if false %}{{ departmnet }}{% endif %}", "line 2: .*'departmnet'. Did you mean 'department'"),
        ("{{ user.name }}", "user is text"),
        ("{{ user.upper }}", "Call it"),
        ("{{ self }}", "no variable"),
        ("{% if user %}", "line 1: Unexpected end"),
        ("a\n\n{{ project[0] }}", "with no department or project, line 3"),
        ("{{ 1 // 0 }}", "by zero"),
        ("{{ user.__class__ }}", "has no '__class__'"),
        ("{{ '{:999999999}'['format'](1) }}", "no attribute 'format'"),
        ("{{ '%999999999d' % 1 }}", "cannot format"),
        ("{{ user | center(999999999) }}", "filter 'center'"),
        ("{% include 'other' %}", "children"),
        ("{% macro m() %}{% endmacro %}", "Macro"),
        ("{% for x in [1] recursive %}{{ loop([1]) }}{% endfor %}", "recursive"),
        ("{{ 9 ** 9 ** 9 }}", "Pow"),
        ("{{ 'x' * 99999999999 }}", "2,000 characters"),
        ("{{ 99999999999 * [1] }}", "2,000 characters"),
        ("{{ range(99999999999) }}", "2,000 characters"),
        ("{% set a = 'xx' %}" + "{% set a = a ~ a %}" * 60, "2,000 characters"),
        ("{% set a = [] %}" + "{% set a = [a, a] %}" * 60, "2,000 characters"),
        ("{% set a = 9 %}" + "{% set a = a * a %}" * 60, "2,000 characters"),
        ("{% for a in range(99) %}" * 9 + "{% endfor %}" * 9, "too much work"),
        ("{% for a in range(99) %}" + "x" * 9000 + "{% endfor %}", "200,000 characters"),
        ("{{ " + "(" * 900 + "1" + ")" * 900 + " }}", "deeply nested"),
        ("{% for a in user %}" * 30 + "{% endfor %}" * 30, "deeply nested"),
        ("{{ 1 }}" * 2000, "5,000 words"),
        ("x" * 100_001, "100,000 characters"),
        (" \n", "empty"),
    ],
    ids=lambda value: value[:30],
)
async def test_a_bad_or_boundless_template_is_refused_on_saving(org, text, message):
    with pytest.raises(ConfigError, match=f"text: .*{message}"):
        await org().prompts.apply({"name": "p", "text": text})


async def test_a_template_that_is_boundless_for_only_one_project_fails_that_turn(org):
    loops = "{% for a in range(99) %}" * 9 + "{% endfor %}" * 9
    await org().prompts.apply(prompt("p", text="Hi.{% if project == 'big' %}" + loops + "{% endif %}"))
    session = await org.runtime.session(None, {"model": "test/m", "prompts": ["p"]}, project="big")
    result = await (await session.send("Hi"))
    assert (result.status, org.model.requests) == ("failed", [])
    assert "prompt p v1: line 1: rendering takes too much work" in result.error


async def test_a_thread_has_a_bound_on_all_its_prompts(org):
    await org().prompts.apply_all([prompt(f"p{n}", text="x" * 99_000) for n in range(11)])
    with pytest.raises(ConfigError, match="p10 v1: rendering takes too much work"):
        await parts(org, {"model": "test/m", "prompts": [f"p{n}" for n in range(11)]})


MARKDOWN = "---\nname: house/rules\nbrief: |\n  One\n  ---\n---\n# Rules\n\n---\nBe kind, {{ user }}.\n"


@pytest.mark.parametrize("text", [MARKDOWN, "\ufeff\r\n" + MARKDOWN.replace("\n", "\r\n") + "\r\n"])
async def test_a_markdown_file_and_its_export_are_the_same_prompt(org, tmp_path, text):
    path = tmp_path / "rules.md"
    path.write_bytes(text.encode())
    await org().prompts.apply(path)
    content = {"name": "house/rules", "brief": "One\n---\n", "text": "# Rules\n\n---\nBe kind, {{ user }}."}
    assert await org().prompts.content("house/rules") == content
    path.write_text(await org().prompts.export("house/rules"))
    assert (await org().prompts.apply(path)).version == 1


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"Be kind.", "no front matter"),
        (b"---\nname: p\nBe kind.", "never ends"),
        (b"---\n---\nBe kind.", "has no keys"),
        (b"---\nname:p\n---\nBe kind.", "has no keys"),
        (b"---\nname: p\nbrief: a: b\n---\nHi", "line 3"),
        (b"---\nname: p\n---\n\n{{ who }}", "line 5: there is no variable 'who'"),
        (b"---\nname: p\nchilden: [a]\n---\nHi", "Did you mean 'children'"),
        (b"---\nname: p\nchildren: a, b\n---\nHi", "write a list"),
        (b"---\nname: 12\n---\nHi", "must be text"),
        (b"---\nname: p\nsaved: 3\n---\nHi", "Remove it"),
        ("---\nname: p\n---\nHi".encode("utf-16"), "UTF-8"),
    ],
)
async def test_a_bad_file_gets_a_message_with_the_cause(org, tmp_path, content, message):
    (tmp_path / "p.md").write_bytes(content)
    with pytest.raises(ConfigError, match=rf"p\.md: .*{message}"):
        await org().prompts.apply(tmp_path / "p.md")


async def test_a_very_long_text_is_compared_from_its_first_change_to_its_last(org):
    text = "\n".join(f"<{number}>" for number in range(3000))
    await org().prompts.apply(prompt("p", text=text))
    await org().prompts.apply(prompt("p", text=text.replace("<7>\n", "").replace("<9>", "nine")))
    assert (
        await org().prompts.diff("p")
        == "--- p v1\n+++ p v2\n@@ -11,3 +11,2 @@\n-<7>\n-<8>\n-<9>\n+<8>\n+nine\n"
    )


async def test_an_unsaved_prompt_renders_with_the_children_that_its_author_may_read(org):
    await org("ada").prompts.apply(prompt("leaf"))
    draft = prompt("top", "leaf", text="For {{ user }} on {{ project }}.")
    assert [(p.source, p.text) for p in await org("ada").prompts.render_unsaved(draft, project="apollo")] == [
        ("prompt top", "For ada on apollo."),
        ("prompt top > leaf v1", "Text of leaf."),
    ]
    assert [saved.name for saved in await org("ada").prompts.list()] == ["leaf"]
    with pytest.raises(NotFound, match="no prompt 'leaf'"):
        await org("bob").prompts.render_unsaved(draft)
