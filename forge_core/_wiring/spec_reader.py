"""From a spec's data to an `AgentSpec`, given the sections of a runtime's plugins."""

from collections.abc import Mapping
from os import PathLike
from typing import Any, Required

import attrs

from forge_core._data.documents import read_document
from forge_core._data.home import user_path
from forge_core._data.json import plain
from forge_core._data.shape import mapping_type, refuse, shape_of
from forge_core._data.validation import Invalid, Problem
from forge_core._errors import ConfigError
from forge_core._values.spec import AgentSpec, Limits, Model
from forge_core._wiring.plugins import Plugins
from forge_core._wiring.providers import Providers
from forge_core._wiring.resources import Source

_DERIVED = ("limits", "config", "sections", "data", "origin", "notice")
CORE_KEYS = {field.name: field.type for field in attrs.fields(AgentSpec) if field.name not in _DERIVED}
_LIMIT_KEYS = {field.name: field.type for field in attrs.fields(Limits)}
_NoSettings = mapping_type({})


class SpecReader:
    def __init__(self, plugins: Plugins) -> None:
        self._plugins = plugins
        own_names = dict.fromkeys(plugins.names, _NoSettings)
        config = own_names | _LIMIT_KEYS | plugins._sections("config", reserved=_LIMIT_KEYS)
        keys = CORE_KEYS | plugins._sections("spec", reserved=[*CORE_KEYS, "config"])
        keys |= {"model": Required[Model], "description": str, "config": mapping_type(config, total=False)}
        self._shape = shape_of(mapping_type(keys, total=False))

    def load(self, source: AgentSpec | Source, overrides: dict[str, Any], providers: Providers) -> AgentSpec:
        if isinstance(source, AgentSpec):
            if not overrides:
                return source
            data, origin = source.data, source.origin
        elif isinstance(source, Mapping):
            data, origin = dict(source), "spec"
        elif isinstance(source, str | PathLike):
            data, origin = read_document(user_path(source)), str(source)
        else:
            raise ConfigError(f"{source!r} is not a spec. Give a file's path, or a dict.")
        if isinstance(overrides.get("model"), str) and isinstance(data.get("model"), Mapping):
            overrides["model"] = {**data["model"], "name": overrides["model"]}
        return self.read(data | overrides, origin, providers)

    def read(self, data: Mapping[str, Any], origin: str, providers: Providers) -> AgentSpec:
        """With its models' full names, which is what a session pins."""
        spec = self._parse(data, origin)
        model, notice = _resolved(spec, "model", spec.model, providers)
        fallbacks = tuple(
            _resolved(spec, f"fallback_models[{at}]", fallback, providers)[0]
            for at, fallback in enumerate(spec.fallback_models)
        )
        pinned = spec.data | {"model": model._as_data()}
        pinned |= {"fallback_models": [fallback._as_data() for fallback in fallbacks]} if fallbacks else {}
        return attrs.evolve(spec, model=model, fallback_models=fallbacks, data=pinned, notice=notice)

    def _parse(self, data: Mapping[str, Any], origin: str) -> AgentSpec:
        try:
            tidied = self._shape.tidy(plain(data))
            values = self._shape.parse(tidied)
            config = values.pop("config", {})
            limits = _limits(config)
        except Invalid as error:
            raise ConfigError(f"{refuse(origin, error)}{self._plugins.failures_note()}") from error
        except ValueError as error:
            raise ConfigError(f"{origin}: {error}.") from error
        if "description" in values:  # TrueForge's word.
            values.setdefault("brief", values.pop("description"))
        core = {key: values.pop(key) for key in CORE_KEYS if key in values}
        return AgentSpec(**core, limits=limits, config=config, sections=values, data=tidied, origin=origin)


def _resolved(spec: AgentSpec, field: str, model: Model, providers: Providers) -> tuple[Model, str]:
    try:
        name, notice = providers._with_notice(model.name, spec.model_mapping)
    except ValueError as error:
        raise spec.error(field, str(error)) from error
    return attrs.evolve(model, name=name), notice


def _limits(config: Mapping[str, Any]) -> Limits:
    try:
        return Limits(**{key: config[key] for key in _LIMIT_KEYS if key in config})
    except ValueError as error:
        raise Invalid([Problem(("config",), str(error))]) from error
