"""The program whose sessions are stored. Stored approvals and requests have its tools, so change none."""

import asyncio
import sys
from contextlib import suppress
from pathlib import Path

from forge_core import Reply, Runtime, ToolContext, ToolResult, tool
from forge_core.plugin import Tool
from support import plugin

FORGE = Path(sys.executable).with_name("forge")
SECRET_KEY = "a-key-that-guards-only-this-test-data"
API_KEY = "sealed-test-value-0123456789"
SPEC = {"model": "test/model"}


class Shop:
    """`done` has each write. While `stalled`, sending mail never ends."""

    def __init__(self):
        self.done, self.stalled = [], False

        @tool(effect="write")
        def refund(order: int, note: str = "") -> str:
            """Refund an order."""
            self.done.append(f"refund {order}")
            return "Refunded."

        async def mail(to: str) -> str:
            """Send the receipt."""
            self.done.append(f"mail {to}")
            if self.stalled:
                await asyncio.Event().wait()
            return "Sent."

        @tool(effect="read-only")
        def orders(count: int) -> str:
            """List orders."""
            return "\n".join(f"Order {number}: crème brûlée, 4 €" for number in range(count))

        @tool(effect="read-only")
        async def report(context: ToolContext) -> str:
            """Report on the orders."""
            with suppress(TimeoutError):
                await context.ask_live("Anything to add?", timeout=0.01)
            return (await context.call_tool("orders", {"count": 1})).text

        async def stock(context, arguments):
            return ToolResult("12")

        hidden = Tool(name="stock", description="Count stock.", run=stock, effect="read-only", deferred=True)
        self.plugins = [plugin("shop", tool_sources=[refund, mail, orders, report, hidden])]

    def runtime(self, store, model, **options):
        return Runtime(store=store, providers={"test": model}, plugins=self.plugins, **options)


class Listener:
    """A model that always agrees."""

    def __init__(self):
        self.requests = []

    async def reply(self, request, stream):
        self.requests.append(request)
        return Reply("Noted.")
