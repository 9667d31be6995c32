"""Artifacts, forms and buttons in a conversation."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from forge_core.events import ToolFinished
from forge_core.testing import call
from forge_registry import Registry

from .showing import HTML, MERMAID, SVG, first_turn, save, say

PLAN = """# Launch plan

We open the **Oslo** shop on 1 March, after two weeks of trial sales.

| Week | Task | Owner |
|---|---|---|
| 1 | Fit the shelves | Facilities |
| 2 | Train the staff | People |

## Risks

- The sign may arrive late.
"""
COUNTER = """<body style="margin: 2rem"><h1>Visitors</h1><a href="#end">To the end</a> <a href="/">Away</a>
<form onsubmit="count.value++"><button>Add one</button> <output id="count">0</output></form><p id="end">End"""
BADGE = """<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg" width="900" height="160">
<rect width="900" height="160" rx="24" fill="#fde7d6"/>
<text x="60" y="100" font-size="56">Open on 1 March</text></svg>"""
FLOW = "flowchart LR\nA[Order] --> B{In stock?}\nB -- Yes --> C[Ship it]\nB -- No --> D[Restock] --> C"
FIELDS = [
    {"name": "request", "label": "Order name", "required": True, "description": "As on the invoice."},
    {"name": "action_notes", "type": "textarea"},
    {"name": "reference", "default": "None yet"},
    {"name": "boxes", "type": "integer", "min": 0.5, "max": 99, "default": 2},
    {"name": "weight", "type": "number"},
    {"name": "due", "type": "date"},
    {"name": "shop", "type": "select", "options": ["Oslo", "Lima\n Centro"]},
    {"name": "sizes", "type": "multiselect", "options": ["Small", "Medium", "Large"], "required": True},
    {"name": "urgent", "type": "boolean", "default": True},
]
CHOICES = {
    "type": "row",
    "children": [
        {"type": "button", "label": "Send it"},
        {"type": "button", "label": "Not now", "action": "later"},
    ],
}


def last_result(server):
    return json.loads(server.run(server.runtime.events("s", ToolFinished))[-1].result.text)


def test_a_new_version_opens_the_panel_and_the_next_takes_its_place(start, visit, inspect):
    later = PLAN.replace("1 March", "8 March")
    note = save("A note.", identifier="note", title="Note", display="inline")
    server = start(
        "Hello.", [note, save(PLAN)], "Here it is.", save(later), "Moved.", save("Gone."), "Dropped."
    )
    page = visit(server, first_turn(server)[0])
    panel = page.get_by_role("dialog", name="Launch plan")
    say(page, "Plan the launch.")
    expect(panel).to_contain_text("on 1 March")
    expect(page.get_by_label("Message", exact=True)).to_be_focused()
    expect(page.get_by_text("Here it is.")).to_be_visible()
    say(page, "Move it by a week.")
    expect(panel).to_contain_text("on 8 March")
    expect(page.get_by_text("Moved.")).to_be_visible()
    inspect(page, "artifact-panel")

    page.reload()
    card = page.get_by_role("button", name="Version 2")
    expect(panel).to_be_hidden()
    card.press("Enter")
    expect(panel).to_be_focused()
    panel.get_by_role("tab", name="Preview").press("ArrowRight")
    panel.get_by_label("Version").press("ArrowDown")
    expect(panel.get_by_role("tabpanel", name="Source")).to_contain_text("**Oslo** shop on 1 March")
    expect(panel.get_by_label("Version")).to_be_focused()

    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    panel.get_by_role("button", name="Copy").press("Enter")
    expect(page.get_by_text("Copied.")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == PLAN
    with page.expect_download() as saving:
        panel.get_by_role("link", name="Download").press("Enter")
    assert (saving.value.suggested_filename, Path(saving.value.path()).read_text()) == ("plan.md", PLAN)
    page.keyboard.press("Escape")
    expect(panel).to_be_hidden()
    expect(card).to_be_focused()

    page.set_viewport_size({"width": 375, "height": 740})
    say(page, "Drop it.")
    expect(page.get_by_text("Dropped.")).to_be_visible()
    expect(panel).to_be_hidden()
    page.get_by_role("button", name="Version 3").click()
    expect(panel).to_contain_text("Gone.")
    assert panel.bounding_box() == {"x": 0, "y": 0, "width": 375, "height": 740}


def test_a_web_page_works_in_the_panel_but_takes_no_focus(start, visit):
    grabbing = f"{COUNTER}<script>focus(); document.links[0].focus(); end.append('.')</script>"
    server = start("Hello.", save(grabbing, HTML, title="Counter"), "Done.")
    page = visit(server, first_turn(server)[0])
    say(page, "Count them.")
    frame = page.frame_locator("#artifact-panel iframe").frame_locator("iframe")
    expect(frame.get_by_text("End.")).to_be_visible()
    expect(page.get_by_label("Message", exact=True)).to_be_focused()
    for part in page.frames:
        part.wait_for_load_state()
    # As a hand would. A jump into the frame, just after typing, looks like a theft.
    page.mouse.move(400, 300)
    frame.get_by_role("link", name="Away").click()
    frame.get_by_role("link", name="To the end").click()
    frame.get_by_role("button", name="Add one").press("Enter")
    expect(frame.get_by_role("status")).to_have_text("1")
    page.keyboard.down("Escape")  # Its release would go to a frame that is being removed.
    expect(page.get_by_role("button", name="Counter Web page")).to_be_focused()
    expect(page.locator("iframe")).to_have_count(0)


def test_inline_artifacts_load_as_they_come_into_view(start, visit, inspect):
    def inline(content, type, title):
        return save(content, type, title.lower(), title, display="inline")

    server = start(
        [inline(COUNTER, HTML, "Counter"), inline("Open **soon**.", "text/markdown", "Note")],
        [
            *(save("Far.", identifier=f"a{at}") for at in range(20)),
            inline(BADGE, SVG, "Sign"),
            inline(FLOW, MERMAID, "Orders"),
        ],
        "Done.",
    )
    page = visit(server, first_turn(server)[0])

    def frame(title):
        return page.get_by_role("group", name=title).frame_locator("iframe").frame_locator("iframe")

    expect(frame("Orders").get_by_text("In stock?")).to_be_visible()
    expect(frame("Sign").get_by_text("Open on 1 March")).to_be_visible()
    assert page.locator("iframe").count() == 2
    inspect(page, "artifacts-inline")
    expect(page.get_by_role("group", name="Note")).to_have_text("Open soon.")
    page.get_by_role("group", name="Counter").scroll_into_view_if_needed()
    expect(frame("Counter").get_by_role("heading")).to_have_text("Visitors")


def test_the_types_that_inspect_show_what_is_there_now(start, visit, inspect, bubblewrap):
    work = """git init -q
    printf 'def total(items):\\n    return sum(items)\\n\\nprint(total([1, 2]))\\n' > cart.py
    git add -A; git -c user.name=T -c user.email=t@example.com commit -qm Start
    sed -i 's/sum(items)/round(sum(items), 2)/' cart.py; echo '# Notes <b>' > notes.md"""
    server = start(
        call("exec", command=work),
        save(".", "application/vnd.git-changes", "changes", "My changes"),
        save("notes.md", "application/vnd.markdown-file", "notes", "My notes"),
        save("promptId: tone\nversion: 2", "application/vnd.prompt-version", "tone", "My tone"),
        "Done.",
    )
    prompts = Registry(server.runtime).prompts
    for way in ("brief", "kind"):
        server.run(prompts.apply({"name": "tone", "text": f"Be {way} with customers.\nUse their name."}))
    page = visit(server, first_turn(server, sandbox={"enabled": True})[0])
    panel = page.locator("#artifact-panel")

    page.get_by_role("button", name="My changes").click()
    expect(panel.locator("summary")).to_have_text(
        ["cart.py +1 added, \N{MINUS SIGN}1 removed", "notes.md New +1 added, \N{MINUS SIGN}0 removed"]
    )
    expect(panel.get_by_role("row", name="round").get_by_role("cell")).to_have_text(
        ["", "2", "+", "return round(sum(items), 2)"]
    )
    inspect(page, "artifact-diff")
    page.get_by_role("button", name="My notes").click()
    expect(panel.get_by_role("heading", name="Notes <b>")).to_be_visible()
    page.get_by_role("button", name="My tone").click()
    expect(panel.locator("mark")).to_have_text(["brief", "kind"])

    server.run(prompts.delete("tone"))
    page.get_by_role("button", name="My tone").click()
    expect(panel.get_by_role("heading", name="This cannot be shown")).to_be_visible()
    inspect(page, "artifact-failure")
    server.http.post("/api/forge/v1/sessions/s/archive").raise_for_status()
    page.get_by_role("button", name="My notes").click()
    expect(panel).to_contain_text("It is no longer among this chat's files.")


def test_a_form_and_a_button_answer_the_agent(start, visit, inspect):
    form = {"type": "form", "title": "Restock", "label": "Order", "fields": FIELDS}
    server = start(call("show_ui", ui=form), call("show_ui", ui=CHOICES), "It can wait.")
    page = visit(server, first_turn(server)[0])
    inspect(page, "ui-form")
    page.get_by_label("Order name").fill("Spring <b>")
    page.get_by_label("Action notes").fill("One\nTwo")
    page.get_by_label("Reference").clear()
    page.get_by_label("Weight").fill("1.5")
    page.get_by_label("Due").fill("2030-01-31")
    page.get_by_label("Shop").select_option(label="Lima Centro")
    page.get_by_role("switch", name="Urgent").press("Space")
    page.get_by_label("Boxes").press("Enter")
    expect(page.get_by_label("Small")).to_be_focused()  # A choice is required.
    page.get_by_label("Large").press("Space")
    page.get_by_role("button", name="Order", exact=True).press("Enter")

    expect(page.get_by_role("button", name="Not now")).to_be_enabled()
    expect(page.get_by_label("Order name")).to_be_disabled()
    assert last_result(server) == {
        "action": "Order",
        "request": "Spring <b>",
        "action_notes": "One\nTwo",
        "boxes": 2,
        "weight": 1.5,
        "due": "2030-01-31",
        "shop": "Lima\n Centro",
        "sizes": ["Large"],
        "urgent": False,
    }
    page.get_by_role("button", name="Not now").press("Enter")
    expect(page.get_by_text("It can wait.")).to_be_visible()
    assert last_result(server) == {"action": "later"}
    expect(page.get_by_role("button", name="Send it")).to_be_disabled()
    inspect(page, "ui-answered")


@pytest.mark.parametrize(
    "way",
    ["<input id=it value=1><script>it.select()", "<dialog id=it><input></dialog><script>it.showModal()"],
)
def test_a_page_that_takes_the_focus_as_it_loads_gives_it_back(start, visit, way):
    server = start("Hello.", save(f"{way}</script><p>End", HTML), "Done.")
    page = visit(server, first_turn(server)[0])
    say(page, "Make a page.")
    frame = page.frame_locator("#artifact-panel iframe").frame_locator("iframe")
    expect(frame.get_by_text("End")).to_be_visible()
    expect(page.get_by_text("Done.")).to_be_visible()
    expect(page.get_by_label("Message", exact=True)).to_be_focused()


def test_the_panel_works_in_a_trial_and_locks_nothing_from_a_hidden_tab(start, visit, inspect):
    page = visit(start(save(PLAN), "Here it is."), "/playground")
    page.get_by_role("tab", name="YAML").click()
    page.get_by_label("Spec", exact=True).fill("model: test/model\nconfig: {artifacts: {}}")
    page.get_by_role("tab", name="Try it").click()
    say(page, "Plan the launch.")
    card, panel = page.get_by_role("button", name="Launch plan Document"), page.locator("#artifact-panel")
    card.click()
    expect(panel).to_contain_text("on 1 March")
    inspect(page, "artifact-trial")
    page.keyboard.press("Escape")
    expect(card).to_be_focused()

    page.set_viewport_size({"width": 2400, "height": 900})
    card.click()
    expect(panel).to_be_visible()
    page.get_by_role("tab", name="Explain").click()
    page.set_viewport_size({"width": 1360, "height": 860})
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    expect(page.locator(":modal")).to_have_count(0)
    page.get_by_role("tab", name="Try it").click()
    expect(page.locator(":modal")).to_contain_text("on 1 March")


def test_a_reply_that_did_not_fit_leaves_the_chat_open(start):
    server = start(call("show_ui", ui={"type": "form", "label": "Order", "fields": FIELDS}))
    chat, *_ = first_turn(server)

    async def reply(value):
        session = await server.runtime.session("s")
        values = {field["name"]: value for field in FIELDS}
        await (await session.resume(session.requests[0].reply({"action": "Order"} | values)))

    for value in (5, True, {"a": 1}, [[]], "<b>"):
        server.run(reply(value))
        page = server.http.get(chat).raise_for_status().text
        assert "does not fit" in page
        assert "(chosen)" not in page
