"""From a posted form of a tree to the reply that its agent waits for.

A form names its node, and each choice, by place: a browser may change the text that it sends back.
"""

from collections.abc import Iterator, Mapping
from decimal import Decimal, InvalidOperation
from typing import Any

from forge_server import Refusal

Json = Mapping[str, Any]
_MOST_DIGITS = 300


def ui_reply(tree: Json, form: Json) -> dict[str, Any]:
    """`form` has the text of each posted field. The agent's tool checks the values against their rules."""
    if not (node := dict(_answering(tree, "0")).get(str(form.get("node")))):
        raise Refusal(400, "That form is not part of this question. Reload the page.")
    return {"action": node["action"]} | {
        field["name"]: _value(field, form) for field in node.get("fields", ())
    }


def _answering(node: Json, place: str) -> Iterator[tuple[str, Json]]:
    if node["type"] in ("form", "button"):
        yield place, node
    for at, child in enumerate(node.get("children", ())):
        yield from _answering(child, f"{place}-{at}")


def _value(field: Json, form: Json) -> Any:
    """None for one that was left empty, or its default would come back."""
    name, options = f"field.{field['name']}", [*enumerate(field.get("options", ()))]
    text = str(form.get(name, "")).replace("\r\n", "\n").removeprefix("\ufeff").strip()
    match field.get("type"):
        case "boolean":
            return bool(text)
        case "multiselect":
            return [option for at, option in options if f"{name}.{at}" in form]
        case "select":
            return next((option for at, option in options if text == str(at)), None)
        case "number" | "integer" if text:
            return _number(text, field.get("label", field["name"]))
    return text or None


def _number(text: str, label: str) -> float:
    try:
        number = Decimal(text)
    except InvalidOperation:
        number = Decimal("NaN")
    if not number.is_finite() or number.adjusted() > _MOST_DIGITS:
        raise Refusal(400, f"{label}: {text[:40]!r} is not a number that can be sent. Write it as in 12.5.")
    return int(number) if number == number.to_integral_value() else float(number)
