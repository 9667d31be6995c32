"""The Python API and the hooks, as griffe reads them from the source."""

import inspect
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

import attrs
import griffe

from forge_core import Runtime

from .markdown import code, page, prose, table
from .surface import ANY, Fact, Surface, key

_KIND = griffe.ParameterKind
_POSITIONAL = (_KIND.positional_only, _KIND.positional_or_keyword)
_STARS = {_KIND.var_positional: "*", _KIND.var_keyword: "**"}
_PROTOCOL_METHODS = ("__call__", "__aenter__", "__aiter__", "__await__", "__enter__", "__iter__")
# Users are given these, so their constructors are no part of the promise.
_MADE_BY_FORGE = {
    "forge_cli": ("ConfigFile",),
    "forge_core": (
        "AgentSpec",
        "Explanation",
        "Plugins",
        "Providers",
        "Records",
        "Resources",
        "Secrets",
        "Transaction",
        "Turn",
        "TurnFailed",
        "TurnResult",
    ),
    "forge_skills": ("CheckedSkill",),
    "forge_workspace": ("ProviderInfo", "SandboxInfo"),
}
_INTRODUCTION = """\
The names in each public module's `__all__`. All others are private, and may change in any release.
[Python](../python.md) and [Plugins](../plugins.md) show them in use."""


class Api:
    """The public modules of some packages: those with an `__all__` and no underscore in their path."""

    def __init__(self, packages: Sequence[Path]) -> None:
        self._loader = griffe.GriffeLoader(search_paths=[package.parent for package in packages])
        self._packages = [self._loader.load(package.name) for package in packages]

    def modules(self) -> Iterator[tuple[Any, dict[str, Any]]]:
        """Each with its exports."""
        pending: list[Any] = list(self._packages)
        while pending:
            module = pending.pop(0)
            inner = [each for each in module.members.values() if not each.is_alias and each.is_module]
            pending[:0] = sorted((each for each in inner if _is_public(each)), key=lambda each: each.name)
            if module.exports:
                names = sorted(import_module(module.path).__all__)
                yield module, {name: _target(module[name]) for name in names}

    def surface(self) -> Surface:
        facts: Surface = {}
        exported: list[Any] = []
        for module, exports in self.modules():
            facts[f"python {module.path}"] = Fact()
            exported += exports.values()
            for name, found in exports.items():
                facts |= _facts(key(f"python {module.path}", name), found)
        for found in _reachable(exported):
            name = key(f"python {found.package.name}", found.name)
            members = _facts(name, found).items()
            facts |= {each: fact for each, fact in members if not each.startswith(key(name, "("))}
            facts[name]["unexported"] = True
        return facts

    def hooks(self) -> Surface:
        """Forge is the caller, and an implementation names the arguments that it wants."""
        facts: Surface = {}
        for namespace in "forge_core._wiring.hookspecs", *Runtime().plugins.collect("forge_hookspecs"):
            if not isinstance(namespace, str):
                namespace = ".".join(filter(None, [getattr(namespace, "__module__", ""), namespace.__name__]))
            for name, hook in self._loader.modules_collection[namespace].members.items():
                if name.startswith("forge_") and not hook.is_alias:
                    facts[f"hook {name}"] = Fact(takes=_types(hook.returns))
                    for each in _parameters(hook):
                        facts[key(f"hook {name}", each.name)] = Fact(gives=_types(each.annotation))
        return facts

    def reference(self) -> str:
        parts = [_INTRODUCTION]
        for module, exports in self.modules():
            parts += [f"## `{module.path}`", _docstring(module).partition("\n\n")[0]]
            for name, found in exports.items():
                parts += [f"### `{name}`", *_describe(name, found)]
        return page("Python reference", *parts)


def _is_public(module: Any) -> bool:
    """A plugin's entry point is not for importing."""
    return not module.name.startswith("_") and (module.name != "plugin" or module.parent.name == "forge_core")


