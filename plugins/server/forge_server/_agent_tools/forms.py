"""A turn's requests as forms for the client's user, and the filled forms as answers."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from mcp import types

from forge_cli import printable
from forge_core import Answer, Request
from forge_core.plugin import APPROVAL, QUESTION

Form = types.ElicitRequestFormParams

MAX_LENGTH = 4000
"""A client may cut a longer message short, and nobody should approve what they have not seen."""
_SIGN_IN = "sign_in"


def forms_for(agent: str, requests: Sequence[Request]) -> dict[str, Form]:
    """By key, for those that a form can hold."""
    forms = {_key(request): _form(agent, request) for request in requests}
    return {key: form for key, form in forms.items() if form}


def answers_from(filled: Mapping[str, object], requests: Sequence[Request]) -> list[Answer]:
    """A form that was dismissed gives none."""
    results = ((request, filled.get(_key(request))) for request in requests)
    answers = (_answer(asked, result) for asked, result in results if isinstance(result, types.ElicitResult))
    return [answer for answer in answers if answer]


def described(agent: str, request: Request) -> str:
    """All that the answer applies to, never shortened."""
    if request.kind == APPROVAL and request.call:
        lines = [
            f"The agent {agent} asks to run {request.call.name} with these arguments:",
            _exact(request.call.arguments),
            f"It may then call, unasked: {', '.join(request.needs)}" if request.needs else "",
            request.text and f"Reason: {request.text}",
        ]
    else:
        details = request.details.items() if request.kind == QUESTION else ()
        lines = [
            f"The agent {agent} asks: {request.text}",
            *(f"{name}: {_exact(value, indent=None)}" for name, value in details if name != "schema"),
        ]
    return printable("\n".join(filter(None, lines)))


def _key(request: Request) -> str:
    """With the seal, so that a form answers only the request that it showed."""
    return f"{request.id}:{request.seal}"


def _form(agent: str, request: Request) -> Form | None:
    message = described(agent, request)
    takes_more = request.kind == _SIGN_IN or request.details.keys() & {"url", "client_tool"}
    if takes_more or len(message) > MAX_LENGTH:
        return None
    if request.kind == QUESTION:
        schema = request.details.get("schema") or _one_field("answer", "string")
    else:
        schema = _one_field("allow", "boolean")
    return Form(message=message, requested_schema=schema) if _is_flat(schema) else None


def _is_flat(schema: object) -> bool:
    """The protocol's forms hold only plain values and choices."""
    match schema:
        case {"type": "object", "properties": dict(fields)}:
            return all(map(_is_field, fields.values()))
    return False


def _is_field(schema: object) -> bool:
    match schema:
        case {"type": "string" | "number" | "integer" | "boolean"}:
            return True
        case {"type": "array", "items": {"enum": list()} | {"anyOf": list()}}:
            return True
    return False


def _one_field(name: str, kind: str) -> dict[str, Any]:
    """It has no default, so a client that accepts every form as it stands answers nothing."""
    return {"type": "object", "properties": {name: {"type": kind, "title": name.title()}}, "required": [name]}


def _answer(request: Request, result: types.ElicitResult) -> Answer | None:
    values = result.content or {}
    if result.action != "accept":
        return request.deny() if result.action == "decline" else None
    if request.kind != QUESTION:
        allow = values.get("allow")
        return request.allow() if allow is True else request.deny() if allow is False else None
    if request.details.get("schema"):
        return request.reply(values)
    return request.reply(values["answer"]) if isinstance(values.get("answer"), str) else None


def _exact(value: Any, indent: int | None = 2) -> str:
    """JSON in which nothing can hide: invisible characters are spelt out."""
    text = json.dumps(value, ensure_ascii=False, indent=indent)
    return "".join(each if each.isprintable() or each == "\n" else json.dumps(each)[1:-1] for each in text)
