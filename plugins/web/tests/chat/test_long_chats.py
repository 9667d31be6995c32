"""A page costs the same however long its chat, and an answer in proportion to its length."""

import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect

from forge_core import Reply, ToolCall
from forge_core.testing import call
from forge_web import _markdown
from forge_web._chat.drafts import Draft
from forge_web._chat.window import SIZE

SPEC = {"model": "test/model", "config": {"iteration_limit": 1000, "dynamic_sub_agents": {}}}
STEPS = [call("look_up_order", order=number) for number in range(300)]


def converse(server, *messages):
    """A pair is a message, and the number of the turn that it branches from."""

    async def work():
        session, turns = await server.runtime.session("long", SPEC), []
        for message in messages:
            text, parent = (message, None) if isinstance(message, str) else (message[0], turns[message[1]])
            turns.append((await (await session.send(text, branch_from=parent))).turn)

    server.run(work())


@pytest.mark.parametrize(
    ("script", "messages"),
    [
        ([*STEPS, "The end."], ["Go."]),
        ([*["Yes."] * 200, "The end."], ["Go."] * 201),
        ([call("create_sub_agent", task="Look."), *STEPS[:190], "Looked.", "The end."], ["Go."]),
        (["Yes.", *STEPS, "Left behind.", "The end."], ["Go.", "This way.", ("That way.", 0)]),
    ],
    ids=["one turn", "many turns", "a sub-agent", "a branch"],
)
def test_a_cold_server_reads_only_the_end_of_the_branch(shop, monkeypatch, script, messages):
    converse(shop.start(*script), *messages)
    cold, counts = shop.start(), []
    kind = type(cold.run(cold.runtime.store()))
    read = kind.read

    async def counting(*arguments):
        counts.append(len(records := await read(*arguments)))
        return records

    monkeypatch.setattr(kind, "read", counting)
    page = cold.http.get("/chat/long").text
    assert "The end." in page
    assert "Left behind." not in page
    assert ("Show earlier" in page) != ("Yes." in page and "That way." in page)
    assert 0 < sum(counts) < 1.2 * SIZE


def test_what_waits_shows_however_far_back_and_the_rest_on_demand(shop, kit, visit, inspect):
    both = Reply(
        calls=(
            ToolCall("r", "shop__refund", {"order": 1}),
            ToolCall("s", "create_sub_agent", {"task": "Look."}),
        )
    )
    server = shop.start("Hello.", both, *STEPS[:70], "Looked.", "Refunded it.")
    converse(server, "First words.", "Go.")
    page = visit(server, "/chat/long")
    log = kit.log_of(page)
    expect(page.get_by_role("region", name="Approval needed")).to_be_in_viewport()
    expect(log.get_by_text("First words.")).to_have_count(0)
    inspect(page, "chat-long")
    page.get_by_role("button", name="Show earlier").click()
    expect(log.get_by_text("First words.")).to_be_attached()
    expect(page.get_by_role("button", name="Show earlier")).to_have_count(0)
    expect(log.locator("summary", has_text="Look up order")).to_have_count(70)
    page.get_by_role("button", name="Allow", exact=True).click()
    expect(page.get_by_text("Refunded it.")).to_be_in_viewport()


def test_earlier_messages_come_without_a_jump_and_another_branch_replaces_them(shop, kit, visit):
    server = shop.start(*(f"Answer {number}." for number in range(42)))
    converse(server, *["Go."] * 40)
    page = visit(server, "/chat/long")
    answers, earlier = page.locator(".answer"), page.get_by_role("button", name="Show earlier")
    earlier.scroll_into_view_if_needed()
    top = page.get_by_text(answers.first.inner_text(), exact=True)
    before = top.bounding_box()["y"]
    earlier.press("Enter")
    expect(answers).to_have_count(40)
    assert top.bounding_box()["y"] == pytest.approx(before, abs=2)
    kit.say(page, "More.")
    expect(answers).to_have_count(41)
    anew = {"input": [{"type": "user.message", "content": "Anew."}], "previous_turn_id": "none"}
    server.http.post("/api/v1/sessions/long/turns", json=anew)
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(answers).to_have_text(["Answer 41."])


def shown(pieces):
    """The blocks that a page ends with, and how many characters it was sent."""
    draft, blocks, sent = Draft(), {}, 0
    for piece in pieces:
        draft.add(piece)
        for block in draft.changes():
            blocks[block.number] = (blocks[block.number] if block.is_addition else "") + block.text
            sent += len(block.text)
    return [*blocks.values()], sent


@given(st.lists(st.sampled_from(["a", "\n", "\n\n", "```", "~~~\n", "  b", "- c", "d" * 900])))
def test_a_draft_shows_all_of_its_text_however_it_is_cut(pieces):
    assert "".join(shown(pieces)[0]) == "".join(pieces)


def test_code_and_indented_text_stay_in_their_block():
    blocks = ["Hi.\n\n", "```\na\n\nb\n```\n\n", "- c\n\n  d\n\n", "Bye.\n"]
    assert shown("".join(blocks))[0] == blocks


@pytest.mark.parametrize(
    "piece", ["A paragraph of text.\n\n", "one endless paragraph ", "- an endless list\n"]
)
def test_a_long_answer_costs_in_proportion_to_its_length(piece):
    assert shown([piece] * 20_000)[1] < 10 * len(piece) * 20_000


def test_a_long_block_keeps_growing_on_the_page(shop, kit, visit):
    more, lines = kit.Latch(), "".join(f"x = {number}\n" for number in range(500))
    page = visit(
        shop.start(providers={"test": kit.Slow(["```py\n" + lines, more, "y = '<b>'", kit.Latch()])})
    )
    kit.say(page, "Write it.")
    expect(page.locator("pre")).to_contain_text("x = 499")
    more.set()
    expect(page.locator("pre")).to_have_text(lines + "y = '<b>'")


def test_a_summary_of_earlier_messages_is_noted(shop, kit, visit):
    server = shop.start(*["Word. " * 1500] * 8)
    compaction = {"compaction": {"trigger": {"type": "input_tokens", "value": 4000}}}
    page = visit(server, kit.session_with(server, config={"context_management": compaction}))
    for number in range(1, 4):
        kit.say(page, "Go on.")
        expect(page.locator(".ending")).to_have_count(number)
    expect(page.get_by_text("Earlier messages were summarised").first).to_be_attached()


def test_markdown_is_never_rendered_on_the_servers_loop(shop, monkeypatch):
    async def ask():
        await (await (await server.runtime.session("long")).send("Again."))
        return threading.current_thread()

    server, threads, parser = shop.start("An **answer**.", call("balance")), [], _markdown._parser
    converse(server, "Go.")
    loop = server.run(ask())
    monkeypatch.setattr(_markdown, "_parser", lambda: threads.append(threading.current_thread()) or parser())
    for path in ("/chat/long", "/chat/long/updates"):
        assert "strong>answer" in server.http.get(path).text
    assert len(threads) >= 2
    assert loop not in threads
