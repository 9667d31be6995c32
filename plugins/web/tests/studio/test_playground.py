"""Putting an agent together, trying it and saving it."""

import re

from playwright.sync_api import expect

HOSTILE = '<img src=x onerror="alert(1)"></textarea>\'"'
NOTES = {"name": "notes", "brief": "Takes notes.", "model": "default", "instructions": "One."}


def tab(page, name):
    page.get_by_role("tab", name=name).click()


def spec(page):
    return page.get_by_label("Spec", exact=True)


def holding(text):
    return re.compile(re.escape(text))


def pick(page, button, name):
    page.get_by_role("button", name=button).click()
    page.get_by_role("dialog").get_by_role("button", name=name).click()


def save(page, button):
    page.get_by_role("dialog").get_by_role("button", name=button, exact=True).click()


def test_an_agent_is_put_together_tried_and_saved(company, inspect):
    acme = company("Order 7 has shipped.")
    page = acme.visit("ada", "/playground")
    result = page.get_by_role("tabpanel", name="Explain")
    expect(result).to_contain_text("It can only talk")
    inspect(page, "playground-empty")

    page.get_by_label("Model").select_option("test/quick")
    page.get_by_label("Instructions").fill("Look an order up before you act on it.\nBe exact.")
    pick(page, "Add a prompt", "house/rules")
    page.get_by_role("checkbox", name="shop").check()
    expect(result.locator("summary", has_text="shop__").first).to_contain_text("On demand")
    page.get_by_role("switch", name="Preload shop").check()
    expect(result.locator("summary", has_text="shop__").first).to_contain_text("Loaded")
    expect(result).to_contain_text("Asks first")
    expect(result).to_contain_text("You work for ada.")
    inspect(page, "playground-form")
    page.get_by_role("checkbox", name="shop").uncheck()

    page.get_by_role("group", name="playbooks").get_by_role("checkbox", name="refunds").check()
    rival = page.get_by_role("group", name="finance").get_by_role("checkbox", name="refunds")
    expect(rival).to_be_disabled()
    expect(rival).to_have_accessible_description(holding("already has a skill named refunds from playbooks"))
    expect(page.get_by_label("Version of refunds")).to_have_value("2")
    page.get_by_label("Version of refunds").select_option("1")
    page.get_by_role("switch", name="Preload refunds").check()
    expect(page.get_by_role("switch", name="Sandbox")).to_be_checked()
    page.get_by_label("Environment").select_option("analysis")
    expect(result).to_contain_text("Quote prices in cents.")
    inspect(page, "playground-skills")
    for name in ("Questions", "Artifacts", "Generative UI", "Personal memory", "Team memory", "Helpers"):
        page.get_by_role("switch", name=name).check()
    pick(page, "Add an agent", "All of support")
    expect(result).to_contain_text("spawn_agent")

    tab(page, "Try it")
    page.get_by_label("Message").fill("Where is order 7?")
    page.keyboard.press("Enter")
    expect(page.get_by_role("group", name="Conversation")).to_contain_text("Order 7 has shipped.")
    assert "Look an order up" in str(acme.server.model.requests[0])
    inspect(page, "playground-trial")

    page.get_by_role("button", name="Save Agent").click()
    page.get_by_role("textbox", name="Name").fill("Order Desk")
    page.get_by_label("What it does").fill("Answers questions about orders.")
    save(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("lower-case letters")
    inspect(page, "playground-save")
    page.get_by_role("textbox", name="Name").fill(" orders ")
    save(page, "Save")
    expect(page.get_by_role("heading", name="orders")).to_be_visible()
    inspect(page, "library-agent")
    on = {"enabled": True}
    assert acme.content("ada", "agents", "orders") == {
        "name": "orders",
        "brief": "Answers questions about orders.",
        "model": "test/quick",
        "instructions": "Look an order up before you act on it.\nBe exact.",
        "prompts": ["house/rules"],
        "skills": [{"fqn": "agent-skill:default/playbooks/refunds:1", "preload": True}],
        "sub_agents": ["support/*"],
        "config": {
            "sandbox": on | {"environment_name": "analysis"},
            "memory": {"personal": True, "team": True},
            **dict.fromkeys(["ask_user_questions", "artifacts", "generative_ui", "dynamic_sub_agents"], on),
        },
    }
    page.goto("/playground")
    expect(page.get_by_label("Instructions")).to_be_empty()


def test_the_yaml_and_the_form_are_one_spec_and_nothing_typed_is_lost(company, inspect):
    page = company().visit("ada", "/playground")
    problems = page.get_by_role("region", name="The agent").get_by_role("status")
    text = "# Mine\nmodel: default\ninstructions: Hello.  # short\n"
    text += "config:\n  iteration_limit: 7\n  artifacts: {}\n"
    tab(page, "YAML")
    spec(page).fill(text)
    tab(page, "Form")
    expect(page.get_by_role("switch", name="Artifacts")).to_be_checked()
    expect(page.get_by_label("Instructions")).to_have_value("Hello.")
    page.get_by_label("Instructions").fill("Goodbye.")
    page.reload()
    expect(page.get_by_label("Instructions")).to_have_value("Goodbye.")
    expect(spec(page)).to_have_value(text.replace("Hello", "Goodbye"))

    tab(page, "YAML")
    spec(page).fill(
        text.replace("instructions", "instructoins") + "mcp_servers:\n  - shop\n  - {name: a, preload: 3}\n"
    )
    expect(problems).to_contain_text("Line 3instructoins: unknown key. Did you mean 'instructions'?")
    problems.get_by_role("button", name="Line 9").click()
    expect(spec(page)).to_be_focused()
    inspect(page, "playground-yaml")
    spec(page).fill(text + "prompts: [nonesuch]\n")
    expect(problems).to_contain_text("Line 7prompts: There is no prompt 'nonesuch'.")

    broken = text + f"skills: a: {HOSTILE}"
    spec(page).fill(broken)
    expect(problems).to_contain_text("Line 7mapping values are not allowed here")
    page.reload()
    expect(page.get_by_text("The form waits until the YAML can be read")).to_be_visible()
    expect(page.get_by_label("Instructions")).to_be_disabled()
    page.get_by_role("button", name="Save Agent").click()
    expect(spec(page)).to_be_focused()
    expect(spec(page)).to_have_value(broken)

    page.get_by_role("button", name="Discard").click()
    save(page, "Discard")
    expect(spec(page)).to_have_value("model: default\ninstructions: ''\n")


def test_neither_a_late_reply_nor_a_slow_connector_gets_in_the_way_of_typing(company):
    page, held = company().visit("ada", "/playground"), []
    result, instructions = page.get_by_role("tabpanel", name="Explain"), page.get_by_label("Instructions")
    page.get_by_role("checkbox", name="silent").check()
    expect(result).to_contain_text("A connector may be slow")

    def with_a_late_reply(field, first, second):
        page.route("**/playground/edit", lambda route: held.append(route), times=1)
        with page.expect_request("**/playground/edit"):
            field.fill(first)
        field.fill(second)
        with page.expect_response(lambda reply: "Second" in (reply.request.post_data or "")):
            held.pop().continue_()
        expect(field).to_have_value(second)

    with_a_late_reply(instructions, "First", "Second")
    expect(spec(page)).to_have_value(holding("instructions: Second"))
    tab(page, "YAML")
    with_a_late_reply(
        spec(page), "model: [", "model: default\ninstructions: Second again\nmcp_servers: [broken]"
    )
    expect(instructions).to_have_value("Second again")
    expect(result).to_contain_text("Connector 'broken' is unavailable")

    tab(page, "Form")
    page.route("**/playground/edit", lambda route: route.abort(), times=1)
    page.get_by_role("switch", name="Questions").check()
    page.get_by_role("button", name="Try again").click()
    expect(spec(page)).to_have_value(holding("ask_user_questions"))
    assert ["ERR_FAILED" in error for error in page.errors] == [True]
    page.errors.clear()


def test_an_edit_that_crosses_another_shows_it_and_loses_neither(company, inspect):
    acme = company()
    acme.save("ada", "agents", NOTES)
    page = acme.visit("ada", "/playground?agent=notes")
    page.get_by_label("Instructions").fill(HOSTILE)
    acme.save("ada", "agents", NOTES | {"instructions": "From the other tab."})
    page.reload()
    page.get_by_role("button", name="Save Agent").click()
    save(page, "Save version 2")
    expect(page.get_by_role("alert")).to_contain_text("version 2 was saved while you were editing")
    expect(page.get_by_role("dialog")).to_contain_text("From the other tab.")
    inspect(page, "playground-conflict")
    save(page, "Save version 3")
    expect(page.get_by_text("Saved version 3.")).to_be_visible()
    assert acme.content("ada", "agents", "notes")["instructions"] == HOSTILE

    page.get_by_role("link", name="Edit").click()
    expect(page.get_by_label("Instructions")).to_have_value(HOSTILE)
    acme.server.run(acme.registry("ada").agents.delete("notes"))
    page.get_by_role("button", name="Save Agent").click()
    save(page, "Save version 4")
    expect(page.get_by_role("alert")).to_contain_text("was deleted while you were editing")
    save(page, "Save")
    expect(page.get_by_text("Saved notes.")).to_be_visible()


def test_a_member_copies_a_shared_agent_by_keyboard_alone(company, tab_to):
    acme = company()
    page = acme.visit("ada", "/playground?agent=support/triage")
    keys = page.keyboard
    expect(page.get_by_text("A copy of support/triage")).to_be_visible()
    tab_to(page.get_by_role("button", name="Remove house/rules"), "Enter")
    keys.press("Enter")
    keys.type("tone")
    expect(page.get_by_role("dialog").get_by_role("button", name="house/")).to_have_count(1)
    keys.press("ArrowDown")
    keys.press("Enter")
    tab_to(page.get_by_role("switch", name="Artifacts"), "Space")
    expect(spec(page)).to_have_value(holding("artifacts"))
    expect(page.get_by_role("switch", name="Artifacts")).to_be_focused()
    tab_to(page.get_by_role("button", name="Save Agent"), "Enter")
    expect(page.get_by_role("textbox", name="Name")).to_be_focused()
    keys.type("mine")
    keys.press("Enter")
    expect(page.get_by_text("Saved mine.")).to_be_visible()
    assert acme.content("ada", "agents", "mine")["prompts"] == ["house/tone"]


def test_text_is_only_ever_bounded_yaml_and_reaches_only_what_its_author_may(company, tmp_path):
    acme = company()
    mine, bob = acme.save("ada", "agents", NOTES), acme.http("bob")
    (file := tmp_path / "agent.yaml").write_text("model: default\nname: a\nbrief: From a file.\n")
    bomb = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12))
    refused = {
        str(file): "single value",
        bomb: "larger than",
        "[" * 5000: "nested",
        "a: !!python/name:x": "tag",
    }
    for text, why in refused.items():
        reply = bob.post("/playground/edit", json={"text": text}).json()
        assert (reply["text"], reply["form"]) == (text, None)
        assert why in reply["problems"][0]["text"]
        assert why in bob.post("/playground/save", json={"text": text}).json()["view"]
        assert bob.post("/playground/explain", json={"text": text}).status_code == 422
    assert bob.post("/playground/edit", json={"text": "", "edits": [{"field": "x"}]}).status_code == 400
    assert bob.post("/playground/edit", json={"text": "#" * 2**20}).status_code == 413

    assert bob.get(f"/playground?agent={mine.id}").status_code == 404
    assert "refunds" not in bob.get("/playground").text
    base = {"id": mine.id, "name": "notes", "version": 1}
    theft = bob.post(
        "/playground/save", json={"text": "{name: notes, brief: B, model: default}", "base": base}
    )
    assert "Not saved" in theft.json()["view"]
    assert acme.content("ada", "agents", "notes") == NOTES
