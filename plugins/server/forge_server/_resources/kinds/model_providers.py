"""A model provider's manifest."""

import re
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, Self

from attrs import evolve, field, frozen, validators

from forge_core import ConfigError, InputError, Runtime
from forge_core.plugin import ProviderType, Section
from forge_server._resources.manifests import URL, Change, Json, Manifest, mounted, require_fit
from forge_server._resources.redaction import REDACTED, check_url, file_url

Effort = Literal["none", "minimal", "low", "medium", "high", "xhigh", "max"]
_TOKENS = validators.optional([validators.ge(1), validators.le(10**9)])
_MODEL_NAME = re.compile(r"[!-~]{1,200}")
_NOT_QUIRKS = ("base_url", "api_key", "key_variable", "headers")


class Vendor(NamedTuple):
    type: str
    base_url: str
    preset: str = ""
    """The entry of Forge's catalog that knows its quirks."""
    model: str = ""
    """To suggest, if that entry has no default."""


VENDORS = {
    "openai": Vendor("openai-auto", "https://api.openai.com/v1", "openai", "gpt-5.4-mini"),
    "anthropic": Vendor("anthropic", "https://api.anthropic.com/v1", "anthropic"),
    "google-gemini": Vendor("openai", "https://generativelanguage.googleapis.com/v1beta", "gemini"),
    "fireworks": Vendor("openai", "https://api.fireworks.ai/inference/v1"),
    "zai": Vendor("openai", "https://api.z.ai/api/paas/v4"),
    "moonshot": Vendor("openai", "https://api.moonshot.ai/v1"),
    "alibaba": Vendor("openai", "https://dashscope-intl.aliyuncs.com/compatible-mode/v1"),
    "together": Vendor("openai", "https://api.together.xyz/v1"),
}
_CUSTOM = Vendor("openai", "")


@frozen
class KeyAuth:
    api_key: str = field(repr=False)


@frozen
class ModelProperties:
    """For clients to show. They limit nothing."""

    context_length: int | None = field(default=None, validator=_TOKENS)
    max_output_tokens: int | None = field(default=None, validator=_TOKENS)
    reasoning_efforts: list[Effort] | None = None


@frozen
class ConfiguredModel:
    name: str
    model_id: str
    properties: ModelProperties = ModelProperties()


@frozen(kw_only=True)
class ModelProvider(Manifest):
    noun, section = "model provider", Section("resources", "providers", dict[str, Any])

    type: Literal[
        "custom",
        "openai",
        "anthropic",
        "google-gemini",
        "fireworks",
        "zai",
        "moonshot",
        "alibaba",
        "together",
        "truefoundry",
    ]
    name: str | None = None
    base_url: str | None = None
    auth: KeyAuth | None = None
    models: list[ConfiguredModel]

    @property
    def key(self) -> str:
        return (self.name or "") if self.type == "custom" else self.type

    @property
    def address(self) -> str:
        return self.base_url or ""

    @property
    def offers(self) -> set[str]:
        return {f"{self.key}/{model.name}" for model in self.models}

    @staticmethod
    def named_by(spec: Json) -> Iterable[str]:
        names = [*(spec.get("fallback_models") or ()), *(spec.get("model_mapping") or {}).values()]
        return (re.sub("[/:]", "/", name.strip(), count=1) for name in mounted([spec.get("model"), *names]))

    @staticmethod
    def replaces_known(runtime: Runtime, name: str) -> bool:
        return name in runtime.providers.presets

    @classmethod
    def from_file(cls, runtime: Runtime, name: str, table: Json) -> Self:
        preset = runtime.providers.presets.get(name)
        table = {**(preset.settings if preset else {}), **table}
        return cls(
            type="custom",
            name=name,
            base_url=file_url(runtime, table.get("base_url", "")),
            auth=KeyAuth(REDACTED) if table.get("api_key") else None,
            models=listed_models(runtime, name),
        )

    def filled(self) -> Self:
        return evolve(self, base_url=self.base_url or VENDORS.get(self.type, _CUSTOM).base_url)

    def with_secrets(self, change: Change) -> Self:
        auth = self.auth and KeyAuth(change("auth.api_key", self.auth.api_key))
        return evolve(self, base_url=change(URL, self.address), auth=auth)

    def table(self, runtime: Runtime) -> Json:
        self._check()
        vendor, base_url = VENDORS.get(self.type, _CUSTOM), self.address
        if self.type == "google-gemini":  # Forge speaks to it in OpenAI's format.
            base_url = re.sub(r"(/openai)?/?(\?|$)", r"/openai\2", base_url, count=1)
        settings = _quirks(runtime, vendor) | {"base_url": base_url}
        settings |= {"api_key": self.auth.api_key} if self.auth else {}
        types = {
            kind.name: kind.settings for kind in runtime.plugins.collect("forge_providers", ProviderType)
        }
        require_fit(runtime, types.get(vendor.type), settings, f"providers of type {vendor.type!r}")
        models = {model.name: model.model_id for model in self.models}
        return {"type": vendor.type, **settings, "model_ids": models}

    def _check(self) -> None:
        if self.type == "truefoundry":
            raise ConfigError("Forge has no provider of type 'truefoundry'. Add that gateway as 'custom'.")
        if self.name not in (None, self.key):
            raise InputError(f"name: a provider of type {self.type!r} is named {self.type!r}. Remove it.")
        if self.type != "custom" and not self.auth:
            raise InputError("auth: this key is required.")
        check_url("base_url", self.address)
        if not self.models or len(self.offers) < len(self.models):
            raise InputError("models: give at least one, each with a name of its own.")
        for at, model in enumerate(self.models):
            if not (_MODEL_NAME.fullmatch(model.name) and _MODEL_NAME.fullmatch(model.model_id)):
                raise InputError(f"models[{at}]: a name or id is 1 to 200 ASCII characters, with no space.")
            if "${" in model.name:
                raise InputError(f"models[{at}].name: remove the '${{'.")


def listed_models(runtime: Runtime, provider: str) -> list[ConfiguredModel]:
    """Those of a table in the file. A local model's id may be a path, which is not shown."""
    try:
        models = runtime.providers.models(provider)
    except ConfigError:
        return []
    return [ConfiguredModel(name, name if is_path(id) else id) for name, id in models.items()]


def is_path(model: str) -> bool:
    return model.startswith(("/", "~", ".")) or model.endswith(".gguf")


def _quirks(runtime: Runtime, vendor: Vendor) -> Json:
    """Never its address or its credentials."""
    preset = runtime.providers.presets.get(vendor.preset)
    settings = preset.settings.items() if preset else ()
    return {key: value for key, value in settings if key not in _NOT_QUIRKS and "${" not in str(value)}
