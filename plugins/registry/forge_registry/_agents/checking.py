"""Checking a spec that is to run later: its models need no key, and `default` need not mean anything yet."""

import re
from typing import Any

from attrs import evolve

from forge_core import AgentSpec, ConfigError, Runtime
from forge_registry._saved.values import Json

_LATER = "(later)"
_CHOSEN_LATER = ("default", "generic", "fast", "coding")
_HOOKS = ("forge_tool_sources", "forge_approval_policies", "forge_context_managers", "forge_tool_wrappers")


def checked_spec(runtime: Runtime, data: Json, origin: str) -> AgentSpec:
    models = {key: _postponed(data[key]) for key in ("model", "fallback_models") if key in data}
    spec = read_spec(runtime, data | models, origin)
    runtime.providers.screen(spec)
    known = {_LATER, *runtime.providers.presets, *runtime.providers.in_use()}
    fallbacks = {f"fallback_models[{at}]": model for at, model in enumerate(spec.fallback_models)}
    for field, model in ({"model": spec.model} | fallbacks).items():
        try:
            provider, _, name = model.name.partition("/")
            if provider not in known:
                runtime.providers.check(model.name)
            runtime.providers.model_id(provider, name)
        except ValueError as error:
            raise spec.error(field, str(error)) from error
    for hook in _HOOKS:
        [*runtime.plugins.collect(hook, spec=spec, resources=runtime.resources)]
    return spec


def read_spec(runtime: Runtime, data: Json, origin: str, /, **overrides: Any) -> AgentSpec:
    """`Runtime.spec`, with errors that name where the data came from."""
    try:
        return evolve(runtime.spec(data, **overrides), origin=origin)
    except ConfigError as error:
        raise ConfigError(re.sub(r"(?m)^spec(?=: )", lambda _: origin, str(error))) from error


def _postponed(model: Any) -> Any:
    match model:
        case str() if model.strip().lower() in _CHOSEN_LATER:
            return f"{_LATER}/{model.strip().lower()}"
        case {"name": str() as name}:
            return {**model, "name": _postponed(name)}
        case list():
            return [_postponed(fallback) for fallback in model]
    return model