def _target(member: Any) -> Any:
    return member.final_target if member.is_alias else member


def _members(cls: Any) -> dict[str, Any]:
    found = {name: _target(member) for name, member in cls.all_members.items()}
    shown = (name for name in found if not name.startswith(("_", "test_")) or name in _PROTOCOL_METHODS)
    return {name: found[name] for name in shown}


def _reachable(exported: list[Any]) -> Iterator[Any]:
    """The other classes of ours that a user gets from these, as results or attributes, at any remove."""
    pending, seen = [*exported], {each.path for each in exported}
    while pending:
        found = pending.pop()
        if found.is_class:
            pending += _members(found).values()
            continue
        annotation = found.returns if found.is_function else found.annotation
        for part in annotation.iterate() if isinstance(annotation, griffe.Expr) else ():
            if (named := _ours(part, found)) is not None and named.is_class and named.path not in seen:
                seen.add(named.path)
                pending.append(named)
                yield named


def _ours(expression: Any, near: Any) -> Any:
    """What a name stands for, if one of our packages defines it."""
    if isinstance(expression, griffe.ExprName) and "." in expression.canonical_path:
        with suppress(KeyError, griffe.AliasResolutionError):
            return _target(near.modules_collection[expression.canonical_path])
    return None


def _parameters(found: Any) -> list[griffe.Parameter]:
    """A function's or a constructor's, without `self`."""
    if found.is_function:
        return list(found.parameters)[found.parent.is_class and "staticmethod" not in found.labels :]
    if found.name in _MADE_BY_FORGE.get(found.package.name, ()):
        return []
    import_module(found.module.path)
    cls = getattr(sys.modules[found.module.path], found.name)
    if not attrs.has(cls) or "__init__" in found.members:
        own = _parameters(_target(found.all_members["__init__"])) if "__init__" in found.all_members else []
        return (
            [] if any(each.default is None and _is_private(each.annotation, found) for each in own) else own
        )
    fields = {field.alias: field for field in attrs.fields(cls)}  # griffe does not see what attrs writes.
    return [
        griffe.Parameter(
            name,
            annotation=found.all_members[fields[name].name].annotation,
            kind=_KIND.keyword_only if fields[name].kw_only else _KIND.positional_or_keyword,
            default=_default(fields[name].default),
        )
        for name in inspect.signature(cls).parameters
    ]


def _is_private(annotation: Any, near: Any) -> bool:
    """Whether it is a class of ours that no public module exports. Only we can call what needs one."""
    if not isinstance(annotation, griffe.ExprName) or not annotation.canonical_path.startswith("forge_"):
        return False
    named = _target(near.modules_collection[annotation.canonical_path])
    public = [named.package, *filter(_is_public, named.package.modules.values())]
    return bool(named.is_class) and not any(named.name in (module.exports or ()) for module in public)


def _default(value: object) -> str | None:
    plain = value is None or value == () or isinstance(value, str | int | float)
    return None if value is attrs.NOTHING else repr(value) if plain else "..."


def _types(annotation: Any) -> list[str]:
    if isinstance(annotation, griffe.ExprBinOp):
        return sorted({*_types(annotation.left), *_types(annotation.right)})
    text = str(annotation or "Any")
    if choices := re.fullmatch(r"Literal\[(.*)\]", text):
        return sorted(choices[1].split(", "))
    return [ANY if text in ("Any", "object") else text]


def _form(found: Any) -> str:
    return "class" if found.is_class else "async def" if "async" in found.labels else "def"


