"""Two price lists: the operator's, and then that of `genai-prices`."""

import re
from functools import partial

from attrs import field, frozen, validators

from forge_core import Usage, hookimpl
from forge_core.plugin import Pricer, Resources, Section

_TOKENS_A_PRICE = 1_000_000
_NOT_NEGATIVE = validators.optional(validators.ge(0.0))
# Loading genai-prices takes a quarter of a second. With no vendor, it knows only names such as these.
_WELL_KNOWN = re.compile(
    r"(?i)claude|cerebras|gemini|grok|[sx]tral|^(@cf/|accounts/|command-|composer-|databricks-|deepseek"
    r"|eleven_|genie-|glm-|gpt-|jev-|kimi|m2-|minimax|moonshot|muse-|o\d|pplx-|system\.ai|tts-|voyage-|whisper)"
)


@frozen
class Price:
    """US dollars for a million tokens. Cached input costs the same as other input, unless this says."""

    input: float = field(validator=validators.ge(0.0))
    """US dollars for a million input tokens."""
    output: float = field(validator=validators.ge(0.0))
    """The same for output tokens."""
    cached: float | None = field(default=None, validator=_NOT_NEGATIVE)
    """The same for tokens read from the cache. By default, `input`."""
    cache_write: float | None = field(default=None, validator=_NOT_NEGATIVE)
    """The same for tokens written to the cache. By default, `input`."""

    def of(self, usage: Usage) -> float:
        fresh = max(usage.input - usage.cached - usage.cache_write, 0)
        inputs = [(fresh, None), (usage.cached, self.cached), (usage.cache_write, self.cache_write)]
        dollars = sum(tokens * (self.input if price is None else price) for tokens, price in inputs)
        return (dollars + usage.output * self.output) / _TOKENS_A_PRICE


PRICES = Section("resources", "prices", dict[str, Price], "Prices, by `provider/model` or a wildcard.")


@hookimpl
def forge_spec_sections() -> list[Section[dict[str, Price]]]:
    return [PRICES]


@hookimpl
def forge_prices(resources: Resources) -> list[Pricer]:
    return [partial(_operators_price, resources.get(PRICES) or {}), _published_price]


def _operators_price(prices: dict[str, Price], model: str, vendor: str, usage: Usage) -> float | None:
    price = prices.get(model) or prices.get(f"{model.partition('/')[0]}/*")
    return price.of(usage) if price else None


def _published_price(model: str, vendor: str, usage: Usage) -> float | None:
    if vendor == "free":
        return 0.0
    name = model.partition("/")[2]
    if not (vendor or _WELL_KNOWN.search(name)):
        return None
    import genai_prices

    cached = min(usage.cached, usage.input)
    counts = genai_prices.Usage(
        input_tokens=usage.input,
        cache_read_tokens=cached,
        cache_write_tokens=min(usage.cache_write, usage.input - cached),
        output_tokens=usage.output,
    )
    try:
        return float(genai_prices.calc_price(counts, name, provider_id=vendor or None).total_price)
    except LookupError:
        return None
