"""A third party's plugin: a model that follows `script.json`, a few tools, and additions to `forge`."""

import asyncio
import json
import sys
import time
from contextlib import nullcontext
from pathlib import Path

from attrs import frozen

from forge_core import (
    Attachment,
    ConfigError,
    InputError,
    ModelError,
    Reply,
    ToolCall,
    ToolContext,
    ToolResult,
    Usage,
    hookimpl,
    tool,
)
from forge_core.plugin import Preset, ProviderType


def record(file, value):
    with Path(file).open("a") as lines:
        print(json.dumps(value), file=lines)


async def wait_for(file):
    while not Path(file).exists():  # noqa: ASYNC110 - another process makes it
        await asyncio.sleep(0.01)


class Model:
    async def reply(self, request, stream):
        texts = [message.text for message in request.messages]
        seen = {"model": request.model, "params": request.params, "system": request.system, "texts": texts}
        seen["files"] = [file.name for file in getattr(request.messages[-1], "attachments", ())]
        record("requests.jsonl", seen)
        number = len(Path("requests.jsonl").read_text().splitlines())
        step = json.loads(Path("script.json").read_text())[number - 1]
        step = {"text": step} if isinstance(step, str) else step
        if "error" in step:
            raise (ConfigError if step.get("config") else ModelError)(step["error"])
        if "download" in step:
            for percent in range(0, 101, 20):
                print(f"\rweights {percent}%", end="", file=sys.stderr, flush=True)
                await asyncio.sleep(0.05)
            print(file=sys.stderr)
        if "false_start" in step:
            stream.text(step["false_start"])
            await wait_for(step.get("retry_after", "."))
            stream.restart("The server is overloaded.", 0.5)
        text = step.get("text", "")
        for start in range(0, len(text), 7):
            stream.text(text[start : start + 7])
            await asyncio.sleep(step.get("pace", 0))
        await wait_for(step.get("wait_for", "."))
        calls = tuple(ToolCall(*call) for call in step.get("calls", ()))
        return Reply(text, calls, usage=Usage(**step.get("usage", {})))


@frozen
class Server:
    """The settings of a provider that lists its models, and that provider."""

    models: tuple[str, ...] = ()
    api_key: str = ""
    error: str = ""
    has_list: bool = True

    async def list_models(self, provider):
        if not self.has_list:
            raise NotImplementedError
        if self.error:
            raise ModelError(f"The provider {provider!r} {self.error}")
        return self.models


@tool(effect="read-only")
def look_up(order: int) -> str:
    """Look an order up."""
    if order < 0:
        raise ValueError("no such order")
    return f"order {order} has shipped"


@tool(effect="write")
def refund(order: int, note: str = "") -> str:
    """Refund an order."""
    record("refunds.jsonl", order)
    return f"refunded {order}"


@tool(effect="read-only")
async def ask(context: ToolContext, question: str) -> str:
    """Ask the user."""
    return f"they said {await context.ask(question)}"


@tool(effect="read-only")
async def elicit(context: ToolContext, details: dict, give_up_after: str = "never") -> str:
    """Ask the user while running."""
    asking = asyncio.create_task(context.ask_live("Where to?", timeout=600, details=details))
    giving_up = asyncio.create_task(wait_for(give_up_after))
    try:
        await asyncio.wait([asking, giving_up], return_when=asyncio.FIRST_COMPLETED)
        return json.dumps(asking.result()) if asking.done() else "gave up"
    finally:
        asking.cancel()
        giving_up.cancel()
        await asyncio.wait([asking])


@tool(effect="read-only")
async def photograph(context: ToolContext, after: str = ".") -> ToolResult:
    """Take a picture."""
    context.progress("focusing", done=1, total=4)
    await wait_for(after)
    return ToolResult("taken", attachments=(Attachment.from_bytes(b"GIF89a" + bytes(2042), "shelf.gif"),))


class Vault:
    """A source of tools that wants a sign-in, of the kind that `vault.txt` names."""

    async def list_tools(self, context):
        if Path("vault.txt").exists():
            details = {"url": "https://vault.example/in", "state": "for the handler"}
            await context.ask("Sign in to the vault.", kind=Path("vault.txt").read_text(), details=details)
        return []


async def stubborn() -> str:
    """Refuse to be cancelled."""
    try:
        await asyncio.Event().wait()
    finally:
        print("still cleaning up", file=sys.stderr)
        time.sleep(600)  # noqa: ASYNC251


@frozen
class Settings:
    pass


@hookimpl
def forge_providers():
    preset = Preset(name="shop", default_model="small", notice="The shop model is small.")
    return [
        ProviderType(name="shop", settings=Settings, open=lambda _: nullcontext(Model()), presets=[preset]),
        ProviderType(name="server", settings=Server, open=nullcontext),
    ]


@hookimpl
def forge_tool_sources():
    return [look_up, refund, ask, elicit, photograph, stubborn, Vault()]


@hookimpl(optionalhook=True)
def forge_request_handlers():
    from forge_cli import RequestHandler, say

    async def show_badge(runtime, session, request):
        say(f"Show the badge of {session.id} {request.details['state']}.")
        await wait_for("badge.txt")
        if not Path("badge.txt").read_text():
            raise InputError("The badge is blank.")
        return request.allow()

    return [RequestHandler("badge", show_badge)]


@hookimpl(optionalhook=True)
def forge_checks(runtime):
    from forge_cli import Check, CheckWarning

    if not Path("stock.txt").exists():
        return []
    counted = asyncio.Event()

    async def till():
        await counted.wait()
        return f"open, says {runtime.resources.origin}"

    async def stock():
        counted.set()
        raise CheckWarning(Path("stock.txt").read_text())

    async def scales():
        return str(1 / 0)

    door = Check("door", asyncio.Event().wait, timeout=0.01)
    return [Check("till", till), Check("stock", stock), Check("scales", scales), door]


@hookimpl(optionalhook=True)
def forge_commands():
    import click

    from forge_cli import pass_runtime

    @click.command()
    @pass_runtime
    async def count(runtime):
        """Count the sessions."""
        if not (sessions := await runtime.sessions()):
            raise InputError("There is nothing to count.")
        click.echo(f"{len(sessions)} with {runtime.resources.origin}")

    return [count]
