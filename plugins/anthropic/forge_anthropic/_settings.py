"""The settings of a Messages provider."""

from attrs import field, frozen, validators

from forge_model_http._settings import HttpSettings, host_of


@frozen(kw_only=True)
class MessagesSettings(HttpSettings):
    """A `[providers.NAME]` table with `type = "anthropic"`."""

    max_tokens: int = field(default=32_000, validator=validators.ge(1))
    """The API demands an output limit. This is it, unless the model's params give one."""
    prompt_cache: bool = True
    """Whether to place cache breakpoints."""

    @property
    def is_anthropic(self) -> bool:
        return host_of(self) == "api.anthropic.com"