def _facts(name: str, found: Any) -> Surface:
    if found.is_attribute:
        if found.parent.is_module and isinstance(found.value, griffe.ExprBinOp | griffe.ExprSubscript):
            return {name: Fact(takes=_types(found.value))}  # A type's alias.
        if found.name == "type" and not found.annotation and _constant(found):  # An event's name in the log.
            return {name: Fact(form=found.value)}
        return {name: Fact(gives=_types(found.annotation))}
    facts = {name: Fact(form=_form(found))}
    for position, each in enumerate(_parameters(found)):
        unnamed = str(position) if each.kind is _KIND.positional_only else None
        label = _STARS.get(each.kind or _KIND.keyword_only, unnamed or each.name)
        facts[key(name, f"({label})")] = _argument(each, position, found)
    if found.is_function:
        facts[name]["gives"] = [ANY] if str(found.returns) == "None" else _types(found.returns)
        return facts
    bases = [str(base).partition("[")[0] for each in (found, *found.mro()) for base in each.bases]
    facts |= {key(name, f"is {base}"): Fact() for base in bases if base[0] != "_"}
    for member_name, member in _members(found).items():
        facts |= _facts(key(name, member_name), member)
        if "Protocol" in bases:  # Whoever implements it must have each member.
            facts[key(name, member_name)]["required"] = True
    return facts


def _argument(parameter: griffe.Parameter, position: int, owner: Any) -> Fact:
    fact = Fact(takes=_types(parameter.annotation))
    if parameter.kind in _POSITIONAL:
        fact["position"] = position
    if parameter.kind in _STARS:
        return fact
    if parameter.default is None:
        fact["required"] = True
    else:
        fact["default"] = str(getattr(_ours(parameter.default, owner), "value", parameter.default))
    return fact


def _signature(name: str, found: Any) -> str:
    words: list[str] = []
    parameters = _parameters(found)
    for each, following in zip(parameters, [*parameters[1:], None], strict=False):
        if each.kind is _KIND.keyword_only and not any(word.startswith("*") for word in words):
            words.append("*")
        stars = _STARS.get(each.kind or _KIND.keyword_only, "")
        default = "" if stars or each.default is None else f" = {each.default}"
        words.append(f"{stars}{each.name}{f': {each.annotation}' if each.annotation else ''}{default}")
        if each.kind is _KIND.positional_only and (following is None or following.kind is not each.kind):
            words.append("/")
    result = f" -> {found.returns}" if found.is_function and found.returns else ""
    if found.is_class and not words:
        return f"class {name}"
    line = f"{_form(found)} {name}({', '.join(words)}){result}"
    wrapped = f"{_form(found)} {name}(\n" + "".join(f"    {word},\n" for word in words) + f"){result}"
    return line if len(line) <= 80 or not words else wrapped


def _describe(name: str, found: Any) -> list[str]:
    if found.is_attribute:
        return [f"```python3\n{name} = {found.value}\n```", _docstring(found)]
    parts = [f"```python3\n{_signature(name, found)}\n```", _docstring(found)]
    if found.is_class:
        if bases := [code(str(base)) for base in found.bases if str(base)[0] != "_"]:
            parts.append(f"Extends {', '.join(bases)}.")
        members = _members(found)
        arguments = {each.name for each in _parameters(found)}
        rows = [
            (code(member_name), code(str(each.annotation or "")), _docstring(each) or _constant(each))
            for member_name, each in members.items()
            if each.is_attribute and (each.docstring or member_name not in arguments)
        ]
        parts.append(table(("Attribute", "Type", "Meaning"), rows))
        for member_name, each in members.items():
            if each.is_function:
                parts += _describe(f"{name}.{member_name}", each)
    return parts


def _constant(attribute: Any) -> str:
    is_text = isinstance(attribute.value, str) and "class-attribute" in attribute.labels
    return code(attribute.value) if is_text else ""


def _docstring(found: Any) -> str:
    parts = []
    for section in found.docstring.parse("google", warnings=False) if found.docstring else ():
        if isinstance(section.value, str):
            parts.append(prose(section.value))
        elif section.kind is griffe.DocstringSectionKind.parameters:
            rows = [(code(each.name), prose(each.description)) for each in section.value]
            parts.append(table(("Argument", "Meaning"), rows))
    return "\n\n".join(parts)
