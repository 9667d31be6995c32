"""Artifacts: versions, documents and saved prompts."""

import json

import pytest

from forge_core import InputError, StoreError
from forge_core.testing import call
from forge_interaction import ArtifactSaved, Resolved
from forge_registry import Audience, NotFound, Registry

HTML, SVG, MERMAID = "text/html", "image/svg+xml", "application/vnd.mermaid"
PROMPT = "application/vnd.prompt-version"
DRAWING = '<svg xmlns="http://www.w3.org/2000/svg"><circle r="4"/></svg>'


def save(content, type="text/markdown", **more):
    return call("artifacts", **{"identifier": "a", "title": "A", "type": type, "content": content} | more)


async def contents(chat, **options):
    versions = await chat.versions(**options)
    return {name: [(each.number, each.content) for each in saved] for name, saved in versions.items()}


async def test_the_same_identifier_updates_in_place_and_keeps_versions(chat):
    await chat.turn([save("one"), save("other", identifier="b"), save("two")])
    assert (await chat.turn(save("three", title=" New\ntitle", display="inline"))).status == "done"
    assert chat.last.text == "The user sees version 3 of 'a'."
    assert await contents(chat) == {"a": [(1, "one"), (2, "two"), (3, "three")], "b": [(1, "other")]}
    first, _, last = (await chat.versions())["a"]
    assert (first.display, last.display, last.title) == ("panel", "inline", "New title")
    assert await chat.resolved() == Resolved(media_type="text/markdown", text="three")


async def test_each_branch_has_its_own_versions(chat):
    await chat.turn(save("one"))
    await chat.turn(save("two"))
    first, second = (event.turn for event in chat.events(ArtifactSaved))
    await chat.turn(save("another two"), branch_from=first)
    assert await contents(chat) == {"a": [(1, "one"), (2, "another two")]}
    assert await contents(chat, turn=second) == {"a": [(1, "one"), (2, "two")]}
    with pytest.raises(InputError, match="has no turn 'last'"):
        await chat.versions(turn="last")


async def test_a_crash_just_after_saving_makes_no_second_version(chat):
    with pytest.raises(StoreError):
        await chat.crash(save("one"), after=ArtifactSaved.type)
    await chat.resume()
    assert chat.last.text == "The user sees version 1 of 'a'."
    assert await contents(chat) == {"a": [(1, "one")]}


@pytest.mark.parametrize(
    ("type", "content"),
    [
        ("text/markdown", "```python\npass\n```"),
        (HTML, '<p>Hi<script>go()</script><a href="https://example.com">there</a>'),
        (SVG, f'\n<?xml version="1.0" encoding="UTF-8"?>\n{DRAWING}'),
        (MERMAID, "graph TD; a-->b"),
        (MERMAID, "---\ntitle: T\n---\n%%{init: {\n}}%%\n%% why\n stateDiagram-v2\n[*] --> a"),
        (MERMAID, "venn-beta\nset A"),
    ],
)
async def test_a_document_is_kept_as_it_was_written(chat, type, content):
    await chat.turn(save(content, type))
    assert chat.last.text == "The user sees version 1 of 'a'."
    assert await chat.resolved() == Resolved(media_type=type, text=content)


async def test_the_model_is_told_what_will_not_load(chat):
    await chat.turn(save('<script src="https://cdn.example/chart.js"></script>', HTML))
    assert "https://cdn.example/chart.js will not load" in chat.last.text
    await chat.turn(save("<script>localStorage.score = 1</script>", HTML))
    assert "using localStorage throws an error" in chat.last.text
    assert len(chat.events(ArtifactSaved)) == 2


