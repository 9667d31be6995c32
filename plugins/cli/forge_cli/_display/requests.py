"""How requests are put into words."""

from textwrap import indent
from typing import Any

from forge_cli._display.streams import say
from forge_cli._display.text import exact, exact_json, one_line
from forge_cli._forms import Field, fields_of, options_of
from forge_core import Request
from forge_core.plugin import APPROVAL, QUESTION


def say_request(request: Request, *, with_fields: bool = True) -> None:
    say()
    say(request_heading(request), fg="yellow", bold=True)
    say(request_body(request, with_fields=with_fields))


def request_heading(request: Request) -> str:
    if request.kind == QUESTION:
        wanted, link = "Question", "from"
    else:
        wanted, link = f"{request.kind.replace('_', '-').capitalize()} needed", "for"
    tool = f" {link} {request.call.name}" if request.call else ""
    path = f", in {' > '.join(request.threads)}" if len(request.threads) > 1 else ""
    return one_line(f"{wanted}{tool} (request {request.id}{path})")


def request_body(request: Request, *, with_fields: bool = True) -> str:
    """Everything that the answer applies to, never shortened."""
    if request.kind == APPROVAL and request.call:
        parts = [
            request.text and f"Reason: {one_line(request.text)}",
            *_argument_lines(request.call.arguments),
        ]
    else:
        parts = [request.text, *_detail_lines(request, with_fields)]
    return indent("\n".join(filter(None, parts)), "  ")


def _argument_lines(arguments: dict[str, Any]) -> list[str]:
    """Nobody can review a script as one line of JSON. The margin keeps it from passing for our own words."""
    texts = {name: value for name, value in arguments.items() if isinstance(value, str) and "\n" in value}
    rest = {name: value for name, value in arguments.items() if name not in texts}
    lines = [exact_json(rest, 2)] if rest or not texts else []
    for name, text in texts.items():
        lines += [f"{exact_json(name)}:", *(f"| {line}" for line in exact(text).split("\n"))]
    return lines


def _detail_lines(request: Request, with_fields: bool) -> list[str]:
    details, fields = dict(request.details), fields_of(request)
    lines = [f"Open: {exact_json(str(url))[1:-1]}"] if (url := details.pop("url", None)) else []
    if fields is not None:
        del details["schema"]
        lines += map(_field_line, fields if with_fields else ())
    elif options := options_of(request):
        del details["options"]
        lines += (f"- {one_line(option)}" for option in options if with_fields)
    # The details of other kinds are for their handlers.
    if request.kind == QUESTION:
        lines += [one_line(f"{name}: {exact_json(value)}") for name, value in details.items()]
    return lines


def _field_line(field: Field) -> str:
    hint = field.hint and f" ({field.hint})"
    return f"- {one_line(field.name)}{hint}{field.description and ': '}{field.description}"
