"""JSON Schemas of specs and resources as people write them, from the types that check them."""

import inspect
from collections.abc import Iterator, Mapping
from typing import Any, Literal

import attrs

from forge_core._data.json import Json
from forge_core._data.schema import SchemaBuilder
from forge_core._values.spec import KNOWN_PARAMS, AgentSpec, Limits, Model, Section
from forge_core._values.tools import EFFECTS_SELECTED, Selector
from forge_core._wiring.extensions import SkillLoader
from forge_core._wiring.models import ProviderType
from forge_core._wiring.plugins import Plugins
from forge_core._wiring.resources import CORE_SECTIONS
from forge_core._wiring.sandboxes import SandboxBackend
from forge_core._wiring.spec_reader import CORE_KEYS

_BOUNDS = {">=": "minimum", ">": "exclusiveMinimum", "<=": "maximum", "<": "exclusiveMaximum"}
_VARIABLES = "In text, ${NAME} and ${NAME:-default} read the environment."


def editor_schema(plugins: Plugins, of: Literal["spec", "config"]) -> Json:
    """The JSON Schema of a spec, or of `forge.toml`, with these plugins' sections.

    It accepts all that loads. It leaves to loading the rules that join keys or name resources.
    """
    builder = _Builder(nulls=of == "spec")
    schema = _spec(builder, plugins) if of == "spec" else _config(builder, plugins)
    definitions = {"$defs": builder.definitions} if builder.definitions else {}
    return {"$schema": "http://json-schema.org/draft-07/schema#", **schema, **definitions}


class _Builder(SchemaBuilder):
    """Adds descriptions, defaults and bounds. With `nulls`, null stands for a key that is left out."""

    def __init__(self, nulls: bool) -> None:
        super().__init__()
        self._nulls = nulls

    def describe(self, annotation: Any) -> Json:
        if annotation is Selector:
            return {"type": "string", "pattern": f"^({'|'.join(EFFECTS_SELECTED)}|[^@].*)$"}
        schema = super().describe(annotation)
        if members := [member for member in schema.get("anyOf", ()) if member != {"type": "null"}]:
            del schema["anyOf"]
            return (members[0] if len(members) == 1 else {"anyOf": members}) | schema
        return schema

    def describe_object(self, cls: Any) -> Json:
        schema = super().describe_object(cls)
        if attrs.has(cls):
            for field in filter(lambda field: field.init, attrs.fields(cls)):
                schema["properties"][field.alias] |= _notes(cls, field)
        if cls is Model:
            known = {name: self.describe(kind) for name, kind in KNOWN_PARAMS.items()}
            schema["properties"]["params"] |= self.with_nulls({"properties": known})
        return self.with_nulls(schema)

    def fields(self, cls: type, names: Any) -> Json:
        fields = attrs.fields_dict(cls)
        return {name: self.describe(fields[name].type) | _notes(cls, fields[name]) for name in names}

    def sections(self, sections: list[Section[Any]], place: str) -> Json:
        return {
            section.name: self.describe(section.type) | _described(section.description)
            for section in sections
            if section.place == place
        }

    def mapping(self, keys: Json, **more: Any) -> Json:
        return self.with_nulls({"type": "object", "properties": keys, "additionalProperties": False, **more})

    def with_nulls(self, schema: Json) -> Json:
        for name, key in schema["properties"].items() if self._nulls else ():
            if name not in schema.get("required", ()):
                if isinstance(kinds := key.get("type"), str | list):
                    key["type"] = [kinds, "null"] if isinstance(kinds, str) else [*kinds, "null"]
                key.get("enum", []).append(None)
                key.get("anyOf", []).append({"type": "null"})
        return schema


def _spec(builder: _Builder, plugins: Plugins) -> Json:
    sections = list(plugins.collect("forge_spec_sections", Section))
    config = builder.fields(Limits, attrs.fields_dict(Limits)) | builder.sections(sections, "config")
    for name in plugins.names:
        config.setdefault(name, builder.mapping({}, description="A plugin's name, with no settings."))
    keys = builder.fields(AgentSpec, CORE_KEYS) | builder.sections(sections, "spec")
    keys["description"] = {"type": "string", "description": "Another word for `brief`."}
    keys["config"] = builder.mapping(config, description="Limits, and plugins' sections.")
    return {"title": "Forge agent spec"} | builder.mapping(keys, required=["model"])


def _config(builder: _Builder, plugins: Plugins) -> Json:
    keys = builder.sections([*CORE_SECTIONS, *plugins.collect("forge_spec_sections", Section)], "resources")
    ids = builder.describe(dict[str, str]) | _described("The only models that it serves: each one's own id.")
    brief = builder.describe(str) | _described("Replaces the description in its `SKILL.md`.")
    tables = {
        "providers": [
            _typed(builder, kind, {"model_ids": ids})
            for kind in plugins.collect("forge_providers", ProviderType)
        ],
        "sandbox_providers": [
            _typed(builder, kind, {}) for kind in plugins.collect("forge_sandbox_backends", SandboxBackend)
        ],
        "skills": [
            _table(builder, kind.name, kind.settings, {"description": brief}, required=[kind.name])
            for kind in plugins.collect("forge_skill_loaders", SkillLoader)
        ],
    }
    for name, kinds in tables.items():
        if name in keys and kinds:
            keys[name]["additionalProperties"] = {"anyOf": kinds}
    return {"title": "Forge resources", "description": _VARIABLES} | builder.mapping(keys)


def _typed(builder: _Builder, kind: ProviderType[Any] | SandboxBackend[Any], keys: Json) -> Json:
    """No key is required, since the catalog's entry of the table's name may give it."""
    name = {"type": "string", "enum": [kind.name], "description": "Needed unless the catalog has this name."}
    return _table(builder, kind.name, kind.settings, {"type": name} | keys)


def _table(builder: _Builder, title: str, settings: type, keys: Json, **more: Any) -> Json:
    return builder.mapping(keys | builder.describe(settings).get("properties", {}), title=title, **more)


def _notes(cls: type, field: "attrs.Attribute[Any]") -> Json:
    notes = _described(_docstrings(cls).get(field.name, "")) | dict(_bounds(field.validator))
    default = list(field.default) if isinstance(field.default, tuple) else field.default
    scalars = default if isinstance(default, list) else [default]
    if default not in ("", []) and all(isinstance(value, str | int | float) for value in scalars):
        notes["default"] = default
    return notes


def _described(text: str) -> Json:
    return {"description": " ".join(text.split())} if text else {}


def _docstrings(cls: type) -> Mapping[str, str]:
    """Those under the fields of a class and its bases."""
    from docstring_parser.attrdoc import AttributeDocstrings

    found: dict[str, str] = {}
    for base in filter(attrs.has, reversed(inspect.getmro(cls))):
        found |= {name: parts[0] for name, parts in AttributeDocstrings().get_attr_docs(base).items()}
    return found


def _bounds(validator: Any) -> Iterator[tuple[str, Any]]:
    """From attrs' `ge`, `gt`, `le` and `lt`, also within `optional` and lists."""
    if operator := getattr(validator, "compare_op", None):
        yield _BOUNDS[operator], validator.bound
    for inner in filter(None, getattr(validator, "_validators", [getattr(validator, "validator", None)])):
        yield from _bounds(inner)
