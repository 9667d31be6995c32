"""How calls, files and usage are put into words."""

from forge_cli._display.streams import can_draw
from forge_cli._display.text import exact_json, one_line
from forge_core import Attachment, ToolCall, ToolResult, Usage
from forge_core.events import ToolProgressed

COMPACTED = "context.compacted"  # The context plugin's event, which need not be installed.
_MARKS = {"ok": ("✓", "+", "green"), "error": ("✗", "x", "red")}


def mark_of(outcome: str) -> tuple[str, str]:
    """The sign and the colour of an outcome."""
    drawn, plain, colour = _MARKS.get(outcome, ("!", "!", "yellow"))
    return drawn if can_draw() else plain, colour


def call_text(call: ToolCall, limit: int | None = None) -> str:
    arguments = ", ".join(f"{name}={exact_json(value)}" for name, value in call.arguments.items())
    return f"{one_line(call.name)}({one_line(arguments, limit)})"


def outcome_text(result: ToolResult) -> str:
    """Files come first, because the end may be cut."""
    text = " ".join([*(f"[{attachment_text(file)}]" for file in result.attachments), result.text])
    return text if result.outcome == "ok" else f"{result.outcome.replace('_', ' ')}: {text}"


def progress_text(progress: ToolProgressed) -> str:
    amount = "" if progress.done is None else f"{progress.done:g}"
    if amount and progress.total:
        amount += f"/{progress.total:g}"
    return f"{amount} {progress.text}".strip()


def attachment_text(attachment: Attachment) -> str:
    size = attachment.size
    scaled = f"{size / 2**20:.1f} MiB" if size >= 2**20 else f"{size / 2**10:.1f} KiB"
    return f"{one_line(attachment.name)}, {scaled if size >= 2**10 else f'{size} B'}"


def usage_text(usage: Usage) -> str:
    cached = f" ({usage.cached:,} cached)" if usage.cached else ""
    reasoning = f" ({usage.reasoning:,} reasoning)" if usage.reasoning else ""
    cost = "" if usage.cost is None else f", {_dollars(usage.cost)}"
    return f"{usage.input:,} tokens in{cached}, {usage.output:,} out{reasoning}{cost}"


def _dollars(cost: float) -> str:
    if 0 < cost < 0.0001:
        return "under $0.0001"
    return f"${cost:.4f}" if 0 < cost < 1 else f"${cost:,.2f}"
