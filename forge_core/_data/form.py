"""The form that a question's `details` may hold, which both the asker and a front end check."""

from typing import Any

from forge_core._data.validation import Invalid, Validator


class Form:
    """An object's JSON Schema, as a person fills it in. Raises `ValueError` if the schema is not valid."""

    def __init__(self, schema: dict[str, Any]) -> None:
        closed = {"additionalProperties": False} | schema  # A misspelt field must not pass for a default.
        self._validator = Validator(closed, formats=True)
        fields = schema.get("properties", {}).items()
        self._defaults = {name: field.get("default") for name, field in fields if isinstance(field, dict)}

    def fill(self, given: dict[str, Any]) -> dict[str, Any]:
        """With defaults for what is missing or null. Raises `ValueError`, which names each misfit."""
        pairs = (*self._defaults.items(), *given.items())
        values = {name: value for name, value in pairs if value is not None}
        try:
            self._validator.check(values)
        except Invalid as error:
            said = (str(problem).strip() for problem in error.problems)
            raise ValueError(" ".join(s if s.endswith((".", "?")) else f"{s}." for s in said)) from None
        return values
