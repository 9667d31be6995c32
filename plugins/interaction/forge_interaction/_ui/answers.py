"""Waiting for a tree's forms and buttons, as questions that any client can show."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from forge_core import ToolContext
from forge_core.plugin import parse_json, suggest
from forge_interaction._schemas import Json
from forge_interaction._ui.forms import ACTION, schema_of, values_for


async def answer_to(context: ToolContext, nodes: Sequence[Json]) -> Json:
    """Asks until a reply fits. After a pause, earlier replies come from the log and go the same way."""
    options = _options(nodes)
    forms = [node for node in nodes if node["type"] == "form"]
    form = forms[0] if forms and len(nodes) == 1 else None
    complaint = ""
    while True:
        if form:
            text, details = form.get("title") or "Fill in the form.", {"schema": schema_of(form)}
            reply = await context.ask(complaint + text, details=details)
        else:
            reply = await context.ask(f"{complaint}Choose one.", details={"options": [*options]})
        try:
            chosen, values = _read(reply, options, form or (forms[0] if len(forms) == 1 else None))
            if chosen is None:
                return values
            if chosen["type"] == "form" and ACTION not in values:
                form, complaint = chosen, ""  # Only chosen, by a client that shows one question at a time.
                continue
            return _checked(chosen, values)
        except ValueError as error:
            complaint = f"That answer does not fit.\n{error}\n"


def _options(nodes: Sequence[Json]) -> dict[str, Json]:
    """By label, unless two share one."""
    by_label = {node["label"]: node for node in nodes}
    return by_label if len(by_label) == len(nodes) else {node[ACTION]: node for node in nodes}


def _read(reply: Any, options: dict[str, Json], form: Json | None) -> tuple[Json | None, Json]:
    """The node that a reply is for, and its values, which have an `action` if the reply is a mapping.

    Free text has no node. Values without an action are for `form`.
    """
    by_action = {node[ACTION]: node for node in options.values()}
    by_word = by_action | options
    if isinstance(reply, str) and reply.strip() not in by_word:
        reply = _decoded(reply.strip())
    if isinstance(reply, str) and (text := reply.strip()):
        alike = [node for word, node in by_word.items() if word.casefold() == text.casefold()]
        chosen = by_word.get(text) or next(iter(alike), None)
        return chosen, {} if chosen else {"text": text}
    if not isinstance(reply, dict):
        raise ValueError(f"Reply with text, or with a JSON object that has an `{ACTION}`.")
    action = reply.get(ACTION, form and form[ACTION])
    if not isinstance(action, str) or action not in by_action:
        raise ValueError(f"{ACTION}: it must name a form or a button. {suggest(str(action), by_action)}")
    return by_action[action], reply | {ACTION: action}


def _decoded(text: str) -> Any:
    """Over HTTP a reply is always text, so JSON may come as that."""
    if text.startswith("{"):
        try:
            return parse_json(text)
        except ValueError as error:
            raise ValueError(f"It is not valid JSON: {error}.") from error
    if text.startswith('"'):
        with suppress(ValueError):
            return parse_json(text)
    return text


def _checked(node: Json, reply: Json) -> Json:
    values = {name: value for name, value in reply.items() if name != ACTION}
    if node["type"] == "form":
        return {ACTION: node[ACTION]} | values_for(node, values)
    if values:
        raise ValueError(f"The button {node[ACTION]!r} takes no values. Send only its `{ACTION}`.")
    return {ACTION: node[ACTION]}
