"""The public surface as flat facts, and which changes to them break someone."""

import json
from collections.abc import Iterator, Mapping
from typing import Any, TypedDict

ANY = "any"
LOWER_BOUNDS = ("minimum", "exclusiveMinimum", "minLength", "minItems")
UPPER_BOUNDS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems")
_SEPARATOR = " > "
_SUBTYPES = {"integer": "number", "int": "float"}


class Fact(TypedDict, total=False):
    form: str
    """What must stay as it is: `async def`, or that an option is a flag."""
    takes: list[str]
    """The types or values that a user may give. It may grow."""
    gives: list[str]
    """The types or values that a user may get. It may shrink."""
    required: bool
    """A user must give it."""
    promised: bool
    """A user always gets it."""
    default: str
    """What a user gets who leaves it out."""
    unexported: bool
    """A class that users are given, and cannot import."""
    position: int
    bounds: dict[str, float]


Surface = dict[str, Fact]


def key(*parts: str) -> str:
    return _SEPARATOR.join(parts)


def dump(surface: Surface) -> str:
    """JSON with a fact on each line, so that a diff reads well."""
    lines = (f"{json.dumps(name)}: {json.dumps(surface[name], sort_keys=True)}" for name in sorted(surface))
    return "{\n" + ",\n".join(lines) + "\n}\n"


def breaks(old: Surface, new: Surface) -> list[str]:
    """What stops working for someone who relies on `old`. A rename shows as a removal."""
    found = []
    for name in sorted(old.keys() | new.keys()):
        parent = name.rpartition(_SEPARATOR)[0]
        if name not in new:
            if parent in new or parent not in old:
                found.append(f"{name}: removed")
        elif name in old:
            found += [f"{name}: {problem}" for problem in _problems(old[name], new[name])]
        elif new[name].get("required") and parent in old and not _is_new_constructor(name, old[parent]):
            found.append(f"{name}: new, and required")
    return found


def additions(old: Surface, new: Surface) -> list[str]:
    """What is new or has changed, and breaks nothing."""
    broken = {line.rpartition(": ")[0] for line in breaks(old, new)}
    return sorted(name for name, fact in new.items() if fact != old.get(name) and name not in broken)


def _is_new_constructor(name: str, parent: Fact) -> bool:
    return name.endswith(")") and parent.get("unexported", False)


def _problems(old: Fact, new: Fact) -> Iterator[str]:
    if old.get("form") != new.get("form"):
        yield f"was {old.get('form')}, and is {new.get('form')}"
    if new.get("required") and not old.get("required"):
        yield "now required"
    if old.get("promised") and not new.get("promised"):
        yield "may now be left out"
    if "default" in old and old["default"] != new.get("default") and not new.get("required"):
        yield f"its default was {old['default']}, and is {new.get('default')}"
    if new.get("unexported") and not old.get("unexported"):
        yield "no longer exported"
    if "position" in old and old["position"] != new.get("position"):
        yield f"no longer at position {old['position']}"
    if lost := _beyond(old.get("takes", []), new.get("takes", [ANY])):
        yield f"no longer takes {lost}"
    if gained := _beyond(new.get("gives", []), old.get("gives", [ANY])):
        yield f"may now give {gained}"
    yield from _tightened(old.get("bounds", {}), new.get("bounds", {}))


def _beyond(types: list[str], allowed: list[str]) -> str:
    """Those of `types` that `allowed` does not cover. Python's are compared by their text."""

    def covered(name: str) -> bool:
        wider = ("string", "str") if name.startswith(("'", '"')) else (_SUBTYPES.get(name),)
        return any(each in allowed for each in (name, *wider, ANY))

    return ", ".join(name for name in types if not covered(name))


def _tightened(old: Mapping[str, Any], new: Mapping[str, Any]) -> Iterator[str]:
    for name, bound in new.items():
        if name not in old or (bound > old[name] if name in LOWER_BOUNDS else bound < old[name]):
            yield f"its {name} is now {bound:g}"
