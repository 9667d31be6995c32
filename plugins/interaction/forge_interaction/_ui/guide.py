"""The components in words, for the model. It is made from their schemas, so it cannot go stale."""

from collections.abc import Iterable
from typing import Any

from forge_interaction._schemas import Json
from forge_interaction._ui.component import Component
from forge_interaction._ui.tree import MAX_CHARACTERS, MAX_DEPTH, MAX_NODES

_RULES = f"""\
Call show_ui with `ui`, a tree of components. Each is a JSON object with a `type`, as in
{{"type": "card", "title": "Sales", "children": [{{"type": "figure", "label": "June", "value": 1200}}]}}
A tree has at most {MAX_NODES} components, {MAX_DEPTH} levels and {MAX_CHARACTERS:,} characters.
With a form or a button, the call waits for the user. You get the `action` that they chose \
(by default its label) and a form's values, or else the `text` that they wrote.
The types, where ? marks an optional key, and a key is text unless noted:"""


def guide(components: Iterable[Component]) -> str:
    return "\n".join([_RULES, *map(entry, components)])


def entry(component: Component) -> str:
    keys = [_keys(component.required | component.optional, component.required)]
    keys += ["children: [component]"] if component.container else []
    return f"- {component.name} {{{', '.join(filter(None, keys))}}} {component.description}"


def _keys(properties: Json, required: Iterable[str]) -> str:
    shapes = {f"{name}{'' if name in required else '?'}": _shape(each) for name, each in properties.items()}
    return ", ".join(key if shape == "string" else f"{key}: {shape}" for key, shape in shapes.items())


def _shape(schema: Any) -> str:
    match schema:
        case {"enum": values}:
            return "|".join(map(str, values))
        case {"properties": properties}:
            return f"{{{_keys(properties, schema.get('required', ()))}}}"
        case {"items": items}:
            return f"[{_shape(items)}]"
        case {"type": str(name)}:
            return name
        case {"type": names}:
            return "|".join(names)
        case {"anyOf": members} | {"oneOf": members}:
            return "|".join(map(_shape, members))
    return "any"
