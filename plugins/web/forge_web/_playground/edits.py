"""What each control of the form does to a spec. All that the form does not know is left as it is."""

from collections.abc import Callable, Iterable
from copy import deepcopy
from typing import Any

from attrs import frozen

from forge_server import Refusal
from forge_web._playground.choices import (
    CAPABILITIES,
    SANDBOX,
    Json,
    Mount,
    Switch,
    brief_path,
    model_path,
    value_at,
)


@frozen
class Edit:
    """It says what is to be, so that making it twice does no harm."""

    field: str
    key: str = ""
    """Which of a field's connectors, skills, prompts, agents or capabilities."""
    value: str | bool = ""


def edited(spec: Json, edits: Iterable[Edit]) -> Json:
    """`Choices.of` must have accepted the spec."""
    spec = deepcopy(spec)
    for edit in edits:
        _make(spec, edit)
    return spec


def _make(spec: Json, edit: Edit) -> None:  # noqa: C901 - one arm for each control
    match edit.field, edit.value:
        case "name" | "instructions", str(text):
            _put(spec, text, edit.field)
        case "brief", str(text):
            _put(spec, text, *brief_path(spec))
        case "model", str(name):
            _put(spec, name, *model_path(spec))
        case "environment", str(name):
            _put(spec, None if name == "default" else name, "config", "sandbox", "environment_name")
        case "sandbox", bool(on):
            _flip(spec, SANDBOX, on)
        case "capability", bool(on) if edit.key in CAPABILITIES:
            _flip(spec, CAPABILITIES[edit.key], on)
        case "prompts" | "sub_agents" | "mcp_servers", bool(on):
            _list(spec, edit.field, edit.key, on)
        case "skills", bool(on):
            _list(spec, "skills", {"fqn": edit.key} if Mount.of(edit.key).version else edit.key, on)
            if on:
                _flip(spec, SANDBOX, True)
        case "mcp_servers.preload" | "skills.preload", bool(on):
            _change(spec, edit, lambda mount: _preloaded(mount, on))
        case "skills.version", str(version):
            _change(spec, edit, lambda mount: _without(mount, "name") | {"fqn": f"{edit.key}:{version}"})
        case _:
            raise Refusal(400, f"The form has no such control as {edit.field[:80]!r}. Load the page again.")


def _put(table: Json, value: Any, key: str, *below: str) -> None:
    """None takes the key out, with whatever held nothing else."""
    if below:
        inner = table.get(key) or {}
        _put(inner, value, *below)
        value = inner or None
    if value is None:
        table.pop(key, None)
    else:
        table[key] = value


def _flip(spec: Json, switch: Switch, on: bool) -> None:
    if switch.is_on(spec) != on:
        others = _without(value_at(spec, dict, "config", switch.section) or {}, switch.key)
        _put(spec, on if on or others else None, "config", switch.section, switch.key)
        if switch.section == "memory" and not any(spec.get("config", {}).get("memory", {}).values()):
            _put(spec, None, "config", "memory")


def _list(spec: Json, field: str, entry: str | Json, on: bool) -> None:
    entries = spec.get(field) or []
    others = [each for each in entries if Mount.of(each).key != Mount.of(entry).key]
    if not on:
        _put(spec, others or None, field)
    elif len(others) == len(entries):
        _put(spec, [*entries, entry], field)


def _change(spec: Json, edit: Edit, change: Callable[[Json], Json]) -> None:
    entries = spec.get(edit.field.partition(".")[0]) or []
    for at, entry in enumerate(entries):
        if Mount.of(entry).key == edit.key:
            mount = change(entry if isinstance(entry, dict) else {"name": entry})
            entries[at] = mount["name"] if [*mount] == ["name"] else mount


def _preloaded(mount: Json, on: bool) -> Json:
    return mount | {"preload": True} if on else _without(mount, "preload", "preload_skill_md")


def _without(table: Json, *keys: str) -> Json:
    return {key: value for key, value in table.items() if key not in keys}
