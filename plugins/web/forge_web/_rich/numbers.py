"""Numbers of any size, written for people."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any

_SIGNS = ("$", "€", "£", "¥", "₹")
_POWERS = ((12, "T"), (9, "B"), (6, "M"), (3, "k"))


def is_number(value: Any) -> bool:
    return type(value) in (int, float)


def are_years(values: Iterable[Any]) -> bool:
    """A guess, so that 2030 is not written as 2,030."""
    return all(type(value) is int and 1900 <= value <= 2100 for value in values)


def written(value: float | None, unit: str = "") -> str:
    """In full, but without the noise at the end of 0.1 + 0.2."""
    if value is None:
        return "\N{EN DASH}"
    exact = Decimal(value if isinstance(value, int) else f"{value:.15g}")
    if exact and not -7 < exact.adjusted() < 21:
        return with_unit(f"{exact.normalize():.6g}", unit)
    cents = unit in _SIGNS and exact.as_tuple().exponent == -1
    return with_unit(f"{exact or 0:,.2f}" if cents else f"{exact or Decimal(0):,f}", unit)


def shortened(tick: Decimal, step: Decimal) -> str:
    """For an axis, as in 2.5M. It keeps the digits that tell a tick from the next."""
    if not tick:
        return "0"
    if not -6 < tick.adjusted() < 15:
        return f"{tick.normalize():e}".replace("+", "")
    for power, letter in _POWERS:
        if tick.adjusted() >= power and step.adjusted() >= power - 1:
            return f"{tick.scaleb(-power).normalize():f}{letter}"
    return f"{tick.normalize():,f}"


def is_symbol(unit: str) -> bool:
    """Whether it is short enough to go with every number."""
    return unit in (*_SIGNS, "%")


def with_unit(number: str, unit: str) -> str:
    if unit in _SIGNS:
        return f"-{unit}{number[1:]}" if number.startswith("-") else unit + number
    return number + unit if unit in ("", "%") else f"{number} {unit}"
