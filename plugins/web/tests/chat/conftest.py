"""A shop's tools, and a visitor who chats."""

from types import SimpleNamespace

import pytest

from forge_core import Attachment, ToolContext, ToolResult, tool
from forge_core.plugin import Tool
from slow_model import Latch, Slow
from support import plugin

FORM = {
    "type": "object",
    "required": ["boxes"],
    "properties": {
        "boxes": {"type": "integer", "title": "Boxes", "minimum": 1},
        "size": {"type": "string", "title": "Size", "enum": ["s", "l"], "enumNames": ["Small", "Large"]},
        "gift": {"type": "boolean", "title": "Gift wrap"},
        "extras": {"type": "array", "title": "Extras", "items": {"enum": ["card", "bow"]}},
    },
}


def say(page, text):
    page.get_by_label("Message").fill(text)
    page.get_by_label("Message").press("Enter")


def log_of(page):
    return page.get_by_role("group", name="Conversation")


def session_with(server, token=None, **spec):
    """Its address."""
    body = {"agent": {"spec": {"model": "test/model", **spec}}}
    return f"/chat/{server.http_as(token).post('/api/v1/sessions', json=body).json()['data']['id']}"


@pytest.fixture
def kit():
    return SimpleNamespace(Latch=Latch, Slow=Slow, say=say, log_of=log_of, session_with=session_with)


@pytest.fixture
def shop(start):
    """`shop.start` serves it, with `test/model` as the default. `shop__refund` needs approval."""
    ledger, latch = [], Latch()

    async def refund(context, arguments):
        ledger.append(arguments)
        return ToolResult("Refunded.")

    def look_up_order(order: int):
        return f"Order {order} left Oslo on Monday, and is two days late."

    def export():
        return ToolResult(
            "row\n" * 600 + "The last row.", attachments=(Attachment.from_bytes(b"a,b", "orders.csv"),)
        )

    async def count_stock(context: ToolContext):
        context.progress("Counting shelves", done=1, total=4)
        await latch.opened()
        return "12 boxes."

    async def pack(context: ToolContext):
        return str(await context.ask_live("How shall I pack it?", details={"schema": FORM}, timeout=60))

    async def pay(context: ToolContext):
        return await context.ask_live("Pay here.", details={"url": "https://example.com/pay"}, timeout=60)

    @tool(effect="read-only")
    async def balance(context: ToolContext):
        await context.ask("Sign in.", kind="sign_in", details={"server": "bank"})
        return "7 dollars."

    refunding = Tool(server="shop", name="refund", run=refund, parameters={"type": "object"})
    plugins = [
        plugin("shop", tool_sources=[refunding, look_up_order, export, count_stock, pack, pay, balance])
    ]

    def start_shop(*steps, resources=None, **options):
        resources = {"default_model": "test/model"} | (resources or {})
        return start(*steps, resources=resources, plugins=plugins, **options)

    return SimpleNamespace(start=start_shop, ledger=ledger, latch=latch)
