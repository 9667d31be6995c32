"""What a served spec may say of models. Its other keys can only name what is already configured."""

import re
from contextlib import suppress
from fnmatch import fnmatchcase

from attrs import asdict

from forge_core import AgentSpec, Runtime
from forge_server._settings import Settings

_PLAIN_PARAMS = frozenset(
    {
        *("cache_control", "logit_bias", "output_config", "reasoning", "reasoning_effort"),
        *("stop", "stop_sequences", "thinking", "tool_choice", "verbosity"),
    }
)
"""Any other that holds text could have the provider fetch a URL, mount a tool or open stored data."""
_PLACE = re.compile(r"^[/.~]|^[A-Za-z]:/|://|\.\.|\\")
"""Some model servers load whatever a name points at."""


class ModelScreen:
    """Sees every spec before it is saved or run: inline ones, saved agents and sub-agents alike."""

    def __init__(self, runtime: Runtime, settings: Settings) -> None:
        self._runtime, self._models = runtime, settings.allowed_models
        self._params = _PLAIN_PARAMS.union(settings.allowed_model_params)

    def __call__(self, spec: AgentSpec) -> None:
        fallbacks = {f"fallback_models[{at}]": model for at, model in enumerate(spec.fallback_models)}
        for field, model in ({"model": spec.model} | fallbacks).items():
            self._check_name(spec, field, model.name)
            for key, value in model.params.items():
                if key not in self._params and not isinstance(value, bool | int | float):
                    fix = "Remove it, or have the operator add it to `server.allowed_model_params`."
                    raise spec.error(f"{field}.params", f"a server does not pass {key[:80]!r} on. {fix}")
        for purpose, name in asdict(spec.model_mapping).items():
            if name:
                self._check_name(spec, f"model_mapping.{purpose}", name)

    def _check_name(self, spec: AgentSpec, field: str, name: str) -> None:
        providers = self._runtime.providers
        try:
            name = providers.resolve(name, spec)
        except ValueError:
            return  # The runtime's own check says what is wrong with it.
        provider, _, model = name.partition("/")
        if _PLACE.search(model) or providers.locates(name):
            cause, fix = "it names a file or a download", "add it to `server.allowed_models`"
        elif self._is_guessed(provider):
            cause, fix = f"nobody has set up {provider!r}", f"write [providers.{provider}]"
        else:
            return
        if not self._operator_chose(name, spec):
            advice = f"Choose another, or have the operator {fix}."
            raise spec.error(field, f"a server does not run {name[:200]!r}: {cause}. {advice}")

    def _is_guessed(self, provider: str) -> bool:
        """The catalog guesses a local port for some, on which anything may be listening."""
        providers = self._runtime.providers
        preset = None if provider in providers.handed else providers.presets.get(provider)
        return preset is not None and "http://" in str(preset.settings) and provider not in providers.in_use()

    def _operator_chose(self, name: str, spec: AgentSpec) -> bool:
        provider, _, model = name.partition("/")
        if model in self._runtime.providers.models(provider):
            return True
        for purpose in ("default", *asdict(spec.model_mapping)):
            with suppress(ValueError):
                if name == self._runtime.providers.resolve(purpose):  # Not the spec's own choice.
                    return True
        if ".." in name:  # Or `local/./models/*` would reach every folder.
            return name in self._models
        return any(fnmatchcase(name, pattern) for pattern in self._models)
