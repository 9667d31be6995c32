"""The usage of a request, under the names that servers give its parts."""

from collections.abc import Iterable

from attrs import frozen

from forge_core import Usage
from forge_core.plugin import ModelRequest, estimate_tokens
from forge_model_http._usage import count, estimate_input, number

_INPUT = ("prompt_tokens", "input_tokens")
_OUTPUT = ("completion_tokens", "output_tokens")
_CACHED = (
    *(f"{name}_details.cached_tokens" for name in _INPUT),
    "prompt_cache_hit_tokens",  # DeepSeek
    "num_cached_tokens",  # Mistral
    "cached_tokens",  # Moonshot
)
_CACHE_WRITE = tuple(f"{name}_details.cache_write_tokens" for name in _INPUT)
_REASONING = tuple(f"{name}_details.reasoning_tokens" for name in _OUTPUT)


@frozen
class Meter:
    """Reads the usage of one request, in either format."""

    request: ModelRequest
    body: list[bytes]
    reports_cost: bool

    def read(self, reported: object, written: Iterable[str]) -> Usage:
        input, output = count(reported, *_INPUT), count(reported, *_OUTPUT)
        # Some servers count reasoning only in the total.
        unlisted = max(0, count(reported, "total_tokens") - input - output) if input else 0
        return Usage(
            input=input or estimate_input(self.request, self.body),
            output=output + unlisted or estimate_tokens("".join(written)),
            cached=min(input, count(reported, *_CACHED)),
            reasoning=count(reported, *_REASONING) or (unlisted if output else 0),
            cache_write=min(input, count(reported, *_CACHE_WRITE)),
            cost=_cost(reported) if self.reports_cost else None,
        )


def _cost(reported: object) -> float | None:
    """With the user's own key at the model's maker, OpenRouter's `cost` is only its fee."""
    cost = number(reported, "cost")
    if cost is not None and isinstance(reported, dict) and reported.get("is_byok"):
        cost += number(reported, "cost_details.upstream_inference_cost") or 0
    return cost
