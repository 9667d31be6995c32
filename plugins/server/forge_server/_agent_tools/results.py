"""How a turn ended, for the calling model."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Any
from urllib.parse import quote

from attrs import frozen
from mcp import types

from forge_core import ForgeError, Request, Runtime, StoreError, TurnResult
from forge_core.plugin import QUESTION
from forge_server._agent_tools.forms import described
from forge_server._http.errors import fit_to_show

logger = logging.getLogger("forge")


@frozen
class Directions:
    """How a person reaches a session."""

    command: Callable[..., str]
    """The line to type for some arguments of `forge`."""
    has_api: bool = False


def answered(result: TurnResult[Any]) -> types.CallToolResult:
    return types.CallToolResult(
        content=_texts(result.text, result.session),
        structured_content={"session": result.session, "status": "done", "answer": result.output},
    )


def waiting(agent: str, result: TurnResult[Any], directions: Directions) -> types.CallToolResult:
    api = f"/api/v1/sessions/{quote(result.session)}/turns, with an answer to each of its required_actions."
    parts = [
        "There is no answer yet: the agent waits for a person. Show your user what follows. "
        "Do not answer for them, or run these commands yourself.",
        *(
            f"{described(agent, request)}\n{_ways(result.session, request, directions)}"
            for request in result.requests
        ),
        f"The commands are for the server's machine. From elsewhere: POST {api}"
        if directions.has_api
        else "",
        "Afterwards, call this tool with only `session` for the answer. A `message` would decline these.",
    ]
    text = "\n\n".join(filter(None, parts))
    return types.CallToolResult(
        content=_texts(text, result.session),
        structured_content={"session": result.session, "status": "waiting", "waiting": text},
    )


def unfinished(runtime: Runtime, result: TurnResult[Any]) -> types.CallToolResult:
    if result.status == "cancelled":
        cause = f"The turn was cancelled{result.reason and f' ({result.reason})'}. Send a `message` to go on."
    else:
        cause = f"The agent failed ({result.reason}): {result.error}"
    return failed(runtime, ForgeError(cause), result.session)


def failed(runtime: Runtime, error: ForgeError, session: str = "") -> types.CallToolResult:
    return types.CallToolResult(content=_texts(explained(runtime, error), session), is_error=True)


def explained(runtime: Runtime, error: ForgeError) -> str:
    if isinstance(error, StoreError):
        logger.error(str(error))
        return "Forge's database cannot be used just now. Its log says why. Try again later."
    return fit_to_show(runtime, str(error))


def _ways(session: str, request: Request, directions: Directions) -> str:
    resume = partial(directions.command, "resume", session)
    if request.kind == QUESTION:
        value = "JSON" if "schema" in request.details else "TEXT"
        agree = f"To answer: {resume('--answer', f'{request.id}={value}')}"
    else:
        agree = f"To allow: {resume('--allow', request.id)}"
    hurry = "\nA tool is waiting for this, for a limited time." if request.live else ""
    return f"{agree}\nTo refuse: {resume('--deny', request.id)}{hurry}"


def _texts(text: str, session: str) -> list[types.ContentBlock]:
    return [types.TextContent(text=each) for each in (text, session and f"session: {session}") if each]
