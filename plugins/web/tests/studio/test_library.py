"""Finding, comparing and managing what is saved."""

import pytest
from playwright.sync_api import expect

HOSTILE = '<img src=x onerror="alert(1)"></textarea>\'"'
NOTES = {"name": "notes", "brief": "Takes notes of a meeting.", "model": "default"}


def link(page, name):
    return page.get_by_role("main").get_by_role("link", name=name, exact=True)


def agree(page, verb):
    page.get_by_role("dialog").get_by_role("button", name=verb).click()


def test_agents_are_listed_searched_and_paged_with_only_the_actions_allowed(company, inspect):
    acme = company()
    page = acme.visit("bob", "/library")
    expect(page.get_by_role("heading", name="No agents yet")).to_be_visible()
    inspect(page, "library-empty")

    acme.save("ada", "agents", NOTES)
    acme.save("ada", "agents", NOTES | {"name": "odd", "brief": HOSTILE})
    page = acme.visit("ada", "/library")
    expect(page.get_by_text(HOSTILE)).to_be_visible()
    expect(link(page, "Edit notes")).to_be_visible()
    expect(link(page, "Edit support/triage")).to_have_count(0)
    expect(link(page, "Chat with support/triage")).to_have_attribute("href", "/?agent=support/triage")
    inspect(page, "library")

    for number in range(26):
        acme.save("ada", "agents", NOTES | {"name": f"team/n{number:02}"})
    page.get_by_role("searchbox").fill(" Team N")
    page.keyboard.press("Enter")
    expect(link(page, "notes")).to_have_count(0)
    expect(page.get_by_role("main").get_by_role("listitem")).to_have_count(25)
    link(page, "Next page").click()
    expect(page.get_by_role("main").get_by_role("listitem")).to_contain_text(["team/n25"])

    page.goto("/library/agents?q=triage")
    link(page, "support/triage").click()
    expect(link(page, "Make a copy")).to_be_visible()
    expect(link(page, "Manage")).to_have_count(0)


def test_an_agent_is_compared_restored_exported_renamed_shared_and_deleted(company, inspect, tab_to):
    acme = company()
    for words in ("Write it all down.", "Write the decisions down.", "Write the decisions and owners down."):
        saved = acme.save("root", "agents", NOTES | {"instructions": words})
    page = acme.visit("root", f"/library/agents/{saved.id}")
    tab_to(link(page, "History"), "Enter")
    page.get_by_role("combobox", name="From").select_option("1")
    page.get_by_role("button", name="Compare").click()
    expect(page.get_by_role("table")).to_contain_text("Write it all down.")
    expect(page.get_by_role("table")).to_contain_text("Write the decisions and owners down.")
    inspect(page, "library-history")

    acme.save("root", "agents", NOTES | {"instructions": "Unseen."})
    page.get_by_role("button", name="Restore version 1").click()
    agree(page, "Restore")
    expect(page.get_by_role("alert")).to_contain_text("a newer version was just saved")
    tab_to(page.get_by_role("button", name="Restore version 1"), "Enter")
    tab_to(page.get_by_role("dialog").get_by_role("button", name="Restore"), "Enter")
    expect(page.get_by_text("Version 1 is restored, as version 5.")).to_be_visible()
    with page.expect_download() as export:
        link(page, "Export").click()
    assert export.value.suggested_filename == "notes.yaml"
    assert "instructions: Write it all down." in export.value.path().read_text()

    link(page, "Manage").click()
    page.get_by_label("Name", exact=True).fill("support/triage")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Another agent is named 'support/triage'")
    expect(page.get_by_label("Name", exact=True)).to_have_value("support/triage")
    page.get_by_label("Name", exact=True).fill("minutes")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="minutes")).to_be_visible()

    link(page, "Manage").click()
    page.get_by_label("Admins, and those I choose").check()
    page.get_by_label("sales").check()
    inspect(page, "library-manage")
    page.get_by_role("button", name="Share").click()
    agree(page, "Share")
    expect(page.get_by_text("Shared with sales and admins")).to_be_visible()
    assert ["minutes" in acme.http(user).get("/library").text for user in ("ada", "bob")] == [False, True]

    link(page, "Manage").click()
    page.get_by_role("button", name="Delete").click()
    agree(page, "Delete")
    expect(page.get_by_text("Deleted minutes.")).to_be_visible()
    expect(link(page, "minutes")).to_have_count(0)


