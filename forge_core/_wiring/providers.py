"""From a model's name to the provider that serves it."""

import re
from collections.abc import Callable, Mapping
from contextlib import AbstractAsyncContextManager, nullcontext
from pathlib import Path
from typing import Any

from attrs import evolve

from forge_core._data.json import Json, digest
from forge_core._data.shape import shape_of
from forge_core._data.text import suggest
from forge_core._data.variables import UnsetVariable, expand, read_variable, variables_in
from forge_core._errors import ConfigError
from forge_core._values.messages import Usage
from forge_core._values.spec import DEFAULT_MODEL, PURPOSES, AgentSpec, Purposes
from forge_core._wiring.models import Preset, Provider, ProviderType
from forge_core._wiring.plugins import Plugins
from forge_core._wiring.resources import DEFAULT, PROVIDERS, PURPOSE_MODELS, Resources

_MODELS, _Ids = "model_ids", dict[str, str]


def split_model(name: str) -> tuple[str, str]:
    """The provider and its own name for the model."""
    if not (match := re.fullmatch(r"([^/:]+)[/:](.+)", name.strip())):
        raise ValueError(f"{name!r} is not a model name. Write 'provider/model', 'default', or a purpose.")
    return match[1], match[2]


class Providers:
    """The providers of the catalog, the resources and the program. A turn keeps those that it began with."""

    handed: Mapping[str, Provider]
    """Those that the program gave ready."""

    def __init__(
        self, plugins: Plugins, resources: Resources, handed: Mapping[str, Provider], offline: bool = False
    ) -> None:
        self._plugins, self._resources, self.handed = plugins, resources, handed
        self._offline = offline
        """A rehearsal gives every reply, so no model needs a provider, a key or a price."""
        self.screen: Callable[[AgentSpec], None] = lambda spec: None
        """May refuse a spec's models before any provider looks at them. A server sets it."""
        self._types: dict[str, ProviderType[Any]] = {}
        built_in: list[Preset | Path] = []
        for kind in plugins.collect("forge_providers", ProviderType):
            self._types.setdefault(kind.name, kind)
            built_in += [
                preset if isinstance(preset, Path) else evolve(preset, type=preset.type or kind.name)
                for preset in kind.presets
            ]
        self.presets: dict[str, Preset] = {}
        for preset in resources.catalog(PROVIDERS.name, Preset, built_in):
            if all(map(read_variable, preset.when)):
                self.presets.setdefault(preset.name, preset)
        self._tables = {
            name: {"type": preset.type, **preset.settings} for name, preset in self.presets.items()
        }
        for name, table in resources.written(PROVIDERS).items():
            self._configure(name, table)
        resources.secrets.learn(self._tables)
        self._withheld = resources.withheld(PROVIDERS)
        self._settings: dict[str, Any] = {}
        self._models: dict[str, dict[str, str]] = {}
        self._fingerprints = {name: digest(table) for name, table in self._tables.items()}
        self._pricers = list(plugins.collect("forge_prices", Callable, resources=resources))

    def in_use(self) -> list[str]:
        """Those that the resources name, and those of the catalog for which a variable is set."""
        chosen = [name for name, preset in self.presets.items() if variables_in(preset.settings)]
        names = dict.fromkeys([*self._resources.names(PROVIDERS), *chosen])
        return [name for name in names if name not in self._withheld]

    def resolve(self, name: str, spec: AgentSpec | None = None) -> str:
        """The full name for a model, a purpose or `default`. Raises `ValueError`.

        A purpose that nobody has set falls back to `generic`, then the spec's own model, then the default.
        """
        mapping, own = (spec.model_mapping, spec.model.name) if spec else (Purposes(), "")
        return self._with_notice(name, mapping, own)[0]

    def _with_notice(self, name: str, mapping: Purposes, own: str = "") -> tuple[str, str]:
        """Also what to tell the user about the model that `default` chose."""
        operators = self._resources.get(PURPOSE_MODELS) or Purposes()
        notice = ""
        if _word(name) in PURPOSES:
            candidates = (_look_up(purpose, mapping, operators) for purpose in (_word(name), "generic"))
            name = next(filter(None, candidates), own or DEFAULT_MODEL)
        if _word(name) == DEFAULT_MODEL:
            name, notice = ("offline/default", "") if self._offline else self._default(operators)
        return "/".join(split_model(name)), notice

    def models(self, provider: str) -> dict[str, str]:
        """If its table has `model_ids`, the only ones that it serves: its own id for each, by name."""
        if provider in self.handed or not (listed := self._tables.get(provider, {}).get(_MODELS)):
            return {}
        if provider not in self._models:
            self._models[provider] = self._resources.parse(_Ids, listed, PROVIDERS.name, provider, _MODELS)
        return self._models[provider]

    def model_id(self, provider: str, model: str) -> str:
        """The provider's own name for a model. Raises `ValueError`."""
        if (models := self.models(provider)) and model not in models:
            raise ValueError(f"the provider {provider!r} has no model {model!r}. {suggest(model, models)}")
        return models.get(model, model)

    def price(self, model: str, usage: Usage) -> float | None:
        """In US dollars, if any price list knows the model."""
        preset = self.presets.get(split_model(model)[0])
        prices = (pricer(model, preset.vendor if preset else "", usage) for pricer in self._pricers)
        return next((price for price in prices if price is not None), None)

    def _require_price(self, model: str, spec: AgentSpec) -> None:
        """A budget that cannot be counted would never stop anything."""
        provider, name = split_model(model)
        model = f"{provider}/{self.models(provider).get(name, name)}"
        if not self._offline and self.price(model, Usage(input=1, output=1)) is None:
            fix = f'Give it under [prices."{model}"]' if self._pricers else "Install the prices plugin"
            raise spec.error("config.cost_budget", f"the price of {model} is unknown. {fix}.")

    def check(self, name: str) -> None:
        """Raise `ValueError` or `ConfigError` unless the model's provider is ready to be opened."""
        provider, model = split_model(name)
        if provider not in self.handed and not self._offline:
            provider_type, settings = self._lookup(provider)
            id = self.model_id(provider, model)
            if provider_type.check:
                provider_type.check(settings, id)

    def locates(self, name: str) -> bool:
        """Whether a full model name tells its provider what to read or download."""
        provider, model = split_model(name)
        kind = self._types.get(str(self._tables.get(provider, {}).get("type")))
        return provider not in self.handed and bool(kind and kind.locates and kind.locates(model))

    def _open(self, name: str) -> AbstractAsyncContextManager[Provider]:
        if name in self.handed:
            return nullcontext(self.handed[name])
        provider_type, settings = self._lookup(name)
        return provider_type.open(settings)

    def _configure(self, name: str, table: Json) -> None:
        # A preset's key must not go to an address that was given at run time.
        preset = {} if self._resources.is_live(PROVIDERS, name) else self._tables.get(name, {})
        self._tables[name] = preset | table
        self._resources._check(shape_of(_Ids), table.get(_MODELS, {}), PROVIDERS.name, name, _MODELS)
        if str(self._tables[name].get("type")) in self._types or not self._plugins.failures:
            provider_type, settings = self._typed(name)
            self._resources._check(shape_of(provider_type.settings), settings, PROVIDERS.name, name)

    def _typed(self, name: str) -> tuple[ProviderType[Any], Json]:
        settings = {key: value for key, value in self._tables[name].items() if key != _MODELS}
        type_name = str(settings.pop("type", ""))
        if type_name not in self._types:
            problem = f"no plugin gives the type {type_name!r}" if type_name else "this key is required"
            raise ConfigError(
                f"{self._resources.origin}: providers.{name}.type: {problem}. "
                f"{suggest(type_name, self._types)}{self._plugins.failures_note()}"
            )
        return self._types[type_name], settings

    def _lookup(self, name: str) -> tuple[ProviderType[Any], Any]:
        if name in self._withheld:
            raise ValueError(f"the provider {name!r} cannot be used. {self._withheld[name]}")
        if name not in self._tables:
            table = f"write [providers.{name}] in {self._resources.origin}"
            raise ValueError(
                f"there is no provider {name!r}. {suggest(name, [*self._tables, *self.handed])} "
                f"To add one, {table if self._types else 'install its plugin'}."
                f"{self._plugins.failures_note()}"
            )
        provider_type, settings = self._typed(name)
        if name not in self._settings:
            if name not in self._resources.names(PROVIDERS) and (unset := _unset(settings)):
                raise ValueError(f"the provider {name!r} cannot be used: {unset}")
            self._settings[name] = self._resources.parse(provider_type.settings, settings, "providers", name)
        return provider_type, self._settings[name]

    def _default(self, operators: Purposes) -> tuple[str, str]:
        for chosen in (self._resources.get(DEFAULT), operators.generic):
            if chosen and _word(chosen) != DEFAULT_MODEL:
                return chosen, ""
        # An operator who configured a provider does not expect data to go to another.
        configured = self._resources.names(PROVIDERS)
        known = [] if self._withheld else sorted(self.presets, key=lambda name: self.presets[name].rank)
        for name in configured or known:
            preset = self.presets.get(name, Preset(name=name))
            model = next(iter(self._tables[name].get(_MODELS, ())), preset.default_model)
            if model and not _unset(self._tables[name]):
                return f"{name}/{model}", preset.notice if model == preset.default_model else ""
        example = f"{next(iter(configured), 'PROVIDER')}/MODEL"
        causes = "".join(
            f" The provider {name!r} cannot be used. {why}" for name, why in self._withheld.items()
        )
        raise ValueError(
            f'there is no default model. Name one, or set default_model = "{example}" '
            f"in {self._resources.origin}.{causes}{self._plugins.failures_note()}"
        )


def _word(name: str) -> str:
    return name.strip().lower()


def _look_up(purpose: str, mapping: Purposes, operators: Purposes) -> str | None:
    """An agent maps a purpose to a model, or to another of the operator's purposes."""
    mapped: str = getattr(mapping, purpose) or purpose
    return getattr(operators, _word(mapped)) if _word(mapped) in PURPOSES else mapped


def _unset(settings: Any) -> UnsetVariable | None:
    try:
        expand(settings)
    except UnsetVariable as error:
        return error
    return None
