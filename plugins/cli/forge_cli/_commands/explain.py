"""`forge explain`."""

from typing import Any

import click
from attrs import asdict

from forge_cli._acting import actor_for
from forge_cli._completion import complete_agent
from forge_cli._display.streams import emit, emit_json, say
from forge_cli._display.table import print_table
from forge_cli._display.text import one_line
from forge_cli._naming import AGENT_HELP, spec_named
from forge_cli._runtime import pass_runtime
from forge_core import Explanation, Runtime


@click.command(short_help="Show what a spec comes to, with no model call.")
@click.option("-a", "--agent", required=True, metavar="AGENT", shell_complete=complete_agent, help=AGENT_HELP)
@click.option("-m", "--model", metavar="MODEL", help="provider/model, to replace the spec's.")
@click.option("--department", metavar="NAME", help="As for a new session.")
@click.option("--project", metavar="NAME", help="As for a new session.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@pass_runtime
async def explain(runtime: Runtime, agent: str, model: str | None, as_json: bool, **scope: Any) -> None:
    """Show an agent's prompt and tools, and the rule behind each. It connects to the agent's MCP servers."""
    actor = actor_for(runtime)
    explanation = await actor.explain(await spec_named(actor, agent, model or None), **scope)
    if as_json:
        emit_json(asdict(explanation))
    else:
        _show(explanation)


def _show(explanation: Explanation) -> None:
    prompt, tools = explanation.prompt, explanation.tools
    tokens = sum(part.tokens for part in prompt) + sum(tool.tokens for tool in tools)
    emit(f"Model {one_line(explanation.model)}. Each request starts with about {tokens:,} tokens.\n")
    if prompt:
        rows = [(part.source, str(part.tokens), " ".join(part.text.split())[:100]) for part in prompt]
        print_table(("Prompt", "Tokens", "Starts with"), rows)
        emit("")
    if tools:
        print_table(
            ("Tool", "Effect", "Tokens", "Loading", "Approval"),
            [
                (
                    tool.name,
                    tool.effect,
                    str(tool.tokens),
                    f"{tool.loading.value}: {tool.loading.why}".removesuffix(": "),
                    "; ".join([f"{tool.approval.value}: {tool.approval.why}", *tool.conditions])
                    if tool.approval
                    else "",
                )
                for tool in tools
            ],
        )
    for warning in explanation.warnings:
        say(f"Warning: {warning}", fg="yellow")
