"""What a served spec may say of models. Its other keys can only name what is already configured."""

import re
from collections.abc import Iterator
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
    def __init__(self, runtime: Runtime, settings: Settings) -> None:
        self._providers, self._models = runtime.providers, settings.allowed_models
        self._params = _PLAIN_PARAMS.union(settings.allowed_model_params)

    def __call__(self, spec: AgentSpec) -> None:
        for field, problem in self._problems(spec):
            raise spec.error(field, problem)

    def _problems(self, spec: AgentSpec) -> Iterator[tuple[str, str]]:
        fallbacks = {f"fallback_models[{at}]": model for at, model in enumerate(spec.fallback_models)}
        for field, model in ({"model": spec.model} | fallbacks).items():
            if problem := self._name_problem(model.name, spec):
                yield field, problem
            for key, value in model.params.items():
                if key not in self._params and not isinstance(value, bool | int | float):
                    fix = "Remove it, or have the operator add it to `server.allowed_model_params`."
                    yield f"{field}.params", f"a server does not pass {key[:80]!r} to a provider. {fix}"
        for purpose, name in asdict(spec.model_mapping).items():
            if name and (problem := self._name_problem(name, spec)):
                yield f"model_mapping.{purpose}", problem

    def _name_problem(self, name: str, spec: AgentSpec) -> str | None:
        try:
            name, _ = self._providers.resolve(name, spec.model_mapping, spec.model.name)
        except ValueError:
            return None  # The runtime's own check says what is wrong with it.
        provider, _, model = name.partition("/")
        if _PLACE.search(model) or self._providers.locates(name):
            problem = "it names a file or a download. Choose another, or have the operator add it"
            problem += " to `server.allowed_models`."
        elif self._is_guessed(provider):
            problem = f"nobody has set up {provider!r}. Choose another, or have the operator write"
            problem += f" [providers.{provider}]."
        else:
            return None
        return (
            None if self._operator_chose(name, spec) else f"a server does not run {name[:200]!r}: {problem}"
        )

    def _is_guessed(self, provider: str) -> bool:
        """The catalog guesses a local port for some, on which anything may be listening."""
        preset = self._providers.presets.get(provider)
        return (
            preset is not None
            and "http://" in str(preset.settings)
            and provider not in self._providers.in_use()
        )

    def _operator_chose(self, name: str, spec: AgentSpec) -> bool:
        for purpose in ("default", *asdict(spec.model_mapping)):
            with suppress(ValueError):  # With an empty mapping, since the spec's own is not the operator's.
                if name == self._providers.resolve(purpose, type(spec.model_mapping)())[0]:
                    return True
        # Or `local/./models/*` would reach every folder.
        return name in self._models or (
            ".." not in name and any(fnmatchcase(name, fit) for fit in self._models)
        )