@pytest.mark.parametrize(
    ("asked", "complaint"),
    [
        (save("Hi", identifier="../a"), "identifier: use up to 64 letters"),
        (save("Hi", title=" "), "title: give one"),
        (save("Hi", "text/markdwn"), "Did you mean 'text/markdown'?"),
        (save("Hi", display="popup"), 'display: "popup" is not allowed'),
        (save(" \n"), "it is empty"),
        (save("x" * 500_001), "the limit is 500,000"),
        (save("```html\n<p>Hi</p>\n```", HTML), "code fence"),
        (save("&lt;p&gt;Hi", HTML), "no HTML element"),
        (save(DRAWING[:-6], SVG), "not well-formed XML (no element found: line 1"),
        (save("<svg/>", SVG), 'must be <svg xmlns="http://www.w3.org/2000/svg">'),
        (save(f'<!DOCTYPE svg [<!ENTITY a "b">]>{DRAWING}', SVG), "declares XML entities"),
        (save(f'<!DOCTYPE svg [<!ATTLIST circle a CDATA "b">]>{DRAWING}', SVG), "entities or attributes"),
        (save(DRAWING.replace("r=", f'xmlns="{"x" * 201}" r='), SVG), "an xmlns has over 200"),
        (save(DRAWING.replace("r=", "xlink:href="), SVG), "unbound prefix"),
        (save('<s:svg xmlns:s="http://www.w3.org/2000/svg"/>', SVG), "must be <svg xmlns="),
        (save("flowchat TD", MERMAID), "Did you mean 'flowchart'?"),
        (save("graph TD\n" + "a-->b\n" * 10_000, MERMAID), "a diagram's limit is 50,000"),
        (save("%% only a comment", MERMAID), "must begin with the kind of diagram"),
        (save("tone", PROMPT), 'give JSON or YAML, as in {"promptId"'),
        (save("{promptId: tone", PROMPT), "give JSON or YAML"),
        (save("promptID: tone\nversion: 1", PROMPT), "Did you mean 'promptId'?"),
        (save("promptId: tone\nversion: 0", PROMPT), "version: 0 is less than the minimum"),
        (save("promptId: tone\nversion: 1", PROMPT), "There is no prompt 'tone'"),
        (save("plan.md", "application/vnd.markdown-file"), "you have no sandbox"),
    ],
)
async def test_a_faulty_artifact_is_not_saved(chat, asked, complaint):
    await chat.turn(asked)
    assert complaint in chat.error
    assert not chat.events(ArtifactSaved)


@pytest.fixture
async def registry(chat):
    """The admin ada has a personal prompt with two versions, and bob is a member."""
    async with chat.runtime() as runtime:
        await Registry(runtime).users.add("ada", role="admin")
        await Registry(runtime).users.add("bob")
        for text in ("Be brief.", "Be kind."):
            await Registry(runtime, "ada").prompts.apply({"name": "tone", "text": text})
        yield Registry(runtime, "ada")


async def test_a_prompts_diff_is_shown_within_the_viewers_access(chat, registry):
    chat.user = "ada"
    await chat.turn(save(json.dumps({"promptId": "tone", "version": 2, "name": "Tone"}), PROMPT))
    await registry.prompts.rename("tone", "voice")
    seen = await chat.resolved()
    assert (seen.media_type, seen.caption) == ("text/x-diff", "Tone: version 2, against version 1")
    assert "-Be brief.\n+Be kind." in seen.text
    assert "Be kind" not in repr(chat.session.events)
    with pytest.raises(NotFound, match="'Tone' was deleted, or is not shared with you"):
        await chat.resolved(viewer="bob")
    await registry.prompts.share("voice", Audience(users=("bob",)))
    assert await chat.resolved(viewer="bob") == seen


async def test_a_first_version_is_all_new_and_a_missing_one_is_refused(chat, registry):
    chat.user = "ada"
    await chat.turn(save("promptId: tone\nversion: 1", PROMPT), save("promptId: tone\nversion: 3", PROMPT))
    assert "The newest is 2" in chat.error
    seen = await chat.resolved()
    assert "+Be brief." in seen.text
    assert seen.caption == "tone: version 1, which is the first"


async def test_an_agent_learns_nothing_of_a_prompt_that_its_user_may_not_read(chat, registry):
    chat.user = "bob"
    await chat.turn(save("promptId: tone\nversion: 9", PROMPT))
    assert chat.error == "There is no prompt 'tone'."
