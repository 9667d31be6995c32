"""What a spec comes to, found by readying a thread that is never run."""

import json
from typing import TYPE_CHECKING

from attrs import asdict, frozen

from forge_core._data.text import estimate_tokens
from forge_core._engine.frame import Frame, RunningTurn
from forge_core._engine.judging import judge
from forge_core._engine.loop import run_thread
from forge_core._engine.opening import open_thread
from forge_core._engine.replies import ModelCaller
from forge_core._errors import ConfigError, ModelError, Paused
from forge_core._history.log import Log
from forge_core._history.memory_store import MemoryStore
from forge_core._history.writer import Writer
from forge_core._values.rules import Verdict, strictest
from forge_core._values.tools import Tool, ToolDefinition, names_one_tool
from forge_core._wiring.contract import Contract, check_models
from forge_core.events import MAIN, SessionStarted, ThreadOpened, Warned

if TYPE_CHECKING:
    from forge_core._runtime import Runtime


@frozen
class Ruling:
    value: str
    why: str


@frozen
class ExplainedTool:
    name: str
    effect: str
    loading: Ruling
    """`eager`, `deferred` or `disabled`."""
    approval: Ruling | None
    """`allow`, `ask` or `deny`, unless one of `conditions` applies. None for a disabled tool."""
    conditions: tuple[str, ...]
    tokens: int
    """In each request."""


@frozen
class ExplainedPart:
    source: str
    text: str
    tokens: int


@frozen
class Explanation:
    """Tokens are estimates."""

    model: str
    prompt: tuple[ExplainedPart, ...]
    tools: tuple[ExplainedTool, ...]
    warnings: tuple[str, ...]


async def explain(runtime: "Runtime", contract: Contract, started: SessionStarted) -> Explanation:
    store = MemoryStore()
    log = Log(started.session, store, runtime._codec)
    writer = Writer(log, await store.claim(started.session, lambda _: None))
    writer.add(started)
    turn = RunningTurn(runtime, writer, run_thread, explaining=True)
    frame = Frame(turn, log.state.threads[MAIN], contract)
    offered: dict[str, ToolDefinition] | None = None
    try:
        check_models(runtime.providers, contract.spec, every_purpose=True)
    except ConfigError as error:
        frame.warn(str(error))
    try:
        await open_thread(frame)
        _warn_of_idle_rules(frame)
        offered = {tool.name: tool for tool in (await ModelCaller(frame).preview()).tools}
    except Paused:
        for request in log.state.open_requests.values():
            frame.warn(f"The rest cannot be worked out yet. {request.text}")
    except ModelError as error:
        frame.warn(f"The rest cannot be worked out. {error}")
    finally:
        await turn.services.aclose()
        await writer.close()
    parts = [part for event in log.events if isinstance(event, ThreadOpened) for part in event.prompt]
    texts = [(part.source, part.text) for part in parts] + [
        ("messages", m.text) for m in frame.thread.messages
    ]
    if offered is None:
        offered = {tool.name: tool for tool in frame.thread.tools}
    tools = [tool for tool in frame.tools.values() if not tool.internal or tool.name in offered]
    return Explanation(
        contract.spec.model.name,
        tuple(ExplainedPart(source, text, estimate_tokens(text)) for source, text in texts),
        tuple(_explained(contract, tool, offered.get(tool.full_name)) for tool in (*tools, *frame.disabled)),
        tuple(event.text for event in log.events if isinstance(event, Warned)),
    )


def _warn_of_idle_rules(frame: Frame) -> None:
    """A wildcard that matches nothing may be meant, so only explaining mentions it."""
    tools = [tool for tool in frame.tools.values() if not tool.internal]
    for position, rule in enumerate(frame.contract.spec.approval_rules):
        if not (names_one_tool(rule.tool) or any(map(rule._covers, tools))):
            frame.warn(f"approval_rules[{position}]: {rule.tool!r} matches no tool.")


def _explained(contract: Contract, tool: Tool, offered: ToolDefinition | None) -> ExplainedTool:
    if not tool.enabled:
        return ExplainedTool(
            tool.full_name, tool.effect, Ruling("disabled", tool.why.get("enabled", "")), None, (), 0
        )
    verdict, conditions = Verdict("allow", source="it only changes what the model sees"), []
    if not tool.internal:
        verdict = judge(contract, tool, None).verdict
        conditions = _conditions(contract, tool)
    if (contract.policies or contract.mandatory_policies) and not tool.internal:
        conditions.append("plugins' policies judge each call")
    wire = json.dumps(asdict(offered), separators=(",", ":")) if offered else ""
    return ExplainedTool(
        tool.full_name,
        tool.effect,
        _loading(tool, offered is not None),
        Ruling(verdict.decision, verdict.source),
        tuple(conditions),
        estimate_tokens(wire),
    )


def _conditions(contract: Contract, tool: Tool) -> list[str]:
    """The rules on argument values, but for those that a rule without one always beats."""
    tightening = [rule for rule in contract.mandatory_rules if rule.decision != "allow"]
    rules = [rule for rule in (*tightening, *contract.spec.approval_rules) if rule._covers(tool)]
    always = strictest(Verdict(rule.decision) for rule in rules if not rule.when)
    return [
        f"{rule.decision} if {rule._describe_condition()}"
        for rule in rules
        if rule.when and strictest([always, Verdict(rule.decision)]) != always
    ]


def _loading(tool: Tool, offered: bool) -> Ruling:
    if offered and tool.deferred:
        return Ruling("eager", "no plugin lets the model find deferred tools")
    return Ruling("eager" if offered else "deferred", tool.why.get("deferred", ""))
