"""Putting a server's question to the user, while its call stays open."""

from collections.abc import Callable
from typing import Any

from mcp import types

from forge_core import ToolContext, ToolError
from forge_core.plugin import QUESTION, Form

from ._form import agrees, values_in
from ._settings import is_http
from ._text import shortened

MAX_ATTEMPTS = 3
MAX_MESSAGE_LENGTH = 4000
DECLINE = types.ElicitResult(action="decline")
CANCEL = types.ElicitResult(action="cancel")


async def ask_user(
    context: ToolContext, params: types.ElicitRequestParams, timeout: float
) -> types.ElicitResult:
    try:
        details, read = _question(params)
        text = message = shortened(params.message, MAX_MESSAGE_LENGTH)
        for _ in range(MAX_ATTEMPTS):
            reply = await context.ask_live(text, kind=QUESTION, details=details, timeout=timeout)
            try:
                return read(reply)
            except ValueError as error:
                text = f"{message}\nThat answer does not fit: {error}"
    except TimeoutError:
        return CANCEL
    except (ToolError, ValueError):  # The user declined, or the question is broken.
        return DECLINE
    return CANCEL


def _question(
    params: types.ElicitRequestParams,
) -> tuple[dict[str, Any], Callable[[Any], types.ElicitResult]]:
    """The request's details, and how to read a reply. Both raise `ValueError` at what does not fit."""
    if isinstance(params, types.ElicitRequestURLParams):
        if not is_http(params.url):  # A front end makes a link of it.
            raise ValueError("not a web address")
        return {"url": params.url}, lambda reply: _accepted(None) if agrees(reply) else DECLINE
    schema = params.requested_schema
    if not schema.get("properties"):
        return {"schema": schema}, lambda reply: _accepted({}) if agrees(reply) else DECLINE
    form = Form(schema)
    return {"schema": schema}, lambda reply: _accepted(form.fill(values_in(reply, schema["properties"])))


def _accepted(content: dict[str, Any] | None) -> types.ElicitResult:
    return types.ElicitResult(action="accept", content=content)