def test_a_prompt_tree_is_edited_by_keyboard_in_sight_of_what_it_reaches(company, inspect, tab_to):
    acme = company()
    acme.save("root", "prompts", {"name": "sign-off", "text": "End with a question."})
    acme.save("ada", "agents", NOTES | {"prompts": ["house/rules"]})
    page = acme.visit("root", "/library/prompts")
    link(page, "Edit house/rules").click()
    preview, reach = (page.get_by_role("region", name=name) for name in ("Preview", "This edit will reach"))
    expect(reach).to_contain_text("support/triage")
    expect(reach).to_contain_text("1 agent or prompt that you cannot see")
    expect(reach).not_to_contain_text("notes")

    page.get_by_label("Text").fill("Greet {{ usr }}.")
    expect(preview).to_contain_text("line 1")
    page.get_by_label("Text").fill("Greet {{ user }}.")
    tab_to(page.get_by_role("button", name="Move house/safety up"), "Enter")
    expect(page.get_by_role("button", name="Move house/safety up")).to_be_focused()
    tab_to(page.get_by_role("button", name="Add a prompt"), "Enter")
    expect(page.get_by_role("dialog").get_by_role("button", name="house/rules")).to_be_disabled()
    inspect(page, "library-picker")
    tab_to(page.get_by_role("dialog").get_by_role("button", name="sign-off"), "Enter")
    expect(preview.locator(".keep-lines")).to_contain_text(
        ["Greet root.", "Never share", "Be warm", "End with"]
    )
    inspect(page, "library-editor")

    tab_to(page.get_by_role("button", name="Save prompt"), "Enter")
    expect(page.get_by_role("alert")).to_contain_text("Share that first in the Library.")
    tab_to(page.get_by_role("button", name="Remove sign-off"), "Enter")
    acme.save("root", "prompts", {"name": "house/rules", "text": "From the other tab."})
    tab_to(page.get_by_role("button", name="Save prompt"), "Enter")
    expect(page.get_by_role("alert")).to_contain_text("version 2 was saved while you were editing")
    expect(page.get_by_role("table")).to_contain_text("From the other tab.")
    tab_to(page.get_by_role("button", name="Save prompt"), "Enter")
    expect(page.get_by_text("Saved version 3.")).to_be_visible()
    inspect(page, "library-prompt")
    assert acme.content("root", "prompts", "house/rules") == {
        "name": "house/rules",
        "text": "Greet {{ user }}.",
        "children": ["house/safety", "house/tone"],
    }
    link(page, "Manage").click()
    expect(page.get_by_text("It cannot be deleted while it is used")).to_be_visible()
    expect(page.get_by_role("button", name="Delete")).to_have_count(0)


def test_a_member_writes_a_prompt_and_reads_the_published_skills(company, inspect):
    acme = company()
    page = acme.visit("ada", "/library/prompts")
    link(page, "New prompt").click()
    page.get_by_role("textbox", name="Name").fill("house/tone")
    page.get_by_label("Text").fill(text := f"{HOSTILE}\nIn {{{{ department }}}}.")
    page.get_by_label("In the department").select_option("support")
    expect(page.get_by_role("region", name="Preview")).to_contain_text(f"{HOSTILE} In support.")
    page.get_by_role("button", name="Save prompt").click()
    expect(page.get_by_role("alert")).to_contain_text("Choose another name.")
    page.get_by_role("textbox", name="Name").fill("mine")
    page.keyboard.press("Enter")
    link(page, "Manage").click()
    expect(page.get_by_role("heading", level=2)).to_have_text(["Rename", "Delete"])
    assert acme.content("ada", "prompts", "mine")["text"] == text

    page.goto("/library/skills")
    inspect(page, "library-skills")
    page.get_by_role("searchbox").fill("playbooks refund")
    page.keyboard.press("Enter")
    expect(link(page, "escalation")).to_have_count(0)
    link(page, "refunds").click()
    expect(page.get_by_role("main").get_by_role("listitem")).to_contain_text(["Version 2", "Version 1"])
    inspect(page, "library-skill")
    assert "No published skills yet" in acme.http("bob").get("/library/skills").text
    assert acme.http("bob").get("/library/skills/playbooks/refunds").status_code == 404


