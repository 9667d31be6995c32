"""Checking a tree of components."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from forge_core import ToolError
from forge_core.plugin import suggest
from forge_interaction._schemas import Json
from forge_interaction._ui.component import Component
from forge_interaction._ui.forms import ACTION

MAX_CHARACTERS, MAX_NODES, MAX_DEPTH = 100_000, 200, 8
MAX_VALUES = 10_000
"""In all its tables and charts. A value takes two characters to write, and hundreds to draw."""
_MAX_PROBLEMS = 10
_ANSWERING = ("form", "button")


class BadTree(ValueError):
    """`misused` has the components whose keys were wrong."""

    def __init__(self, problems: list[str], misused: list[Component]) -> None:
        super().__init__("\n".join(problems[:_MAX_PROBLEMS]))
        self.misused = misused


def checked_tree(tree: Json, components: Mapping[str, Component]) -> Json:
    """As it is stored: with each form's and button's `label` and `action`, and any `alt`."""
    if (size := len(json.dumps(tree, ensure_ascii=False, separators=(",", ":")))) > MAX_CHARACTERS:
        raise ToolError(f"The tree has {size:,} characters, and the limit is {MAX_CHARACTERS:,}. Show less.")
    walk = _Walk(components)
    checked = walk.visit(tree, "ui", 1, "")
    if walk.problems:
        raise BadTree(walk.problems, [*dict.fromkeys(walk.misused)])
    if (count := _values_in(checked)) > MAX_VALUES:
        raise ToolError(
            f"The tables and charts have {count:,} values, and the limit is {MAX_VALUES:,}. Show less."
        )
    return checked


def _values_in(node: Json) -> int:
    match node:
        case {"type": "table", "rows": rows}:
            return sum(map(len, rows))
        case {"type": "bar_chart" | "line_chart", "labels": labels, "series": series}:
            return len(labels) * len(series)
        case {"type": "pie_chart", "values": values}:
            return len(values)
    return sum(map(_values_in, node.get("children", ())))


def answering_nodes(node: Json) -> Iterator[Json]:
    """The forms and buttons of a checked tree, in reading order."""
    if node["type"] in _ANSWERING:
        yield node
    for child in node.get("children", ()):
        yield from answering_nodes(child)


class _Walk:
    """Goes on past a faulty node, so that the model can mend several at once."""

    def __init__(self, components: Mapping[str, Component]) -> None:
        self.problems: list[str] = []
        self.misused: list[Component] = []
        self._components, self._nodes = components, 0
        self._actions: set[str] = set()

    def visit(self, node: Any, path: str, depth: int, parent: str) -> Json:
        self._nodes += 1
        if self._nodes > MAX_NODES:
            raise ToolError(f"The tree has more than {MAX_NODES} components. Put repeated data in a table.")
        if depth > MAX_DEPTH:
            raise ToolError(f"The tree is more than {MAX_DEPTH} components deep. Flatten it.")
        if not isinstance(node, dict) or not isinstance(name := node.get("type"), str):
            self.problems.append(f'{path}: expected a component, such as {{"type": "text", "text": "Hi"}}.')
            return {}
        if not (component := self._components.get(name)):
            self.problems.append(f"{path}: there is no type {name[:80]!r}. {suggest(name, self._components)}")
            return {}
        checked = {key: value for key, value in node.items() if value is not None}
        try:
            checked |= self._additions(component, checked, parent)
        except ValueError as error:
            self.problems += (f"{path} ({name}): {line}" for line in str(error).splitlines() or ["invalid."])
            self.misused.append(component)
        if component.container and isinstance(children := node.get("children"), list):
            checked["children"] = [
                self.visit(child, f"{path}.children[{at}]", depth + 1, name)
                for at, child in enumerate(children)
            ]
        return checked

    def _additions(self, component: Component, node: Json, parent: str) -> Json:
        if (component.name == "tab") != (parent == "tabs"):
            raise ValueError("each child of tabs is a tab, and a tab stands nowhere else. Move it.")
        component._check_keys(node)
        if component.check:
            component.check(node)
        if component.name not in _ANSWERING:
            return {"alt": component.alt(node)} if component.alt else {}
        label = node.get("label", "Submit").strip()
        action = node.get(ACTION, label).strip()
        if not (label and action):
            raise ValueError("its label or its action is blank. Write a word or two.")
        if action in self._actions:
            raise ValueError(f"another form or button has the action {action!r}. Give each its own `action`.")
        self._actions.add(action)
        return {"label": label, ACTION: action}
