"""From a spec's data to an `AgentSpec`, given the sections of a runtime's plugins."""

from collections.abc import Mapping
from typing import Any, Required

import attrs

from forge_core._data.json import plain
from forge_core._data.shape import record_type, refuse, shape_of
from forge_core._data.validation import Invalid, Problem
from forge_core._errors import ConfigError
from forge_core._values.spec import AgentSpec, Limits, Model
from forge_core._wiring.plugins import Plugins

_DERIVED = ("limits", "config", "sections", "data", "origin", "notice")
CORE_KEYS = {field.name: field.type for field in attrs.fields(AgentSpec) if field.name not in _DERIVED}
_LIMIT_KEYS = {field.name: field.type for field in attrs.fields(Limits)}
_NoSettings = record_type({})


class SpecReader:
    def __init__(self, plugins: Plugins) -> None:
        self._plugins = plugins
        own_names = dict.fromkeys(plugins.names, _NoSettings)
        config = own_names | _LIMIT_KEYS | plugins.sections("config", reserved=_LIMIT_KEYS)
        keys = CORE_KEYS | plugins.sections("spec", reserved=[*CORE_KEYS, "config"])
        keys |= {"model": Required[Model], "description": str, "config": record_type(config, total=False)}
        self._shape = shape_of(record_type(keys, total=False))

    def read(self, data: Mapping[str, Any], origin: str) -> AgentSpec:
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


def _limits(config: Mapping[str, Any]) -> Limits:
    try:
        return Limits(**{key: config[key] for key in _LIMIT_KEYS if key in config})
    except ValueError as error:
        raise Invalid([Problem(("config",), str(error))]) from error