@pytest.mark.parametrize(("kind", "shared"), [("agents", "support/triage"), ("prompts", "house/rules")])
def test_what_is_not_yours_cannot_be_changed_and_no_input_fails_the_server(company, kind, shared):
    acme = company()
    content = NOTES if kind == "agents" else {"name": "notes", "text": "Private."}
    mine, ada, bob = acme.save("ada", kind, content), acme.http("ada"), acme.http("bob")
    theirs = acme.server.run(getattr(acme.registry("root"), kind).get(shared))
    before = acme.content("root", kind, shared)
    form = {"name": "taken", "who": "everyone", "version": "1", "newest": "1", "text": "Changed."}
    for page in ("", "/history", "/export", "/manage", "/edit"):
        assert bob.get(f"/library/{kind}/{mine.id}{page}").status_code == 404
    assert "notes" not in bob.get(f"/library/choices?kind={kind}").text
    for action in ("rename", "share", "rollback", "edit", "delete"):
        assert bob.post(f"/library/{kind}/{mine.id}/{action}", data=form).status_code != 303
        assert ada.post(f"/library/{kind}/{theirs.id}/{action}", data=form).status_code != 303
    assert (acme.content("ada", kind, "notes"), acme.content("root", kind, shared)) == (content, before)

    own = f"/library/{kind}/{mine.id}"
    pages = [
        f"/library/{kind}",
        f"{own}/history",
        f"{own}/export",
        "/library/skills",
        "/library/prompt-child",
    ]
    for odd in ("", "-1", "0", "²", "9" * 5000, "\0[", "..", "a/b/c", "\u202e"):
        for key in ("q", "page", "old", "new", "version", "name", "agent"):
            for path in (*pages, "/playground"):
                assert ada.get(path, params={key: odd}).status_code < 500, (path, key, odd)
        fields = dict.fromkeys([*form, "children", "department", "users"], odd)
        for path in (
            f"{own}/rollback",
            f"{own}/share",
            f"{own}/edit",
            "/library/new-prompt",
            "/library/prompt-preview",
        ):
            assert ada.post(path, data=fields).status_code < 500, (path, odd)


def test_a_prompts_draft_outlasts_a_reload_and_hides_no_newer_version(company):
    acme, text = company(), "    Indented.\nMine."
    page = acme.visit("root", "/library/prompts")
    link(page, "Edit house/rules").click()
    expect(page.get_by_role("region", name="Preview")).to_contain_text("You work for root.")
    page.get_by_label("Text").fill(text)
    page.get_by_role("button", name="Remove house/tone").click()
    acme.save("root", "prompts", {"name": "house/rules", "text": "From the other tab."})
    page.reload()
    expect(page.get_by_label("Text")).to_have_value(text)
    page.get_by_role("button", name="Save prompt").click()
    expect(page.get_by_role("alert")).to_contain_text("version 2 was saved while you were editing")
    page.get_by_role("button", name="Save prompt").click()
    expect(page.get_by_text("Saved version 3.")).to_be_visible()
    saved = acme.content("root", "prompts", "house/rules")
    assert (saved["text"], saved["children"]) == (text, ["house/safety"])
    assert page.evaluate("sessionStorage.length") == 0
