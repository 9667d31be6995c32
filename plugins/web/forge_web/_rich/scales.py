"""An axis of values, with round ticks."""

from collections.abc import Sequence
from decimal import Decimal
from math import ceil, floor

from attrs import frozen

from forge_web._rich.numbers import shortened

_MOST_STEPS = 5


@frozen
class Scale:
    """Its ticks are the multiples of `step` from `first` to `last`. Decimals neither overflow nor drift."""

    first: int
    last: int
    step: Decimal

    @property
    def ticks(self) -> list[str]:
        return [shortened(at * self.step, self.step) for at in range(self.first, self.last + 1)]

    def place(self, value: float) -> float:
        """From 0 at the first tick to 100 at the last."""
        return round(float((_exact(value) / self.step - self.first) / (self.last - self.first)) * 100, 2)


def scale_for(values: Sequence[float], *, from_zero: bool) -> Scale:
    """Without `from_zero`, it leaves zero out if the values lie close together, far from it."""
    low, high = _exact(min(values, default=0)), _exact(max(values, default=0))
    if from_zero or low == high or high - low > max(high, -low) / 2:
        low, high = min(low, Decimal(0)), max(high, Decimal(0))
    if low == high:
        return Scale(0, 1, Decimal(1))
    least = (high - low) / _MOST_STEPS
    if all(value == int(value) for value in values):
        least = max(least, Decimal(1))  # There is no half an order.
    steps = (Decimal(digit).scaleb(least.adjusted()) for digit in (1, 2, 5, 10))
    step = next(step for step in steps if step >= least)
    return Scale(floor(low / step), ceil(high / step), step)


def _exact(value: float) -> Decimal:
    return Decimal(f"{value:.12g}")
