"""Shortening a schema without changing what it accepts."""

import json
from typing import Any


def without_unused_definitions(schema: dict[str, Any]) -> dict[str, Any]:
    """Some servers give every tool all of their API's definitions."""
    kept = {key: value for key, value in schema.items() if key not in ("$defs", "$schema")}
    unused = dict(schema.get("$defs") or {})
    used: dict[str, Any] = {}
    text = json.dumps(kept)
    if "$anchor" in (whole := json.dumps(schema)) or "$id" in whole or not all(map(str.isidentifier, unused)):
        return schema  # It may refer to a definition in some other way than by its plain name.
    while found := [name for name in unused if f"#/$defs/{name}" in text]:
        used |= {name: unused.pop(name) for name in found}
        text = json.dumps([used[name] for name in found])
    return kept | ({"$defs": used} if used else {})
