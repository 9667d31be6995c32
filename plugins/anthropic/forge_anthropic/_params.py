"""A spec's params, under the API's names."""

from typing import Any

from forge_core import ModelError
from forge_core.plugin import ModelRequest

_NOT_PARAMS = ("model", "messages", "system", "tools", "stream")
_EFFORTS = {"none": "low", "minimal": "low"}
_CHOICES = {"required": "any"}


def api_params(request: ModelRequest, max_tokens: int) -> dict[str, Any]:
    params = {k: v for k, v in request.params.items() if k not in _NOT_PARAMS and v is not None}
    if limit := params.pop("max_completion_tokens", None):
        params.setdefault("max_tokens", limit)
    # Thinking counts towards the limit, and must leave room for an answer.
    budget = _table(params, "thinking").get("budget_tokens")
    params.setdefault("max_tokens", max_tokens + (budget if isinstance(budget, int) else 0))
    if stop := params.pop("stop", None):
        params.setdefault("stop_sequences", [stop] if isinstance(stop, str) else stop)
    output_config = _table(params, "output_config")
    if effort := params.pop("reasoning_effort", None):
        params["output_config"] = {"effort": _EFFORTS.get(str(effort), effort)} | output_config
    match params.get("tool_choice"):
        case str(name):
            params["tool_choice"] = {"type": _CHOICES.get(name, name)}
        case {"type": "function", "function": {"name": name}}:
            params["tool_choice"] = {"type": "tool", "name": name}
    choice = _table(params, "tool_choice")
    if params.pop("parallel_tool_calls", True) is False and choice.get("type") != "none":
        params["tool_choice"] = {"type": "auto", "disable_parallel_tool_use": True} | choice
    if not request.tools:
        params.pop("tool_choice", None)
    return params


def _table(params: dict[str, Any], name: str) -> dict[str, Any]:
    if not isinstance(table := params.get(name, {}), dict):
        raise ModelError(
            f"model.params.{name} is {table!r}. Write it as a mapping, as the Messages API does."
        )
    return table
