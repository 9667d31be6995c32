"""Checks of the models that are named, and of their providers. None of them calls a model."""

import re
from collections.abc import Sequence
from functools import partial

from forge_cli._acting import actor_for
from forge_cli._doctor.findings import settled
from forge_cli._extensions import Check, CheckWarning
from forge_cli._naming import spec_named
from forge_core import ConfigError, ForgeError, Runtime
from forge_core.plugin import ModelLister, Section, suggest

_DEFAULT = Section("resources", "default_model", str)
_PURPOSES = Section("resources", "models", dict[str, str])


async def model_checks(runtime: Runtime, agent: str | None) -> list[Check]:
    named: list[str] = []
    purposes = runtime.resources.names(_PURPOSES)
    checks = [settled(f"model {name}", _resolved(runtime, name, named)) for name in ("default", *purposes)]
    if agent is not None:
        checks.append(settled(f"agent {agent}", await _checked_agent(runtime, agent, named)))
    models: dict[str, set[str]] = {provider: set() for provider in runtime.providers.in_use()}
    for provider, _, model in (name.partition("/") for name in named):
        models.setdefault(provider, set()).add(model)
    for provider, wanted in models.items():
        checks.append(
            Check(f"provider {provider}", partial(_check_provider, runtime, provider, sorted(wanted)))
        )
    return checks


def _resolved(runtime: Runtime, name: str, named: list[str]) -> str | ForgeError:
    """The model that `default` or a purpose stands for, which joins `named`."""
    try:
        spec = runtime.spec({"model": name})
        runtime.check(spec)
    except ForgeError as error:
        message = str(error).removeprefix("spec: model: ")
        # Agents that name their own models need no default.
        return (
            CheckWarning(message) if name == "default" and not _has_default(runtime) else ConfigError(message)
        )
    named.append(spec.model.name)
    return spec.model.name


def _has_default(runtime: Runtime) -> bool:
    try:
        return bool(runtime.resources.get(_DEFAULT)) or "generic" in runtime.resources.names(_PURPOSES)
    except ConfigError:  # It is there, but reads a variable that is not set.
        return True


async def _checked_agent(runtime: Runtime, agent: str, named: list[str]) -> str | ForgeError:
    try:
        actor = actor_for(runtime)
        spec = await spec_named(actor, agent)
        runtime.check(spec)
        await actor.start_session(spec, None)  # For its checks: with no message, it is never stored.
    except ForgeError as error:
        return error
    named += [model.name for model in (spec.model, *spec.fallback_models)]
    for purpose in spec.data.get("model_mapping") or ():
        named.append(runtime.providers.resolve(purpose, spec))
    return f"uses {spec.model.name}"


async def _check_provider(runtime: Runtime, name: str, wanted: Sequence[str]) -> str:
    provider = await runtime.provider(name)
    if not isinstance(provider, ModelLister):
        return "its settings are valid; it was not tried"
    try:
        listed = await provider.list_models(name)
    except NotImplementedError as error:
        raise CheckWarning(f"It has no list of models, so their names were not checked. {error}") from error
    if not listed:
        raise CheckWarning("It answers, but lists no models, so their names were not checked.")
    ids = [runtime.providers.models(name).get(model, model) for model in wanted]
    if missing := [model for model in ids if not _is_listed(model, listed)]:
        lines = [f"It has no model {model!r}. {suggest(model, listed)}" for model in missing]
        raise CheckWarning(
            "\n".join([*lines, "A name that it does not list, such as an alias, may still work."])
        )
    return f"answers, and has {', '.join(wanted) or f'{len(listed)} model(s)'}"


def _is_listed(model: str, listed: Sequence[str]) -> bool:
    """Servers also take a name without its default tag or its date."""
    spelling = re.compile(rf"{re.escape(model)}(:latest|-\d{{8}})?")
    return any(map(spelling.fullmatch, listed))
