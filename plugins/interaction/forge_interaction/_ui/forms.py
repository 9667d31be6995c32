"""A form's fields, and the values that fit them."""

from datetime import date
from typing import Any

from forge_interaction._schemas import TEXT, Json, checker, listing, record

ACTION = "action"
MAX_FIELDS, MAX_OPTIONS, MAX_TYPED = 30, 200, 20_000
LABEL = {"type": "string", "minLength": 1, "maxLength": 200}
_TYPED = {"type": "string", "maxLength": MAX_TYPED}
_TYPES: dict[str, Json] = {
    "text": _TYPED,
    "textarea": _TYPED,
    "number": {"type": "number"},
    "integer": {"type": "integer"},
    "boolean": {"type": "boolean"},
    "date": {"type": "string", "format": "date"},
    "select": TEXT,
    "multiselect": {"type": "array", "uniqueItems": True},
}
FIELD = record(
    {"name": {"type": "string", "pattern": r"^[A-Za-z][A-Za-z0-9_-]{0,63}$"}},
    {
        "type": {"enum": [*_TYPES]},
        "label": LABEL,
        "description": {"type": "string", "maxLength": 1000},
        "required": {"type": "boolean"},
        "default": {},
        "options": listing(LABEL, MAX_OPTIONS) | {"uniqueItems": True},
        "min": {"type": "number"},
        "max": {"type": "number"},
    },
)


def check_form(form: Json) -> None:
    """Refuse a form that nobody could fill in."""
    taken = {ACTION}
    for at, field in enumerate(form["fields"]):
        try:
            if field["name"] in taken:
                raise ValueError(f"the name {field['name']!r} is taken. Choose another.")
            _check_field(field)
        except ValueError as error:
            raise ValueError(f"fields[{at}]: {error}") from error
        taken.add(field["name"])


def schema_of(form: Json) -> Json:
    """That of a form's values, as a question's `details["schema"]`."""
    fields = form["fields"]
    required = [field["name"] for field in fields if field.get("required")]
    return record({field["name"]: _schema_of_field(field) for field in fields}) | {"required": required}


def values_for(form: Json, given: Json) -> Json:
    """With the defaults, and without what was left empty. Raises `ValueError` if they do not fit."""
    fields = form["fields"]
    values = {field["name"]: field["default"] for field in fields if "default" in field} | given
    values = {name: value for name, value in values.items() if not _is_empty(value)}
    checker(schema_of(form))(values)
    for field in fields:
        if field.get("type") == "date" and field["name"] in values:
            _check_date(field["name"], values[field["name"]])
    return values


def _check_field(field: Json) -> None:
    kind = field.get("type", "text")
    if ("options" in field) != (kind in ("select", "multiselect")):
        raise ValueError("options and the type select or multiselect go together. Give both or neither.")
    if field.keys() & {"min", "max"} and kind not in ("number", "integer"):
        raise ValueError("min and max are for the types number and integer. Remove them.")
    if field.keys() >= {"min", "max"} and field["min"] > field["max"]:
        raise ValueError("min is above max. Swap them.")
    try:
        values_for({"fields": [field | {"name": "default", "required": False}]}, {})
    except ValueError as error:
        raise ValueError(str(error).splitlines()[0]) from error


def _schema_of_field(field: Json) -> Json:
    kind = field.get("type", "text")
    keywords = {"label": "title", "description": "description", "min": "minimum", "max": "maximum"}
    schema = _TYPES[kind] | {keyword: field[key] for key, keyword in keywords.items() if key in field}
    if not _is_empty(field.get("default")):
        schema["default"] = field["default"]
    if kind == "select":
        schema["enum"] = field["options"]
    elif kind == "multiselect":
        schema["items"] = TEXT | {"enum": field["options"]}
    return schema


def _is_empty(value: Any) -> bool:
    return not value.strip() if isinstance(value, str) else value in (None, [])


def _check_date(name: str, text: str) -> None:
    try:
        exact = date.fromisoformat(text).isoformat() == text
    except ValueError:
        exact = False
    if not exact:
        raise ValueError(f"{name}: {text[:80]!r} is not a date. Write it as in 2030-01-31.")
