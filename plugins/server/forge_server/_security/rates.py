"""Limits of rate, in this process's memory."""

import math
from collections import OrderedDict
from time import monotonic
from typing import Generic, TypeVar

from forge_server._http.errors import Refusal

K = TypeVar("K")
V = TypeVar("V")
MAX_REMEMBERED = 10_000


class Recent(OrderedDict[K, V], Generic[K, V]):
    """Forgets what was noted longest ago."""

    def note(self, key: K, value: V) -> None:
        self[key] = value
        self.move_to_end(key)
        if len(self) > MAX_REMEMBERED:
            self.popitem(last=False)


class Rate:
    """Each key may spend a minute's allowance at once, and earns it back evenly."""

    def __init__(self, per_minute: int, what: str, setting: str) -> None:
        self._cost = 60 / per_minute
        self._limit = f"The limit is {per_minute:,} {what} a minute (`server.{setting}`)."
        self._paid_off_at = Recent[str, float]()

    def check(self, key: str) -> None:
        """Raise a 429 if the key has nothing left."""
        wait = self._paid_off_at.get(key, -math.inf) - monotonic() - (60 - self._cost)
        if wait > 0:
            seconds = math.ceil(wait)
            raise Refusal(
                429, f"{self._limit} Try again in {seconds} s.", headers={"Retry-After": str(seconds)}
            )

    def spend(self, key: str) -> None:
        self.check(key)
        now = monotonic()
        self._paid_off_at.note(key, max(now, self._paid_off_at.get(key, now)) + self._cost)
